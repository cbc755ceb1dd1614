//! Conditionals and loops.

use shirr_ir::{
    Argument, Block, Module, Op, OpDef, OpState, Operand, Parser, Printer, RegionDef, Result, Show,
    Syntax, Traits, Type, Value, ensure, ops, shapes_agree,
};
use smallvec::SmallVec;

use crate::types::{BOOLS, NUMBERS};

const STRUCTURED: OpDef = OpDef {
    traits: Traits::PURE_IF_CONTENTS_ARE,
    implicit_terminator: Some(&YIELD),
    ..OpDef::EMPTY
};

ops! {
    pub(super) static CONTROL_OPS;

    /// Runs one of two regions on its inputs.
    CondIf COND_IF "tosa.cond_if"
    (condition: one BOOLS, input_list: many NUMBERS) -> (output_list: many NUMBERS) {
        regions: &[RegionDef::block("then_graph"), RegionDef::block("else_graph")],
        syntax: Syntax::Custom { parse: parse_if, print: print_if },
        verify: verify_if,
        ..STRUCTURED
    }

    /// Runs its second region on the values carried for as long as the first yields true.
    WhileLoop WHILE_LOOP "tosa.while_loop" (input_list: many NUMBERS) -> (output_list: many NUMBERS) {
        regions: &[RegionDef::block("cond_graph"), RegionDef::block("body_graph")],
        syntax: Syntax::Custom { parse: parse_while, print: print_while },
        verify: verify_while,
        ..STRUCTURED
    }

    /// Ends a region with its results.
    Yield YIELD "tosa.yield" (inputs: many NUMBERS) -> () {
        traits: Traits::PURE.union(Traits::TERMINATOR),
        syntax: Syntax::Format("$inputs attr-dict `:` type($inputs)"),
        ..OpDef::EMPTY
    }
}

/// The names on each side of `(%argument = %input, ..)`, which may be absent.
fn parse_bindings(parser: &mut Parser<'_>) -> Result<(Vec<Operand>, Vec<Operand>)> {
    if !parser.at("(") {
        return Ok(Default::default());
    }
    let pairs = parser.list("(", ")", |parser| {
        let argument = parser.operand()?;
        parser.expect("=")?;
        Ok((argument, parser.operand()?))
    })?;
    Ok(pairs.into_iter().unzip())
}

fn print_bindings(printer: &mut Printer<'_>, op: Op, inputs: &[Value]) {
    let module = printer.module;
    if !inputs.is_empty() {
        let pairs = module.arguments(blocks(module, op)[0]).iter().zip(inputs);
        printer.str(" (").list(pairs, |p, (&name, &input)| p.value(name).str(" = ").value(input));
        printer.str(")");
    }
}

fn parse_if(parser: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let condition = parser.operand()?;
    let has_bindings = parser.at("(");
    let (_, inputs) = parse_bindings(parser)?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    parser.add_operands_of(state, &[condition], ty)?;
    let (input_types, results) = if has_bindings {
        parser.functional_type()?
    } else {
        (SmallVec::new(), parser.optional_arrow_types()?)
    };
    parser.add_operands(state, &inputs, &input_types)?;
    state.result_types.extend(results);
    state.regions.push(parser.region(&[])?);
    let otherwise =
        if parser.eat("else") { parser.region(&[])? } else { parser.module.create_region() };
    state.regions.push(otherwise);
    parser.attr_dict(state)
}

fn print_if(printer: &mut Printer<'_>, op: Op) {
    let module = printer.module;
    let branch = CondIf { module, op };
    let (inputs, regions) = (branch.input_list(), module.regions(op));
    printer.str(" ").value(branch.condition());
    print_bindings(printer, op, inputs);
    printer.str(" : ").ty(module.ty(branch.condition()));
    if !inputs.is_empty() {
        printer.str(" (").types_of(inputs).str(")");
    }
    if module.results(op).is_empty() {
        printer.str(" -> ()");
    }
    printer.optional_arrow_types(module.results(op).map(|result| module.ty(result)));
    printer.str(" ").region(regions[0], Show::ALL).str(" else ").region(regions[1], Show::ALL);
    printer.attr_dict(op, &[]);
}

fn parse_while(parser: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let (names, inputs) = parse_bindings(parser)?;
    parser.expect(":")?;
    let (types, results) = parser.functional_type()?;
    parser.add_operands(state, &inputs, &types)?;
    state.result_types.extend(results);
    let arguments: Vec<_> =
        names.iter().zip(types).map(|(&name, ty)| Argument::new(name, ty)).collect();
    state.regions.push(parser.region(&arguments)?);
    parser.expect("do")?;
    state.regions.push(parser.region(&[])?);
    parser.attr_dict_with_keyword(state)
}

fn print_while(printer: &mut Printer<'_>, op: Op) {
    let module = printer.module;
    let regions = module.regions(op);
    print_bindings(printer, op, module.operands(op));
    printer.str(" : ").functional_type(op);
    printer.str(" ").region(regions[0], Show::BODY).str(" do ").region(regions[1], Show::ALL);
    printer.attr_dict_with_keyword(op, &[]);
}

fn blocks(module: &Module, op: Op) -> [Block; 2] {
    [0, 1].map(|index| module.blocks(module.regions(op)[index])[0])
}

/// What a block's `tosa.yield` gives.
fn yielded(module: &Module, op: Op, block: Block) -> Result<&[Value]> {
    let end = module.last_op(block).filter(|&end| module.is(end, &YIELD));
    let end = end.ok_or_else(|| module.error(op, "expects regions to end with 'tosa.yield'"))?;
    Ok(module.operands(end))
}

/// Checks that two named lists of values have matching types.
fn verify_lists(
    module: &Module,
    op: Op,
    (first, values): (&str, &[Value]),
    (second, others): (&str, &[Value]),
) -> Result<()> {
    let (count, other_count) = (values.len(), others.len());
    ensure!(
        module,
        op,
        count == other_count,
        "require same number of values in {first} ({count}) and {second} ({other_count})"
    );
    for (a, b) in values.iter().zip(others).map(|(&a, &b)| (module.ty(a), module.ty(b))) {
        let (x, y) = (a.element(), b.element());
        ensure!(
            module,
            op,
            x == y,
            "require same element type for {first} ('{x}') and {second} ('{y}')"
        );
        let are_alike = a.is_tensor() && b.is_tensor() && shapes_agree(a, b);
        ensure!(
            module,
            op,
            are_alike,
            "require same shapes for {first} ('{a}') and {second} ('{b}')"
        );
    }
    Ok(())
}

fn may_have_one_element(ty: Type) -> bool {
    ty.element_count().is_none_or(|count| count == 1)
}

fn verify_if(module: &Module, op: Op) -> Result<()> {
    let branch = CondIf { module, op };
    let results: Vec<Value> = module.results(op).collect();
    let names = [
        ("'then_graph' arguments", "'then_graph' results"),
        ("'else_graph' arguments", "'else_graph' results"),
    ];
    for ((arguments, yields), block) in names.into_iter().zip(blocks(module, op)) {
        let inputs = ("'input_list'", branch.input_list());
        verify_lists(module, op, (arguments, module.arguments(block)), inputs)?;
        verify_lists(
            module,
            op,
            (yields, yielded(module, op, block)?),
            ("'output_list'", &results),
        )?;
    }
    let ty = module.ty(branch.condition());
    ensure!(
        module,
        op,
        may_have_one_element(ty),
        "'condition' must be a size 1 tensor, got '{ty}'"
    );
    Ok(())
}

fn verify_while(module: &Module, op: Op) -> Result<()> {
    let [test, body] = blocks(module, op);
    let inputs = ("'input_list'", module.operands(op));
    let results: Vec<Value> = module.results(op).collect();
    verify_lists(module, op, inputs, ("'output_list'", &results))?;
    verify_lists(module, op, ("'cond_graph' arguments", module.arguments(test)), inputs)?;
    verify_lists(module, op, ("'body_graph' arguments", module.arguments(body)), inputs)?;
    verify_lists(module, op, ("'body_graph' results", yielded(module, op, body)?), inputs)?;
    let &[condition] = yielded(module, op, test)? else {
        return Err(module.error(op, "require 'cond_graph' only have one result"));
    };
    let ty = module.ty(condition);
    let is_single = may_have_one_element(ty);
    ensure!(module, op, is_single, "'cond_graph' result must be a size 1 tensor, got '{ty}'");
    let is_boolean = ty.element().is_bool();
    ensure!(module, op, is_boolean, "'cond_graph' result must be a boolean tensor, got '{ty}'");
    Ok(())
}
