//! Max and average pooling.

use shirr_ir::{AffineExpr, AffineMap, Builder, OpDef, Result, Size, Type, Value};
use shirr_linalg::{POOLING_NHWC_MAX, POOLING_NHWC_MAX_UNSIGNED, POOLING_NHWC_SUM};
use shirr_scalar::ScalarOp::{
    self, AddI, Ctlz, DivF, DivUI, MaxNumF, MaxSI, MaxUI, MinSI, MulI, ShLI, SubI,
};
use shirr_tosa::{AVG_POOL2D, MAX_POOL2D, is_unsigned};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};
use shirr_tosa_to_arith::scale;

use crate::contractions::{Term, pad_spatially};
use crate::generic::{Input, filled, generic, map, position, whole};
use crate::numbers::{Extreme, saturate};

pub(crate) static PATTERNS: &[Pattern] = &[(&MAX_POOL2D, lower_max), (&AVG_POOL2D, lower_average)];

/// The padded input, the tensor that only gives the window's shape, and the accumulator.
fn operands(
    cx: &mut Lowering<'_>,
    input: Value,
    padding: Scalar,
    sizes: &[Size],
    start: Scalar,
) -> Result<[Value; 3]> {
    let padded = pad_spatially(cx, input, cx.ints("pad").iter().copied(), padding)?;
    let kernel = [0, 1].map(|axis| Size::Static(cx.ints("kernel")[axis]));
    Ok([padded, cx.empty(&kernel, start.ty()), filled(cx, sizes, start)])
}

fn pool(cx: &mut Lowering<'_>, def: &'static OpDef, [input, window, out]: [Value; 3]) -> Value {
    let attrs = shirr_linalg::window_attrs(cx, cx.ints("stride"), &[1, 1]);
    let op = shirr_linalg::named(cx, def, &[input, window], &[out], attrs);
    cx.result(op)
}

/// Pooling by `max`, for the cases that no named op covers: ignored NaNs, and booleans.
fn pool_by(cx: &mut Lowering<'_>, max: ScalarOp, [input, window, out]: [Value; 3]) -> Value {
    let (dim, strides) = (AffineExpr::dim, cx.ints("stride"));
    let reads = [dim(0), dim(1) * strides[0] + dim(4), dim(2) * strides[1] + dim(5), dim(3)];
    let inputs = [
        Input::Mapped(input, AffineMap::new(6, 0, reads)),
        Input::Mapped(window, AffineMap::from_dims(6, 4..6)),
    ];
    let op = generic(cx, &inputs, [out], AffineMap::from_dims(6, 0..4), |b, x| {
        [b.apply(max, [x[2], x[0]])]
    });
    cx.result(op)
}

fn lower_max(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, input) = (cx.result_sizes()?, cx.operand(0)?);
    let neutral = Extreme::Greatest.neutral(cx, cx.element(0));
    let operands = operands(cx, input, neutral, &sizes, neutral)?;
    let result = match Extreme::Greatest.op(cx)? {
        max if max == MaxNumF || neutral.ty().is_bool() => pool_by(cx, max, operands),
        MaxUI => pool(cx, &POOLING_NHWC_MAX_UNSIGNED, operands),
        _ => pool(cx, &POOLING_NHWC_MAX, operands),
    };
    cx.finish(&[result])
}

/// The windows along one spatial axis.
struct Windows {
    dim: usize,
    input: Size,
    kernel: i64,
    stride: i64,
    padding: [i64; 2],
}

impl Windows {
    /// How many taps of the current window are inside the input.
    fn taps(&self, b: &mut Builder<'_>) -> Scalar {
        if self.padding == [0, 0] {
            return Scalar::index(self.kernel);
        }
        let index = position(b, self.dim);
        let offset = b.with(MulI, index, self.stride);
        let start = b.with(SubI, offset, self.padding[0]);
        let end = b.with(AddI, start, self.kernel);
        let ends = [b.apply(MinSI, [end, self.input.into()]), b.with(MaxSI, start, 0)];
        b.apply(SubI, ends)
    }
}

/// `sum / count` for 64-bit integers, by the specification's `reciprocal_scale`.
fn divide(b: &mut Builder<'_>, sum: Scalar, count: Scalar) -> Scalar {
    let below = b.with(SubI, count, 1);
    let zeros = b.apply(Ctlz, [below]);
    let bits = b.apply(SubI, [count.like(64), zeros]);
    let numerator = b.apply(ShLI, [count.like((1 << 30) + 1), bits]);
    let (multiplier, shift) = (b.apply(DivUI, [numerator, count]), b.with(AddI, bits, 30));
    scale(b, [sum, multiplier, shift], Scalar::int(Type::bool(), 0))
}

fn lower_average(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, own, element) = (cx.result_sizes()?, cx.operand_sizes(0)?, cx.result_element()?);
    let acc = shirr_tosa::accumulator_type(cx, cx.op);
    if element.is_float() != acc.is_float() {
        return Err(cx.unsupported(element));
    }
    let (input, output_zp) = (Term::new(cx, 0, 1, acc)?, cx.single(2)?);
    let operands =
        operands(cx, input.tensor, input.zero_point.like(0), &sizes, Scalar::int(acc, 0))?;
    let sums = pool(cx, &POOLING_NHWC_SUM, operands);
    let windows = [0, 1].map(|axis| Windows {
        dim: axis + 1,
        input: own[axis + 1],
        kernel: cx.ints("kernel")[axis],
        stride: cx.ints("stride")[axis],
        padding: [0, 1].map(|end| cx.ints("pad")[2 * axis + end]),
    });
    let result = map(cx, &[whole(cx, sums)], &sizes, element, |b, x| {
        let taps = windows.map(|windows| windows.taps(b));
        let count = b.apply(MulI, taps);
        if acc.is_float() {
            let count = b.convert(count, acc, false);
            let mean = b.apply(DivF, [x[0], count]);
            return b.convert(mean, element, false);
        }
        let [mut sum, count, input_zp] =
            [x[0], count, input.zero_point].map(|x| b.convert(x, Type::int(64), false));
        if !input_zp.is_zero() {
            let excess = b.apply(MulI, [count, input_zp]);
            sum = b.apply(SubI, [sum, excess]);
        }
        let mean = divide(b, sum, count);
        let terms = [b.convert(mean, acc, false), b.convert(output_zp, acc, is_unsigned(element))];
        let shifted = b.apply(AddI, terms);
        saturate(b, shifted, element, is_unsigned(element))
    });
    cx.finish(&[result])
}
