//! The IR core of shirr: arenas, interned types and attributes, the verifier and MLIR text.
