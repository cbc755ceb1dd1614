//! Ops that compute `!tosa.shape` values. Their shape rules give the items of the result.

use shirr_ir::{AttrDef, Module, Op, OpDef, Result, Size, Sizes, Traits, Value, ensure, ops};
use shirr_scalar::ScalarOp::{self, AddI, Ctlz, DivSI, MaxSI, MinSI, MulI, RemSI, ShLI, SubI};

use super::PLAIN;
use crate::attrs::{AXIS, INDEX_ELEMENTS, signed_axis};
use crate::checks::{all_types, resolvable_shapes};
use crate::infer::{Inference, Inferred, ShapeRule, Stop, require};
use crate::types::{
    ARRAY, MAX_SHAPE_RANK, ONE_I32, SHAPE, constant_shape, shape_rank, single_element,
};

const ITEMWISE: OpDef = OpDef { verify: verify_itemwise, ..PLAIN };

ops! {
    pub(super) static SHAPE_OPS;

    /// A constant shape.
    ConstShape CONST_SHAPE "tosa.const_shape" () -> (output: one SHAPE) {
        attrs: &[AttrDef::required("values", INDEX_ELEMENTS)],
        traits: Traits::PURE.union(Traits::CONSTANT),
        syntax: syntax!(values),
        verify: verify_const_shape,
        interfaces: &[&ShapeRule(|inference| {
            let module = inference.module();
            let items = constant_shape(module, module.result(inference.op)).ok_or(Stop::Unranked)?;
            Ok(items.into_iter().map(Size::from).collect())
        })],
        ..PLAIN
    }

    /// One extent of a tensor.
    Dim DIM "tosa.dim" (input1: one ARRAY) -> (output: one SHAPE) {
        attrs: &[AXIS],
        syntax: syntax!(axis),
        verify: verify_dim,
        interfaces: &[&ShapeRule(|inference| {
            let extents = inference.operand(0)?;
            Ok([extents[inference.axis(extents.len())?]].into_iter().collect())
        })],
        ..PLAIN
    }

    /// Joins shapes.
    ConcatShape CONCAT_SHAPE "tosa.concat_shape" (input: many SHAPE) -> (output: one SHAPE) {
        verify: verify_concat_shape,
        interfaces: &[&ShapeRule(infer_concat_shape)],
        ..PLAIN
    }

    /// Consecutive items of a shape.
    SliceShape SLICE_SHAPE "tosa.slice_shape"
    (input: one SHAPE, start: one ONE_I32, size: one ONE_I32) -> (output: one SHAPE) {
        verify: verify_slice_shape,
        interfaces: &[&ShapeRule(infer_slice_shape)],
        ..PLAIN
    }

    /// The sums of the items.
    AddShape ADD_SHAPE "tosa.add_shape" (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, AddI))],
        ..ITEMWISE
    }
    /// The differences of the items.
    SubShape SUB_SHAPE "tosa.sub_shape" (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, SubI))],
        ..ITEMWISE
    }
    /// The products of the items.
    MulShape MUL_SHAPE "tosa.mul_shape" (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, MulI))],
        ..ITEMWISE
    }
    /// The remainders of the items.
    ModShape MOD_SHAPE "tosa.mod_shape" (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, RemSI))],
        ..ITEMWISE
    }
    /// The greater of each pair of items.
    MaxShape MAX_SHAPE "tosa.max_shape" (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, MaxSI))],
        ..ITEMWISE
    }
    /// The lesser of each pair of items.
    MinShape MIN_SHAPE "tosa.min_shape" (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, MinSI))],
        ..ITEMWISE
    }
    /// The quotients of the items, rounded down.
    DivFloorShape DIV_FLOOR_SHAPE "tosa.div_floor_shape"
    (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, DivSI))],
        ..ITEMWISE
    }
    /// The quotients of the items, rounded up.
    DivCeilShape DIV_CEIL_SHAPE "tosa.div_ceil_shape"
    (input1: one SHAPE, input2: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| pairwise(inference, ScalarOp::CeilDivSI))],
        ..ITEMWISE
    }
    /// Two to the power of each item.
    Exp2Shape EXP2_SHAPE "tosa.exp2_shape" (input: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| {
            let items = inference.operand(0)?;
            items.into_iter().map(|item| inference.apply(ShLI, 1.into(), item)).collect()
        })],
        ..ITEMWISE
    }
    /// The binary logarithm of each item, rounded down.
    Log2FloorShape LOG2_FLOOR_SHAPE "tosa.log2_floor_shape" (input: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| logarithms(inference, 0))],
        ..ITEMWISE
    }
    /// The binary logarithm of each item, rounded up.
    Log2CeilShape LOG2_CEIL_SHAPE "tosa.log2_ceil_shape" (input: one SHAPE) -> (output: one SHAPE) {
        interfaces: &[&ShapeRule(|inference| logarithms(inference, 1))],
        ..ITEMWISE
    }
}

fn pairwise(inference: &mut Inference<'_>, op: ScalarOp) -> Inferred {
    let pairs = inference.operand(0)?.into_iter().zip(inference.operand(1)?);
    pairs.map(|(a, b)| inference.apply(op, a, b)).collect()
}

/// `floor(log2(x - bias)) + bias` for each item `x`, which rounds up when `bias` is 1.
fn logarithms(inference: &mut Inference<'_>, bias: i64) -> Inferred {
    let items = inference.operand(0)?;
    let logarithm = |item: Size| {
        require!(inference, item.known().unwrap_or(1) > 0, "expected positive items");
        let item = inference.apply(SubI, item, bias)?;
        let zeros = inference.apply(Ctlz, item, item)?;
        inference.apply(SubI, (63 + bias).into(), zeros)
    };
    items.into_iter().map(logarithm).collect()
}

fn infer_concat_shape(inference: &mut Inference<'_>) -> Inferred {
    let mut items = Sizes::new();
    for index in 0..inference.operand_count() {
        items.extend(inference.operand(index)?);
        require!(inference, items.len() <= MAX_SHAPE_RANK, "has more than {MAX_SHAPE_RANK} items");
    }
    Ok(items)
}

fn constant_i32(module: &Module, value: Value) -> Option<i64> {
    single_element(module, value).map(|bits| (bits as i32).into())
}

fn rank_of(module: &Module, value: Value) -> i64 {
    shape_rank(module.ty(value)).expect("the value is a shape") as i64
}

fn infer_slice_shape(inference: &mut Inference<'_>) -> Inferred {
    let (items, module) = (inference.operand(0)?, inference.module());
    let size = rank_of(module, module.result(inference.op)) as usize;
    let start = constant_i32(module, module.operands(inference.op)[1]);
    let part = start.and_then(|start| items.get(start as usize..)?.get(..size));
    part.map(Sizes::from)
        .ok_or_else(|| inference.invalid("needs a constant start inside its input"))
}

fn verify_itemwise(module: &Module, op: Op) -> Result<()> {
    resolvable_shapes(module, op)?;
    let first = module.ty(module.operands(op)[0]);
    let are_alike = module.operands(op).iter().all(|&value| module.ty(value) == first);
    ensure!(module, op, are_alike, "operands don't have matching ranks");
    let has_their_rank = all_types(module, op).all(|ty| ty == first);
    ensure!(module, op, has_their_rank, "result shape has different rank than operands");
    Ok(())
}

fn verify_const_shape(module: &Module, op: Op) -> Result<()> {
    let ty = module.attr(op, "values").and_then(|values| values.ty()).expect("values are typed");
    ensure!(module, op, ty.rank() == 1, "expect elements in attribute values with rank 1");
    let (count, rank) = (ty.shape()[0], rank_of(module, module.result(op)));
    ensure!(
        module,
        op,
        count == rank || (count, rank) == (1, 0),
        "expect number of elements in attribute values ({count}) to be equal to the rank ({rank}) \
         for the result shape type"
    );
    Ok(())
}

fn verify_dim(module: &Module, op: Op) -> Result<()> {
    let count = rank_of(module, module.result(op));
    ensure!(module, op, count == 1, "expect output shape type to contain one element, got {count}");
    let (input, axis) = (module.ty(module.operands(op)[0]), signed_axis(module, op));
    let rank = input.rank() as i64;
    let is_inside = !input.is_ranked_tensor() || (0..rank).contains(&axis);
    ensure!(module, op, is_inside, "expect axis to be in the range [0, {rank}), got {axis}");
    Ok(())
}

fn verify_concat_shape(module: &Module, op: Op) -> Result<()> {
    resolvable_shapes(module, op)?;
    let sum: i64 = module.operands(op).iter().map(|&value| rank_of(module, value)).sum();
    let rank = rank_of(module, module.result(op));
    ensure!(
        module,
        op,
        sum == rank,
        "requires output shape rank to be equal to the sum of the input shape ranks ({sum}), got \
         {rank}"
    );
    Ok(())
}

fn verify_slice_shape(module: &Module, op: Op) -> Result<()> {
    resolvable_shapes(module, op)?;
    let slice = SliceShape { module, op };
    let start = constant_i32(module, slice.start());
    if let Some(start) = start {
        ensure!(module, op, start >= 0, "expected non-negative start index, got {start}");
    }
    let Some(size) = constant_i32(module, slice.size()) else { return Ok(()) };
    ensure!(module, op, size > 0, "expected positive size, got {size}");
    let (rank, taken) = (rank_of(module, slice.input()), rank_of(module, slice.output()));
    ensure!(
        module,
        op,
        taken == size,
        "expected output type size to be equal to size attribute, got {taken} vs {size}"
    );
    let end = start.map_or(0, |start| start + size);
    ensure!(
        module,
        op,
        end <= rank,
        "expected start + size to be less than or equal to input shape rank ({rank}), got {end}"
    );
    Ok(())
}
