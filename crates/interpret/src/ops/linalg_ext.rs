//! IREE's sort and scatter.

use std::iter::zip;
use std::sync::Arc;

use shirr_ir::Shape;
use shirr_linalg_ext::{Scatter, Sort};

use super::linalg::deliver;
use crate::error::{Result, require_extents, require_shape};
use crate::machine::{Call, Item, Machine};
use crate::tensor::{Element, Tensor, filled, points};

pub(super) fn execute(machine: &mut Machine, mut call: Call) -> Result<Vec<Item>> {
    let outputs = match call.mnemonic() {
        "sort" => sort(machine, &call)?,
        "scatter" => vec![scatter(machine, &mut call)?],
        _ => return call.unsupported(),
    };
    deliver(&call, outputs)
}

fn sort(machine: &mut Machine, call: &Call) -> Result<Vec<Tensor>> {
    let view = Sort { module: call.module, op: call.op };
    let sources = (0..view.sources().len()).map(|at| call.tensor(at)?.into_dense());
    let mut tensors = sources.collect::<Result<Vec<_>>>()?;
    let layout = tensors[0].layout.clone();
    call.items.iter().try_for_each(|item| require_shape(item.shape(), &layout.shape))?;
    let (mut rows, axis) = (layout.shape.clone(), view.dimension());
    let length = std::mem::replace(&mut rows[axis], layout.shape[axis].min(1)) as usize;
    for first in points(&rows) {
        let (first, stride) = (layout.position(&first)?, layout.strides[axis] as usize);
        let record =
            |at: usize| tensors.iter().map(|t| t.buffer.get(first + at * stride)).collect();
        let mut records: Vec<Vec<Element>> = (0..length).map(record).collect();
        let mut may_precede = |a: &[Element], b: &[Element]| {
            let arguments = zip(a, b).flat_map(|(&a, &b)| [a, b]).map(Item::Scalar).collect();
            machine.run_nested(call.op, 0, arguments)?[0].condition()
        };
        for _ in 0..length {
            for at in 1..length {
                if !may_precede(&records[at - 1], &records[at])? {
                    records.swap(at - 1, at);
                }
            }
        }
        for (at, record) in records.into_iter().enumerate() {
            for (tensor, element) in zip(&mut tensors, record) {
                Arc::make_mut(&mut tensor.buffer).set(first + at * stride, element);
            }
        }
    }
    Ok(tensors)
}

fn scatter(machine: &mut Machine, call: &mut Call) -> Result<Tensor> {
    let view = Scatter { module: call.module, op: call.op };
    let (updates, indices) = (call.tensor(0)?, call.tensor(1)?);
    let mask = view.mask().map(|_| call.tensor(2)).transpose()?;
    let mut result = call.take_tensor(call.items.len() - 1)?.into_dense()?;
    let (dims, (batch, slice)) =
        (view.dimension_map(), updates.shape().split_at(view.batch_rank()));
    let full_shape = batch.iter().copied().chain([dims.len() as i64]);
    require_extents(zip(indices.shape().iter().copied(), full_shape))?;
    let coordinates = indices.indices()?;
    for (update, coordinates) in zip(points(batch), coordinates.chunks(dims.len())) {
        if let Some(mask) = &mask
            && !Item::Scalar(mask.get(&update)?).condition()?
        {
            continue;
        }
        let mut start = filled(dims.len(), 0);
        zip(dims, coordinates).for_each(|(&dim, &coordinate)| start[dim as usize] = coordinate);
        for within in points(slice) {
            let join = |outer: &[i64]| outer.iter().chain(&within).copied().collect::<Shape>();
            let position = result.layout.position(&join(&start))?;
            let arguments = [updates.get(&join(&update))?, result.buffer.get(position)];
            let combined = machine.run_nested(call.op, 0, arguments.map(Item::Scalar).into())?;
            Arc::make_mut(&mut result.buffer).set(position, combined[0].element()?);
        }
    }
    Ok(result)
}
