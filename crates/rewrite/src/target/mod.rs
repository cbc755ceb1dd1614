//! Machine descriptions, and the forms of contractions that suit them.
//!
//! The work has two halves. The e-graph chooses *layouts*, from the alternatives that this module's
//! rules offer, at the prices of [`MachineCost`]. Once they are fixed, [`schedule`] gives each
//! kernel the *loops* that its price assumed. Neither changes the order in which any one result is
//! accumulated, so results stay bit-identical.

mod copies;
mod layouts;
mod machine;
mod nest;
mod rebuild;
mod schedules;
mod work;
mod zero_points;

pub use copies::copy_in_loops;
pub use layouts::rule;
pub use machine::{Target, UnknownTarget};
pub use work::Work;
pub(crate) use zero_points::fold_zero_points;

use crate::cost::{CostModel, MAX_COST, Traffic, count};
use crate::graph::{Graph, Kind, NodeId};
use nest::Nest;

/// The time that one unit of cost stands for, which is about that of moving one byte.
const PICOSECONDS_PER_UNIT: f64 = 16.0;

/// What a kernel that no [`Nest`] describes costs, beside the default model's price for vector code.
const SCALAR_PENALTY: u64 = 16;

/// Prices a kernel by the estimated time of its best schedule on a machine.
#[derive(Clone, Debug)]
pub struct MachineCost {
    target: Target,
}

impl MachineCost {
    /// The prices on `target`.
    pub fn new(target: Target) -> Self {
        Self { target }
    }

    /// The machine.
    pub fn target(&self) -> &Target {
        &self.target
    }
}

impl CostModel for MachineCost {
    fn compute(&self, graph: &Graph, id: NodeId) -> u64 {
        let cost = match Nest::of(graph, id) {
            Some(nest) => (schedules::fastest(nest, &self.target).1 / PICOSECONDS_PER_UNIT) as u64,
            None => Traffic.compute(graph, id) * SCALAR_PENALTY,
        };
        cost.min(MAX_COST)
    }

    /// A conversion that changes which dimension is innermost costs a gather for each element.
    fn absorbed(&self, graph: &Graph, id: NodeId) -> u64 {
        let (Kind::Pack(layout) | Kind::Unpack(layout)) = graph[id].kind else { return 0 };
        let positions = graph[layout].split_positions();
        let keeps_rows = positions.last() == Some(&(positions.len() - 1));
        let each = self.target.picoseconds.gathered_lanes * if keeps_rows { 0.25 } else { 2.0 };
        ((count(graph[id].ty.shape()) as f64 * each / PICOSECONDS_PER_UNIT) as u64).min(MAX_COST)
    }

    /// A conversion that stays is a kernel that copies.
    fn node(&self, graph: &Graph, id: NodeId) -> u64 {
        let moved = Traffic.node(graph, id);
        match graph[id].kind {
            Kind::Kernel(_) => {
                moved.saturating_sub(Traffic.compute(graph, id)) + self.compute(graph, id)
            }
            _ => moved + self.absorbed(graph, id),
        }
        .min(MAX_COST)
    }
}

/// Gives every kernel its fastest loop order, blocking and unrolling. No data moves. Gives the
/// work that each kernel will then do.
pub fn schedule(graph: &mut Graph, target: &Target) -> Vec<Work> {
    let _span = tracing::debug_span!("schedule").entered();
    let mut work = Vec::new();
    for id in graph.order().to_vec() {
        graph.loc = graph[id].loc;
        if let Some(nest) = Nest::of(graph, id) {
            let (fastest, picoseconds) = schedules::fastest(nest, target);
            tracing::debug!(loops = ?fastest.loops, picoseconds, "scheduled");
            rebuild::replace(graph, id, &fastest);
            work.push(Work::of(&fastest, target));
        }
    }
    graph.tidy();
    work
}
