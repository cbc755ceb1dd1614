//! `scf.parallel`, and the reductions that combine what its iterations give.

use shirr_ir::constraints::{ANY, INDEX};
use shirr_ir::{
    Arity, Attr, Module, Op, OpState, Operands, Parser, Printer, RegionDef, Result, Show, Syntax,
    Traits, Type, ensure, ops,
};

use crate::carried::{EXIT, STRUCTURED, block_of, types_of, verify_edge};
use crate::forall::{BOUND_KEYWORDS, parse_counters};

ops! {
    pub(crate) static OPS;

    /// Runs its body at each point of a grid, in any order, and reduces what they give.
    Parallel PARALLEL "scf.parallel"
    (lower: many INDEX, upper: many INDEX, step: many INDEX, inits: many ANY)
    -> (results: many ANY) {
        regions: &[RegionDef::block("region")],
        traits: STRUCTURED.traits.union(Traits::SEGMENTED_OPERANDS),
        syntax: Syntax::Custom { parse, print },
        implicit_terminator: Some(&REDUCE),
        verify_regions: Some(verify_parallel),
        ..STRUCTURED
    }

    /// Ends the body of an `scf.parallel` with values, and a region to combine each.
    Reduce REDUCE "scf.reduce" (values: many ANY) -> () {
        regions: &[RegionDef { arity: Arity::Many, ..RegionDef::block("reductions") }],
        traits: STRUCTURED.traits.union(Traits::TERMINATOR),
        parents: &["scf.parallel"],
        syntax: Syntax::Format("(`(` $values^ `:` type($values) `)`)? $reductions attr-dict"),
        verify: verify_reduce,
        ..STRUCTURED
    }

    /// Ends a region of an `scf.reduce` with the combination of its two arguments.
    ReduceReturn REDUCE_RETURN "scf.reduce.return" (value: one ANY) -> () {
        parents: &["scf.reduce"],
        syntax: Syntax::Format("$value attr-dict `:` type($value)"),
        ..EXIT
    }
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let counters = parse_counters(p)?;
    for keyword in BOUND_KEYWORDS {
        p.expect(keyword)?;
        let bounds = p.list("(", ")", Parser::operand)?;
        p.add_operands_of(state, &bounds, Type::index())?;
    }
    let inits = if p.eat("init") { p.list("(", ")", Parser::operand)? } else { Operands::new() };
    let types = p.optional_arrow_types()?;
    p.add_operands(state, &inits, &types)?;
    state.result_types.extend(types);
    state.regions.push(p.region(&counters)?);
    p.attr_dict(state)
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    p.str(" (").values(module.arguments(block_of(module, op, 0))).str(")");
    for (at, keyword) in BOUND_KEYWORDS.into_iter().chain(["init"]).enumerate() {
        let values = module.operand_group(op, at);
        if !values.is_empty() {
            p.str(" ").str(keyword).str(" (").values(values).str(")");
        }
    }
    p.optional_arrow_types(types_of(module, module.results(op)));
    p.str(" ").region(module.regions(op)[0], Show::BODY).attr_dict(op, &[]);
}

fn verify_parallel(module: &Module, op: Op) -> Result<()> {
    let parallel = Parallel { module, op };
    let (body, steps) = (block_of(module, op, 0), parallel.step());
    ensure!(
        module,
        op,
        !steps.is_empty(),
        "needs at least one tuple element for lowerBound, upperBound and step"
    );
    let mut constants =
        steps.iter().filter_map(|&step| module.constant(step).and_then(Attr::as_int));
    ensure!(module, op, constants.all(|step| step > 0), "constant step operand must be positive");
    let counters = module.arguments(body);
    ensure!(
        module,
        op,
        [parallel.lower(), parallel.upper(), steps].iter().all(|list| list.len() == counters.len()),
        "expects the same number of induction variables: {} as bound and step values: {}",
        counters.len(),
        steps.len()
    );
    ensure!(
        module,
        op,
        counters.iter().all(|&counter| module.ty(counter).is_index()),
        "expects arguments for the induction variable to be of index type"
    );
    let reduced = module.operands(module.last_op(body).expect("the terminator is checked"));
    verify_edge(module, op, "scf.reduce to the results", reduced, parallel.results())?;
    verify_edge(
        module,
        op,
        "the initial values to the results",
        parallel.inits(),
        parallel.results(),
    )
}

fn verify_reduce(module: &Module, op: Op) -> Result<()> {
    let (values, regions) = (module.operands(op), module.regions(op).len());
    ensure!(
        module,
        op,
        values.len() == regions,
        "expects number of reduction regions: {regions} to be the same as number of reduction \
         operands: {}",
        values.len()
    );
    for (at, &value) in values.iter().enumerate() {
        let (block, ty) = (block_of(module, op, at), module.ty(value));
        ensure!(
            module,
            op,
            types_of(module, module.arguments(block))[..] == [ty, ty],
            "expected two block arguments with type '{ty}' in the {at}-th reduction region"
        );
        let Some(exit) = module.last_op(block).and_then(|last| ReduceReturn::of(module, last))
        else {
            let message = "reduction bodies must be terminated with an 'scf.reduce.return' op";
            return Err(module.error(op, message));
        };
        let fits = module.ty(exit.value()) == ty;
        ensure!(module, exit.op, fits, "must have type '{ty}' (the type of the reduction inputs)");
    }
    Ok(())
}
