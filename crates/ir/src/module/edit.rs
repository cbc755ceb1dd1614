//! Creating, moving and erasing parts of a module.

use std::ops::Range;

use cranelift_entity::EntityList;

use super::{BlockData, OpData, RegionData, Slot, UseLink, ValueData};
use crate::{
    Block, Dict, InsertPoint, Loc, Module, Op, OpState, Region, Spelling, Type, Value, ValueDef,
};

impl Module {
    /// Makes an op that is in no block yet.
    pub fn create_op(&mut self, state: OpState, loc: Loc) -> Op {
        self.create_op_from(&state, state.dict(), loc)
    }

    /// [`Self::create_op`], with `attrs` in place of those in `state`.
    pub(crate) fn create_op_from(&mut self, state: &OpState, attrs: Dict, loc: Loc) -> Op {
        let op = self.ops.next_key();
        let first_result = self.values.len() as u32;
        for (position, &ty) in (0..).zip(&state.result_types) {
            self.create_value(ty, ValueDef::Result(op, position));
        }
        for (position, &region) in (0..).zip(&state.regions) {
            self.regions[region].position = position;
            self.regions[region].parent = op.into();
        }
        let data = OpData {
            def: state.def,
            attrs,
            operands: self.allocate_operands(op, &state.operands),
            results: first_result..self.values.len() as u32,
            regions: EntityList::from_slice(&state.regions, &mut self.region_lists),
            successors: EntityList::from_slice(&state.successors, &mut self.block_lists),
            parent: None.into(),
            prev: None.into(),
            next: None.into(),
            loc,
            spelling: state.spelling.unwrap_or(self.default_spelling),
        };
        self.ops.push(data)
    }

    /// Makes room for `times` as much again as the module holds.
    pub(crate) fn reserve_times(&mut self, times: usize) {
        let more = |length: usize| (length * times).min(1 << 22);
        self.ops.reserve(more(self.ops.len()));
        self.values.reserve(more(self.values.len()));
        self.blocks.reserve(more(self.blocks.len()));
        self.regions.reserve(more(self.regions.len()));
        self.operands.reserve(more(self.operands.len()));
        self.links.reserve(more(self.links.len()));
        self.argument_locs.reserve(more(self.argument_locs.len()));
    }

    /// Makes `op` the outermost op.
    pub(crate) fn set_root(&mut self, op: Op) {
        self.detach(op);
        self.root = op;
    }

    /// Makes an empty region that is in no op yet.
    pub fn create_region(&mut self) -> Region {
        self.regions.push(RegionData::default())
    }

    /// Makes an empty block that is in no region yet.
    pub fn create_block(&mut self, arguments: impl IntoIterator<Item = Type>) -> Block {
        let block = self.blocks.push(BlockData::default());
        for ty in arguments {
            self.add_argument(block, ty);
        }
        block
    }

    /// Makes a region of one empty block.
    pub fn create_body(&mut self, arguments: impl IntoIterator<Item = Type>) -> (Region, Block) {
        let (region, block) = (self.create_region(), self.create_block(arguments));
        self.append_block(region, block);
        (region, block)
    }

    /// Puts a detached block at the end of a region.
    pub fn append_block(&mut self, region: Region, block: Block) {
        if let Some(&last) = self.blocks(region).last() {
            self.blocks[last].next = block.into();
        }
        self.regions[region].blocks.push(block, &mut self.block_lists);
        self.blocks[block].parent = region.into();
    }

    /// Moves a region's blocks to a new region that is in no op yet, and leaves it empty.
    pub fn take_region(&mut self, region: Region) -> Region {
        let blocks = self.regions[region].blocks.take();
        let taken = self.regions.push(RegionData { blocks, ..RegionData::default() });
        for &block in blocks.as_slice(&self.block_lists) {
            self.blocks[block].parent = taken.into();
        }
        taken
    }

    /// Adds a last argument to a block.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        let position = self.arguments(block).len() as u32;
        let value = self.create_value(ty, ValueDef::Argument(block, position));
        self.blocks[block].arguments.push(value, &mut self.value_lists);
        value
    }

    /// Makes a value that stands for one defined later. Replace its uses before verifying.
    pub fn placeholder(&mut self, ty: Type) -> Value {
        self.create_value(ty, ValueDef::Placeholder)
    }

    fn create_value(&mut self, ty: Type, def: ValueDef) -> Value {
        self.values.push(ValueData { ty, def, first_use: None.into() })
    }

    /// Puts `op` at `point`, taking it from where it was.
    pub fn insert(&mut self, point: InsertPoint, op: Op) {
        if point == InsertPoint::Before(op) {
            return;
        }
        self.detach(op);
        let (block, prev, next) = match point {
            InsertPoint::End(block) => (block, self.last_op(block), None),
            InsertPoint::Before(next) => {
                let block = self.parent_block(next).expect("the anchor is in a block");
                (block, self.prev_op(next), Some(next))
            }
        };
        self.ops[op].parent = block.into();
        self.join(block, prev, Some(op));
        self.join(block, Some(op), next);
    }

    /// Takes `op` out of its block, and keeps its operands and regions.
    pub fn detach(&mut self, op: Op) {
        let data = &mut self.ops[op];
        if let Some(block) = data.parent.take() {
            let (prev, next) = (data.prev.take(), data.next.take());
            self.join(block, prev, next);
        }
    }

    fn join(&mut self, block: Block, prev: Option<Op>, next: Option<Op>) {
        match prev {
            Some(prev) => self.ops[prev].next = next.into(),
            None => self.blocks[block].first = next.into(),
        }
        match next {
            Some(next) => self.ops[next].prev = prev.into(),
            None => self.blocks[block].last = prev.into(),
        }
    }

    /// Removes `op` and everything inside it. Whatever uses its results must go or change too.
    pub fn erase(&mut self, op: Op) {
        self.detach(op);
        let mut next = Some(op);
        while let Some(inner) = next {
            self.set_operands(inner, &[]);
            next = self.next_in_preorder(inner, op);
        }
    }

    /// Replaces each result of `op` by a value, and erases it.
    pub fn replace_op(&mut self, op: Op, values: impl IntoIterator<Item = Value>) {
        for (old, new) in self.results(op).zip(values) {
            self.replace_uses(old, new);
        }
        self.erase(op);
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        while let Some(slot) = self.values[old].first_use.expand().filter(|_| old != new) {
            self.unlink(slot);
            self.link(slot, new);
        }
    }

    /// Changes one operand.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let slot = Slot(self.ops[op].operands.clone().nth(index).expect("the operand exists"));
        self.unlink(slot);
        self.link(slot, value);
    }

    /// Changes all operands. An op's `operandSegmentSizes` is the caller's to keep right.
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        for slot in self.ops[op].operands.clone() {
            self.unlink(Slot(slot));
        }
        self.ops[op].operands = self.allocate_operands(op, values);
    }

    fn allocate_operands(&mut self, op: Op, values: &[Value]) -> Range<u32> {
        let start = self.operands.len() as u32;
        for &value in values {
            self.operands.push(value);
            let slot = self.links.push(UseLink { op, prev: None.into(), next: None.into() });
            self.link(slot, value);
        }
        start..self.operands.len() as u32
    }

    fn link(&mut self, slot: Slot, value: Value) {
        self.operands[slot.0 as usize] = value;
        let next = std::mem::replace(&mut self.values[value].first_use, slot.into());
        (self.links[slot].prev, self.links[slot].next) = (None.into(), next);
        if let Some(next) = next.expand() {
            self.links[next].prev = slot.into();
        }
    }

    fn unlink(&mut self, slot: Slot) {
        let UseLink { prev, next, .. } = self.links[slot];
        match prev.expand() {
            Some(prev) => self.links[prev].next = next,
            None => self.values[self.operands[slot.0 as usize]].first_use = next,
        }
        if let Some(next) = next.expand() {
            self.links[next].prev = prev;
        }
    }

    /// Changes a value's type.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value].ty = ty;
    }

    /// Changes all of an op's attributes.
    pub fn set_attrs(&mut self, op: Op, attrs: Dict) {
        self.ops[op].attrs = attrs;
    }

    /// Changes where an op is said to come from.
    pub fn set_loc(&mut self, op: Op, loc: Loc) {
        self.ops[op].loc = loc;
    }

    /// Changes the spelling that an op prints in.
    pub fn set_spelling(&mut self, op: Op, spelling: Spelling) {
        self.ops[op].spelling = spelling;
    }
}
