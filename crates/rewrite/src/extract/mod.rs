//! Picks the cheapest program of an e-graph, paying for a shared node once, and proves a lower
//! bound.
//!
//! The e-graph is abstract: numbered classes and nodes with integer costs. Classes that can be made
//! from one another, such as the layouts of one value, form a *group*. Each group picks a *plan*,
//! and tree-reweighted message passing (TRW-S) makes neighbouring groups agree. Where that leaves a
//! gap, dynamic programming over the values that are alive together closes it.
//!
//! ```
//! use shirr_rewrite::extract::Problem;
//!
//! let (input, shared, left, right) = (0, 1, 2, 3);
//! let mut problem = Problem::new(4);
//! problem.add_node(input, Some(0), []);
//! problem.add_node(shared, Some(10), [input]);
//! for class in [left, right] {
//!     problem.add_node(class, Some(8), [input]);
//!     problem.add_node(class, Some(1), [shared]);
//!     problem.add_root(class);
//! }
//! let solution = problem.solve().unwrap();
//! assert_eq!((solution.cost, solution.lower_bound), (12, 12));
//! ```

mod candidates;
mod frontier;
mod groups;
mod lists;
mod network;
mod passing;
mod plans;
mod regions;
#[cfg(test)]
mod tests;

use candidates::Candidates;
use groups::Groups;
use lists::Lists;
pub(crate) use lists::components;
use network::Network;

/// An e-graph to extract from.
#[derive(Clone, Debug)]
pub struct Problem {
    class_of: Vec<usize>,
    costs: Vec<Option<u64>>,
    children: Lists<usize>,
    roots: Vec<usize>,
    start: Choice,
    proves: bool,
}

/// A node for some of the classes.
type Choice = Vec<Option<usize>>;

/// The extracted program and its certificate.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// The sum of the chosen nodes' costs.
    pub cost: u64,
    /// No program is cheaper. If groups were pruned, this covers only the alternatives that were
    /// kept.
    pub lower_bound: u64,
    /// The cost of the starting selection, if that is a program.
    pub start_cost: Option<u64>,
    /// How many groups of classes the roots can reach.
    pub groups: usize,
    /// How many of them were too large to keep all their alternatives.
    pub pruned_groups: usize,
    /// The most rounds of message passing that any part of the graph took.
    pub rounds: usize,
    /// The chosen nodes, children first.
    pub order: Vec<usize>,
    choice: Choice,
}

impl Solution {
    /// The node chosen for `class`, or `None` if the program does not need it.
    pub fn node(&self, class: usize) -> Option<usize> {
        self.choice[class]
    }
}

/// A root has no program made of allowed nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("class {class} cannot be extracted, because class {culprit} has no allowed node")]
pub struct Unextractable {
    /// The root.
    pub class: usize,
    /// The deepest class under it that cannot be computed.
    pub culprit: usize,
}

impl Problem {
    /// An e-graph whose classes are `0..classes`. Unused numbers do no harm.
    pub fn new(classes: usize) -> Self {
        let start = vec![None; classes];
        Self {
            class_of: Vec::new(),
            costs: Vec::new(),
            children: Lists::default(),
            roots: Vec::new(),
            start,
            proves: false,
        }
    }

    /// Adds a way to compute `class`, and returns its number. A cost of `None` forbids it.
    pub fn add_node(
        &mut self,
        class: usize,
        cost: Option<u64>,
        children: impl IntoIterator<Item = usize>,
    ) -> usize {
        self.class_of.push(class);
        self.costs.push(cost);
        self.children.push(children);
        self.class_of.len() - 1
    }

    /// Requires the program to compute `class`.
    pub fn add_root(&mut self, class: usize) {
        self.roots.push(class);
    }

    /// Makes `node` its class's part of the starting selection, which wins ties and is never made
    /// dearer.
    pub fn start_with(&mut self, node: usize) {
        self.start[self.class_of[node]] = Some(node);
    }

    /// Spends more time on a tight lower bound. The program that is found stays the same.
    pub fn ask_for_proof(&mut self) {
        self.proves = true;
    }

    /// Finds a cheap program that computes all roots.
    pub fn solve(&self) -> Result<Solution, Unextractable> {
        let _span = tracing::debug_span!("extract", nodes = self.class_of.len()).entered();
        let start = self.program(&self.start);
        let candidates = Candidates::new(self, start.as_ref())?;
        let groups = Groups::new(self, &candidates);
        let network = Network::new(self, &groups);
        let outcome = regions::solve(&network, self.proves);

        let mut choice = vec![None; self.classes()];
        outcome.nodes.iter().for_each(|&node| choice[self.class_of[node]] = Some(node));
        let found =
            self.program(&choice).expect("plans are acyclic and cover what their consumers need");
        let start_cost = start.as_ref().map(|start| start.cost);
        let best = start.filter(|start| start.cost <= found.cost).unwrap_or(found);
        let lower_bound = outcome.lower_bound.min(best.cost);
        let (groups, pruned_groups, rounds) =
            (network.groups.len(), network.pruned_groups, outcome.rounds);
        tracing::debug!(
            cost = best.cost,
            lower_bound,
            start_cost,
            groups,
            pruned_groups,
            rounds,
            "extracted"
        );
        Ok(Solution { lower_bound, start_cost, groups, pruned_groups, rounds, ..best })
    }

    fn classes(&self) -> usize {
        self.start.len()
    }

    fn cost(&self, node: usize) -> u64 {
        self.costs[node].expect("forbidden nodes are not candidates")
    }

    /// The part of `choice` that the roots need, unless it is incomplete, forbidden or cyclic.
    fn program(&self, choice: &Choice) -> Option<Solution> {
        let mut program = Solution { choice: vec![None; self.classes()], ..Solution::default() };
        let mut entered = vec![false; self.classes()];
        let mut path = vec![(None, self.roots.iter())];
        while let Some((node, children)) = path.last_mut() {
            if let Some(&class) = children.find(|&&class| program.choice[class].is_none()) {
                let child =
                    choice[class].filter(|_| !std::mem::replace(&mut entered[class], true))?;
                path.push((Some(child), self.children[child].iter()));
                continue;
            }
            if let Some(node) = *node {
                program.cost = program.cost.saturating_add(self.costs[node]?);
                program.choice[self.class_of[node]] = Some(node);
                program.order.push(node);
            }
            path.pop();
        }
        Some(program)
    }
}
