//! Running a region at every point of a loop nest: compiled to a kernel if it is straight-line
//! arithmetic, and op by op otherwise.

use std::iter::zip;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shirr_ir::{AffineMap, Attr, Block, Op, Shape, Value};
use shirr_scalar::ScalarOp;

use super::affine::apply_map;
use crate::error::Result;
use crate::kernel::{Kernel, Program, Slot};
use crate::machine::{Item, Machine};
use crate::tensor::{Tensor, points, scalar_type};
use crate::tosa;

/// What a block argument stands for.
#[derive(Clone, Copy)]
pub(super) enum Argument {
    /// An element of an input or, past those, of an output.
    Operand(usize),
    /// The position along a loop.
    Index(usize),
}

/// An op whose first region gives an element of each output at each point.
pub(super) struct Loops<'a> {
    pub(super) op: Op,
    pub(super) extents: &'a [i64],
    pub(super) maps: &'a [AffineMap],
    pub(super) arguments: &'a [Argument],
}

impl Loops<'_> {
    pub(super) fn run(
        &self,
        machine: &mut Machine,
        inputs: &[Tensor],
        outputs: Vec<Tensor>,
    ) -> Result<Vec<Tensor>> {
        let types = inputs.iter().chain(&outputs).map(Tensor::scalar_type);
        let mut compiler =
            Compiler { machine, program: Program::new(types), slots: FxHashMap::default() };
        let is_linear = self.maps[inputs.len()..].iter().all(|&map| Kernel::is_linear(map));
        let yields = match compiler.machine.module.body(self.op) {
            _ if self.extents.contains(&0) => Some(Vec::new()),
            Some(body) if is_linear => compiler.block(body, self.arguments)?,
            _ => None,
        };
        let program = &compiler.program.finish(yields.as_deref().unwrap_or_default());
        let kernel = Kernel { extents: self.extents, maps: self.maps, program };
        if yields.is_some() {
            return kernel.run(inputs, outputs);
        }
        kernel.check_shapes(inputs.iter().chain(&outputs))?;
        self.run_by_op(machine, inputs, outputs)
    }

    fn run_by_op(
        &self,
        machine: &mut Machine,
        inputs: &[Tensor],
        outputs: Vec<Tensor>,
    ) -> Result<Vec<Tensor>> {
        let outer_point = std::mem::take(&mut machine.point);
        let mut outputs =
            outputs.into_iter().map(Tensor::into_dense).collect::<Result<Vec<_>>>()?;
        for point in points(self.extents) {
            let indices = self.maps.iter().map(|&map| apply_map(map, &point));
            let indices = indices.collect::<Result<Vec<Shape>>>()?;
            let value = |&argument: &Argument| match argument {
                Argument::Index(dim) => Ok(Item::index(point[dim])),
                Argument::Operand(at) => {
                    let operand = inputs.get(at).unwrap_or_else(|| &outputs[at - inputs.len()]);
                    operand.get(&indices[at]).map(Item::Scalar)
                }
            };
            let arguments = self.arguments.iter().map(value).collect::<Result<_>>()?;
            machine.point = point;
            let yields = machine.run_nested(self.op, 0, arguments)?;
            for ((output, index), item) in zip(&mut outputs, &indices[inputs.len()..]).zip(yields) {
                let position = output.layout.position(index)?;
                Arc::make_mut(&mut output.buffer).set(position, item.element()?);
            }
        }
        machine.point = outer_point;
        Ok(outputs)
    }
}

struct Compiler<'a, 'm> {
    machine: &'a mut Machine<'m>,
    program: Program,
    /// The values that differ from point to point. The machine holds the others.
    slots: FxHashMap<Value, Slot>,
}

impl Compiler<'_, '_> {
    /// The values that `block` yields, unless one of its ops has no form as a step.
    fn block(&mut self, block: Block, arguments: &[Argument]) -> Result<Option<Vec<Slot>>> {
        let module = self.machine.module;
        for (&value, argument) in zip(module.arguments(block), arguments) {
            let slot = match *argument {
                Argument::Operand(at) => self.program.argument(at),
                Argument::Index(dim) => self.program.index(dim),
            };
            self.slots.insert(value, slot);
        }
        for op in module.ops(block) {
            if module.next_op(op).is_none() {
                return self.operands(module.operands(op)).map(Some);
            }
            if !self.op(op).map_err(|error| error.at(op))? {
                break;
            }
        }
        Ok(None)
    }

    fn operands(&mut self, values: &[Value]) -> Result<Vec<Slot>> {
        let slot = |value: &Value| match self.slots.get(value) {
            Some(&slot) => Ok(slot),
            None => {
                let ty = scalar_type(self.machine.module.ty(*value))?;
                Ok(self.program.element(ty, self.machine.get(*value)?.element()?))
            }
        };
        values.iter().map(slot).collect()
    }

    /// Compiles one op, or says that it cannot.
    fn op(&mut self, op: Op) -> Result<bool> {
        let module = self.machine.module;
        let (name, operands) = (module.def(op).name, module.operands(op));
        if !module.regions(op).is_empty() || !module.is_pure(op) {
            return Ok(false);
        }
        if name != "linalg.index" && !operands.iter().any(|value| self.slots.contains_key(value)) {
            return self.machine.step(op).map(|()| true);
        }
        if module.results(op).any(|result| module.ty(result).scalar().is_none()) {
            return Ok(false);
        }
        self.program.origin = Some(op);
        let result_type = |result| scalar_type(module.ty(result));
        if let Some((scalar_op, flags)) = shirr_arith::scalar_op(module, op) {
            let slots = self.operands(operands)?;
            for (at, result) in module.results(op).enumerate() {
                let slot =
                    self.program.apply(scalar_op.result(at), flags, &slots, result_type(result)?);
                self.slots.insert(result, slot);
            }
            return Ok(true);
        }
        let slot = match (name, operands) {
            ("linalg.index", _) => self
                .program
                .index(module.attr(op, "dim").and_then(Attr::as_int).unwrap_or(0) as usize),
            ("tensor.extract", &[tensor, ref indices @ ..]) => {
                let indices = self.operands(indices)?;
                self.program
                    .extract(self.machine.get(tensor)?.into_tensor(module.ty(tensor))?, &indices)
            }
            ("affine.apply" | "affine.min" | "affine.max", _) => {
                let map = shirr_affine::map(module, op);
                let slots = self.operands(operands)?;
                let ((dims, symbols), p) = (slots.split_at(map.dims()), &mut self.program);
                let values: Vec<_> =
                    map.results().iter().map(|&e| p.affine(e, dims, symbols)).collect();
                let pick = if name == "affine.min" { ScalarOp::MinSI } else { ScalarOp::MaxSI };
                let Some(slot) = values.into_iter().reduce(|a, b| p.op(pick, &[a, b])) else {
                    return Ok(false);
                };
                slot
            }
            ("tosa.apply_scale", _) => {
                let (slots, ty) = (self.operands(operands)?, result_type(module.result(op))?);
                tosa::scale(&mut self.program, &slots, ty, shirr_tosa::double_rounds(module, op))
            }
            ("builtin.unrealized_conversion_cast", &[input])
                if module
                    .results(op)
                    .map(|r| module.ty(r).scalar())
                    .eq([module.ty(input).scalar()]) =>
            {
                self.slots[&input]
            }
            _ => return Ok(false),
        };
        self.slots.insert(module.result(op), slot);
        Ok(true)
    }
}
