//! The `linalg` dialect, on tensors and on memrefs.

use std::iter::zip;

use shirr_ir::{DYNAMIC, Shape};
use shirr_linalg::Structured;
use shirr_scalar::ScalarOp;

use super::body::{Argument, Loops};
use super::pack;
use crate::error::{Result, fault, require_shape};
use crate::kernel::{map, reduce};
use crate::machine::{Call, Item, Machine};
use crate::tensor::Tensor;

pub(super) fn execute(machine: &mut Machine, mut call: Call) -> Result<Vec<Item>> {
    let outputs = match (Structured::of(call.module, call.op), call.mnemonic()) {
        (Some(view), _) => structured(machine, &mut call, view)?,
        (_, "index") => {
            let position = machine.point.get(call.int_attr("dim") as usize);
            return position.map_or_else(|| call.unsupported(), |&at| Ok(vec![Item::index(at)]));
        }
        (_, "pack") => vec![pack::pack(&call)?],
        (_, "unpack") => vec![pack::unpack(&call)?],
        (_, "softmax") => vec![softmax(&call)?],
        _ => return call.unsupported(),
    };
    deliver(&call, outputs)
}

/// Hands the outputs of an op in destination style to its memrefs, or returns them as results.
pub(super) fn deliver(call: &Call, outputs: Vec<Tensor>) -> Result<Vec<Item>> {
    let mut results = Vec::new();
    for (at, output) in
        zip(shirr_linalg::outs_range(call.module, call.op).unwrap_or_default(), outputs)
    {
        match &call.items[at] {
            Item::Memory(memory) => memory.write(output)?,
            _ => results.push(output.into()),
        }
    }
    Ok(results)
}

fn structured(machine: &mut Machine, call: &mut Call, view: Structured) -> Result<Vec<Tensor>> {
    if view.operands().iter().any(|&operand| call.module.ty(operand).is_vector()) {
        return call.unsupported();
    }
    let mut extents: Shape = view.extents();
    for (position, operand, dim) in view.indexing().direct_uses() {
        if extents[position] == DYNAMIC {
            extents[position] = call.items[operand].shape()[dim];
        }
    }
    let mut inputs =
        (0..call.items.len()).map(|at| call.take_tensor(at)).collect::<Result<Vec<_>>>()?;
    let arguments: Vec<_> = (0..inputs.len()).map(Argument::Operand).collect();
    let outputs = inputs.split_off(view.inputs().len());
    Loops { op: call.op, extents: &extents, maps: view.maps(), arguments: &arguments }
        .run(machine, &inputs, outputs)
}

/// `exp(x - max) / sum`, in the order of operations of its decomposition.
fn softmax(call: &Call) -> Result<Tensor> {
    use ScalarOp::*;
    let (input, axis) = (call.tensor(0)?, call.int_attr("dimension") as usize);
    let (element, shape) = (input.element_type(), input.shape());
    require_shape(call.items[1].shape(), shape)?;
    let kind = input.scalar_type().float().ok_or_else(|| fault!(Unsupported, "needs floats"))?;
    let lowest = kind.from_f64(f64::NEG_INFINITY);
    let max = reduce(&input, axis, lowest, |p, max, x| p.op(MaxNumF, &[x, max]))?;
    let powers = map(element, shape, &[input.clone(), max], |p, x| {
        let difference = p.op(SubF, x);
        p.op(Exp, &[difference])
    })?;
    let sum = reduce(&powers, axis, 0, |p, sum, x| p.op(AddF, &[x, sum]))?;
    map(element, shape, &[powers, sum], |p, x| p.op(DivF, x))
}
