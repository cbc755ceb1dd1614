//! `iree_linalg_ext.sort`. IREE 3.14 wants `ins` and `outs`; before, it sorted its `outs` in place.

use shirr_ir::constraints::{BOOL_ATTR, I64_ATTR, RANKED_TENSOR};
use shirr_ir::{
    Attr, AttrDef, ElementFlow, Module, Op, OpState, Parser, Printer, Result, Role, Show, Site,
    Spelling, Syntax, Traits, Value, ensure, ops,
};
use shirr_linalg::{DestinationStyle, verify_destination};

use crate::{RANKED, WITH_BODY, terminator};

ops! {
    pub(crate) static OPS;

    /// Sorts its operands together along one dimension. The body gets two elements of each, and says
    /// whether the first may stay in front.
    Sort SORT "iree_linalg_ext.sort"
    (inputs: many RANKED, outputs: many RANKED) -> (results: many RANKED_TENSOR) {
        attrs: &[
            AttrDef::required("dimension", I64_ATTR),
            AttrDef::defaulted("is_stable", BOOL_ATTR, || Attr::bool(false)),
        ],
        traits: Traits::PURE_IF_CONTENTS_ARE.union(Traits::SEGMENTED_OPERANDS),
        syntax: Syntax::Custom { parse, print },
        after_parse: Some(note_spelling),
        verify,
        interfaces: &[&DestinationStyle { port: 1 }, &ElementFlow(role)],
        ..WITH_BODY
    }
}

impl<'m> Sort<'m> {
    /// The dimension that is sorted.
    pub fn dimension(self) -> usize {
        self.module.attr(self.op, "dimension").and_then(Attr::as_int).unwrap_or_default() as usize
    }

    /// The values that are sorted: the `ins`, or the `outs` if there are none.
    pub fn sources(self) -> &'m [Value] {
        if self.inputs().is_empty() { self.outputs() } else { self.inputs() }
    }
}

fn role(module: &Module, op: Op, site: Site) -> Role {
    let inputs = Sort { module, op }.inputs().len();
    match site {
        Site::Operand(at) if inputs > 0 && at >= inputs => Role::Overwritten(at - inputs),
        Site::Operand(at) | Site::Result(at) => Role::Carries(at),
        Site::Argument(at) => Role::Carries(at / 2),
        Site::Yield(_) => Role::Fixed,
    }
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    p.attr_dict(state)?;
    p.expect("dimension")?;
    state.set_attr("dimension", Attr::i64(p.between("(", ")", Parser::int)?));
    if p.eat("is_stable") {
        state.set_attr("is_stable", p.between("(", ")", Parser::attr)?);
    }
    if p.eat("ins") {
        p.between("(", ")", |p| p.typed_operands(state))?;
    } else {
        p.add_operands(state, &[], &[])?;
    }
    p.expect("outs")?;
    p.between("(", ")", |p| p.typed_operands(state))?;
    state.regions.push(p.region(&[])?);
    if p.eat("->") {
        state.result_types.extend(p.types()?);
    }
    Ok(())
}

fn note_spelling(_: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let sizes = state.dict().get(shirr_ir::SEGMENT_SIZES).and_then(Attr::as_ints);
    let has_ins = sizes.and_then(<[i64]>::first).is_some_and(|&count| count > 0);
    state.spelling = Some(if has_ins { Spelling::Llvm24 } else { Spelling::Llvm22 });
    Ok(())
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let sort = Sort { module, op };
    p.attr_dict(op, &["dimension", "is_stable"]);
    p.str(" dimension(").int(sort.dimension() as i64).str(")");
    if module.attr(op, "is_stable").and_then(Attr::as_bool) == Some(true) {
        p.str(" is_stable(true)");
    }
    // Sorting a tensor in place leaves it as it was, so it can stand for any destination of its type.
    let can_stand_for = |(&source, &out): (&Value, &Value)| {
        source == out || (module.ty(source).is_tensor() && module.ty(source) == module.ty(out))
    };
    let mut pairs = sort.sources().iter().zip(sort.outputs());
    if p.spelling(op) != Spelling::Llvm24 && pairs.all(can_stand_for) {
        p.str(" outs(").typed_values(sort.sources());
    } else {
        p.str(" ins(").typed_values(sort.sources()).str(") outs(").typed_values(sort.outputs());
    }
    p.str(") ").region(module.regions(op)[0], Show::ALL);
    if !module.results(op).is_empty() {
        p.str(" -> ").types_of(module.results(op));
    }
}

fn verify(module: &Module, op: Op) -> Result<()> {
    let sort = Sort { module, op };
    let count = sort.outputs().len();
    ensure!(module, op, count > 0, "expected at least one `outs` operand");
    ensure!(module, op, sort.sources().len() == count, "expected as many `ins` as `outs` operands");
    let arguments = module.body(op).map_or(&[][..], |body| module.arguments(body));
    ensure!(
        module,
        op,
        arguments.len() == 2 * count,
        "region block should have {} arguments",
        2 * count
    );
    let first = module.ty(sort.outputs()[0]);
    let rank = first.rank();
    ensure!(module, op, sort.dimension() < rank, "dimension must be within (0, {rank}]");
    for (at, &operand) in module.operands(op).iter().enumerate() {
        let ty = module.ty(operand);
        ensure!(
            module,
            op,
            ty.rank() == rank,
            "expected operand {at} to be rank {rank}, same as other operands"
        );
        ensure!(
            module,
            op,
            ty.shape() == first.shape(),
            "expected operand {at} to have same shape as other operands"
        );
        ensure!(
            module,
            op,
            ty.is_tensor() == first.is_tensor(),
            "expected to have pure tensor or buffer semantics"
        );
        for position in [0, 1].map(|side| 2 * (at % count) + side) {
            let (expected, found) = (ty.element(), module.ty(arguments[position]));
            ensure!(
                module,
                op,
                found == expected,
                "region block argument #{position} should be of type '{expected}' but got '{found}'"
            );
        }
    }
    let end = terminator(module, op)?;
    let yields_bool = matches!(end.values(), &[value] if module.ty(value).is_bool());
    ensure!(module, end.op, yields_bool, "should yield exactly one operand, of type i1");
    verify_destination(module, op)
}
