//! Checks that several verifiers share.

use shirr_ir::{DYNAMIC, Module, Op, Result, Type, Value, ensure, extents_agree, shapes_agree};

use crate::types::{float_kind, is_int_of, single_element, stored};

/// The types of an op's first `N` operands, and of its first result.
pub(crate) fn signature<const N: usize>(module: &Module, op: Op) -> ([Type; N], Type) {
    let operands = module.operands(op);
    (std::array::from_fn(|index| module.ty(operands[index])), module.ty(module.result(op)))
}

/// The types of all of an op's operands and results.
pub(crate) fn all_types(module: &Module, op: Op) -> impl Iterator<Item = Type> + Clone {
    module.operands(op).iter().copied().chain(module.results(op)).map(|value| module.ty(value))
}

/// The extent of `ty` along `axis`, if it is ranked and the extent is static.
pub(crate) fn known_extent(ty: Type, axis: usize) -> Option<i64> {
    ty.shape().get(axis).copied().filter(|&size| size != DYNAMIC)
}

/// Whether a value of type `ty` can have this shape.
pub(crate) fn may_have_shape(ty: Type, shape: &[i64]) -> bool {
    ty.ranked_shape().is_none_or(|own| {
        own.len() == shape.len() && own.iter().zip(shape).all(|(&a, &b)| extents_agree(a, b))
    })
}

/// Whether the ranks are equal, or one is unknown.
pub(crate) fn ranks_agree(a: Type, b: Type) -> bool {
    a.rank() == b.rank() || !a.is_ranked_tensor() || !b.is_ranked_tensor()
}

/// Sizes with `separator` between them, and `?` for a dynamic one.
pub(crate) fn join(sizes: &[i64], separator: &str) -> String {
    let spell = |&size: &i64| if size == DYNAMIC { "?".into() } else { size.to_string() };
    sizes.iter().map(spell).collect::<Vec<_>>().join(separator)
}

/// Checks that an input's element type is the output's.
pub(crate) fn keeps_element(module: &Module, op: Op, input: Type, output: Type) -> Result<()> {
    let (from, to) = (input.element(), output.element());
    // LLVM leaves the expressed parts of quantised types to a later validation.
    let are_quantized = from != stored(from) && to != stored(to);
    let is_kept = from == to || (are_quantized && stored(from) == stored(to));
    ensure!(
        module,
        op,
        is_kept,
        "expect input and output to have same element type, got '{from}' and '{to}'"
    );
    Ok(())
}

/// Checks that all operands and results have one element type.
pub(crate) fn one_element_type(module: &Module, op: Op) -> Result<()> {
    let element = module.ty(module.result(op)).element();
    let is_uniform = all_types(module, op).all(|ty| ty.element() == element);
    ensure!(module, op, is_uniform, "requires the same element type for all operands and results");
    Ok(())
}

/// Checks that all operands and results can have one shape.
pub(crate) fn one_shape(module: &Module, op: Op) -> Result<()> {
    let types = all_types(module, op);
    let is_uniform = types.clone().all(|a| types.clone().all(|b| a == b || shapes_agree(a, b)));
    ensure!(module, op, is_uniform, "requires the same shape for all operands and results");
    Ok(())
}

/// Checks that the input and the result have one rank, which is above the op's `axis`.
pub(crate) fn axis_of_both(module: &Module, op: Op, verb: &str) -> Result<()> {
    let (([input], output), axis) = (signature(module, op), crate::axis(module, op));
    for (name, ty) in [("input", input), ("output", output)] {
        let (has_one_rank, rank) = (ranks_agree(input, ty), ty.rank());
        ensure!(
            module,
            op,
            has_one_rank,
            "expect output tensor rank to be equal to input tensor rank"
        );
        ensure!(
            module,
            op,
            !ty.is_ranked_tensor() || rank > axis,
            "expect {name} tensor rank ({rank}) to be larger than {verb} axis ({axis})"
        );
    }
    Ok(())
}

/// Checks that the result can have the shape that was inferred for it.
pub(crate) fn result_fits(module: &Module, op: Op, inferred: &[i64]) -> Result<()> {
    let result = module.ty(module.result(op));
    ensure!(
        module,
        op,
        may_have_shape(result, inferred),
        "inferred type(s) '{}' are incompatible with return type(s) of operation '{result}'",
        result.with_shape(inferred)
    );
    Ok(())
}

/// The bits of a constant zero point, with both zeros of a float as 0.
pub(crate) fn constant_zero_point(module: &Module, zero_point: Value) -> Option<u128> {
    let element = module.ty(zero_point).element();
    let sign = float_kind(element).and(element.scalar()).map_or(0, |float| float.sign_bit());
    single_element(module, zero_point).map(|bits| bits & !sign)
}

/// Checks the zero point at operand `index`, which belongs to the tensor `name` of type `owner`.
pub(crate) fn zero_point(
    module: &Module,
    op: Op,
    index: usize,
    name: &str,
    owner: Type,
) -> Result<()> {
    let value = module.operands(op)[index];
    let (expected, found) = (stored(owner), stored(module.ty(value)));
    ensure!(
        module,
        op,
        expected == found,
        "expect both {name} and its zero point are the same element type, got '{expected}' and \
         '{found}'"
    );
    let is_allowed = is_int_of(found, 8) || constant_zero_point(module, value).unwrap_or(0) == 0;
    ensure!(module, op, is_allowed, "{name} zero point must be zero for non-int8 integer types");
    Ok(())
}

/// Checks that each `!tosa.shape` operand comes from a shape op.
pub(crate) fn resolvable_shapes(module: &Module, op: Op) -> Result<()> {
    let is_resolvable = |&value: &Value| {
        module.ty(value).is_tensor()
            || module.defining_op(value).is_some_and(|from| module.def(from).dialect() == "tosa")
    };
    let are_resolvable = module.operands(op).iter().all(is_resolvable);
    ensure!(module, op, are_resolvable, "shape operand is not compile time resolvable");
    Ok(())
}
