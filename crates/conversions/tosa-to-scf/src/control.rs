//! `tosa.cond_if` and `tosa.while_loop`.
//!
//! Each is lowered in two steps. On entry its regions get lowered arguments, so that shapes flow into
//! them. At its last yield, when the types that flow out are known, it becomes an scf op.

use shirr_ir::{Block, Builder, DYNAMIC, InsertPoint, Op, OpState, Result, Shape, Type, Value};
use shirr_tosa::{COND_IF, WHILE_LOOP};
use shirr_tosa_lowering::{Arithmetic, Lowering};

fn blocks(cx: &Lowering<'_>, op: Op) -> [Block; 2] {
    [0, 1].map(|index| cx.blocks(cx.regions(op)[index])[0])
}

/// Moves the ops of region `index` to a new block whose arguments have `types`, and replaces the old
/// arguments by `values`, or by the new arguments if there are any.
fn rebind(cx: &mut Lowering<'_>, index: usize, types: &[Type], values: &[Value]) -> Result<()> {
    let region = cx.regions(cx.op)[index];
    let old = cx.blocks(region)[0];
    let new = cx.create_block(types.iter().copied());
    cx.take_region(region);
    cx.append_block(region, new);
    let values = if types.is_empty() { values } else { cx.arguments(new) }.to_vec();
    cx.point = InsertPoint::End(new);
    for (argument, value) in cx.arguments(old).to_vec().into_iter().zip(values) {
        cx.replace(argument, value)?;
    }
    while let Some(op) = cx.first_op(old) {
        cx.insert(InsertPoint::End(new), op);
    }
    Ok(())
}

fn lowered_operands(cx: &mut Lowering<'_>, op: Op) -> Vec<Value> {
    cx.operands(op).to_vec().into_iter().map(|value| cx.lowered(value)).collect()
}

pub(crate) fn enter_if(cx: &mut Lowering<'_>) -> Result<()> {
    let operands = lowered_operands(cx, cx.op);
    (0..2).try_for_each(|index| rebind(cx, index, &[], &operands[1..]))
}

pub(crate) fn enter_while(cx: &mut Lowering<'_>) -> Result<()> {
    let inputs = lowered_operands(cx, cx.op);
    // An unranked value may change its extents from one trip to the next, but not its rank.
    let carried = |(&argument, input): (&Value, Value)| match (cx.ty(argument), cx.ty(input)) {
        (declared, input) if !declared.is_ranked_tensor() && input.is_ranked_tensor() => {
            input.with_shape(&vec![DYNAMIC; input.rank()])
        }
        (declared, _) => declared.signless(),
    };
    let types: Vec<Type> =
        cx.arguments(blocks(cx, cx.op)[1]).iter().zip(inputs).map(carried).collect();
    (0..2).try_for_each(|index| rebind(cx, index, &types, &[]))
}

/// The lowered operands of the current op, cast to `types`.
fn operands_as(cx: &mut Lowering<'_>, types: &[Type]) -> Result<Vec<Value>> {
    lowered_operands(cx, cx.op)
        .into_iter()
        .zip(types)
        .map(|(value, &ty)| cx.cast(value, ty))
        .collect()
}

/// The boolean in the current op's first operand.
fn condition(cx: &mut Lowering<'_>) -> Result<Value> {
    let condition = cx.single(0)?;
    Ok(Builder::emit(cx, condition))
}

/// Replaces the `tosa.yield` that ends `block` by the op that `end` describes.
fn end_block(
    cx: &mut Lowering<'_>,
    block: Block,
    end: impl FnOnce(&mut Lowering<'_>) -> Result<OpState>,
) -> Result<()> {
    cx.visit(cx.last_op(block).expect("the block has a yield"));
    let state = end(cx)?;
    Builder::op(cx, state);
    cx.finish(&[])
}

fn yield_as(cx: &mut Lowering<'_>, block: Block, types: &[Type]) -> Result<()> {
    end_block(
        cx,
        block,
        |cx| Ok(OpState::new(&shirr_scf::YIELD).operands(&operands_as(cx, types)?)),
    )
}

/// Replaces the current op by `state`, which takes its regions.
fn replace_with_regions(cx: &mut Lowering<'_>, mut state: OpState) -> Result<()> {
    for region in cx.regions(cx.op).to_vec() {
        state.regions.push(cx.take_region(region));
    }
    let new = Builder::op(cx, state);
    let results: Vec<Value> = cx.results(new).collect();
    cx.finish(&results)
}

/// The most exact type that holds values of types `a` and `b`, if they have one rank.
fn join(a: Type, b: Type) -> Option<Type> {
    let (first, second) = (a.ranked_shape()?, b.ranked_shape()?);
    let extents = first.iter().zip(second).map(|(&x, &y)| if x == y { x } else { DYNAMIC });
    (first.len() == second.len()).then(|| a.with_shape(&extents.collect::<Shape>()))
}

fn leave_if(cx: &mut Lowering<'_>, op: Op) -> Result<()> {
    let blocks = blocks(cx, op);
    let [first, second] =
        blocks.map(|block| lowered_operands(cx, cx.last_op(block).expect("the block has a yield")));
    let result_type =
        |(result, (a, b))| join(cx.ty(a), cx.ty(b)).unwrap_or(cx.ty(result).signless());
    let types: Vec<Type> =
        cx.results(op).zip(first.into_iter().zip(second)).map(result_type).collect();
    blocks.into_iter().try_for_each(|block| yield_as(cx, block, &types))?;
    cx.visit(op);
    let state = OpState::new(&shirr_scf::IF).operand(condition(cx)?).results(types);
    replace_with_regions(cx, state)
}

fn leave_while(cx: &mut Lowering<'_>, op: Op) -> Result<()> {
    let [test, body] = blocks(cx, op);
    let types: Vec<Type> = cx.arguments(body).iter().map(|&argument| cx.ty(argument)).collect();
    end_block(cx, test, |cx| {
        Ok(OpState::new(&shirr_scf::CONDITION).operand(condition(cx)?).operands(cx.arguments(test)))
    })?;
    yield_as(cx, body, &types)?;
    cx.visit(op);
    let state = OpState::new(&shirr_scf::WHILE).operands(&operands_as(cx, &types)?).results(types);
    replace_with_regions(cx, state)
}

pub(crate) fn leave_region(cx: &mut Lowering<'_>) -> Result<()> {
    let parent = cx.parent_op(cx.op).filter(|&op| cx.is(op, &COND_IF) || cx.is(op, &WHILE_LOOP));
    let parent = parent.ok_or_else(|| cx.refuse("it does not end a TOSA conditional or loop"))?;
    if cx.parent_block(cx.op) == Some(blocks(cx, parent)[0]) {
        return Ok(());
    }
    if cx.is(parent, &COND_IF) { leave_if(cx, parent) } else { leave_while(cx, parent) }
}
