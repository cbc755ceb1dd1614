//! The ops, by family, and the syntax that they share.

use shirr_ir::{OpDef, Syntax, Traits};

/// The formats of an op whose attributes LLVM 22 writes in a dictionary, and LLVM 24 as clauses.
macro_rules! formats {
    ($dictionary:literal; $($clause:expr),*) => {
        &[
            (
                shirr_ir::Spelling::Llvm22,
                concat!("operands ", $dictionary, " `:` functional-type(operands, results)"),
            ),
            (
                shirr_ir::Spelling::Llvm24,
                concat!("operands ", $($clause, " ",)* "attr-dict `:` functional-type(operands, results)"),
            ),
        ]
    };
}

/// LLVM 24's clause for an attribute.
macro_rules! clause {
    (local_bound) => {
        "oilist(`local_bound` `(` $local_bound `)`)"
    };
    (nan_mode) => {
        "(`nan_mode` `` $nan_mode^)?"
    };
    ((case $name:ident)) => {
        concat!("`", stringify!($name), "` `` $", stringify!($name))
    };
    ($name:ident) => {
        concat!("`", stringify!($name), "` `(` $", stringify!($name), " `)`")
    };
}

/// The syntax of an op with these attributes. `enums:` marks one that writes `{mode = CASE}`.
macro_rules! syntax {
    (enums: $($attr:tt),*) => {
        shirr_ir::Syntax::Spelled(formats!("attr-dict-with-bare-enums"; $(clause!($attr)),*))
    };
    ($($attr:tt),*) => {
        shirr_ir::Syntax::Spelled(formats!("attr-dict"; $(clause!($attr)),*))
    };
}

mod block_scaled;
mod control;
mod convolutions;
mod elementwise;
mod indexing;
mod layout;
mod nodes;
mod pooling;
mod products;
mod reductions;
mod scaling;
mod shapes;

pub use block_scaled::*;
pub use control::*;
pub use convolutions::*;
pub use elementwise::*;
pub use indexing::*;
pub use layout::*;
pub use nodes::*;
pub use pooling::*;
pub use products::*;
pub use reductions::*;
pub use scaling::*;
pub use shapes::*;

pub(crate) static FAMILIES: &[&[&OpDef]] = &[
    NODE_OPS,
    ELEMENTWISE_OPS,
    SCALING_OPS,
    REDUCTION_OPS,
    CONVOLUTION_OPS,
    POOLING_OPS,
    PRODUCT_OPS,
    LAYOUT_OPS,
    INDEXING_OPS,
    CONTROL_OPS,
    SHAPE_OPS,
    BLOCK_SCALED_OPS,
];

/// A pure op with no attributes.
const PLAIN: OpDef = OpDef {
    traits: Traits::PURE,
    syntax: Syntax::Format("operands attr-dict `:` functional-type(operands, results)"),
    after_parse: Some(crate::legacy::refuse_outdated),
    ..OpDef::EMPTY
};

/// The traits of a pure op that is undefined for some values.
const PARTIAL: Traits = Traits::PURE.union(Traits::MAY_TRAP);
