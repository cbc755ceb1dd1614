//! Lowers TOSA data movement to the tensor dialect.
