//! The MLIR `ub` dialect for shirr.
