//! Lowers TOSA computations to Linalg.
