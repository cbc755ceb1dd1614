//! Destination style: an op writes into its `outs`, and each tensor among them becomes a result.

use std::ops::Range;

use shirr_ir::{Module, Op, OpState, Parser, Printer, Result, Type, Types, Value, ensure};

/// The interface of ops in destination style.
pub struct DestinationStyle {
    /// The position of the operand port that holds the destinations.
    pub port: usize,
}

/// The interface of every op in this dialect.
pub(crate) static SECOND_PORT: DestinationStyle = DestinationStyle { port: 1 };

/// The positions of an op's destinations among its operands, if it is in destination style.
pub fn outs_range(module: &Module, op: Op) -> Option<Range<usize>> {
    Some(module.operand_range(op, module.def(op).interface::<DestinationStyle>()?.port))
}

/// Checks that the results of a [`DestinationStyle`] op match its tensor destinations.
pub fn verify_destination(module: &Module, op: Op) -> Result<()> {
    let type_at = |position: usize| module.ty(module.operands(op)[position]);
    let outs = outs_range(module, op).unwrap_or_default();
    if let Some(position) = outs.clone().find(|&position| !is_indexed(type_at(position))) {
        let message = format!("expected that operand #{position} is a tensor or a memref");
        return Err(module.error(op, message));
    }
    let tensors = outs.filter(|&position| type_at(position).is_tensor());
    let (results, expected) = (module.results(op).len(), tensors.clone().count());
    ensure!(
        module,
        op,
        results == expected,
        "expected the number of tensor results ({results}) to be equal to the number of output \
         tensors ({expected})"
    );
    for (position, result) in tensors.zip(module.results(op)) {
        let (out, result) = (type_at(position), module.ty(result));
        ensure!(
            module,
            op,
            out == result,
            "expected type of operand #{position} ('{out}') to match type of corresponding result \
             ('{result}')"
        );
    }
    Ok(())
}

/// Whether loops index into an operand of this type. A vector is one element to them.
pub(crate) fn is_indexed(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref()
}

/// The extents that loops index in an operand.
pub(crate) fn indexed_shape(ty: Type) -> &'static [i64] {
    if ty.is_vector() { &[] } else { ty.shape() }
}

/// What the body sees of an operand.
pub(crate) fn element_of(ty: Type) -> Type {
    if ty.is_vector() { ty } else { ty.element() }
}

/// The result types that `outs` imply.
pub(crate) fn result_types(module: &Module, outs: &[Value]) -> impl Iterator<Item = Type> {
    outs.iter().map(|&out| module.ty(out)).filter(|ty| ty.is_tensor())
}

/// Reads `ins(..) outs(..)`, either of which may be absent. Gives the types of the `outs`.
pub(crate) fn parse_ins_outs(p: &mut Parser<'_>, state: &mut OpState) -> Result<Types> {
    let mut group = |keyword| {
        if !p.eat(keyword) {
            return p.add_operands(state, &[], &[]).map(|()| Types::new());
        }
        p.expect("(")?;
        let types = p.typed_operands(state)?;
        p.expect(if types.is_empty() { ":" } else { ")" })?;
        Ok(types)
    };
    group("ins")?;
    group("outs")
}

pub(crate) fn print_ins_outs(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let (ins, outs) = module.operands(op).split_at(module.operand_range(op, 1).start);
    for (opening, values) in [(" ins(", ins), (" outs(", outs)] {
        if !values.is_empty() {
            p.str(opening).typed_values(values).str(")");
        }
    }
}

pub(crate) fn print_results(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    p.optional_arrow_types(module.results(op).map(|result| module.ty(result)));
}
