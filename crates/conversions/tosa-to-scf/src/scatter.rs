//! `tosa.scatter`, as two loops that copy one row at a time.

use shirr_ir::{Builder, Result, Size, Slice, Type, Value};
use shirr_tosa_lowering::{Arithmetic, Lowering, Scalar};

/// All the channels of one row of one batch.
fn row(batch: Value, row: Value, channels: Size) -> Slice {
    let offsets = [Size::Dynamic(batch), Size::Dynamic(row), Size::Static(0)];
    Slice::contiguous(offsets[..].into(), [Size::Static(1), Size::Static(1), channels][..].into())
}

pub(crate) fn lower(cx: &mut Lowering<'_>) -> Result<()> {
    cx.result_sizes()?;
    let (values, indices, input) = (cx.operand(0)?, cx.operand(1)?, cx.operand(2)?);
    let sizes = cx.sizes(input);
    let [zero, one, batches, rows] =
        [Size::Static(0), Size::Static(1), sizes[0], sizes[1]].map(|size| cx.share(size.into()));
    let copy_row = |b: &mut Builder<'_>, n, w, values| {
        let index = shirr_tensor::extract(b, indices, &[n, w]);
        let index = b.convert(Scalar::of(b, index), Type::index(), false);
        let (index, update) =
            (b.emit(index), shirr_tensor::extract_slice(b, input, &row(n, w, sizes[2])));
        [shirr_tensor::insert_slice(b, update, values, &row(n, index, sizes[2]))]
    };
    let outer = shirr_scf::for_(cx, zero, batches, one, &[values], |b, n, carried| {
        let inner = shirr_scf::for_(b, zero, rows, one, carried, |b, w, carried| {
            copy_row(b, n, w, carried[0])
        });
        [b.result(inner)]
    });
    let result = cx.result(outer);
    cx.finish(&[result])
}
