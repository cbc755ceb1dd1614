//! Finding dynamic extents that a program accepts.
//!
//! A program does not state how its `?` extents relate, but a failed run says which two should have
//! been equal. The search repairs one such pair at a time, and follows the run that got furthest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashSet;
use shirr_ir::{DYNAMIC, Module};

use crate::error::{Error, ErrorKind};
use crate::ops::MemoryKey;

/// The most elements that the failed runs of one search may draw, after the first.
const MAX_DRAWN: i64 = 1 << 21;
/// The largest extent that a repair may choose.
const MAX_EXTENT: i64 = 1 << 12;
/// The position that stands for the rank of an unranked argument.
pub(super) const RANK: usize = usize::MAX;

/// The value of each dynamic extent, `index` argument and push constant, by input and dimension.
pub(super) type Extents = BTreeMap<(MemoryKey, usize), i64>;

/// A run that gave no outputs.
pub(super) struct Setback {
    pub(super) error: Box<Error>,
    /// How many ops ran before it.
    pub(super) steps: u64,
    /// How many elements were drawn for it.
    pub(super) drawn: i64,
}

/// Runs `attempt`, which adds the extents that it finds missing, until it succeeds.
pub(super) fn search<T>(
    module: &Module,
    max_trials: usize,
    mut attempt: impl FnMut(&mut Extents) -> Result<T, Setback>,
) -> Result<(Extents, T), Box<Error>> {
    let mut queue = BinaryHeap::from([((0, Reverse(0)), Reverse(0), Extents::new())]);
    let (mut seen, mut furthest) = (FxHashSet::default(), None::<Setback>);
    let mut drawn = 0;
    for trial in 0..max_trials {
        let Some((_, _, mut extents)) = queue.pop().filter(|_| drawn <= MAX_DRAWN) else { break };
        let setback = match attempt(&mut extents) {
            Ok(outcome) => return Ok((extents, outcome)),
            Err(setback) => setback,
        };
        drawn += if trial == 0 { 0 } else { setback.drawn };
        let pairs = match &setback.error.kind {
            ErrorKind::Extents(pairs) => pairs.as_slice(),
            ErrorKind::Undefined => &[],
            ErrorKind::Limit if trial > 0 => continue,
            _ => return Err(setback.error),
        };
        // A loop that runs longer before it fails is no nearer to success.
        let unknowns = if pairs.is_empty() { usize::MAX } else { pairs.len() };
        let progress = (setback.error.op.map_or(0, |op| op.as_u32()), Reverse(unknowns));
        seen.insert(extents.clone());
        for repair in repairs(&extents, pairs, &static_extents(module, &setback.error)) {
            if repair.values().all(|n| (0..=MAX_EXTENT).contains(n)) && seen.insert(repair.clone())
            {
                queue.push((progress, Reverse(seen.len()), repair));
            }
        }
        furthest = furthest.filter(|earlier| earlier.steps >= setback.steps).or(Some(setback));
    }
    Err(furthest.expect("the first attempt always runs").error)
}

/// The extents that the types of a failed op state.
fn static_extents(module: &Module, error: &Error) -> Vec<i64> {
    let values = error
        .op
        .iter()
        .flat_map(|&op| module.operands(op).iter().copied().chain(module.results(op)));
    values.flat_map(|value| module.ty(value).shape()).copied().filter(|&n| n != DYNAMIC).collect()
}

/// Changes that might cure a failure, the likeliest first.
fn repairs(extents: &Extents, pairs: &[(i64, i64)], hints: &[i64]) -> Vec<Extents> {
    let all = |change: &dyn Fn(i64) -> i64| -> Extents {
        extents.iter().map(|(&key, &n)| (key, if key.1 == RANK { n } else { change(n) })).collect()
    };
    let each = |change: &dyn Fn(i64) -> i64| -> Vec<Extents> {
        let one = |(&key, &n)| extents.clone().into_iter().chain([(key, change(n))]).collect();
        extents.iter().map(one).collect()
    };
    let mut repairs = Vec::new();
    if let Some(&(found, expected)) = pairs.first() {
        for (from, to) in [(found, expected), (expected, found)] {
            repairs.extend(each(&|n| if n == from { to } else { n }));
        }
        for (from, to) in [(found, expected), (expected, found)] {
            repairs.push(all(&|n| if n == from { to } else { n }));
            repairs.extend(each(&|n| n.saturating_add(to.saturating_sub(from)).max(1)));
            repairs.extend(each(&|n| (n.saturating_mul(to) / from.max(1)).max(1)));
        }
        return repairs;
    }
    let guesses = || hints.iter().copied().chain([1, 2, 4, 8, 16]);
    repairs.extend(guesses().map(|guess| all(&|_| guess)));
    repairs.extend(guesses().chain([0, 3]).flat_map(|guess| each(&|_| guess)));
    repairs
}
