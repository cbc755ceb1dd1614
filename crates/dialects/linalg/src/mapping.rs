//! `linalg.map` and `linalg.reduce`, whose body is written out, or named if it is a single op.

use shirr_ir::constraints::{I64_ARRAY, TENSOR};
use shirr_ir::{
    AffineMap, AttrDef, Dict, Module, Names, Op, OpDef, OpState, Parser, Printer, Result, Show,
    Syntax, Value, ensure, ops,
};
use smallvec::SmallVec;

use crate::destination::SECOND_PORT;
use crate::indexing::Maps;
use crate::movement::{IMPLIED_RESULTS, listed_dims, parse_operands, print_operands, without_dims};
use crate::structured::{FLOW, StructuredDef, TENSOR_OR_MEMREF};
use crate::{Indexing, element_types, yield_values};

const WITH_BODY: OpDef = OpDef {
    syntax: Syntax::Custom { parse, print },
    argument_names: Names::With(|module, op, position, name| {
        name.push_str(if position < module.operand_range(op, 0).end { "in" } else { "init" });
    }),
    ..IMPLIED_RESULTS
};

ops! {
    pub(crate) static OPS;

    /// Runs a body on the elements at each position of inputs of one shape.
    Map MAP "linalg.map"
    (inputs: many TENSOR_OR_MEMREF, init: one TENSOR_OR_MEMREF) -> (results: many TENSOR) {
        result_names: Names::Fixed("mapped"),
        verify: verify_map,
        interfaces: &[&StructuredDef { indexing: map_indexing }, &SECOND_PORT, &FLOW],
        ..WITH_BODY
    }

    /// Folds inputs along some of their dimensions, starting from the destinations' elements.
    Reduce REDUCE "linalg.reduce"
    (inputs: many TENSOR_OR_MEMREF, inits: many TENSOR_OR_MEMREF) -> (results: many TENSOR) {
        attrs: &[AttrDef::required(
            "dimensions",
            I64_ARRAY.confined("i64 dense array attribute should be in increasing order", |dims| {
                dims.as_ints().is_some_and(|dims| dims.is_sorted_by(|a, b| a < b))
            }),
        )],
        result_names: Names::Fixed("reduced"),
        verify: verify_reduce,
        interfaces: &[&StructuredDef { indexing: reduce_indexing }, &SECOND_PORT, &FLOW],
        ..WITH_BODY
    }
}

impl Reduce<'_> {
    /// The dimensions that are folded away, in increasing order.
    pub fn dimensions(self) -> &'static [i64] {
        listed_dims(self.module, self.op)
    }
}

fn map_indexing(module: &Module, op: Op) -> Indexing {
    Indexing::elementwise(module.ty(Map { module, op }.init()).rank(), module.operands(op).len())
}

fn reduce_indexing(module: &Module, op: Op) -> Indexing {
    let view = Reduce { module, op };
    let rank = module.ty(view.inputs()[0]).rank();
    let maps = [AffineMap::identity(rank), without_dims(rank, view.dimensions())];
    let maps = maps.into_iter().flat_map(|map| std::iter::repeat_n(map, view.inputs().len()));
    Indexing::reducing(&maps.collect::<Maps>())
}

/// The operands of the single op in a short form: a reduction's accumulator goes first, and a map
/// leaves its destination out.
fn short_form_operands(def: &OpDef, elements: &[Value]) -> SmallVec<[Value; 4]> {
    let Some((&last, inputs)) = elements.split_last() else { return SmallVec::new() };
    (def == &REDUCE).then_some(last).into_iter().chain(inputs.iter().copied()).collect()
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if !p.eat("{") {
        parse_operands(p, state)?;
        let arguments = p.list("(", ")", Parser::argument)?;
        state.regions.push(p.region(&arguments)?);
        return Ok(());
    }
    let def = p.peek_keyword().and_then(|name| p.registry.op(name));
    let (def, _) = def.ok_or_else(|| p.error("expected the name of a registered op"))?;
    p.keyword()?;
    let written = p.optional_dict()?.entries().iter().copied();
    let attrs = Dict::new(written.filter(|&(name, value)| {
        !def.attr(name.as_str()).is_some_and(|attr| attr.is_implied && attr.is_default(value))
    }));
    p.expect("}")?;
    parse_operands(p, state)?;
    let types = element_types(p.module, &state.operands);
    let ty = *types.last().ok_or_else(|| p.error("expected 'outs'"))?;
    let region = p.builder().region(types, |b, elements| {
        let operands = short_form_operands(state.def, elements);
        let value = b.value(OpState::new(def).operands(&operands).attrs(attrs).result(ty));
        yield_values(b, &[value]);
    });
    state.regions.push(region);
    Ok(())
}

/// The body's single op, if the short form can stand for the body.
fn short_form(module: &Module, op: Op) -> Option<Op> {
    let body = module.body(op)?;
    let (only, last) = (module.first_op(body)?, module.last_op(body)?);
    let operands = short_form_operands(module.def(op), module.arguments(body));
    let fits = module.next_op(only) == Some(last)
        && module.regions(only).is_empty()
        && !module.def(only).has(shirr_ir::Traits::UNREGISTERED)
        && !operands.is_empty()
        && *module.operands(only) == *operands
        && module.results(only).len() == 1
        && module.operands(last) == [module.result(only)];
    fits.then_some(only)
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    if let Some(only) = short_form(module, op) {
        // MLIR spells out every implied attribute here, but for fast-math flags.
        let def = module.def(only);
        let implied = def.attrs.iter().filter(|attr| attr.is_implied && attr.name != "fastmath");
        let implied = implied.filter_map(|attr| Some((attr.name.into(), attr.default?())));
        let attrs = Dict::new(implied.chain(module.attrs(only).entries().iter().copied()));
        p.str(" { ").str(def.name).optional_dict(attrs.entries().iter().copied()).str(" }");
        return print_operands(p, op);
    }
    print_operands(p, op);
    let arguments = module.body(op).map_or(&[][..], |body| module.arguments(body));
    p.indented(|p| {
        p.newline().str("(").list(arguments, |p, &value| p.argument(value, Dict::default()));
        p.str(") ").region(module.regions(op)[0], Show::BODY)
    });
}

fn argument_count(module: &Module, op: Op) -> usize {
    module.body(op).map_or(0, |body| module.arguments(body).len())
}

fn verify_map(module: &Module, op: Op) -> Result<()> {
    let view = Map { module, op };
    let (operands, arguments) = (module.operands(op).len(), argument_count(module, op));
    ensure!(
        module,
        op,
        operands == arguments,
        "expects number of operands to match the arity of mapper, but got: {operands} and \
         {arguments}"
    );
    let expected = module.ty(view.init()).shape();
    for &input in view.inputs() {
        let found = module.ty(input).shape();
        ensure!(
            module,
            op,
            found == expected,
            "expected shape of input ({}) to match shape of output ({})",
            joined(found),
            joined(expected)
        );
    }
    Ok(())
}

fn joined(shape: &[i64]) -> String {
    shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

fn verify_reduce(module: &Module, op: Op) -> Result<()> {
    let operands = module.operands(op).len();
    let is_paired = operands > 0 && operands.is_multiple_of(2);
    ensure!(module, op, is_paired, "expected as many inputs as outputs, and at least one of each");
    let view = Reduce { module, op };
    for (role, values) in [("input", view.inputs()), ("output", view.inits())] {
        let differs = |&value: &Value| module.ty(value).shape() != module.ty(values[0]).shape();
        if let Some(position) = values.iter().position(differs) {
            let message = format!(
                "expects all {role}s to have the same shapes. Shape at {role}-index {position} is \
                 not equal to the shape at {role}-index 0."
            );
            return Err(module.error(op, message));
        }
    }
    let [input, init] = [view.inputs(), view.inits()].map(|values| module.ty(values[0]).shape());
    let rank = input.len() as i64;
    ensure!(
        module,
        op,
        view.dimensions().iter().all(|dim| (0..rank).contains(dim)),
        "dimensions for reduction should be in the range [0, {}].",
        rank - 1
    );
    let kept = (0..).zip(input).filter(|(dim, _)| !view.dimensions().contains(dim));
    let kept: Vec<i64> = kept.map(|(_, &extent)| extent).collect();
    ensure!(
        module,
        op,
        kept.len() == init.len(),
        "number of dimensions after reduction {} doesn't match the init rank {}",
        kept.len(),
        init.len()
    );
    ensure!(
        module,
        op,
        kept == init,
        "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
        joined(init),
        joined(&kept)
    );
    ensure!(
        module,
        op,
        argument_count(module, op) == operands,
        "mismatching number of operands and block arguments"
    );
    Ok(())
}
