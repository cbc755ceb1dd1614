//! Checks the analyses: whatever an op gives on members of some sets is in the set that its
//! transfer function gives for them.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use shirr::rewrite::scalar::Facts;
use shirr::scalar::{Flags, FloatKind, Operation, ScalarOp, ScalarType};

use super::goal::typings;
use super::{all_ops, name_of};

/// Some facts, and all the values that they admit.
type Set = (Facts, Vec<u128>);

/// A set of values, a bit for each.
type Bitmap = Vec<u64>;

fn members(ty: ScalarType, facts: &Facts) -> impl Iterator<Item = u128> {
    (0..=ty.mask()).filter(move |&bits| facts.admits(ty, bits))
}

fn bitmap(ty: ScalarType, values: impl Iterator<Item = u128>) -> Bitmap {
    let mut bitmap = vec![0; (ty.mask() as usize + 1).div_ceil(64)];
    values.for_each(|bits| bitmap[bits as usize / 64] |= 1 << (bits % 64));
    bitmap
}

/// For integers, the cover of each set of values. For floats, each range between two landmarks,
/// with and without NaN and `-0.0`.
fn covers(ty: ScalarType) -> Vec<Vec<u128>> {
    let Some(kind) = ty.float() else {
        let subset =
            |chosen: u32| (0..=ty.mask()).filter(|&bits| chosen >> bits & 1 == 1).collect();
        return (1..1 << (1 << ty.width())).map(subset).collect();
    };
    let magnitudes = [
        0,
        1,
        kind.from_f64(0.75),
        kind.from_f64(3.0),
        kind.largest(false),
        kind.from_f64(f64::INFINITY),
    ];
    let landmarks: Vec<u128> =
        magnitudes.iter().flat_map(|&bits| [bits, bits | ty.sign_bit()]).collect();
    let (nan, minus_zero) = (kind.from_f64(f64::NAN), ty.sign_bit());
    let ends = landmarks.iter().flat_map(|&a| landmarks.iter().map(move |&b| (a, b)));
    let ranges = ends.flat_map(|(a, b)| {
        [vec![a, b], vec![a, b, nan], vec![a, b, minus_zero], vec![a, b, nan, minus_zero]]
    });
    ranges.chain([vec![nan]]).collect()
}

fn sets(ty: ScalarType) -> Result<Vec<Set>, String> {
    let mut seen = HashSet::new();
    let mut sets = Vec::new();
    for values in covers(ty) {
        let facts = Facts::covering(ty, values.iter().copied());
        if !values.iter().all(|&bits| facts.admits(ty, bits)) {
            return Err(format!("{facts:?} does not cover {values:?}"));
        }
        if seen.insert(facts) {
            sets.push((facts, members(ty, &facts).collect()));
        }
    }
    Ok(sets)
}

/// Calls `visit` with each way of taking one item from each list.
fn each_choice<'a, T>(
    lists: &[&'a [T]],
    chosen: &mut Vec<&'a T>,
    visit: &mut impl FnMut(&[&'a T]),
) {
    let Some(list) = lists.get(chosen.len()) else { return visit(chosen) };
    for item in *list {
        chosen.push(item);
        each_choice(lists, chosen, visit);
        chosen.pop();
    }
}

/// Checks `transfer` on each choice of sets. Gives how many there were.
fn check_operation(
    operation: &Operation,
    sets: &HashMap<ScalarType, Vec<Set>>,
    transfer: fn(&Operation, &[&Facts]) -> Facts,
) -> Result<usize, String> {
    let (types, result) = (&operation.operands[..operation.op.arity()], operation.result);
    let lists: Vec<&[Set]> = types.iter().map(|ty| &sets[ty][..]).collect();
    let (last_sets, leading) = lists.split_last().expect("an op has an operand");
    let mut admitted = HashMap::new();
    let (mut count, mut fault) = (0, None);
    for (last, last_values) in *last_sets {
        // The results over the last set, for given values of the operands before it.
        let mut images = HashMap::<Vec<u128>, Bitmap>::new();
        each_choice(leading, &mut Vec::new(), &mut |chosen| {
            count += 1;
            let operands: Vec<&Facts> = chosen.iter().map(|set| &set.0).chain([last]).collect();
            let facts = transfer(operation, &operands);
            if facts == Facts::Unknown {
                return;
            }
            let admitted =
                admitted.entry(facts).or_insert_with(|| bitmap(result, members(result, &facts)));
            let values: Vec<&[u128]> = chosen.iter().map(|set| &set.1[..]).collect();
            each_choice(&values, &mut Vec::new(), &mut |values| {
                let image = images
                    .entry(values.iter().map(|&&bits| bits).collect())
                    .or_insert_with_key(|values| {
                        let eval =
                            |&bits: &u128| operation.eval(&[values, &[bits][..]].concat()).ok();
                        bitmap(result, last_values.iter().filter_map(eval))
                    });
                if image.iter().zip(&*admitted).any(|(image, admitted)| image & !admitted != 0) {
                    let types: Vec<_> = types.iter().map(|&ty| name_of(ty)).collect();
                    fault = Some(format!(
                        "{:?} on {types:?} of {operands:?} can leave {facts:?}",
                        operation.op
                    ));
                }
            });
        });
    }
    fault.map_or(Ok(count), Err)
}

/// Checks `transfer` for every op on the small `types`, and for conversions between those that are
/// floats and `wider`. Gives the number of cases.
pub fn check(
    types: &[ScalarType],
    wider: Option<FloatKind>,
    transfer: fn(&Operation, &[&Facts]) -> Facts,
) -> Result<usize, String> {
    let with_wider: Vec<_> = types.iter().copied().chain(wider.map(ScalarType::Float)).collect();
    let sets = with_wider.iter().map(|&ty| Ok((ty, sets(ty)?))).collect::<Result<_, String>>()?;
    let mut operations = Vec::new();
    for op in all_ops() {
        let types =
            if matches!(op, ScalarOp::ExtF | ScalarOp::TruncF) { &with_wider } else { types };
        for &result in types {
            let typed = typings(op, result, types).into_iter();
            operations
                .extend(typed.map(|operands| Operation::new(op, Flags::NONE, &operands, result)));
        }
    }
    // Of the ops with three operands, the analyses look only into selects.
    operations.retain(|operation| operation.op.arity() < 3 || operation.op == ScalarOp::Select);
    operations.par_iter().map(|operation| check_operation(operation, &sets, transfer)).sum()
}
