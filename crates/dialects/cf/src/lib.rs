//! The MLIR `cf` dialect for shirr.
