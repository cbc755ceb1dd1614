//! Lowers TOSA constants and scaling to arith.
