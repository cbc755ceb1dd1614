//! The IR core of shirr: arenas, interned types and attributes, the verifier and MLIR text.
//!
//! A [`Module`] owns its ops, values, blocks, regions and tensor constants. Types, attributes,
//! affine maps and names are interned for the life of the process, so they are `Copy`, compare by
//! address and can be made on any thread without a context.
//!
//! An op is one static [`OpDef`], which [`ops!`] gives a typed view. Its ports, attributes, traits
//! and [`TypeRule`]s are verified for it, and one [`Syntax`] both reads and prints it.
//!
//! ```
//! use shirr_ir::constraints::{ANY, INDEX, RANKED_TENSOR};
//! use shirr_ir::{Dialect, OpDef, Registry, Source, Syntax, Type, TypeRule, ensure, ops};
//!
//! ops! {
//!     static OPS;
//!
//!     /// Reads one item of a rank-1 table.
//!     Lookup LOOKUP "demo.lookup" (table: one RANKED_TENSOR, at: one INDEX) -> (item: one ANY) {
//!         syntax: Syntax::Format("$table `at` $at attr-dict `:` type($table)"),
//!         types: &[TypeRule::Derived {
//!             from: "table",
//!             to: "item",
//!             derive: Type::element,
//!             description: "the item has the table's element type",
//!         }],
//!         verify: |module, op| {
//!             let rank = module.ty(Lookup { module, op }.table()).rank();
//!             ensure!(module, op, rank == 1, "expected a rank-1 table, got rank {rank}");
//!             Ok(())
//!         },
//!         ..OpDef::EMPTY
//!     }
//! }
//! static DEMO: Dialect = Dialect { name: "demo", ops: &[OPS], ..Dialect::EMPTY };
//!
//! let text = "%table, %at = unrealized_conversion_cast to tensor<4xf32>, index
//!             %item = demo.lookup %table at %at : tensor<4xf32>";
//! let source = Source::new("demo.mlir", text);
//! let module = shirr_ir::parse(&Registry::new(&[&DEMO]), source, &Default::default())?;
//! shirr_ir::verify(&module)?;
//!
//! let mut printed = Vec::new();
//! shirr_ir::print(&module, &Default::default(), &mut printed)?;
//! assert!(String::from_utf8(printed)?.contains("%1 = demo.lookup %0#0 at %0#1 : tensor<4xf32>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
