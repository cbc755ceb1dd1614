//! Ops on mutable memory: memrefs, IREE's bindings and globals.

use shirr_ir::{Op, Type};

use super::tensor::{measure, reduced_shape, slice_of};
use crate::error::{Result, fault};
use crate::machine::{Call, Item, Machine, Memory, Request};
use crate::tensor::{Element, Layout, Slice, Tensor, filled};

/// Names something that comes from outside a function, or outlives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum MemoryKey {
    Argument(usize),
    Binding { set: usize, binding: usize, offset: i64, is_writable: bool },
    PushConstant(usize),
    Global(Op),
}

impl MemoryKey {
    /// Whether the caller sees what a function leaves here.
    pub(crate) fn is_output(self) -> bool {
        matches!(self, Self::Argument(_) | Self::Binding { is_writable: true, .. })
    }
}

pub(super) fn memref(call: &Call) -> Result<Vec<Item>> {
    let item = match call.mnemonic() {
        "alloc" | "alloca" => {
            let (ty, undefined) = (call.result_type(), Element::undefined(call.op));
            Item::of_type(
                Tensor::repeat(ty.element(), &call.mixed(ty.shape(), 0)?, undefined)?,
                ty,
            )?
        }
        "dim" => measure(call)?,
        "cast" => call.items[0].clone(),
        "load" => Item::Scalar(call.tensor(0)?.get(&call.ints(1)?)?),
        "subview" => {
            let memory = call.memory(0)?;
            Item::Memory(memory.view(window(call, &memory.layout, &slice_of(call, 1)?)?))
        }
        "store" => {
            return no_results(call.memory(1)?.store(&call.ints(2)?, call.items[0].element()?));
        }
        "copy" => return no_results(call.memory(1)?.write(call.tensor(0)?)),
        "dealloc" => return no_results(call.memory(0)?.free()),
        _ => return call.unsupported(),
    };
    Ok(vec![item])
}

fn no_results(outcome: Result<()>) -> Result<Vec<Item>> {
    outcome.map(|()| Vec::new())
}

/// A slice of `layout`, without the dimensions that the op's result drops.
fn window(call: &Call, layout: &Layout, slice: &Slice) -> Result<Layout> {
    let reduced = layout.slice(slice)?.reshape(&reduced_shape(call, slice))?;
    Ok(reduced.expect("strides can always drop an extent of 1"))
}

/// The memory under `key`, which `initial` fills on first use.
fn shared(
    machine: &mut Machine,
    key: MemoryKey,
    initial: impl FnOnce(&mut Machine) -> Result<Tensor>,
) -> Result<Memory> {
    if let Some(memory) = machine.memories.get(&key) {
        return Ok(memory.clone());
    }
    let memory = Memory::new(initial(machine)?)?;
    machine.memories.insert(key, memory.clone());
    Ok(memory)
}

/// The ops of an IREE dispatch function, which runs as a single workgroup.
pub(super) fn dispatch(machine: &mut Machine, call: &Call) -> Result<Vec<Item>> {
    let (module, op) = (call.module, call.op);
    let supplied = |machine: &mut Machine, key, element: Type, shape| {
        let request = Request { key, element, shape: Some(shape), op: Some(op) };
        shared(machine, key, |machine| (machine.supplier)(&request)?.bitcast(element))
    };
    // No offsets, sizes or strides stand for the whole binding.
    let slice = |port, memory: &Memory| match call.ints_attr("static_sizes") {
        [] => Ok(Slice::contiguous(&filled(memory.layout.shape.len(), 0), &memory.layout.shape)),
        _ => slice_of(call, port),
    };
    let item = match call.mnemonic() {
        "interface.workgroup.id" => Item::index(0),
        "interface.workgroup.count" | "interface.workgroup.size" => Item::index(1),
        "interface.constant.load" => {
            let key = MemoryKey::PushConstant(shirr_hal::ConstantLoad { module, op }.ordinal());
            Item::Scalar(
                supplied(machine, key, call.result_type(), filled(0, 0))?.read()?.get(&[])?,
            )
        }
        "interface.binding.subspan" => {
            let (view, ty) = (shirr_hal::Subspan { module, op }, call.result_type());
            let key = MemoryKey::Binding {
                set: view.set(),
                binding: view.binding(),
                offset: call.ints(0)?.first().copied().unwrap_or(0),
                is_writable: shirr_flow::access(ty) != Some(shirr_flow::Access::ReadOnly),
            };
            let bound = shirr_flow::bound_type(ty).unwrap_or(ty);
            let shape = call.mixed(bound.shape(), 1)?;
            let memory = supplied(machine, key, bound.element(), shape.clone())?;
            if memory.read()?.ty() != Type::tensor(&shape, bound.element()) {
                return Err(fault!(Unsupported, "binds one buffer under a second type"));
            }
            Item::Memory(memory)
        }
        "dispatch.tensor.load" => {
            let memory = call.memory(0)?;
            let part = memory.read()?.slice(&slice(2, memory)?)?;
            let is_reduced = part.shape().len() != call.result_type().rank();
            if is_reduced { part.reshape(&reduced_shape(call, &slice_of(call, 2)?))? } else { part }
                .into()
        }
        "dispatch.tensor.store" => {
            let memory = call.memory(1)?;
            let place = memory.layout.slice(&slice(3, memory)?)?;
            let value = call.tensor(0)?.with_unit_dims(&place.shape)?;
            return no_results(memory.view(place).write(value));
        }
        _ => return call.unsupported(),
    };
    Ok(vec![item])
}

/// `util.global.load` and `util.global.store`.
pub(super) fn global(machine: &mut Machine, call: &Call) -> Result<Vec<Item>> {
    let (module, global) = (call.module, machine.lookup(call.op, call.attr("global"))?);
    let key = MemoryKey::Global(global);
    if !call.items.is_empty() {
        machine.memories.insert(key, Memory::new(call.tensor(0)?)?);
        return Ok(Vec::new());
    }
    let ty = call.result_type();
    let memory = shared(machine, key, |_| match module.attr(global, "initial_value") {
        Some(value) => Tensor::from_attr(module, value),
        None => Tensor::splat(ty.element(), ty.shape(), 0),
    })?;
    Ok(vec![Item::of_type(memory.read()?, ty)?])
}
