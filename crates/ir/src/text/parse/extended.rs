//! What follows `#` and `!`: aliases, and the types and attributes of dialects.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{ascii, is_identifier, prefix};
use super::{Parser, fail};
use crate::text::foreign;
use crate::{
    Attr, AttrData, Dialect, Loc, Name, Parametric, Result, Spelling, Type, TypeData, limits,
};

/// A defined alias. A type is held as a type attribute.
#[derive(Clone)]
struct Alias {
    value: Attr,
    /// How many levels it adds where it is used.
    depth: u32,
    /// How much text it stands for.
    size: usize,
}

/// The aliases defined so far.
#[derive(Default)]
pub(super) struct Aliases<'a> {
    defined: FxHashMap<(u8, &'a [u8]), Alias>,
    /// How much text all uses so far stand for.
    pub expanded: usize,
}

impl Aliases<'_> {
    pub fn attr(&self, name: &[u8]) -> Option<Attr> {
        self.defined.get(&(b'#', name)).map(|alias| alias.value)
    }
}

impl<'a> Parser<'a> {
    /// `#name = attribute` or `!name = type`.
    pub(super) fn alias_definition(&mut self) -> Result<()> {
        let (loc, sigil, name) = (self.loc(), self.peek(), self.suffix()?);
        let what = if sigil == b'#' { "attribute" } else { "type" };
        if self.aliases.defined.contains_key(&(sigil, name)) {
            fail!(loc, "redefinition of {what} alias id '{}'", ascii(name));
        }
        if name.contains(&b'.') {
            fail!(loc, "{what} names with a '.' are reserved for dialect-defined names");
        }
        self.expect("=")?;
        let (start, before) = (self.at, self.aliases.expanded);
        self.deepest = 0;
        let value =
            self.nested(|p| if sigil == b'#' { p.attr() } else { p.ty().map(Attr::from) })?;
        let inner = std::mem::replace(&mut self.aliases.expanded, before) - before;
        let alias = Alias { value, depth: self.deepest - 1, size: inner + self.last_end - start };
        self.aliases.defined.insert((sigil, name), alias);
        Ok(())
    }

    fn use_alias(&mut self, sigil: u8, name: &'a [u8], loc: Loc) -> Result<Attr> {
        let Some(Alias { value, depth, size }) = self.aliases.defined.get(&(sigil, name)).cloned()
        else {
            fail!(loc, "undefined symbol alias id '{}'", ascii(name));
        };
        self.reach(depth)?;
        self.aliases.expanded += size;
        let limit = limits::alias_expansion(self.module.source.range.len());
        if self.aliases.expanded > limit {
            fail!(loc, "nested aliases expand to more than {} MiB of text", limit >> 20);
        }
        Ok(value)
    }

    /// Whether the name just read is an alias, and not a dialect's.
    fn is_alias(&self, name: &[u8]) -> bool {
        !name.contains(&b'.') && self.text.get(self.last_end) != Some(&b'<')
    }

    /// What starts with `!`.
    pub(super) fn extended_type(&mut self) -> Result<Type> {
        self.memoized(
            b'>',
            |parser| &mut parser.type_memo,
            |parser| {
                let (loc, name) = (parser.loc(), parser.suffix()?);
                if parser.is_alias(name) {
                    return Ok(parser
                        .use_alias(b'!', name, loc)?
                        .as_type()
                        .expect("`!` names a type"));
                }
                let name = ascii(name);
                Ok(Type::new(match parser.parametric(name, |dialect| dialect.types) {
                    Some(def) => TypeData::Dialect { def, parameters: (def.parse)(parser)? },
                    None => TypeData::Opaque(parser.opaque("type", name, loc)?),
                }))
            },
        )
    }

    /// What starts with `#`.
    pub(super) fn extended_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let (loc, name) = (self.loc(), self.suffix()?);
        if self.is_alias(name) {
            return self.use_alias(b'#', name, loc);
        }
        let name = ascii(name);
        self.nested(|parser| {
            // `#dialect<mnemonic ..>` is the long way to write `#dialect.mnemonic ..`.
            let start = parser.mark();
            let known = if name.contains('.') {
                parser.known_attr(name)?
            } else if parser.eat("<")
                && let Ok(mnemonic) = parser.keyword()
                && let Some(attr) = parser.known_attr(&format!("{name}.{mnemonic}"))?
            {
                parser.expect(">")?;
                Some(attr)
            } else {
                None
            };
            if let Some(attr) = known {
                return Ok(attr);
            }
            parser.rewind(start);
            let text = parser.opaque("attribute", name, loc)?;
            Ok(Attr::new(AttrData::Opaque { text, ty: parser.attr_type(ty)? }))
        })
    }

    /// The rest of an attribute of a registered dialect, if `name` is one.
    fn known_attr(&mut self, name: &str) -> Result<Option<Attr>> {
        let mut enums = self.registry.dialects().iter().flat_map(|dialect| dialect.enums);
        if let Some(def) = enums.find(|def| def.name == name) {
            let value =
                if self.at("<") { self.between("<", ">", |p| p.case(def)) } else { self.case(def) };
            return Ok(Some(Attr::case(def, value?)));
        }
        let Some(def) = self.parametric(name, |dialect| dialect.attrs) else { return Ok(None) };
        Ok(Some(Attr::new(AttrData::Dialect { def, parameters: (def.parse)(self)? })))
    }

    fn parametric(
        &mut self,
        name: &str,
        list: fn(&Dialect) -> &'static [&'static Parametric],
    ) -> Option<&'static Parametric> {
        let mut all = self.registry.dialects().iter().flat_map(|dialect| list(dialect));
        let (def, spelling) = all.find_map(|&def| {
            let mut names =
                [(def.name, Spelling::Llvm22)].into_iter().chain(def.aliases.iter().copied());
            names.find(|own| own.0 == name).map(|own| (def, own.1))
        })?;
        self.notice(spelling);
        Some(def)
    }

    /// The text of a type or attribute that no registered dialect defines.
    fn opaque(&mut self, what: &str, name: &str, loc: Loc) -> Result<Name> {
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        match self.registry.dialect(dialect) {
            Some(own) if !own.is_partial => {
                fail!(loc, "unknown {what} `{mnemonic}` in dialect `{dialect}`")
            }
            None if !self.options.allow_unregistered && !foreign::is_known_dialect(dialect) => {
                fail!(
                    loc,
                    "{what} '{name}' created with unregistered dialect; use --allow-unregistered-dialect to keep it as text"
                )
            }
            _ => {}
        }
        let body = if self.text.get(self.last_end) == Some(&b'<') {
            self.opaque_body()?
        } else {
            Vec::new()
        };
        let Ok(body) = String::from_utf8(body) else { fail!(loc, "expected {what} in UTF-8") };
        // MLIR prints `#dialect<word>` and `#dialect<word<..>>` in the short way.
        if let Some(inner) = body.get(1..body.len().max(1) - 1).filter(|_| !name.contains('.')) {
            let (word, rest) = inner.split_at(inner.find('<').unwrap_or(inner.len()));
            let is_word =
                is_identifier(word.as_bytes()) && !word.starts_with('_') && !word.contains('$');
            if is_word && (rest.is_empty() || rest.ends_with('>')) {
                return Ok(Name::new(&format!("{name}.{inner}")));
            }
        }
        Ok(Name::new(&format!("{name}{body}")))
    }

    /// Balanced text from `<` to `>`. Aliases in it are written out, as their definitions will go.
    fn opaque_body(&mut self) -> Result<Vec<u8>> {
        let (mut body, mut closers) = (Vec::new(), Vec::new());
        loop {
            let (start, loc) = (self.at, self.loc());
            let token: Range<usize> = match *self.rest() {
                [] => {
                    fail!(Loc::at(self.last_end), "unbalanced '<' character in pretty dialect name")
                }
                [b'"', ..] => self.string_bytes().map(|_| start..self.last_end)?,
                [b'-', b'>', ..] => start..start + 2,
                [b'>', b'=', ..] if closers.last() == Some(&b')') => start..start + 2,
                [b'<', b'=', ..] if closers.last() == Some(&b')') => start..start + 2,
                [open @ (b'<' | b'[' | b'(' | b'{'), ..] => {
                    closers.push(if open == b'(' { b')' } else { open + 2 });
                    start..start + 1
                }
                [close @ (b'>' | b']' | b')' | b'}'), ..] => {
                    if closers.pop() != Some(close) {
                        fail!(
                            loc,
                            "unbalanced '{}' character in pretty dialect name",
                            close as char
                        );
                    }
                    start..start + 1
                }
                [sigil @ (b'#' | b'!'), ..] => {
                    let name = prefix(&self.rest()[1..], |b| {
                        b.is_ascii_alphanumeric() || b"_$.".contains(&b)
                    });
                    let end = start + 1 + name.len();
                    if self.text.get(end) != Some(&b'<')
                        && self.aliases.defined.contains_key(&(sigil, name))
                    {
                        let value = self.use_alias(sigil, name, loc)?;
                        body.extend(self.module.show(value).bytes());
                        end..end
                    } else {
                        start..end
                    }
                }
                _ => start..start + 1,
            };
            self.at = token.end;
            body.extend_from_slice(&self.text[token]);
            if closers.is_empty() {
                self.advance(0);
                return Ok(body);
            }
        }
    }
}
