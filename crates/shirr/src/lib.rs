//! An MLIR-compatible tensor compiler.
