//! Dialects, and the registry that finds their parts by name.

use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::{Attr, EnumDef, OpDef, Parser, Printer, Result, Spelling, builtin};

/// A dialect's type or attribute, which holds a list of attributes as its parameters.
pub struct Parametric {
    /// What follows `!` or `#`, such as `tosa.shape`.
    pub name: &'static str,
    /// Its names in other spellings.
    pub aliases: &'static [(&'static str, Spelling)],
    /// With its `#` or `!`, the alias that it is printed by, such as `#layout`; empty for none.
    pub alias_name: &'static str,
    /// Reads all that follows the name, with the angle brackets.
    pub parse: fn(&mut Parser<'_>) -> Result<Vec<Attr>>,
    /// Writes all that follows the name.
    pub print: fn(&mut Printer<'_>, &[Attr]),
}

impl Parametric {
    /// Its name in a spelling.
    pub fn name_in(&self, spelling: Spelling) -> &'static str {
        super::spelled(self.name, self.aliases, spelling)
    }
}

impl PartialEq for Parametric {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Parametric {}

impl Hash for Parametric {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Parametric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A named set of ops, with their attributes and types.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// The prefix of its ops' names.
    pub name: &'static str,
    /// Its ops, in one list for each family.
    pub ops: &'static [&'static [&'static OpDef]],
    /// Its enumerations.
    pub enums: &'static [&'static EnumDef],
    /// Its types.
    pub types: &'static [&'static Parametric],
    /// Its attributes, other than enumerations.
    pub attrs: &'static [&'static Parametric],
    /// Whether it defines only part of the upstream dialect. The other types and attributes are
    /// then kept as text, and the other ops count as unregistered.
    pub is_partial: bool,
    /// Ops that no longer exist, each with what to tell the user.
    pub retired: &'static [(&'static str, &'static str)],
}

impl Dialect {
    /// A dialect with nothing, to complete a definition with `..Dialect::EMPTY`.
    pub const EMPTY: Self = Self {
        name: "",
        ops: &[],
        enums: &[],
        types: &[],
        attrs: &[],
        is_partial: false,
        retired: &[],
    };
}

/// The dialects that a parser knows. The builtin dialect is always among them.
pub struct Registry {
    dialects: Vec<&'static Dialect>,
    ops: FxHashMap<&'static [u8], (&'static OpDef, Spelling)>,
}

impl Registry {
    /// Registers `dialects`.
    pub fn new(dialects: &[&'static Dialect]) -> Self {
        let dialects = [&[&builtin::DIALECT], dialects].concat();
        let mut registry = Self { dialects, ops: FxHashMap::default() };
        let aliases = registry.ops().flat_map(|def| {
            def.aliases.iter().map(move |&(name, spelling)| (name.as_bytes(), (def, spelling)))
        });
        let names = registry.ops().map(|def| (def.name.as_bytes(), (def, Spelling::Llvm22)));
        registry.ops = aliases.chain(names).collect();
        registry
    }

    /// The dialects, in the order of their registration.
    pub fn dialects(&self) -> &[&'static Dialect] {
        &self.dialects
    }

    /// The dialect called `name`.
    pub fn dialect(&self, name: &str) -> Option<&'static Dialect> {
        self.dialects.iter().copied().find(|dialect| dialect.name == name)
    }

    /// Every op, in the order of registration.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpDef> {
        self.dialects.iter().flat_map(|dialect| dialect.ops).flat_map(|family| *family).copied()
    }

    /// The op that has `name` in some spelling, and that spelling.
    pub fn op(&self, name: impl AsRef<[u8]>) -> Option<(&'static OpDef, Spelling)> {
        self.ops.get(name.as_ref()).copied()
    }
}
