//! The loop orders, blockings and unrollings of a nest that are worth pricing.
//!
//! Each has the form: outer parallel loops, reductions, a block of rows, the lanes, and then the
//! unrolled end of the reductions. Reductions keep their order among themselves.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::nest::{Nest, Role};
use super::{Target, Work};

/// A block of rows gains little past this size.
const ROW_BLOCKS: [i64; 3] = [8, 24, 64];

/// Lengths of a row, in vectors: enough to hide the loop's entry, few enough to stay in cache.
pub(super) const ROW_VECTORS: [i64; 3] = [4, 8, 16];

/// The most instructions that unrolling may make of a body.
const MAX_UNROLLED_OPS: f64 = 160.0;

/// The fastest schedule of `nest`, and its time in picoseconds.
pub(super) fn fastest(mut nest: Nest, target: &Target) -> (Nest, f64) {
    let result = nest.ins;
    // A stable sort, in which all reductions tie.
    nest.loops.sort_by_key(|l| (l.role != Role::Batch, Reverse(l.strides[result])));
    nest.merge();
    let time = |nest: &Nest| Work::of(nest, target).picoseconds(target);
    let mut best = (nest.clone(), time(&nest));
    for nest in [lengthened(&nest, target), Some(nest)].into_iter().rev().flatten() {
        for nest in unrollings(nest, target) {
            for_each_blocking(&nest, target, |candidate| {
                let time = time(&candidate);
                if time < best.1 {
                    best = (candidate, time);
                }
            });
        }
    }
    best
}

/// For each limit, the largest divisor of `extent` within it that is a multiple of `unit`.
pub(super) fn divisors(
    extent: i64,
    unit: i64,
    limits: impl IntoIterator<Item = i64>,
) -> SmallVec<[i64; 6]> {
    let within = |limit: i64| {
        (1..=limit.min(extent) / unit).rev().map(|n| n * unit).find(|n| extent % n == 0)
    };
    let mut found: SmallVec<[i64; 6]> = limits.into_iter().filter_map(within).collect();
    found.dedup();
    found
}

fn lanes(nest: &Nest, target: &Target) -> i64 {
    i64::from(target.vector_bytes / nest.body.widest_bytes).max(1)
}

/// `nest` with several short rows joined into one that a vector loop can run.
fn lengthened(nest: &Nest, target: &Target) -> Option<Nest> {
    let at = nest.loops.iter().rposition(|l| l.role == Role::Parallel)?;
    let outer = nest.loops[..at].last().filter(|l| l.role == Role::Parallel)?;
    let longest = i64::from(target.vector_bytes) * 6;
    let times = *divisors(outer.extent, 1, [longest / nest.loops[at].extent])
        .first()
        .filter(|&&n| n > 1)?;
    nest.lengthen_rows(at, times, i64::from(target.cache_bytes[0]) / 2)
}

/// `nest` as it is, and with the last few trips of its reductions written out. These then share
/// one load and store of the accumulator; each needs a register for what it broadcasts.
fn unrollings(nest: Nest, target: &Target) -> SmallVec<[Nest; 3]> {
    let room = (MAX_UNROLLED_OPS / nest.body.ops.max(1.0)) as i64;
    let registers = i64::from(target.vector_registers);
    let mut found = SmallVec::new();
    for mut copies in [registers / 3, registers / 2].map(|copies| copies.min(room)) {
        let mut unrolled = nest.clone();
        while let Some(at) = unrolled.loops.iter().rposition(|l| l.role == Role::Reduction) {
            let extent = unrolled.loops[at].extent;
            let Some(&trips) = divisors(extent, 1, [copies]).first().filter(|&&n| n > 1) else {
                break;
            };
            let inner = unrolled.split(at, trips);
            unrolled.loops[inner].role = Role::Unrolled;
            copies = if trips == extent { copies / trips } else { 0 };
        }
        if unrolled.loops.iter().any(|l| l.role == Role::Unrolled) {
            found.push(unrolled);
        }
    }
    found.insert(0, nest);
    found
}

/// Where a parallel loop goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Batch,
    /// Outside the rows' loops, so that the operands that the rows share stay in cache.
    Panel,
    Outer,
    Reductions,
    Rows,
    Lanes,
    Unrolled,
}

fn for_each_blocking(nest: &Nest, target: &Target, mut offer: impl FnMut(Nest)) {
    let parallel = || (0..nest.loops.len()).filter(|&at| nest.loops[at].role == Role::Parallel);
    let lanes = lanes(nest, target);
    let is_reduced = nest.loops.iter().any(|l| l.role == Role::Reduction);
    for row in parallel().filter(|&at| nest.loops[at].strides.contains(&1)) {
        let extent = nest.loops[row].extent;
        let mut lengths = SmallVec::<[i64; 6]>::from_elem(extent, 1);
        let is_transposing = nest.loops[row].strides.iter().any(|&stride| stride > 1);
        let mut blocks = SmallVec::<[_; 8]>::from_elem(None, 1);
        if is_reduced || is_transposing {
            let shorter = divisors(extent, lanes, ROW_VECTORS.map(|vectors| vectors * lanes));
            lengths.extend(shorter.into_iter().filter(|&length| length < extent));
            for at in parallel().filter(|&at| at != row).rev().take(2) {
                let sizes = divisors(nest.loops[at].extent, 1, ROW_BLOCKS).into_iter();
                blocks.extend(sizes.filter(|&size| size > 1).map(|size| Some((at, size))));
            }
        }
        for &length in &lengths {
            for &block in &blocks {
                offer(blocked(nest, (row, length), block, false));
                if is_reduced {
                    offer(blocked(nest, (row, length), block, true));
                }
            }
        }
    }
}

/// `nest` with `lanes` and `rows`, each a loop and how many of its trips, moved inside the
/// reductions. With `has_panels`, the loops that the rows' shared operand has go outermost.
fn blocked(nest: &Nest, lanes: (usize, i64), rows: Option<(usize, i64)>, has_panels: bool) -> Nest {
    let follows_lanes = |at: usize| {
        let (own, lanes) = (&nest.loops[at].strides, &nest.loops[lanes.0].strides);
        (0..nest.ins).all(|input| (own[input] == 0) == (lanes[input] == 0))
    };
    let mut places: SmallVec<[Place; 12]> = (nest.loops.iter().enumerate())
        .map(|(at, l)| match l.role {
            Role::Batch => Place::Batch,
            Role::Parallel if has_panels && follows_lanes(at) => Place::Panel,
            Role::Parallel => Place::Outer,
            Role::Reduction => Place::Reductions,
            Role::Unrolled => Place::Unrolled,
        })
        .collect();
    let mut nest = nest.clone();
    let mut moves = [Some((lanes, Place::Lanes)), rows.map(|rows| (rows, Place::Rows))];
    // The later loop is split first, which leaves the earlier one's position as it is.
    moves.sort_by_key(|&step| Reverse(step));
    for ((at, trips), place) in moves.into_iter().flatten() {
        match nest.split(at, trips) {
            inner if inner == at => places[at] = place,
            inner => places.insert(inner, place),
        }
    }
    let mut placed: SmallVec<[_; 12]> =
        places.into_iter().zip(std::mem::take(&mut nest.loops)).collect();
    placed.sort_by_key(|&(place, _)| place);
    nest.loops = placed.into_iter().map(|(_, l)| l).collect();
    nest
}
