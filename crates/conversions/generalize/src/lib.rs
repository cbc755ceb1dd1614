//! Turns named Linalg ops into `linalg.generic`.
//!
//! A named op has its maps and its body already, so one conversion serves them all.
//!
//! ```
//! use shirr_ir::{Builder, Loc, Module, Type};
//!
//! let mut module = Module::new();
//! let block = module.create_block([Type::int(8), Type::tensor(&[4], Type::int(8))]);
//! let &[scalar, dest] = module.arguments(block) else { unreachable!() };
//! let filled = shirr_linalg::fill(&mut Builder::at_end(&mut module, block, Loc::UNKNOWN), scalar, dest);
//!
//! let fill = module.defining_op(filled).unwrap();
//! let generic = shirr_generalize::generalize(&mut module, fill);
//! assert!(module.is(generic, &shirr_linalg::GENERIC));
//! ```

use shirr_ir::{Builder, InsertPoint, Module, Op, Result, Traits};
use shirr_linalg::{GENERIC, MEMOIZED_MAPS, Structured, generic_state};

/// Generalises every named op inside `root`, and moves what is constant in its body in front of it.
pub fn run(module: &mut Module, root: Op) -> Result<()> {
    let _span = tracing::info_span!("generalize").entered();
    let is_named = |&op: &Op| !module.is(op, &GENERIC) && Structured::of(module, op).is_some();
    for op in module.walk(root).filter(is_named).collect::<Vec<_>>() {
        let generic = generalize(module, op);
        hoist_constants(module, generic);
    }
    Ok(())
}

/// Replaces a named op by a generic with its body and discardable attributes. Any other op stays.
pub fn generalize(module: &mut Module, op: Op) -> Op {
    let Some(view) = Structured::of(module, op).filter(|_| !module.is(op, &GENERIC)) else {
        return op;
    };
    tracing::debug!(op = module.def(op).name, "generalized");
    let mut state = generic_state(module, view.inputs(), view.outs(), view.indexing());
    let discardable = module.discardable_attrs(op).without(MEMOIZED_MAPS);
    let kept =
        discardable.entries().iter().filter(|entry| GENERIC.attr(entry.0.as_str()).is_none());
    state.attrs.extend(kept.copied());
    let region = module.take_region(module.regions(op)[0]);
    let generic = Builder::before(module, op).op(state.region(region));
    module.replace_op(op, module.results(generic));
    generic
}

fn hoist_constants(module: &mut Module, generic: Op) {
    let body = module.body(generic).into_iter().flat_map(|body| module.ops(body));
    for op in body.collect::<Vec<_>>() {
        if module.def(op).has(Traits::CONSTANT) {
            module.insert(InsertPoint::Before(generic), op);
        } else if let Some((constant, bits)) = cast_constant(module, op) {
            let ty = module.ty(module.result(op));
            let cast = shirr_arith::from_bits(&mut Builder::before(module, generic), ty, bits);
            module.replace_op(op, [cast]);
            if !module.is_used(module.result(constant)) {
                module.erase(constant);
            }
        }
    }
}

/// If `op` has one operand and that is a constant: the constant's op, and the bits of the result.
fn cast_constant(module: &Module, op: Op) -> Option<(Op, u128)> {
    let &[operand] = module.operands(op) else { return None };
    let bits = module.constant(operand)?.as_bits()?;
    let (scalar, flags) = shirr_arith::scalar_op(module, op)?;
    let (from, to) = (module.ty(operand).scalar()?, module.ty(module.result(op)).scalar()?);
    Some((module.defining_op(operand)?, scalar.eval(flags, &[from], to, &[bits]).ok()?))
}
