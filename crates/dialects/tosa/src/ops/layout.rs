//! Ops that rearrange elements in a way that their values do not affect.

use shirr_ir::constraints::I32_ARRAY;
use shirr_ir::{
    AttrDef, DYNAMIC, Module, Op, Result, Shape, Size, Sizes, Type, ensure, extents_agree, ops,
};
use shirr_scalar::ScalarOp::{AddI, DivSI, MulI, SubI};

use super::PLAIN;
use crate::attrs::{AXIS, signed_axis};
use crate::checks::{
    axis_of_both, keeps_element, known_extent, ranks_agree, resolvable_shapes, result_fits,
    signature,
};
use crate::infer::{Inference, Inferred, ShapeRule, Stop, on_types, require};
use crate::types::{ARRAY, NUMBERS, ONE_NUMBER, SHAPE, constant_shape, shape_rank};

/// Stands for a size that follows from the others.
const WILDCARD: Size = Size::Static(-1);

ops! {
    pub(super) static LAYOUT_OPS;

    /// Joins tensors along an axis.
    Concat CONCAT "tosa.concat" (input1: many ARRAY) -> (output: one ARRAY) {
        attrs: &[AXIS],
        syntax: syntax!(axis),
        verify: verify_concat,
        interfaces: &[&ShapeRule(infer_concat)],
        ..PLAIN
    }

    /// Surrounds a tensor with a constant; `padding` has the amounts before and after each axis.
    Pad PAD "tosa.pad"
    (input1: one ARRAY, padding: one SHAPE, pad_const: one ONE_NUMBER) -> (output: one ARRAY) {
        verify: verify_pad,
        interfaces: &[&ShapeRule(infer_pad)],
        ..PLAIN
    }

    /// Gives the same elements another shape, in which one size may be -1.
    Reshape RESHAPE "tosa.reshape" (input1: one NUMBERS, shape: one SHAPE) -> (output: one NUMBERS) {
        verify: verify_reshape,
        interfaces: &[&ShapeRule(infer_reshape)],
        ..PLAIN
    }

    /// Reverses the order along an axis.
    Reverse REVERSE "tosa.reverse" (input1: one ARRAY) -> (output: one ARRAY) {
        attrs: &[AXIS],
        syntax: syntax!(axis),
        verify: verify_reverse,
        interfaces: &[&ShapeRule(|inference| {
            let extents = inference.operand(0)?;
            inference.axis(extents.len()).and(Ok(extents))
        })],
        ..PLAIN
    }

    /// Cuts out a box; a size of -1 runs to the end.
    Slice SLICE "tosa.slice"
    (input1: one ARRAY, start: one SHAPE, size: one SHAPE) -> (output: one ARRAY) {
        verify: verify_slice,
        interfaces: &[&ShapeRule(infer_slice)],
        ..PLAIN
    }

    /// Repeats a tensor along each axis.
    Tile TILE "tosa.tile" (input1: one ARRAY, multiples: one SHAPE) -> (output: one ARRAY) {
        verify: verify_tile,
        interfaces: &[&ShapeRule(infer_tile)],
        ..PLAIN
    }

    /// Reorders the axes: axis `i` of the result is axis `perms[i]` of the input.
    Transpose TRANSPOSE "tosa.transpose" (input1: one ARRAY) -> (output: one ARRAY) {
        attrs: &[AttrDef::required("perms", I32_ARRAY)],
        syntax: syntax!(perms),
        verify: verify_transpose,
        interfaces: &[&ShapeRule(|inference| {
            let perms = inference.ints("perms");
            let input = inference.operand_of_rank(0, perms.len())?;
            Ok(perms.iter().map(|&axis| input[axis as usize]).collect())
        })],
        ..PLAIN
    }
}

/// Checks what all these ops need, and gives the types of the input and the result.
fn verify_common(module: &Module, op: Op) -> Result<(Type, Type)> {
    let ([input], output) = signature(module, op);
    resolvable_shapes(module, op)?;
    keeps_element(module, op, input, output)?;
    Ok((input, output))
}

/// The number of items in the shape at operand `index`.
fn item_count(module: &Module, op: Op, index: usize) -> usize {
    shape_rank(module.ty(module.operands(op)[index])).expect("the operand is a shape")
}

fn infer_concat(inference: &mut Inference<'_>) -> Inferred {
    let count = inference.operand_count();
    let rank = (0..count).find_map(|index| inference.operand(index).ok()).map(|shape| shape.len());
    let rank = rank.ok_or(Stop::Unranked)?;
    let axis = inference.axis(rank)?;
    let mut extents = inference.operand_of_rank(0, rank)?;
    for index in 1..count {
        for (at, other) in inference.operand_of_rank(index, rank)?.into_iter().enumerate() {
            extents[at] = if at == axis {
                inference.apply(AddI, extents[at], other)?
            } else {
                inference.same("the non-axis dimensions", extents[at], other)?
            };
        }
    }
    Ok(extents)
}

fn verify_concat(module: &Module, op: Op) -> Result<()> {
    let (inputs, output) = (module.operands(op), module.ty(module.result(op)));
    ensure!(module, op, !inputs.is_empty(), "expect at least one input");
    for &input in inputs {
        keeps_element(module, op, module.ty(input), output)?;
    }
    let types = inputs.iter().map(|&input| module.ty(input)).enumerate();
    let mut ranked = types.filter(|(_, ty)| ty.is_ranked_tensor());
    let Some((first, model)) = ranked.next() else { return Ok(()) };
    let (axis, rank) = (signed_axis(module, op), model.rank());
    ensure!(
        module,
        op,
        (0..rank as i64).contains(&axis),
        "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got {axis}"
    );
    for (index, ty) in ranked {
        let found = ty.rank();
        ensure!(
            module,
            op,
            found == rank,
            "expect all operands to have the same rank, but got {rank} vs {found} on operands \
             {first} and {index}"
        );
        for (at, (&own, &expected)) in ty.shape().iter().zip(model.shape()).enumerate() {
            ensure!(
                module,
                op,
                at == axis as usize || extents_agree(own, expected),
                "expect all operand shapes to have the same sizes on non-axis dimensions, but got \
                 {own} vs {expected} at index {at} on operands {first} and {index}"
            );
        }
    }
    let (has_their_rank, found) = (ranks_agree(model, output), output.rank());
    ensure!(
        module,
        op,
        has_their_rank,
        "expect output rank to match inputs rank, got {found} vs {rank}"
    );
    let shape = on_types(module, op, infer_concat)?.expect("an input is ranked");
    let (sum, declared) =
        (shape[axis as usize], known_extent(output, axis as usize).unwrap_or(DYNAMIC));
    ensure!(
        module,
        op,
        extents_agree(sum, declared),
        "requires sum of axis dimensions of input1 equal to output axis dimension, got {sum} and \
         {declared}"
    );
    result_fits(module, op, &shape)
}

fn infer_pad(inference: &mut Inference<'_>) -> Inferred {
    let mut extents = inference.operand(0)?;
    let padding = inference.operand_of_rank(1, 2 * extents.len())?;
    for (position, amount) in padding.into_iter().enumerate() {
        let size = amount.known().unwrap_or(0);
        require!(inference, size >= 0, "expected non-negative padding, got {size}");
        extents[position / 2] = inference.apply(AddI, extents[position / 2], amount)?;
    }
    Ok(extents)
}

fn verify_pad(module: &Module, op: Op) -> Result<()> {
    let (input, output) = verify_common(module, op)?;
    keeps_element(module, op, module.ty(module.operands(op)[2]), output)?;
    if !input.is_ranked_tensor() || !output.is_ranked_tensor() {
        return Ok(());
    }
    let (rank, found) = (input.rank(), output.rank());
    ensure!(
        module,
        op,
        rank == found,
        "expect same input and output tensor rank, but got inputRank: {rank}, outputRank: {found}"
    );
    let Some(padding) = constant_shape(module, module.operands(op)[1]) else { return Ok(()) };
    let (needed, found) = (2 * rank, padding.len());
    ensure!(
        module,
        op,
        needed == found,
        "padding tensor must have {rank} * 2 = {needed} elements, but got {found}"
    );
    for (axis, &[before, after]) in padding.as_chunks().0.iter().enumerate() {
        ensure!(
            module,
            op,
            before >= -1 && after >= -1,
            "invalid padding values at dimension {axis}: values must be non-negative or -1 for \
             dynamic padding, got [{before}, {after}]"
        );
        if let (Some(from), Some(to)) = (known_extent(input, axis), known_extent(output, axis)) {
            let sum: i128 = [from, before, after].map(i128::from).iter().sum();
            ensure!(
                module,
                op,
                sum == to.into(),
                "mismatch in output shape at dimension {axis}: expected {from} + {before} + \
                 {after} = {sum}, but got {to}"
            );
        }
    }
    Ok(())
}

/// The product of the numbers among `extents`, and the other extents.
fn factors(inference: &mut Inference<'_>, extents: &[Size]) -> Inferred<(i64, Sizes)> {
    let mut product = Size::Static(1);
    for &extent in extents.iter().filter(|&&e| e.known().is_some() && e != WILDCARD) {
        product = inference.apply(MulI, product, extent)?;
    }
    Ok((product.extent(), extents.iter().copied().filter(|e| e.known().is_none()).collect()))
}

fn infer_reshape(inference: &mut Inference<'_>) -> Inferred {
    let (input, mut target) = (inference.operand(0)?, inference.operand(1)?);
    let (have, mut dividends) = factors(inference, &input)?;
    let (want, mut divisors) = factors(inference, &target)?;
    let wildcard = target.iter().position(|&extent| extent == WILDCARD);
    let fits = if wildcard.is_some() { have.checked_rem(want) == Some(0) } else { have == want };
    let is_decided = dividends.is_empty() && divisors.is_empty();
    require!(inference, fits || !is_decided, "cannot reshape {have} elements into {want}");
    let Some(wildcard) = wildcard else { return Ok(target) };
    // Cancelling keeps a dynamic batch the very same value, so later ops need not compare it.
    divisors.retain(|divisor| {
        let twin = dividends.iter().position(|e| e == divisor);
        twin.map(|position| dividends.remove(position)).is_none()
    });
    match have.checked_rem(want) {
        None => dividends = [Size::Static(0)].into_iter().collect(),
        Some(0) => dividends.push((have / want).into()),
        Some(_) => {
            dividends.push(have.into());
            divisors.push(want.into());
        }
    }
    let steps = dividends.iter().map(|&e| (MulI, e)).chain(divisors.iter().map(|&e| (DivSI, e)));
    target[wildcard] = 1.into();
    for (step, extent) in steps {
        target[wildcard] = inference.apply(step, target[wildcard], extent)?;
    }
    Ok(target)
}

fn verify_reshape(module: &Module, op: Op) -> Result<()> {
    let (input, output) = verify_common(module, op)?;
    let Some(target) = constant_shape(module, module.operands(op)[1]) else { return Ok(()) };
    let wildcards = target.iter().filter(|&&size| size == -1).count();
    ensure!(module, op, wildcards <= 1, "expected at most one target dimension to be -1");
    let Some(declared) = output.ranked_shape() else { return Ok(()) };
    ensure!(module, op, target.len() == declared.len(), "new shape does not match result rank");
    for (&size, &declared) in target.iter().zip(declared) {
        let agrees = size == -1 || extents_agree(size, declared);
        ensure!(module, op, agrees, "new shape is inconsistent with result shape");
        let is_valid = size >= -1 || size == DYNAMIC;
        ensure!(module, op, is_valid, "new shape has invalid tensor dimension size {size}");
    }
    let Some(have) = input.element_count() else { return Ok(()) };
    let declared = output.element_count().unwrap_or(have);
    ensure!(module, op, have == declared, "cannot reshape {have} elements into {declared}");
    let positive = target.iter().filter(|&&size| size > 0);
    let want = positive.clone().fold(1_u64, |count, &size| count.saturating_mul(size as u64));
    let fits = if positive.count() == target.len() { have == want } else { have >= want };
    ensure!(module, op, fits, "cannot reshape {have} elements into {want}");
    Ok(())
}

fn verify_reverse(module: &Module, op: Op) -> Result<()> {
    verify_common(module, op)?;
    ensure!(module, op, signed_axis(module, op) >= 0, "expected non-negative reverse axis");
    axis_of_both(module, op, "reverse")
}

fn infer_slice(inference: &mut Inference<'_>) -> Inferred {
    let input = inference.operand(0)?;
    let starts = inference.operand_of_rank(1, input.len())?;
    let mut sizes = inference.operand_of_rank(2, input.len())?;
    for (axis, size) in sizes.iter_mut().enumerate() {
        if *size == WILDCARD {
            *size = inference.apply(SubI, input[axis], starts[axis])?;
        }
        let (start, length) = (starts[axis].known().unwrap_or(0), size.known().unwrap_or(1));
        let room = input[axis].known().unwrap_or(i64::MAX);
        require!(
            inference,
            start >= 0 && length > 0 && length <= room - start,
            "cannot take {length} elements from position {start} of dimension {axis}"
        );
    }
    Ok(sizes)
}

fn verify_slice(module: &Module, op: Op) -> Result<()> {
    let (input, output) = verify_common(module, op)?;
    let (rank, found) = (input.rank(), output.rank());
    ensure!(
        module,
        op,
        ranks_agree(input, output),
        "expect input1 and output to have the same ranks, got {rank} and {found}"
    );
    for (index, name) in [(1, "start"), (2, "size")] {
        let fits = !input.is_ranked_tensor() || item_count(module, op, index) == rank;
        ensure!(module, op, fits, "length of {name} is not equal to rank of input shape");
    }
    Ok(())
}

fn infer_tile(inference: &mut Inference<'_>) -> Inferred {
    let mut extents = inference.operand(0)?;
    let multiples = inference.operand_of_rank(1, extents.len())?;
    // A front end writes -1 when it could not work the multiples out, so the result's type decides.
    let result = inference.module().ty(inference.module().result(inference.op));
    let is_resolved = !multiples.contains(&WILDCARD);
    for (axis, (extent, multiple)) in extents.iter_mut().zip(multiples).enumerate() {
        *extent = match known_extent(result, axis).filter(|_| !is_resolved) {
            Some(size) => {
                let part = extent.known().unwrap_or(1);
                require!(
                    inference,
                    size.checked_rem(part) == Some(0),
                    "cannot tile {part} elements into {size}"
                );
                size.into()
            }
            None if multiple == WILDCARD => *extent,
            None => inference.apply(MulI, *extent, multiple)?,
        };
    }
    Ok(extents)
}

fn verify_tile(module: &Module, op: Op) -> Result<()> {
    let (input, output) = verify_common(module, op)?;
    let count = item_count(module, op, 1);
    if let Some(ranked) = [input, output].into_iter().find(|ty| ty.is_ranked_tensor()) {
        let rank = ranked.rank();
        ensure!(
            module,
            op,
            count == rank,
            "expect 'multiples' to have rank {rank} but got {count}."
        );
    }
    ensure!(module, op, ranks_agree(input, output), "expect same input and output tensor rank.");
    let multiples = constant_shape(module, module.operands(op)[1]).unwrap_or_default();
    let are_valid = multiples.iter().all(|&multiple| multiple > 0 || multiple == -1);
    ensure!(module, op, are_valid, "expect element of 'multiples' to be positive integer or -1.");
    Ok(())
}

fn verify_transpose(module: &Module, op: Op) -> Result<()> {
    let ([input], output) = signature(module, op);
    ensure!(
        module,
        op,
        input.element() == output.element(),
        "failed to verify that all of {{input1, output}} have same element type"
    );
    let perms = module.ints_attr(op, "perms");
    let size = perms.len();
    let check_size = |name: &str, ty: Type| {
        let rank = ty.rank();
        ensure!(
            module,
            op,
            !ty.is_ranked_tensor() || rank == size,
            "expected perms attribute to have size {rank} ({name} rank) but got size {size}"
        );
        Ok(())
    };
    check_size("input", input)?;
    let has_its_rank = ranks_agree(input, output);
    ensure!(module, op, has_its_rank, "expected input tensor rank to equal result tensor rank");
    check_size("output", output)?;
    let mut sorted = Shape::from(perms);
    sorted.sort_unstable();
    ensure!(
        module,
        op,
        sorted.into_iter().eq(0..size as i64),
        "expected valid permutation indices"
    );
    if let (Some(from), Some(to)) = (input.element_count(), output.element_count()) {
        ensure!(
            module,
            op,
            from == to,
            "expected input1 and output to have same numbers of elements, got {from} and {to}"
        );
    }
    for (axis, &source) in perms.iter().enumerate() {
        if let Some(from) = known_extent(input, source as usize) {
            ensure!(
                module,
                op,
                known_extent(output, axis).is_none_or(|to| to == from),
                "expected output tensor dim {axis} to match input dim {source} with value of {from}"
            );
        }
    }
    Ok(())
}
