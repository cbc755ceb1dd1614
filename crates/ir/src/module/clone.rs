//! Copying ops and regions within a module.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Block, InsertPoint, Module, Op, OpState, Region, Type, Value};

/// The replacements that a copy applies to operands. Copying adds the copied values to it.
#[derive(Clone, Debug, Default)]
pub struct ValueMap {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl ValueMap {
    /// Makes copies use `new` in place of `old`.
    pub fn insert(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// The replacement of `value`, or `value` itself.
    pub fn get(&self, value: Value) -> Value {
        *self.values.get(&value).unwrap_or(&value)
    }
}

impl Module {
    /// Everything about `op` but its regions, ready to be changed and built again.
    pub fn state(&self, op: Op) -> OpState {
        let mut state = OpState::new(self.def(op))
            .results(self.results(op).map(|result| self.ty(result)))
            .attrs(self.attrs(op));
        state.operands = self.operands(op).into();
        state.successors = self.successors(op).into();
        state.spelling = Some(self.spelling(op));
        state
    }

    /// Makes a deep copy of `op` that is in no block yet.
    pub fn clone_op(&mut self, op: Op, map: &mut ValueMap) -> Op {
        let mut state = self.state(op);
        state.operands.iter_mut().for_each(|value| *value = map.get(*value));
        state.successors.iter_mut().for_each(|b| *b = *map.blocks.get(b).unwrap_or(b));
        for position in 0..self.regions(op).len() {
            state.regions.push(self.clone_region(self.regions(op)[position], map));
        }
        let copy = self.create_op(state, self.loc(op));
        map.values.extend(self.results(op).zip(self.results(copy)));
        copy
    }

    /// Makes a deep copy of `region` that is in no op yet.
    pub fn clone_region(&mut self, region: Region, map: &mut ValueMap) -> Region {
        let copy = self.create_region();
        let blocks: SmallVec<[Block; 2]> = self.blocks(region).into();
        for &block in &blocks {
            let types: SmallVec<[Type; 8]> =
                self.arguments(block).iter().map(|&v| self.ty(v)).collect();
            let new = self.create_block(types);
            self.append_block(copy, new);
            map.blocks.insert(block, new);
            map.values.extend(
                self.arguments(block).iter().copied().zip(self.arguments(new).iter().copied()),
            );
        }
        for block in &blocks {
            let mut next = self.first_op(*block);
            while let Some(op) = next {
                let new = self.clone_op(op, map);
                self.insert(InsertPoint::End(map.blocks[block]), new);
                next = self.next_op(op);
            }
        }
        if blocks.len() > 1 {
            self.remap_forward_uses(copy, map);
        }
        copy
    }

    /// A block may use a value that a block later in the text defines.
    fn remap_forward_uses(&mut self, region: Region, map: &ValueMap) {
        let ops = self.blocks(region).iter().flat_map(|&block| self.ops(block));
        for op in ops.flat_map(|op| self.walk(op)).collect::<Vec<_>>() {
            for index in 0..self.operands(op).len() {
                self.set_operand(op, index, map.get(self.operands(op)[index]));
            }
        }
    }
}
