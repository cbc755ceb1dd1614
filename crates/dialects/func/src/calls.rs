//! Calls, and references to functions.

use shirr_ir::constraints::{ANY, FLAT_SYMBOL_REF};
use shirr_ir::{
    Attr, AttrDef, Builder, Module, Name, Names, Op, OpDef, OpState, Parser, Printer, Result,
    Spelling, Symbols, Syntax, Traits, Type, TypeConstraint, Value, ensure, ops,
};

use crate::Func;
use crate::function::{ARG_ATTRS, NO_INLINE, RES_ATTRS};

const FUNCTION: TypeConstraint =
    TypeConstraint::new("function type", |ty| ty.as_function().is_some());

ops! {
    pub(crate) static OPS;

    /// Calls a function by name.
    Call CALL "func.call" (operands: many ANY) -> (results: many ANY) {
        attrs: &[AttrDef::required("callee", FLAT_SYMBOL_REF), ARG_ATTRS, RES_ATTRS, NO_INLINE],
        syntax: Syntax::Custom { parse: parse_call, print: print_call },
        verify_symbols: Some(verify_call),
        ..OpDef::EMPTY
    }

    /// Calls a value of function type.
    CallIndirect CALL_INDIRECT "func.call_indirect"
    (callee: one FUNCTION, operands: many ANY) -> (results: many ANY) {
        attrs: &[ARG_ATTRS, RES_ATTRS],
        syntax: Syntax::Custom { parse: parse_indirect, print: print_indirect },
        verify: |module, op| {
            let call = CallIndirect { module, op };
            verify_signature(module, op, call.operands(), module.ty(call.callee()))
        },
        ..OpDef::EMPTY
    }

    /// Gives a function as a value.
    Constant CONSTANT "func.constant" () -> (result: one ANY) {
        attrs: &[AttrDef::required("value", FLAT_SYMBOL_REF)],
        traits: Traits::PURE,
        syntax: Syntax::Format("attr-dict $value `:` type($result)"),
        result_names: Names::Fixed("f"),
        verify_symbols: Some(verify_constant),
        ..OpDef::EMPTY
    }
}

impl Call<'_> {
    /// The name of the function that it calls, as a path for [`Symbols::lookup`].
    pub fn callee(self) -> &'static [Name] {
        symbol(self.module, self.op)
    }
}

impl Constant<'_> {
    /// The name of the function that it gives, as a path for [`Symbols::lookup`].
    pub fn function(self) -> &'static [Name] {
        symbol(self.module, self.op)
    }
}

/// Inserts a call of the function `callee`.
pub fn call(b: &mut Builder<'_>, callee: &str, operands: &[Value], results: &[Type]) -> Op {
    let state = OpState::new(&CALL).attr("callee", Attr::symbol(callee));
    b.op(state.operands(operands).results(results.iter().copied()))
}

/// The reference in an op's first attribute.
fn symbol(module: &Module, op: Op) -> &'static [Name] {
    let reference = module.attr(op, module.def(op).attrs[0].name);
    reference.and_then(Attr::as_symbol).expect("the reference is checked")
}

fn parse_call(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    state.attrs.push(("callee".into(), p.attr()?));
    let operands = p.list("(", ")", Parser::operand)?;
    if p.at("<") {
        state.spelling = Some(Spelling::Llvm24);
        let properties = p.list("<", ">", |p| {
            Ok((Name::new(p.keyword()?), if p.eat("=") { p.attr()? } else { Attr::unit() }))
        })?;
        state.attrs.extend(properties);
    }
    p.attr_dict(state)?;
    p.expect(":")?;
    let (inputs, results) = p.functional_type()?;
    state.result_types.extend(results);
    p.add_operands(state, &operands, &inputs)
}

fn print_call(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    p.str(" ").symbol_name(symbol(module, op)[0].as_str());
    p.str("(").values(module.operands(op)).str(")");
    let names = ["callee", ARG_ATTRS.name, RES_ATTRS.name, NO_INLINE.name];
    let spelled = if p.spelling(op) == Spelling::Llvm24 { &names[..] } else { &names[..1] };
    let given = |&name| Some((name, module.attr(op, name)?));
    let mut properties = spelled[1..].iter().filter_map(given).peekable();
    if properties.peek().is_some() {
        p.str(" <").list(properties, |p, (name, attr)| match attr.as_array() {
            Some(_) => p.str(name).str(" = ").attr(attr),
            None => p.str(name),
        });
        p.str(">");
    }
    p.attr_dict(op, spelled).str(" : ").functional_type(op);
}

fn parse_indirect(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let callee = p.operand()?;
    let operands = p.list("(", ")", Parser::operand)?;
    while let Some(attr) = CALL_INDIRECT.attrs.iter().find(|attr| p.eat(attr.name)) {
        state.spelling = Some(Spelling::Llvm24);
        p.expect("=")?;
        state.attrs.push((attr.name.into(), p.attr()?));
    }
    p.attr_dict(state)?;
    p.expect(":")?;
    let (inputs, results) = p.functional_type()?;
    state.result_types.extend_from_slice(&results);
    p.add_operands_of(state, &[callee], Type::function(&inputs, &results))?;
    p.add_operands(state, &operands, &inputs)
}

fn print_indirect(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let call = CallIndirect { module, op };
    p.str(" ").value(call.callee()).str("(").values(call.operands()).str(")");
    let names = [ARG_ATTRS.name, RES_ATTRS.name];
    let spelled = if p.spelling(op) == Spelling::Llvm24 { &names[..] } else { &[] };
    for (name, attr) in spelled.iter().filter_map(|name| Some((name, module.attr(op, name)?))) {
        p.str(" ").str(name).str(" = ").attr(attr);
    }
    p.attr_dict(op, spelled).str(" : ").ty(module.ty(call.callee()));
}

fn verify_call(module: &Module, op: Op, symbols: &Symbols) -> Result<()> {
    let path = symbol(module, op);
    let callee = symbols.lookup(module, op, path).and_then(|callee| Func::of(module, callee));
    let missing = || module.error(op, format!("'{}' does not reference a valid function", path[0]));
    verify_signature(module, op, module.operands(op), callee.ok_or_else(missing)?.ty())
}

fn verify_constant(module: &Module, op: Op, symbols: &Symbols) -> Result<()> {
    let path = symbol(module, op);
    let function = symbols.lookup(module, op, path).and_then(|found| Func::of(module, found));
    let missing = || module.error(op, format!("reference to undefined function '{}'", path[0]));
    let matches = function.ok_or_else(missing)?.ty() == module.ty(module.result(op));
    ensure!(module, op, matches, "reference to function with mismatched type");
    Ok(())
}

/// Checks a call's `operands` and results against the function type `callee`.
fn verify_signature(module: &Module, op: Op, operands: &[Value], callee: Type) -> Result<()> {
    let (inputs, results) = callee.as_function().expect("the callee is a function");
    ensure!(module, op, operands.len() == inputs.len(), "incorrect number of operands for callee");
    for (at, (&operand, &expected)) in operands.iter().zip(inputs).enumerate() {
        let ty = module.ty(operand);
        ensure!(
            module,
            op,
            ty == expected,
            "operand type mismatch: expected operand type '{expected}', but provided '{ty}' for \
             operand number {at}"
        );
    }
    let count = module.results(op).len();
    ensure!(module, op, count == results.len(), "incorrect number of results for callee");
    for (at, (result, &expected)) in module.results(op).zip(results).enumerate() {
        ensure!(module, op, module.ty(result) == expected, "result type mismatch at index {at}");
    }
    Ok(())
}
