//! The TOSA operators that only move elements.

use std::iter::zip;

use shirr_ir::Shape;
use shirr_scalar::ScalarType;

use super::Operator;
use super::numbers::Number;
use crate::error::Result;
use crate::kernel::map;
use crate::tensor::{Slice, Tensor, filled, points};

/// The result, if the operator is one of these.
pub(super) fn execute(operator: &Operator) -> Result<Option<Tensor>> {
    let Operator { call, inputs, shape, .. } = operator;
    let Some(input) = inputs.first() else { return Ok(None) };
    let tensor = match call.mnemonic() {
        "identity" => input.clone(),
        "reshape" => input.reshape(shape)?,
        "transpose" => input.transpose(call.ints_attr("perms"))?,
        "concat" => Tensor::concat(inputs, operator.axis()?)?,
        "slice" => input.slice(&Slice::contiguous(&inputs[1].indices()?, shape))?,
        "reverse" => {
            let (mut slice, axis) =
                (Slice::contiguous(&filled(shape.len(), 0), shape), operator.axis()?);
            (slice.offsets[axis], slice.steps[axis]) = (shape[axis] - 1, -1);
            input.slice(&slice)?
        }
        "pad" => {
            let amounts = inputs[1].indices()?;
            let side = |first| amounts.iter().copied().skip(first).step_by(2).collect::<Shape>();
            input.pad(&side(0), &side(1), call.items[2].element()?)?
        }
        "tile" => {
            let repeated = |counts: &[i64]| -> Shape {
                zip(counts, input.shape()).flat_map(|(&count, &extent)| [count, extent]).collect()
            };
            let counts =
                zip(shape, input.shape()).map(|(tiled, own)| tiled.checked_div(*own).unwrap_or(1));
            let once = input.reshape(&repeated(&filled(shape.len(), 1)))?;
            once.broadcast(&repeated(&counts.collect::<Shape>()))?.reshape(shape)?
        }
        "gather" => gather(operator)?,
        "scatter" => scatter(input.clone(), &inputs[1], &inputs[2])?,
        _ => return Ok(None),
    };
    Ok(Some(tensor))
}

fn gather(Operator { inputs, element, shape, .. }: &Operator) -> Result<Tensor> {
    let rows = inputs[1].reshape(&[shape[0], shape[1], 1])?;
    map(*element, shape, &[rows], |p, x| {
        let index =
            [p.index(0), Number::of(&inputs[1]).convert(p, x[0], ScalarType::Index), p.index(2)];
        p.extract(inputs[0].clone(), &index)
    })
}

fn scatter(mut values: Tensor, rows: &Tensor, updates: &Tensor) -> Result<Tensor> {
    let sizes = [1, 1, values.shape()[2]];
    for (at, row) in zip(points(rows.shape()), rows.indices()?) {
        let update = updates.slice(&Slice::contiguous(&[at[0], at[1], 0], &sizes))?;
        values = values.insert(&Slice::contiguous(&[at[0], row, 0], &sizes), &update)?;
    }
    Ok(values)
}
