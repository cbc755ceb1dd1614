//! The MLIR `math` dialect for shirr.
