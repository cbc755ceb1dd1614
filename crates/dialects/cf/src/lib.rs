//! Branches and assertions of the MLIR `cf` dialect, for shirr.
//!
//! ```
//! assert_eq!(shirr_cf::COND_BR.successors, ["trueDest", "falseDest"]);
//! ```

use shirr_ir::constraints::{ANY, I1, I32_ARRAY, STRING_ATTR};
use shirr_ir::{
    Attr, AttrDef, Builder, Dialect, ElementFlow, Module, Op, OpDef, OpState, Result, Syntax,
    Traits, Value, ensure, ops,
};

/// The dialect, for a registry.
pub static DIALECT: Dialect =
    Dialect { name: "cf", ops: &[OPS], is_partial: true, ..Dialect::EMPTY };

const BRANCH: OpDef = OpDef {
    traits: Traits::PURE.union(Traits::TERMINATOR),
    interfaces: &[&ElementFlow::FORWARDING],
    ..OpDef::EMPTY
};

ops! {
    static OPS;

    /// Stops the program with a message unless a condition holds.
    Assert ASSERT "cf.assert" (condition: one I1) -> () {
        attrs: &[AttrDef::required("msg", STRING_ATTR)],
        syntax: Syntax::Format("$condition `,` $msg attr-dict"),
        ..OpDef::EMPTY
    }

    /// Goes to a block.
    Br BR "cf.br" (values: many ANY) -> () {
        successors: &["dest"],
        forwarded: &["values"],
        syntax: Syntax::Format("$dest (`(` $values^ `:` type($values) `)`)? attr-dict"),
        ..BRANCH
    }

    /// Goes to its first block if a condition holds, and otherwise to its second.
    CondBr COND_BR "cf.cond_br"
    (condition: one I1, true_values: many ANY, false_values: many ANY) -> () {
        attrs: &[AttrDef::optional("branch_weights", I32_ARRAY)],
        successors: &["trueDest", "falseDest"],
        forwarded: &["true_values", "false_values"],
        traits: BRANCH.traits.union(Traits::SEGMENTED_OPERANDS),
        syntax: Syntax::Format(
            "$condition (`weights` `(` $branch_weights^ `)`)? `,`
             $trueDest (`(` $true_values^ `:` type($true_values) `)`)? `,`
             $falseDest (`(` $false_values^ `:` type($false_values) `)`)? attr-dict",
        ),
        verify: verify_weights,
        ..BRANCH
    }
}

impl Assert<'_> {
    /// What it says when it fails.
    pub fn message(self) -> &'static str {
        self.module.attr(self.op, "msg").and_then(Attr::as_str).unwrap_or_default()
    }
}

/// Inserts a `cf.assert`.
pub fn assert(b: &mut Builder<'_>, condition: Value, message: &str) -> Op {
    b.op(OpState::new(&ASSERT).operand(condition).attr("msg", Attr::string(message)))
}

fn verify_weights(module: &Module, op: Op) -> Result<()> {
    let weights = module.ints_attr(op, "branch_weights");
    ensure!(
        module,
        op,
        matches!(weights.len(), 0 | 2),
        "expects number of branch weights to match number of successors: {} vs 2",
        weights.len()
    );
    ensure!(module, op, weights != [0, 0], "branch weights cannot all be zero");
    Ok(())
}
