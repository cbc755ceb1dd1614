//! Sort and scatter, from IREE's `iree_linalg_ext` dialect.
//!
//! ```
//! use shirr_linalg::DestinationStyle;
//!
//! let outs = shirr_linalg_ext::SCATTER.interface::<DestinationStyle>().unwrap().port;
//! assert_eq!(shirr_linalg_ext::SCATTER.operands[outs].name, "original");
//! ```

mod scatter;
mod sort;

use shirr_ir::constraints::ANY;
use shirr_ir::{
    Dialect, Module, Op, OpDef, RegionDef, Result, Syntax, Traits, TypeConstraint, ops,
};

pub use scatter::*;
pub use sort::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "iree_linalg_ext",
    ops: &[sort::OPS, scatter::OPS, OPS],
    is_partial: true,
    ..Dialect::EMPTY
};

const RANKED: TypeConstraint =
    TypeConstraint::new("ranked tensor or memref of any type values", |ty| {
        !ty.is_vector() && ty.ranked_shape().is_some()
    });

const WITH_BODY: OpDef = OpDef {
    regions: &[RegionDef::block("body")],
    traits: Traits::PURE_IF_CONTENTS_ARE,
    ..OpDef::EMPTY
};

ops! {
    static OPS;

    /// Ends the body of a sort or a scatter.
    Yield YIELD "iree_linalg_ext.yield" (values: many ANY) -> () {
        traits: Traits::PURE.union(Traits::TERMINATOR),
        syntax: Syntax::Format("attr-dict ($values^ `:` type($values))?"),
        ..OpDef::EMPTY
    }
}

/// The yield that must end the body of `op`.
fn terminator(module: &Module, op: Op) -> Result<Yield<'_>> {
    let last = module.body(op).and_then(|body| Yield::of(module, module.last_op(body)?));
    last.ok_or_else(|| module.error(op, "expects regions to end with 'iree_linalg_ext.yield'"))
}
