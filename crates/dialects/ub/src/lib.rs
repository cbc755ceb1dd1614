//! The MLIR `ub` dialect for shirr.

use shirr_ir::Dialect;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect { name: "ub", ..Dialect::EMPTY };
