//! The inherent attributes of an op: which values they take, and how formats write them.

use crate::{Attr, AttrData, EnumDef, Parser, Printer, Result, Type};

/// How `$name` in a format writes an attribute. Inside `{..}` it is always written in full.
#[derive(Clone, Copy)]
pub enum AttrForm {
    /// In full.
    Full,
    /// A number of this type, without `: type`.
    Number(fn() -> Type),
    /// `[1, 2]`, for an `array<..>` of integers of this width.
    Ints(u32),
    /// `<case>`, for an [`AttrData::Enum`].
    Case(&'static EnumDef),
    /// `case`, for an [`AttrData::Enum`].
    Keyword(&'static EnumDef),
    /// `case`, for an `i64` integer, such as the predicate of a comparison.
    IntKeyword(&'static EnumDef),
    /// `case`, for an `i32` integer.
    I32Keyword(&'static EnumDef),
    /// Nothing: the optional group that it anchors says whether it is there.
    Unit,
    /// `@name`, for a string.
    SymbolName,
}

/// A set of attributes, and how errors describe it.
#[derive(Clone, Copy)]
pub struct AttrConstraint {
    /// Completes "attribute 'x' failed to satisfy constraint: ..".
    pub description: &'static str,
    /// Whether an attribute that fits `form` is in the set.
    pub accepts: fn(Attr) -> bool,
    /// How formats write it.
    pub form: AttrForm,
}

impl AttrConstraint {
    /// The attributes that `accepts` holds for.
    pub const fn new(description: &'static str, accepts: fn(Attr) -> bool) -> Self {
        Self { description, accepts, form: AttrForm::Full }
    }

    /// The attributes that `form` can write.
    pub const fn of_form(description: &'static str, form: AttrForm) -> Self {
        Self { description, accepts: |_| true, form }
    }

    /// Those of this set that `accepts` holds for, in place of its own test.
    pub const fn confined(self, description: &'static str, accepts: fn(Attr) -> bool) -> Self {
        Self { description, accepts, form: self.form }
    }

    /// Whether `attr` is in the set.
    pub fn admits(&self, attr: Attr) -> bool {
        let fits = match (self.form, attr.data()) {
            (AttrForm::Full, _)
            | (AttrForm::Unit, AttrData::Unit)
            | (AttrForm::SymbolName, AttrData::Str { .. }) => true,
            (AttrForm::Number(only), AttrData::Int { ty, .. } | AttrData::Float { ty, .. }) => {
                *ty == only()
            }
            (AttrForm::Ints(width), AttrData::DenseArray { element, .. }) => {
                element.is_signless_int() && element.width() == Some(width)
            }
            (AttrForm::Case(own) | AttrForm::Keyword(own), AttrData::Enum { def, .. }) => {
                own == *def
            }
            (
                AttrForm::IntKeyword(def) | AttrForm::I32Keyword(def),
                &AttrData::Int { ty, value },
            ) => {
                let width = if matches!(self.form, AttrForm::I32Keyword(_)) { 32 } else { 64 };
                ty == Type::int(width)
                    && u32::try_from(value).is_ok_and(|v| def.keyword(v).is_some())
            }
            _ => false,
        };
        fits && (self.accepts)(attr)
    }
}

/// An inherent attribute: one that belongs to the op's meaning.
#[derive(Clone, Copy)]
pub struct AttrDef {
    /// Its key.
    pub name: &'static str,
    /// The values that it may have.
    pub constraint: AttrConstraint,
    /// Whether an op without it is invalid.
    pub required: bool,
    /// What its absence means.
    pub default: Option<fn() -> Attr>,
    /// Whether absence and the default are one thing, which the generic form spells out.
    pub is_implied: bool,
}

impl AttrDef {
    /// An attribute that must be present.
    pub const fn required(name: &'static str, constraint: AttrConstraint) -> Self {
        Self { required: true, ..Self::optional(name, constraint) }
    }

    /// An attribute that may be absent.
    pub const fn optional(name: &'static str, constraint: AttrConstraint) -> Self {
        Self { name, constraint, required: false, default: None, is_implied: false }
    }

    /// MLIR's `DefaultValuedAttr`: the parser drops the default, and the generic form prints it.
    pub const fn defaulted(
        name: &'static str,
        constraint: AttrConstraint,
        default: fn() -> Attr,
    ) -> Self {
        Self { is_implied: true, ..Self::optional_or(name, constraint, default) }
    }

    /// MLIR's `DefaultValuedOptionalAttr`: the generic form prints it only if it was given.
    pub const fn optional_or(
        name: &'static str,
        constraint: AttrConstraint,
        default: fn() -> Attr,
    ) -> Self {
        Self { default: Some(default), ..Self::optional(name, constraint) }
    }

    /// Whether `value` is what its absence means.
    pub fn is_default(&self, value: Attr) -> bool {
        self.default.is_some_and(|default| default() == value)
    }
}

/// A way to write one attribute, which a format names as `custom<Name>($attribute)`.
#[derive(Clone, Copy)]
pub struct Directive {
    /// The name in formats.
    pub name: &'static str,
    /// Reads the attribute.
    pub parse: fn(&mut Parser<'_>) -> Result<Attr>,
    /// Writes the attribute.
    pub print: fn(&mut Printer<'_>, Attr),
}
