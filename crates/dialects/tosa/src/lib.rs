//! The MLIR `tosa` dialect for shirr.
