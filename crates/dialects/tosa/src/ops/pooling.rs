//! Pooling over height and width.

use shirr_ir::{Module, Op, Result, ensure, ops};

use super::PLAIN;
use super::convolutions::{
    AXIS_NAMES, verify_accumulator, verify_spatial_extents, verify_window_attrs, window_positions,
};
use crate::attrs::{ACC_TYPE, NAN_MODE, ints};
use crate::checks::{self, keeps_element, signature};
use crate::infer::{Inference, Inferred, ShapeRule, on_types};
use crate::types::{RANK_4, ZERO_POINT, stored};

ops! {
    pub(super) static POOLING_OPS;

    /// The mean of each window, not counting the padding.
    AvgPool2d AVG_POOL2D "tosa.avg_pool2d"
    (input: one RANK_4, input_zp: one ZERO_POINT, output_zp: one ZERO_POINT) -> (output: one RANK_4) {
        attrs: &[ints!("kernel", 2), ints!("stride", 2), ints!("pad", 4), ACC_TYPE],
        syntax: syntax!(kernel, stride, pad, acc_type),
        verify: |module, op| {
            let ([input], output) = signature(module, op);
            verify_window(module, op)?;
            verify_accumulator(module, op, stored(input))?;
            checks::zero_point(module, op, 1, "input", input)?;
            checks::zero_point(module, op, 2, "output", output)
        },
        interfaces: &[&ShapeRule(infer_pool)],
        ..PLAIN
    }

    /// The greatest element of each window.
    MaxPool2d MAX_POOL2D "tosa.max_pool2d" (input: one RANK_4) -> (output: one RANK_4) {
        attrs: &[ints!("kernel", 2), ints!("stride", 2), ints!("pad", 4), NAN_MODE],
        syntax: syntax!(enums: kernel, stride, pad, nan_mode),
        verify: |module, op| {
            let ([input], output) = signature(module, op);
            keeps_element(module, op, input, output)?;
            verify_window(module, op)
        },
        interfaces: &[&ShapeRule(infer_pool)],
        ..PLAIN
    }
}

fn infer_pool(inference: &mut Inference<'_>) -> Inferred {
    let mut extents = inference.operand_of_rank(0, 4)?;
    for (axis, &kernel) in inference.ints("kernel").iter().enumerate() {
        extents[axis + 1] = window_positions(inference, axis, extents[axis + 1], kernel.into())?;
    }
    Ok(extents)
}

fn verify_window(module: &Module, op: Op) -> Result<()> {
    verify_window_attrs(module, op)?;
    let (kernel, pads) = (module.ints_attr(op, "kernel"), module.ints_attr(op, "pad"));
    for axis in [1, 0] {
        let [size, letter, low, high] = AXIS_NAMES[axis + 1];
        let (kernel, before, after) = (kernel[axis], pads[2 * axis], pads[2 * axis + 1]);
        ensure!(
            module,
            op,
            before < kernel && after < kernel,
            "expected {low}/{high} padding to be less than the {size} of the kernel, got \
             pad_{low}={before}, pad_{high}={after}, kernel_{letter}={kernel}"
        );
    }
    if module.ty(module.result(op)).is_ranked_tensor()
        && let Some(shape) = on_types(module, op, infer_pool)?
    {
        verify_spatial_extents(module, op, &shape[1..3])?;
    }
    Ok(())
}
