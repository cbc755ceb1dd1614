//! Punctuation, identifiers, strings and lists.

use std::borrow::Cow;
use std::fmt::Display;

use smallvec::SmallVec;

use super::{Parser, fail};
use crate::{Attr, Diagnostic, Loc, Name, Result};

const STARTS_WORD: u8 = 1;
const IN_WORD: u8 = 2;
/// May be in the name after `%`, `^`, `#` or `!`.
const IN_SUFFIX: u8 = 4;
/// White space, or the start of a comment.
const SKIPPED: u8 = 8;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => STARTS_WORD | IN_WORD | IN_SUFFIX,
            b'0'..=b'9' | b'$' | b'.' => IN_WORD | IN_SUFFIX,
            b'-' => IN_SUFFIX,
            b' ' | b'\t' | b'\n' | b'\r' | 0 | b'/' => SKIPPED,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is(byte: u8, class: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// Whether `text` can be written without quotes.
pub(in crate::text) fn is_identifier(text: &[u8]) -> bool {
    text.first().is_some_and(|&b| is(b, STARTS_WORD)) && text.iter().all(|&b| is(b, IN_WORD))
}

/// The start of `bytes`, for as long as `accepts` holds.
#[inline]
pub(super) fn prefix(bytes: &[u8], accepts: impl Fn(u8) -> bool) -> &[u8] {
    &bytes[..bytes.iter().position(|&byte| !accepts(byte)).unwrap_or(bytes.len())]
}

/// The text of a token that holds only ASCII.
pub(super) fn ascii(token: &[u8]) -> &str {
    str::from_utf8(token).expect("the token is ASCII")
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// The byte `offset` past the start of the next token; 0 past the end.
    #[inline]
    pub(super) fn byte(&self, offset: usize) -> u8 {
        self.text.get(self.at + offset).copied().unwrap_or(0)
    }

    /// The first byte of the next token, such as `%` or `@`; 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(0)
    }

    /// Moves past a token of `length` bytes, and on to the next.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.last_end = self.at + length;
        self.at = self.last_end;
        self.at += usize::from(self.peek() == b' ');
        if is(self.peek(), SKIPPED) {
            self.skip_space();
        }
    }

    fn skip_space(&mut self) {
        loop {
            self.at += prefix(self.rest(), |byte| byte != b'/' && is(byte, SKIPPED)).len();
            let rest = self.rest();
            if !rest.starts_with(b"//") {
                return;
            }
            self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        }
    }

    /// The current place, for [`Self::rewind`].
    pub(super) fn mark(&self) -> (usize, usize) {
        (self.at, self.last_end)
    }

    pub(super) fn rewind(&mut self, mark: (usize, usize)) {
        (self.at, self.last_end) = mark;
    }

    /// Whether the next token is this punctuation or keyword.
    #[inline]
    pub fn at(&self, token: &str) -> bool {
        match *token.as_bytes() {
            [b'-'] => self.peek() == b'-' && self.byte(1) != b'>',
            [b'{'] => self.peek() == b'{' && !self.rest().starts_with(b"{-#"),
            [byte] if !byte.is_ascii_alphabetic() => self.peek() == byte,
            [first, ..] => {
                self.peek() == first
                    && self.rest().starts_with(token.as_bytes())
                    && !(is(first, STARTS_WORD) && is(self.byte(token.len()), IN_WORD))
            }
            [] => true,
        }
    }

    /// Skips the next token if it is this punctuation or keyword.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.at(token);
        if is_next {
            self.advance(token.len());
        }
        is_next
    }

    /// Skips this punctuation or keyword.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    #[cold]
    fn expected_token(&self, token: &str) -> Box<Diagnostic> {
        let message = format_args!("expected '{token}'");
        if is_identifier(token.as_bytes()) && self.current.custom.is_some() {
            self.error(message)
        } else {
            self.expected(format_args!("'{token}'"))
        }
    }

    /// An error that says what should have come next. Like MLIR's, it points just past the last
    /// token, since the next may be lines away.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Box<Diagnostic> {
        let after = Loc::at(self.last_end);
        let Some(chunk) = self.rest()[..self.rest().len().min(4)].utf8_chunks().next() else {
            return Diagnostic::new(after, format_args!("expected {what}, but the input ends"));
        };
        let stray = match chunk.valid().chars().next() {
            Some(next) if next.is_ascii_graphic() => {
                return Diagnostic::new(after, format_args!("expected {what}"));
            }
            Some('\x1B') => "escape character, as in a terminal's colour codes".to_owned(),
            Some(next) if next.is_whitespace() => {
                format!("non-ASCII space U+{:04X}", u32::from(next))
            }
            Some(next) => format!("character U+{:04X}", u32::from(next)),
            None => format!("byte 0x{:02X}, which is not UTF-8 text", self.peek()),
        };
        Diagnostic::new(self.loc(), format_args!("unexpected {stray}; expected {what}"))
    }

    /// The identifier that is next, or nothing.
    #[inline]
    pub(super) fn word(&self) -> &'a [u8] {
        if is(self.peek(), STARTS_WORD) { prefix(self.rest(), |b| is(b, IN_WORD)) } else { &[] }
    }

    /// The next token, if it is an identifier.
    pub fn peek_keyword(&self) -> Option<&'a str> {
        Some(ascii(self.word())).filter(|word| !word.is_empty())
    }

    /// Any identifier.
    pub fn keyword(&mut self) -> Result<&'a str> {
        let word = self.peek_keyword().ok_or_else(|| self.expected("valid keyword"))?;
        self.advance(word.len());
        Ok(word)
    }

    /// The name after `%`, `^`, `#` or `!`, which is the next byte.
    #[inline]
    pub(super) fn suffix(&mut self) -> Result<&'a [u8]> {
        let rest = &self.rest()[1..];
        let name = if self.byte(1).is_ascii_digit() {
            prefix(rest, |byte| byte.is_ascii_digit())
        } else {
            prefix(rest, |byte| is(byte, IN_SUFFIX))
        };
        if name.is_empty() {
            let what = match self.peek() {
                b'%' => "SSA name",
                b'^' => "block name",
                b'#' => "attribute name",
                _ => "type identifier",
            };
            fail!(self.loc(), "invalid {what}");
        }
        self.advance(1 + name.len());
        Ok(name)
    }

    /// The bytes that a quoted string stands for.
    pub(super) fn string_bytes(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("string"));
        }
        let mut unescaped = Vec::new();
        let mut at = self.at + 1;
        loop {
            let rest = &self.text[at..];
            let run = &rest[..memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len())];
            at += run.len();
            let (byte, length) = match self.text[at..] {
                [b'"', ..] => {
                    self.advance(at + 1 - self.at);
                    if unescaped.is_empty() {
                        return Ok(run.into());
                    }
                    unescaped.extend_from_slice(run);
                    return Ok(unescaped.into());
                }
                [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', high, low, ..]
                    if let Ok([byte]) = const_hex::decode_to_array([high, low]) =>
                {
                    (byte, 3)
                }
                [b'\\', ..] => fail!(Loc::at(at), "unknown escape in string literal"),
                _ => fail!(Loc::at(at), "expected '\"' in string literal"),
            };
            unescaped.extend_from_slice(run);
            unescaped.push(byte);
            at += length;
        }
    }

    /// A quoted string.
    pub fn string(&mut self) -> Result<Attr> {
        Ok(Attr::bytes(&self.string_bytes()?, None))
    }

    /// An identifier or a quoted string.
    pub(super) fn name(&mut self, what: &str) -> Result<Name> {
        if self.peek() != b'"' {
            return self.keyword().map(Name::new).map_err(|_| self.expected(what));
        }
        let loc = self.loc();
        match str::from_utf8(&self.string_bytes()?) {
            Ok(text) => Ok(Name::new(text)),
            Err(_) => fail!(loc, "expected {what} in UTF-8"),
        }
    }

    /// `@name`.
    pub(super) fn symbol(&mut self) -> Result<Name> {
        if self.peek() != b'@' {
            return Err(self.error("expected valid '@'-identifier for symbol name"));
        }
        self.at += 1;
        self.last_end = self.at;
        self.name("symbol name")
    }

    /// `@name`, as a string.
    pub fn symbol_name(&mut self) -> Result<Attr> {
        Ok(Attr::string(self.symbol()?.as_str()))
    }

    /// `item, item`, with at least one.
    #[inline]
    pub fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 8]>> {
        let mut items = SmallVec::new();
        loop {
            items.push(item(self)?);
            if !self.eat(",") {
                return Ok(items);
            }
        }
    }

    /// `open item, item close`, with any number of items.
    #[inline]
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 8]>> {
        self.expect(open)?;
        let items = if self.at(close) { SmallVec::new() } else { self.separated(item)? };
        self.expect(close)?;
        Ok(items)
    }

    /// `open inner close`.
    #[inline]
    pub fn between<T>(
        &mut self,
        open: &str,
        close: &str,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        let value = inner(self)?;
        self.expect(close)?;
        Ok(value)
    }
}
