//! A reshape as a `tensor.collapse_shape`, a `tensor.expand_shape`, or one after the other.
//!
//! Both shapes are cut into runs of dimensions that hold equally many elements. Each run is collapsed
//! to one dimension and expanded again, so dimensions that the reshape leaves alone stay apart.

use shirr_ir::{DYNAMIC, Op, Result, Size, Sizes, Type, Value};
use shirr_tensor::{
    COLLAPSE_SHAPE, EXPAND_SHAPE, collapse_shape, collapsed_shape, expand_shape, from_elements,
    groups_of,
};
use shirr_tosa_lowering::Lowering;
use smallvec::{SmallVec, smallvec};

/// How many dimensions of the source and of the result make up a run.
type Run = [usize; 2];

/// The shortest run that starts both lists, unless dynamic sizes hide where it ends.
fn first_run(sides: [&[Size]; 2]) -> Option<Run> {
    let mut run = [0, 0];
    let mut counts = [Size::Static(1); 2];
    while run.contains(&0) || counts[0] != counts[1] {
        let is_behind = |side: usize| match (counts[side], counts[1 - side]) {
            (Size::Static(own), Size::Static(other)) => own < other,
            (own, _) => own == Size::Static(1),
        };
        let side = run.iter().position(|&taken| taken == 0).or((0..2).find(|&s| is_behind(s)))?;
        counts[side] = match (counts[side], *sides[side].get(run[side])?) {
            (Size::Static(1), size) => size,
            (Size::Static(count), Size::Static(size)) => count.checked_mul(size)?.into(),
            _ => return None,
        };
        run[side] += 1;
    }
    Some(run)
}

/// Takes runs off the front of both lists for as long as they can be told.
fn take_runs(sides: &mut [Sizes; 2]) -> SmallVec<[Run; 6]> {
    let mut taken = [0, 0];
    let next = || {
        let run = first_run([0, 1].map(|side| &sides[side][taken[side]..]))?;
        taken = [0, 1].map(|side| taken[side] + run[side]);
        Some(run)
    };
    let runs = std::iter::from_fn(next).collect();
    for (sizes, count) in sides.iter_mut().zip(taken) {
        sizes.drain(..count);
    }
    runs
}

/// The runs of two shapes that both have dimensions.
fn runs(from: &[Size], to: &[Size]) -> SmallVec<[Run; 6]> {
    let mut rest = [Sizes::from(from), Sizes::from(to)];
    let mut runs = take_runs(&mut rest);
    rest.iter_mut().for_each(|sizes| sizes.reverse());
    let last_runs = take_runs(&mut rest);
    let (middle, position) = (rest.map(|sizes| sizes.len()), runs.len());
    runs.extend(last_runs.into_iter().rev());
    if middle.contains(&0) {
        // What is left over holds one element, and can join a neighbour.
        let neighbour = &mut runs[position.saturating_sub(1)];
        *neighbour = [0, 1].map(|side| neighbour[side] + middle[side]);
    } else {
        runs.insert(position, middle);
    }
    runs
}

/// The tensor that `tensor` is a static reshape of, or else `tensor` itself.
fn unreshaped(cx: &mut Lowering<'_>, mut tensor: Value) -> Value {
    let mut undone = SmallVec::<[Op; 2]>::new();
    for def in [&EXPAND_SHAPE, &COLLAPSE_SHAPE] {
        if let Some(op) = cx.defining_op(tensor).filter(|&op| cx.is(op, def))
            && cx.ty(cx.operands(op)[0]).has_static_shape()
        {
            tensor = cx.operands(op)[0];
            undone.push(op);
        }
    }
    undone.into_iter().rev().for_each(|op| cx.discard_if_unused(op));
    tensor
}

/// `tensor`, whose extents are `from`, with the extents `to`.
pub fn reshape(cx: &mut Lowering<'_>, tensor: Value, from: &[Size], to: &[Size]) -> Result<Value> {
    if from == to {
        return Ok(tensor);
    }
    let source = unreshaped(cx, tensor);
    let from = if source == tensor { from.into() } else { cx.sizes(source) };
    regroup(cx, source, &from, to)
}

fn regroup(cx: &mut Lowering<'_>, mut tensor: Value, from: &[Size], to: &[Size]) -> Result<Value> {
    if from == to {
        return Ok(tensor);
    }
    let (element, shape) = (cx.ty(tensor).element(), Size::split(to).0);
    if from.is_empty() || to.is_empty() {
        let ones: Sizes = smallvec![Size::Static(1); from.len().max(to.len())];
        if from.is_empty() {
            return Ok(expand_shape(cx, tensor, &[], &ones));
        }
        let single = cx.cast(tensor, Type::tensor(&Size::split(&ones).0, element))?;
        return Ok(collapse_shape(cx, single, &[]));
    }
    let runs = runs(from, to);
    let [merges, splits] = [0, 1].map(|side| groups_of(runs.iter().map(|run| run[side])));
    // LLVM 22 cannot compile an expansion of one dimension into several dynamic ones.
    if splits.iter().any(|split| split.iter().filter(|&&axis| shape[axis] == DYNAMIC).count() > 1) {
        let extents: Vec<Value> = to.iter().map(|&size| cx.share(size.into())).collect();
        let list = from_elements(cx, Type::tensor(&[to.len() as i64], Type::index()), &extents);
        return Ok(shirr_tensor::reshape(cx, tensor, list, Type::tensor(&shape, element)));
    }
    if runs.len() < from.len() {
        tensor = collapse_shape(cx, tensor, &merges);
    }
    let merged = collapsed_shape(&shape, &splits).ok_or_else(|| cx.refuse("a size overflows"))?;
    tensor = cx.cast(tensor, Type::tensor(&merged, element))?;
    Ok(if runs.len() < to.len() { expand_shape(cx, tensor, &splits, to) } else { tensor })
}
