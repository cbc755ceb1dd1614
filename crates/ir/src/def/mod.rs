//! Static op definitions: one value holds an op's operands, attributes, syntax and verifier.

mod attrs;
pub mod constraints;
mod dialect;
mod flow;
mod macros;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub use attrs::{AttrConstraint, AttrDef, AttrForm, Directive};
pub use dialect::{Dialect, Parametric, Registry};
pub use flow::{ElementFlow, Role, Site};

use crate::{
    Dict, Module, Name, Op, OpState, Parser, Result, SEGMENT_SIZES, Symbols, Syntax, Type,
};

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

    /// The one type that `only` makes and `accepts` holds for.
    pub const fn exactly(
        description: &'static str,
        accepts: fn(Type) -> bool,
        only: fn() -> Type,
    ) -> Self {
        Self { description, accepts, only: Some(only) }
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

    /// Whether `count` values can be shared among `ports`, with equal shares for all that are not
    /// single.
    #[inline]
    pub(crate) fn admit_count(ports: &[Self], count: usize) -> bool {
        let single = ports.iter().filter(|port| port.arity == Arity::One).count();
        count == single || (count > single && (count - single).is_multiple_of(ports.len() - single))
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
    /// All operands have one type.
    SameOperands,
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

/// How the printer names an op's results, or the arguments of its regions' entry blocks.
#[derive(Clone, Copy)]
pub enum Names {
    /// `%0` for results and `%arg0` for arguments.
    Numbered,
    /// The first value gets this name, such as `extracted`.
    Fixed(&'static str),
    /// The function writes the name of the value at a position, or nothing to leave it numbered.
    With(fn(&Module, Op, usize, &mut String)),
}

/// Completes an op that is being read.
pub type ParseFn = fn(&mut Parser<'_>, &mut OpState) -> Result<()>;

/// Checks the symbols that an op refers to.
pub type SymbolCheck = fn(&Module, Op, &Symbols) -> Result<()>;

/// Everything that the core knows about a kind of op. Definitions compare by address.
#[derive(Clone, Copy)]
pub struct OpDef {
    /// The full name in LLVM 22, such as `arith.addi`.
    pub name: &'static str,
    /// One sentence for the op reference.
    pub summary: &'static str,
    /// The op's names in other spellings. Reading one sets the op's spelling; another op's real
    /// name is only ever printed.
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
    /// What `custom<Name>($attribute)` may name in its formats.
    pub directives: &'static [Directive],
    /// Runs once the op is read, in either form: the place to rewrite older attributes.
    pub after_parse: Option<ParseFn>,
    /// Gives attributes that only the generic form spells out.
    pub generic_attrs: Option<fn(&Module, Op, Spelling) -> Dict>,
    /// Whether `syntax` can show all of an op that was read in generic form. If not, it stays so.
    pub fits_syntax: Option<fn(&Module, Op) -> bool>,
    /// The names of its results.
    pub result_names: Names,
    /// The names of its entry blocks' arguments.
    pub argument_names: Names,
    /// The dialect whose prefix the ops directly inside it leave out.
    pub default_dialect: &'static str,
    /// The op that ends its blocks. [`Parser::region`] adds it where no terminator is written, and
    /// formats leave it out when it has no operands or attributes.
    pub implicit_terminator: Option<&'static OpDef>,
    /// The names of the ops that may hold it directly; empty for any.
    pub parents: &'static [&'static str],
    /// For each successor, the operand port whose values become that block's arguments.
    pub forwarded: &'static [&'static str],
    /// Checks what the other fields cannot state. It runs once their checks have passed for every
    /// op of the module, and before the `verify` of the ops inside it.
    pub verify: fn(&Module, Op) -> Result<()>,
    /// Like `verify`, but runs after the ops inside it are verified.
    pub verify_regions: Option<fn(&Module, Op) -> Result<()>>,
    /// Checks its references to symbols, last of all.
    pub verify_symbols: Option<SymbolCheck>,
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
        directives: &[],
        after_parse: None,
        generic_attrs: None,
        fits_syntax: None,
        result_names: Names::Numbered,
        argument_names: Names::Numbered,
        default_dialect: "",
        implicit_terminator: None,
        parents: &[],
        forwarded: &[],
        verify: |_, _| Ok(()),
        verify_regions: None,
        verify_symbols: None,
        interfaces: &[],
    };

    /// The one definition of the op called `name` that no dialect registers.
    pub fn unregistered(name: &str) -> &'static Self {
        static ALL: LazyLock<Mutex<FxHashMap<Name, &'static OpDef>>> =
            LazyLock::new(Mutex::default);
        let name = Name::new(name);
        let def = || {
            &*Box::leak(Box::new(Self {
                name: name.as_str(),
                traits: Traits::UNREGISTERED,
                ..Self::EMPTY
            }))
        };
        ALL.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(def)
    }

    /// Whether the attribute called `name` belongs to the op's meaning.
    pub fn is_inherent(&self, name: &str) -> bool {
        self.attr(name).is_some() || (name == SEGMENT_SIZES && self.has(Traits::SEGMENTED_OPERANDS))
    }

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

    /// The op's name in a spelling.
    pub fn name_in(&self, spelling: Spelling) -> &'static str {
        spelled(self.name, self.aliases, spelling)
    }

    /// The inherent attribute called `name`.
    pub fn attr(&self, name: &str) -> Option<&'static AttrDef> {
        self.attrs.iter().find(|attr| attr.name == name)
    }
}

fn spelled(name: &'static str, aliases: &[(&'static str, Spelling)], of: Spelling) -> &'static str {
    aliases.iter().find(|alias| alias.1 == of).map_or(name, |alias| alias.0)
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
