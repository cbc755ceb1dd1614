//! The IR core of shirr: arenas, interned types and attributes, the verifier and MLIR text.
//!
//! A [`Module`] owns its ops, values, blocks, regions and tensor constants. Types, attributes,
//! affine maps and names are interned for the life of the process, so they are `Copy`, compare by
//! address and can be made on any thread without a context.

mod affine;
mod attr;
mod builder;
mod constants;
mod def;
mod diagnostic;
mod intern;
mod module;
mod name;
mod text;
mod types;

pub use affine::{AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet};
pub use attr::{Attr, AttrData, Dict, EnumDef, Location};
pub use builder::{Builder, InsertPoint, OpState};
pub use constants::{Blob, BlobId, DenseData, Elements};
pub use def::{
    Arity, AttrConstraint, AttrDef, Dialect, OpDef, Port, RegionDef, Spelling, Traits,
    TypeConstraint, TypeRule, constraints,
};
pub use diagnostic::{Diagnostic, Result};
pub use module::{
    Block, Loc, Module, Op, Region, SEGMENT_SIZES, Use, Value, ValueDef, ValueMap, Values,
};
pub use name::Name;
pub use shirr_scalar::{FloatKind, ScalarType};
pub use text::Syntax;
pub use types::{DYNAMIC, Shape, Signedness, Type, TypeData};
