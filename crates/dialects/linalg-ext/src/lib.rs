//! The MLIR `iree_linalg_ext` dialect for shirr.

use shirr_ir::Dialect;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect { name: "iree_linalg_ext", ..Dialect::EMPTY };
