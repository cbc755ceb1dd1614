//! The MLIR `math` dialect for shirr, and the op for any [`ScalarOp`].
//!
//! ```
//! use shirr_scalar::ScalarOp;
//!
//! assert_eq!(shirr_math::scalar_def(ScalarOp::Exp).name, "math.exp");
//! assert_eq!(shirr_math::scalar_def(ScalarOp::AddF).name, "arith.addf");
//! ```

mod ops;

use shirr_ir::{Builder, Dialect, OpDef, OpState, Type, Value};
use shirr_scalar::{Flags, ScalarOp};

pub use ops::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect { name: "math", ops: &[ops::OPS], ..Dialect::EMPTY };

/// The op of `arith` or `math` that computes `op`.
pub fn scalar_def(op: ScalarOp) -> &'static OpDef {
    shirr_arith::def_of(op).or_else(|| def_of(op)).expect("each scalar op has a definition")
}

/// The inverse of [`shirr_arith::scalar_op`]: an op that still needs its operands and results.
pub fn scalar_state(op: ScalarOp, flags: Flags) -> OpState {
    shirr_arith::state_for(scalar_def(op), op, flags)
}

/// Inserts an op that has one result, of type `ty`, and no flags.
pub fn scalar(b: &mut Builder<'_>, op: ScalarOp, operands: &[Value], ty: Type) -> Value {
    b.value(scalar_state(op, Flags::NONE).operands(operands).result(ty))
}
