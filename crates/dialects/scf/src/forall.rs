//! `scf.forall`, whose iterations each write part of some shared tensors.

use shirr_ir::constraints::{ANY, I64_ARRAY, INDEX, RANKED_TENSOR, is_array_of};
use shirr_ir::{
    Argument, Attr, AttrConstraint, AttrData, AttrDef, Block, Module, Op, OpState, Operands,
    Parser, Printer, RegionDef, Result, Shape, Show, Size, Sizes, Syntax, Traits, Type, ValueDef,
    ensure, ops, verify_sizes,
};

use crate::carried::{Assignments, STRUCTURED, block_of, print_results, verify_edge};

/// The attributes of the lower bounds, upper bounds and steps, in the order of their ports.
const BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// What comes before each of those lists in the text.
pub(crate) const BOUND_KEYWORDS: [&str; 3] = ["=", "to", "step"];

/// No registered dialect has an attribute that maps a loop to hardware.
const MAPPING: AttrConstraint = AttrConstraint::new("Device Mapping array attribute", |attr| {
    is_array_of(attr, |item| matches!(item.data(), AttrData::Opaque { .. }).then_some(()))
});

ops! {
    pub(crate) static OPS;

    /// Runs its body at each point of a grid, in any order, to fill in shared tensors.
    Forall FORALL "scf.forall"
    (lower: many INDEX, upper: many INDEX, step: many INDEX, outputs: many RANKED_TENSOR)
    -> (results: many ANY) {
        attrs: &[
            AttrDef::required(BOUNDS[0], I64_ARRAY),
            AttrDef::required(BOUNDS[1], I64_ARRAY),
            AttrDef::required(BOUNDS[2], I64_ARRAY),
            AttrDef::optional("mapping", MAPPING),
        ],
        regions: &[RegionDef::block("region")],
        traits: STRUCTURED.traits.union(Traits::SEGMENTED_OPERANDS),
        syntax: Syntax::Custom { parse: parse_forall, print: print_forall },
        implicit_terminator: Some(&IN_PARALLEL),
        verify: verify_forall,
        ..STRUCTURED
    }

    /// Ends the body of an `scf.forall` with its writes to the shared tensors.
    InParallel IN_PARALLEL "scf.forall.in_parallel" () -> () {
        regions: &[RegionDef::block("region")],
        traits: STRUCTURED.traits.union(Traits::TERMINATOR).union(Traits::NO_TERMINATOR),
        parents: &["scf.forall"],
        syntax: Syntax::Custom { parse: parse_writes, print: print_writes },
        verify: verify_writes,
        ..STRUCTURED
    }
}

impl Forall<'_> {
    /// The number of counters.
    pub fn rank(self) -> usize {
        self.module.ints_attr(self.op, BOUNDS[0]).len()
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(self) -> [Sizes; 3] {
        let Self { module, op } = self;
        [0, 1, 2]
            .map(|at| Size::merge(module.ints_attr(op, BOUNDS[at]), module.operand_group(op, at)))
    }

    /// The body, whose arguments are the counters and then the shared tensors.
    pub fn body(self) -> Block {
        block_of(self.module, self.op, 0)
    }
}

/// `(%i, %j)`.
pub(crate) fn parse_counters(p: &mut Parser<'_>) -> Result<Vec<Argument>> {
    Ok(p.list("(", ")", |p| Ok(Argument::new(p.operand()?, Type::index())))?.into_vec())
}

fn parse_forall(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let mut arguments = parse_counters(p)?;
    let is_normalized = p.eat("in");
    for (at, keyword) in BOUND_KEYWORDS.into_iter().enumerate() {
        if !is_normalized {
            p.expect(keyword)?;
        }
        let (operands, ints) = match (is_normalized, keyword) {
            (true, "=") => (Operands::new(), Shape::from_elem(0, arguments.len())),
            (true, "step") => (Operands::new(), Shape::from_elem(1, arguments.len())),
            _ => p.mixed_list("(", ")")?,
        };
        p.add_operands_of(state, &operands, Type::index())?;
        state.attrs.push((BOUNDS[at].into(), Attr::int_array(64, &ints)));
    }
    let shared = Assignments::parse_results(p, state, "shared_outs")?;
    shared.bind(p, state, &state.result_types.clone(), &mut arguments)?;
    state.regions.push(p.region(&arguments)?);
    p.attr_dict(state)
}

fn print_forall(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let forall = Forall { module, op };
    let (counters, shared) = module.arguments(forall.body()).split_at(forall.rank());
    let [lower, _, step] = forall.bounds();
    let all_are = |sizes: Sizes, int| {
        let folded = |size: Size| size.value().map_or(size, |value| Size::of(module, value));
        sizes.into_iter().all(|size| folded(size) == Size::Static(int))
    };
    let is_normalized = all_are(lower, 0) && all_are(step, 1);
    p.str(" (").values(counters).str(")");
    for at in if is_normalized { 1..2 } else { 0..3 } {
        p.str(" ").str(if is_normalized { "in" } else { BOUND_KEYWORDS[at] }).str(" ");
        p.mixed_list("(", ")", module.operand_group(op, at), module.ints_attr(op, BOUNDS[at]));
    }
    Assignments::print(p, " shared_outs", shared, forall.outputs());
    print_results(p, op);
    let show = Show { arguments: false, terminators: !shared.is_empty() };
    p.str(" ").region(module.regions(op)[0], show).attr_dict(op, &BOUNDS);
}

fn verify_forall(module: &Module, op: Op) -> Result<()> {
    let forall = Forall { module, op };
    let (rank, outputs, arguments) =
        (forall.rank(), forall.outputs(), module.arguments(forall.body()));
    for (at, what) in ["lower bound", "upper bound", "step"].into_iter().enumerate() {
        let (ints, values) = (module.ints_attr(op, BOUNDS[at]), module.operand_group(op, at));
        verify_sizes(module, op, what, rank, ints, values)?;
    }
    let count = rank + outputs.len();
    ensure!(module, op, arguments.len() == count, "region expects {count} arguments");
    for (at, &counter) in arguments[..rank].iter().enumerate() {
        let is_index = module.ty(counter).is_index();
        ensure!(module, op, is_index, "expects {at}-th block argument to be an index");
    }
    let mapped = module.attr(op, "mapping").and_then(Attr::as_array).map_or(0, <[_]>::len);
    ensure!(module, op, mapped == 0 || mapped >= rank, "mapping attribute size must match op rank");
    verify_edge(module, op, "the outputs to the body", outputs, &arguments[rank..])?;
    verify_edge(module, op, "the outputs to the results", outputs, forall.results())
}

fn parse_writes(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let region = p.region(&[])?;
    let is_empty = p.module.blocks(region).is_empty();
    state.regions.push(if is_empty { p.module.create_body([]).0 } else { region });
    p.attr_dict(state)
}

fn print_writes(p: &mut Printer<'_>, op: Op) {
    let region = p.module.regions(op)[0];
    p.str(" ").region(region, Show::BODY).attr_dict(op, &[]);
}

fn verify_writes(module: &Module, op: Op) -> Result<()> {
    let forall = Forall { module, op: module.parent_op(op).expect("the parent is checked") };
    for write in module.ops(block_of(module, op, 0)) {
        let is_write = module.def(write).parents == [IN_PARALLEL.name];
        ensure!(module, op, is_write, "expected only ParallelCombiningOpInterface");
        let is_shared = matches!(
            module.value_def(module.operands(write)[1]),
            ValueDef::Argument(block, at) if block == forall.body() && at as usize >= forall.rank()
        );
        ensure!(module, write, is_shared, "may only insert into an output block argument");
    }
    Ok(())
}
