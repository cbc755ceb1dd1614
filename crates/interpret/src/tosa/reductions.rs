//! The TOSA operators that fold one axis: reductions, `argmax` and `matmul`.

use shirr_ir::{AffineMap, Type};
use shirr_scalar::{FloatPredicate, IntPredicate, ScalarOp};

use super::Operator;
use super::numbers::{Number, centred, convert, convert_all};
use crate::error::Result;
use crate::kernel::{Kernel, Program, accumulate, reduce, reduced};
use crate::tensor::Tensor;

pub(super) fn reduce_axis(operator: &Operator) -> Result<Tensor> {
    let mut input = operator.inputs[0].clone();
    if input.shape().is_empty() {
        return Ok(input);
    }
    let kind = Number::of(&input);
    let (op, initial) = match operator.call.mnemonic() {
        "reduce_all" => (ScalarOp::AndI, kind.ty.mask()),
        "reduce_any" => (ScalarOp::OrI, 0),
        "reduce_max" => kind.extremum(true, operator.ignores_nan()),
        "reduce_min" => kind.extremum(false, operator.ignores_nan()),
        "reduce_product" => (kind.mul(), kind.ty.float().map_or(1, |float| float.from_f64(1.0))),
        _ => {
            input = convert_all(input, Type::from(kind.working()))?;
            (kind.add(), 0)
        }
    };
    let total = reduce(&input, operator.axis()?, initial, |p, total, x| p.op(op, &[total, x]))?;
    convert_all(total, operator.element)
}

pub(super) fn argmax(operator: &Operator) -> Result<Tensor> {
    use ScalarOp::*;
    let (input, axis) = (&operator.inputs[0], operator.axis()?);
    let (kind, index_type) = (Number::of(input), operator.result_kind()?.ty);
    let (max, least) = kind.extremum(true, operator.ignores_nan());

    let mut p = Program::new([kind.ty, kind.ty, index_type]);
    let [x, best, best_index] = [0, 1, 2].map(|at| p.argument(at));
    let new_best = p.op(max, &[best, x]);
    let differs = if kind.is_float() { CmpF(FloatPredicate::Une) } else { CmpI(IntPredicate::Ne) };
    let mut is_better = p.op(differs, &[new_best, best]);
    if kind.is_float() {
        let [is_number, was_number] =
            [new_best, best].map(|v| p.op(CmpF(FloatPredicate::Ord), &[v, v]));
        let either = p.op(OrI, &[is_number, was_number]);
        is_better = p.op(AndI, &[is_better, either]);
    }
    let position = p.index(axis);
    let position = convert(&mut p, position, index_type);
    let new_index = p.op(Select, &[is_better, position, best_index]);

    let (shape, output_map) = reduced(input, axis);
    let maps = &[AffineMap::identity(shape.len()), output_map, output_map];
    let initial = vec![
        Tensor::splat(input.element_type(), &shape, least)?,
        Tensor::splat(operator.element, &shape, 0)?,
    ];
    let kernel =
        Kernel { extents: input.shape(), maps, program: &p.finish(&[new_best, new_index]) };
    kernel.run(&operator.inputs, initial)?[1].reshape(&operator.shape)
}

/// Adds the product of two inputs to `initial` at each point.
pub(super) fn contract(
    extents: &[i64],
    maps: [AffineMap; 3],
    factors: [Tensor; 2],
    initial: Tensor,
) -> Result<Tensor> {
    let kind = Number::of(&initial);
    accumulate(extents, &maps, &factors, initial, |p, x| {
        let product = p.op(kind.mul(), &x[..2]);
        p.op(kind.add(), &[x[2], product])
    })
}

pub(super) fn matmul(Operator { inputs, element, shape, .. }: &Operator) -> Result<Tensor> {
    let [a, b] = [0, 1].map(|at| centred(inputs[at].clone(), &inputs[at + 2], *element));
    let extents = [shape[0], shape[1], shape[2], inputs[0].shape()[2]];
    let maps = [[0, 1, 3], [0, 3, 2], [0, 1, 2]].map(|dims| AffineMap::from_dims(4, dims));
    contract(&extents, maps, [a?, b?], Tensor::splat(*element, shape, 0)?)
}
