//! The IR core of shirr: arenas, interned types and attributes, the verifier and MLIR text.
//!
//! A [`Module`] owns its ops, values, blocks, regions and tensor constants. Types, attributes,
//! affine maps and names are interned for the life of the process, so they are `Copy`, compare by
//! address and can be made on any thread without a context.

mod affine;
mod attr;
mod builder;
pub mod builtin;
mod constants;
mod def;
mod diagnostic;
mod expected;
mod intern;
pub mod limits;
mod module;
mod name;
mod sizes;
mod source;
mod suggest;
mod text;
mod types;
mod verify;

pub use affine::{AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet};
pub use attr::{Attr, AttrData, Dict, EnumDef, Location};
pub use builder::{Builder, InsertPoint, OpState};
pub use constants::{Blob, BlobId, DenseData, Elements};
pub use def::{
    Arity, AttrConstraint, AttrDef, AttrForm, Dialect, Directive, Names, OpDef, Parametric,
    ParseFn, Port, RegionDef, Registry, Spelling, SymbolCheck, Traits, TypeConstraint, TypeRule,
    constraints,
};
pub use def::{ElementFlow, Role, Site};
pub use diagnostic::{Diagnostic, Result};
pub use expected::check_expected;
pub use module::{
    Block, Loc, Module, Op, Region, SEGMENT_SIZES, Use, Value, ValueDef, ValueMap, Values,
};
pub use name::Name;
pub use shirr_scalar::{FloatKind, ScalarType};
pub use sizes::{
    Size, Sizes, Slice, count_dynamic, extents_agree, shapes_agree, verify_dynamic_sizes,
    verify_sizes,
};
pub use source::{Lines, Position, Source};
pub use suggest::suggest;
pub use text::{
    Argument, FormatError, Operand, Operands, ParseOptions, Parser, PrintOptions, Printer, Show,
    Syntax, Types, float, parse, print,
};
pub use types::{DYNAMIC, Shape, Signedness, Type, TypeData};
pub use verify::{Symbols, verify};
