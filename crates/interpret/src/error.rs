//! Why a program has no result.

use std::fmt::Display;

use shirr_ir::{Diagnostic, Loc, Module, Op};

/// The result of running something.
pub type Result<T, E = Box<Error>> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The program's behaviour is undefined on these inputs.
    Undefined,
    /// Each pair of run-time extents should have been equal.
    Extents(Vec<(i64, i64)>),
    /// An op or a type has no meaning to the interpreter.
    Unsupported,
    /// The run needs more memory or time than is allowed.
    Limit,
    /// The caller's entry point or inputs do not fit the program.
    Input,
}

/// A failed run.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The broad cause.
    pub kind: ErrorKind,
    /// What went wrong, as the rest of a sentence about `op`.
    pub message: String,
    /// The op that failed.
    pub op: Option<Op>,
    /// The op that made the undefined value on which it failed.
    pub origin: Option<Op>,
}

impl Error {
    /// An error that blames no op yet. The interpreter fills in the one that was running.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Display) -> Box<Self> {
        Box::new(Self { kind, message: message.to_string(), op: None, origin: None })
    }

    /// Blames `op`, unless an op inside it is blamed already.
    pub(crate) fn at(mut self: Box<Self>, op: impl Into<Option<Op>>) -> Box<Self> {
        self.op = self.op.or(op.into());
        self
    }

    /// The error as a located message.
    pub fn diagnostic(&self, module: &Module) -> Box<Diagnostic> {
        let diagnostic = match self.op {
            Some(op) => module.error(op, &self.message),
            None => Diagnostic::new(Loc::UNKNOWN, &self.message),
        };
        let Some(origin) = self.origin else { return diagnostic };
        let name = module.def(origin).name;
        diagnostic.note(module.loc(origin), format_args!("the value comes from this '{name}'"))
    }
}

/// Builds an error of a kind: `fault!(Undefined, "..", ..)`.
macro_rules! fault {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)+))
    };
}

/// Returns an [`ErrorKind::Undefined`] error unless a condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::error::fault!(Undefined, $($message)+));
        }
    };
}

pub(crate) use {fault, require};

/// Fails unless each pair of extents, as found and as expected, is equal.
pub(crate) fn require_extents(pairs: impl IntoIterator<Item = (i64, i64)>) -> Result<()> {
    let unequal: Vec<_> = pairs.into_iter().filter(|(found, expected)| found != expected).collect();
    let Some(&(found, expected)) = unequal.first() else { return Ok(()) };
    let message = format!("expected an extent of {expected} at run time, got {found}");
    Err(Error::new(ErrorKind::Extents(unequal), message))
}

/// Fails unless two shapes are equal.
pub(crate) fn require_shape(found: &[i64], expected: &[i64]) -> Result<()> {
    let (rank, expected_rank) = (found.len(), expected.len());
    require!(rank == expected_rank, "expected rank {expected_rank} at run time, got rank {rank}");
    require_extents(found.iter().copied().zip(expected.iter().copied()))
}
