//! The phases of the optimiser, in order.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use rayon::prelude::*;
use shirr_ir::{Block, Module, Op, Result, Traits};

use crate::cost::{self, CostModel, Traffic};
use crate::graph::{Graph, Tables};
use crate::report::{BlockReport, Journal, Report, Sketch};
use crate::scalar::Simplifier;
use crate::simplify;
use crate::target::{self, MachineCost, Target};
use crate::tensor::{self, Rule, Saturation};
use crate::types;
use crate::{fold, fuse};

/// Blocks share one thread and one set of tables until they hold this many ops.
const BATCH_OPS: usize = 2048;

/// Which of the optimiser's phases run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phases {
    /// Folding, layouts, fusion and scalar rules, and with a target the scheduling of loops.
    All,
    /// The layout rules, and the folding of relaid constants.
    Layouts,
    /// Fusion, and the folding that it uncovers.
    Fusion,
}

/// The optimiser's settings, and its report so far.
#[derive(Clone)]
pub struct Optimizer {
    /// The tensor rules, which start as [`tensor::rules`].
    pub rules: Vec<Rule>,
    /// The scalar rules.
    pub simplifier: Simplifier,
    /// The prices that extraction and fusion go by.
    pub cost_model: Arc<dyn CostModel>,
    /// The record of the blocks so far, if one is wanted.
    pub report: Option<Report>,
    target: Option<Target>,
}

impl Default for Optimizer {
    fn default() -> Self {
        Self {
            rules: tensor::rules(),
            simplifier: Simplifier::default(),
            cost_model: Arc::new(Traffic),
            report: None,
            target: None,
        }
    }
}

/// Optimised blocks that are yet to be emitted, and the tables that their graphs share.
struct Batch {
    tables: Tables,
    graphs: Vec<(Block, Graph, Option<BlockReport>)>,
}

impl Optimizer {
    /// Adds the rules for contractions on `target`, and prices programs by their time on it.
    pub fn set_target(&mut self, target: Target) {
        self.rules.push(target::rule(&target));
        self.cost_model = Arc::new(MachineCost::new(target.clone()));
        self.target = Some(target);
    }

    /// The machine that it optimises for, if any.
    pub fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }

    /// Gives the tensors inside `root` their storage types, in the form that fuses best.
    pub fn legalize(&mut self, module: &mut Module, root: Op) -> Result<()> {
        let options = types::Options { feeds_optimizer: true, ..types::Options::default() };
        match &mut self.report {
            Some(report) => {
                if !report.journal.is_recording() {
                    report.journal = Journal::recording();
                }
                types::legalize(module, root, options, &mut report.journal)
            }
            None => types::legalize(module, root, options, &mut Journal::default()),
        }
    }

    /// Optimises every block inside `root`. It leaves TOSA ops and illegal types as they are.
    pub fn run(&mut self, module: &mut Module, root: Op, phases: Phases) {
        let mut simplifiers = Vec::new();
        for round in rounds(module, root) {
            let batches = batches(module, &round);
            // Asking for the number starts the threads, which a small input has no use for.
            let threads = if batches.len() > 1 { rayon::current_num_threads() } else { 1 };
            for wave in batches.chunks(threads) {
                simplifiers
                    .resize_with(simplifiers.len().max(wave.len()), || self.simplifier.clone());
                let optimize = |(blocks, simplifier): (&&[Block], _)| {
                    self.batch(module, blocks, phases, simplifier)
                };
                let done: Vec<Batch> = match wave {
                    [only] => vec![optimize((only, &mut simplifiers[0]))],
                    _ => wave.par_iter().zip(&mut simplifiers).map(optimize).collect(),
                };
                done.into_iter().for_each(|batch| self.emit(module, batch));
            }
        }
    }

    fn batch(
        &self,
        module: &Module,
        blocks: &[Block],
        phases: Phases,
        simplifier: &mut Simplifier,
    ) -> Batch {
        let mut batch = Batch { tables: Tables::default(), graphs: Vec::new() };
        let model = &*self.cost_model;
        for &block in blocks {
            let mut graph = Graph::import(module, block, take(&mut batch.tables));
            let sketch = |graph: &Graph| Sketch::of(graph, module, model);
            let mut record =
                self.report.as_ref().zip(module.block_owner(block)).map(|(_, owner)| {
                    graph.journal = Journal::recording();
                    BlockReport { before: sketch(&graph), ..BlockReport::new(module, owner) }
                });
            let is_guarded = phases == Phases::All && self.target.is_none();
            let ceiling = is_guarded.then(|| cost::total(&graph, model));
            self.transform(&mut graph, module, phases, simplifier, record.as_mut());
            // Fusion is greedy, and extraction only estimates what it will do.
            if ceiling.is_some_and(|ceiling| cost::total(&graph, model) > ceiling) {
                graph = Graph::import(module, block, take(&mut graph.tables));
                graph.journal = record.as_ref().map(|_| Journal::recording()).unwrap_or_default();
                let loc = module.block_owner(block).map(|op| module.loc(op)).unwrap_or_default();
                graph.journal.declined("optimize", loc, "the program as written is cheaper");
                simplify::simplify_graph(&mut graph, module, simplifier);
            }
            if let Some(record) = &mut record {
                (record.after, record.journal) = (sketch(&graph), take(&mut graph.journal));
            }
            batch.tables = take(&mut graph.tables);
            batch.graphs.push((block, graph, record));
        }
        batch
    }

    fn transform(
        &self,
        graph: &mut Graph,
        module: &Module,
        phases: Phases,
        simplifier: &mut Simplifier,
        record: Option<&mut BlockReport>,
    ) {
        let model = &*self.cost_model;
        fold::fold(graph, module);
        if self.target.is_some() && phases == Phases::All {
            target::fold_zero_points(graph);
            fold::fold(graph, module);
        }
        if phases != Phases::Fusion {
            let wants_egraph = self.report.as_ref().is_some_and(|report| report.wants_egraphs);
            let saturation = Saturation::run(graph, &self.rules, phases == Phases::All);
            saturation.extract(module, model, record, wants_egraph);
            fold::fold(graph, module);
        }
        if phases != Phases::Layouts {
            tensor::dissolve_relayouts(graph);
            fuse::fuse(graph, model);
            if phases == Phases::All {
                simplify::simplify_graph(graph, module, simplifier);
            }
            fold::fold(graph, module);
        }
        if let Some(target) = self.target.as_ref().filter(|_| phases == Phases::All) {
            target::schedule(graph, target);
            fold::fold(graph, module);
        }
    }

    fn emit(&mut self, module: &mut Module, Batch { mut tables, graphs }: Batch) {
        for (block, mut graph, record) in graphs {
            graph.tables = tables;
            graph.emit(module, block);
            tables = graph.tables;
            if let Some(report) = &mut self.report {
                report.blocks.extend(record);
            }
        }
    }
}

/// The blocks to optimise, inner ones first, in lists whose members do not affect each other.
fn rounds(module: &Module, root: Op) -> Vec<Vec<Block>> {
    let (mut found, mut owners) = (Vec::new(), VecDeque::from([(root, 0_usize)]));
    while let Some((owner, depth)) = owners.pop_front() {
        let def = module.def(owner);
        let is_unordered = [Traits::GRAPH_REGIONS, Traits::SYMBOL_TABLE, Traits::UNREGISTERED]
            .into_iter()
            .any(|it| def.has(it));
        for &region in module.regions(owner) {
            for (position, &block) in module.blocks(region).iter().enumerate() {
                if !is_unordered {
                    found.push(((Reverse(depth), position), block));
                }
                let inner = module.ops(block).filter(|&op| {
                    !module.regions(op).is_empty() && !has_scalar_regions(module, op)
                });
                owners.extend(inner.map(|op| (op, depth + 1)));
            }
        }
    }
    found.sort_by_key(|&(round, _)| round);
    found
        .chunk_by(|a, b| a.0 == b.0)
        .map(|round| round.iter().map(|&(_, block)| block).collect())
        .collect()
}

/// Whether the regions of `op` say how it treats single elements.
fn has_scalar_regions(module: &Module, op: Op) -> bool {
    let def = module.def(op);
    def.interface::<shirr_linalg::DestinationStyle>().is_some() || def.dialect() == "tensor"
}

/// Splits `blocks` by their sizes alone, so that the thread count cannot reach the output.
fn batches<'a>(module: &Module, blocks: &'a [Block]) -> Vec<&'a [Block]> {
    let mut ops = 0;
    let is_full = |&block: &Block| {
        ops += module.ops(block).take(BATCH_OPS).count();
        ops >= BATCH_OPS && take(&mut ops) > 0
    };
    blocks.split_inclusive(is_full).collect()
}
