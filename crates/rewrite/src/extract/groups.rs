//! Partitions the reachable classes into groups, producers first, and finds those that every
//! program needs.

use smallvec::SmallVec;

use super::plans::{MAX_CLASSES, Mask};
use super::{Candidates, Lists, Problem};

/// How many of a group's unavoidable ancestors are remembered. The nearest ones lead on to the
/// rest.
const MUST_SET_SIZE: usize = 8;
const UNSEEN: usize = usize::MAX;

/// The strongly connected components of the e-graph, with oversized ones cut up.
pub(super) struct Groups {
    /// Each group's classes.
    pub classes: Lists<usize>,
    /// Each group's nodes, none of which refers to a later group.
    pub nodes: Lists<usize>,
    /// Each class's group.
    pub group_of: Vec<usize>,
    /// Each class's bit in the masks of its group.
    pub bit_of: Vec<Mask>,
    /// Whether the group has lost alternatives.
    pub pruned: Vec<bool>,
    /// Whether every program computes some class of the group.
    pub required: Vec<bool>,
}

impl Groups {
    pub fn new(problem: &Problem, candidates: &Candidates) -> Self {
        let mut groups = Self {
            classes: Lists::default(),
            nodes: Lists::default(),
            group_of: vec![UNSEEN; problem.classes()],
            bit_of: vec![0; problem.classes()],
            pruned: Vec::new(),
            required: Vec::new(),
        };
        for_each_component(problem, candidates, |component| {
            component.sort_unstable_by_key(|&class| candidates.rank[class]);
            component
                .chunks(MAX_CLASSES)
                .for_each(|classes| groups.push(problem, candidates, classes));
        });
        groups.mark_required(problem);
        groups
    }

    fn push(&mut self, problem: &Problem, candidates: &Candidates, classes: &[usize]) {
        let group = self.classes.len();
        for (position, &class) in classes.iter().enumerate() {
            (self.group_of[class], self.bit_of[class]) = (group, 1 << position);
        }
        let nodes = classes.iter().flat_map(|&class| &candidates.nodes[class]).copied();
        let looks_back = |&node: &usize| {
            problem.children[node].iter().all(|&child| self.group_of[child] != UNSEEN)
        };
        self.nodes.push(nodes.clone().filter(looks_back));
        let truncated = classes.iter().any(|&class| candidates.truncated[class]);
        self.pruned.push(truncated || self.nodes[group].len() < nodes.count());
        self.classes.push(classes.iter().copied());
    }

    /// Without this, the bound pays only half for a group that either of two alternatives needs.
    fn mark_required(&mut self, problem: &Problem) {
        let mut must = Lists::<usize>::default();
        for group in 0..self.classes.len() {
            let mut common: Option<SmallVec<[usize; 32]>> = None;
            for &node in &self.nodes[group] {
                let producers = problem.children[node].iter().map(|&child| self.group_of[child]);
                // A plan that is not empty starts with a node that needs nothing of its own group.
                if producers.clone().any(|producer| producer == group) {
                    continue;
                }
                let mut needed: SmallVec<[usize; 32]> = producers.clone().collect();
                producers.for_each(|producer| {
                    needed.extend(must[producer].iter().take(MUST_SET_SIZE).copied())
                });
                needed.sort_unstable_by(|a, b| b.cmp(a));
                needed.dedup();
                if let Some(common) = &common {
                    needed.retain(|&mut producer| {
                        common.binary_search_by(|other| producer.cmp(other)).is_ok()
                    });
                }
                common = Some(needed);
            }
            must.push(common.into_iter().flatten());
        }
        self.required = vec![false; self.classes.len()];
        problem.roots.iter().for_each(|&root| self.required[self.group_of[root]] = true);
        for group in (0..self.classes.len()).rev() {
            if self.required[group] {
                must[group].iter().for_each(|&producer| self.required[producer] = true);
            }
        }
    }
}

/// Tarjan's algorithm on an explicit stack. Components come after those they refer to.
fn for_each_component(
    problem: &Problem,
    candidates: &Candidates,
    mut visit: impl FnMut(&mut [usize]),
) {
    const FINISHED: usize = UNSEEN - 1;
    let children =
        |class: usize| candidates.nodes[class].iter().flat_map(|&node| &problem.children[node]);
    // The lowest position on `open` that each class is known to reach.
    let mut low = vec![UNSEEN; problem.classes()];
    let (mut open, mut path) = (Vec::new(), Vec::new());
    for &root in &problem.roots {
        let mut next = Some(root).filter(|&root| low[root] == UNSEEN);
        loop {
            if let Some(class) = next {
                low[class] = open.len();
                path.push((class, open.len(), children(class)));
                open.push(class);
            }
            let Some((class, position, rest)) = path.last_mut() else { break };
            next = rest.find(|&&child| low[child] == UNSEEN).copied();
            if next.is_none() {
                low[*class] =
                    children(*class).fold(*position, |least, &child| least.min(low[child]));
                if low[*class] == *position {
                    visit(&mut open[*position..]);
                    open.drain(*position..).for_each(|member| low[member] = FINISHED);
                }
                path.pop();
            }
        }
    }
}
