//! The values that pass into and out of regions: `scf.yield`, their syntax and their checks.

use std::borrow::Borrow;

use shirr_ir::constraints::ANY;
use shirr_ir::{
    Argument, Block, Builder, ElementFlow, Module, Op, OpDef, OpState, Operands, Parser, Printer,
    Region, Result, Syntax, Traits, Type, Types, Value, ensure, ops,
};

/// What the ops with regions have in common.
pub(crate) const STRUCTURED: OpDef = OpDef {
    traits: Traits::PURE_IF_CONTENTS_ARE,
    interfaces: &[&ElementFlow::FORWARDING],
    ..OpDef::EMPTY
};

/// What the terminators without regions have in common.
pub(crate) const EXIT: OpDef =
    OpDef { traits: Traits::PURE.union(Traits::TERMINATOR), ..STRUCTURED };

ops! {
    pub(crate) static OPS;

    /// Ends a region with the values that it gives.
    Yield YIELD "scf.yield" (values: many ANY) -> () {
        parents: &["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
        syntax: Syntax::Format("attr-dict ($values^ `:` type($values))?"),
        ..EXIT
    }
}

/// The types of `values`.
pub(crate) fn types_of(
    module: &Module,
    values: impl IntoIterator<Item = impl Borrow<Value>>,
) -> Types {
    values.into_iter().map(|value| module.ty(*value.borrow())).collect()
}

/// Makes a region that yields what `body` gives, and tells the types of that.
pub(crate) fn yielding<R: AsRef<[Value]>>(
    b: &mut Builder<'_>,
    arguments: impl IntoIterator<Item = Type>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> (Region, Types) {
    let mut types = Types::new();
    let region = b.region(arguments, |b, arguments| {
        let values = body(b, arguments);
        types = types_of(b, values.as_ref());
        b.op(OpState::new(&YIELD).operands(values.as_ref()));
    });
    (region, types)
}

/// The block of a region that is known to have one.
pub(crate) fn block_of(module: &Module, op: Op, region: usize) -> Block {
    module.entry_block(module.regions(op)[region]).expect("the region has a block")
}

/// `(%argument = %initial, ..)`.
#[derive(Default)]
pub(crate) struct Assignments {
    names: Operands,
    initial: Operands,
}

impl Assignments {
    pub(crate) fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let pairs = p.list("(", ")", |p| {
            let name = p.operand()?;
            p.expect("=")?;
            Ok((name, p.operand()?))
        })?;
        let (names, initial) = pairs.into_iter().unzip();
        Ok(Self { names, initial })
    }

    /// Reads `keyword(..) -> types` if it is there, and makes the types those of the results.
    pub(crate) fn parse_results(
        p: &mut Parser<'_>,
        state: &mut OpState,
        keyword: &str,
    ) -> Result<Self> {
        if !p.eat(keyword) {
            return Ok(Self::default());
        }
        let assignments = Self::parse(p)?;
        state.result_types.extend(p.optional_arrow_types()?);
        Ok(assignments)
    }

    /// Adds the initial values to `state` as one group, and the arguments to `arguments`.
    pub(crate) fn bind(
        &self,
        p: &mut Parser<'_>,
        state: &mut OpState,
        types: &[Type],
        arguments: &mut Vec<Argument>,
    ) -> Result<()> {
        if types.len() != self.names.len() {
            return Err(p.error("mismatch in number of loop-carried values and defined values"));
        }
        arguments.extend(self.names.iter().zip(types).map(|(&name, &ty)| Argument::new(name, ty)));
        p.add_operands(state, &self.initial, types)
    }

    /// Writes `prefix(%argument = %initial, ..)`, or nothing if there are none.
    pub(crate) fn print(p: &mut Printer<'_>, prefix: &str, arguments: &[Value], initial: &[Value]) {
        if !initial.is_empty() {
            p.str(prefix).str("(").list(arguments.iter().zip(initial), |p, (&argument, &value)| {
                p.value(argument).str(" = ").value(value)
            });
            p.str(")");
        }
    }
}

/// Writes ` -> (types)`, or nothing if the op has no results.
pub(crate) fn print_results(p: &mut Printer<'_>, op: Op) {
    let results = p.module.results(op);
    if !results.is_empty() {
        p.str(" -> (").types_of(results).str(")");
    }
}

/// Checks that the values that control flow carries along `edge` fit those that receive them.
pub(crate) fn verify_edge(
    module: &Module,
    op: Op,
    edge: &str,
    from: &[Value],
    to: impl IntoIterator<Item = impl Borrow<Value>>,
) -> Result<()> {
    let to = types_of(module, to);
    ensure!(
        module,
        op,
        from.len() == to.len(),
        "along control flow edge from {edge}: source has {} operands, but target successor needs {}",
        from.len(),
        to.len()
    );
    for (at, (&value, expected)) in from.iter().zip(to).enumerate() {
        let ty = module.ty(value);
        ensure!(
            module,
            op,
            ty == expected,
            "along control flow edge from {edge}: source type #{at} '{ty}' should match input type \
             #{at} '{expected}'"
        );
    }
    Ok(())
}

/// Checks each `scf.yield` that ends a block of `op` against the results.
pub(crate) fn verify_yields(module: &Module, op: Op) -> Result<()> {
    let blocks = module.regions(op).iter().flat_map(|&region| module.blocks(region));
    blocks.filter_map(|&block| Yield::of(module, module.last_op(block)?)).try_for_each(|exit| {
        verify_edge(module, op, "scf.yield to the results", exit.values(), module.results(op))
    })
}
