//! Formats compiled into the elements that drive both the parser and the printer.

mod compile;
mod infer;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::{AttrDef, AttrForm, Directive, Module, Name, Op, OpDef, Syntax, Type, Value, Values};

/// Some of an op's operands or results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Operand(usize),
    Result(usize),
    AllOperands,
    AllResults,
}

impl Group {
    /// The group's values in an op whose operand and result counts are right.
    #[inline]
    pub fn values(self, module: &Module, op: Op) -> impl Iterator<Item = Value> {
        let (operands, results) = match self {
            Self::Operand(port) => (module.operand_group(op, port), Values::default()),
            Self::AllOperands => (module.operands(op), Values::default()),
            Self::Result(port) => (&[][..], module.result_group(op, port)),
            Self::AllResults => (&[][..], module.results(op)),
        };
        operands.iter().copied().chain(results)
    }
}

/// An inherent attribute, and how it is written.
#[derive(Clone, Copy)]
pub(super) struct AttrUse {
    pub def: &'static AttrDef,
    pub name: Name,
    pub form: AttrForm,
    pub directive: Option<&'static Directive>,
    /// Whether it is optional by itself, with no group around it.
    pub may_be_left_out: bool,
}

/// How the remaining attributes are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DictStyle {
    Plain,
    WithKeyword,
    BareEnums,
}

/// One step of a format.
#[derive(Clone)]
pub(super) enum Element {
    Space,
    Newline,
    Literal(&'static str),
    Attr(AttrUse),
    Operands(Group),
    Types(Group),
    FunctionalType(Group, Group),
    Region(usize),
    Successor(usize),
    Dict(DictStyle),
    /// An operand port and an array, as `[1, %x]`.
    MixedList(usize, AttrUse),
    Optional {
        anchor: Box<Element>,
        then: Vec<Element>,
        otherwise: Vec<Element>,
    },
    /// Optional groups, each of which starts with a literal, in any order.
    Clauses(Vec<Element>),
}

/// Where a port gets the type that its format leaves out.
#[derive(Clone, Copy)]
pub(super) enum TypeSource {
    Port(Group),
    Attr(&'static str),
    Fixed(Type),
}

/// One step in working out types.
#[derive(Clone, Copy)]
pub(super) struct Inference {
    pub port: Group,
    pub source: TypeSource,
    pub derive: fn(Type) -> Type,
}

/// A compiled format.
pub(super) struct Format {
    pub elements: Vec<Element>,
    /// The attributes that the elements write, which the dictionary leaves out.
    pub written: Vec<Name>,
    /// The steps that find the types it leaves out, each after those it needs.
    pub inferences: Vec<Inference>,
}

impl Format {
    /// The compiled form of `text`, which is made on first use: most runs meet few kinds of op.
    pub fn of(def: &'static OpDef, text: &'static str) -> &'static Self {
        type Key = (*const OpDef, *const str);
        thread_local!(static COMPILED: RefCell<FxHashMap<Key, &'static Format>> = RefCell::default());
        COMPILED.with_borrow_mut(|compiled| {
            *compiled.entry((def, text)).or_insert_with(|| match compile::compile(def, text) {
                Ok(format) => Box::leak(Box::new(format)),
                Err(fault) => panic!("{fault}"),
            })
        })
    }
}

/// A mistake in an op's format.
#[derive(Debug, thiserror::Error)]
#[error("the format of '{op}' {problem}")]
pub struct FormatError {
    op: &'static str,
    problem: String,
}

impl OpDef {
    /// Checks that each of the op's formats compiles, and covers each operand and type.
    pub fn check_syntax(&'static self) -> Result<(), FormatError> {
        let check = |text| compile::compile(self, text).map(drop);
        match self.syntax {
            Syntax::Format(text) => check(text),
            Syntax::Spelled(formats) => formats
                .iter()
                .filter(|format| !format.1.is_empty())
                .try_for_each(|format| check(format.1)),
            Syntax::Generic | Syntax::Custom { .. } => Ok(()),
        }
    }
}

/// The group that an op calls `name`.
pub(crate) fn port_named(def: &OpDef, name: &str) -> Option<Group> {
    let position = |ports: &[crate::Port]| ports.iter().position(|port| port.name == name);
    position(def.operands).map(Group::Operand).or_else(|| position(def.results).map(Group::Result))
}
