//! The MLIR `linalg` dialect for shirr.

use shirr_ir::Dialect;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect { name: "linalg", ..Dialect::EMPTY };
