//! The MLIR `flow` dialect for shirr.
