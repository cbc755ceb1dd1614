//! Counting what a nest makes a machine do, once a back end has turned it into plain loops.
//!
//! Such a back end knows nothing of aliasing, so accumulators live in memory and only the innermost
//! loop is vectorised, behind a test of the pointers on each entry.

use super::Target;
use super::nest::{Loop, Nest, Role};

const LINE_BYTES: f64 = 64.0;

/// LLVM writes out a loop of up to about this many instructions in all before it would vectorise
/// it, and the result stays scalar.
const FULL_UNROLL_INSTRUCTIONS: f64 = 400.0;

/// LLVM does not test pointers for a loop with fewer trips, and so does not vectorise it.
pub(super) const SHORTEST_VECTOR_LOOP: i64 = 16;

/// The share of a cache that a working set can count on.
const CACHE_SHARE: f64 = 0.75;

/// An amount of each kind of work, or the time that a unit of each takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    /// Weighted ops, loads and stores outside vector loops.
    pub scalar_ops: f64,
    /// Steps of a reduction that each wait for the one before.
    pub chained_ops: f64,
    /// Weighted ops on whole vectors.
    pub vector_ops: f64,
    /// Loads and stores of whole vectors.
    pub vector_accesses: f64,
    /// Elements that a vector loop must fetch or store one by one.
    pub gathered_lanes: f64,
    /// Entries to an innermost loop, times the accesses that it sets up.
    pub loop_entries: f64,
    /// Bytes that miss the first and the second cache.
    pub missed_bytes: [f64; 2],
}

impl Work {
    /// The name of each item of [`Self::amounts`].
    pub const KINDS: [&str; 8] = [
        "scalar_ops",
        "chained_ops",
        "vector_ops",
        "vector_accesses",
        "gathered_lanes",
        "loop_entries",
        "missed_bytes[0]",
        "missed_bytes[1]",
    ];

    /// The fields, in order.
    pub fn amounts(&self) -> [f64; 8] {
        [
            self.scalar_ops,
            self.chained_ops,
            self.vector_ops,
            self.vector_accesses,
            self.gathered_lanes,
            self.loop_entries,
            self.missed_bytes[0],
            self.missed_bytes[1],
        ]
    }

    /// How long this work takes on `target`.
    pub fn picoseconds(&self, target: &Target) -> f64 {
        self.amounts().into_iter().zip(target.picoseconds.amounts()).map(|(n, each)| n * each).sum()
    }

    pub(super) fn of(nest: &Nest, target: &Target) -> Self {
        let Some(inner) = nest.loops.iter().rfind(|l| l.role != Role::Unrolled) else {
            return Self::default();
        };
        let copies = trips(nest.loops.iter().filter(|l| l.role == Role::Unrolled));
        let entries = trips(nest.loops.iter()) / copies / inner.extent as f64;
        let lanes = i64::from((target.vector_bytes / nest.body.widest_bytes).max(1));

        let (mut accesses, mut contiguous, mut strided) = (0.0, 0.0, 0.0);
        for (position, _) in nest.operands.iter().enumerate().filter(|(_, o)| o.element_bytes > 0) {
            let is_reduced = nest.loops.iter().any(Loop::is_reduction);
            let each =
                if position < nest.ins { copies } else { 1.0 + f64::from(u8::from(is_reduced)) };
            accesses += each;
            match inner.strides[position] {
                0 => {}
                1 => contiguous += each,
                _ => strided += each,
            }
        }
        let instructions = copies * nest.body.ops + accesses + 1.0;
        let is_vector = inner.role == Role::Parallel
            && nest.body.can_vectorise
            && inner.extent >= SHORTEST_VECTOR_LOOP
            && inner.extent as f64 * instructions > FULL_UNROLL_INSTRUCTIONS;
        // What whole vectors leave is done by a half vector, and then one by one.
        let half = (lanes / 2).max(1);
        let (steps, singles) = match is_vector {
            true => (inner.extent / lanes + inner.extent % lanes / half, inner.extent % half),
            false => (0, inner.extent),
        };
        let (steps, singles) = (entries * steps as f64, entries * singles as f64);
        let ops = copies * nest.body.weighted_ops;
        let chained = if inner.is_reduction() { singles * copies * nest.body.chain } else { 0.0 };
        Self {
            scalar_ops: singles * (ops + accesses),
            chained_ops: chained,
            vector_ops: steps * ops,
            vector_accesses: steps * contiguous,
            gathered_lanes: steps * strided * lanes as f64,
            loop_entries: entries * if is_vector { accesses + 4.0 } else { 1.0 },
            missed_bytes: missed_bytes(nest, target),
        }
    }
}

fn trips<'a>(loops: impl Iterator<Item = &'a Loop>) -> f64 {
    loops.map(|l| l.extent as f64).product()
}

/// A loop reuses what its trips share only if the data of one trip fits the cache.
fn missed_bytes(nest: &Nest, target: &Target) -> [f64; 2] {
    let orders: smallvec::SmallVec<[_; 6]> =
        (0..nest.operands.len()).map(|o| nest.loops_of(o)).collect();
    let footprint = |outermost: usize| -> f64 {
        let of_operand = |(position, order): (usize, &smallvec::SmallVec<[usize; 8]>)| {
            let element_bytes = nest.operands[position].element_bytes as f64;
            let (mut run, mut runs) = (element_bytes, 1.0);
            for l in order.iter().filter(|&&at| at >= outermost).map(|&at| &nest.loops[at]) {
                let stride = l.strides[position] as f64 * element_bytes;
                match stride <= run.max(LINE_BYTES) {
                    true => run += stride * (l.extent - 1) as f64,
                    false => runs *= l.extent as f64,
                }
            }
            let whole = nest.operands[position].size as f64 * element_bytes;
            let batches = nest.loops[outermost..]
                .iter()
                .filter(|l| l.role == Role::Batch && l.strides[position] != 0);
            ((run / LINE_BYTES).ceil() * LINE_BYTES * runs).min(whole * trips(batches))
        };
        orders.iter().enumerate().map(of_operand).sum()
    };
    let footprints: smallvec::SmallVec<[f64; 12]> = (0..nest.loops.len()).map(footprint).collect();
    target.cache_bytes.map(|capacity| {
        let spills = |&bytes: &f64| bytes > f64::from(capacity) * CACHE_SHARE;
        let level = footprints.iter().rposition(spills).unwrap_or(0);
        footprints[level] * trips(nest.loops[..level].iter())
    })
}
