//! Static op definitions: one value holds an op's operands, attributes, syntax and verifier.

pub mod constraints;
mod macros;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::{Attr, EnumDef, Module, Op, Result, Syntax, Type};

/// The generation of MLIR text that an op is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// LLVM 22, the reference.
    #[default]
    Llvm22,
    /// LLVM 24 and IREE 3.14.
    Llvm24,
    /// Spellings from before LLVM 22, such as `tensor.pack`.
    Legacy,
}

bitflags::bitflags! {
    /// Properties that passes and the verifier ask about.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// Touches no memory; may be erased when unused and merged with an equal op.
        const PURE = 1;
        /// With `PURE`: undefined for some inputs, so it must not run where it did not before.
        const MAY_TRAP = 1 << 1;
        /// Pure if no operand is a memref and its regions hold only pure ops.
        const PURE_IF_CONTENTS_ARE = 1 << 2;
        /// Its result is its first inherent attribute.
        const CONSTANT = 1 << 3;
        /// Its two operands may be swapped.
        const COMMUTATIVE = 1 << 4;
        /// On tensors and vectors, it applies its scalar form to each element.
        const ELEMENTWISE_MAPPABLE = 1 << 5;
        /// Ends a block.
        const TERMINATOR = 1 << 6;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 7;
        /// Its regions use no value from outside.
        const ISOLATED_FROM_ABOVE = 1 << 8;
        /// Defines the symbol in its `sym_name` attribute.
        const SYMBOL = 1 << 9;
        /// Its region is a scope for symbols.
        const SYMBOL_TABLE = 1 << 10;
        /// Values in its regions may be used before their definition.
        const GRAPH_REGIONS = 1 << 11;
        /// `operandSegmentSizes` splits its operands among its ports.
        const SEGMENTED_OPERANDS = 1 << 12;
        /// Belongs to no registered dialect.
        const UNREGISTERED = 1 << 13;
    }
}

/// A set of types, and how errors describe it.
#[derive(Clone, Copy)]
pub struct TypeConstraint {
    /// Completes "operand #0 must be ..".
    pub description: &'static str,
    /// Whether a type is in the set.
    pub accepts: fn(Type) -> bool,
    /// The set's one member, if it has only one; the syntax then need not state it.
    pub only: Option<fn() -> Type>,
}

impl TypeConstraint {
    /// The types that `accepts` holds for.
    pub const fn new(description: &'static str, accepts: fn(Type) -> bool) -> Self {
        Self { description, accepts, only: None }
    }
}

/// How many values or regions stand under one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Many,
}

/// A named group of operands or results.
#[derive(Clone, Copy)]
pub struct Port {
    /// The name in syntax strings and type rules.
    pub name: &'static str,
    /// How many values it has.
    pub arity: Arity,
    /// The types that they may have.
    pub constraint: TypeConstraint,
}

impl Port {
    /// A single value.
    pub const fn one(name: &'static str, constraint: TypeConstraint) -> Self {
        Self { name, arity: Arity::One, constraint }
    }

    /// An optional value.
    pub const fn opt(name: &'static str, constraint: TypeConstraint) -> Self {
        Self { name, arity: Arity::Optional, constraint }
    }

    /// Any number of values.
    pub const fn many(name: &'static str, constraint: TypeConstraint) -> Self {
        Self { name, arity: Arity::Many, constraint }
    }
}

/// A set of attributes, and how errors describe it.
#[derive(Clone, Copy)]
pub struct AttrConstraint {
    /// Completes "attribute 'x' failed to satisfy constraint: ..".
    pub description: &'static str,
    /// Whether an attribute is in the set.
    pub accepts: fn(Attr) -> bool,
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
}

impl AttrDef {
    /// An attribute that must be present.
    pub const fn required(name: &'static str, constraint: AttrConstraint) -> Self {
        Self { name, constraint, required: true, default: None }
    }

    /// An attribute that may be absent.
    pub const fn optional(name: &'static str, constraint: AttrConstraint) -> Self {
        Self { name, constraint, required: false, default: None }
    }

    /// An attribute that has a value when it is absent.
    pub const fn defaulted(
        name: &'static str,
        constraint: AttrConstraint,
        default: fn() -> Attr,
    ) -> Self {
        Self { name, constraint, required: false, default: Some(default) }
    }
}

/// A named region.
#[derive(Clone, Copy)]
pub struct RegionDef {
    /// The name in syntax strings.
    pub name: &'static str,
    /// How many regions stand under the name.
    pub arity: Arity,
    /// The fewest and most blocks that each may have.
    pub blocks: (usize, usize),
}

impl RegionDef {
    /// A region of exactly one block.
    pub const fn block(name: &'static str) -> Self {
        Self { name, arity: Arity::One, blocks: (1, 1) }
    }

    /// A region of any number of blocks.
    pub const fn any(name: &'static str) -> Self {
        Self { name, arity: Arity::One, blocks: (0, usize::MAX) }
    }
}

/// A relation among the types of ports and attributes. The verifier checks it, and the parser uses
/// it to find the types that the syntax leaves out.
#[derive(Clone, Copy)]
pub enum TypeRule {
    /// All operands and results have one type.
    AllSame,
    /// These have one type.
    Same(&'static [&'static str]),
    /// The type of `to` follows from that of `from`.
    Derived {
        /// The source's name.
        from: &'static str,
        /// The target's name.
        to: &'static str,
        /// Gives the target's type from the source's.
        derive: fn(Type) -> Type,
        /// Completes "failed to verify that ..".
        description: &'static str,
    },
}

/// Everything that the core knows about a kind of op. Definitions compare by address.
#[derive(Clone, Copy)]
pub struct OpDef {
    /// The full name in LLVM 22, such as `arith.addi`.
    pub name: &'static str,
    /// One sentence for the op reference.
    pub summary: &'static str,
    /// The op's names in other spellings.
    pub aliases: &'static [(&'static str, Spelling)],
    /// The operand groups.
    pub operands: &'static [Port],
    /// The result groups.
    pub results: &'static [Port],
    /// The inherent attributes; any others on an op are discardable.
    pub attrs: &'static [AttrDef],
    /// The regions.
    pub regions: &'static [RegionDef],
    /// The names of the successor blocks.
    pub successors: &'static [&'static str],
    /// The traits.
    pub traits: Traits,
    /// Relations among its types.
    pub types: &'static [TypeRule],
    /// The custom form.
    pub syntax: Syntax,
    /// Checks what the other fields cannot state. It runs after their checks have passed.
    pub verify: fn(&Module, Op) -> Result<()>,
    /// Values that other crates define and look up by type, with [`OpDef::interface`].
    pub interfaces: &'static [&'static (dyn Any + Sync)],
}

impl OpDef {
    /// An op with nothing, to complete a definition with `..OpDef::EMPTY`.
    pub const EMPTY: Self = Self {
        name: "",
        summary: "",
        aliases: &[],
        operands: &[],
        results: &[],
        attrs: &[],
        regions: &[],
        successors: &[],
        traits: Traits::empty(),
        types: &[],
        syntax: Syntax::Generic,
        verify: |_, _| Ok(()),
        interfaces: &[],
    };

    /// Whether the op has all of `traits`.
    #[inline]
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    /// The op's implementation of the interface `T`.
    pub fn interface<T: Any>(&self) -> Option<&'static T> {
        self.interfaces.iter().find_map(|&interface| (interface as &dyn Any).downcast_ref())
    }

    /// The name up to its first dot.
    pub fn dialect(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(dialect, _)| dialect)
    }

    /// The inherent attribute called `name`.
    pub fn attr(&self, name: &str) -> Option<&'static AttrDef> {
        self.attrs.iter().find(|attr| attr.name == name)
    }
}

impl PartialEq for OpDef {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OpDef {}

impl Hash for OpDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for OpDef {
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
}

impl Dialect {
    /// A dialect with nothing, to complete a definition with `..Dialect::EMPTY`.
    pub const EMPTY: Self = Self { name: "", ops: &[], enums: &[] };
}
