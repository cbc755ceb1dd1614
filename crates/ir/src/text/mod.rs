//! MLIR text, in and out.

/// How an op is written.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// Only in generic form.
    Generic,
    /// By a string in MLIR's declarative format notation.
    Format(&'static str),
}
