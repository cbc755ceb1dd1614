//! The builtin dialect's ops.

use crate::constraints::{ANY, STRING_ATTR, SYMBOL_NAME};
use crate::{AttrDef, Dialect, Module, Op, OpDef, RegionDef, Result, Syntax, Traits, ensure, ops};

/// The builtin dialect.
pub static DIALECT: Dialect = Dialect { name: "builtin", ops: &[OPS], ..Dialect::EMPTY };

ops! {
    static OPS;

    /// Holds functions and other symbols.
    ModuleOp MODULE "builtin.module" () -> () {
        attrs: &[
            AttrDef::optional("sym_name", SYMBOL_NAME),
            AttrDef::optional("sym_visibility", STRING_ATTR),
        ],
        regions: &[RegionDef::block("body")],
        traits: Traits::ISOLATED_FROM_ABOVE
            .union(Traits::SYMBOL)
            .union(Traits::SYMBOL_TABLE)
            .union(Traits::GRAPH_REGIONS)
            .union(Traits::NO_TERMINATOR),
        syntax: Syntax::Format("($sym_name^)? attr-dict-with-keyword $body"),
        default_dialect: "builtin",
        verify: verify_module,
        ..OpDef::EMPTY
    }

    /// Stands for a conversion between types that a later pass resolves.
    UnrealizedConversionCast UNREALIZED_CONVERSION_CAST "builtin.unrealized_conversion_cast"
    (inputs: many ANY) -> (outputs: many ANY) {
        traits: Traits::PURE,
        syntax: Syntax::Format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"),
        verify: |module, op| {
            let has_result = !module.results(op).is_empty();
            ensure!(module, op, has_result, "expected at least one result for cast operation");
            Ok(())
        },
        ..OpDef::EMPTY
    }
}

fn verify_module(module: &Module, op: Op) -> Result<()> {
    let arguments = module.body(op).map_or(0, |body| module.arguments(body).len());
    ensure!(module, op, arguments == 0, "region should have no arguments");
    for (name, _) in module.discardable_attrs(op).entries() {
        ensure!(
            module,
            op,
            name.as_str().contains('.'),
            "can only contain attributes with dialect-prefixed names, found: '{name}'"
        );
    }
    Ok(())
}
