//! Functions, globals and optimisation barriers, from IREE's `util` dialect.
//!
//! ```
//! use shirr_ir::Traits;
//!
//! // Nothing is folded through a barrier, because it counts as an effect.
//! assert!(!shirr_util::OPTIMIZATION_BARRIER.has(Traits::PURE));
//! ```

mod globals;

use shirr_ir::constraints::{ANY, TYPED_ATTR};
use shirr_ir::{
    Attr, AttrDef, Dialect, Module, Op, OpDef, OpState, Parser, Printer, Result, Symbols, Syntax,
    TypeRule, ensure, ops,
};

pub use globals::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect =
    Dialect { name: "util", ops: &[OPS, globals::OPS], is_partial: true, ..Dialect::EMPTY };

ops! {
    static OPS;

    /// Defines a function, as `func.func` does.
    Func FUNC "util.func" () -> () { default_dialect: "", ..shirr_func::FUNC }

    /// Ends a `util.func` with its results.
    Return RETURN "util.return" (operands: many ANY) -> () {
        parents: &["util.func"],
        ..shirr_func::RETURN
    }

    /// Calls a `util.func` by name.
    Call CALL "util.call" (operands: many ANY) -> (results: many ANY) {
        verify_symbols: Some(verify_call),
        ..shirr_func::CALL
    }

    /// Gives its operands back, and hides from the optimiser what they are.
    OptimizationBarrier OPTIMIZATION_BARRIER "util.optimization_barrier"
    (operands: many ANY) -> (results: many ANY) {
        syntax: Syntax::Custom { parse: parse_barrier, print: print_barrier },
        verify: |module, op| {
            let operands = module.operands(op).iter().map(|&operand| module.ty(operand));
            let is_matched = operands.eq(module.results(op).map(|result| module.ty(result)));
            ensure!(module, op, is_matched, "must have same operand and result types");
            Ok(())
        },
        ..OpDef::EMPTY
    }

    /// Gives a constant, and hides from the optimiser what it is.
    UnfoldableConstant UNFOLDABLE_CONSTANT "util.unfoldable_constant" () -> (result: one ANY) {
        attrs: &[AttrDef::required("value", TYPED_ATTR)],
        types: &[TypeRule::Same(&["value", "result"])],
        syntax: Syntax::Format("attr-dict $value"),
        ..OpDef::EMPTY
    }
}

/// The op of the kind `def` that the attribute `name` of `op` refers to.
fn referent(
    module: &Module,
    op: Op,
    symbols: &Symbols,
    name: &str,
    def: &'static OpDef,
) -> Result<Op> {
    let path = module.attr(op, name).and_then(Attr::as_symbol).unwrap_or_default();
    let found = symbols.lookup(module, op, path).filter(|&found| module.is(found, def));
    found.ok_or_else(|| module.error(op, format!("'{name}' does not refer to a '{}'", def.name)))
}

fn verify_call(module: &Module, op: Op, symbols: &Symbols) -> Result<()> {
    let callee = shirr_func::Func { module, op: referent(module, op, symbols, "callee", &FUNC)? };
    let operands = module.operands(op).iter().map(|&operand| module.ty(operand));
    let results = module.results(op).map(|result| module.ty(result));
    ensure!(
        module,
        op,
        operands.eq(callee.input_types().iter().copied())
            && results.eq(callee.result_types().iter().copied()),
        "function type mismatch; the callee is '{}'",
        callee.ty()
    );
    Ok(())
}

fn parse_barrier(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    p.attr_dict(state)?;
    let types = p.typed_operands(state)?;
    state.result_types.extend(types);
    Ok(())
}

fn print_barrier(p: &mut Printer<'_>, op: Op) {
    let operands = p.module.operands(op);
    p.attr_dict(op, &[]).str(if operands.is_empty() { "" } else { " " }).typed_values(operands);
}
