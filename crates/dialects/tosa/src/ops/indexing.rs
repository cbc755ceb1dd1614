//! Ops that read or write at computed positions.

use shirr_ir::{Module, Op, Result, Size, Type, ensure, ops};
use shirr_scalar::ScalarOp::{AddI, DivSI, MulI, SubI};
use smallvec::smallvec;

use super::convolutions::{AXIS_NAMES, verify_spatial_extents};
use super::{PARTIAL, PLAIN};
use crate::attrs::RESIZE_MODE;
use crate::checks::{join, keeps_element, known_extent, resolvable_shapes, signature};
use crate::infer::{Inference, Inferred, ShapeRule, on_types, require};
use crate::types::{INDICES, RANK_3, RANK_4, SHAPE_2, SHAPE_4};

ops! {
    pub(super) static INDEXING_OPS;

    /// Reads the rows of each batch that `indices` names.
    Gather GATHER "tosa.gather" (values: one RANK_3, indices: one INDICES) -> (output: one RANK_3) {
        traits: PARTIAL,
        verify: verify_gather,
        interfaces: &[&ShapeRule(infer_gather)],
        ..PLAIN
    }

    /// Replaces the rows of each batch that `indices` names.
    Scatter SCATTER "tosa.scatter"
    (values_in: one RANK_3, indices: one INDICES, input: one RANK_3) -> (values_out: one RANK_3) {
        traits: PARTIAL,
        verify: verify_scatter,
        interfaces: &[&ShapeRule(infer_scatter)],
        ..PLAIN
    }

    /// Samples an image on another grid, at the nearest pixel or between four.
    Resize RESIZE "tosa.resize"
    (input: one RANK_4, scale: one SHAPE_4, offset: one SHAPE_2, border: one SHAPE_2)
    -> (output: one RANK_4) {
        attrs: &[RESIZE_MODE],
        syntax: syntax!(enums: (case mode)),
        verify: verify_resize,
        interfaces: &[&ShapeRule(|inference| infer_resize(inference, true))],
        ..PLAIN
    }
}

fn infer_gather(inference: &mut Inference<'_>) -> Inferred {
    let (values, indices) = (inference.operand_of_rank(0, 3)?, inference.operand_of_rank(1, 2)?);
    Ok(smallvec![inference.same("the batch", values[0], indices[0])?, indices[1], values[2]])
}

fn infer_scatter(inference: &mut Inference<'_>) -> Inferred {
    let rows = infer_gather(inference)?;
    for (extent, other) in rows.into_iter().zip(inference.operand_of_rank(2, 3)?) {
        inference.same("the rows to write", extent, other)?;
    }
    inference.operand(0)
}

/// Finds the four sizes, and checks that the tensors agree on them. A tensor is its name, its type
/// and the size that each of its dimensions has.
fn unify(module: &Module, op: Op, tensors: &[(&str, Type, &[usize])]) -> Result<[Option<i64>; 4]> {
    let mut sizes = [None; 4];
    for &(name, ty, dimensions) in tensors {
        for (axis, &dimension) in dimensions.iter().enumerate() {
            let Some(found) = known_extent(ty, axis) else { continue };
            let size = *sizes[dimension].get_or_insert(found);
            ensure!(
                module,
                op,
                size == found,
                "requires {name} dimension {axis} to have size {size}, got {found}"
            );
        }
    }
    Ok(sizes)
}

// The specification's names for the batch, the rows held, the rows indexed and the channels.
const N: usize = 0;
const K: usize = 1;
const W: usize = 2;
const C: usize = 3;

fn verify_gather(module: &Module, op: Op) -> Result<()> {
    let ([values, indices], output) = signature(module, op);
    keeps_element(module, op, values, output)?;
    let tensors: [(_, _, &[_]); _] = [
        ("values", values, &[N, K, C]),
        ("indices", indices, &[N, W]),
        ("output", output, &[N, W, C]),
    ];
    unify(module, op, &tensors).map(drop)
}

fn verify_scatter(module: &Module, op: Op) -> Result<()> {
    let ([values, indices, input], output) = signature(module, op);
    keeps_element(module, op, values, output)?;
    keeps_element(module, op, input, output)?;
    let tensors: [(_, _, &[_]); _] = [
        ("values_in", values, &[N, K, C]),
        ("indices", indices, &[N, W]),
        ("input", input, &[N, W, C]),
        ("values_out", output, &[N, K, C]),
    ];
    if let [_, Some(k), Some(w), _] = unify(module, op, &tensors)? {
        ensure!(module, op, k >= w, "requires dimensions K >= W, got K={k} and W={w}");
    }
    Ok(())
}

/// Front ends spread a single row or column to any size by the result's type alone, which LLVM
/// accepts. With `reads_result` such an extent is the result's, and otherwise it is unknown.
fn infer_resize(inference: &mut Inference<'_>, reads_result: bool) -> Inferred {
    let mut extents = inference.operand_of_rank(0, 4)?;
    let (scale, offset, border) =
        (inference.operand(1)?, inference.operand(2)?, inference.operand(3)?);
    let scales: Vec<i64> = scale.iter().map(|extent| extent.known().unwrap_or(1)).collect();
    let are_positive = scales.iter().all(|&value| value > 0);
    require!(
        inference,
        are_positive,
        "expect all scale values to be > 0, got {}",
        join(&scales, ", ")
    );
    let result = inference.module().ty(inference.module().result(inference.op));
    for axis in 0..2 {
        let (input, numerator, denominator) =
            (extents[axis + 1], scale[2 * axis], scale[2 * axis + 1]);
        if input == Size::Static(1) {
            let declared = known_extent(result, axis + 1).map(Size::Static);
            if let Some(extent) = if reads_result { declared } else { Some(inference.unknown()) } {
                extents[axis + 1] = extent;
                continue;
            }
        }
        let gaps = inference.apply(SubI, input, 1)?;
        let scaled = inference.apply(MulI, gaps, numerator)?;
        let margin = inference.apply(SubI, border[axis], offset[axis])?;
        let span = inference.apply(AddI, scaled, margin)?;
        if let (Some(span), Some(denominator)) = (span.known(), denominator.known()) {
            let [size, letter, ..] = AXIS_NAMES[axis + 1];
            require!(
                inference,
                span % denominator == 0,
                "expected (input_{size} - 1) * scale_{letter}_n - offset_{letter} + border_{letter} \
                 to be wholly divisible by scale_{letter}_d, got (({} - 1) * {} - {} + {}) / {denominator}",
                input.extent(),
                numerator.extent(),
                offset[axis].extent(),
                border[axis].extent()
            );
        }
        let steps = inference.apply(DivSI, span, denominator)?;
        extents[axis + 1] = inference.apply(AddI, steps, 1)?;
    }
    Ok(extents)
}

fn verify_resize(module: &Module, op: Op) -> Result<()> {
    resolvable_shapes(module, op)?;
    let inferred = on_types(module, op, |inference| infer_resize(inference, false))?;
    inferred.map_or(Ok(()), |shape| verify_spatial_extents(module, op, &shape[1..3]))
}
