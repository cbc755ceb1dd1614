//! The MLIR `linalg` dialect for shirr.
//!
//! Most ops are *structured*: a nest of loops that reads each operand through an affine map and runs
//! a scalar body. [`Structured`] views any of them alike, since named ops carry their body too.
//!
//! ```
//! use shirr_ir::{Builder, Dict, FloatKind, Loc, Module, Type};
//! use shirr_linalg::{IteratorKind, MATMUL, Structured, named};
//!
//! let mut module = Module::new();
//! let matrix = |shape| Type::tensor(shape, Type::float(FloatKind::F32));
//! let block = module.create_block([matrix(&[2, 8]), matrix(&[8, 4]), matrix(&[2, 4])]);
//! let operands = module.arguments(block).to_vec();
//! let b = &mut Builder::at_end(&mut module, block, Loc::UNKNOWN);
//! let op = named(b, &MATMUL, &operands[..2], &operands[2..], Dict::default());
//!
//! let matmul = Structured::of(&module, op).unwrap();
//! assert_eq!(matmul.extents()[..], [2, 4, 8]);
//! assert_eq!(matmul.iterators()[2], IteratorKind::Reduction);
//! ```

mod aggregate;
mod destination;
mod functions;
mod generic;
mod indexing;
mod layout;
mod mapping;
mod movement;
mod named;
mod pack;
mod structured;

use shirr_ir::Dialect;

pub use aggregate::*;
pub use destination::{DestinationStyle, outs_range, verify_destination};
pub use generic::*;
pub use indexing::{Indexing, IteratorKind};
pub use layout::{PackLayout, are_distinct_dims, invert};
pub use mapping::*;
pub use movement::*;
pub use named::*;
pub use pack::*;
pub use structured::Structured;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "linalg",
    ops: &[
        generic::OPS,
        mapping::OPS,
        movement::OPS,
        pack::OPS,
        aggregate::OPS,
        named::elementwise::OPS,
        named::elementwise::BY_KIND,
        named::contraction::OPS,
        named::contraction::FIXED,
        named::window::OPS,
        named::fill::OPS,
    ],
    enums: &[
        &indexing::ITERATOR_TYPE,
        &functions::ELEMENTWISE_KIND,
        &functions::UNARY_FN,
        &functions::BINARY_FN,
        &functions::TERNARY_FN,
        &functions::TYPE_FN,
    ],
    ..Dialect::EMPTY
};
