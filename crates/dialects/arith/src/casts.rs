//! The families of casts.

use shirr_ir::{
    Module, Op, OpDef, Port, Result, Spelling, Syntax, Type, TypeConstraint, ensure, shapes_agree,
};

use crate::attrs::{NON_NEGATIVE_ATTR, OPTIONAL_FASTMATH_ATTR, OVERFLOW_ATTR, ROUNDING_ATTR};
use crate::families::{ELEMENTWISE, FLOAT_LIKE};

const FIXED_INT_LIKE: TypeConstraint =
    TypeConstraint::new("signless-fixed-width-integer-like", |ty| {
        !ty.is_memref() && ty.element().is_signless_int()
    });

const INDEX_CASTABLE: TypeConstraint =
    TypeConstraint::new("signless-integer-like or memref of signless-integer", |ty| {
        ty.element().is_signless_int() || ty.element().is_index()
    });

const BITCASTABLE: TypeConstraint = TypeConstraint::new(
    "signless-integer-or-float-like or memref of signless-integer or float",
    |ty| ty.element().is_signless_int() || ty.element().is_float(),
);

const PLAIN_FORMAT: &str = "$in attr-dict `:` type($in) `to` type($out)";

pub(crate) const INT_TO_FLOAT: OpDef = OpDef {
    operands: &[Port::one("in", FIXED_INT_LIKE)],
    results: &[Port::one("out", FLOAT_LIKE)],
    traits: ELEMENTWISE,
    syntax: Syntax::Format(PLAIN_FORMAT),
    verify: |module, op| verify_cast(module, op, |_, _| true),
    ..OpDef::EMPTY
};

pub(crate) const FLOAT_TO_INT: OpDef = OpDef {
    operands: &[Port::one("in", FLOAT_LIKE)],
    results: &[Port::one("out", FIXED_INT_LIKE)],
    ..INT_TO_FLOAT
};

/// The attribute and syntax of casts from unsigned integers, which may be `nneg` in LLVM 24.
pub(crate) const UNSIGNED_CAST: OpDef = OpDef {
    attrs: &[NON_NEGATIVE_ATTR],
    syntax: Syntax::Spelled(&[
        (Spelling::Llvm22, PLAIN_FORMAT),
        (Spelling::Llvm24, "$in (`nneg` $nonNeg^)? attr-dict `:` type($in) `to` type($out)"),
    ]),
    ..OpDef::EMPTY
};

pub(crate) const INT_EXTENSION: OpDef = OpDef {
    results: FLOAT_TO_INT.results,
    verify: |module, op| verify_cast(module, op, |from, to| from.width() < to.width()),
    ..INT_TO_FLOAT
};

pub(crate) const INT_TRUNCATION: OpDef = OpDef {
    attrs: &[OVERFLOW_ATTR],
    syntax: Syntax::Format(
        "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)",
    ),
    verify: |module, op| verify_cast(module, op, |from, to| from.width() > to.width()),
    ..INT_EXTENSION
};

pub(crate) const FLOAT_EXTENSION: OpDef = OpDef {
    operands: FLOAT_TO_INT.operands,
    attrs: &[OPTIONAL_FASTMATH_ATTR],
    syntax: Syntax::Format(
        "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)",
    ),
    verify: INT_EXTENSION.verify,
    ..INT_TO_FLOAT
};

pub(crate) const FLOAT_TRUNCATION: OpDef = OpDef {
    attrs: &[ROUNDING_ATTR, OPTIONAL_FASTMATH_ATTR],
    syntax: Syntax::Format(
        "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)",
    ),
    verify: INT_TRUNCATION.verify,
    ..FLOAT_EXTENSION
};

pub(crate) const SCALED_OPERANDS: &[Port] =
    &[Port::one("in", FLOAT_LIKE), Port::one("scale", FLOAT_LIKE)];

pub(crate) const INDEX_CONVERSION: OpDef = OpDef {
    operands: &[Port::one("in", INDEX_CASTABLE)],
    results: &[Port::one("out", INDEX_CASTABLE)],
    verify: |module, op| verify_cast(module, op, |from, to| from.is_index() != to.is_index()),
    ..INT_TO_FLOAT
};

pub(crate) const REINTERPRETATION: OpDef = OpDef {
    operands: &[Port::one("in", BITCASTABLE)],
    results: &[Port::one("out", BITCASTABLE)],
    verify: |module, op| verify_cast(module, op, |from, to| from.width() == to.width()),
    ..INT_TO_FLOAT
};

/// Checks that a cast keeps the shape and encoding, and that `converts` holds for its element types.
fn verify_cast(module: &Module, op: Op, converts: fn(Type, Type) -> bool) -> Result<()> {
    let (from, to) = (module.ty(module.operands(op)[0]), module.ty(module.result(op)));
    ensure!(
        module,
        op,
        shapes_agree(from, to),
        "requires the same shape for all operands and results"
    );
    ensure!(
        module,
        op,
        !(from.is_ranked_tensor() && to.is_ranked_tensor()) || from.shape() == to.shape(),
        "failed to verify that input and output have the same tensor dimensions"
    );
    ensure!(
        module,
        op,
        converts(from.element(), to.element()) && from.encoding() == to.encoding(),
        "operand type '{from}' and result type '{to}' are cast incompatible"
    );
    Ok(())
}
