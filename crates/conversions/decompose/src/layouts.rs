//! Pack and unpack.
//!
//! With static, full tiles each is a reshape and a transpose. Any other becomes one loop nest over
//! its result that works out where each element comes from: a single pass, where padding or slicing
//! first would take two, one of them a strided copy that stock MLIR leaves to its slow runtime.

use shirr_arith as arith;
use shirr_ir::{Builder, Op, Result, Shape, Size, Sizes, Type, Value};
use shirr_linalg::{self as linalg, Pack, PackLayout, Unpack};
use shirr_scalar::IntPredicate;
use shirr_tensor::{self as tensor, Reassociation};
use smallvec::smallvec;

use crate::Values;
use crate::buffers::tabulate;

/// A pack or an unpack.
struct Conversion {
    layout: PackLayout,
    tiles: Sizes,
    source: Value,
    dest: Value,
}

impl Conversion {
    fn new(b: &Builder<'_>, op: Op, dynamic_tiles: &[Value]) -> Self {
        let layout = PackLayout::of(b, op);
        let tiles = Size::merge(&layout.tiles, dynamic_tiles);
        Self { layout, tiles, source: b.operands(op)[0], dest: b.operands(op)[1] }
    }

    /// If the tiles are static and full: the groups that split each tiled dimension of `plain` in
    /// two, and for each dimension after the split, its position in `packed`.
    fn split(&self, plain: Type, packed: Type) -> Option<(Reassociation, Shape)> {
        let is_plain = |ty: Type| ty.has_static_shape() && ty.encoding().is_none();
        if !is_plain(plain) || !is_plain(packed) || self.layout.is_padded(plain.shape()) {
            return None;
        }
        let rank = plain.rank();
        let parts = (0..rank).map(|dim| {
            let inner = self.layout.tile_position(dim).map(|tile| rank + tile);
            [self.layout.outer_position(dim)].into_iter().chain(inner)
        });
        let groups = tensor::groups_of(parts.clone().map(Iterator::count));
        Some((groups, parts.flatten().map(|position| position as i64).collect()))
    }

    fn tile_values(&self, b: &mut Builder<'_>) -> Values {
        self.tiles.iter().map(|&tile| arith::materialize(b, tile)).collect()
    }
}

fn split_sizes(packed: Type, positions: &[i64]) -> Sizes {
    positions.iter().map(|&position| Size::Static(packed.shape()[position as usize])).collect()
}

pub(crate) fn pack(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let view = Pack { module: b, op };
    let (pack, padding) = (Conversion::new(b, op, view.inner_tiles()), view.padding_value());
    let Conversion { ref layout, source, dest, .. } = pack;
    let (plain, packed) = (b.ty(source), b.ty(dest));
    if let Some((groups, positions)) = pack.split(plain, packed) {
        let mut value = source;
        if !pack.tiles.is_empty() {
            value = tensor::expand_shape(b, value, &groups, &split_sizes(packed, &positions));
        }
        if !positions.is_sorted() {
            value = linalg::transpose(b, value, dest, &linalg::invert(&positions));
        }
        return Ok(smallvec![value]);
    }

    let tiles = pack.tile_values(b);
    let may_pad = |dim| {
        let (extent, tile) = (plain.shape()[dim], layout.tile_of(dim));
        padding.is_some() && tile.is_some_and(|tile| extent < 0 || tile < 0 || extent % tile != 0)
    };
    let limits: Vec<(usize, Value)> = (0..plain.rank())
        .filter(|&dim| may_pad(dim))
        .map(|dim| {
            let size = tensor::size(b, source, dim);
            (dim, arith::materialize(b, size))
        })
        .collect();
    Ok(tabulate(b, dest, |b, point| {
        let (outer, inner) = point.split_at(plain.rank());
        let index = |dim| {
            let outer = outer[layout.outer_position(dim)];
            let Some(tile) = layout.tile_position(dim) else { return outer };
            let start = arith::binary(b, &arith::MULI, outer, tiles[tile]);
            arith::binary(b, &arith::ADDI, start, inner[tile])
        };
        let indices: Values = (0..plain.rank()).map(index).collect();
        let is_within = |&(dim, limit)| arith::cmpi(b, IntPredicate::Ult, indices[dim], limit);
        let tests: Values = limits.iter().map(is_within).collect();
        let is_inside = tests.into_iter().reduce(|x, y| arith::binary(b, &arith::ANDI, x, y));
        let read = |b: &mut Builder<'_>| [tensor::extract(b, source, &indices)];
        let Some((is_inside, padding)) = is_inside.zip(padding) else { return read(b)[0] };
        let choice = shirr_scf::if_(b, is_inside, read, |_| [padding]);
        b.result(choice)
    }))
}

pub(crate) fn unpack(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let unpack = Conversion::new(b, op, Unpack { module: b, op }.inner_tiles());
    let Conversion { ref layout, source, dest, .. } = unpack;
    let (plain, packed) = (b.ty(dest), b.ty(source));
    if let Some((groups, positions)) = unpack.split(plain, packed) {
        let mut value = source;
        if !positions.is_sorted() {
            let split = tensor::empty_of(b, &split_sizes(packed, &positions), packed.element());
            value = linalg::transpose(b, value, split, &positions);
        }
        if !unpack.tiles.is_empty() {
            value = tensor::collapse_shape(b, value, &groups);
        }
        return Ok(smallvec![value]);
    }

    let tiles = unpack.tile_values(b);
    Ok(tabulate(b, dest, |b, point| {
        let mut indices: Values = (0..point.len()).map(|at| point[layout.outer_dim(at)]).collect();
        for (&dim, &tile) in layout.inner_dims.iter().zip(&tiles) {
            let dim = dim as usize;
            indices[layout.outer_position(dim)] = arith::binary(b, &arith::DIVUI, point[dim], tile);
            indices.push(arith::binary(b, &arith::REMUI, point[dim], tile));
        }
        tensor::extract(b, source, &indices)
    }))
}
