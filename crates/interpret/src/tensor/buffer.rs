//! Element storage, and the record of which elements are undefined.

use shirr_ir::Op;
use shirr_scalar::{ScalarType, Word};

use crate::error::{Result, fault};

/// The most elements that one tensor may occupy. A splat or a broadcast occupies few.
pub const MAX_ELEMENTS: i64 = 1 << 28;

/// Whether a value is poison or uninitialised, and if so, which op made it so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Taint(u32);

impl Taint {
    pub(crate) const NONE: Self = Self(0);
    const ANONYMOUS: Self = Self(u32::MAX);

    pub(crate) fn new(origin: impl Into<Option<Op>>) -> Self {
        origin.into().map_or(Self::ANONYMOUS, |op| Self(op.as_u32() + 1))
    }

    pub(crate) fn is_set(self) -> bool {
        self != Self::NONE
    }

    pub(crate) fn or(self, other: Self) -> Self {
        if self.is_set() { self } else { other }
    }

    /// Fails if the taint is set. `action` says what the op does with the value.
    pub(crate) fn forbid(self, action: &str) -> Result<()> {
        if !self.is_set() {
            return Ok(());
        }
        let mut error = fault!(Undefined, "{action} a poison or uninitialised value");
        error.origin = (self != Self::ANONYMOUS).then(|| Op::from_u32(self.0 - 1));
        Err(error)
    }
}

/// One scalar value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Element {
    pub(crate) bits: u128,
    pub(crate) taint: Taint,
}

impl Element {
    pub(crate) fn index(value: i64) -> Self {
        ScalarType::Index.wrap(value.into()).into()
    }

    pub(crate) fn undefined(origin: impl Into<Option<Op>>) -> Self {
        Self { bits: 0, taint: Taint::new(origin) }
    }
}

impl From<u128> for Element {
    fn from(bits: u128) -> Self {
        Self { bits, taint: Taint::NONE }
    }
}

/// Values in the narrowest word that holds their type.
#[derive(Clone, Debug)]
pub(crate) enum Words {
    U32(Vec<u32>),
    U64(Vec<u64>),
    U128(Vec<u128>),
}

/// Evaluates `$body` with `$name` bound to the vector, whatever its word.
macro_rules! with_words {
    ($words:expr, $name:ident => $body:expr) => {
        match $words {
            $crate::tensor::Words::U32($name) => $body,
            $crate::tensor::Words::U64($name) => $body,
            $crate::tensor::Words::U128($name) => $body,
        }
    };
}

pub(crate) use with_words;

#[derive(Clone, Debug)]
pub(crate) struct Buffer {
    pub(crate) words: Words,
    /// One for each word, or none while all are defined.
    pub(crate) taints: Vec<Taint>,
}

impl Buffer {
    /// `count` zeros of `width` bits.
    pub(crate) fn zeroed(width: u32, count: i64) -> Result<Self> {
        if count > MAX_ELEMENTS {
            let limit = MAX_ELEMENTS;
            return Err(fault!(Limit, "needs {count} elements in memory; the limit is {limit}"));
        }
        let words = match width {
            0..=32 => Words::U32(vec![0; count as usize]),
            33..=64 => Words::U64(vec![0; count as usize]),
            _ => Words::U128(vec![0; count as usize]),
        };
        Ok(Self { words, taints: Vec::new() })
    }

    /// The number of bits in a word.
    pub(crate) fn width(&self) -> u32 {
        match self.words {
            Words::U32(_) => 32,
            Words::U64(_) => 64,
            Words::U128(_) => 128,
        }
    }

    pub(crate) fn len(&self) -> usize {
        with_words!(&self.words, words => words.len())
    }

    pub(crate) fn get(&self, position: usize) -> Element {
        fn widen(word: impl Word) -> u128 {
            word.into()
        }
        let bits = with_words!(&self.words, words => widen(words[position]));
        Element { bits, taint: self.taints.get(position).copied().unwrap_or_default() }
    }

    pub(crate) fn set(&mut self, position: usize, element: Element) {
        with_words!(&mut self.words, words => words[position] = Word::low(element.bits));
        if element.taint.is_set() || !self.taints.is_empty() {
            self.taints_mut()[position] = element.taint;
        }
    }

    pub(crate) fn taints_mut(&mut self) -> &mut [Taint] {
        self.taints.resize(self.len(), Taint::NONE);
        &mut self.taints
    }

    /// Drops the taints if none is set, so that readers take their fast path.
    pub(crate) fn forget_clear_taints(&mut self) {
        if !self.taints.iter().any(|taint| taint.is_set()) {
            self.taints = Vec::new();
        }
    }
}
