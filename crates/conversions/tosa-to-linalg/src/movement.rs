//! Ops that only move elements, but have no counterpart in the tensor dialect.

use shirr_ir::{AffineExpr, AffineMap, Result, Size, Sizes, Type, Value};
use shirr_scalar::ScalarOp::{DivSI, SubI};
use shirr_tosa::{GATHER, REVERSE, TILE};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};
use shirr_tosa_to_tensor::rearrange;

use crate::generic::{Input, extract, map, position};

pub(crate) static PATTERNS: &[Pattern] = &[
    (&REVERSE, |cx| rearrange(cx, reverse)),
    (&TILE, |cx| rearrange(cx, tile)),
    (&GATHER, lower_gather),
];

pub(crate) static TRANSPOSE: &[Pattern] = &[(&shirr_tosa::TRANSPOSE, |cx| {
    rearrange(cx, |cx, input, _| Ok(transpose(cx, input, cx.ints("perms"))))
})];

/// `tensor` with its axis `perms[i]` as axis `i`.
pub(crate) fn transpose(cx: &mut Lowering<'_>, tensor: Value, perms: &[i64]) -> Value {
    if perms.is_sorted() {
        return tensor;
    }
    let own = cx.sizes(tensor);
    let sizes: Sizes = perms.iter().map(|&axis| own[axis as usize]).collect();
    let out = cx.empty(&sizes, cx.ty(tensor).element());
    shirr_linalg::transpose(cx, tensor, out, perms)
}

/// Reads by `tensor.extract`, since tiling in other compilers assumes that indexing maps ascend.
fn reverse(cx: &mut Lowering<'_>, input: Value, sizes: &[Size]) -> Result<Value> {
    let axis = shirr_tosa::axis(cx, cx.op);
    if sizes[axis] == Size::Static(1) {
        return Ok(input);
    }
    let last = cx.size_op(SubI, sizes[axis], 1)?;
    Ok(map(cx, &[], sizes, cx.element(0), |b, _| {
        let mut indices: Vec<Scalar> = (0..sizes.len()).map(|dim| position(b, dim)).collect();
        indices[axis] = b.apply(SubI, [last.into(), indices[axis]]);
        extract(b, input, &indices)
    }))
}

/// Broadcasts along a new loop outside each axis that repeats, and merges the two again.
fn tile(cx: &mut Lowering<'_>, input: Value, sizes: &[Size]) -> Result<Value> {
    let (own, multiples) = (cx.sizes(input), cx.operand_sizes(1)?);
    if *own == *sizes {
        return Ok(input);
    }
    let is_resolved = !multiples.contains(&Size::Static(-1));
    let (mut loops, mut reads, mut lengths) = (Sizes::new(), Vec::new(), Vec::new());
    for ((&part, &total), multiple) in own.iter().zip(sizes).zip(multiples) {
        let repeats = part != total && part != Size::Static(1);
        if repeats {
            loops.push(if is_resolved { multiple } else { cx.size_op(DivSI, total, part)? });
        }
        reads.push(if part == total || repeats { AffineExpr::dim(loops.len()) } else { 0.into() });
        loops.push(if repeats { part } else { total });
        lengths.push(1 + usize::from(repeats));
    }
    let input = Input::Mapped(input, AffineMap::new(loops.len(), 0, reads));
    let tiled = map(cx, &[input], &loops, cx.element(0), |_, x| x[0]);
    if loops.len() == sizes.len() {
        return Ok(tiled);
    }
    Ok(shirr_tensor::collapse_shape(cx, tiled, &shirr_tensor::groups_of(lengths)))
}

fn lower_gather(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, element) = (cx.result_sizes()?, cx.result_element()?);
    let (values, indices) = (cx.operand(0)?, cx.operand(1)?);
    let indices = Input::Mapped(indices, AffineMap::from_dims(3, [0, 1]));
    let result = map(cx, &[indices], &sizes, element, |b, x| {
        let at = [position(b, 0), b.convert(x[0], Type::index(), false), position(b, 2)];
        extract(b, values, &at)
    });
    cx.finish(&[result])
}
