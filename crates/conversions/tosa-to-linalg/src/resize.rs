//! `tosa.resize`, as a generic that computes where to read.

use shirr_ir::{Builder, Result, Size, Type};
use shirr_scalar::ScalarOp::{AddF, AddI, DivF, DivUI, MulF, MulI, RemUI, SubF, SubI};
use shirr_tosa::{RESIZE, is_unsigned};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};

use crate::generic::{extract, map, position};
use crate::numbers::{cast, working_type};

pub(crate) static PATTERNS: &[Pattern] = &[(&RESIZE, lower)];

/// Along one axis, output position `o` samples the input at `(o * step + offset) / unit`.
struct Sampling {
    dim: usize,
    unit: i128,
    step: i128,
    offset: i128,
    last: Size,
}

impl Sampling {
    fn new(cx: &mut Lowering<'_>, axis: usize) -> Result<Self> {
        let (input, scale, offset) =
            (cx.operand_sizes(0)?, cx.operand_sizes(1)?, cx.operand_sizes(2)?);
        let fixed = [scale[2 * axis], scale[2 * axis + 1], offset[axis]].map(Size::known);
        let [Some(unit), Some(step), Some(offset)] = fixed.map(|size| size.map(i128::from)) else {
            return Err(cx.refuse("its scale and offset must be constants"));
        };
        Ok(Self { dim: axis + 1, unit, step, offset, last: cx.size_op(SubI, input[axis + 1], 1)? })
    }

    /// The sample's coordinate in units, plus `extra`, and the whole pixels that were added to keep it
    /// from being negative, so that unsigned division rounds it down.
    fn coordinate(&self, b: &mut Builder<'_>, extra: i128) -> (Scalar, i128) {
        let offset = self.offset + extra;
        let lead = (-offset.div_euclid(self.unit)).max(0);
        let index = position(b, self.dim);
        let travelled = b.with(MulI, index, self.step);
        (b.with(AddI, travelled, offset + lead * self.unit), lead)
    }

    fn pixel(&self, b: &mut Builder<'_>, quotient: Scalar, shift: i128) -> Scalar {
        let pixel = b.with(AddI, quotient, shift);
        b.clip(pixel, Scalar::index(0), self.last.into())
    }

    fn nearest(&self, b: &mut Builder<'_>) -> Scalar {
        if self.last == Size::Static(0) {
            return Scalar::index(0);
        }
        let (coordinate, lead) = self.coordinate(b, self.unit / 2);
        let quotient = b.with(DivUI, coordinate, self.unit);
        self.pixel(b, quotient, -lead)
    }

    /// The pixels on each side of the sample, with their weights in type `ty`.
    fn neighbours(&self, b: &mut Builder<'_>, ty: Type) -> [(Scalar, Scalar); 2] {
        let (coordinate, lead) = self.coordinate(b, 0);
        let [quotient, rest] = [DivUI, RemUI].map(|op| b.with(op, coordinate, self.unit));
        let mut far = b.convert(rest, ty, false);
        let near = if ty.is_float() {
            far = b.with(DivF, far, self.unit);
            b.apply(SubF, [far.like(1), far])
        } else {
            b.apply(SubI, [far.like(self.unit), far])
        };
        [(self.pixel(b, quotient, -lead), near), (self.pixel(b, quotient, 1 - lead), far)]
    }
}

fn lower(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, input) = (cx.result_sizes()?, cx.operand(0)?);
    let (from, to) = (cx.element(0), cx.result_element()?);
    if from.is_float() != to.is_float() {
        return Err(cx.unsupported(to));
    }
    let (rows, columns) = (Sampling::new(cx, 0)?, Sampling::new(cx, 1)?);
    let is_bilinear = shirr_tosa::is_bilinear(cx, cx.op);
    let result = map(cx, &[], &sizes, to, |b, _| {
        let (batch, channel) = (position(b, 0), position(b, 3));
        if !is_bilinear {
            let at = [batch, rows.nearest(b), columns.nearest(b), channel];
            let pixel = extract(b, input, &at);
            return cast(b, pixel, from, to);
        }
        let ty = working_type(to.signless());
        let (add, multiply) = if ty.is_float() { (AddF, MulF) } else { (AddI, MulI) };
        let ([top, bottom], [left, right]) = (rows.neighbours(b, ty), columns.neighbours(b, ty));
        let corners = [(top, left), (top, right), (bottom, left), (bottom, right)];
        let [first, others @ ..] = corners.map(|((row, row_weight), (column, column_weight))| {
            let pixel = extract(b, input, &[batch, row, column, channel]);
            let pixel = b.convert(pixel, ty, is_unsigned(from));
            [row_weight, column_weight]
                .into_iter()
                .fold(pixel, |x, weight| b.apply(multiply, [x, weight]))
        });
        let sum = others.into_iter().fold(first, |sum, term| b.apply(add, [sum, term]));
        b.convert(sum, to, false)
    });
    cx.finish(&[result])
}
