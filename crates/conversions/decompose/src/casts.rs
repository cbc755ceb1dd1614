//! Changes of element type and of shape that move no data.

use shirr_arith as arith;
use shirr_ir::{Builder, DYNAMIC, Module, Op, Result, Type, ensure};
use shirr_linalg::{self as linalg, Indexing};
use shirr_tensor::{self as tensor, ExpandShape};
use smallvec::smallvec;

use crate::Values;

/// Whether a `tensor.expand_shape` splits a dimension into several dynamic ones, on which stock
/// MLIR's lowering crashes.
pub(crate) fn has_two_unknowns(module: &Module, op: Op) -> bool {
    let shape = module.ty(module.result(op)).shape();
    let mut groups = tensor::reassociation(module, op).into_iter();
    groups.any(|group| group.into_iter().filter(|&dim| shape[dim] == DYNAMIC).count() > 1)
}

pub(crate) fn expand_shape(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let (source, ty) = (b.operands(op)[0], b.ty(b.result(op)));
    let sizes = ExpandShape { module: b, op }.output_sizes();
    let sizes: Values = sizes.into_iter().map(|size| arith::materialize(b, size)).collect();
    let shape =
        tensor::from_elements(b, Type::tensor(&[sizes.len() as i64], Type::index()), &sizes);
    Ok(smallvec![tensor::reshape(b, source, shape, ty)])
}

/// `tensor.bitcast`, as a generic. Arithmetic takes no signed or unsigned types, so one of those is
/// cast with an op that vanishes when both sides become LLVM integers.
pub(crate) fn bitcast(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let (source, to) = (b.operands(op)[0], b.ty(b.result(op)));
    let from = b.ty(source);
    ensure!(b, op, from.is_ranked_tensor(), "cannot be decomposed without a rank");
    let dest = tensor::empty_like(b, source, to.element());
    let indexing = Indexing::elementwise(from.rank(), 2);
    let generic = linalg::generic(b, &[source], &[dest], indexing, |b, elements| {
        let retype = &shirr_ir::builtin::UNREALIZED_CONVERSION_CAST;
        let steps = [(retype, from.signless()), (&arith::BITCAST, to.signless()), (retype, to)];
        [steps.into_iter().fold(elements[0], |value, (def, ty)| {
            if b.ty(value) == ty.element() {
                value
            } else {
                arith::cast(b, def, value, ty.element())
            }
        })]
    });
    let value = b.result(generic);
    Ok(smallvec![tensor::cast(b, value, to)])
}
