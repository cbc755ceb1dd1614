//! The custom form of `func.func`.

use shirr_ir::{Argument, Attr, Dict, Op, OpState, Parser, Printer, Result, Show, Type, Types};
use smallvec::SmallVec;

use crate::Func;
use crate::function::{ARG_ATTRS, RES_ATTRS};

/// The attributes that the signature spells.
const IN_SIGNATURE: &[&str] =
    &["sym_name", "function_type", "sym_visibility", ARG_ATTRS.name, RES_ATTRS.name];

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|word| p.eat(word)) {
        state.attrs.push(("sym_visibility".into(), Attr::string(visibility)));
    }
    state.attrs.push(("sym_name".into(), p.symbol_name()?));

    let mut arguments: Vec<Argument> = Vec::new();
    let mut is_named = None;
    let inputs =
        p.list("(", ")", |p| match (*is_named.get_or_insert(p.peek() == b'%'), p.peek()) {
            (true, b'%') => {
                let argument = p.argument()?;
                arguments.push(argument);
                Ok((argument.ty, argument.attrs))
            }
            (true, _) => Err(p.error("expected SSA identifier")),
            (false, b'%') => Err(p.error("expected type instead of SSA identifier")),
            (false, _) => {
                let input = (p.ty()?, p.optional_dict()?);
                if p.at("loc") {
                    p.attr()?;
                }
                Ok(input)
            }
        })?;
    let results = match (p.eat("->"), p.at("(")) {
        (false, _) => SmallVec::new(),
        (true, true) => p.list("(", ")", |p| Ok((p.ty()?, p.optional_dict()?)))?,
        (true, false) => SmallVec::from_elem((p.ty()?, Dict::default()), 1),
    };

    if p.eat("attributes") {
        if !p.at("{") {
            return Err(p.error("expected '{' in attribute dictionary"));
        }
        state.base_attrs = p.optional_dict()?;
    }
    if let Some(name) = IN_SIGNATURE[..3].iter().find(|name| state.base_attrs.get(name).is_some()) {
        return Err(p.error(format_args!(
            "'{name}' is an inferred attribute and should not be specified in the explicit \
             attribute dictionary"
        )));
    }
    let inputs = take_attrs(state, ARG_ATTRS.name, &inputs);
    let results = take_attrs(state, RES_ATTRS.name, &results);
    state.attrs.push(("function_type".into(), Type::function(&inputs, &results).into()));

    let has_body = p.at("{");
    let body = if has_body { p.region(&arguments)? } else { p.module.create_region() };
    if has_body && p.module.blocks(body).is_empty() {
        return Err(p.error("expected non-empty function body"));
    }
    state.regions.push(body);
    Ok(())
}

/// Moves the dictionaries of `items` to the attribute `name`, unless all are empty.
fn take_attrs(state: &mut OpState, name: &str, items: &[(Type, Dict)]) -> Types {
    if items.iter().any(|(_, dict)| !dict.entries().is_empty()) {
        state.attrs.push((name.into(), Attr::array(items.iter().map(|item| item.1.into()))));
    }
    items.iter().map(|item| item.0).collect()
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let func = Func { module, op };
    let dicts = |name| {
        let dicts = module.attr(op, name).and_then(Attr::as_array).unwrap_or_default();
        move |at: usize| dicts.get(at).and_then(|dict| dict.as_dict()).unwrap_or_default()
    };
    let (input_dict, result_dict) = (dicts(ARG_ATTRS.name), dicts(RES_ATTRS.name));

    if let Some(visibility) = module.attr(op, "sym_visibility").and_then(Attr::as_str) {
        p.str(" ").str(visibility);
    }
    p.str(" ").symbol_name(func.name()).str("(");
    p.list(func.input_types().iter().enumerate(), |p, (at, &ty)| match func.body() {
        Some(body) => p.argument(module.arguments(body)[at], input_dict(at)),
        None => p.ty(ty).optional_dict(input_dict(at).entries().iter().copied()),
    });
    p.str(")");
    let results = func.result_types();
    if (0..results.len()).all(|at| result_dict(at).entries().is_empty()) {
        p.optional_arrow_types(results.iter().copied());
    } else {
        p.str(" -> (").list(results.iter().enumerate(), |p, (at, &ty)| {
            p.ty(ty).optional_dict(result_dict(at).entries().iter().copied())
        });
        p.str(")");
    }
    p.attr_dict_with_keyword(op, IN_SIGNATURE);
    if func.body().is_some() {
        p.str(" ").region(module.regions(op)[0], Show::BODY);
    }
}
