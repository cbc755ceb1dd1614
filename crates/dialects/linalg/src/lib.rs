//! The MLIR `linalg` dialect for shirr.
