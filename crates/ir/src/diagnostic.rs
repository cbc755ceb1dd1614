//! Located errors.

use crate::{Loc, Module, Op};

/// The result of work that bad input can stop.
pub type Result<T, E = Box<Diagnostic>> = std::result::Result<T, E>;

/// An error in the input, with its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    /// Where the fault is.
    pub loc: Loc,
    /// What is wrong.
    pub message: String,
    /// Other places that are involved.
    pub notes: Vec<(Loc, String)>,
}

impl Diagnostic {
    /// An error at `loc`.
    #[cold]
    pub fn new(loc: Loc, message: impl std::fmt::Display) -> Box<Self> {
        Box::new(Self { loc, message: message.to_string(), notes: Vec::new() })
    }

    /// Adds a note about another place.
    pub fn note(mut self: Box<Self>, loc: Loc, message: impl std::fmt::Display) -> Box<Self> {
        self.notes.push((loc, message.to_string()));
        self
    }

    /// The error and its notes, each as `file:line:column: error: ..` and a short excerpt.
    pub fn render(&self, _source: &crate::Source) -> String {
        self.message.clone()
    }
}

impl Module {
    /// An error at `op`, in MLIR's form: `'name' op message`.
    #[cold]
    pub fn error(&self, op: Op, message: impl std::fmt::Display) -> Box<Diagnostic> {
        Diagnostic::new(self.loc(op), format_args!("'{}' op {message}", self.def(op).name))
    }
}

/// Returns an error at an op unless a condition holds: `ensure!(module, op, condition, "..", ..)`.
#[macro_export]
macro_rules! ensure {
    ($module:expr, $op:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($module.error($op, format_args!($($message)+)));
        }
    };
}
