//! Storage-type legalisation: tensors of `i1`, `i7` or `i48` become tensors of whole bytes.
//!
//! An illegal tensor is the truncation of a tensor of its storage type. Most users read only the
//! low bits; a few need the upper ones to be zero. The [`RULES`] put both forms of each tensor in
//! an e-graph, with every way to get them, and extraction decides where the masks go.
//!
//! Ops are known only through their [`ElementFlow`](shirr_ir::ElementFlow). They change type in
//! place, so order, locations and attributes survive. Function signatures and unknown ops keep
//! their types, with a cast on each side.

mod casts;
mod emit;
mod known;
mod prepare;
mod rules;
mod sites;
mod terms;

use shirr_ir::{Attr, AttrData, Module, Op, Result, Type, TypeData};

pub use rules::{RULES, Rule};

use crate::report::Journal;
use rules::Handover;

/// What legalisation may assume, and what follows it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// IREE's convention: a dispatch load that is truncated holds zero-extended values.
    pub loads_are_extended: bool,
    /// The optimiser runs next, so casts of tensors are generics and casts of constants are folded.
    pub feeds_optimizer: bool,
}

/// The type that stores `ty`, if that is a tensor of an illegal element type.
///
/// The legal widths are the powers of two but 1; `i2` and `i4` are packed. So is any tensor with
/// IREE's packed-storage encoding.
#[inline]
pub fn storage_type(ty: Type) -> Option<Type> {
    illegal_width(ty).map(|width| ty.with_element(stored_element(width)))
}

/// The width of the elements of `ty`, if it is an illegal tensor type.
#[inline]
fn illegal_width(ty: Type) -> Option<u32> {
    let &TypeData::Tensor { element, encoding, .. } = ty.data() else { return None };
    let width = element.width().filter(|_| element.is_signless_int())?;
    let is_odd = width == 1 || width.count_ones() > 1;
    (is_odd && !encoding.is_some_and(is_packed)).then_some(width)
}

fn is_packed(encoding: Attr) -> bool {
    const PACKED: &str = "iree_encoding.packed_storage";
    matches!(encoding.data(), AttrData::Opaque { text, .. } if text.as_str().contains(PACKED))
}

fn is_illegal(ty: Type) -> bool {
    illegal_width(ty).is_some()
}

fn stored_element(width: u32) -> Type {
    Type::int(width.next_power_of_two().max(8))
}

/// Gives every tensor inside `root` a legal type. An op with no legal form is an error.
pub fn legalize(
    module: &mut Module,
    root: Op,
    options: Options,
    journal: &mut Journal,
) -> Result<()> {
    let _span = tracing::info_span!("legalize-types").entered();
    let ops = illegal_ops(module, root);
    if ops.is_empty() {
        return Ok(());
    }
    let ops = match prepare::run(module, &ops, journal) {
        true => illegal_ops(module, root),
        false => ops,
    };
    let plan_with = |handover| rules::saturate(module, &ops, options, handover).extract(module);
    let mut plan = plan_with(Handover::Extended)?;
    if plan.masks_around_control_flow() {
        plan =
            plan_with(Handover::Bits).ok().filter(|other| other.cost < plan.cost).unwrap_or(plan);
    }
    emit::run(module, &plan, options, journal);
    Ok(())
}

/// The ops that use or give an illegal tensor, in the order of the text.
fn illegal_ops(module: &Module, root: Op) -> Vec<Op> {
    let values = |op| module.operands(op).iter().copied().chain(module.results(op));
    module.walk(root).filter(|&op| values(op).any(|value| is_illegal(module.ty(value)))).collect()
}
