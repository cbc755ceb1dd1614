//! The MLIR `index` dialect for shirr.
