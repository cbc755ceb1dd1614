//! Ops that run at most one region, once.

use shirr_ir::constraints::{ANY, I1, I64_ARRAY, INDEX, UNIT_ATTR};
use shirr_ir::{
    Arity, Attr, AttrDef, Builder, Module, Op, OpDef, OpState, Parser, Printer, RegionDef, Result,
    Shape, Show, Syntax, Type, Value, ensure, ops,
};

use crate::YIELD;
use crate::carried::{STRUCTURED, block_of, print_results, verify_yields, yielding};

const BRANCHING: OpDef = OpDef {
    implicit_terminator: Some(&YIELD),
    verify_regions: Some(|module, op| {
        let mut entries = module.regions(op).iter().filter_map(|&r| module.entry_block(r));
        let takes_nothing = entries.all(|block| module.arguments(block).is_empty());
        ensure!(module, op, takes_nothing, "region should have no arguments");
        verify_yields(module, op)
    }),
    ..STRUCTURED
};

ops! {
    pub(crate) static OPS;

    /// Runs its first region if a condition holds, and otherwise its second.
    If IF "scf.if" (condition: one I1) -> (results: many ANY) {
        regions: &[
            RegionDef::block("thenRegion"),
            RegionDef { blocks: (0, 1), ..RegionDef::block("elseRegion") },
        ],
        syntax: Syntax::Custom { parse: parse_if, print: print_if },
        verify: |module, op| {
            let has_else = module.entry_block(module.regions(op)[1]).is_some();
            let is_complete = has_else || module.results(op).is_empty();
            ensure!(module, op, is_complete, "must have an else block if defining values");
            Ok(())
        },
        ..BRANCHING
    }

    /// Runs the region whose case equals an index, or else the default region.
    IndexSwitch INDEX_SWITCH "scf.index_switch" (selector: one INDEX) -> (results: many ANY) {
        attrs: &[AttrDef::required("cases", I64_ARRAY)],
        regions: &[
            RegionDef::block("defaultRegion"),
            RegionDef { arity: Arity::Many, ..RegionDef::block("caseRegions") },
        ],
        syntax: Syntax::Custom { parse: parse_switch, print: print_switch },
        verify: verify_switch,
        ..BRANCHING
    }

    /// Runs a region, which may have several blocks.
    ExecuteRegion EXECUTE_REGION "scf.execute_region" () -> (results: many ANY) {
        attrs: &[AttrDef::optional("no_inline", UNIT_ATTR)],
        regions: &[RegionDef::any("region")],
        syntax: Syntax::Custom { parse: parse_execute, print: print_execute },
        implicit_terminator: None,
        verify: |module, op| {
            ensure!(module, op, module.body(op).is_some(), "region needs to have at least one block");
            Ok(())
        },
        ..BRANCHING
    }
}

impl IndexSwitch<'_> {
    /// The value that selects each region after the first, which is the default.
    pub fn cases(self) -> &'static [i64] {
        self.module.ints_attr(self.op, "cases")
    }
}

/// Inserts an `scf.if`. Each closure builds a region, and gives what it yields.
pub fn if_<T: AsRef<[Value]>, E: AsRef<[Value]>>(
    b: &mut Builder<'_>,
    condition: Value,
    then: impl FnOnce(&mut Builder<'_>) -> T,
    otherwise: impl FnOnce(&mut Builder<'_>) -> E,
) -> Op {
    let (then, types) = yielding(b, [], |b, _| then(b));
    let (otherwise, _) = yielding(b, [], |b, _| otherwise(b));
    b.op(OpState::new(&IF).operand(condition).results(types).region(then).region(otherwise))
}

fn parse_if(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let condition = p.operand()?;
    p.add_operands_of(state, &[condition], Type::bool())?;
    state.result_types.extend(p.optional_arrow_types()?);
    state.regions.push(p.region(&[])?);
    state.regions.push(if p.eat("else") { p.region(&[])? } else { p.module.create_region() });
    p.attr_dict(state)
}

fn print_if(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let show = Show { arguments: false, terminators: !module.results(op).is_empty() };
    p.str(" ").values(module.operands(op));
    print_results(p, op);
    for (prefix, &region) in [" ", " else "].into_iter().zip(module.regions(op)) {
        if module.entry_block(region).is_some() {
            p.str(prefix).region(region, show);
        }
    }
    p.attr_dict(op, &[]);
}

fn parse_switch(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let selector = p.operand()?;
    p.add_operands_of(state, &[selector], Type::index())?;
    p.attr_dict(state)?;
    if p.eat("->") {
        state.result_types.extend(p.types()?);
    }
    let mut cases = Shape::new();
    while p.eat("case") {
        cases.push(p.int()?);
        let region = p.region(&[])?;
        // Only the default region may leave its terminator to the parser.
        let last = p.module.entry_block(region).and_then(|block| p.module.last_op(block));
        if last.is_some_and(|last| p.module.loc(last) == p.op_loc()) {
            return Err(p.error("expected the case region to end with 'scf.yield'"));
        }
        state.regions.push(region);
    }
    state.attrs.push(("cases".into(), Attr::int_array(64, &cases)));
    p.expect("default")?;
    state.regions.insert(0, p.region(&[])?);
    Ok(())
}

fn print_switch(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let (results, regions) = (module.results(op), module.regions(op));
    p.str(" ").values(module.operands(op)).attr_dict(op, &["cases"]);
    if !results.is_empty() {
        p.str(" -> ").types_of(results.clone());
    }
    p.str(" ");
    for (&case, &region) in (IndexSwitch { module, op }).cases().iter().zip(&regions[1..]) {
        p.newline().str("case ").int(case).str(" ").region(region, Show::BODY);
    }
    let exit = module.last_op(block_of(module, op, 0));
    let has_attrs = exit.is_some_and(|exit| !module.attrs(exit).entries().is_empty());
    let show = Show { arguments: false, terminators: has_attrs || !results.is_empty() };
    p.newline().str("default ").region(regions[0], show);
}

fn verify_switch(module: &Module, op: Op) -> Result<()> {
    let mut cases = IndexSwitch { module, op }.cases().to_vec();
    let (values, regions) = (cases.len(), module.regions(op).len() - 1);
    ensure!(module, op, values == regions, "has {regions} case regions but {values} case values");
    cases.sort_unstable();
    for pair in cases.windows(2) {
        ensure!(module, op, pair[0] != pair[1], "has duplicate case value: {}", pair[0]);
    }
    Ok(())
}

fn parse_execute(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    state.result_types.extend(p.optional_arrow_types()?);
    if p.eat("no_inline") {
        state.attrs.push(("no_inline".into(), Attr::unit()));
    }
    state.regions.push(p.region(&[])?);
    p.attr_dict(state)
}

fn print_execute(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    p.optional_arrow_types(module.results(op).map(|result| module.ty(result)));
    p.str(if module.attr(op, "no_inline").is_some() { " no_inline " } else { " " });
    p.region(module.regions(op)[0], Show::BODY).attr_dict(op, &["no_inline"]);
}
