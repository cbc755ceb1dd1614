//! Drops the nodes that no cheapest program needs: forbidden, uncomputable and dominated ones.

use super::{Lists, Problem, Solution, Unextractable};

/// A class keeps this many nodes, so that comparing them in pairs stays cheap.
const MAX_NODES: usize = 64;
/// Longer lists of children are not compared.
const MAX_COMPARED_CHILDREN: usize = 16;
const UNCOMPUTABLE: usize = usize::MAX;

/// The nodes worth considering.
pub(super) struct Candidates {
    /// Each class's nodes, cheapest first.
    pub nodes: Lists<usize>,
    /// An order in which every class has a node whose children all come earlier.
    pub rank: Vec<usize>,
    /// Whether a class had too many nodes to keep.
    pub truncated: Vec<bool>,
}

impl Candidates {
    pub fn new(problem: &Problem, start: Option<&Solution>) -> Result<Self, Unextractable> {
        let rank = rank_classes(problem, start);
        let all = Lists::bucket(problem.classes(), problem.class_of.iter().copied().zip(0..));
        if let Some(&class) = problem.roots.iter().find(|&&root| rank[root] == UNCOMPUTABLE) {
            return Err(Unextractable { class, culprit: culprit(problem, &all, &rank, class) });
        }

        let (mut nodes, mut truncated) = (Lists::default(), vec![false; problem.classes()]);
        let (mut usable, mut kept) = (Vec::new(), Vec::new());
        for class in 0..problem.classes() {
            let computable = |&child: &usize| child != class && rank[child] != UNCOMPUTABLE;
            let allowed = |&node: &usize| {
                problem.costs[node].is_some() && problem.children[node].iter().all(computable)
            };
            usable.extend(all[class].iter().copied().filter(allowed));
            usable.sort_by_key(|&node| (problem.cost(node), problem.start[class] != Some(node)));
            let mut grounded = false;
            for node in usable.drain(..) {
                let grounds = !grounded
                    && problem.children[node].iter().all(|&child| rank[child] < rank[class]);
                if kept.iter().any(|&cheaper| needs_no_more(problem, cheaper, node)) {
                    continue;
                }
                if grounds || kept.len() < MAX_NODES {
                    grounded |= grounds;
                    kept.push(node);
                } else {
                    truncated[class] = true;
                }
            }
            nodes.push(kept.drain(..));
        }
        Ok(Self { nodes, rank, truncated })
    }
}

/// Whether every child of `node` is also one of `other`.
fn needs_no_more(problem: &Problem, node: usize, other: usize) -> bool {
    let (ours, theirs) = (&problem.children[node], &problem.children[other]);
    ours.len() <= MAX_COMPARED_CHILDREN && ours.iter().all(|child| theirs.contains(child))
}

/// Numbers the classes as they become computable. The starting program runs forwards in this order.
fn rank_classes(problem: &Problem, start: Option<&Solution>) -> Vec<usize> {
    let nodes = 0..problem.class_of.len();
    let uses = nodes
        .clone()
        .flat_map(|node| problem.children[node].iter().map(move |&child| (child, node)));
    let users = Lists::bucket(problem.classes(), uses);
    let mut waiting: Vec<usize> = nodes.clone().map(|node| problem.children[node].len()).collect();
    let mut ready: Vec<usize> = nodes.filter(|&node| waiting[node] == 0).collect();
    let mut rank = vec![UNCOMPUTABLE; problem.classes()];
    let mut next = 0;
    while let Some(&node) = ready.get(next) {
        next += 1;
        let class = problem.class_of[node];
        let reserved =
            start.and_then(|start| start.node(class)).is_some_and(|chosen| chosen != node);
        if rank[class] != UNCOMPUTABLE || problem.costs[node].is_none() || reserved {
            continue;
        }
        rank[class] = next;
        for &user in &users[class] {
            waiting[user] -= 1;
            if waiting[user] == 0 {
                ready.push(user);
            }
        }
    }
    rank
}

/// Follows uncomputable children of allowed nodes down from `class`.
fn culprit(problem: &Problem, nodes: &Lists<usize>, rank: &[usize], mut class: usize) -> usize {
    let mut seen = vec![false; problem.classes()];
    loop {
        seen[class] = true;
        let allowed = nodes[class].iter().filter(|&&node| problem.costs[node].is_some());
        let mut children = allowed.flat_map(|&node| &problem.children[node]);
        match children.find(|&&child| rank[child] == UNCOMPUTABLE && !seen[child]) {
            Some(&child) => class = child,
            None => return class,
        }
    }
}
