//! The MLIR `func` dialect for shirr.
