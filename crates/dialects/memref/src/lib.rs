//! The MLIR `memref` dialect for shirr.
