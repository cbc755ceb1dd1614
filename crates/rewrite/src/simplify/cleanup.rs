//! Common subexpressions, constant hoisting and dead code, in time linear in the program.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use shirr_ir::{Block, Dict, InsertPoint, Module, Op, OpDef, Traits, Type, Value};
use smallvec::SmallVec;

use super::editable_blocks;
use crate::body::{Body, Captures};

/// Merges equal pure ops, moves constants to the start of their function and erases unused ops.
pub fn cleanup(module: &mut Module, root: Op) {
    let _span = tracing::info_span!("cleanup").entered();
    merge_isolated(module, root);
    erase_unused(module, root);
}

/// Everything that decides a pure op's results.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    def: &'static OpDef,
    attrs: Dict,
    operands: SmallVec<[Value; 4]>,
    results: SmallVec<[Type; 1]>,
    body: Option<Box<(Body, Captures)>>,
    /// For `linalg.index`, the op whose loops it reads.
    owner: Option<Op>,
}

impl Key {
    fn of(module: &Module, op: Op) -> Option<Self> {
        let def = module.def(op);
        let body = match *module.regions(op) {
            _ if def.has(Traits::TERMINATOR) || module.results(op).is_empty() => return None,
            [] => None,
            [region] if let [block] = *module.blocks(region) => {
                Some(Box::new(Body::import(module, block)?))
            }
            _ => return None,
        };
        module.is_pure(op).then(|| Self {
            def,
            attrs: module.attrs(op),
            operands: module.operands(op).into(),
            results: module.results(op).map(|result| module.ty(result)).collect(),
            body,
            owner: module.parent_op(op).filter(|_| def == &shirr_linalg::INDEX),
        })
    }
}

/// The state of the walk over one region that uses no value from outside.
struct Scope {
    entry: Block,
    last_constant: Option<Op>,
    known: FxHashMap<Key, Op>,
    /// The blocks whose visited ops dominate the current one.
    open: FxHashSet<Block>,
}

fn merge_isolated(module: &mut Module, op: Op) {
    for region in module.regions(op).to_vec() {
        if let Some(entry) = module.entry_block(region) {
            let mut scope = Scope {
                entry,
                last_constant: None,
                known: FxHashMap::default(),
                open: FxHashSet::default(),
            };
            let blocks = module.blocks(region).to_vec();
            scope.merge_blocks(module, &blocks);
        }
    }
}

impl Scope {
    /// Visits the blocks of one region, of which only the first is taken to dominate others.
    fn merge_blocks(&mut self, module: &mut Module, blocks: &[Block]) {
        for &block in blocks {
            self.open.insert(block);
            let mut next = module.first_op(block);
            while let Some(op) = next {
                next = module.next_op(op);
                self.merge_op(module, op);
            }
            if block != blocks[0] {
                self.open.remove(&block);
            }
        }
        if let Some(entry) = blocks.first() {
            self.open.remove(entry);
        }
    }

    fn merge_op(&mut self, module: &mut Module, op: Op) {
        let def = module.def(op);
        if def.traits.intersects(Traits::ISOLATED_FROM_ABOVE | Traits::UNREGISTERED) {
            return merge_isolated(module, op);
        }
        let blocks = editable_blocks(module, op);
        let regions = blocks.chunk_by(|&a, &b| module.parent_region(a) == module.parent_region(b));
        for region in regions.collect::<SmallVec<[_; 2]>>() {
            self.merge_blocks(module, region);
        }
        let Some(key) = Key::of(module, op) else { return };
        let is_open = |op| module.parent_block(op).is_some_and(|block| self.open.contains(&block));
        match self.known.entry(key) {
            Entry::Occupied(equal) if is_open(*equal.get()) => {
                module.replace_op(op, module.results(*equal.get()))
            }
            entry => {
                entry.insert_entry(op);
                if def.has(Traits::CONSTANT) {
                    let next = self
                        .last_constant
                        .replace(op)
                        .map_or(module.first_op(self.entry), |last| module.next_op(last));
                    module
                        .insert(next.map_or(InsertPoint::End(self.entry), InsertPoint::Before), op);
                }
            }
        }
    }
}

fn erase_unused(module: &mut Module, parent: Op) {
    for block in editable_blocks(module, parent).into_iter().rev() {
        let mut next = module.last_op(block);
        while let Some(op) = next {
            next = module.prev_op(op);
            let is_needed = module.def(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
                || module.results(op).any(|result| module.is_used(result));
            if !is_needed && module.is_pure(op) {
                module.erase(op);
            } else {
                erase_unused(module, op);
            }
        }
    }
}
