//! The MLIR `hal` dialect for shirr.
