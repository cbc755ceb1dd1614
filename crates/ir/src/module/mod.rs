//! The arenas that hold a program, and how to read them.
//!
//! Handles are never reused, so an erased op's handle stays harmless. Ops in a block and the uses of
//! a value are doubly linked lists, so edits cost the same in a block of any size.

mod clone;
mod edit;
mod walk;

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityList, ListPool, PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

pub use clone::ValueMap;

use crate::builtin::MODULE;
use crate::constants::Constants;
use crate::{Arity, Attr, Dict, OpDef, OpState, Port, Source, Spelling, Traits, Type};

macro_rules! handles {
    ($($(#[$meta:meta])* $visibility:vis $name:ident $prefix:literal;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $visibility struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

handles! {
    /// An operation.
    pub Op "op";
    /// An op's result or a block's argument.
    pub Value "v";
    /// A list of ops, with arguments.
    pub Block "block";
    /// A list of blocks inside an op.
    pub Region "region";
    /// A place in the operand pool.
    Slot "slot";
}

/// Where an op came from: a byte of its module's [`Source`]. A `loc(..)` that the text gives for
/// the op at that byte is in [`Module::location`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loc(pub(crate) u32);

impl Loc {
    /// No known place.
    pub const UNKNOWN: Self = Self(0);

    /// The place at a byte of the source.
    #[inline]
    pub(crate) fn at(offset: usize) -> Self {
        Self(offset as u32 + 1)
    }

    pub(crate) fn offset(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

/// Consecutive values, such as an op's results. It borrows nothing from the module.
#[derive(Clone, Debug, Default)]
pub struct Values(Range<u32>);

impl Values {
    /// The value at `position`.
    #[inline]
    pub fn get(&self, position: usize) -> Value {
        Value(self.0.clone().nth(position).expect("the position is within the list"))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Removes the first `count` values, and gives them.
    pub(crate) fn split_off_front(&mut self, count: u32) -> Self {
        self.0.start += count;
        Self(self.0.start - count..self.0.start)
    }
}

impl From<Value> for Values {
    fn from(value: Value) -> Self {
        Self(value.0..value.0 + 1)
    }
}

impl Iterator for Values {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        self.0.next().map(Value)
    }

    #[inline]
    fn nth(&mut self, position: usize) -> Option<Value> {
        self.0.nth(position).map(Value)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Values {
    fn next_back(&mut self) -> Option<Value> {
        self.0.next_back().map(Value)
    }
}

impl ExactSizeIterator for Values {}

/// What defines a value, and at which position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueDef {
    /// An op's result.
    Result(Op, u32),
    /// A block's argument.
    Argument(Block, u32),
    /// Nothing yet: see [`Module::placeholder`].
    Placeholder,
}

/// One use of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    /// The op that uses it.
    pub op: Op,
    /// The position among that op's operands.
    pub index: usize,
}

#[derive(Clone)]
struct OpData {
    def: &'static OpDef,
    attrs: Dict,
    operands: Range<u32>,
    results: Range<u32>,
    regions: EntityList<Region>,
    successors: EntityList<Block>,
    parent: PackedOption<Block>,
    prev: PackedOption<Op>,
    next: PackedOption<Op>,
    loc: Loc,
    spelling: Spelling,
}

#[derive(Clone)]
struct ValueData {
    ty: Type,
    def: ValueDef,
    first_use: PackedOption<Slot>,
}

#[derive(Clone, Copy)]
struct UseLink {
    op: Op,
    prev: PackedOption<Slot>,
    next: PackedOption<Slot>,
}

#[derive(Clone, Default)]
struct BlockData {
    arguments: EntityList<Value>,
    parent: PackedOption<Region>,
    next: PackedOption<Block>,
    first: PackedOption<Op>,
    last: PackedOption<Op>,
}

#[derive(Clone, Default)]
struct RegionData {
    blocks: EntityList<Block>,
    parent: PackedOption<Op>,
    position: u32,
}

const _: () = assert!(size_of::<OpData>() <= 64 && size_of::<ValueData>() <= 24);

/// The attribute that splits the operands of a [`Traits::SEGMENTED_OPERANDS`] op.
pub const SEGMENT_SIZES: &str = "operandSegmentSizes";

/// A program: one `builtin.module` op and everything inside it.
#[derive(Clone)]
pub struct Module {
    root: Op,
    ops: PrimaryMap<Op, OpData>,
    values: PrimaryMap<Value, ValueData>,
    blocks: PrimaryMap<Block, BlockData>,
    regions: PrimaryMap<Region, RegionData>,
    /// Every op's operands; `links` has an entry for each.
    operands: Vec<Value>,
    links: PrimaryMap<Slot, UseLink>,
    value_lists: ListPool<Value>,
    block_lists: ListPool<Block>,
    region_lists: ListPool<Region>,
    pub(crate) constants: Constants,
    /// The `loc(..)`s in the text, by the place of their op or argument.
    pub(crate) locations: FxHashMap<Loc, Attr>,
    /// Where the block arguments in the text are, in the order of their handles.
    pub(crate) argument_locs: Vec<(Value, Loc)>,
    /// The text that it was read from.
    pub source: Source,
    /// The spelling that new ops get.
    pub default_spelling: Spelling,
    /// Whether an op with [`OpDef::fits_syntax`] was read in generic form, so printing must ask it.
    pub(crate) may_outgrow_syntax: bool,
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        let mut module = Self {
            root: Op(0),
            ops: PrimaryMap::new(),
            values: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            regions: PrimaryMap::new(),
            operands: Vec::new(),
            links: PrimaryMap::new(),
            value_lists: ListPool::new(),
            block_lists: ListPool::new(),
            region_lists: ListPool::new(),
            constants: Constants::default(),
            locations: FxHashMap::default(),
            argument_locs: Vec::new(),
            source: Source::default(),
            default_spelling: Spelling::default(),
            may_outgrow_syntax: false,
        };
        let (region, _) = module.create_body([]);
        module.root = module.create_op(OpState::new(&MODULE).region(region), Loc::UNKNOWN);
        module
    }

    /// The outermost op.
    pub fn root(&self) -> Op {
        self.root
    }

    /// One more than the largest op index, for sizing side tables.
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// One more than the largest value index, for sizing side tables.
    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn region_count(&self) -> usize {
        self.regions.len()
    }

    /// An op's definition.
    #[inline]
    pub fn def(&self, op: Op) -> &'static OpDef {
        self.ops[op].def
    }

    /// Whether `op` is of the kind `def`.
    #[inline]
    pub fn is(&self, op: Op, def: &'static OpDef) -> bool {
        self.def(op) == def
    }

    /// Where an op came from.
    #[inline]
    pub fn loc(&self, op: Op) -> Loc {
        self.ops[op].loc
    }

    /// Where a value is defined.
    pub fn value_loc(&self, value: Value) -> Loc {
        if let Ok(position) = self.argument_locs.binary_search_by_key(&value, |entry| entry.0) {
            return self.argument_locs[position].1;
        }
        let op = self.defining_op(value).or_else(|| self.block_owner(self.defining_block(value)?));
        op.map_or(Loc::UNKNOWN, |op| self.loc(op))
    }

    /// The `loc(..)` that the text gives for the op or argument at `loc`.
    pub fn location(&self, loc: Loc) -> Option<Attr> {
        self.locations.get(&loc).copied()
    }

    /// The spelling that an op prints in.
    #[inline]
    pub fn spelling(&self, op: Op) -> Spelling {
        self.ops[op].spelling
    }

    /// All of an op's attributes, inherent and discardable.
    #[inline]
    pub fn attrs(&self, op: Op) -> Dict {
        self.ops[op].attrs
    }

    /// An op's attribute, or its definition's default.
    #[inline]
    pub fn attr(&self, op: Op, name: &str) -> Option<Attr> {
        self.attrs(op).get(name).or_else(|| Some(self.def(op).attr(name)?.default?()))
    }

    /// An op's `array<..>` attribute; empty if it is absent.
    pub fn ints_attr(&self, op: Op, name: &str) -> &'static [i64] {
        self.attr(op, name).and_then(Attr::as_ints).unwrap_or_default()
    }

    /// The attributes of an op that its definition does not name.
    pub fn discardable_attrs(&self, op: Op) -> Dict {
        let def = self.def(op);
        let entries = self.attrs(op).entries().iter().copied();
        let mut kept = entries
            .filter(|(name, _)| name.as_str() != SEGMENT_SIZES && def.attr(name.as_str()).is_none())
            .peekable();
        if kept.peek().is_none() { Dict::default() } else { Dict::new(kept) }
    }

    /// An op's operands.
    #[inline]
    pub fn operands(&self, op: Op) -> &[Value] {
        let range = &self.ops[op].operands;
        &self.operands[range.start as usize..range.end as usize]
    }

    /// The operands under the port at position `port` of a verified op.
    #[inline]
    pub fn operand_group(&self, op: Op, port: usize) -> &[Value] {
        &self.operands(op)[self.operand_range(op, port)]
    }

    /// The positions of the operands under the port at position `port` of a verified op.
    pub fn operand_range(&self, op: Op, port: usize) -> Range<usize> {
        let data = &self.ops[op];
        if !data.def.has(Traits::SEGMENTED_OPERANDS) {
            return group_range(data.def.operands, port, data.operands.len());
        }
        let sizes = self.ints_attr(op, SEGMENT_SIZES);
        let start = sizes[..port].iter().sum::<i64>() as usize;
        start..start + sizes[port] as usize
    }

    /// An op's results.
    #[inline]
    pub fn results(&self, op: Op) -> Values {
        Values(self.ops[op].results.clone())
    }

    /// The first result of an op that has one.
    #[inline]
    pub fn result(&self, op: Op) -> Value {
        self.results(op).get(0)
    }

    /// The results under the port at position `port` of a verified op.
    pub fn result_group(&self, op: Op, port: usize) -> Values {
        let OpData { def, results, .. } = &self.ops[op];
        let group = group_range(def.results, port, results.len());
        Values(results.start + group.start as u32..results.start + group.end as u32)
    }

    /// An op's regions.
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.ops[op].regions.as_slice(&self.region_lists)
    }

    /// The blocks that an op branches to.
    #[inline]
    pub fn successors(&self, op: Op) -> &[Block] {
        self.ops[op].successors.as_slice(&self.block_lists)
    }

    /// The first block of an op's first region.
    #[inline]
    pub fn body(&self, op: Op) -> Option<Block> {
        self.entry_block(*self.regions(op).first()?)
    }

    /// A region's blocks.
    #[inline]
    pub fn blocks(&self, region: Region) -> &[Block] {
        self.regions[region].blocks.as_slice(&self.block_lists)
    }

    /// A region's first block.
    #[inline]
    pub fn entry_block(&self, region: Region) -> Option<Block> {
        self.blocks(region).first().copied()
    }

    /// A block's arguments.
    #[inline]
    pub fn arguments(&self, block: Block) -> &[Value] {
        self.blocks[block].arguments.as_slice(&self.value_lists)
    }

    /// A value's type.
    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.values[value].ty
    }

    /// What defines a value.
    #[inline]
    pub fn value_def(&self, value: Value) -> ValueDef {
        self.values[value].def
    }

    /// The op whose result `value` is.
    #[inline]
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => Some(op),
            _ => None,
        }
    }

    /// The attribute that `value` equals, if a [`Traits::CONSTANT`] op defines it.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        let op = self.defining_op(value).filter(|&op| self.def(op).has(Traits::CONSTANT))?;
        self.attr(op, self.def(op).attrs.first()?.name)
    }

    /// A value's uses, latest first.
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> {
        let first = self.values[value].first_use.expand();
        std::iter::successors(first, |&slot| self.links[slot].next.expand()).map(|slot| {
            let op = self.links[slot].op;
            Use { op, index: (slot.0 - self.ops[op].operands.start) as usize }
        })
    }

    /// Whether anything uses `value`.
    #[inline]
    pub fn is_used(&self, value: Value) -> bool {
        self.values[value].first_use.is_some()
    }
}

/// Where a port's values lie among `count`, when all ports that are not single have equal sizes.
#[inline]
pub(crate) fn group_range(ports: &[Port], port: usize, count: usize) -> Range<usize> {
    let variable = |ports: &[Port]| ports.iter().filter(|port| port.arity != Arity::One).count();
    let total = variable(ports);
    if total == 0 {
        return port..port + 1;
    }
    let (before, each) = (variable(&ports[..port]), (count + total - ports.len()) / total);
    let start = port - before + before * each;
    start..start + if ports[port].arity == Arity::One { 1 } else { each }
}
