//! The MLIR `tensor` dialect for shirr.
