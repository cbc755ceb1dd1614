//! Ops that reduce one axis.

use shirr_ir::{Module, Op, OpDef, Result, ensure, ops};

use super::PLAIN;
use crate::attrs::{AXIS, NAN_MODE, signed_axis};
use crate::checks::{self, join, known_extent, may_have_shape, result_fits, signature};
use crate::infer::{Inference, Inferred, ShapeRule, on_types};
use crate::types::{ARRAY, NUMBERS};

const REDUCTION: OpDef = OpDef {
    attrs: &[AXIS],
    syntax: syntax!(axis),
    verify: verify_reduction,
    interfaces: &[&ShapeRule(infer_reduction)],
    ..PLAIN
};
const EXTREMUM: OpDef =
    OpDef { attrs: &[AXIS, NAN_MODE], syntax: syntax!(enums: axis, nan_mode), ..REDUCTION };

ops! {
    pub(super) static REDUCTION_OPS;

    /// Whether all elements along an axis are true.
    ReduceAll REDUCE_ALL "tosa.reduce_all" (input: one ARRAY) -> (output: one ARRAY) { ..REDUCTION }
    /// Whether any element along an axis is true.
    ReduceAny REDUCE_ANY "tosa.reduce_any" (input: one ARRAY) -> (output: one ARRAY) { ..REDUCTION }
    /// The greatest element along an axis.
    ReduceMax REDUCE_MAX "tosa.reduce_max" (input: one ARRAY) -> (output: one ARRAY) { ..EXTREMUM }
    /// The least element along an axis.
    ReduceMin REDUCE_MIN "tosa.reduce_min" (input: one ARRAY) -> (output: one ARRAY) { ..EXTREMUM }
    /// The product along an axis.
    ReduceProduct REDUCE_PRODUCT "tosa.reduce_product" (input: one ARRAY) -> (output: one ARRAY) {
        ..REDUCTION
    }
    /// The sum along an axis.
    ReduceSum REDUCE_SUM "tosa.reduce_sum" (input: one ARRAY) -> (output: one ARRAY) { ..REDUCTION }

    /// The position of the first greatest element along an axis, which the result lacks.
    ArgMax ARGMAX "tosa.argmax" (input: one ARRAY) -> (output: one NUMBERS) {
        verify: verify_argmax,
        interfaces: &[&ShapeRule(infer_argmax)],
        ..EXTREMUM
    }
}

fn infer_reduction(inference: &mut Inference<'_>) -> Inferred {
    let mut extents = inference.operand(0)?;
    let axis = inference.axis(extents.len())?;
    extents[axis] = 1.into();
    Ok(extents)
}

fn infer_argmax(inference: &mut Inference<'_>) -> Inferred {
    let mut extents = inference.operand(0)?;
    extents.remove(inference.axis(extents.len())?);
    Ok(extents)
}

fn verify_reduction(module: &Module, op: Op) -> Result<()> {
    let ([input], output) = signature(module, op);
    let axis = signed_axis(module, op);
    ensure!(module, op, axis >= 0, "reduce axis must not be negative");
    checks::axis_of_both(module, op, "reduce")?;
    let reduced = known_extent(output, axis as usize).unwrap_or(1);
    ensure!(module, op, reduced == 1, "expect reduced dimension size to be 1, got {reduced}");
    ensure!(
        module,
        op,
        input.element() == output.element(),
        "inferred type(s) '{}' are incompatible with return type(s) of operation '{output}'",
        output.with_element(input.element())
    );
    on_types(module, op, infer_reduction)?.map_or(Ok(()), |shape| result_fits(module, op, &shape))
}

fn verify_argmax(module: &Module, op: Op) -> Result<()> {
    let output = module.ty(module.result(op));
    ensure!(module, op, output.element().is_int(), "result tensor is not of integer type");
    if let Some(shape) = on_types(module, op, infer_argmax)? {
        ensure!(
            module,
            op,
            may_have_shape(output, &shape),
            "expected output shape '{}', got '{}'",
            join(&shape, ", "),
            join(output.shape(), ", ")
        );
    }
    Ok(())
}
