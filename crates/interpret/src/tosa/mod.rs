//! TOSA, interpreted from the specification's definitions rather than through its lowering.
//!
//! Float operations happen in the order that `docs/tosa.md` gives.

mod elementwise;
mod layout;
mod numbers;
mod reductions;
mod sampling;
mod windows;

use std::iter::zip;

pub(crate) use elementwise::scale;
use numbers::Number;
use rustc_hash::FxHashMap;
use shirr_ir::{Shape, Type};

use crate::error::{Error, ErrorKind, Result, require};
use crate::machine::{Call, Item, Machine};
use crate::tensor::{Element, Tensor, checked_count, scalar_type};

/// An operator whose operands have passed the specification's checks on shapes.
struct Operator<'a> {
    call: &'a Call<'a>,
    inputs: Vec<Tensor>,
    /// The element type of the first result.
    element: Type,
    /// The shape of the first result.
    shape: Shape,
}

impl Operator<'_> {
    fn ignores_nan(&self) -> bool {
        shirr_tosa::ignores_nan(self.call.module, self.call.op)
    }

    fn rounds_twice(&self) -> bool {
        shirr_tosa::double_rounds(self.call.module, self.call.op)
    }

    fn flag(&self, name: &str) -> bool {
        shirr_tosa::flag(self.call.module, self.call.op, name)
    }

    fn result_kind(&self) -> Result<Number> {
        Ok(Number {
            ty: scalar_type(self.element)?,
            is_unsigned: shirr_tosa::is_unsigned(self.element),
        })
    }

    fn axis(&self) -> Result<usize> {
        let (axis, rank) = (self.call.int_attr("axis"), self.inputs[0].shape().len());
        require!(
            (0..rank as i64).contains(&axis),
            "has axis {axis}, out of bounds for rank {rank}"
        );
        Ok(axis as usize)
    }
}

pub(crate) fn execute(machine: &mut Machine, mut call: Call) -> Result<Vec<Item>> {
    let op = call.op;
    let tensor = match call.mnemonic() {
        "cond_if" => {
            let arm = usize::from(!call.items.remove(0).condition()?);
            return machine.run_nested(op, arm, call.items);
        }
        "while_loop" => {
            while machine.run_nested(op, 0, call.items.clone())?[0].condition()? {
                call.items = machine.run_nested(op, 1, call.items)?;
            }
            return Ok(call.items);
        }
        "custom" | "variable" | "variable_read" | "variable_write" => return call.unsupported(),
        name if name.ends_with("block_scaled") => return call.unsupported(),
        _ if shirr_tosa::shape_rank(call.result_type()).is_some() => {
            let items = result_shape(&call)?;
            Tensor::collect(
                Type::index(),
                &[items.len() as i64],
                items.into_iter().map(Element::index),
            )?
        }
        _ => return compute(&call),
    };
    Ok(vec![tensor.into()])
}

fn compute(call: &Call) -> Result<Vec<Item>> {
    let element = call.result_type().element();
    let is_scale = call.mnemonic() == "apply_scale";
    let shape = if is_scale { call.items[0].shape().into() } else { result_shape(call)? };
    checked_count(&shape)?;
    let operator = &Operator { call, inputs: call.tensors()?, element, shape };
    let tensor = match call.mnemonic() {
        "fft2d" | "rfft2d" => {
            return Ok(sampling::fourier(operator)?.into_iter().map(Item::from).collect());
        }
        "resize" => sampling::resize(operator),
        "conv2d" | "conv3d" | "depthwise_conv2d" => windows::convolve(operator),
        "transpose_conv2d" => windows::convolve_transposed(operator),
        "avg_pool2d" => windows::average_pool(operator),
        "max_pool2d" => windows::max_pool(operator),
        "matmul" => reductions::matmul(operator),
        "argmax" => reductions::argmax(operator),
        name if name.starts_with("reduce_") => reductions::reduce_axis(operator),
        _ => {
            layout::execute(operator).transpose().unwrap_or_else(|| elementwise::execute(operator))
        }
    };
    Ok(vec![Item::of_type(tensor?, call.result_type())?])
}

/// The run-time shape of the first result, or the items of a `!tosa.shape` result.
fn result_shape(call: &Call) -> Result<Shape> {
    let operands = call.module.operands(call.op);
    let describe = |at: usize| match call.operand_type(at).is_shaped() {
        true => Ok(call.items[at].shape().into()),
        false => call.tensor(at)?.indices(),
    };
    let shapes = (0..operands.len()).map(describe).collect::<Result<Vec<Shape>>>()?;
    let known: FxHashMap<_, _> = zip(operands, shapes).collect();
    shirr_tosa::result_shape(call.module, call.op, &|value| known[&value].clone()).map_err(
        |error| {
            let message =
                error.message.split_once("' op ").map_or(&*error.message, |parts| parts.1);
            Error::new(ErrorKind::Extents(Vec::new()), message)
        },
    )
}
