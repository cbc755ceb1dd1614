//! Global variables.

use shirr_ir::constraints::{ANY, FLAT_SYMBOL_REF, STRING_ATTR, TYPE_ATTR, TYPED_ATTR, UNIT_ATTR};
use shirr_ir::{
    Attr, AttrDef, Module, Names, Op, OpDef, OpState, Parser, Printer, Result, Symbols, Syntax,
    Traits, Value, ensure, ops,
};

use crate::referent;

const REFERENCE: AttrDef = AttrDef::required("global", FLAT_SYMBOL_REF);

ops! {
    pub(crate) static OPS;

    /// Defines a global variable, which may have an initial value.
    Global GLOBAL "util.global" () -> () {
        attrs: &[
            AttrDef::required("sym_name", STRING_ATTR),
            AttrDef::optional("sym_visibility", STRING_ATTR),
            AttrDef::required("type", TYPE_ATTR),
            AttrDef::optional("is_mutable", UNIT_ATTR),
            AttrDef::optional("initial_value", TYPED_ATTR),
        ],
        traits: Traits::SYMBOL,
        syntax: Syntax::Custom { parse, print },
        verify: |module, op| {
            let ty = module.attr(op, "type").and_then(Attr::as_type);
            let fits = module.attr(op, "initial_value").is_none_or(|value| value.ty() == ty);
            ensure!(module, op, fits, "initial value type mismatch");
            Ok(())
        },
        ..OpDef::EMPTY
    }

    /// Reads a global variable.
    GlobalLoad GLOBAL_LOAD "util.global.load" () -> (result: one ANY) {
        attrs: &[REFERENCE, AttrDef::optional("is_immutable", UNIT_ATTR)],
        syntax: Syntax::Format("(`immutable` $is_immutable^)? $global attr-dict `:` type($result)"),
        result_names: Names::With(|module, op, _, name| {
            let path = module.attr(op, REFERENCE.name).and_then(Attr::as_symbol);
            name.extend(path.unwrap_or_default().iter().map(|part| part.as_str()));
        }),
        verify_symbols: Some(|module, op, symbols| {
            verify_access(module, op, symbols, module.result(op))
        }),
        ..OpDef::EMPTY
    }

    /// Writes a global variable.
    GlobalStore GLOBAL_STORE "util.global.store" (value: one ANY) -> () {
        attrs: &[REFERENCE],
        syntax: Syntax::Format("$value `,` $global attr-dict `:` type($value)"),
        verify_symbols: Some(|module, op, symbols| {
            verify_access(module, op, symbols, module.operands(op)[0])
        }),
        ..OpDef::EMPTY
    }
}

fn verify_access(module: &Module, op: Op, symbols: &Symbols, value: Value) -> Result<()> {
    let global = referent(module, op, symbols, REFERENCE.name, &GLOBAL)?;
    let ty = module.ty(value);
    let fits = module.attr(global, "type") == Some(ty.into());
    ensure!(module, op, fits, "global type mismatch; it is accessed as '{ty}'");
    Ok(())
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|&word| p.eat(word))
    {
        state.set_attr("sym_visibility", Attr::string(visibility));
    }
    if p.eat("mutable") {
        state.set_attr("is_mutable", Attr::unit());
    }
    state.set_attr("sym_name", p.symbol_name()?);
    p.attr_dict(state)?;
    let written = p.eat(":").then(|| p.ty()).transpose()?;
    let value = p.eat("=").then(|| p.attr()).transpose()?;
    let ty =
        written.or_else(|| value?.ty()).ok_or_else(|| p.error("expected a type or a value"))?;
    state.set_attr("type", ty);
    state.attrs.extend(value.map(|value| ("initial_value".into(), value)));
    Ok(())
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let text = |name| module.attr(op, name).and_then(Attr::as_str);
    p.str(" ").str(text("sym_visibility").unwrap_or("public"));
    p.str(if module.attr(op, "is_mutable").is_some() { " mutable " } else { " " });
    p.symbol_name(text("sym_name").unwrap_or_default());
    p.optional_dict(module.discardable_attrs(op).entries().iter().copied());
    match module.attr(op, "initial_value") {
        Some(value) => p.str(" = ").attr(value),
        None => p.str(" : ").attr(module.attr(op, "type").expect("it is required")),
    };
}
