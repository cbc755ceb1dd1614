//! Scatters and gathers, as loops that look each index up. Updates happen in row-major order.

use shirr_arith as arith;
use shirr_ir::{Builder, DYNAMIC, Op, Result, Type, Value};
use shirr_linalg_ext::Scatter;
use shirr_scalar::IntPredicate;
use shirr_tensor as tensor;
use smallvec::smallvec;

use crate::Values;
use crate::buffers::{self, read, tabulate, write};

/// The index at `position` among those for the point `batch`.
fn look_up(b: &mut Builder<'_>, indices: Value, batch: &[Value], position: usize) -> Value {
    let mut place = Values::from_slice(batch);
    if b.ty(indices).rank() > batch.len() {
        place.push(arith::index(b, position as i64));
    }
    let index = read(b, indices, &place);
    if b.ty(index).is_index() {
        index
    } else {
        arith::cast(b, &arith::INDEX_CAST, index, Type::index())
    }
}

/// `iree_linalg_ext.scatter`.
pub(crate) fn scatter(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let view = Scatter { module: b, op };
    let (updates, indices, mask) = (view.updates(), view.indices(), view.mask());
    let (original, batch_rank) = (view.original(), view.batch_rank());
    let positions = shirr_linalg::invert(view.dimension_map());
    let body = b.body(op).expect("a verified scatter has a body");
    let sizes = buffers::sizes(b, updates);
    buffers::for_each_point(b, op, &sizes, &[original], &|b, point, buffers| {
        let (batch, slice) = point.split_at(batch_rank);
        let update = |b: &mut Builder<'_>| {
            let mut place: Values =
                positions.iter().map(|&at| look_up(b, indices, batch, at as usize)).collect();
            place.extend_from_slice(slice);
            let elements = [read(b, updates, point), read(b, buffers[0], &place)];
            let element = buffers::inline(b, body, &elements);
            [write(b, element, buffers[0], &place)]
        };
        let Some(mask) = mask else { return update(b).into_iter().collect() };
        let flag = read(b, mask, batch);
        let zero = arith::int(b, b.ty(flag), 0);
        let is_set = arith::cmpi(b, IntPredicate::Ne, flag, zero);
        let choice = shirr_scf::if_(b, is_set, update, |_| buffers);
        smallvec![b.result(choice)]
    })
}

/// Where the point of a `tensor.gather`'s result or a `tensor.scatter`'s source lies in the whole
/// tensor of rank `rank`. The point may or may not have unit dimensions for the indexed `dims`.
fn place(
    b: &mut Builder<'_>,
    indices: Value,
    dims: &[i64],
    rank: usize,
    point: &[Value],
) -> Values {
    let (batch, slice) = point.split_at(b.ty(indices).rank() - 1);
    let keeps_units = slice.len() == rank;
    let mut slice = slice.iter().copied();
    let index = |dim| match dims.iter().position(|&indexed| indexed == dim as i64) {
        Some(position) => {
            if keeps_units {
                slice.next();
            }
            Some(look_up(b, indices, batch, position))
        }
        None => slice.next(),
    };
    (0..rank).filter_map(index).collect()
}

pub(crate) fn tensor_gather(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let (source, indices, ty) = (b.operands(op)[0], b.operands(op)[1], b.ty(b.result(op)));
    let (dims, rank) = (b.ints_attr(op, "gather_dims"), b.ty(source).rank());
    let batch_rank = b.ty(indices).rank() - 1;
    let is_kept = |&dim: &usize| ty.rank() == batch_rank + rank || !dims.contains(&(dim as i64));
    let origins = (0..batch_rank).map(|dim| (indices, dim));
    let origins = origins.chain((0..rank).filter(is_kept).map(|dim| (source, dim)));
    let dynamic = origins.zip(ty.shape()).filter(|&(_, &extent)| extent == DYNAMIC);
    let sizes: Values = dynamic.map(|((origin, dim), _)| tensor::dim(b, origin, dim)).collect();
    let dest = tensor::empty(b, ty, &sizes);
    Ok(tabulate(b, dest, |b, point| {
        let place = place(b, indices, dims, rank, point);
        read(b, source, &place)
    }))
}

pub(crate) fn tensor_scatter(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let [source, dest, indices] = [0, 1, 2].map(|position| b.operands(op)[position]);
    let (dims, rank) = (b.ints_attr(op, "scatter_dims"), b.ty(dest).rank());
    let sizes = buffers::sizes(b, source);
    let results = buffers::for_each_point(b, op, &sizes, &[dest], &|b, point, buffers| {
        let (element, place) = (read(b, source, point), place(b, indices, dims, rank, point));
        smallvec![write(b, element, buffers[0], &place)]
    })?;
    let ty = b.ty(b.result(op));
    Ok(smallvec![tensor::cast(b, results[0], ty)])
}
