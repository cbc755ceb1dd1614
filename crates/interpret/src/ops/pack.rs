//! `linalg.pack` and `linalg.unpack`, as a reshape and a transpose of the padded tensor.

use std::iter::zip;

use shirr_ir::Shape;

use crate::error::{Result, require, require_shape};
use crate::machine::Call;
use crate::tensor::{Element, Slice, Tensor, filled};

/// How an unpacked shape is tiled.
struct Tiling {
    /// The unpacked shape, rounded up to whole tiles.
    padded: Shape,
    /// That shape with each tiled dimension split into the tile's position and the tile.
    split: Shape,
    /// For each packed dimension, its position in `split`.
    order: Shape,
}

impl Tiling {
    /// Fails unless `packed` has just enough tiles to cover `unpacked`.
    fn new(call: &Call, tile_port: usize, unpacked: &[i64], packed: &[i64]) -> Result<Self> {
        let tiles = call.mixed(call.ints_attr("static_inner_tiles"), tile_port)?;
        require!(tiles.iter().all(|&tile| tile > 0), "expected positive tiles, got {tiles:?}");
        let tiled_dims = call.ints_attr("inner_dims_pos");
        let mut tiling = Self { padded: Shape::new(), split: Shape::new(), order: Shape::new() };
        let mut starts = Shape::new();
        for (dim, &extent) in zip(0.., unpacked) {
            let tile = tiled_dims.iter().position(|&tiled| tiled == dim).map(|at| tiles[at]);
            let count = tile.map_or(extent, |tile| extent / tile + i64::from(extent % tile != 0));
            starts.push(tiling.split.len() as i64);
            tiling.padded.push(count.saturating_mul(tile.unwrap_or(1)));
            tiling.split.extend([count].into_iter().chain(tile));
        }
        match call.ints_attr("outer_dims_perm") {
            [] => tiling.order.extend_from_slice(&starts),
            outer => tiling.order.extend(outer.iter().map(|&dim| starts[dim as usize])),
        }
        tiling.order.extend(tiled_dims.iter().map(|&dim| starts[dim as usize] + 1));
        let expected: Shape = tiling.order.iter().map(|&dim| tiling.split[dim as usize]).collect();
        require_shape(packed, &expected).map(|()| tiling)
    }
}

pub(super) fn pack(call: &Call) -> Result<Tensor> {
    let source = call.tensor(0)?;
    let tiling = Tiling::new(call, 3, source.shape(), call.items[1].shape())?;
    let padding = match call.group(2) {
        [value] => value.element()?,
        _ => require_shape(source.shape(), &tiling.padded).map(|()| Element::default())?,
    };
    let high: Shape =
        zip(&tiling.padded, source.shape()).map(|(padded, own)| padded - own).collect();
    let padded = source.pad(&filled(high.len(), 0), &high, padding)?;
    padded.reshape(&tiling.split)?.transpose(&tiling.order)
}

pub(super) fn unpack(call: &Call) -> Result<Tensor> {
    let (source, shape) = (call.tensor(0)?, call.items[1].shape());
    let tiling = Tiling::new(call, 2, shape, source.shape())?;
    let inverse = shirr_linalg::invert(&tiling.order);
    let padded = source.transpose(&inverse)?.reshape(&tiling.padded)?;
    padded.slice(&Slice::contiguous(&filled(shape.len(), 0), shape))
}
