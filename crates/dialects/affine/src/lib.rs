//! The MLIR `affine` dialect for shirr.
