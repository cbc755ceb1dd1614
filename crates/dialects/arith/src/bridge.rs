//! From ops to [`ScalarOp`]s and back, so that arithmetic is written once.

use shirr_ir::{Attr, Module, Op, OpDef, OpState, Type};
use shirr_scalar::{Flags, FloatPredicate, IntPredicate, Rounding, ScalarOp};

use crate::{FASTMATH, OVERFLOW};

/// What an op of `arith`, `math` or `index` computes on each element, with its predicate and flags.
/// For an op with two results this is the first; [`ScalarOp::result`] gives the other.
pub fn scalar_op(module: &Module, op: Op) -> Option<(ScalarOp, Flags)> {
    let def = module.def(op);
    let mut scalar = *def.interface::<ScalarOp>()?;
    let mut flags = Flags::NONE;
    let attrs = module.attrs(op);
    for (name, attr) in def.attrs.iter().filter_map(|def| Some((def.name, attrs.get(def.name)?))) {
        let number = attr.as_case().or_else(|| Some(attr.as_int()? as u32)).unwrap_or(0);
        match (name, &mut scalar) {
            ("fastmath", _) => flags = flags | Flags::from_fastmath(number),
            ("overflowFlags", _) => flags = flags | Flags::from_overflow(number),
            ("isExact", _) => flags = flags | Flags::EXACT,
            ("nonNeg", _) => flags = flags | Flags::NNEG,
            ("roundingmode", _) => flags = flags.with_rounding(Rounding::ALL[number as usize]),
            (_, ScalarOp::CmpI(predicate)) => *predicate = IntPredicate::ALL[number as usize],
            (_, ScalarOp::CmpF(predicate)) => *predicate = FloatPredicate::ALL[number as usize],
            _ => {}
        }
    }
    Some((scalar, flags))
}

/// An op of the kind `def` with the predicate of `scalar` and those of `flags` that it can hold.
/// `shirr_math::scalar_state` finds `def` as well.
pub fn state_for(def: &'static OpDef, scalar: ScalarOp, flags: Flags) -> OpState {
    let case = |of, bits| (bits != 0).then(|| Attr::case(of, bits));
    let unit = |flag| flags.contains(flag).then(Attr::unit);
    def.attrs.iter().fold(OpState::new(def), |state, attr| {
        let value = match (attr.name, scalar) {
            ("fastmath", _) => case(&FASTMATH, flags.fastmath()),
            ("overflowFlags", _) => case(&OVERFLOW, flags.overflow()),
            ("isExact", _) => unit(Flags::EXACT),
            ("nonNeg", _) => unit(Flags::NNEG),
            ("roundingmode", _) => {
                flags.rounding().map(|mode| Attr::int(Type::int(32), mode as i32))
            }
            (_, ScalarOp::CmpI(predicate)) => Some(Attr::i64(predicate as i64)),
            (_, ScalarOp::CmpF(predicate)) => Some(Attr::i64(predicate as i64)),
            _ => None,
        };
        value.into_iter().fold(state, |state, value| state.attr(attr.name, value))
    })
}
