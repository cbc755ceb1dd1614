//! Constants, variables and the ops that compute nothing TOSA defines.

use shirr_ir::constraints::{ANY_ATTR, ELEMENTS_ATTR, STRING_ATTR, SYMBOL_NAME, TYPE_ATTR};
use shirr_ir::{
    Attr, AttrDef, DYNAMIC, Module, Name, Op, OpDef, OpState, Parser, Printer, Result, Shape,
    Spelling, Symbols, Syntax, Traits, Type, ensure, ops, shapes_agree,
};

use super::PLAIN;
use crate::attrs::INDEX_ELEMENTS;
use crate::checks::all_types;
use crate::infer::LIKE_INPUT;
use crate::types::{MAX_SHAPE_RANK, NUMBERS, stored};

const ACCESS: OpDef = OpDef {
    attrs: &[AttrDef::required("name", SYMBOL_NAME)],
    verify_symbols: Some(verify_access),
    ..OpDef::EMPTY
};

ops! {
    pub(super) static NODE_OPS;

    /// A constant tensor.
    Const CONST "tosa.const" () -> (output: one NUMBERS) {
        attrs: &[AttrDef::required("values", ELEMENTS_ATTR)],
        traits: Traits::PURE.union(Traits::CONSTANT),
        syntax: Syntax::Spelled(&[
            (Spelling::Llvm22, ""),
            (
                Spelling::Llvm24,
                "operands `values` `(` $values `)` attr-dict `:` functional-type(operands, results)",
            ),
        ]),
        verify: verify_const,
        ..PLAIN
    }

    /// Its operand.
    Identity IDENTITY "tosa.identity" (input1: one NUMBERS) -> (output: one NUMBERS) {
        interfaces: &[&LIKE_INPUT],
        ..PLAIN
    }

    /// An operator that only some back end knows.
    Custom CUSTOM "tosa.custom" (input_list: many NUMBERS) -> (output_list: many NUMBERS) {
        attrs: &[
            AttrDef::required("operator_name", STRING_ATTR),
            AttrDef::required("domain_name", STRING_ATTR),
            AttrDef::required("implementation_attrs", STRING_ATTR),
        ],
        syntax: syntax!(operator_name, domain_name, implementation_attrs),
        ..OpDef::EMPTY
    }

    /// Declares a tensor that keeps its value between calls.
    Variable VARIABLE "tosa.variable" () -> () {
        attrs: &[
            AttrDef::required("sym_name", SYMBOL_NAME),
            AttrDef::required("var_shape", INDEX_ELEMENTS),
            AttrDef::required("type", TYPE_ATTR),
            AttrDef::optional("initial_value", ANY_ATTR),
        ],
        traits: Traits::SYMBOL,
        syntax: Syntax::Custom { parse: parse_variable, print: print_variable },
        fits_syntax: Some(|module, op| {
            let value = module.attr(op, "initial_value");
            value.is_none_or(|value| value.ty() == variable_type(module, op))
        }),
        verify: |module, op| {
            let is_typed = variable_type(module, op).is_some();
            ensure!(module, op, is_typed, "expected 'var_shape' and 'type' to form a tensor type");
            Ok(())
        },
        ..OpDef::EMPTY
    }

    /// The value of a variable.
    VariableRead VARIABLE_READ "tosa.variable_read" () -> (output1: one NUMBERS) {
        syntax: Syntax::Format("$name attr-dict `:` type($output1)"),
        ..ACCESS
    }

    /// Sets a variable.
    VariableWrite VARIABLE_WRITE "tosa.variable_write" (input1: one NUMBERS) -> () {
        syntax: Syntax::Format("$name attr-dict `,` $input1 `:` type($input1)"),
        ..ACCESS
    }
}

fn verify_const(module: &Module, op: Op) -> Result<()> {
    let result = module.ty(module.result(op));
    let ty = module.attr(op, "values").and_then(Attr::ty).expect("values are typed");
    let has_its_shape = ty.ranked_shape() == result.ranked_shape();
    ensure!(
        module,
        op,
        has_its_shape,
        "failed to verify that all of {{values, output}} have same shape"
    );
    ensure!(module, op, ty.is_tensor(), "expected tensors for attr/result type");
    let has_its_element = ty.element() == result.element() || ty.element() == stored(result);
    ensure!(module, op, has_its_element, "expected same attr/result element types");
    Ok(())
}

/// The type of a `tosa.variable`, whose `var_shape` has -1 for a dynamic extent.
fn variable_type(module: &Module, op: Op) -> Option<Type> {
    let sizes = module.elements(module.attr(op, "var_shape")?)?;
    sizes.ty.element_count().filter(|&rank| rank <= MAX_SHAPE_RANK as u64)?;
    let extent = |size| if size == -1 { Some(DYNAMIC) } else { (size >= 0).then_some(size) };
    let shape: Shape = sizes.ints().map(extent).collect::<Option<_>>()?;
    let element = module.attr(op, "type")?.as_type().filter(|ty| ty.is_element())?;
    Some(Type::tensor(&shape, element))
}

fn parse_variable(parser: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let mut attrs = vec![("sym_name", parser.symbol_name()?)];
    parser.attr_dict(state)?;
    let ty = if parser.eat("=") {
        let value = parser.attr()?;
        attrs.push(("initial_value", value));
        value.ty().ok_or_else(|| parser.error("expected Typed attr"))?
    } else {
        parser.expect(":")?;
        parser.ty()?
    };
    let shape = ty.ranked_shape().ok_or_else(|| parser.error("expected ranked type"))?;
    let list = Type::tensor(&[shape.len() as i64], Type::index());
    let sizes = parser.module.dense_ints(list, shape.iter().map(|&size| size.max(-1)));
    attrs.extend([("var_shape", sizes), ("type", ty.element().into())]);
    state.attrs.extend(attrs.into_iter().map(|(name, value)| (Name::new(name), value)));
    Ok(())
}

fn print_variable(printer: &mut Printer<'_>, op: Op) {
    let module = printer.module;
    let name = module.attr(op, "sym_name").and_then(Attr::as_str).unwrap_or_default();
    let ty = variable_type(module, op).expect("a verified variable has a type");
    let value = module.attr(op, "initial_value");
    printer.str(" ").symbol_name(name);
    printer.attr_dict(op, &["sym_name", "var_shape", "type", "initial_value"]);
    match value {
        Some(value) => printer.str(" = ").attr(value),
        None => printer.str(" : ").ty(ty),
    };
}

fn verify_access(module: &Module, op: Op, symbols: &Symbols) -> Result<()> {
    let name = module.attr(op, "name").and_then(Attr::as_str).unwrap_or_default();
    let variable = symbols.lookup(module, op, &[Name::new(name)]);
    let variable = variable.filter(|&variable| module.is(variable, &VARIABLE));
    let Some(declared) = variable.and_then(|variable| variable_type(module, variable)) else {
        return Err(
            module.error(op, format_args!("'{name}' has not been declared by 'tosa.variable'"))
        );
    };
    for ty in all_types(module, op) {
        let (found, expected) = (ty.element(), declared.element());
        ensure!(
            module,
            op,
            found == expected,
            "require same element type for '{name}' ('{found}') and the input tensor ('{expected}')"
        );
        ensure!(
            module,
            op,
            shapes_agree(ty, declared),
            "require same shapes for '{name}' ('{ty}') and the input tensor ('{declared}')"
        );
    }
    Ok(())
}
