//! The common forms of kernel, with a closure for the body.

use shirr_ir::{AffineMap, Shape, Type};

use super::{Kernel, Program, Slot};
use crate::error::Result;
use crate::tensor::Tensor;

/// Updates `output` at each point. `body` gets the inputs' elements, and then the output's.
pub(crate) fn accumulate(
    extents: &[i64],
    maps: &[AffineMap],
    inputs: &[Tensor],
    output: Tensor,
    body: impl FnOnce(&mut Program, &[Slot]) -> Slot,
) -> Result<Tensor> {
    let mut program = Program::new(inputs.iter().chain([&output]).map(Tensor::scalar_type));
    let arguments: Vec<Slot> = (0..maps.len()).map(|at| program.argument(at)).collect();
    let value = body(&mut program, &arguments);
    let program = &program.finish(&[value]);
    Ok(Kernel { extents, maps, program }.run(inputs, vec![output])?.remove(0))
}

/// Computes each element of a new tensor from the same element of `inputs`. An input may have
/// rank 0, or extents of 1, in which case it is repeated.
pub(crate) fn map(
    element: Type,
    shape: &[i64],
    inputs: &[Tensor],
    body: impl FnOnce(&mut Program, &[Slot]) -> Slot,
) -> Result<Tensor> {
    let fit = |input: &Tensor| match input.shape() {
        [] => Tensor::repeat(input.element_type(), shape, input.get(&[])?),
        _ => input.broadcast(shape),
    };
    let inputs = inputs.iter().map(fit).collect::<Result<Vec<_>>>()?;
    let maps = vec![AffineMap::identity(shape.len()); inputs.len() + 1];
    let output = Tensor::splat(element, shape, 0)?;
    accumulate(shape, &maps, &inputs, output, |p, slots| body(p, &slots[..inputs.len()]))
}

/// The shape and the map of the result of reducing `input` along `axis`, to an extent of 1.
pub(crate) fn reduced(input: &Tensor, axis: usize) -> (Shape, AffineMap) {
    let (mut shape, rank) = (Shape::from(input.shape()), input.shape().len());
    let mut results = AffineMap::identity(rank).results().to_vec();
    (shape[axis], results[axis]) = (1, 0.into());
    (shape, AffineMap::new(rank, 0, results))
}

/// Folds `input` along `axis` in ascending order. `body` gets the accumulator and an element.
pub(crate) fn reduce(
    input: &Tensor,
    axis: usize,
    initial: u128,
    body: impl FnOnce(&mut Program, Slot, Slot) -> Slot,
) -> Result<Tensor> {
    let (shape, output_map) = reduced(input, axis);
    let maps = [AffineMap::identity(shape.len()), output_map];
    let output = Tensor::splat(input.element_type(), &shape, initial)?;
    let inputs = std::slice::from_ref(input);
    accumulate(input.shape(), &maps, inputs, output, |p, slots| body(p, slots[1], slots[0]))
}
