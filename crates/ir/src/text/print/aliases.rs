//! Aliases such as `#map1` and `#loc3`.
//!
//! MLIR numbers aliases by how deep other aliases lie inside them, and then by first use. They get
//! their numbers here as they are met; in the rare file where depth changes that order, the ops are
//! written a second time.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Printer;
use super::attrs::TypeSuffix;
use crate::{Attr, AttrData, Location, Type, TypeData};

/// A type or an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Type(Type),
    Attr(Attr),
}

impl Item {
    /// The name of its alias without the number, if it gets one.
    fn family(self) -> Option<&'static str> {
        let name = match self {
            Self::Type(ty) => match ty.data() {
                TypeData::Tuple(members) if members.len() > 16 => "!tuple",
                TypeData::Dialect { def, .. } => def.alias_name,
                _ => "",
            },
            Self::Attr(attr) => match attr.data() {
                AttrData::Distinct { referent, .. } if *referent.data() != AttrData::Unit => {
                    "#distinct"
                }
                AttrData::Location(_) => "#loc",
                AttrData::Map(_) => "#map",
                AttrData::Set(_) => "#set",
                AttrData::Dialect { def, .. } => def.alias_name,
                _ => "",
            },
        };
        Some(name).filter(|name| !name.is_empty())
    }

    /// The types and attributes that are printed inside it.
    fn children(self) -> SmallVec<[Self; 4]> {
        let types = |types: &[Type]| types.iter().copied().map(Self::Type).collect::<SmallVec<_>>();
        let attrs = |attrs: &[Attr]| attrs.iter().copied().map(Self::Attr).collect::<SmallVec<_>>();
        let with = |element, rest: [Option<Attr>; 2]| {
            [Self::Type(element)]
                .into_iter()
                .chain(rest.into_iter().flatten().map(Self::Attr))
                .collect()
        };
        match self {
            Self::Type(ty) => match *ty.data() {
                TypeData::Tuple(ref members) => types(members),
                TypeData::Function { ref inputs, ref results } => {
                    types(&[&inputs[..], results].concat())
                }
                TypeData::Tensor { element, encoding, .. } => with(element, [encoding, None]),
                TypeData::MemRef { element, layout, space, .. } => with(element, [layout, space]),
                TypeData::Dialect { ref parameters, .. } => attrs(parameters),
                _ => SmallVec::new(),
            },
            Self::Attr(attr) => match *attr.data() {
                AttrData::Type(ty) => types(&[ty]),
                AttrData::Array(ref items) => attrs(items),
                AttrData::Dict(dict) => {
                    dict.entries().iter().map(|entry| Self::Attr(entry.1)).collect()
                }
                AttrData::Distinct { referent, .. } => attrs(&[referent]),
                AttrData::Dialect { ref parameters, .. } => attrs(parameters),
                AttrData::Location(Location::Named { child, .. })
                    if child.as_location() != Some(&Location::Unknown) =>
                {
                    attrs(&[child])
                }
                AttrData::Location(Location::CallSite { callee, caller }) => {
                    attrs(&[callee, caller])
                }
                AttrData::Location(Location::Fused { ref parts, metadata }) => {
                    metadata.iter().chain(parts).copied().map(Self::Attr).collect()
                }
                _ => types(attr.ty().as_slice()),
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    /// The family and the number of its alias.
    alias: Option<(&'static str, u32)>,
    /// 0 if there is no alias in or on it.
    depth: u32,
    /// Whether only ops' locations use it, so that it can be defined at the end of the file.
    is_late: bool,
}

/// Everything that was printed so far.
#[derive(Default)]
pub(super) struct Aliases {
    entries: IndexMap<Item, Entry, FxBuildHasher>,
    counts: Counts,
}

/// How many aliases each family has.
type Counts = FxHashMap<&'static str, u32>;

fn next_number(counts: &mut Counts, family: &'static str) -> (&'static str, u32) {
    (family, *counts.entry(family).and_modify(|last| *last += 1).or_insert(0))
}

impl Aliases {
    /// Records a use of `item`, and gives its depth.
    pub fn visit(&mut self, item: Item, is_late: bool) -> u32 {
        if let Some(entry) = self.entries.get_mut(&item) {
            let depth = entry.depth;
            if entry.is_late && !is_late {
                entry.is_late = false;
                for child in item.children() {
                    self.visit(child, false);
                }
            }
            return depth;
        }
        let alias = item.family().map(|family| next_number(&mut self.counts, family));
        let children = item.children();
        if alias.is_none() && children.is_empty() {
            return 0;
        }
        let position = self.entries.insert_full(item, Entry { alias, depth: 0, is_late }).0;
        let deepest =
            children.into_iter().map(|child| self.visit(child, is_late)).max().unwrap_or(0);
        self.entries[position].depth =
            if deepest > 0 { deepest + 1 } else { alias.is_some().into() };
        self.entries[position].depth
    }

    /// Gives the aliases their final order and numbers, and says whether any number changed.
    pub fn settle(&mut self) -> bool {
        self.entries.sort_by_cached_key(|_, entry| (entry.depth, entry.alias.map(|alias| alias.0)));
        let (mut counts, mut changed) = (Counts::default(), false);
        for alias in self.entries.values_mut().filter_map(|entry| entry.alias.as_mut()) {
            let settled = next_number(&mut counts, alias.0);
            changed |= std::mem::replace(alias, settled) != settled;
        }
        changed
    }
}

impl Printer<'_> {
    /// Records a use of `item`, and writes its alias if it has one.
    pub(super) fn alias(&mut self, item: Item) -> bool {
        // An item with no alias needs no record: what is inside it comes here when it is written.
        if self.options.local_scope || item.family().is_none() {
            return false;
        }
        self.aliases.visit(item, self.is_writing_late);
        self.known_alias(item)
    }

    /// Writes the alias of `item`, if it has one already.
    pub(super) fn known_alias(&mut self, item: Item) -> bool {
        let Some((family, number)) = self.aliases.entries.get(&item).and_then(|entry| entry.alias)
        else {
            return false;
        };
        self.str(family);
        if number > 0 {
            self.int(number.into());
        }
        true
    }

    /// The definitions of the aliases that go at the start of the file, or of those at its end.
    pub(super) fn alias_definitions(&mut self, is_late: bool) {
        let is_due = |entry: &Entry| entry.alias.is_some() && entry.is_late == is_late;
        let due: Vec<Item> =
            self.aliases.entries.iter().filter(|pair| is_due(pair.1)).map(|pair| *pair.0).collect();
        self.is_writing_late = is_late;
        for item in due {
            self.known_alias(item);
            match item {
                Item::Type(ty) => self.str(" = ").type_in_full(ty),
                Item::Attr(attr) => self.str(" = ").attr_in_full(attr, TypeSuffix::Always),
            }
            .str("\n");
        }
    }
}
