//! `resize` and the Fourier transforms, whose weights come from each element's position.

use std::f64::consts::TAU;

use shirr_ir::{AffineExpr, AffineMap, Type};
use shirr_scalar::{IntPredicate, ScalarOp, ScalarType};

use super::Operator;
use super::numbers::{Number, convert, convert_all};
use crate::error::Result;
use crate::kernel::{Kernel, Program, Slot, map};
use crate::tensor::Tensor;

/// Where an output position of `resize` falls along one axis of the input.
struct Sample {
    /// The input positions on either side.
    neighbours: [Slot; 2],
    /// The distance from the first, in steps of which `unit` make one position.
    remainder: Slot,
    unit: i64,
}

impl Sample {
    fn new(p: &mut Program, axis: usize, [unit, step, offset, extent]: [i64; 4]) -> Self {
        let (position, scaled) = ([p.index(1 + axis)], AffineExpr::dim(0) * step + offset);
        let neighbours = [0, 1].map(|next| {
            let neighbour = p.affine(scaled.floor_div(unit) + next, &position, &[]);
            let neighbour = p.op_with(ScalarOp::MinSI, neighbour, (extent - 1).into());
            p.op_with(ScalarOp::MaxSI, neighbour, 0)
        });
        Self { neighbours, remainder: p.affine(scaled.modulo(unit), &position, &[]), unit }
    }

    fn nearest(&self, p: &mut Program) -> Slot {
        let doubled = p.op_with(ScalarOp::MulI, self.remainder, 2);
        let is_later = p.op_with(ScalarOp::CmpI(IntPredicate::Sge), doubled, self.unit.into());
        p.op(ScalarOp::Select, &[is_later, self.neighbours[1], self.neighbours[0]])
    }

    /// The weight of each neighbour. Integer weights are scaled by `unit`.
    fn weights(&self, p: &mut Program, kind: Number) -> [Slot; 2] {
        let mut later = convert(p, self.remainder, kind.ty);
        let mut whole = p.number(kind.ty, self.unit.into());
        if kind.is_float() {
            (later, whole) = (p.op(ScalarOp::DivF, &[later, whole]), p.number(kind.ty, 1));
        }
        [p.op(kind.sub(), &[whole, later]), later]
    }
}

pub(super) fn resize(operator: &Operator) -> Result<Tensor> {
    let Operator { call, inputs, element, shape } = operator;
    let (input, scale, offset) = (&inputs[0], inputs[1].indices()?, inputs[2].indices()?);
    let (kind, result) = (Number::of(input), operator.result_kind()?);
    map(*element, shape, &[], |p, _| {
        let [y, x] = [0, 1].map(|axis| {
            Sample::new(
                p,
                axis,
                [scale[2 * axis], scale[2 * axis + 1], offset[axis], input.shape()[1 + axis]],
            )
        });
        let read = |p: &mut Program, row, column, ty| {
            let index = [p.index(0), row, column, p.index(3)];
            let value = p.extract(input.clone(), &index);
            kind.convert(p, value, ty)
        };
        if !shirr_tosa::is_bilinear(call.module, call.op) {
            let (row, column) = (y.nearest(p), x.nearest(p));
            return read(p, row, column, result.ty);
        }
        let working = Number::signed(result.working());
        let (row_weights, column_weights) = (y.weights(p, working), x.weights(p, working));
        let terms = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| {
            let value = read(p, y.neighbours[row], x.neighbours[column], working.ty);
            let value = p.op(working.mul(), &[value, row_weights[row]]);
            p.op(working.mul(), &[value, column_weights[column]])
        });
        let sum = terms[1..].iter().fold(terms[0], |sum, &term| p.op(working.add(), &[sum, term]));
        convert(p, sum, result.ty)
    })
}

/// The real and the imaginary part of `fft2d`, or of `rfft2d`, which has one input.
pub(super) fn fourier(operator: &Operator) -> Result<Vec<Tensor>> {
    use ScalarOp::*;
    let Operator { inputs, element, shape, .. } = operator;
    let (ty, periods) = (Number::of(&inputs[0]).working(), &inputs[0].shape()[1..]);
    let mut p = Program::new(vec![ty; inputs.len() + 2]);

    let phases = [0, 1].map(|axis| {
        let positions = [p.index(1 + axis), p.index(3 + axis)];
        let product = p.op(MulI, &positions);
        p.op_with(RemUI, product, periods[axis].into())
    });
    let turns = [0, 1].map(|axis| {
        let phase = convert(&mut p, phases[axis], ty);
        p.op_with(DivF, phase, periods[axis].into())
    });
    let turns = p.op(AddF, &turns);
    let turn = if operator.flag("inverse") { -TAU } else { TAU };
    let turn = p.constant(ty, ty.float().map_or(0, |kind| kind.from_f64(turn)));
    let angle = p.op(MulF, &[turn, turns]);
    let (cos, sin) = (p.op(Cos, &[angle]), p.op(Sin, &[angle]));

    let [re, im, real, imaginary] = [0, 1, inputs.len(), inputs.len() + 1].map(|at| p.argument(at));
    let (re_cos, re_sin) = (p.op(MulF, &[re, cos]), p.op(MulF, &[re, sin]));
    let sums = if inputs.len() == 2 {
        let (im_cos, im_sin) = (p.op(MulF, &[im, cos]), p.op(MulF, &[im, sin]));
        let terms = [p.op(AddF, &[re_cos, im_sin]), p.op(SubF, &[im_cos, re_sin])];
        [p.op(AddF, &[real, terms[0]]), p.op(AddF, &[imaginary, terms[1]])]
    } else {
        // At a whole number of half turns the sine is exactly 0, though it does not compute so.
        let excess = [0, 1].map(|axis| {
            let doubled = p.op_with(MulI, phases[axis], 2);
            p.op_with(RemUI, doubled, periods[axis].into())
        });
        let (excess, zero) = (p.op(OrI, &excess), p.number(ScalarType::Index, 0));
        let is_real = p.op(CmpI(IntPredicate::Eq), &[excess, zero]);
        let difference = p.op(SubF, &[imaginary, re_sin]);
        [p.op(AddF, &[real, re_cos]), p.op(Select, &[is_real, imaginary, difference])]
    };

    let mut maps = vec![AffineMap::from_dims(5, [0, 3, 4]); inputs.len()];
    maps.extend([AffineMap::from_dims(5, 0..3); 2]);
    let widened = inputs.iter().map(|input| convert_all(input.clone(), Type::from(ty)));
    let kernel =
        Kernel { extents: &[shape, periods].concat(), maps: &maps, program: &p.finish(&sums) };
    let zeros = vec![Tensor::splat(Type::from(ty), shape, 0)?; 2];
    let parts = kernel.run(&widened.collect::<Result<Vec<_>>>()?, zeros)?;
    parts.into_iter().map(|part| convert_all(part, *element)).collect()
}
