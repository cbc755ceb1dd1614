//! Folding in the IR itself, one op at a time, for programs that are not lowered.

use shirr_interpret::Tensor;
use shirr_ir::{Attr, Builder, Module, Op, OpDef, OpState, Use, Value};
use shirr_linalg::{Structured, outs_range};

use super::island::run_op;
use super::limits::{Budget, Known, can_run, is_static};
use super::retype;
use crate::cost::count;

/// Replaces each tensor op inside `root` whose operands are constants by a constant, within the
/// limits of [`fold`](super::fold). Says whether anything changed; the operands may now be dead.
pub fn fold_ops(module: &mut Module, root: Op) -> bool {
    let _span = tracing::debug_span!("fold").entered();
    let constants = module.walk(root).filter_map(|op| module.constant(module.results(op).next()?));
    let weights =
        constants.filter_map(|value| Known::constant(module, value)).map(|value| value.weights);
    let mut budget = Budget::new(weights.fold(0, u64::saturating_add));
    let (mut next, mut changed) = (Some(root), false);
    while let Some(op) = next {
        let Some((def, value)) = folded(module, op, &mut budget) else {
            next = module.next_in_preorder(op, root);
            continue;
        };
        tracing::trace!(rule = "fold-constant", op = module.def(op).name, "applied");
        next = module.next_skipping_regions(op, root);
        let state =
            OpState::new(def).attr(def.attrs[0].name, value).result(module.ty(module.result(op)));
        let constant = Builder::before(module, op).value(state);
        module.replace_op(op, [constant]);
        changed = true;
    }
    changed
}

/// The constant op, and its value, that `op` can be replaced by.
fn folded(module: &Module, op: Op, budget: &mut Budget) -> Option<(&'static OpDef, Attr)> {
    let (def, operands) = (module.def(op), module.operands(op));
    let result = module.results(op).next().filter(|_| module.results(op).len() == 1)?;
    let first = module.defining_op(*operands.first()?)?;
    let (ty, source) = (module.ty(result), module.constant(operands[0]));
    let known = |value: Value| match module.constant(value) {
        Some(constant) => Known::constant(module, constant),
        None => uniform(module, value).map(|_| Known::SPLAT),
    };
    let is_candidate = (ty.is_tensor() || module.ty(operands[0]).is_tensor())
        && is_static(ty)
        && def != &shirr_linalg::FILL
        && operands.iter().all(|&operand| known(operand).is_some());
    if !is_candidate || !module.is_used(result) || !can_run(module, op) {
        return None;
    }
    // A dialect that has constants of its own keeps to them.
    let is_own = source.is_some()
        && module.def(first).dialect() == def.dialect()
        && module.ty(operands[0]).is_tensor();
    let constant =
        if is_own && ty.is_tensor() { module.def(first) } else { &shirr_arith::CONSTANT };
    if constant == &shirr_arith::CONSTANT && ty != ty.signless() {
        return None;
    }
    if def.name.ends_with("shape")
        && let Some(value) = source.and_then(|source| retype(module, source, ty))
    {
        return Some((constant, value));
    }

    let described =
        operands.iter().filter_map(|&operand| Some((known(operand)?, module.ty(operand))));
    let mut value = Known::of_op(Some(def), described, count(ty.shape()))?;
    if let Some(nest) = Structured::of(module, op) {
        value = value.after(count(&nest.extents()))?;
    }
    let writes_to =
        |user: Use| outs_range(module, user.op).is_some_and(|outs| outs.contains(&user.index));
    let pads = def == &shirr_linalg::PACK || def.name.ends_with(".pad");
    if module.uses(result).any(writes_to) || !budget.spend(value, ty, pads) {
        return None;
    }
    let results = run_op(module, op, |value| uniform(module, value)).ok()?;
    Some((constant, results[0].to_attr(module, ty).ok()?))
}

/// The value of a static tensor that is empty, or filled with a constant.
fn uniform(module: &Module, value: Value) -> Option<Tensor> {
    let (op, ty) =
        (module.defining_op(value)?, Some(module.ty(value)).filter(|&ty| is_static(ty))?);
    if module.is(op, &shirr_tensor::EMPTY) {
        return Tensor::undefined(ty.element(), ty.shape()).ok();
    }
    let scalar = module.operands(op).first().filter(|&&scalar| {
        module.is(op, &shirr_linalg::FILL) && module.ty(scalar) == ty.element()
    })?;
    Tensor::splat(ty.element(), ty.shape(), module.constant(*scalar)?.as_bits()?).ok()
}
