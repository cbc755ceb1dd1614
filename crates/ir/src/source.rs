//! Input text, and the lines and columns of places in it.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use crate::Loc;

/// A named text, and the part of it to read.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The name in diagnostics and locations.
    pub name: Arc<str>,
    /// The whole file. Large constants stay as slices of it.
    pub text: Bytes,
    /// The bytes to read. Lines count from the start of the file.
    pub range: Range<usize>,
}

/// A line and a column in bytes, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Source {
    /// The whole of `text`.
    pub fn new(name: &str, text: impl Into<Bytes>) -> Self {
        let text = text.into();
        Self { name: name.into(), range: 0..text.len(), text }
    }

    /// The parts between occurrences of `marker`, such as `// -----`. A marker that is a comment
    /// takes the rest of its line with it.
    pub fn split(&self, marker: &str) -> Vec<Self> {
        let (mut parts, mut rest) = (Vec::new(), self.clone());
        while let Some(at) =
            memchr::memmem::find(rest.bytes(), marker.as_bytes()).filter(|_| !marker.is_empty())
        {
            parts.push(Self { range: rest.range.start..rest.range.start + at, ..self.clone() });
            rest.range.start += at + marker.len();
            if marker.starts_with("//") {
                rest.range.start += memchr::memchr(b'\n', rest.bytes()).unwrap_or(rest.range.len());
            }
        }
        parts.push(rest);
        parts
    }

    /// The bytes to read.
    pub fn bytes(&self) -> &[u8] {
        &self.text[self.range.clone()]
    }

    /// Where `loc` is. This scans the text before it.
    pub fn position(&self, loc: Loc) -> Option<Position> {
        let before = self.text.get(..loc.offset()?)?;
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        Some(Position { line, column: 1 + before.len() - line_start })
    }
}

/// The line starts of a text, for finding many positions.
pub struct Lines {
    /// The number of the first line that is indexed.
    first: usize,
    starts: Vec<usize>,
}

impl Lines {
    /// Indexes the part of `source` that is read.
    pub fn new(source: &Source) -> Self {
        let start = source.range.start;
        let first = source.position(Loc::at(start)).expect("the range is within the text");
        let later = memchr::memchr_iter(b'\n', source.bytes()).map(|at| start + at + 1);
        Self {
            first: first.line,
            starts: [start + 1 - first.column].into_iter().chain(later).collect(),
        }
    }

    /// Where `loc` is.
    pub fn position(&self, loc: Loc) -> Option<Position> {
        let offset = loc.offset()?;
        let index = self.starts.partition_point(|&start| start <= offset).checked_sub(1)?;
        Some(Position { line: self.first + index, column: 1 + offset - self.starts[index] })
    }
}
