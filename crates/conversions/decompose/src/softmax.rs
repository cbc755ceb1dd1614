//! Softmax, as four loop nests: each row's maximum, `exp(x - maximum)`, each row's sum, the quotient.

use shirr_arith as arith;
use shirr_ir::{AffineMap, Builder, Dict, Op, OpDef, Result, Value, ensure};
use shirr_linalg::{self as linalg, Indexing, Softmax};
use smallvec::smallvec;

use crate::Values;
use crate::buffers::{self, written};

pub(crate) fn softmax(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let view = Softmax { module: b, op };
    let (input, dest, dim) = (view.input(), view.output(), view.dimension());
    let ty = b.ty(dest);
    ensure!(b, op, ty.element().is_float(), "cannot be decomposed: its elements are not floats");
    ensure!(
        b,
        op,
        b.ty(input).is_tensor() == ty.is_tensor() && !b.ty(input).is_vector(),
        "cannot be decomposed: expected two tensors or two memrefs"
    );
    let mut row_sizes = buffers::sizes(b, input);
    row_sizes.remove(dim);
    let all = AffineMap::identity(ty.rank());
    let rows = AffineMap::from_dims(ty.rank(), (0..ty.rank()).filter(|&other| other != dim));

    let fold = |b: &mut Builder<'_>, values, start: f64, combine: &'static OpDef| {
        let (start, totals) =
            (arith::float(b, ty.element(), start), buffers::allocate(b, ty, &row_sizes));
        let fill = linalg::named(b, &linalg::FILL, &[start], &[totals], Dict::default());
        let (totals, indexing) = (written(b, fill), Indexing::reducing(&[all, rows]));
        let op = linalg::generic(b, &[values], &[totals], indexing, |b, elements| {
            [arith::binary(b, combine, elements[1], elements[0])]
        });
        written(b, op)
    };
    let by_row =
        |b: &mut Builder<'_>, [values, totals, dest]: [Value; 3], combine, then: Option<_>| {
            let indexing = Indexing::parallel(&[all, rows, all]);
            let op = linalg::generic(b, &[values, totals], &[dest], indexing, |b, elements| {
                let value = arith::binary(b, combine, elements[0], elements[1]);
                [then.map_or(value, |def| arith::unary(b, def, value))]
            });
            buffers::release(b, totals);
            written(b, op)
        };

    let maxima = fold(b, input, f64::NEG_INFINITY, &arith::MAXNUMF);
    let powers = by_row(b, [input, maxima, dest], &arith::SUBF, Some(&shirr_math::EXP));
    let sums = fold(b, powers, 0.0, &arith::ADDF);
    Ok(smallvec![by_row(b, [powers, sums, powers], &arith::DIVF, None)])
}
