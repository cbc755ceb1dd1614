//! The MLIR `affine` dialect for shirr.

use shirr_ir::Dialect;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect { name: "affine", ..Dialect::EMPTY };
