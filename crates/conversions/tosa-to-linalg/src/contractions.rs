//! Convolutions and matrix products, as Linalg's named ops.
//!
//! The accumulator starts as the bias, which costs no more than filling it with zeros.

use shirr_ir::{Dict, OpDef, Result, Size, Sizes, Type, Value};
use shirr_linalg as linalg;
use shirr_tosa::{self as tosa, is_unsigned};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};
use shirr_tosa_to_tensor::{pad, reshape};

use crate::generic::{Input, filled, map};
use crate::movement::transpose;
use crate::numbers::{cast, cast_tensor};

pub(crate) static PATTERNS: &[Pattern] = &[
    (&tosa::CONV2D, |cx| {
        lower_convolution(cx, [&linalg::CONV_2D_NHWC_FHWC, &linalg::CONV_2D_NHWC_FHWC_Q], &[])
    }),
    (&tosa::CONV3D, |cx| {
        let defs = [&linalg::CONV_3D_NDHWC_DHWCF, &linalg::CONV_3D_NDHWC_DHWCF_Q];
        lower_convolution(cx, defs, &[1, 2, 3, 4, 0])
    }),
    (&tosa::DEPTHWISE_CONV2D, lower_depthwise),
    (&tosa::MATMUL, lower_matmul),
];

/// `tosa.conv2d` with its weights transposed, so that the output channels are last.
pub static HWCF_CONVOLUTION: &[Pattern] = &[(&tosa::CONV2D, |cx| {
    lower_convolution(cx, [&linalg::CONV_2D_NHWC_HWCF, &linalg::CONV_2D_NHWC_HWCF_Q], &[1, 2, 3, 0])
})];

/// A named op, and its variant with zero points.
type Variants = [&'static OpDef; 2];

/// An operand of a sum, in a form that Linalg's signed conversion to the accumulator suits.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) tensor: Value,
    /// It has the tensor's element type.
    pub(crate) zero_point: Scalar,
}

impl Term {
    /// The operand at `index`, whose zero point is the operand at `zero_point`.
    pub(crate) fn new(
        cx: &mut Lowering<'_>,
        index: usize,
        zero_point: usize,
        acc: Type,
    ) -> Result<Self> {
        let (tensor, element) = (cx.operand(index)?, cx.element(index));
        if element.is_float() != acc.is_float() {
            return Err(cx.refuse(format_args!("it cannot accumulate '{element}' in '{acc}'")));
        }
        let zero_point =
            if element.is_float() { Scalar::int(element, 0) } else { cx.single(zero_point)? };
        if !is_unsigned(element) {
            return Ok(Self { tensor, zero_point });
        }
        let sizes = cx.sizes(tensor);
        let tensor = cast_tensor(cx, tensor, &sizes, element, acc);
        Ok(Self { tensor, zero_point: cx.convert(zero_point, acc, true) })
    }
}

/// `tensor` with `padding` around the axes between its first and its last.
pub(crate) fn pad_spatially(
    cx: &mut Lowering<'_>,
    tensor: Value,
    amounts: impl IntoIterator<Item = impl Into<Size>>,
    padding: Scalar,
) -> Result<Value> {
    let none = [Size::Static(0); 2];
    let amounts: Vec<Size> =
        none.into_iter().chain(amounts.into_iter().map(Into::into)).chain(none).collect();
    pad(cx, tensor, &amounts, padding)
}

/// Adds the products of two terms to `out`.
fn contract(
    cx: &mut Lowering<'_>,
    defs: Variants,
    terms: [Term; 2],
    out: Value,
    attrs: Dict,
) -> Value {
    let has_zero_point = terms.iter().any(|term| !term.zero_point.is_zero());
    let mut ins = terms.map(|term| term.tensor).to_vec();
    if has_zero_point {
        ins.extend(terms.map(|term| {
            let zero_point = cx.convert(term.zero_point, Type::int(32), false);
            cx.share(zero_point)
        }));
    }
    let op = linalg::named(cx, defs[usize::from(has_zero_point)], &ins, &[out], attrs);
    cx.result(op)
}

fn lower_matmul(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, acc) = (cx.result_sizes()?, cx.result_element()?.signless());
    let terms = [Term::new(cx, 0, 2, acc)?, Term::new(cx, 1, 3, acc)?];
    let out = filled(cx, &sizes, Scalar::int(acc, 0));
    let defs = [&linalg::BATCH_MATMUL, &linalg::QUANTIZED_BATCH_MATMUL];
    let product = contract(cx, defs, terms, out, Dict::default());
    cx.finish(&[product])
}

/// The input and the weights of the current convolution.
pub(crate) fn convolution_terms(cx: &mut Lowering<'_>) -> Result<[Term; 2]> {
    let acc = tosa::accumulator_type(cx, cx.op);
    Ok([Term::new(cx, 0, 3, acc)?, Term::new(cx, 1, 4, acc)?])
}

/// An accumulator of `sizes` that holds the bias, whose channels are its last axis.
pub(crate) fn biased(cx: &mut Lowering<'_>, sizes: &[Size]) -> Result<Value> {
    let (element, acc) = (cx.element(2), tosa::accumulator_type(cx, cx.op));
    Ok(match Input::operand(cx, 2, sizes)? {
        Input::Uniform(bias) => {
            let start = cast(cx, bias, element, acc);
            filled(cx, sizes, start)
        }
        bias => map(cx, &[bias], sizes, acc, |b, x| cast(b, x[0], element, acc)),
    })
}

/// Replaces the current convolution by its accumulator, converted to the result's type.
pub(crate) fn finish_convolution(cx: &mut Lowering<'_>, sums: Value, sizes: &[Size]) -> Result<()> {
    let (acc, element) = (tosa::accumulator_type(cx, cx.op), cx.result_element()?);
    let result = cast_tensor(cx, sums, sizes, acc, element);
    cx.finish(&[result])
}

fn convolve(
    cx: &mut Lowering<'_>,
    defs: Variants,
    [mut input, weights]: [Term; 2],
    out: Value,
) -> Result<Value> {
    input.tensor =
        pad_spatially(cx, input.tensor, cx.ints("pad").iter().copied(), input.zero_point)?;
    let attrs = linalg::window_attrs(cx, cx.ints("stride"), cx.ints("dilation"));
    Ok(contract(cx, defs, [input, weights], out, attrs))
}

fn lower_convolution(cx: &mut Lowering<'_>, defs: Variants, weight_order: &[i64]) -> Result<()> {
    let sizes = cx.result_sizes()?;
    let [input, mut weights] = convolution_terms(cx)?;
    weights.tensor = transpose(cx, weights.tensor, weight_order);
    let out = biased(cx, &sizes)?;
    let sums = convolve(cx, defs, [input, weights], out)?;
    finish_convolution(cx, sums, &sizes)
}

fn lower_depthwise(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, kernel) = (cx.result_sizes()?, cx.operand_sizes(1)?);
    let [input, mut weights] = convolution_terms(cx)?;
    let out = biased(cx, &sizes)?;
    let sums = if kernel[3] == Size::Static(1) {
        weights.tensor = reshape(cx, weights.tensor, &kernel, &kernel[..3])?;
        let defs = [&linalg::DEPTHWISE_CONV_2D_NHWC_HWC, &linalg::DEPTHWISE_CONV_2D_NHWC_HWC_Q];
        convolve(cx, defs, [input, weights], out)?
    } else {
        let split: Sizes = sizes[..3].iter().chain(&kernel[2..]).copied().collect();
        let out = reshape(cx, out, &sizes, &split)?;
        let defs = [&linalg::DEPTHWISE_CONV_2D_NHWC_HWCM, &linalg::DEPTHWISE_CONV_2D_NHWC_HWCM_Q];
        let sums = convolve(cx, defs, [input, weights], out)?;
        reshape(cx, sums, &split, &sizes)?
    };
    finish_convolution(cx, sums, &sizes)
}
