//! The MLIR `arith` dialect for shirr.
