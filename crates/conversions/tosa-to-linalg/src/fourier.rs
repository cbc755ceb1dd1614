//! The Fourier transforms, as the direct sums that the specification gives.

use std::f64::consts::TAU;

use shirr_ir::{AffineMap, Result};
use shirr_scalar::IntPredicate::Eq;
use shirr_scalar::ScalarOp::{AddF, CmpI, Cos, DivF, MulF, MulI, OrI, RemUI, Select, Sin, SubF};
use shirr_tosa::{FFT2D, RFFT2D};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};

use crate::generic::{Input, filled, generic, position};
use crate::numbers::{cast_tensor, working_type};

pub(crate) static PATTERNS: &[Pattern] = &[(&FFT2D, lower), (&RFFT2D, lower)];

/// The loops are the batch, the output's row and column, and the input's row and column.
fn lower(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, own, element) = (cx.result_sizes()?, cx.operand_sizes(0)?, cx.result_element()?);
    let ty = working_type(element);
    let turn = Scalar::float(ty, if cx.flag("inverse") { -TAU } else { TAU });
    let count = cx.operands(cx.op).len();
    let part = |index| Ok(Input::Mapped(cx.operand(index)?, AffineMap::from_dims(5, [0, 3, 4])));
    let parts = (0..count).map(part).collect::<Result<Vec<Input>>>()?;
    let zeros = filled(cx, &sizes, Scalar::int(ty, 0));
    let sums = generic(cx, &parts, [zeros; 2], AffineMap::from_dims(5, 0..3), |b, x| {
        let (inputs, &[real_sum, imag_sum]) = x.split_last_chunk().expect("there are two outputs");
        let phases = [1, 2].map(|axis| {
            let (positions, size) = ([position(b, axis + 2), position(b, axis)], own[axis].into());
            let product = b.apply(MulI, positions);
            [b.apply(RemUI, [product, size]), size]
        });
        let fractions = phases.map(|pair| {
            let pair = pair.map(|index| b.convert(index, ty, false));
            b.apply(DivF, pair)
        });
        let turns = b.apply(AddF, fractions);
        let angle = b.apply(MulF, [turn, turns]);
        let waves = [Cos, Sin].map(|op| b.apply(op, [angle]));
        let products = inputs.iter().map(|&part| {
            let part = b.convert(part, ty, false);
            waves.map(|wave| b.apply(MulF, [part, wave]))
        });
        match products.collect::<Vec<_>>()[..] {
            [[re_cos, re_sin], [im_cos, im_sin]] => {
                let (real, imag) =
                    (b.apply(AddF, [re_cos, im_sin]), b.apply(SubF, [im_cos, re_sin]));
                [b.apply(AddF, [real_sum, real]), b.apply(AddF, [imag_sum, imag])]
            }
            [[re_cos, re_sin]] => {
                // At a whole number of half turns the sine is zero, which its rounded angle misses.
                let rests = phases.map(|[phase, size]| {
                    let doubled = b.with(MulI, phase, 2);
                    b.apply(RemUI, [doubled, size])
                });
                let rest = b.apply(OrI, rests);
                let (is_real, imag) =
                    (b.with(CmpI(Eq), rest, 0), b.apply(SubF, [imag_sum, re_sin]));
                [b.apply(AddF, [real_sum, re_cos]), b.apply(Select, [is_real, imag_sum, imag])]
            }
            _ => unreachable!("a transform has one or two inputs"),
        }
    });
    let results = [0, 1].map(|part| {
        let sums = cx.results(sums).get(part);
        cast_tensor(cx, sums, &sizes, ty, element)
    });
    cx.finish(&results)
}
