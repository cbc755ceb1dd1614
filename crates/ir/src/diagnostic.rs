//! Located errors.

use crate::{Loc, Location, Module, Op, Position, Source};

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
    /// The faults that were found in other functions.
    pub others: Vec<Diagnostic>,
}

impl Diagnostic {
    /// An error at `loc`.
    #[cold]
    pub fn new(loc: Loc, message: impl std::fmt::Display) -> Box<Self> {
        Box::new(Self { loc, message: message.to_string(), notes: Vec::new(), others: Vec::new() })
    }

    /// Adds a note about another place.
    pub fn note(mut self: Box<Self>, loc: Loc, message: impl std::fmt::Display) -> Box<Self> {
        self.notes.push((loc, message.to_string()));
        self
    }

    /// The kind, place and text of each error and note.
    pub(crate) fn messages(&self) -> impl Iterator<Item = (&'static str, Loc, &str)> {
        [self].into_iter().chain(&self.others).flat_map(|error| {
            let notes = error.notes.iter().map(|note| ("note", note.0, note.1.as_str()));
            [("error", error.loc, error.message.as_str())].into_iter().chain(notes)
        })
    }

    /// The errors and their notes, each as `file:line:column: error: ..` and a short excerpt.
    pub fn render(&self, source: &Source) -> String {
        self.messages().map(|(kind, loc, message)| render_one(source, loc, kind, message)).collect()
    }
}

fn render_one(source: &Source, loc: Loc, kind: &str, message: &str) -> String {
    /// How much of a message is shown, and how much of a line on each side of the place.
    const MESSAGE: usize = 2000;
    const CONTEXT: usize = 80;
    let ellipsis = |is_cut| if is_cut { "..." } else { "" };

    let shown = &message[..message.floor_char_boundary(MESSAGE)];
    let message = format!("{kind}: {shown}{}", ellipsis(shown.len() < message.len()));
    let (Some(offset), Some(Position { line, column })) = (loc.offset(), source.position(loc))
    else {
        return format!("{}: {message}\n", source.name);
    };
    let printable = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes).replace('\t', " ");
        text.replace(char::is_control, "\u{FFFD}")
    };
    let before = printable(&source.text[offset - CONTEXT.min(column - 1)..offset]);
    let before = format!("{}{before}", ellipsis(column - 1 > CONTEXT));
    let rest = &source.text[offset..source.text.len().min(offset + CONTEXT + 1)];
    let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    let after = printable(&rest[..length.min(CONTEXT)]) + ellipsis(length > CONTEXT);
    let indent = " ".repeat(before.chars().count());
    format!("{}:{line}:{column}: {message}\n{before}{after}\n{indent}^\n", source.name)
}

impl Module {
    /// An error at `op`, in MLIR's form: `'name' op message`.
    #[cold]
    pub fn error(&self, op: Op, message: impl std::fmt::Display) -> Box<Diagnostic> {
        let (loc, name) = (self.loc(op), self.def(op).name_in(self.spelling(op)));
        let error = Diagnostic::new(loc, format_args!("'{name}' op {message}"));
        match self.location(loc).filter(|own| own.as_location() != Some(&Location::Unknown)) {
            Some(origin) => error.note(Loc::UNKNOWN, format_args!("the op comes from {origin}")),
            None => error,
        }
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
