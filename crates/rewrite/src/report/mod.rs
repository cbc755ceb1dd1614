//! What the optimiser did and how good the result is, as data and as text, JSON or HTML.
//!
//! Phases write to a [`Journal`], which keeps nothing unless a report was asked for. The optimiser
//! adds one [`BlockReport`] for each block that it rewrites.

mod digest;
mod dump;
mod html;
mod journal;
mod json;
mod lanes;
mod sketch;
mod text;

use shirr_ir::{Attr, Loc, Module, Op, Source};

use digest::Digest;
pub use journal::{Journal, Note};
pub use sketch::{Sketch, SketchOp, label};

/// The record of all optimised blocks.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Whether to record each block's [`EGraph`], which is large.
    pub wants_egraphs: bool,
    /// The rules of phases that work on the whole module.
    pub journal: Journal,
    /// The blocks, in the order of their optimisation.
    pub blocks: Vec<BlockReport>,
}

impl Report {
    /// A summary for a terminal. `source` is the text that the program was read from.
    pub fn text(&self, source: &Source) -> String {
        text::Text(Digest::new(self, source)).to_string()
    }

    /// Everything but the e-graphs, as JSON.
    pub fn json(&self, source: &Source) -> String {
        format!("{:#}\n", json::report(&Digest::new(self, source)))
    }

    /// A self-contained page that also draws each block before and after.
    pub fn html(&self, source: &Source) -> String {
        html::Page(Digest::new(self, source)).to_string()
    }

    /// The e-graphs in Graphviz's language, with a cluster for each class.
    pub fn egraph_dot(&self) -> String {
        dump::Dot(self).to_string()
    }

    /// The e-graphs in the format of the `egraph-serialize` crate.
    pub fn egraph_json(&self) -> String {
        format!("{:#}\n", dump::json(self))
    }
}

/// The record of one block.
#[derive(Clone, Debug, Default)]
pub struct BlockReport {
    /// The name of the function that holds it, and of the op in between if there is one.
    pub title: String,
    /// Where the op that holds it is.
    pub loc: Loc,
    /// Its ops after lowering and type legalisation.
    pub before: Sketch,
    /// Its ops in the output.
    pub after: Sketch,
    /// What the search found and proved.
    pub search: Search,
    /// The rules that were used, and those that were declined.
    pub journal: Journal,
    /// The saturated e-graph, if [`Report::wants_egraphs`].
    pub egraph: EGraph,
}

impl BlockReport {
    /// An empty record of a block of `owner`.
    pub fn new(module: &Module, owner: Op) -> Self {
        let symbol = |op| module.attr(op, "sym_name").and_then(Attr::as_str);
        let kind = module.def(owner).name;
        let title = match (symbol(owner), module.ancestors(owner).find_map(symbol)) {
            (Some(name), _) => format!("@{name}"),
            (None, Some(name)) => format!("{kind} in @{name}"),
            (None, None) => kind.into(),
        };
        Self { title, loc: module.loc(owner), ..Self::default() }
    }
}

/// The outcome of saturation and extraction, for one block or summed over several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Search {
    /// Whether a budget stopped saturation while rules still had something to add.
    pub hit_budget: bool,
    /// The number of classes in the e-graph.
    pub classes: usize,
    /// The number of nodes in the e-graph.
    pub nodes: usize,
    /// The extracted program's cost, as the extractor prices it.
    pub cost: u64,
    /// No program in the e-graph, less its pruned alternatives, costs less than this.
    pub lower_bound: u64,
    /// The part of `cost` that contractions take in any program.
    pub fixed_cost: u64,
    /// The number of groups of classes.
    pub groups: usize,
    /// How many of them were too large to keep all their alternatives.
    pub pruned_groups: usize,
}

impl Search {
    /// How far above the cheapest the program may be, as a share of its cost less the fixed cost.
    pub fn gap(&self) -> f64 {
        let excess = self.cost.saturating_sub(self.lower_bound);
        excess as f64 / self.cost.saturating_sub(self.fixed_cost).max(excess).max(1) as f64
    }

    /// The share of groups that were pruned.
    pub fn pruned_share(&self) -> f64 {
        self.pruned_groups as f64 / self.groups.max(1) as f64
    }
}

/// An e-graph with numbered classes.
#[derive(Clone, Debug, Default)]
pub struct EGraph {
    /// Every node.
    pub nodes: Vec<ENode>,
    /// The classes that the program must compute.
    pub roots: Vec<usize>,
}

/// One way to compute a class.
#[derive(Clone, Debug)]
pub struct ENode {
    /// The class that it computes.
    pub class: usize,
    /// What it does, as [`label`] says it.
    pub label: String,
    /// The classes of its inputs.
    pub children: Vec<usize>,
    /// Its cost, or `None` if it is forbidden.
    pub cost: Option<u64>,
    /// Whether extraction picked it.
    pub is_chosen: bool,
}
