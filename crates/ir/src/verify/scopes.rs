//! One walk that checks each op's structure, and that it uses only values that are in scope.
//!
//! A value is marked while the walk is in the part of the program that its definition dominates.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::{Hooks, dominators, structure};
use crate::{Block, Diagnostic, Module, Op, Region, Result, Traits, Value};

pub(super) struct Scopes<'m> {
    module: &'m Module,
    /// For each value in scope, how many isolated ops are around it; 0 for the others.
    levels: SecondaryMap<Value, u32>,
    level: u32,
    /// The values in scope, in the order in which they came into it.
    trail: Vec<Value>,
}

impl<'m> Scopes<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut levels = SecondaryMap::new();
        levels.resize(module.value_capacity());
        Self { module, levels, level: 1, trail: Vec::new() }
    }

    fn enter(&mut self, values: impl Iterator<Item = Value>) {
        for value in values {
            if std::mem::replace(&mut self.levels[value], self.level) == 0 {
                self.trail.push(value);
            }
        }
    }

    pub fn enter_all(&mut self, blocks: &[Block]) {
        let module = self.module;
        for &block in blocks {
            self.enter(module.arguments(block).iter().copied());
            self.enter(module.ops(block).flat_map(|op| module.results(op)));
        }
    }

    fn leave(&mut self, length: usize) {
        for value in self.trail.drain(length..) {
            self.levels[value] = 0;
        }
    }

    pub fn op(&mut self, op: Op) -> Result<()> {
        let module = self.module;
        structure::check_op(module, op)?;
        if let Some(index) =
            module.operands(op).iter().position(|&value| self.levels[value] != self.level)
        {
            return Err(self.out_of_scope(op, index));
        }
        let isolation = u32::from(module.def(op).has(Traits::ISOLATED_FROM_ABOVE));
        self.level += isolation;
        let inside = module.regions(op).iter().try_for_each(|&region| self.region(op, region));
        self.level -= isolation;
        inside?;
        self.enter(module.results(op));
        Ok(())
    }

    fn region(&mut self, owner: Op, region: Region) -> Result<()> {
        let (module, outer) = (self.module, self.trail.len());
        match module.blocks(region) {
            [] => {}
            &[only] => {
                if module.def(owner).traits.intersects(Traits::GRAPH_REGIONS | Traits::UNREGISTERED)
                {
                    self.enter_all(&[only]);
                }
                self.block(owner, only)?;
            }
            blocks => {
                let (mut reached, mut lengths) = (FxHashSet::default(), Vec::new());
                for (block, depth) in dominators::preorder(module, blocks[0]) {
                    if let Some(length) = lengths.drain(depth..).next() {
                        self.leave(length);
                    }
                    lengths.push(self.trail.len());
                    reached.insert(block);
                    self.block(owner, block)?;
                }
                // Everything dominates a block that is never reached.
                self.enter_all(blocks);
                for &block in blocks.iter().filter(|block| !reached.contains(block)) {
                    self.block(owner, block)?;
                }
            }
        }
        self.leave(outer);
        Ok(())
    }

    fn block(&mut self, owner: Op, block: Block) -> Result<()> {
        let module = self.module;
        self.enter(module.arguments(block).iter().copied());
        module.ops(block).try_for_each(|op| self.op(op))?;
        structure::check_terminator(module, owner, block).or_else(|missing| {
            // MLIR reports the ops of an unfinished function first, and tests leave out `return`.
            if module.def(owner).has(Traits::ISOLATED_FROM_ABOVE) {
                let mut hooks = Hooks::new(module);
                module.ops(block).try_for_each(|op| hooks.op(op))?;
            }
            Err(missing)
        })
    }

    #[cold]
    fn out_of_scope(&self, op: Op, index: usize) -> Box<Diagnostic> {
        let (module, value) = (self.module, self.module.operands(op)[index]);
        let is_isolated = |&outer: &Op| module.def(outer).has(Traits::ISOLATED_FROM_ABOVE);
        match module.ancestors(op).skip(1).find(is_isolated) {
            Some(isolated) if self.levels[value] > 0 => module
                .error(op, "using value defined outside the region")
                .note(module.loc(isolated), "required by region isolation constraints"),
            _ => module
                .error(op, format_args!("operand #{index} does not dominate this use"))
                .note(module.value_loc(value), "operand defined here"),
        }
    }
}
