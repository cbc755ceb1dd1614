//! Loops and accesses that are written once for both tensors and memrefs.
//!
//! Whatever writes gives the written value: a new tensor, or the same memref.

use shirr_arith as arith;
use shirr_ir::{
    Block, Builder, DYNAMIC, Dict, Op, OpState, Result, Size, Sizes, Type, Value, ValueMap, ensure,
};
use shirr_linalg::{self as linalg, Indexing};
use shirr_memref as memref;
use shirr_tensor as tensor;

use crate::Values;

pub(crate) fn sizes(b: &mut Builder<'_>, buffer: Value) -> Sizes {
    let ty = b.ty(buffer);
    if ty.is_tensor() {
        return tensor::sizes(b, buffer);
    }
    let size = |(position, &extent)| {
        if extent != DYNAMIC {
            return Size::Static(extent);
        }
        let operands = [buffer, arith::index(b, position)];
        Size::Dynamic(b.value(OpState::new(&memref::DIM).operands(&operands).result(Type::index())))
    };
    (0..).zip(ty.shape()).map(size).collect()
}

/// A tensor or memref, as `like` is, with its element type and these sizes.
pub(crate) fn allocate(b: &mut Builder<'_>, like: Type, sizes: &[Size]) -> Value {
    if like.is_tensor() {
        return tensor::empty_of(b, sizes, like.element());
    }
    let (shape, dynamic) = Size::split(sizes);
    let state = OpState::new(&memref::ALLOC).operands(&dynamic).operands(&[]);
    b.value(state.result(Type::memref(&shape, like.element())))
}

/// Ends the life of what [`allocate`] gave.
pub(crate) fn release(b: &mut Builder<'_>, buffer: Value) {
    if b.ty(buffer).is_memref() {
        b.op(OpState::new(&memref::DEALLOC).operand(buffer));
    }
}

pub(crate) fn read(b: &mut Builder<'_>, buffer: Value, indices: &[Value]) -> Value {
    let ty = b.ty(buffer);
    if ty.is_tensor() {
        return tensor::extract(b, buffer, indices);
    }
    b.value(OpState::new(&memref::LOAD).operand(buffer).operands(indices).result(ty.element()))
}

pub(crate) fn write(b: &mut Builder<'_>, scalar: Value, buffer: Value, indices: &[Value]) -> Value {
    if b.ty(buffer).is_tensor() {
        return tensor::insert(b, scalar, buffer, indices);
    }
    b.op(OpState::new(&memref::STORE).operand(scalar).operand(buffer).operands(indices));
    buffer
}

/// What a structured op wrote to its one destination.
pub(crate) fn written(b: &Builder<'_>, op: Op) -> Value {
    b.results(op).next().or(b.operands(op).last().copied()).expect("the op has a destination")
}

pub(crate) fn copy(b: &mut Builder<'_>, source: Value, dest: Value) -> Value {
    let op = linalg::named(b, &linalg::COPY, &[source], &[dest], Dict::default());
    written(b, op)
}

/// Fills the tensor `dest` with what `element` builds from each position.
pub(crate) fn tabulate(
    b: &mut Builder<'_>,
    dest: Value,
    element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) -> Values {
    let rank = b.ty(dest).rank();
    let op = linalg::generic(b, &[], &[dest], Indexing::elementwise(rank, 1), |b, _| {
        let point: Values = (0..rank).map(|dim| linalg::index(b, dim)).collect();
        [element(b, &point)]
    });
    b.results(op).collect()
}

/// Gives the buffers after one trip, from the loops' positions and the buffers before it.
pub(crate) type Trip<'a> = &'a dyn Fn(&mut Builder<'_>, &[Value], &[Value]) -> Values;

/// Keeps a nest well within the depth of regions that can be read back.
const MOST_LOOPS: usize = 64;

/// Runs `trip` at each point of `sizes`, in row-major order, in place of `op`. Gives the final buffers.
pub(crate) fn for_each_point(
    b: &mut Builder<'_>,
    op: Op,
    sizes: &[Size],
    buffers: &[Value],
    trip: Trip<'_>,
) -> Result<Values> {
    ensure!(b, op, sizes.len() <= MOST_LOOPS, "cannot be decomposed into over {MOST_LOOPS} loops");
    let bounds: Values = sizes.iter().map(|&size| arith::materialize(b, size)).collect();
    let [zero, one] = [0, 1].map(|value| arith::index(b, value));
    let nest = Nest { bounds: &bounds, zero, one, trip };
    Ok(nest.build(b, &mut Values::new(), buffers))
}

struct Nest<'a> {
    bounds: &'a [Value],
    zero: Value,
    one: Value,
    trip: Trip<'a>,
}

impl Nest<'_> {
    fn build(&self, b: &mut Builder<'_>, point: &mut Values, buffers: &[Value]) -> Values {
        let Some(&bound) = self.bounds.get(point.len()) else {
            return (self.trip)(b, point, buffers);
        };
        let op = shirr_scf::for_(
            b,
            self.zero,
            bound,
            self.one,
            &tensors(b, buffers),
            |b, at, carried| {
                point.push(at);
                let after =
                    self.build(b, point, &with_tensors(b, buffers, carried.iter().copied()));
                tensors(b, &after)
            },
        );
        with_tensors(b, buffers, b.results(op))
    }
}

/// The buffers that loops must carry.
fn tensors(b: &Builder<'_>, buffers: &[Value]) -> Values {
    buffers.iter().copied().filter(|&buffer| b.ty(buffer).is_tensor()).collect()
}

fn with_tensors(
    b: &Builder<'_>,
    buffers: &[Value],
    mut new: impl Iterator<Item = Value>,
) -> Values {
    let updated = |&old: &Value| if b.ty(old).is_tensor() { new.next() } else { Some(old) };
    buffers.iter().filter_map(updated).collect()
}

/// Copies the ops of a body that yields one value, with `arguments` for its own.
pub(crate) fn inline(b: &mut Builder<'_>, body: Block, arguments: &[Value]) -> Value {
    let mut map = ValueMap::default();
    b.arguments(body).iter().zip(arguments).for_each(|(&old, &new)| map.insert(old, new));
    let ops: Vec<Op> = b.ops(body).collect();
    let (&terminator, ops) = ops.split_last().expect("a verified body yields");
    for &op in ops {
        let copy = b.clone_op(op, &mut map);
        b.module.insert(b.point, copy);
    }
    map.get(b.operands(terminator)[0])
}
