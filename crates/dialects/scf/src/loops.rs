//! Sequential loops.

use shirr_ir::constraints::{ANY, I1, INT_OR_INDEX, UNIT_ATTR};
use shirr_ir::{
    Argument, Attr, AttrDef, Block, Builder, Module, Op, OpState, Parser, Printer, RegionDef,
    Result, Show, Syntax, Type, TypeRule, Types, Value, ensure, ops,
};

use crate::carried::{
    Assignments, EXIT, STRUCTURED, block_of, print_results, types_of, verify_edge, verify_yields,
    yielding,
};
use crate::{YIELD, Yield};

const UNSIGNED: &str = "unsignedCmp";

ops! {
    pub(crate) static OPS;

    /// Runs its body for each step from a lower bound to below an upper one, carrying values along.
    For FOR "scf.for"
    (lower: one INT_OR_INDEX, upper: one INT_OR_INDEX, step: one INT_OR_INDEX, inits: many ANY)
    -> (results: many ANY) {
        attrs: &[AttrDef::optional(UNSIGNED, UNIT_ATTR)],
        regions: &[RegionDef::block("region")],
        types: &[TypeRule::Same(&["lower", "upper", "step"])],
        syntax: Syntax::Custom { parse: parse_for, print: print_for },
        implicit_terminator: Some(&YIELD),
        verify_regions: Some(verify_for),
        ..STRUCTURED
    }

    /// Runs two regions in turn until the first one's condition fails.
    While WHILE "scf.while" (inits: many ANY) -> (results: many ANY) {
        regions: &[RegionDef::block("before"), RegionDef::block("after")],
        syntax: Syntax::Custom { parse: parse_while, print: print_while },
        verify_regions: Some(verify_while),
        ..STRUCTURED
    }

    /// Hands values to the second region of an `scf.while` if a condition holds, or else ends it.
    Condition CONDITION "scf.condition" (condition: one I1, values: many ANY) -> () {
        parents: &["scf.while"],
        syntax: Syntax::Format("`(` $condition `)` attr-dict ($values^ `:` type($values))?"),
        ..EXIT
    }
}

impl For<'_> {
    /// Whether the bounds are unsigned.
    pub fn is_unsigned(self) -> bool {
        self.module.attr(self.op, UNSIGNED).is_some()
    }

    /// The body, whose arguments are the counter and then the carried values.
    pub fn body(self) -> Block {
        block_of(self.module, self.op, 0)
    }
}

impl While<'_> {
    /// The block that ends in the condition.
    pub fn before(self) -> Block {
        block_of(self.module, self.op, 0)
    }

    /// The block that runs while the condition holds.
    pub fn after(self) -> Block {
        block_of(self.module, self.op, 1)
    }
}

/// Inserts an `scf.for`. From the counter and the carried values, `body` gives the next ones.
pub fn for_<R: AsRef<[Value]>>(
    b: &mut Builder<'_>,
    lower: Value,
    upper: Value,
    step: Value,
    inits: &[Value],
    body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> R,
) -> Op {
    let arguments = types_of(b, [lower].iter().chain(inits));
    let (region, types) = yielding(b, arguments, |b, values| body(b, values[0], &values[1..]));
    let state = OpState::new(&FOR).operands(&[lower, upper, step]).operands(inits);
    b.op(state.results(types).region(region))
}

/// Inserts an `scf.while`. `before` gives the condition, and the values for `after` or the results.
pub fn while_<B: AsRef<[Value]>, A: AsRef<[Value]>>(
    b: &mut Builder<'_>,
    inits: &[Value],
    before: impl FnOnce(&mut Builder<'_>, &[Value]) -> (Value, B),
    after: impl FnOnce(&mut Builder<'_>, &[Value]) -> A,
) -> Op {
    let mut types = Types::new();
    let before = b.region(types_of(b, inits), |b, arguments| {
        let (condition, values) = before(b, arguments);
        types = types_of(b, values.as_ref());
        b.op(OpState::new(&CONDITION).operand(condition).operands(values.as_ref()));
    });
    let (after, _) = yielding(b, types.clone(), after);
    b.op(OpState::new(&WHILE).operands(inits).results(types).region(before).region(after))
}

fn parse_for(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if p.eat("unsigned") {
        state.attrs.push((UNSIGNED.into(), Attr::unit()));
    }
    let counter = p.operand()?;
    let mut bound = |keyword| p.expect(keyword).and_then(|()| p.operand());
    let bounds = [bound("=")?, bound("to")?, bound("step")?];
    let carried = Assignments::parse_results(p, state, "iter_args")?;
    let ty = if p.eat(":") { p.ty()? } else { Type::index() };
    p.add_operands_of(state, &bounds, ty)?;
    let mut arguments = vec![Argument::new(counter, ty)];
    carried.bind(p, state, &state.result_types.clone(), &mut arguments)?;
    state.regions.push(p.region(&arguments)?);
    p.attr_dict(state)
}

fn print_for(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let view = For { module, op };
    let arguments = module.arguments(view.body());
    p.str(if view.is_unsigned() { " unsigned " } else { " " }).value(arguments[0]);
    p.str(" = ").value(view.lower()).str(" to ").value(view.upper());
    p.str(" step ").value(view.step());
    Assignments::print(p, " iter_args", &arguments[1..], view.inits());
    print_results(p, op);
    let ty = module.ty(view.lower());
    if !ty.is_index() {
        p.str("  : ").ty(ty);
    }
    let show = Show { arguments: false, terminators: !view.inits().is_empty() };
    p.str(" ").region(module.regions(op)[0], show).attr_dict(op, &[UNSIGNED]);
}

fn verify_for(module: &Module, op: Op) -> Result<()> {
    let view = For { module, op };
    let (inits, arguments) = (view.inits(), module.arguments(view.body()));
    ensure!(
        module,
        op,
        inits.len() == view.results().len(),
        "mismatch in number of loop-carried values and defined values"
    );
    ensure!(
        module,
        op,
        arguments.first().is_some_and(|&counter| module.ty(counter) == module.ty(view.lower())),
        "expected induction variable to be same type as bounds and step"
    );
    verify_edge(module, op, "the operands to the body", inits, &arguments[1..])?;
    verify_edge(module, op, "the operands to the results", inits, view.results())?;
    verify_yields(module, op)
}

fn parse_while(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let carried = if p.at("(") { Assignments::parse(p)? } else { Assignments::default() };
    p.expect(":")?;
    let (inputs, results) = p.functional_type()?;
    state.result_types.extend(results);
    let mut arguments = Vec::new();
    carried.bind(p, state, &inputs, &mut arguments)?;
    state.regions.push(p.region(&arguments)?);
    p.expect("do")?;
    state.regions.push(p.region(&[])?);
    p.attr_dict_with_keyword(state)
}

fn print_while(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let (view, regions) = (While { module, op }, module.regions(op));
    Assignments::print(p, " ", module.arguments(view.before()), view.inits());
    p.str(" : ").functional_type(op).str(" ").region(regions[0], Show::BODY);
    p.str(" do ").region(regions[1], Show::ALL).attr_dict_with_keyword(op, &[]);
}

fn verify_while(module: &Module, op: Op) -> Result<()> {
    let view = While { module, op };
    let wrong = |region, name| {
        module.error(op, format!("expects the '{region}' region to terminate with '{name}'"))
    };
    let test = module.last_op(view.before()).and_then(|last| Condition::of(module, last));
    let test = test.ok_or_else(|| wrong("before", CONDITION.name))?;
    let next = module.last_op(view.after()).and_then(|last| Yield::of(module, last));
    let next = next.ok_or_else(|| wrong("after", YIELD.name))?;
    let (before, after) = (module.arguments(view.before()), module.arguments(view.after()));
    verify_edge(module, op, "the operands to the 'before' region", view.inits(), before)?;
    verify_edge(module, op, "scf.condition to the 'after' region", test.values(), after)?;
    verify_edge(module, op, "scf.condition to the results", test.values(), view.results())?;
    verify_edge(module, op, "scf.yield to the 'before' region", next.values(), before)
}
