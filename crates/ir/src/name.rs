//! Interned identifiers.

use std::cmp::Ordering;
use std::fmt;

use crate::intern::interned;

interned! {
    /// An interned string: an attribute's key, a symbol or a resource's name. Orders as its text.
    Name(Box<str>)
}

impl Name {
    /// Interns `text`.
    pub fn new(text: &str) -> Self {
        Self::intern_with(text, |name, text| &**name == *text, Box::from)
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.value()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
