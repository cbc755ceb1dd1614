//! Moving around a module. Nothing here recurses or allocates.

use std::iter::successors;

use crate::{Block, Module, Op, Region, Traits, Value, ValueDef};

impl Module {
    /// A block's ops, in order.
    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> + Clone {
        successors(self.first_op(block), |&op| self.next_op(op))
    }

    /// A block's first op.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].first.expand()
    }

    /// A block's last op, which is its terminator if it has one.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].last.expand()
    }

    /// The op after `op` in its block.
    #[inline]
    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.ops[op].next.expand()
    }

    /// The op before `op` in its block.
    #[inline]
    pub fn prev_op(&self, op: Op) -> Option<Op> {
        self.ops[op].prev.expand()
    }

    /// The block that holds `op`; an erased op has none.
    #[inline]
    pub fn parent_block(&self, op: Op) -> Option<Block> {
        self.ops[op].parent.expand()
    }

    /// The region that holds `block`.
    #[inline]
    pub fn parent_region(&self, block: Block) -> Option<Region> {
        self.blocks[block].parent.expand()
    }

    /// The op that holds `block`.
    #[inline]
    pub fn block_owner(&self, block: Block) -> Option<Op> {
        self.regions[self.parent_region(block)?].parent.expand()
    }

    /// The op that holds `op`.
    #[inline]
    pub fn parent_op(&self, op: Op) -> Option<Op> {
        self.block_owner(self.parent_block(op)?)
    }

    /// The block in which `value` is defined.
    #[inline]
    pub fn defining_block(&self, value: Value) -> Option<Block> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => self.parent_block(op),
            ValueDef::Argument(block, _) => Some(block),
            ValueDef::Placeholder => None,
        }
    }

    /// `op`, then the ops around it, innermost first.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> {
        successors(Some(op), |&op| self.parent_op(op))
    }

    /// `root` and every op inside it, in the order of the text.
    pub fn walk(&self, root: Op) -> impl Iterator<Item = Op> {
        successors(Some(root), move |&op| self.next_in_preorder(op, root))
    }

    /// The op that [`Self::walk`] visits after `op`.
    pub fn next_in_preorder(&self, op: Op, root: Op) -> Option<Op> {
        self.first_in(self.regions(op)).or_else(|| self.next_skipping_regions(op, root))
    }

    /// The op that [`Self::walk`] visits after `op` and everything inside it.
    pub fn next_skipping_regions(&self, mut op: Op, root: Op) -> Option<Op> {
        while op != root {
            if let Some(next) = self.next_op(op) {
                return Some(next);
            }
            let mut block = self.parent_block(op)?;
            let region = self.parent_region(block)?;
            while let Some(next) = self.blocks[block].next.expand() {
                if let Some(first) = self.first_op(next) {
                    return Some(first);
                }
                block = next;
            }
            op = self.regions[region].parent.expand()?;
            let later = self.regions[region].position as usize + 1;
            if let Some(first) = self.first_in(&self.regions(op)[later..]) {
                return Some(first);
            }
        }
        None
    }

    fn first_in(&self, regions: &[Region]) -> Option<Op> {
        regions.iter().flat_map(|&region| self.blocks(region)).find_map(|&b| self.first_op(b))
    }

    /// Whether `op` touches no memory and has no other effect. It may still trap.
    pub fn is_pure(&self, op: Op) -> bool {
        self.def(op).has(Traits::PURE)
            || self.walk(op).all(|inner| {
                let def = self.def(inner);
                let on_values = || !self.operands(inner).iter().any(|&v| self.ty(v).is_memref());
                def.has(Traits::PURE) || (def.has(Traits::PURE_IF_CONTENTS_ARE) && on_values())
            })
    }
}
