//! `arith.select`, whose condition is one `i1` or one for each element.

use shirr_ir::constraints::ANY;
use shirr_ir::{
    ElementFlow, Module, Op, OpDef, OpState, Parser, Port, Printer, Result, Role, Site, Syntax,
    Type, TypeRule, ensure,
};

use crate::families::{BOOL_LIKE, ELEMENTWISE};

pub(crate) const CHOICE: OpDef = OpDef {
    operands: &[
        Port::one("condition", BOOL_LIKE),
        Port::one("true_value", ANY),
        Port::one("false_value", ANY),
    ],
    results: &[Port::one("result", ANY)],
    traits: ELEMENTWISE,
    types: &[TypeRule::Same(&["true_value", "false_value", "result"])],
    syntax: Syntax::Custom { parse, print },
    verify,
    ..OpDef::EMPTY
};

pub(crate) const CHOICE_FLOW: ElementFlow = ElementFlow(|_, _, site| match site {
    Site::Operand(0) => Role::Fixed,
    _ => Role::Carries(0),
});

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let operands = p.operands()?;
    if operands.len() != 3 {
        return Err(p.error("expected 3 operands"));
    }
    p.attr_dict(state)?;
    p.expect(":")?;
    let first = p.ty()?;
    let (condition, ty) = if p.eat(",") { (first, p.ty()?) } else { (Type::bool(), first) };
    state.result_types.push(ty);
    p.add_operands(state, &operands, &[condition, ty, ty])
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let condition = module.ty(module.operands(op)[0]);
    p.str(" ").values(module.operands(op)).attr_dict(op, &[]).str(" : ");
    if condition.is_shaped() {
        p.ty(condition).str(", ");
    }
    p.types_of(module.results(op));
}

fn verify(module: &Module, op: Op) -> Result<()> {
    let (condition, ty) = (module.ty(module.operands(op)[0]), module.ty(module.result(op)));
    ensure!(
        module,
        op,
        condition.is_bool() || condition == ty.with_element(Type::bool()),
        "failed to verify that condition is signless i1 or has matching shape"
    );
    Ok(())
}
