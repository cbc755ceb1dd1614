//! `tosa.transpose_conv2d`, as one contraction that multiplies no inserted zero.
//!
//! Along each axis, write an output position as `cell * stride + phase`. Only the taps
//! `step * stride + phase` reach it, from the input at `cell - step`. So each phase is an ordinary
//! convolution, and the output is already in order when its cells and phases are merged.

use shirr_ir::{AffineExpr, AffineMap, Builder, Result, Size, Slice, Value};
use shirr_scalar::IntPredicate::Slt;
use shirr_scalar::ScalarOp::{AddF, AddI, CeilDivSI, CmpI, DivSI, MinSI, MulF, MulI, Select, SubI};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};
use shirr_tosa_to_tensor::{crop, reshape};

use crate::contractions::{biased, convolution_terms, finish_convolution, pad_spatially};
use crate::generic::{Input, extract, generic, map, position};

pub(crate) static PATTERNS: &[Pattern] = &[(&shirr_tosa::TRANSPOSE_CONV2D, lower)];

/// The geometry of one spatial axis.
struct Axis {
    stride: i64,
    kernel: Size,
    /// How many taps a phase has at most.
    steps: Size,
    /// The padding before and after the input.
    padding: [Size; 2],
    cells: Size,
    /// Where the result starts within the first cell.
    offset: i64,
}

impl Axis {
    fn new(cx: &mut Lowering<'_>, axis: usize) -> Result<Self> {
        let (input, kernel) = (cx.operand_sizes(0)?[axis + 1], cx.operand_sizes(1)?[axis + 1]);
        let (stride, pads) = (cx.ints("stride")[axis], cx.ints("out_pad"));
        let start = pads[2 * axis].saturating_neg();
        let first_cell = start.div_euclid(stride);
        let steps = cx.size_op(CeilDivSI, kernel, stride)?;
        let before = cx.size_op(SubI, steps, first_cell.saturating_add(1))?;
        let overhang = cx.size_op(AddI, kernel, pads[2 * axis + 1].saturating_sub(1))?;
        let after = cx.size_op(DivSI, overhang, stride)?;
        let extra_cells = cx.size_op(SubI, after, first_cell)?;
        let cells = cx.size_op(AddI, input, extra_cells)?;
        Ok(Self {
            stride,
            kernel,
            steps,
            padding: [before, after],
            cells,
            offset: start.rem_euclid(stride),
        })
    }

    /// Whether every phase has all the steps.
    fn is_even(&self) -> bool {
        self.stride == 1 || self.kernel.known().is_some_and(|kernel| kernel % self.stride == 0)
    }

    /// The tap that two loops stand for. Steps count down, so that the input is read upward.
    fn tap(&self, b: &mut Builder<'_>, step_loop: usize, phase_loop: usize) -> Scalar {
        let operands = [b.with(SubI, self.steps.into(), 1), position(b, step_loop)];
        let step = b.apply(SubI, operands);
        let terms = [b.with(MulI, step, self.stride), position(b, phase_loop)];
        b.apply(AddI, terms)
    }
}

/// The weights as `[OC, step y, phase y, step x, phase x, IC]`.
fn arrange_weights(cx: &mut Lowering<'_>, weights: Value, axes: &[Axis; 2]) -> Result<Value> {
    let (own, [y, x]) = (cx.operand_sizes(1)?, axes);
    let sizes = [own[0], y.steps, y.stride.into(), x.steps, x.stride.into(), own[3]];
    if axes.iter().all(|axis| axis.kernel == Size::Static(axis.stride)) {
        return reshape(cx, weights, &own, &sizes);
    }
    Ok(map(cx, &[], &sizes, cx.ty(weights).element(), |b, _| {
        let [row, column] = [(y, 1), (x, 3)].map(|(axis, step_loop)| {
            let tap = axis.tap(b, step_loop, step_loop + 1);
            if axis.is_even() {
                return tap;
            }
            let last = b.with(SubI, axis.kernel.into(), 1);
            b.apply(MinSI, [tap, last])
        });
        let at = [position(b, 0), row, column, position(b, 5)];
        extract(b, weights, &at)
    }))
}

fn lower(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, axes) = (cx.result_sizes()?, [Axis::new(cx, 0)?, Axis::new(cx, 1)?]);
    let ([input, weights], [y, x]) = (convolution_terms(cx)?, &axes);
    let padded =
        pad_spatially(cx, input.tensor, [y.padding, x.padding].concat(), input.zero_point)?;
    let arranged = arrange_weights(cx, weights.tensor, &axes)?;
    let whole = [
        sizes[0],
        cx.size_op(MulI, y.cells, y.stride)?,
        cx.size_op(MulI, x.cells, x.stride)?,
        sizes[3],
    ];
    let phased = [sizes[0], y.cells, y.stride.into(), x.cells, x.stride.into(), sizes[3]];
    let out = biased(cx, &phased)?;

    // The loops are those of `phased`, then the two steps and the input channel.
    let dim = AffineExpr::dim;
    let window = |axis: &Axis, cell, step| {
        if axis.steps == Size::Static(1) { dim(cell) } else { dim(cell) + dim(step) }
    };
    let inputs = [
        Input::Mapped(
            padded,
            AffineMap::new(9, 0, [dim(0), window(y, 1, 6), window(x, 3, 7), dim(8)]),
        ),
        Input::Mapped(arranged, AffineMap::from_dims(9, [5, 6, 2, 7, 4, 8])),
    ];
    let sums = generic(cx, &inputs, [out], AffineMap::from_dims(9, 0..6), |b, arguments| {
        let acc = arguments[2];
        let (add, multiply) = if acc.ty().is_float() { (AddF, MulF) } else { (AddI, MulI) };
        let factors = [(arguments[0], input), (arguments[1], weights)].map(|(value, term)| {
            let [value, zero_point] =
                [value, term.zero_point].map(|x| b.convert(x, acc.ty(), false));
            if zero_point.is_zero() { value } else { b.apply(SubI, [value, zero_point]) }
        });
        let product = b.apply(multiply, factors);
        let mut sum = b.apply(add, [acc, product]);
        // A zero weight would not do for a missing tap: times an infinite input it is NaN.
        for (axis, step_loop, phase_loop) in [(y, 6, 2), (x, 7, 4)] {
            if !axis.is_even() {
                let tap = axis.tap(b, step_loop, phase_loop);
                let exists = b.apply(CmpI(Slt), [tap, axis.kernel.into()]);
                sum = b.apply(Select, [exists, sum, acc]);
            }
        }
        [sum]
    });

    let sums = cx.result(sums);
    let merged = shirr_tensor::collapse_shape(cx, sums, &shirr_tensor::groups_of([1, 2, 2, 1]));
    let offsets = [0, y.offset, x.offset, 0].map(Size::Static);
    let cropped = crop(cx, merged, &whole, Slice::contiguous(offsets[..].into(), sizes.clone()));
    finish_convolution(cx, cropped, &sizes)
}
