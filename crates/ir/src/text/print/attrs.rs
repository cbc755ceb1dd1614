//! Attributes, dictionaries and locations.

use super::Printer;
use super::aliases::Item;
use crate::text::{PROPERTIES, float};
use crate::{
    Attr, AttrData, AttrForm, EnumDef, FloatKind, Location, Name, Op, SEGMENT_SIZES, Type, TypeData,
};

/// When `: type` follows an attribute.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Unless the literal alone implies the type: `i64` or `f64`.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// An attribute.
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.memoized(
            attr,
            |printer| &mut printer.written_attrs,
            |printer| {
                printer.attr_with(attr, TypeSuffix::Always);
            },
        )
    }

    /// An attribute without `: type`.
    pub fn attr_without_type(&mut self, attr: Attr) -> &mut Self {
        self.attr_with(attr, TypeSuffix::Never)
    }

    pub(super) fn attr_with(&mut self, attr: Attr, suffix: TypeSuffix) -> &mut Self {
        if self.alias(Item::Attr(attr)) { self } else { self.attr_in_full(attr, suffix) }
    }

    pub(super) fn attr_in_full(&mut self, attr: Attr, suffix: TypeSuffix) -> &mut Self {
        let start = self.out.len();
        self.literal(attr);
        let Some(ty) = attr.ty().filter(|ty| !ty.is_bool() || attr.as_i128().is_none()) else {
            return self;
        };
        let is_default = || match attr.data() {
            AttrData::Int { .. } => ty == Type::int(64),
            AttrData::Float { .. } => {
                ty == Type::float(FloatKind::F64) && !self.out[start..].starts_with(b"0x")
            }
            _ => false,
        };
        match suffix {
            TypeSuffix::Never => self,
            TypeSuffix::UnlessDefault if is_default() => self,
            _ if *ty.data() == TypeData::None => self,
            _ => self.str(" : ").ty(ty),
        }
    }

    /// An attribute up to its type.
    pub(super) fn literal(&mut self, attr: Attr) -> &mut Self {
        match *attr.data() {
            AttrData::Unit => self.str("unit"),
            AttrData::Int { ty, value } if ty.is_bool() => self.display(value != 0),
            AttrData::Int { ty, value } if ty.is_unsigned() => self.display(value as u128),
            AttrData::Int { value, .. } => self.str(itoa::Buffer::new().format(value)),
            AttrData::BigInt { ref value, .. } => self.display(value),
            AttrData::Float { ty, bits } => match *ty.data() {
                TypeData::Float(kind) => self.str(&float::spell(kind, bits)),
                _ => unreachable!("a float has a float type"),
            },
            AttrData::Str { ref bytes, .. } => self.string(bytes),
            AttrData::Type(ty) => self.ty(ty),
            AttrData::Array(ref items) => self
                .str("[")
                .list(items, |p, &item| p.attr_with(item, TypeSuffix::UnlessDefault))
                .str("]"),
            AttrData::Dict(dict) => self.dict(dict.entries().iter().copied()),
            AttrData::Symbol(ref path) => {
                for (position, name) in path.iter().enumerate() {
                    self.str(if position == 0 { "" } else { "::" }).symbol_name(name.as_str());
                }
                self
            }
            AttrData::Map(map) => self.str("affine_map<").affine_map(map).str(">"),
            AttrData::Set(ref set) => self.str("affine_set<").integer_set(set).str(">"),
            AttrData::DenseArray { element, ref values } => self.dense_array(element, values),
            AttrData::Dense { .. } | AttrData::DenseStrings { .. } | AttrData::Sparse { .. } => {
                self.constant(attr)
            }
            AttrData::Resource { key, .. } => {
                self.resources.insert(key);
                self.str("dense_resource<").name(key.as_str()).str(">")
            }
            AttrData::Strided { ref strides, offset } => {
                self.str("strided<[").list(strides, |p, &stride| p.int_or_dynamic(stride)).str("]");
                if offset != 0 {
                    self.str(", offset: ").int_or_dynamic(offset);
                }
                self.str(">")
            }
            AttrData::Location(ref location) => self.str("loc(").location(location).str(")"),
            AttrData::Distinct { referent, .. } => {
                let number = self.distinct.insert_full(attr).0;
                self.str("distinct[").display(number).str("]<");
                if referent == Attr::unit() { self } else { self.attr(referent) }.str(">")
            }
            AttrData::Enum { def, value } if def.is_wrapped => self
                .str("#")
                .str(&def.name.replacen('.', "<", 1))
                .str(" ")
                .case(def, value)
                .str(">"),
            AttrData::Enum { def, value } => {
                self.str("#").str(def.name).str("<").case(def, value).str(">")
            }
            AttrData::Dialect { def, ref parameters } => self.str("#").parametric(def, parameters),
            AttrData::Opaque { text, .. } => self.str("#").str(text.as_str()),
        }
    }

    /// What is inside `loc(..)`, or its alias.
    pub(super) fn inner_location(&mut self, attr: Attr) -> &mut Self {
        if self.known_alias(Item::Attr(attr)) {
            return self;
        }
        self.location(attr.as_location().expect("locations hold locations"))
    }

    fn location(&mut self, location: &Location) -> &mut Self {
        match *location {
            Location::Unknown => self.str("unknown"),
            Location::File { file, start, end } => {
                self.attr(file).display(format_args!(":{}:{}", start.0, start.1));
                if start.0 != end.0 {
                    self.display(format_args!(" to {}:{}", end.0, end.1));
                } else if start.1 != end.1 {
                    self.display(format_args!(" to :{}", end.1));
                }
                self
            }
            Location::Named { name, child } => match child.as_location() {
                Some(Location::Unknown) => self.attr(name),
                _ => self.attr(name).str("(").inner_location(child).str(")"),
            },
            Location::CallSite { callee, caller } => self
                .str("callsite(")
                .inner_location(callee)
                .str(" at ")
                .inner_location(caller)
                .str(")"),
            Location::Fused { ref parts, metadata } => {
                self.str("fused");
                if let Some(metadata) = metadata {
                    self.str("<").attr(metadata).str(">");
                }
                self.str("[").list(parts, |p, &part| p.inner_location(part)).str("]")
            }
        }
    }

    /// A bare case, or flags.
    pub fn case(&mut self, def: &EnumDef, value: u32) -> &mut Self {
        if let Some(keyword) = def.keyword(value) {
            return self.str(keyword);
        }
        let is_set = |bit: u32| bit.is_power_of_two() && value & bit != 0;
        for (position, case) in def.cases.iter().filter(|case| is_set(case.1)).enumerate() {
            self.str(def.separator.filter(|_| position > 0).unwrap_or_default()).str(case.0);
        }
        self
    }

    /// An attribute in one of the forms that formats use.
    pub fn attr_in(&mut self, form: AttrForm, attr: Attr) -> &mut Self {
        match (form, attr.data()) {
            (AttrForm::Unit, _) => self,
            (AttrForm::Number(_), _) => self.literal(attr),
            (AttrForm::Ints(_), AttrData::DenseArray { values, .. }) => self.ints(values),
            (AttrForm::Case(_), &AttrData::Enum { def, value }) => {
                self.str("<").case(def, value).str(">")
            }
            (AttrForm::Keyword(_), &AttrData::Enum { def, value }) => self.case(def, value),
            (
                AttrForm::IntKeyword(def) | AttrForm::I32Keyword(def),
                &AttrData::Int { value, .. },
            ) => self.case(def, value as u32),
            (AttrForm::SymbolName, _) if let Some(name) = attr.as_str() => self.symbol_name(name),
            _ => self.attr(attr),
        }
    }

    /// `name = value`, or `name` for a unit.
    fn entry(&mut self, (name, attr): (Name, Attr)) -> &mut Self {
        self.name(name.as_str());
        if matches!(attr.data(), AttrData::Unit) { self } else { self.str(" = ").attr(attr) }
    }

    pub(super) fn dict(&mut self, entries: impl IntoIterator<Item = (Name, Attr)>) -> &mut Self {
        self.str("{").list(entries, Self::entry).str("}")
    }

    /// `prefix{..}`; nothing for no entries.
    pub(super) fn prefixed_dict(
        &mut self,
        prefix: &str,
        entries: impl Iterator<Item = (Name, Attr)>,
    ) -> &mut Self {
        let mut entries = entries.peekable();
        if entries.peek().is_some() { self.str(prefix).dict(entries) } else { self }
    }

    /// ` {a = 1}` in the order given; nothing for no entries.
    pub fn optional_dict(&mut self, entries: impl IntoIterator<Item = (Name, Attr)>) -> &mut Self {
        self.prefixed_dict(" ", entries.into_iter())
    }

    /// ` {..}` with the op's attributes but `elided` and `operandSegmentSizes`; nothing if none is
    /// left.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.remaining_attrs(" ", op, elided)
    }

    /// The same, as ` attributes {..}`.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.remaining_attrs(" attributes ", op, elided)
    }

    fn remaining_attrs(&mut self, prefix: &str, op: Op, elided: &[&str]) -> &mut Self {
        let is_shown =
            |name| !matches!(name, SEGMENT_SIZES | PROPERTIES) && !elided.contains(&name);
        let entries = self.module.attrs(op).entries().iter().copied();
        self.prefixed_dict(prefix, entries.filter(|entry| is_shown(entry.0.as_str())))
    }
}
