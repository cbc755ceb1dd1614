//! The loop nest behind every op that computes on tensors.
//!
//! A [`Kernel`] turns indexing maps into strides. Then `plan` picks a tile of independent points,
//! and `rows` runs each step of the body over the whole tile at once.

mod plan;
mod program;
mod rows;
mod shorthand;

use std::iter::zip;
use std::sync::Arc;

use plan::{Access, Nest};
pub use program::{Program, Slot};
pub(crate) use program::{inherited_taint, own_taint};
use shirr_ir::{AffineExpr, AffineKind, AffineMap, AffineOp, Shape};
pub(crate) use shorthand::{accumulate, map, reduce, reduced};

use crate::error::{Result, fault, require, require_extents};
use crate::tensor::{Buffer, Layout, Slice, Tensor, checked_count, filled};

/// A structured op without IR. The result is as if the points ran in row-major order.
#[derive(Clone, Copy, Debug)]
pub struct Kernel<'a> {
    /// The extent of each loop.
    pub extents: &'a [i64],
    /// From the loops to each input, and then to each output.
    pub maps: &'a [AffineMap],
    /// The body.
    pub program: &'a Program,
}

impl Kernel<'_> {
    /// Whether an output can be indexed by `map`: it has no `mod`, `floordiv` or `ceildiv`.
    pub fn is_linear(map: AffineMap) -> bool {
        map.results().iter().all(|&expr| linear_form(expr, map.dims()).is_some())
    }

    /// Runs the loops, and returns the updated outputs.
    pub fn run(&self, inputs: &[Tensor], outputs: Vec<Tensor>) -> Result<Vec<Tensor>> {
        let (input_maps, output_maps) = self.maps.split_at(inputs.len());
        self.check_shapes(inputs.iter().chain(&outputs))?;
        if checked_count(self.extents)? == 0 {
            return Ok(outputs);
        }
        let gathered: Vec<_> = (0..inputs.len())
            .filter(|&at| self.reads(at) && !Self::is_linear(input_maps[at]))
            .map(|at| (at, &inputs[at], input_maps[at].results()))
            .collect();
        if !gathered.is_empty() {
            let program = &self.program.with_gathers(&gathered, self.extents.len());
            return Kernel { program, ..*self }.run(inputs, outputs);
        }
        let mut nest = Nest::new(self.program, self.extents);
        for (position, (tensor, &map)) in zip(inputs, input_maps).enumerate() {
            if self.reads(position) {
                nest.read(position, &tensor.buffer, self.access(&tensor.layout, map)?);
            }
        }
        let is_kept = |at: usize| {
            self.reads(inputs.len() + at) || !output_maps[at].is_projected_permutation()
        };
        let mut kept = Vec::new();
        for (at, (tensor, &map)) in zip(&outputs, output_maps).enumerate() {
            let access = self.access(&tensor.layout, map)?;
            kept.extend(is_kept(at).then_some(access));
        }

        // Along an independent loop on which nothing read varies, one point stands for all.
        for dim in 0..self.extents.len() {
            nest.is_parallel[dim] = output_maps.iter().all(|&map| selects(map, dim));
            let mut read = nest.accesses.iter().chain(&kept);
            if nest.is_parallel[dim] && read.all(|access| access.strides[dim] == 0) {
                nest.extents[dim] = 1;
            }
        }

        let shapes: Vec<Shape> = outputs.iter().map(|output| output.shape().into()).collect();
        let mut results = Vec::new();
        for (at, (output, &map)) in zip(outputs, output_maps).enumerate() {
            let extent =
                |(expr, &own): (&AffineExpr, _)| expr.as_dim().map_or(own, |d| nest.extents[d]);
            let shape: Shape = zip(map.results(), output.shape()).map(extent).collect();
            let result = if is_kept(at) {
                let layout =
                    output.layout.slice(&Slice::contiguous(&filled(shape.len(), 0), &shape))?;
                output.with_layout(layout).into_dense()?
            } else {
                Tensor::zeroed(output.element_type(), &shape)?
            };
            nest.write(Kernel { extents: &nest.extents, ..*self }.access(&result.layout, map)?);
            results.push(result);
        }
        let targets = results.iter_mut().map(|result| Arc::make_mut(&mut result.buffer));
        nest.run(&mut targets.collect::<Vec<_>>())?;
        zip(&results, &shapes).map(|(result, shape)| result.broadcast(shape)).collect()
    }

    fn reads(&self, operand: usize) -> bool {
        self.program.instructions[operand].is_used
    }

    /// An operand's extent must equal that of a loop which indexes it directly, and must cover any
    /// other linear index. The error lists every extent that is wrong.
    pub(crate) fn check_shapes<'t>(
        &self,
        operands: impl Iterator<Item = &'t Tensor>,
    ) -> Result<()> {
        let (mut pairs, mut overrun) = (Vec::new(), None);
        for (operand, map) in zip(operands, self.maps) {
            let (rank, expected) = (operand.shape().len(), map.results().len());
            require!(rank == expected, "expected rank {expected} at run time, got rank {rank}");
            for (&extent, &expr) in zip(operand.shape(), map.results()) {
                if let Some(dim) = expr.as_dim() {
                    pairs.push((extent, self.extents[dim]));
                } else if let Some((least, most)) = self.reach(expr) {
                    require!(least >= 0, "indexes from {least}, which is out of bounds");
                    if most >= extent {
                        pairs.push((extent, most.saturating_add(1)));
                        overrun.get_or_insert((most, extent));
                    }
                }
            }
        }
        require_extents(pairs).map_err(|mut error| {
            if let Some((most, extent)) = overrun {
                error.message = format!("indexes up to {most}, out of bounds for extent {extent}");
            }
            error
        })
    }

    /// The least and the greatest value of a linear index, if there are any points.
    fn reach(&self, expr: AffineExpr) -> Option<(i64, i64)> {
        let (constant, factors) = linear_form(expr, self.extents.len())?;
        let reaches = zip(&factors, self.extents).map(|(f, n)| f.saturating_mul(n - 1));
        let bounds = reaches.fold((constant, constant), |(least, most), reach| {
            (least.saturating_add(reach.min(0)), most.saturating_add(reach.max(0)))
        });
        (!self.extents.contains(&0)).then_some(bounds)
    }

    /// The strides of an operand along the loops.
    fn access(&self, layout: &Layout, map: AffineMap) -> Result<Access> {
        let mut access = Access { offset: layout.offset, strides: filled(self.extents.len(), 0) };
        for (&expr, stride) in zip(map.results(), &layout.strides) {
            let (constant, factors) = linear_form(expr, self.extents.len())
                .ok_or_else(|| fault!(Unsupported, "has an output map that is not linear"))?;
            access.offset += constant * stride;
            for at in (0..factors.len()).filter(|&at| self.extents[at] > 1) {
                access.strides[at] += factors[at] * stride;
            }
        }
        Ok(access)
    }
}

/// Whether loop `dim` appears once in `map`, and bare, so that its points never share an element.
fn selects(map: AffineMap, dim: usize) -> bool {
    let mut users = map.results().iter().filter(|expr| expr.uses_dim(dim));
    users.next().is_some_and(|expr| expr.as_dim().is_some()) && users.next().is_none()
}

/// An expression as a constant and a factor for each loop.
fn linear_form(expr: AffineExpr, loops: usize) -> Option<(i64, Shape)> {
    let mut factors = filled(loops, 0);
    let constant = match expr.kind() {
        AffineKind::Constant(value) => value,
        AffineKind::Dim(dim) => {
            *factors.get_mut(dim as usize)? = 1;
            0
        }
        AffineKind::Binary(AffineOp::Add, a, b) => {
            let (a, b) = (linear_form(a, loops)?, linear_form(b, loops)?);
            factors = zip(a.1, b.1).map(|(a, b)| a.checked_add(b)).collect::<Option<_>>()?;
            a.0.checked_add(b.0)?
        }
        AffineKind::Binary(AffineOp::Mul, a, b) => {
            let (a, scale) = (linear_form(a, loops)?, b.as_constant()?);
            factors = a.1.iter().map(|a| a.checked_mul(scale)).collect::<Option<_>>()?;
            a.0.checked_mul(scale)?
        }
        _ => return None,
    };
    Some((constant, factors))
}

/// Copies `source` to the elements of `target` that `place`, of the same shape, describes.
pub(crate) fn copy(source: &Tensor, target: &mut Buffer, place: &Layout) -> Result<()> {
    plan::copy(&place.shape, &source.buffer, Access::of(&source.layout), target, Access::of(place))
}
