//! Simplification in place: scalar rules, folding, common subexpressions and dead code.
//!
//! [`simplify`] works on any function, in any region. [`simplify_graph`] runs the same scalar rules
//! inside the optimiser. In both, what is known about a tensor's elements flows to its users.

mod arithmetic;
mod cleanup;
mod control;
mod dims;
mod elementwise;
mod graph;
mod tensors;

use shirr_ir::{Block, Builder, Module, Op, OpDef, Value};
use smallvec::SmallVec;

pub use cleanup::cleanup;
pub use dims::resolve_dims;
pub use graph::simplify_graph;

use crate::fold::fold_ops;
use crate::scalar::Simplifier;

/// How often the steps are repeated while one of them makes work for another.
const MAX_ROUNDS: usize = 8;

/// The values that take the place of an op's results.
type Replacement = SmallVec<[Value; 2]>;

/// A structural rewrite. Its builder inserts before the op, which it changes only if it succeeds.
type Fold = fn(&mut Builder<'_>, Op) -> Option<Replacement>;

/// A kind of op, the name of a rewrite of it, and that rewrite.
type NamedFold = (&'static OpDef, &'static str, Fold);

/// Simplifies everything inside `root`.
pub fn simplify(module: &mut Module, root: Op, simplifier: &mut Simplifier) {
    let _span = tracing::info_span!("simplify").entered();
    cleanup(module, root);
    for _ in 0..MAX_ROUNDS {
        let mut changed = resolve_dims(module, root);
        changed |= fold_inside(module, root);
        changed |= arithmetic::rewrite(module, root, simplifier);
        changed |= fold_ops(module, root);
        if !changed {
            break;
        }
        cleanup(module, root);
    }
}

/// The blocks of `op` that may be edited. A named Linalg op's body follows from its name.
fn editable_blocks(module: &Module, op: Op) -> SmallVec<[Block; 2]> {
    use shirr_linalg::{GENERIC, MAP, REDUCE, Structured};
    let is_named = || {
        Structured::of(module, op).is_some() && ![&GENERIC, &MAP, &REDUCE].contains(&module.def(op))
    };
    let regions = module.regions(op).iter().filter(|_| !is_named());
    regions.flat_map(|&region| module.blocks(region)).copied().collect()
}

/// Tries the structural rewrites once on each op inside `parent`, and says whether any applied.
fn fold_inside(module: &mut Module, parent: Op) -> bool {
    let mut changed = false;
    for block in editable_blocks(module, parent) {
        let mut next = module.first_op(block);
        while let Some(op) = next {
            next = module.next_op(op);
            changed |= fold_inside(module, op);
            changed |= fold(module, op);
        }
    }
    changed
}

fn fold(module: &mut Module, op: Op) -> bool {
    let def = module.def(op);
    let structural = tensors::FOLDS.iter().chain(control::FOLDS).filter(|fold| fold.0 == def);
    let elementwise = elementwise::FOLDS.iter().filter(|_| elementwise::applies_to(def));
    for (rule, fold) in structural.map(|&(_, rule, fold)| (rule, fold)).chain(elementwise.copied())
    {
        let Some(values) = fold(&mut Builder::before(module, op), op) else { continue };
        // Outside the reach of dominance, an op can be its own operand.
        if values.iter().all(|&value| module.defining_op(value) != Some(op)) {
            tracing::debug!(rule, loc = ?module.loc(op), "applied");
            module.replace_op(op, values);
            return true;
        }
    }
    false
}

/// The op that defines `value`, if it is of the kind `def`.
fn defined_by(module: &Module, value: Value, def: &'static OpDef) -> Option<Op> {
    module.defining_op(value).filter(|&op| module.is(op, def))
}

/// The value of an integer constant.
fn integer(module: &Module, value: Value) -> Option<i64> {
    module.constant(value)?.as_int()
}

/// The operands whose elements, between them, are all the elements of the result of `def`.
fn element_sources(def: &'static OpDef) -> usize {
    use shirr_tensor::*;
    let moves = [
        &CAST,
        &RESHAPE,
        &COLLAPSE_SHAPE,
        &EXPAND_SHAPE,
        &EXTRACT,
        &EXTRACT_SLICE,
        &GATHER,
        &SPLAT,
    ];
    if moves.contains(&def) {
        1
    } else if [&INSERT, &INSERT_SLICE, &SCATTER].contains(&def) {
        2
    } else {
        0
    }
}
