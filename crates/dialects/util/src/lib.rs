//! The MLIR `util` dialect for shirr.
