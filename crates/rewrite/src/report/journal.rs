//! The rules that phases apply or decline.

use std::fmt::Display;

use shirr_ir::Loc;

/// One use or refusal of a rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// The rule's name.
    pub rule: &'static str,
    /// The op that it was tried on.
    pub loc: Loc,
    /// Why it was declined; `None` if it shaped the output.
    pub objection: Option<String>,
}

/// Emits a `tracing` event for each note, and keeps the note if it is recording.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    notes: Option<Vec<Note>>,
}

impl Journal {
    /// A journal that keeps its notes. The default one does not.
    pub fn recording() -> Self {
        Self { notes: Some(Vec::new()) }
    }

    /// Whether notes are kept, for callers that would have to work to make one.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.notes.is_some()
    }

    /// Notes that `rule` changed the op at `loc`. An alternative that lost on cost is no change.
    #[inline]
    pub fn applied(&mut self, rule: &'static str, loc: Loc) {
        tracing::debug!(rule, ?loc, "applied");
        if let Some(notes) = &mut self.notes {
            notes.push(Note { rule, loc, objection: None });
        }
    }

    /// Notes that `rule` left the op at `loc` alone. `why` completes "declined, because ..".
    #[inline]
    pub fn declined(&mut self, rule: &'static str, loc: Loc, why: impl Display) {
        tracing::trace!(rule, ?loc, %why, "declined");
        if let Some(notes) = &mut self.notes {
            notes.push(Note { rule, loc, objection: Some(why.to_string()) });
        }
    }

    /// The notes, oldest first.
    pub fn notes(&self) -> &[Note] {
        self.notes.as_deref().unwrap_or_default()
    }
}
