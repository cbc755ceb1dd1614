//! The MLIR `util` dialect for shirr.

use shirr_ir::Dialect;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect { name: "util", ..Dialect::EMPTY };
