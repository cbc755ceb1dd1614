//! The MLIR `scf` dialect for shirr: structured control flow.
//!
//! ```
//! use shirr_ir::{Builder, Loc, Module, Type};
//!
//! let mut module = Module::new();
//! let (_, block) = module.create_body([Type::bool(), Type::index(), Type::index()]);
//! let [condition, x, y] = module.arguments(block).try_into().unwrap();
//! let b = &mut Builder::at_end(&mut module, block, Loc::UNKNOWN);
//! let choice = shirr_scf::if_(b, condition, |_| [x], |_| [y]);
//! assert_eq!(module.ty(module.result(choice)), Type::index());
//! ```

mod branches;
mod carried;
mod forall;
mod loops;
mod parallel;

use shirr_ir::Dialect;

pub use branches::*;
pub use carried::{YIELD, Yield};
pub use forall::*;
pub use loops::*;
pub use parallel::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "scf",
    ops: &[branches::OPS, carried::OPS, forall::OPS, loops::OPS, parallel::OPS],
    ..Dialect::EMPTY
};
