//! An interpreter for MLIR tensor programs.
