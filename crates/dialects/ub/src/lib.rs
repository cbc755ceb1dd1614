//! The MLIR `ub` dialect for shirr: undefined values and behaviour.
//!
//! ```
//! assert!(shirr_ub::UNREACHABLE.has(shirr_ir::Traits::TERMINATOR));
//! ```

use shirr_ir::constraints::ANY;
use shirr_ir::{
    Attr, AttrConstraint, AttrData, AttrDef, Dialect, ElementFlow, OpDef, Parametric, Syntax,
    Traits, ops,
};

/// The dialect, for a registry.
pub static DIALECT: Dialect =
    Dialect { name: "ub", ops: &[OPS], attrs: &[&POISON_ATTR], ..Dialect::EMPTY };

static POISON_ATTR: Parametric = Parametric {
    name: "ub.poison",
    aliases: &[],
    alias_name: "",
    parse: |_| Ok(Vec::new()),
    print: |_, _| {},
};

fn poison_attr() -> Attr {
    Attr::new(AttrData::Dialect { def: &POISON_ATTR, parameters: Vec::new() })
}

ops! {
    static OPS;

    /// Gives a value that makes whatever is computed from it undefined.
    Poison POISON "ub.poison" () -> (result: one ANY) {
        attrs: &[AttrDef::defaulted(
            "value",
            AttrConstraint::new("PoisonAttrInterface instance", |attr| attr == poison_attr()),
            poison_attr,
        )],
        traits: Traits::PURE,
        syntax: Syntax::Format("attr-dict (`<` $value^ `>`)? `:` type($result)"),
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Ends a block that must never run.
    Unreachable UNREACHABLE "ub.unreachable" () -> () {
        traits: Traits::TERMINATOR,
        syntax: Syntax::Format("attr-dict"),
        ..OpDef::EMPTY
    }
}
