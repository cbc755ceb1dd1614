//! Convolutions and pooling. Tensors are laid out as batch, spatial dimensions, channels.

use std::iter::zip;

use shirr_ir::{AffineExpr, AffineMap, Attr, Shape, Type};
use shirr_scalar::{ScalarOp, ScalarType};

use super::Operator;
use super::numbers::{I32, I64, Number, apply_scale, centred, convert, convert_all};
use super::reductions::contract;
use crate::error::Result;
use crate::kernel::{Program, Slot, accumulate, map};
use crate::tensor::{Element, Slice, Tensor, filled, points};

/// The extents and the input map of a sliding window. The loops are those of the output, then the
/// window's, then the input channels if `channels` gives their number.
fn slide(
    output: &[i64],
    window: &[i64],
    strides: &[i64],
    dilations: &[i64],
    channels: Option<i64>,
) -> (Shape, AffineMap) {
    let extents: Shape = output.iter().chain(window).copied().chain(channels).collect();
    let dim = AffineExpr::dim;
    let spatial = (0..window.len())
        .map(|at| dim(1 + at) * strides[at] + dim(output.len() + at) * dilations[at]);
    let channel = dim(channels.map_or(window.len() + 1, |_| extents.len() - 1));
    let results = [dim(0)].into_iter().chain(spatial).chain([channel]);
    let map = AffineMap::new(extents.len(), 0, results);
    (extents, map)
}

/// Pads the spatial dimensions by `amounts`: before and after each in turn.
fn pad_spatial(input: &Tensor, amounts: &[i64], value: u128) -> Result<Tensor> {
    let side = |first| -> Shape {
        [0].into_iter().chain(amounts.iter().copied().skip(first).step_by(2)).chain([0]).collect()
    };
    input.pad(&side(0), &side(1), Element::from(value))
}

/// Adds to `initial` the correlation of `input` with weights laid out as output channel, window,
/// input channel.
fn correlate(
    input: Tensor,
    weights: Tensor,
    initial: Tensor,
    strides: &[i64],
    dilations: &[i64],
) -> Result<Tensor> {
    let rank = initial.shape().len();
    let (window, channels) = (&weights.shape()[1..rank - 1], weights.shape()[rank - 1]);
    let (extents, input_map) = slide(initial.shape(), window, strides, dilations, Some(channels));
    let [weight_map, output_map] =
        [rank - 1..extents.len(), 0..rank].map(|dims| AffineMap::from_dims(extents.len(), dims));
    contract(&extents, [input_map, weight_map, output_map], [input, weights], initial)
}

impl Operator<'_> {
    fn accumulator_type(&self) -> Type {
        self.call.attr("acc_type").and_then(Attr::as_type).unwrap_or(self.element)
    }

    /// A convolution's input and weights, without their zero points, and its bias at every output.
    fn convolution_operands(&self) -> Result<[Tensor; 3]> {
        let (inputs, ty) = (&self.inputs, self.accumulator_type());
        let mut channels = filled(self.shape.len(), 1);
        channels[self.shape.len() - 1] = inputs[2].count();
        Ok([
            centred(inputs[0].clone(), &inputs[3], ty)?,
            centred(inputs[1].clone(), &inputs[4], ty)?,
            convert_all(inputs[2].clone(), ty)?.reshape(&channels)?.broadcast(&self.shape)?,
        ])
    }

    /// Folds each window with `op`, from `initial`, which also fills the padding.
    fn pool(&self, input: &Tensor, op: ScalarOp, initial: u128) -> Result<Tensor> {
        let [window, strides, padding] =
            ["kernel", "stride", "pad"].map(|name| self.call.ints_attr(name));
        let (extents, input_map) = slide(&self.shape, window, strides, &[1, 1], None);
        let maps = [input_map, AffineMap::from_dims(extents.len(), 0..4)];
        let output = Tensor::splat(input.element_type(), &self.shape, initial)?;
        let padded = pad_spatial(input, padding, initial)?;
        accumulate(&extents, &maps, &[padded], output, |p, x| p.op(op, &[x[1], x[0]]))
    }
}

pub(super) fn convolve(operator: &Operator) -> Result<Tensor> {
    let Operator { call, shape, element, .. } = operator;
    let [input, weights, bias] = operator.convolution_operands()?;
    let [strides, dilations, padding] =
        ["stride", "dilation", "pad"].map(|name| call.ints_attr(name));
    let input = pad_spatial(&input, padding, 0)?;
    if call.mnemonic() != "depthwise_conv2d" {
        return convert_all(correlate(input, weights, bias, strides, dilations)?, *element);
    }
    let (window, channels) = weights.shape().split_at(2);
    let split: Shape = shape[..3].iter().chain(channels).copied().collect();
    let (extents, input_map) = slide(&split, window, strides, dilations, None);
    let maps = [input_map, AffineMap::from_dims(7, [5, 6, 3, 4]), AffineMap::from_dims(7, 0..5)];
    let sums = contract(&extents, maps, [input, weights], bias.reshape(&split)?)?;
    convert_all(sums.reshape(shape)?, *element)
}

/// The outputs that are a stride apart share their taps, and form an ordinary convolution.
pub(super) fn convolve_transposed(operator: &Operator) -> Result<Tensor> {
    let Operator { call, shape, element, .. } = operator;
    let [input, weights, mut sums] = operator.convolution_operands()?;
    let (strides, out_pad) = (call.ints_attr("stride"), call.ints_attr("out_pad"));
    let phases: Shape = zip(strides, &shape[1..]).map(|(&stride, &n)| stride.min(n)).collect();
    sums = sums.into_dense()?;
    for phase in points(&phases) {
        let mut outputs = Slice::contiguous(&[0; 4], shape);
        let mut taps = Slice::contiguous(&[0; 4], weights.shape());
        let mut padding = Shape::new();
        for (dim, (&stride, first)) in zip(1.., zip(strides, phase)) {
            let count_from = |first: i64, end: i64| (end - 1 - first).div_euclid(stride) + 1;
            let shifted = first.saturating_sub(out_pad[2 * (dim - 1)]);
            let first_tap = shifted.rem_euclid(stride);
            let (count, tap_count) =
                (count_from(first, shape[dim]), count_from(first_tap, weights.shape()[dim]));
            (outputs.offsets[dim], outputs.sizes[dim], outputs.steps[dim]) = (first, count, stride);
            let last_tap = first_tap + (tap_count - 1) * stride;
            (taps.offsets[dim], taps.sizes[dim], taps.steps[dim]) = (last_tap, tap_count, -stride);
            let before = tap_count - 1 - shifted.div_euclid(stride);
            padding.extend([before, count + tap_count - 1 - before - input.shape()[dim]]);
        }
        let (padded, initial) = (pad_spatial(&input, &padding, 0)?, sums.slice(&outputs)?);
        let part = correlate(padded, weights.slice(&taps)?, initial, &[1, 1], &[1, 1])?;
        sums = sums.insert(&outputs, &part)?;
    }
    convert_all(sums, *element)
}

pub(super) fn max_pool(operator: &Operator) -> Result<Tensor> {
    let input = &operator.inputs[0];
    let (max, least) = Number::of(input).extremum(true, operator.ignores_nan());
    operator.pool(input, max, least)
}

pub(super) fn average_pool(operator: &Operator) -> Result<Tensor> {
    use ScalarOp::*;
    let (inputs, result) = (&operator.inputs, operator.result_kind()?);
    let input = centred(inputs[0].clone(), &inputs[1], operator.accumulator_type())?;
    let sums = operator.pool(&input, Number::of(&input).add(), 0)?;
    map(operator.element, &operator.shape, &[sums, inputs[2].reshape(&[])?], |p, x| {
        let taps = [0, 1].map(|axis| taps_inside(p, operator, axis));
        let count = p.op(MulI, &taps);
        if result.is_float() {
            let count = convert(p, count, input.scalar_type());
            let mean = p.op(DivF, &[x[0], count]);
            return convert(p, mean, result.ty);
        }
        // The specification's `reciprocal_scale`, where 2^k is the count rounded up.
        let count = convert(p, count, I64);
        let below = p.op_with(SubI, count, 1);
        let (zeros, width, numerator) =
            (p.op(Ctlz, &[below]), p.number(I64, 64), p.number(I64, (1 << 30) + 1));
        let k = p.op(SubI, &[width, zeros]);
        let numerator = p.op(ShLI, &[numerator, k]);
        let operands =
            [convert(p, x[0], I64), p.op(DivUI, &[numerator, count]), p.op_with(AddI, k, 30)];
        let mean = apply_scale(p, operands, false);
        let terms = [convert(p, mean, I32), result.convert(p, x[1], I32)];
        let shifted = p.op(AddI, &terms);
        result.saturate(p, shifted)
    })
}

/// How many of a pooling window's taps along one axis are not in the padding.
fn taps_inside(p: &mut Program, operator: &Operator, axis: usize) -> Slot {
    let attr = |name, at: usize| operator.call.ints_attr(name)[at];
    let start = AffineExpr::dim(0) * attr("stride", axis) - attr("pad", 2 * axis);
    let position = [p.index(1 + axis)];
    let [start, end] = [start, start + attr("kernel", axis)].map(|e| p.affine(e, &position, &[]));
    let extent = p.number(ScalarType::Index, operator.inputs[0].shape()[1 + axis].into());
    let bounds = [p.op(ScalarOp::MinSI, &[end, extent]), p.op_with(ScalarOp::MaxSI, start, 0)];
    p.op(ScalarOp::SubI, &bounds)
}
