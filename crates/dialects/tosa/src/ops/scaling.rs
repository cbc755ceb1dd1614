//! Fixed-point scaling of integers.

use shirr_ir::{Module, Op, Result, Traits, Type, ensure, ops};

use super::PLAIN;
use crate::attrs::{ROUNDING_MODE, boolean};
use crate::checks::{constant_zero_point, join, known_extent, signature};
use crate::flag;
use crate::infer::{Inference, Inferred, LIKE_INPUT, ShapeRule};
use crate::types::{I8_LIKE, INT_LIKE, MULTIPLIERS, NUMBERS, SHIFTS, ZERO_POINT, stored};

ops! {
    pub(super) static SCALING_OPS;

    /// Moves integers to another scale and zero point, and saturates them.
    Rescale RESCALE "tosa.rescale" (
        input: one NUMBERS,
        multiplier: one MULTIPLIERS,
        shift: one SHIFTS,
        input_zp: one ZERO_POINT,
        output_zp: one ZERO_POINT,
    ) -> (output: one NUMBERS) {
        attrs: &[
            boolean("scale32"),
            ROUNDING_MODE,
            boolean("per_channel"),
            boolean("input_unsigned"),
            boolean("output_unsigned"),
        ],
        syntax: syntax!(
            enums: scale32, (case rounding_mode), per_channel, input_unsigned, output_unsigned
        ),
        verify: verify_rescale,
        interfaces: &[&ShapeRule(infer_rescale)],
        ..PLAIN
    }

    /// Multiplies an integer and shifts it right, with rounding.
    ApplyScale APPLY_SCALE "tosa.apply_scale"
    (value: one INT_LIKE, multiplier: one INT_LIKE, shift: one I8_LIKE) -> (output: one INT_LIKE) {
        attrs: &[ROUNDING_MODE],
        traits: Traits::PURE.union(Traits::ELEMENTWISE_MAPPABLE),
        syntax: syntax!(enums: (case rounding_mode)),
        interfaces: &[&LIKE_INPUT],
        ..PLAIN
    }
}

fn infer_rescale(inference: &mut Inference<'_>) -> Inferred {
    let input = inference.operand(0)?;
    let per_channel = flag(inference.module(), inference.op, "per_channel");
    let channels = input.last().copied().filter(|_| per_channel).unwrap_or(1.into());
    for index in [1, 2] {
        let scales = inference.operand_of_rank(index, 1)?[0];
        inference.same("the channels and their scales", channels, scales)?;
    }
    Ok(input)
}

/// Checks the element type and the zero point of the input or the output.
fn verify_side(module: &Module, op: Op, side: &str, ty: Type, index: usize) -> Result<()> {
    let element = stored(ty);
    ensure!(
        module,
        op,
        element.is_int(),
        "expect {side} to have integer element type, got '{element}'"
    );
    let zero_point = module.operands(op)[index];
    let found = stored(module.ty(zero_point));
    ensure!(
        module,
        op,
        found.is_int() && found.width() == element.width(),
        "expected {side} and {side}_zp to both be integer of the same bitwidth, but got \
         '{element}' vs. '{found}'"
    );
    let is_unsigned =
        flag(module, op, if index == 3 { "input_unsigned" } else { "output_unsigned" });
    match (constant_zero_point(module, zero_point).unwrap_or(0), element.width(), is_unsigned) {
        (0, ..) | (_, Some(8), _) | (32768, Some(16), true) => Ok(()),
        (value, Some(16), true) => Err(module.error(
            op,
            format_args!("expect {side}_zp of 0 or 32768 for unsigned int16 {side}, got {value}"),
        )),
        (bits, ..) => {
            let value = found.scalar().map_or(0, |scalar| scalar.signed(bits));
            Err(module.error(op, format_args!("expect {side}_zp of 0, got {value}")))
        }
    }
}

fn verify_rescale(module: &Module, op: Op) -> Result<()> {
    let ([input, multiplier, shift], output) = signature(module, op);
    verify_side(module, op, "input", input, 3)?;
    verify_side(module, op, "output", output, 4)?;
    let (scale32, found) = (flag(module, op, "scale32"), multiplier.element());
    let width = if scale32 { 32 } else { 16 };
    ensure!(
        module,
        op,
        found.width() == Some(width),
        "expect i{width} element type for multiplier for scale32={scale32}, got '{found}'"
    );
    let Some(shape) = input.ranked_shape() else { return Ok(()) };
    let channels = if flag(module, op, "per_channel") { shape.last() } else { Some(&1) };
    let Some(&channels) = channels else {
        return Err(module.error(
            op,
            "requires input to be at least rank 1 when per_channel is true, but got rank 0",
        ));
    };
    for (name, ty) in [("multiplier", multiplier), ("shift", shift)] {
        if let Some(count) = known_extent(ty, 0) {
            ensure!(
                module,
                op,
                count == channels,
                "expect shape of {{ {} }} for {name} input, got {{ {count} }}",
                join(&[channels], "")
            );
        }
    }
    Ok(())
}
