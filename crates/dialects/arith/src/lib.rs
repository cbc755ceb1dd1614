//! The MLIR `arith` dialect for shirr.
//!
//! Each computing op has its [`ScalarOp`] as an interface, and `shirr-scalar` holds its arithmetic.
//!
//! ```
//! use shirr_ir::{Builder, Loc, Module, Type};
//! use shirr_scalar::{Flags, ScalarOp};
//!
//! let mut module = Module::new();
//! let body = module.body(module.root()).unwrap();
//! let b = &mut Builder::at_end(&mut module, body, Loc::UNKNOWN);
//! let one = shirr_arith::int(b, Type::int(8), 1);
//! let sum = shirr_arith::binary(b, &shirr_arith::ADDI, one, one);
//! let op = module.defining_op(sum).unwrap();
//! assert_eq!(shirr_arith::scalar_op(&module, op), Some((ScalarOp::AddI, Flags::NONE)));
//! ```
//!
//! [`ScalarOp`]: shirr_scalar::ScalarOp

mod attrs;
mod bridge;
mod build;
mod casts;
mod constant;
pub mod families;
mod ops;
mod select;

use shirr_ir::Dialect;

pub use attrs::{FASTMATH, OVERFLOW};
pub use bridge::{scalar_op, state_for};
pub use build::*;
pub use constant::{CONSTANT, Constant};
pub use ops::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "arith",
    ops: &[constant::OPS, ops::OPS],
    enums: &[&FASTMATH, &OVERFLOW],
    ..Dialect::EMPTY
};
