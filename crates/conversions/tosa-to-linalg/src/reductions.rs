//! Reductions along one axis.

use shirr_ir::{AffineMap, Result, Type};
use shirr_scalar::ScalarOp::{self, AddF, AddI, AndI, CmpF, CmpI, MulF, MulI, OrI, Select};
use shirr_scalar::{FloatPredicate, IntPredicate};
use shirr_tosa as tosa;
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};
use shirr_tosa_to_tensor::reshape;

use crate::generic::{filled, generic, position, whole};
use crate::numbers::{ByKind, Extreme, cast_tensor, working_type};

pub(crate) static PATTERNS: &[Pattern] = &[
    (&tosa::REDUCE_SUM, |cx| fold(cx, ByKind::new(AddI, AddI, AddF), working_type, 0)),
    (&tosa::REDUCE_PRODUCT, |cx| fold(cx, ByKind::new(MulI, MulI, MulF), |ty| ty, 1)),
    (&tosa::REDUCE_ALL, |cx| fold(cx, ByKind::ints(AndI, AndI), |ty| ty, -1)),
    (&tosa::REDUCE_ANY, |cx| fold(cx, ByKind::ints(OrI, OrI), |ty| ty, 0)),
    (&tosa::REDUCE_MAX, |cx| extreme(cx, Extreme::Greatest)),
    (&tosa::REDUCE_MIN, |cx| extreme(cx, Extreme::Least)),
    (&tosa::ARGMAX, lower_argmax),
];

fn fold(
    cx: &mut Lowering<'_>,
    ops: ByKind,
    accumulator: fn(Type) -> Type,
    start: i64,
) -> Result<()> {
    let start = Scalar::int(accumulator(cx.result_element()?.signless()), start);
    reduce(cx, ops.pick(cx)?, start)
}

fn extreme(cx: &mut Lowering<'_>, end: Extreme) -> Result<()> {
    reduce(cx, end.op(cx)?, end.neutral(cx, cx.result_element()?))
}

/// The map from all `rank` loops to those other than `axis`.
fn without(rank: usize, axis: usize) -> AffineMap {
    AffineMap::from_dims(rank, (0..rank).filter(|&dim| dim != axis))
}

/// Combines the elements by `op`, in the type of `start`.
fn reduce(cx: &mut Lowering<'_>, op: ScalarOp, start: Scalar) -> Result<()> {
    let (sizes, axis) = (cx.result_sizes()?, tosa::axis(cx, cx.op));
    let (input, element) = (cx.operand(0)?, cx.result_element()?);
    let mut kept = sizes.clone();
    kept.remove(axis);
    let out = filled(cx, &kept, start);
    let reduced = generic(cx, &[whole(cx, input)], [out], without(sizes.len(), axis), |b, x| {
        let value = b.convert(x[0], start.ty(), false);
        [b.apply(op, [x[1], value])]
    });
    let reduced = cast_tensor(cx, cx.result(reduced), &kept, start.ty(), element);
    let result = reshape(cx, reduced, &kept, &sizes)?;
    cx.finish(&[result])
}

fn lower_argmax(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, axis) = (cx.result_sizes()?, tosa::axis(cx, cx.op));
    let (input, element, index_type) =
        (cx.operand(0)?, cx.element(0), cx.result_element()?.signless());
    let ignores_nan = tosa::ignores_nan(cx, cx.op);
    let greater =
        ByKind::new(CmpI(IntPredicate::Sgt), CmpI(IntPredicate::Ugt), CmpF(FloatPredicate::Ugt))
            .pick(cx)?;
    let starts = [Scalar::int(index_type, 0), Extreme::Greatest.neutral(cx, element)];
    let outs = starts.map(|start| filled(cx, &sizes, start));
    let search = generic(cx, &[whole(cx, input)], outs, without(sizes.len() + 1, axis), |b, x| {
        let (value, best_index, best) = (x[0], x[1], x[2]);
        let mut wins = b.apply(greater, [value, best]);
        if element.is_float() {
            // A NaN on either side has won so far. It must not when it is this one.
            let vetoer = if ignores_nan { value } else { best };
            let is_number = b.apply(CmpF(FloatPredicate::Ord), [vetoer, vetoer]);
            wins = b.apply(AndI, [wins, is_number]);
        }
        let index = position(b, axis);
        let index = b.convert(index, index_type, false);
        [b.apply(Select, [wins, index, best_index]), b.apply(Select, [wins, value, best])]
    });
    let result = cx.result(search);
    cx.finish(&[result])
}
