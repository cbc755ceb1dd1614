//! Turns elementwise ops on ranked tensors into `linalg.generic`.
//!
//! It asks only for [`Traits::ELEMENTWISE_MAPPABLE`], so it serves the ops of any dialect.
//!
//! ```
//! use shirr_ir::{Builder, Loc, Module, Type};
//!
//! let mut module = Module::new();
//! let block = module.create_block([Type::tensor(&[4], Type::int(32))]);
//! let x = module.arguments(block)[0];
//! let b = &mut Builder::at_end(&mut module, block, Loc::UNKNOWN);
//! let sum = shirr_arith::binary(b, &shirr_arith::ADDI, x, x);
//!
//! let add = module.defining_op(sum).unwrap();
//! let generic = shirr_elementwise_to_linalg::convert(&mut module, add).unwrap();
//! assert_eq!(module.operands(generic), [x, x, x]);
//! ```

use shirr_ir::{AffineMap, Builder, DYNAMIC, Module, Op, Result, Traits, Type, Value};
use shirr_linalg::{Indexing, generic};
use smallvec::SmallVec;

type Values = SmallVec<[Value; 4]>;

/// Converts every elementwise op on ranked tensors inside `root`.
pub fn run(module: &mut Module, root: Op) -> Result<()> {
    let _span = tracing::info_span!("elementwise-to-linalg").entered();
    let ops: Vec<Op> = module.walk(root).filter(|&op| shape_giver(module, op).is_some()).collect();
    for op in ops {
        convert(module, op);
    }
    Ok(())
}

/// Replaces `op` by a generic whose body is its scalar form, if it is elementwise on ranked tensors.
pub fn convert(module: &mut Module, op: Op) -> Option<Op> {
    let tensor = shape_giver(module, op)?;
    let mut scalar = module.state(op);
    tracing::debug!(op = scalar.def.name, "converted");
    let b = &mut Builder::before(module, op);
    let inputs = std::mem::take(&mut scalar.operands);
    let outs: Values =
        scalar.result_types.iter().map(|&ty| destination(b, ty, &inputs, tensor)).collect();
    scalar.result_types.iter_mut().for_each(|ty| *ty = ty.element());

    let rank = b.ty(tensor).rank();
    let map = |&operand: &Value| AffineMap::from_dims(rank, 0..indexed_rank(b.ty(operand)));
    let maps: SmallVec<[AffineMap; 4]> = inputs.iter().chain(&outs).map(map).collect();
    let new = generic(b, &inputs, &outs, Indexing::parallel(&maps), |b, elements| {
        let op = b.op(scalar.operands(&elements[..inputs.len()]));
        b.results(op)
    });
    module.replace_op(op, module.results(new));
    Some(new)
}

fn indexed_rank(ty: Type) -> usize {
    if ty.is_tensor() { ty.rank() } else { 0 }
}

/// The first tensor operand of an op that can be converted.
fn shape_giver(module: &Module, op: Op) -> Option<Value> {
    if !module.def(op).has(Traits::ELEMENTWISE_MAPPABLE) || may_choose_a_shape(module, op) {
        return None;
    }
    let mut tensors = module.operands(op).iter().copied().filter(|&v| module.ty(v).is_tensor());
    let is_ranked = |value| module.ty(value).is_ranked_tensor();
    tensors.clone().chain(module.results(op)).all(is_ranked).then(|| tensors.next())?
}

/// A select on a scalar condition takes one tensor whole, and the other's extents may differ.
fn may_choose_a_shape(module: &Module, op: Op) -> bool {
    module.is(op, &shirr_arith::SELECT)
        && !module.ty(module.operands(op)[0]).is_shaped()
        && !module.ty(module.result(op)).has_static_shape()
}

/// An operand of type `ty`, which bufferization can then reuse, or else an empty tensor.
fn destination(b: &mut Builder<'_>, ty: Type, operands: &[Value], like: Value) -> Value {
    if let Some(&operand) = operands.iter().find(|&&operand| b.ty(operand) == ty) {
        return operand;
    }
    let dynamic = (0..ty.rank()).filter(|&dim| ty.shape()[dim] == DYNAMIC);
    let sizes: Values = dynamic.map(|dim| shirr_tensor::dim(b, like, dim)).collect();
    shirr_tensor::empty(b, ty, &sizes)
}
