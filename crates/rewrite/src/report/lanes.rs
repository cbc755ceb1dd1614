//! Lays a graph out as version-control tools draw history: an op to a row, a value to a lane.
//!
//! Networks are long and narrow, so this stays readable at thousands of ops, and takes linear time.

use std::collections::BTreeSet;

use super::{Sketch, SketchOp};

/// One op's place in the drawing.
pub(super) struct Row<'s> {
    pub(super) op: &'s SketchOp,
    /// The lane of its dot, and of the line that its result runs down.
    pub(super) lane: usize,
    /// The rows of its inputs.
    pub(super) inputs: Vec<usize>,
    /// How many constants it reads, which get no rows.
    pub(super) constants: usize,
}

pub(super) fn rows(sketch: &Sketch) -> Vec<Row<'_>> {
    let ops = &sketch.ops;
    let is_constant = constants(ops);
    let order = order(ops, &is_constant);
    let mut row_of = vec![0; ops.len()];
    let mut last_use = vec![None; ops.len()];
    for (row, &op) in order.iter().enumerate() {
        row_of[op] = row;
        ops[op].inputs.iter().for_each(|&input| last_use[input] = Some(op));
    }

    let (mut rows, mut free, mut lanes) = (Vec::<Row<'_>>::new(), BTreeSet::new(), 0);
    for op in order {
        let drawn = ops[op].inputs.iter().filter(|&&input| !is_constant[input]);
        let ending = drawn.clone().filter(|&&input| last_use[input] == Some(op));
        free.extend(ending.map(|&input| rows[row_of[input]].lane));
        let lane = free.pop_first().unwrap_or(lanes);
        lanes = lanes.max(lane + 1);
        if last_use[op].is_none() {
            free.insert(lane);
        }
        let inputs: Vec<_> = drawn.map(|&input| row_of[input]).collect();
        rows.push(Row {
            op: &ops[op],
            lane,
            constants: ops[op].inputs.len() - inputs.len(),
            inputs,
        });
    }
    rows
}

/// For each op, whether it is a constant or a free view of constants.
fn constants(ops: &[SketchOp]) -> Vec<bool> {
    let mut is_constant = Vec::with_capacity(ops.len());
    for op in ops {
        let is_view = op.ty.is_tensor() && op.cost == 0 && !op.inputs.is_empty();
        let of_constants = is_view && op.inputs.iter().all(|&input| is_constant[input]);
        is_constant.push(op.name == super::sketch::CONSTANT || of_constants);
    }
    is_constant
}

/// Puts each op after its inputs, the deepest first, so that side branches end just above their user
/// and few lanes are open at once.
fn order(ops: &[SketchOp], is_constant: &[bool]) -> Vec<usize> {
    let (mut depths, mut is_used) = (Vec::with_capacity(ops.len()), vec![false; ops.len()]);
    for op in ops {
        depths.push(op.inputs.iter().map(|&input| depths[input] + 1).max().unwrap_or(0_usize));
        op.inputs.iter().for_each(|&input| is_used[input] = true);
    }
    let (mut order, mut is_seen) = (Vec::new(), is_constant.to_vec());
    let sinks = (0..ops.len()).rev().filter(|&op| !is_used[op]);
    let mut stack: Vec<_> = sinks.map(|op| (op, false)).collect();
    while let Some((op, is_ready)) = stack.pop() {
        if is_ready {
            order.push(op);
        } else if !std::mem::replace(&mut is_seen[op], true) {
            let mut inputs = ops[op].inputs.clone();
            inputs.sort_by_key(|&input| depths[input]);
            stack.push((op, true));
            stack.extend(inputs.into_iter().map(|input| (input, false)));
        }
    }
    order
}
