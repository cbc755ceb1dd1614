//! Pads and concatenations as loops.
//!
//! Bufferization turns them into copies to strided memory, which the stock runtime does with a call
//! for each element. A `linalg.generic` into a slice of the result becomes vector code.

use shirr_ir::{Builder, Module, Op, Size, Sizes, Slice, Type, Value};
use shirr_linalg::Indexing;
use shirr_tensor::{Concat, Pad};

/// Rewrites each pad and concatenation inside `root` whose offsets are static.
pub fn copy_in_loops(module: &mut Module, root: Op) {
    for op in module.walk(root).collect::<Vec<_>>() {
        let new = if Pad::of(module, op).is_some() {
            pad(module, op)
        } else if Concat::of(module, op).is_some() {
            concat(module, op)
        } else {
            None
        };
        if let Some(new) = new {
            module.replace_op(op, [new]);
        }
    }
}

fn pad(module: &mut Module, op: Op) -> Option<Value> {
    let pad = Pad::of(module, op)?;
    let (source, low, high) = (module.operands(op)[0], pad.low_sizes(), pad.high_sizes());
    let is_plain = |dim: usize| low[dim] == Size::Static(0) && high[dim] == Size::Static(0);
    let is_known = low.iter().chain(&high).all(|size| size.extent() >= 0);
    let padding = pad
        .uniform_padding()
        .filter(|&v| is_known && module.defining_block(v) != module.body(op))?;
    let mut b = Builder::before(module, op);
    let sizes = result_sizes(&mut b, op, is_plain)?;
    let element = b.ty(source).element();
    let empty = shirr_tensor::empty_of(&mut b, &sizes, element);
    let filled = shirr_linalg::fill(&mut b, padding, empty);
    Some(copy_into(&mut b, source, filled, low.clone()))
}

fn concat(module: &mut Module, op: Op) -> Option<Value> {
    let (dim, parts) = (Concat::of(module, op)?.dim(), module.operands(op).to_vec());
    let mut b = Builder::before(module, op);
    let sizes = result_sizes(&mut b, op, |other| other != dim)?;
    let element = b.ty(parts[0]).element();
    let mut whole = shirr_tensor::empty_of(&mut b, &sizes, element);
    let mut offsets = Sizes::from_elem(Size::Static(0), sizes.len());
    for part in parts {
        whole = copy_into(&mut b, part, whole, offsets.clone());
        offsets[dim] = Size::Static(offsets[dim].extent() + b.ty(part).shape()[dim]);
    }
    Some(whole)
}

/// The extents of the result of `op`, if only the dimensions that it `keeps` are dynamic, and those
/// in all its tensors alike.
fn result_sizes(b: &mut Builder<'_>, op: Op, keeps: impl Fn(usize) -> bool) -> Option<Sizes> {
    let (result, first) = (b.ty(b.result(op)), b.operands(op)[0]);
    let types =
        || b.operands(op).iter().map(|&v| b.ty(v)).filter(|ty| ty.is_tensor()).chain([result]);
    let agrees = |dim: usize| match keeps(dim) {
        true => types().all(|ty| ty.shape()[dim] == result.shape()[dim]),
        false => types().all(|ty| ty.shape()[dim] >= 0),
    };
    // No slice can start in an empty dimension, and MLIR lets a pad change its element type.
    let is_plain = |ty: Type| {
        ty.encoding().is_none() && !ty.shape().contains(&0) && ty.element() == result.element()
    };
    let is_simple = types().all(is_plain) && (0..result.rank()).all(agrees);
    let size = |(dim, &extent): (usize, &i64)| match keeps(dim) {
        true => shirr_tensor::size(b, first, dim),
        false => Size::Static(extent),
    };
    is_simple.then(|| result.shape().iter().enumerate().map(size).collect())
}

fn copy_into(b: &mut Builder<'_>, source: Value, whole: Value, offsets: Sizes) -> Value {
    let slice = Slice::contiguous(offsets, shirr_tensor::sizes(b, source));
    let place = shirr_tensor::extract_slice(b, whole, &slice);
    let indexing = Indexing::elementwise(b.ty(source).rank(), 2);
    let copy = shirr_linalg::generic(b, &[source], &[place], indexing, |_, elements| [elements[0]]);
    let copied = b.result(copy);
    shirr_tensor::insert_slice(b, copied, whole, &slice)
}
