//! Handing the e-graph to the extractor, and making its choice the block's program.

use shirr_ir::Module;

use super::Saturation;
use super::pricing::Pricing;
use crate::cost::CostModel;
use crate::extract::{Problem, Solution};
use crate::graph::{Kind, NodeId};
use crate::report::{self, BlockReport, Search};

/// The extractor's problem, and the graph node behind each of its nodes.
struct Candidates {
    problem: Problem,
    nodes: Vec<(NodeId, u64)>,
    /// For each class, a node without inputs. It costs nothing, so the extractor never sees it.
    leaves: Vec<Option<NodeId>>,
}

impl Saturation<'_> {
    /// Replaces the block by the cheapest program that the e-graph holds, and describes the search
    /// in `record`, with the e-graph itself if `wants_egraph`.
    pub(crate) fn extract(
        mut self,
        module: &Module,
        model: &dyn CostModel,
        record: Option<&mut BlockReport>,
        wants_egraph: bool,
    ) {
        if record.is_some() {
            self.classes.add_block(self.graph);
        }
        if self.classes.members.is_empty() {
            return;
        }
        let pricing = Pricing::new(&self, module, model);
        let mut candidates = self.candidates(&pricing);
        if record.is_some() {
            candidates.problem.ask_for_proof();
        }
        let solution = candidates.problem.solve().expect("the block as it stands is a program");
        let picked = |class: usize| {
            candidates.leaves[class].or_else(|| Some(candidates.nodes[solution.node(class)?].0))
        };
        let chosen: Vec<_> = (0..self.classes.members.len()).map(picked).collect();
        if let Some(record) = record {
            record.search = self.search(&candidates, &solution);
            if wants_egraph {
                record.egraph = self.describe(module, &pricing, &chosen);
            }
            self.explain(&chosen);
        }
        self.adopt(&chosen);
    }

    fn candidates(&self, pricing: &Pricing<'_>) -> Candidates {
        let count = self.classes.members.len();
        let (mut problem, mut nodes) = (Problem::new(count), Vec::with_capacity(count));
        let mut leaves = vec![None; count];
        for &id in self.classes.members.iter().rev() {
            if self.graph[id].inputs.is_empty() && !self.graph[id].has_effects() {
                leaves[self.classes.number(id)] = Some(id);
            }
        }
        // Members come in the block's order, so the first of each class make up a program.
        let mut has_start = vec![false; count];
        for &id in &self.classes.members {
            let class = self.classes.number(id);
            if leaves[class].is_some() {
                continue;
            }
            let inputs = self.graph[id].inputs.iter().map(|&input| self.classes.number(input));
            let price = pricing.price(id);
            let number = problem.add_node(
                class,
                Some(price),
                inputs.filter(|&input| leaves[input].is_none()),
            );
            nodes.push((id, price));
            if self.is_original(id) && !std::mem::replace(&mut has_start[class], true) {
                problem.start_with(number);
            }
            if self.graph[id].has_effects() {
                problem.add_root(class);
            }
        }
        Candidates { problem, nodes, leaves }
    }

    fn adopt(self, chosen: &[Option<NodeId>]) {
        let Self { graph, classes, .. } = self;
        for &id in &classes.members {
            match (chosen[classes.number(id)], graph[id].kind) {
                (Some(winner), Kind::Carrier(..)) if winner == id => {
                    graph.replace(id, graph[id].inputs[0])
                }
                (Some(winner), _) if winner != id => graph.replace(id, winner),
                _ => {}
            }
        }
        graph.tidy();
        graph.merge_reshapes();
    }

    fn search(&self, candidates: &Candidates, solution: &Solution) -> Search {
        let is_contraction =
            |id| self.graph.kernel(id).is_some_and(|kernel| kernel.is_contraction());
        let program = solution.order.iter().map(|&number| candidates.nodes[number]);
        Search {
            hit_budget: self.hit_budget,
            classes: self.classes.egraph.number_of_classes(),
            nodes: self.classes.egraph.total_number_of_nodes(),
            cost: solution.cost,
            lower_bound: solution.lower_bound,
            fixed_cost: program.filter(|&(id, _)| is_contraction(id)).map(|(_, price)| price).sum(),
            groups: solution.groups,
            pruned_groups: solution.pruned_groups,
        }
    }

    fn describe(
        &self,
        module: &Module,
        pricing: &Pricing<'_>,
        chosen: &[Option<NodeId>],
    ) -> report::EGraph {
        let describe = |class: usize, id: NodeId| report::ENode {
            class,
            label: report::label(self.graph, module, id),
            children: self.graph[id]
                .inputs
                .iter()
                .map(|&input| self.classes.number(input))
                .collect(),
            cost: Some(pricing.price(id)),
            is_chosen: chosen[class] == Some(id),
        };
        let members = || self.classes.members.iter().map(|&id| (self.classes.number(id), id));
        report::EGraph {
            nodes: members().map(|(class, id)| describe(class, id)).collect(),
            roots: members()
                .filter(|&(_, id)| self.graph[id].has_effects())
                .map(|(class, _)| class)
                .collect(),
        }
    }

    /// Notes the rules behind the chosen nodes, and what kept each conversion from moving.
    fn explain(&mut self, chosen: &[Option<NodeId>]) {
        let mut journal = std::mem::take(&mut self.graph.journal);
        let winner = |id| chosen[self.classes.find(id).map(usize::from)?];
        let mut is_noted = vec![false; self.graph.capacity()];
        for &(new, old, rule) in &self.offered {
            let is_new_winner = winner(new) == Some(new) && !self.is_original(new);
            let is_displaced = self.is_original(old)
                && winner(new) == winner(old)
                && self.is_original(new)
                && winner(old).is_some_and(|winner| winner != old);
            let changed = if is_new_winner { new } else { old };
            if (is_new_winner || is_displaced)
                && !std::mem::replace(&mut is_noted[changed.index()], true)
            {
                journal.applied(rule, self.graph[changed].loc);
            }
        }
        for &id in chosen.iter().flatten() {
            if !matches!(self.graph[id].kind, Kind::Pack(_) | Kind::Unpack(_)) {
                continue;
            }
            let values = [id, self.graph[id].inputs[0]]
                .map(|value| self.views.root(value).map_or(value, |(root, _)| root));
            if let Some((rule, reason)) = values.iter().find_map(|value| self.obstacles.get(value))
            {
                journal.declined(rule, self.graph[id].loc, reason);
            }
        }
        self.graph.journal = journal;
    }
}
