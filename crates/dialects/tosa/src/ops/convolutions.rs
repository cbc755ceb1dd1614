//! Convolutions, on tensors whose batch is first and whose channels are last.

use shirr_ir::{
    DYNAMIC, FloatKind, Module, Op, OpDef, Result, Size, Sizes, Type, ensure, extents_agree, ops,
};
use shirr_scalar::ScalarOp::{AddI, DivSI, MulI, SubI};

use super::PLAIN;
use crate::attrs::{ACC_TYPE, LOCAL_BOUND, ints};
use crate::checks::{self, join, known_extent, signature};
use crate::infer::{Inference, Inferred, ShapeRule, on_types, require};
use crate::types::{RANK_1, RANK_4, RANK_5, ZERO_POINT, float_kind, is_int_of, stored};

const CONVOLUTION: OpDef = OpDef {
    attrs: &[ints!("pad", 4), ints!("stride", 2), ints!("dilation", 2), ACC_TYPE, LOCAL_BOUND],
    syntax: syntax!(pad, stride, dilation, acc_type, local_bound),
    verify: verify_convolution,
    interfaces: &[&ShapeRule(infer_convolution)],
    ..PLAIN
};

ops! {
    pub(super) static CONVOLUTION_OPS;

    /// A convolution over height and width, with `[OC, KH, KW, IC]` weights.
    Conv2d CONV2D "tosa.conv2d" (
        input: one RANK_4, weight: one RANK_4, bias: one RANK_1,
        input_zp: one ZERO_POINT, weight_zp: one ZERO_POINT,
    ) -> (output: one RANK_4) { ..CONVOLUTION }

    /// A convolution over depth, height and width, with `[OC, KD, KH, KW, IC]` weights.
    Conv3d CONV3D "tosa.conv3d" (
        input: one RANK_5, weight: one RANK_5, bias: one RANK_1,
        input_zp: one ZERO_POINT, weight_zp: one ZERO_POINT,
    ) -> (output: one RANK_5) {
        attrs: &[ints!("pad", 6), ints!("stride", 3), ints!("dilation", 3), ACC_TYPE, LOCAL_BOUND],
        ..CONVOLUTION
    }

    /// A convolution of each channel on its own, with `[KH, KW, C, M]` weights.
    DepthwiseConv2d DEPTHWISE_CONV2D "tosa.depthwise_conv2d" (
        input: one RANK_4, weight: one RANK_4, bias: one RANK_1,
        input_zp: one ZERO_POINT, weight_zp: one ZERO_POINT,
    ) -> (output: one RANK_4) { ..CONVOLUTION }

    /// The transpose of a convolution, in which each input pixel spreads over a window.
    TransposeConv2d TRANSPOSE_CONV2D "tosa.transpose_conv2d" (
        input: one RANK_4, weight: one RANK_4, bias: one RANK_1,
        input_zp: one ZERO_POINT, weight_zp: one ZERO_POINT,
    ) -> (output: one RANK_4) {
        attrs: &[ints!("out_pad", 4), ints!("stride", 2), ACC_TYPE, LOCAL_BOUND],
        syntax: syntax!(out_pad, stride, acc_type, local_bound),
        ..CONVOLUTION
    }
}

/// How messages name a spatial axis: its size, its coordinate and its two ends.
pub(super) const AXIS_NAMES: [[&str; 4]; 3] = [
    ["depth", "d", "front", "back"],
    ["height", "y", "top", "bottom"],
    ["width", "x", "left", "right"],
];

/// The number of places at which a window of `kernel` taps fits along spatial axis `axis`.
pub(super) fn window_positions(
    inference: &mut Inference<'_>,
    axis: usize,
    input: Size,
    kernel: Size,
) -> Inferred<Size> {
    let strides = inference.ints("stride");
    let (stride, pads) = (strides[axis], inference.ints("pad"));
    let (before, after) = (pads[2 * axis], pads[2 * axis + 1]);
    let dilation = inference.ints("dilation").get(axis).copied();
    let gaps = inference.apply(SubI, kernel, 1)?;
    let reach = inference.apply(MulI, gaps, dilation.unwrap_or(1))?;
    let padding = inference.apply(AddI, (before - 1).into(), after)?;
    let slack = inference.apply(SubI, padding, reach)?;
    let travel = inference.apply(AddI, input, slack)?;
    if let (Some(travel), Some(input), Some(kernel)) =
        (travel.known(), input.known(), kernel.known())
    {
        let [size, letter, low, high] = AXIS_NAMES[axis + 3 - strides.len()];
        match dilation {
            Some(dilation) => require!(
                inference,
                travel % stride == 0,
                "expected input_{size} - 1 + pad_{low} + pad_{high} - (kernel_{size} - 1) * \
                 dilation_{letter} to be wholly divisible by stride_{letter}, got \
                 ({input} - 1 + {before} + {after} - ({kernel} - 1) * {dilation}) / {stride}"
            ),
            None => require!(
                inference,
                travel % stride == 0,
                "expected input_{size} + pad_{low} + pad_{high} - kernel_{letter} to be wholly \
                 divisible by stride_{letter}, got ({input} + {before} + {after} - {kernel}) / {stride}"
            ),
        }
    }
    // With the stride added first, a window that keeps the size gives back the input's own extent.
    let offset = inference.apply(AddI, slack, stride)?;
    let span = inference.apply(AddI, input, offset)?;
    inference.apply(DivSI, span, stride)
}

/// The size that spatial axis `axis` spreads to in a transposed convolution.
fn spread(inference: &mut Inference<'_>, axis: usize, input: Size, kernel: Size) -> Inferred<Size> {
    let (stride, pads) = (inference.ints("stride")[axis], inference.ints("out_pad"));
    let (before, after) = (pads[2 * axis], pads[2 * axis + 1]);
    if let Some(kernel) = kernel.known() {
        let [size, _, low, high] = AXIS_NAMES[axis + 1];
        let letter = if size == "height" { "KH" } else { "KW" };
        for (end, pad) in [(low, before), (high, after)] {
            require!(
                inference,
                pad > -kernel,
                "expected out_pad_{end} > -{letter}, but got: out_pad_{end}={pad} and {letter}={kernel}"
            );
        }
    }
    let mut extra = inference.apply(SubI, kernel, stride)?;
    for pad in [before, after] {
        extra = inference.apply(AddI, extra, Size::Static(pad))?;
    }
    let strided = inference.apply(MulI, input, stride)?;
    inference.apply(AddI, strided, extra)
}

/// The extents of the result between its batch and its channels.
fn spatial_extents(inference: &mut Inference<'_>) -> Inferred {
    let (def, axes) = (inference.module().def(inference.op), inference.ints("stride").len());
    let input = inference.operand_of_rank(0, axes + 2)?;
    let weight = inference.operand_of_rank(1, axes + 2)?;
    let kernel = &weight[usize::from(def != &DEPTHWISE_CONV2D)..];
    let extent = if def == &TRANSPOSE_CONV2D { spread } else { window_positions };
    (0..axes).map(|axis| extent(inference, axis, input[axis + 1], kernel[axis])).collect()
}

fn infer_convolution(inference: &mut Inference<'_>) -> Inferred {
    let mut extents: Sizes = spatial_extents(inference)?;
    let last = extents.len() + 1;
    let (input, weight) = (inference.operand(0)?, inference.operand(1)?);
    let channels = if inference.module().is(inference.op, &DEPTHWISE_CONV2D) {
        let groups = inference.same("the input channels", input[last], weight[2])?;
        inference.apply(MulI, groups, weight[3])?
    } else {
        inference.same("the input channels", input[last], weight[last])?;
        weight[0]
    };
    let bias = inference.operand_of_rank(2, 1)?[0];
    if bias != Size::Static(1) {
        inference.same("the bias and the output channels", bias, channels)?;
    }
    extents.insert(0, input[0]);
    extents.push(channels);
    Ok(extents)
}

/// Checks the least value of each array attribute of a convolution or a pooling op.
pub(super) fn verify_window_attrs(module: &Module, op: Op) -> Result<()> {
    let limits = [
        ("kernel", "kernel", 1),
        ("pad", "padding", 0),
        ("stride", "stride", 1),
        ("dilation", "dilation", 1),
    ];
    let (open, close) = if module.is(op, &TRANSPOSE_CONV2D) { ("[", "]") } else { ("", "") };
    for (name, label, least) in limits {
        let values = module.def(op).attr(name).map_or(&[][..], |_| module.ints_attr(op, name));
        ensure!(
            module,
            op,
            values.iter().all(|&value| value >= least),
            "expect all {label} values to be >= {least}, got {open}{}{close}",
            join(values, ", ")
        );
    }
    Ok(())
}

/// Checks the result's spatial extents against those that were inferred.
pub(super) fn verify_spatial_extents(module: &Module, op: Op, inferred: &[i64]) -> Result<()> {
    let declared = module.ty(module.result(op)).shape().iter().skip(1);
    let names = &AXIS_NAMES[3 - inferred.len()..];
    for ((&calculated, &expected), [size, ..]) in inferred.iter().zip(declared).zip(names) {
        ensure!(
            module,
            op,
            extents_agree(calculated, expected),
            "calculated output {size} did not match expected: calculated={calculated}, \
             expected={expected}"
        );
    }
    Ok(())
}

/// [`verify_spatial_extents`] in the words that LLVM has for a transposed convolution.
fn verify_spread(module: &Module, op: Op, inferred: &[i64]) -> Result<()> {
    let ([input, weight], output) = signature(module, op);
    let (strides, pads) = (module.ints_attr(op, "stride"), module.ints_attr(op, "out_pad"));
    for (axis, (&calculated, x)) in inferred.iter().zip(["H", "W"]).enumerate() {
        let ([_, letter, low, high], declared) = (AXIS_NAMES[axis + 1], output.shape()[axis + 1]);
        ensure!(
            module,
            op,
            extents_agree(calculated, declared),
            "dimension mismatch: expected O{x} == (I{x} - 1) * stride_{letter} + out_pad_{low} + \
             out_pad_{high} + K{x}, but got {declared} != ({} - 1) * {} + {}",
            input.shape()[axis + 1],
            strides[axis],
            join(&[pads[2 * axis], pads[2 * axis + 1], weight.shape()[axis + 1]], " + ")
        );
    }
    Ok(())
}

/// Checks that `acc_type` suits inputs of type `element`.
pub(super) fn verify_accumulator(module: &Module, op: Op, element: Type) -> Result<()> {
    use FloatKind::{BF16, F8E4M3, F8E5M2, F16, F32};
    let acc = accumulator_type(module, op);
    let is_pool = module.is(op, &crate::AVG_POOL2D);
    let (fits, input, allowed) = match (float_kind(element), float_kind(acc)) {
        (None, _) if is_pool && element.is_int() => (is_int_of(acc, 32), "integer", "i32"),
        (None, _) if is_int_of(element, 8) => (is_int_of(acc, 32), "i8", "i32"),
        (None, _) if is_int_of(element, 16) => (is_int_of(acc, 48), "i16", "i48"),
        // LLVM 22 tests for `f8E4M3`, and lets any accumulator pass for `f8E4M3FN`.
        (Some(F8E4M3 | F8E5M2), kind) if !is_pool => (kind == Some(F16), "f8", "f16"),
        (Some(F16), kind) => (kind.is_some(), "f16", "f16/f32"),
        (Some(BF16), kind) => (kind == Some(F32), "bf16", "f32"),
        (Some(F32), kind) => (kind == Some(F32), "f32", "f32"),
        _ => return Ok(()),
    };
    ensure!(module, op, fits, "accumulator type for {input} tensor is not {allowed}");
    Ok(())
}

/// The `acc_type` of a verified convolution or average pool.
pub fn accumulator_type(module: &Module, op: Op) -> Type {
    module.attr(op, ACC_TYPE.name).and_then(|attr| attr.as_type()).expect("the op accumulates")
}

fn verify_element_types(module: &Module, op: Op) -> Result<()> {
    let (operands, result) = signature::<3>(module, op);
    let ([input, weight, bias], result) = (operands.map(stored), stored(result));
    ensure!(
        module,
        op,
        !(bias.is_float() && result.is_float()) || bias == result,
        "expect both bias and result to have same element type, got '{bias}' and '{result}'"
    );
    let is_f8 = |ty| matches!(float_kind(ty), Some(FloatKind::F8E4M3FN | FloatKind::F8E5M2));
    ensure!(
        module,
        op,
        !(is_f8(input) || is_f8(weight)) || input == weight,
        "expect both input and weight to have same element type, got '{input}' and '{weight}'"
    );
    ensure!(
        module,
        op,
        input.is_float() == weight.is_float(),
        "expect both input and weight to be float or not together, got '{input}' and '{weight}'"
    );
    checks::zero_point(module, op, 3, "input", input)?;
    checks::zero_point(module, op, 4, "weight", weight)?;
    verify_accumulator(module, op, input)
}

fn verify_convolution(module: &Module, op: Op) -> Result<()> {
    verify_element_types(module, op)?;
    verify_window_attrs(module, op)?;
    let ([_, _, bias], output) = signature(module, op);
    if !output.is_ranked_tensor() {
        return Ok(());
    }
    let inferred = on_types(module, op, spatial_extents)?.unwrap_or_default();
    if module.is(op, &TRANSPOSE_CONV2D) {
        verify_spread(module, op, &inferred)?;
    } else {
        verify_spatial_extents(module, op, &inferred)?;
    }
    let channels = output.shape()[output.rank() - 1];
    let biases = known_extent(bias, 0).unwrap_or(1);
    ensure!(
        module,
        op,
        biases == 1 || channels == DYNAMIC || biases == channels,
        "bias channels expected to be equal to output channels ({channels}) or 1, got {biases}"
    );
    Ok(())
}
