//! What the elementwise ops of `arith` and `math` have in common. An op states only what differs
//! from its family.

use shirr_ir::{AttrDef, OpDef, Port, Syntax, Traits, Type, TypeConstraint, TypeRule};

use crate::attrs::FASTMATH_ATTR;

/// Defines ops from rows of `STATIC = scalar op, "summary", FAMILY { other fields } + interface`,
/// and a function from each [`ScalarOp`](shirr_scalar::ScalarOp) back to its definition.
#[macro_export]
macro_rules! scalar_ops {
    ($(
        $def:ident = $op:ident $(($first:expr))?, $summary:literal,
        $family:ident $({ $($field:ident: $value:expr),* $(,)? })? $(+ $interface:expr)?;
    )*) => {
        pub(crate) static OPS: &[&shirr_ir::OpDef] = &[$(&$def),*];

        /// This dialect's op for `op`, if it has one.
        pub fn def_of(op: shirr_scalar::ScalarOp) -> Option<&'static shirr_ir::OpDef> {
            match op {
                $(shirr_scalar::ScalarOp::$op { .. } => Some(&$def),)*
                _ => None,
            }
        }

        $(
            #[doc = $summary]
            pub static $def: shirr_ir::OpDef = {
                const OP: shirr_scalar::ScalarOp = shirr_scalar::ScalarOp::$op $(($first))?;
                let mut def = shirr_ir::OpDef {
                    name: OP.name(),
                    summary: $summary,
                    interfaces: &[&OP $(, &$interface)?],
                    $($($field: $value,)*)?
                    ..$family
                };
                if OP.can_trap() {
                    def.traits = def.traits.union(shirr_ir::Traits::MAY_TRAP);
                }
                def
            };
        )*
    };
}

/// The cases of an enumeration whose values are the positions of its `N` names.
pub const fn numbered<const N: usize>(names: &[&'static str]) -> [(&'static str, u32); N] {
    assert!(names.len() == N);
    let mut cases = [("", 0); N];
    let mut at = 0;
    while at < N {
        cases[at] = (names[at], at as u32);
        at += 1;
    }
    cases
}

/// Signless integers and `index`, alone or in a tensor or vector.
pub const INT_LIKE: TypeConstraint = TypeConstraint::new("signless-integer-like", |ty| {
    !ty.is_memref() && (ty.element().is_signless_int() || ty.element().is_index())
});

/// Floats, alone or in a tensor or vector.
pub const FLOAT_LIKE: TypeConstraint =
    TypeConstraint::new("floating-point-like", |ty| !ty.is_memref() && ty.element().is_float());

/// `i1`, alone or in a tensor or vector.
pub const BOOL_LIKE: TypeConstraint =
    TypeConstraint::new("bool-like", |ty| !ty.is_memref() && ty.element().is_bool());

/// The traits of every elementwise op.
pub const ELEMENTWISE: Traits = Traits::PURE.union(Traits::ELEMENTWISE_MAPPABLE);

/// The attributes of an op on floats.
pub const FLOAT_ATTRS: &[AttrDef] = &[FASTMATH_ATTR];

/// The rule that `result` holds an `i1` for each element of `operand`.
pub const fn tests(operand: &'static str) -> TypeRule {
    TypeRule::Derived {
        from: operand,
        to: "result",
        derive: |ty| ty.with_element(Type::bool()),
        description: "result type has i1 element type and same shape as operands",
    }
}

/// Two integers to one of the same type.
pub const INT_BINARY: OpDef = OpDef {
    operands: &[Port::one("lhs", INT_LIKE), Port::one("rhs", INT_LIKE)],
    results: &[Port::one("result", INT_LIKE)],
    traits: ELEMENTWISE,
    types: &[TypeRule::AllSame],
    syntax: Syntax::Format("$lhs `,` $rhs attr-dict `:` type($result)"),
    ..OpDef::EMPTY
};

/// Two floats to one of the same type.
pub const FLOAT_BINARY: OpDef = OpDef {
    operands: &[Port::one("lhs", FLOAT_LIKE), Port::one("rhs", FLOAT_LIKE)],
    results: &[Port::one("result", FLOAT_LIKE)],
    attrs: FLOAT_ATTRS,
    syntax: Syntax::Format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    ..INT_BINARY
};

/// A float to one of the same type.
pub const FLOAT_UNARY: OpDef = OpDef {
    operands: &[Port::one("operand", FLOAT_LIKE)],
    syntax: Syntax::Format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    ..FLOAT_BINARY
};
