//! The MLIR `func` dialect for shirr.
//!
//! ```
//! use shirr_func::Func;
//! use shirr_ir::{Builder, Loc, Module, Type};
//!
//! let mut module = Module::new();
//! let body = module.body(module.root()).unwrap();
//! let b = &mut Builder::at_end(&mut module, body, Loc::UNKNOWN);
//! let op = shirr_func::func(b, "identity", &[Type::index()], |_, arguments| arguments.to_vec());
//! assert_eq!(Func::of(&module, op).unwrap().result_types(), [Type::index()]);
//! ```

mod calls;
mod function;
mod signature;

use shirr_ir::Dialect;

pub use calls::*;
pub use function::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect =
    Dialect { name: "func", ops: &[function::OPS, calls::OPS], ..Dialect::EMPTY };
