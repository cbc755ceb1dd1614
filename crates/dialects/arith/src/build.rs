//! Builders. Each inserts one op and gives its result.

use shirr_ir::{Attr, Builder, OpDef, OpState, Size, Type, Value};
use shirr_scalar::{FloatPredicate, IntPredicate, ScalarType};

use crate::{CMPF, CMPI, CONSTANT, SELECT};

/// The constant `value`, which is a typed attribute.
pub fn constant(b: &mut Builder<'_>, value: Attr) -> Value {
    let ty = value.ty().expect("a constant has a type");
    b.value(OpState::new(&CONSTANT).attr("value", value).result(ty))
}

/// A number of type `ty` from its bits; a splat if `ty` is shaped.
pub fn from_bits(b: &mut Builder<'_>, ty: Type, bits: u128) -> Value {
    constant(b, if ty.is_shaped() { Attr::splat(ty, bits) } else { Attr::from_bits(ty, bits) })
}

/// An integer, wrapped to the width of `ty`; a splat if `ty` is shaped.
pub fn int(b: &mut Builder<'_>, ty: Type, value: impl Into<i128>) -> Value {
    from_bits(b, ty, value.into() as u128)
}

/// A constant of type `index`.
pub fn index(b: &mut Builder<'_>, value: i64) -> Value {
    int(b, Type::index(), value)
}

/// The float of type `ty` nearest to `value`; a splat if `ty` is shaped.
pub fn float(b: &mut Builder<'_>, ty: Type, value: f64) -> Value {
    let kind = ty.element().scalar().and_then(ScalarType::float).expect("a float type");
    from_bits(b, ty, kind.from_f64(value))
}

/// A size as a value of type `index`. It inserts a constant if the size is static.
pub fn materialize(b: &mut Builder<'_>, size: Size) -> Value {
    size.value().unwrap_or_else(|| index(b, size.extent()))
}

/// An op of the kind `def` whose result has the type of its operand.
pub fn unary(b: &mut Builder<'_>, def: &'static OpDef, operand: Value) -> Value {
    cast(b, def, operand, b.ty(operand))
}

/// An op of the kind `def` whose result has the type of `lhs`.
pub fn binary(b: &mut Builder<'_>, def: &'static OpDef, lhs: Value, rhs: Value) -> Value {
    b.value(OpState::new(def).operands(&[lhs, rhs]).result(b.ty(lhs)))
}

/// An op of the kind `def` from `operand` to the type `to`.
pub fn cast(b: &mut Builder<'_>, def: &'static OpDef, operand: Value, to: Type) -> Value {
    b.value(OpState::new(def).operand(operand).result(to))
}

/// `arith.cmpi`.
pub fn cmpi(b: &mut Builder<'_>, predicate: IntPredicate, lhs: Value, rhs: Value) -> Value {
    compare(b, &CMPI, predicate as i64, [lhs, rhs])
}

/// `arith.cmpf`.
pub fn cmpf(b: &mut Builder<'_>, predicate: FloatPredicate, lhs: Value, rhs: Value) -> Value {
    compare(b, &CMPF, predicate as i64, [lhs, rhs])
}

fn compare(b: &mut Builder<'_>, def: &'static OpDef, predicate: i64, pair: [Value; 2]) -> Value {
    let ty = b.ty(pair[0]).with_element(Type::bool());
    b.value(OpState::new(def).attr("predicate", Attr::i64(predicate)).operands(&pair).result(ty))
}

/// `arith.select`.
pub fn select(b: &mut Builder<'_>, condition: Value, if_true: Value, if_false: Value) -> Value {
    b.value(OpState::new(&SELECT).operands(&[condition, if_true, if_false]).result(b.ty(if_true)))
}
