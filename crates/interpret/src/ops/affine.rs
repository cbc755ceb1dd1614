//! The `affine` dialect.

use shirr_ir::{AffineMap, Shape};

use crate::error::{Result, fault};
use crate::machine::{Call, Item};

/// The results of `map` for its dimensions, and then its symbols.
pub(super) fn apply_map(map: AffineMap, operands: &[i64]) -> Result<Shape> {
    let (dims, symbols) = operands.split_at(map.dims());
    let results = map.results().iter().map(|result| result.eval(dims, symbols));
    results
        .collect::<Option<_>>()
        .ok_or_else(|| fault!(Undefined, "overflows or divides by zero in {map}"))
}

pub(super) fn execute(call: &Call) -> Result<Item> {
    let values = apply_map(shirr_affine::map(call.module, call.op), &call.ints(0)?)?.into_iter();
    let value = if call.mnemonic() == "min" { values.min() } else { values.max() };
    value.map(Item::index).ok_or_else(|| fault!(Undefined, "has a map with no results"))
}
