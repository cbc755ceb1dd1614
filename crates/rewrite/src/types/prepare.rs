//! Puts ops whose only legal form is another op in that form, before the e-graph is built.

use rustc_hash::FxHashSet;
use shirr_arith::EXTUI;
use shirr_flow::{Load, Store, bound_type, with_bound_type};
use shirr_hal::SUBSPAN;
use shirr_ir::{Builder, ElementFlow, Module, Op, Site, Value};

use super::casts::widen_in_place;
use super::sites::{Sites, group_of, has_implied_body};
use super::{rules, storage_type};
use crate::report::Journal;

/// Prepares `ops`, which use or give illegal tensors. Tells whether that changed anything.
pub(super) fn run(module: &mut Module, ops: &[Op], journal: &mut Journal) -> bool {
    let mut changed = false;
    let mut bindings = FxHashSet::default();
    for &op in ops {
        let loc = module.loc(op);
        let binding = binding_of(module, op).filter(|&binding| bindings.insert(binding));
        let rule = if binding.is_some_and(|binding| widen_binding(module, binding)) {
            "store-binding"
        } else if needs_body(module, op) && give_body(module, op) {
            "store-as-generic"
        } else {
            continue;
        };
        journal.applied(rule, loc);
        changed = true;
    }
    changed
}

/// Whether `op` computes on narrow elements, but has no body in which to cast them.
fn needs_body(module: &Module, op: Op) -> bool {
    match module.def(op).interface() {
        Some(&ElementFlow(flow)) if has_implied_body(module, op) => {
            let group = |site| group_of(flow(module, op, site));
            group(Site::Argument(0)) != group(Site::Yield(0)) || Sites::of(module, op).is_none()
        }
        Some(_) if !module.regions(op).is_empty() => false,
        _ => !rules::is_free_cast(module, op) && Sites::of(module, op).is_none(),
    }
}

fn give_body(module: &mut Module, op: Op) -> bool {
    shirr_elementwise_to_linalg::convert(module, op).is_some()
        || shirr_generalize::generalize(module, op) != op
}

/// The binding that `op` loads from or stores to.
fn binding_of(module: &Module, op: Op) -> Option<Value> {
    Load::of(module, op).map(Load::source).or_else(|| Store::of(module, op).map(Store::target))
}

/// Makes a binding of an illegal type hold the storage type, with a cast at each load and store. A
/// binding that is an argument, or is handed on, keeps its type.
fn widen_binding(module: &mut Module, binding: Value) -> bool {
    let ty = module.ty(binding);
    let Some(stored) = bound_type(ty).and_then(storage_type) else { return false };
    let is_own = module.defining_op(binding).is_some_and(|source| module.is(source, &SUBSPAN));
    if !is_own || module.uses(binding).any(|user| binding_of(module, user.op).is_none()) {
        return false;
    }
    module.set_type(binding, with_bound_type(ty, stored));
    for access in module.uses(binding).map(|user| user.op).collect::<Vec<_>>() {
        if let Some(value) = Store::of(module, access).map(Store::value) {
            let wide = module.ty(value).with_element(stored.element());
            let extended =
                shirr_arith::cast(&mut Builder::before(module, access), &EXTUI, value, wide);
            module.set_operand(access, 0, extended);
        } else {
            let result = module.result(access);
            let wide = module.ty(result).with_element(stored.element());
            widen_in_place(&mut Builder::after(module, access), result, wide);
        }
    }
    true
}
