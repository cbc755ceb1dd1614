//! The MLIR `scf` dialect for shirr.
