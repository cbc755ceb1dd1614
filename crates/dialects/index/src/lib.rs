//! The MLIR `index` dialect for shirr. Its ops compute as those of `arith` do on 64 bits.
//!
//! ```
//! use shirr_scalar::ScalarOp;
//!
//! assert_eq!(shirr_index::DIVS.interface(), Some(&ScalarOp::DivSI));
//! ```

use std::fmt::Write;

use shirr_arith::families::numbered;
use shirr_ir::constraints::{BOOL_ATTR, I1, INDEX, INDEX_ATTR};
use shirr_ir::{
    Attr, AttrConstraint, AttrDef, AttrForm, Dialect, EnumDef, Module, Names, Op, OpDef, Port,
    Syntax, Traits, TypeConstraint, ensure, ops,
};
use shirr_scalar::{IntPredicate, ScalarOp};

/// The dialect, for a registry.
pub static DIALECT: Dialect =
    Dialect { name: "index", ops: &[BINARY_OPS, OPS], enums: &[&PREDICATES], ..Dialect::EMPTY };

static PREDICATES: EnumDef =
    EnumDef::new("index.cmp_predicate", &numbered::<10>(IntPredicate::NAMES)).wrapped();

macro_rules! binary_ops {
    ($($def:ident $name:literal $op:ident $($extra:ident)?, $summary:literal;)*) => {
        static BINARY_OPS: &[&OpDef] = &[$(&$def),*];
        $(
            #[doc = $summary]
            pub static $def: OpDef = OpDef {
                name: concat!("index.", $name),
                summary: $summary,
                operands: &[Port::one("lhs", INDEX), Port::one("rhs", INDEX)],
                results: &[Port::one("result", INDEX)],
                traits: Traits::PURE$(.union(Traits::$extra))?,
                syntax: Syntax::Format("$lhs `,` $rhs attr-dict"),
                interfaces: &[&ScalarOp::$op],
                ..OpDef::EMPTY
            };
        )*
    };
}

binary_ops! {
    ADD "add" AddI COMMUTATIVE, "Adds indices, wrapping.";
    SUB "sub" SubI, "Subtracts indices, wrapping.";
    MUL "mul" MulI COMMUTATIVE, "Multiplies indices, wrapping.";
    DIVS "divs" DivSI MAY_TRAP, "Divides as signed, rounding towards zero.";
    DIVU "divu" DivUI MAY_TRAP, "Divides as unsigned, rounding down.";
    CEILDIVS "ceildivs" CeilDivSI MAY_TRAP, "Divides as signed, rounding up.";
    CEILDIVU "ceildivu" CeilDivUI MAY_TRAP, "Divides as unsigned, rounding up.";
    FLOORDIVS "floordivs" FloorDivSI MAY_TRAP, "Divides as signed, rounding down.";
    REMS "rems" RemSI MAY_TRAP, "Gives the signed remainder.";
    REMU "remu" RemUI MAY_TRAP, "Gives the unsigned remainder.";
    MAXS "maxs" MaxSI COMMUTATIVE, "Gives the larger index, as signed.";
    MAXU "maxu" MaxUI COMMUTATIVE, "Gives the larger index, as unsigned.";
    MINS "mins" MinSI COMMUTATIVE, "Gives the smaller index, as signed.";
    MINU "minu" MinUI COMMUTATIVE, "Gives the smaller index, as unsigned.";
    SHL "shl" ShLI, "Shifts an index left.";
    SHRS "shrs" ShRSI, "Shifts an index right, filling with the sign.";
    SHRU "shru" ShRUI, "Shifts an index right, filling with zeros.";
    AND "and" AndI COMMUTATIVE, "Gives the bits set in both indices.";
    OR "or" OrI COMMUTATIVE, "Gives the bits set in either index.";
    XOR "xor" XOrI COMMUTATIVE, "Gives the bits set in just one index.";
}

const INTEGER: TypeConstraint =
    TypeConstraint::new("integer or index", |ty| ty.is_int() || ty.is_index());

const CONVERSION: OpDef = OpDef {
    traits: Traits::PURE,
    syntax: Syntax::Format("$input attr-dict `:` type($input) `to` type($output)"),
    verify: |module, op| {
        let (from, to) = (module.ty(module.operands(op)[0]), module.ty(module.result(op)));
        ensure!(
            module,
            op,
            from.is_index() != to.is_index(),
            "operand type '{from}' and result type '{to}' are cast incompatible"
        );
        Ok(())
    },
    ..OpDef::EMPTY
};

const LITERAL: OpDef = OpDef {
    traits: Traits::PURE.union(Traits::CONSTANT),
    syntax: Syntax::Format("attr-dict $value"),
    ..OpDef::EMPTY
};

ops! {
    static OPS;

    /// Compares two indices.
    Cmp CMP "index.cmp" (lhs: one INDEX, rhs: one INDEX) -> (result: one I1) {
        attrs: &[AttrDef::required(
            "pred",
            AttrConstraint::of_form(
                "index comparison predicate kind",
                AttrForm::Keyword(&PREDICATES),
            ),
        )],
        traits: Traits::PURE,
        syntax: Syntax::Format("$pred `(` $lhs `,` $rhs `)` attr-dict"),
        interfaces: &[&ScalarOp::CmpI(IntPredicate::Eq)],
        ..OpDef::EMPTY
    }

    /// Converts between `index` and a signed integer.
    CastS CASTS "index.casts" (input: one INTEGER) -> (output: one INTEGER) {
        interfaces: &[&ScalarOp::IndexCast],
        ..CONVERSION
    }

    /// Converts between `index` and an unsigned integer.
    CastU CASTU "index.castu" (input: one INTEGER) -> (output: one INTEGER) {
        interfaces: &[&ScalarOp::IndexCastUI],
        ..CONVERSION
    }

    /// Gives an index.
    Constant CONSTANT "index.constant" () -> (result: one INDEX) {
        attrs: &[AttrDef::required("value", INDEX_ATTR)],
        result_names: Names::With(|module, op, _, name| {
            write!(name, "idx{}", literal(module, op)).expect("writing to a string succeeds");
        }),
        ..LITERAL
    }

    /// Gives `true` or `false`.
    BoolConstant BOOL_CONSTANT "index.bool.constant" () -> (result: one I1) {
        attrs: &[AttrDef::required("value", BOOL_ATTR)],
        result_names: Names::With(|module, op, _, name| {
            name.push_str(if literal(module, op) == 0 { "false" } else { "true" });
        }),
        ..LITERAL
    }

    /// Gives the number of bits in an index.
    SizeOf SIZEOF "index.sizeof" () -> (result: one INDEX) {
        traits: Traits::PURE,
        syntax: Syntax::Format("attr-dict"),
        ..OpDef::EMPTY
    }
}

fn literal(module: &Module, op: Op) -> i64 {
    module.attr(op, "value").and_then(Attr::as_int).expect("a verified constant has a value")
}
