//! Joins groups by edges wherever one's choice matters to another.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::plans::{Mask, Member, Outline, Plans};
use super::{Groups, Lists, Problem, components};

/// A group as message passing sees it.
pub(super) struct Group {
    /// Its entry in [`Network::plans`].
    pub plans: usize,
    /// The edges to its producers.
    pub producers: Range<usize>,
    /// The classes that it must offer whatever its consumers choose.
    pub roots: Mask,
    /// Whether its empty plan is forbidden.
    pub required: bool,
}

/// The groups, producers first, and the edges between them.
pub(super) struct Network<'a> {
    pub groups: Vec<Group>,
    /// Each group's nodes, in the order of its plans' members.
    pub nodes: &'a Lists<usize>,
    pub plans: Vec<Plans>,
    /// The producer at the end of each edge.
    pub producer: Vec<usize>,
    /// The edges to each group's consumers.
    pub consumers: Lists<usize>,
    pub pruned_groups: usize,
}

impl<'a> Network<'a> {
    pub fn new(problem: &Problem, groups: &'a Groups) -> Self {
        let count = groups.classes.len();
        // A class that is computed anyway, or for nothing, constrains nobody and needs no edge.
        let mut given = vec![false; problem.classes()];
        problem.roots.iter().for_each(|&root| given[root] = true);

        let (mut all, mut plans, mut producer, mut pruned_groups) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        let mut known = FxHashMap::<Outline, usize>::default();
        let mut outline = Outline::default();
        let mut edge_to: Vec<Option<usize>> = vec![None; count];
        let mut needs = Vec::new();
        for group in 0..count {
            let (classes, first_edge) = (&groups.classes[group], producer.len());
            outline.members.clear();
            for (member, &node) in groups.nodes[group].iter().enumerate() {
                let mut inner = 0;
                for &child in &problem.children[node] {
                    let (owner, bit) = (groups.group_of[child], groups.bit_of[child]);
                    if owner == group {
                        inner |= bit;
                    } else if !given[child] {
                        let edge = edge_to[owner]
                            .filter(|&edge| edge >= first_edge)
                            .unwrap_or_else(|| {
                                producer.push(owner);
                                producer.len() - 1
                            });
                        edge_to[owner] = Some(edge);
                        needs.push((member, edge - first_edge, bit));
                    }
                }
                let class = problem.class_of[node];
                let in_start = problem.start[class] == Some(node);
                outline.members.push(Member {
                    class: groups.bit_of[class],
                    inner,
                    cost: problem.cost(node),
                    in_start,
                });
            }
            (outline.classes, outline.producers) = (classes.len(), producer.len() - first_edge);
            outline.needs.clear();
            outline.needs.resize(outline.members.len() * outline.producers, 0);
            needs.drain(..).for_each(|(member, edge, bit)| {
                outline.needs[member * outline.producers + edge] |= bit
            });

            if let [class] = *classes {
                given[class] |= groups.required[group]
                    || (outline.producers == 0 && outline.members[0].cost == 0);
            }
            let roots = classes
                .iter()
                .filter(|&&class| given[class])
                .map(|&class| groups.bit_of[class])
                .sum();
            let index = known.get(&outline).copied().unwrap_or_else(|| {
                known.insert(outline.clone(), plans.len());
                plans.push(Plans::new(&outline));
                plans.len() - 1
            });
            pruned_groups += usize::from(groups.pruned[group] || plans[index].pruned);
            let producers = first_edge..producer.len();
            all.push(Group { plans: index, producers, roots, required: groups.required[group] });
        }
        let consumers = Lists::bucket(count, producer.iter().copied().zip(0..));
        Self { groups: all, nodes: &groups.nodes, plans, producer, consumers, pruned_groups }
    }

    pub fn plans_of(&self, group: usize) -> &Plans {
        &self.plans[self.groups[group].plans]
    }

    /// The sets of groups that edges connect, each in ascending order.
    pub fn regions(&self) -> Lists<usize> {
        components(
            self.groups.iter().map(|group| self.producer[group.producers.clone()].iter().copied()),
        )
    }
}
