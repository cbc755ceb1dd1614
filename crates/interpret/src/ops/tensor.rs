//! The `tensor` dialect, and the shape arithmetic that `memref` shares with it.

use std::iter::zip;
use std::sync::Arc;

use shirr_ir::{AffineMap, Attr, DYNAMIC, Shape};

use super::body::{Argument, Loops};
use crate::error::{Result, require, require_extents};
use crate::machine::{Call, Item, Machine};
use crate::tensor::{Element, Slice, Tensor, checked_count, filled, points};

pub(super) fn execute(machine: &mut Machine, mut call: Call) -> Result<Item> {
    let (element, declared) = (call.result_type().element(), call.result_type().shape());
    let tensor = match call.mnemonic() {
        "dim" | "rank" => return measure(&call),
        "extract" => return call.tensor(0)?.get(&call.ints(1)?).map(Item::Scalar),
        "cast" | "bitcast" => call.take_tensor(0)?,
        "empty" => Tensor::repeat(element, &call.mixed(declared, 0)?, Element::undefined(call.op))?,
        "splat" => Tensor::repeat(element, &call.mixed(declared, 1)?, call.items[0].element()?)?,
        "from_elements" => {
            let elements = call.items.iter().map(Item::element).collect::<Result<Vec<_>>>()?;
            Tensor::collect(element, declared, elements)?
        }
        "insert" => {
            let mut tensor = call.take_tensor(1)?.into_dense()?;
            let position = tensor.layout.position(&call.ints(2)?)?;
            Arc::make_mut(&mut tensor.buffer).set(position, call.items[0].element()?);
            tensor
        }
        "extract_slice" => {
            let slice = slice_of(&call, 1)?;
            call.tensor(0)?.slice(&slice)?.reshape(&reduced_shape(&call, &slice))?
        }
        "insert_slice" => call.take_tensor(1)?.insert(&slice_of(&call, 2)?, &call.tensor(0)?)?,
        "collapse_shape" | "expand_shape" | "reshape" => {
            call.tensor(0)?.reshape(&reshaped(&call)?)?
        }
        "concat" => Tensor::concat(&call.tensors()?, call.int_attr("dim") as usize)?,
        "pad" => pad(machine, &call)?,
        "generate" => {
            let extents = &call.mixed(declared, 0)?;
            let arguments: Vec<_> = (0..extents.len()).map(Argument::Index).collect();
            let maps = &[AffineMap::identity(extents.len())];
            let loops = Loops { op: call.op, extents, maps, arguments: &arguments };
            loops.run(machine, &[], vec![Tensor::splat(element, extents, 0)?])?.remove(0)
        }
        "gather" => gather(&call)?,
        "scatter" => scatter(&mut call)?,
        _ => return call.unsupported(),
    };
    Ok(tensor.into())
}

/// The result of a `dim` or a `rank` op.
pub(super) fn measure(call: &Call) -> Result<Item> {
    let shape = call.items[0].shape();
    if call.mnemonic() == "rank" {
        return Ok(Item::index(shape.len() as i64));
    }
    let (dim, rank) = (call.int(1)?, shape.len());
    require!(
        (0..rank as i64).contains(&dim),
        "asks for dimension {dim}, out of bounds for rank {rank}"
    );
    Ok(Item::index(shape[dim as usize]))
}

/// The slice whose dynamic offsets, sizes and strides are under three ports, from `port` on.
pub(super) fn slice_of(call: &Call, port: usize) -> Result<Slice> {
    let list = |name, port| call.mixed(call.ints_attr(name), port);
    Ok(Slice {
        offsets: list("static_offsets", port)?,
        sizes: list("static_sizes", port + 1)?,
        steps: list("static_strides", port + 2)?,
    })
}

/// A slice's sizes, without those of 1 that the result type drops.
pub(super) fn reduced_shape(call: &Call, slice: &Slice) -> Shape {
    let dropped =
        shirr_ir::Slice::dropped_dims(call.ints_attr("static_sizes"), call.result_type().shape())
            .unwrap_or_default();
    (0..slice.sizes.len())
        .filter(|dim| !dropped.contains(dim))
        .map(|dim| slice.sizes[dim])
        .collect()
}

/// The result shape of a `collapse_shape`, `expand_shape` or `reshape` op.
pub(super) fn reshaped(call: &Call) -> Result<Shape> {
    let groups = call.attr("reassociation").and_then(Attr::as_array).unwrap_or_default();
    let collapse = |shape: &[i64]| -> Shape {
        let extent = |dim: &Attr| dim.as_int().map_or(1, |dim| shape[dim as usize]);
        groups
            .iter()
            .filter_map(|group| group.as_array())
            .map(|g| g.iter().map(extent).product())
            .collect()
    };
    let source = call.items[0].shape();
    match call.mnemonic() {
        "collapse_shape" => Ok(collapse(source)),
        "expand_shape" => {
            let shape = call.mixed(call.ints_attr("static_output_shape"), 1)?;
            checked_count(&shape)?;
            require_extents(zip(source.iter().copied(), collapse(&shape))).map(|()| shape)
        }
        _ => call.tensor(1)?.indices(),
    }
}

fn pad(machine: &mut Machine, call: &Call) -> Result<Tensor> {
    let source = call.tensor(0)?;
    let low = call.mixed(call.ints_attr("static_low"), 1)?;
    let high = call.mixed(call.ints_attr("static_high"), 2)?;
    let shape = source.padded_shape(&low, &high)?;
    let mut value_at = |index: &[i64]| {
        let arguments = index.iter().copied().map(Item::index).collect();
        machine.run_nested(call.op, 0, arguments)?[0].element()
    };
    let indices = call.module.body(call.op).map(|body| call.module.arguments(body));
    if !indices.unwrap_or_default().iter().any(|&index| call.module.is_used(index)) {
        let has_padding = low.iter().chain(&high).any(|&amount| amount > 0);
        let value = if has_padding { value_at(&filled(shape.len(), 0))? } else { 0.into() };
        return source.pad(&low, &high, value);
    }
    let mut background = Tensor::zeroed(source.element_type(), &shape)?;
    let buffer = Arc::make_mut(&mut background.buffer);
    for (position, index) in points(&shape).enumerate() {
        let is_inside =
            |dim: usize| (0..source.shape()[dim]).contains(&index[dim].saturating_sub(low[dim]));
        if !(0..shape.len()).all(is_inside) {
            buffer.set(position, value_at(&index)?);
        }
    }
    source.pad_with(&low, background)
}

/// The batch shape of an index tensor, and for each of its points the slice of `shape` that it
/// names. A slice has size 1 along `dims`, and is whole elsewhere.
fn indexed_slices(indices: &Tensor, dims: &[i64], shape: &[i64]) -> Result<(Shape, Vec<Slice>)> {
    let (&depth, batch) = indices.shape().split_last().unwrap_or((&DYNAMIC, &[]));
    require_extents([(depth, dims.len() as i64)])?;
    let slice = |coordinates: &[i64]| {
        let mut slice = Slice::contiguous(&filled(shape.len(), 0), shape);
        for (&dim, &offset) in zip(dims, coordinates) {
            (slice.offsets[dim as usize], slice.sizes[dim as usize]) = (offset, 1);
        }
        slice
    };
    Ok((batch.into(), indices.indices()?.chunks(dims.len().max(1)).map(slice).collect()))
}

fn gather(call: &Call) -> Result<Tensor> {
    let (source, dims) = (call.tensor(0)?, call.ints_attr("gather_dims"));
    let (mut shape, slices) = indexed_slices(&call.tensor(1)?, dims, source.shape())?;
    let keeps_dims = call.result_type().rank() == shape.len() + source.shape().len();
    for (dim, &extent) in zip(0.., source.shape()) {
        shape.extend(if dims.contains(&dim) { keeps_dims.then_some(1) } else { Some(extent) });
    }
    let parts = slices.iter().map(|slice| source.slice(slice)).collect::<Result<Vec<_>>>()?;
    Tensor::collect(source.element_type(), &shape, parts.iter().flat_map(Tensor::elements))
}

fn scatter(call: &mut Call) -> Result<Tensor> {
    let (source, mut result) = (call.tensor(0)?, call.take_tensor(1)?);
    let (_, slices) =
        indexed_slices(&call.tensor(2)?, call.ints_attr("scatter_dims"), result.shape())?;
    let needed = slices.iter().map(|slice| slice.sizes.iter().product::<i64>()).sum();
    require_extents([(source.count(), needed)])?;
    let mut elements = source.elements();
    for slice in &slices {
        let part = Tensor::collect(source.element_type(), &slice.sizes, elements.by_ref())?;
        result = result.insert(slice, &part)?;
    }
    Ok(result)
}
