//! Describing new ops, and inserting them.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::{
    Attr, Block, Dict, Loc, Module, Name, Op, OpDef, Region, SEGMENT_SIZES, Shape, Spelling,
    Traits, Type, Value,
};

/// The parts of an op that is yet to be made.
#[derive(Clone)]
pub struct OpState {
    /// The kind of op.
    pub def: &'static OpDef,
    /// All operands.
    pub operands: SmallVec<[Value; 8]>,
    /// The size of each operand group, if `operandSegmentSizes` is to be made from them.
    pub segments: Shape,
    /// The type of each result.
    pub result_types: SmallVec<[Type; 2]>,
    /// Attributes that are interned already.
    pub base_attrs: Dict,
    /// Further attributes, which win over `base_attrs`.
    pub attrs: SmallVec<[(Name, Attr); 4]>,
    /// Regions that are in no other op.
    pub regions: SmallVec<[Region; 4]>,
    /// The blocks that it branches to.
    pub successors: SmallVec<[Block; 4]>,
    /// Its spelling, if not the module's default.
    pub spelling: Option<Spelling>,
}

impl OpState {
    /// An op of the kind `def` with nothing in it.
    #[inline]
    pub fn new(def: &'static OpDef) -> Self {
        Self {
            def,
            operands: SmallVec::new(),
            segments: Shape::new(),
            result_types: SmallVec::new(),
            base_attrs: Dict::default(),
            attrs: SmallVec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            spelling: None,
        }
    }

    /// Adds a group of one operand.
    #[inline]
    pub fn operand(self, value: Value) -> Self {
        self.operands(&[value])
    }

    /// Adds operands. For a [`Traits::SEGMENTED_OPERANDS`] op, each call is one port's group.
    #[inline]
    pub fn operands(mut self, values: &[Value]) -> Self {
        self.add_operands(values);
        self
    }

    /// [`Self::operands`], in place.
    #[inline]
    pub fn add_operands(&mut self, values: &[Value]) {
        self.operands.extend_from_slice(values);
        self.end_group(values.len());
    }

    /// Records that the last `size` operands are one port's.
    #[inline]
    pub(crate) fn end_group(&mut self, size: usize) {
        if self.def.has(Traits::SEGMENTED_OPERANDS) {
            self.segments.push(size as i64);
        }
    }

    /// Adds a result.
    #[inline]
    pub fn result(self, ty: Type) -> Self {
        self.results([ty])
    }

    /// Adds results.
    #[inline]
    pub fn results(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.result_types.extend(types);
        self
    }

    /// Sets an attribute.
    #[inline]
    pub fn attr(mut self, name: &str, value: impl Into<Attr>) -> Self {
        self.set_attr(name, value);
        self
    }

    /// [`Self::attr`], in place.
    #[inline]
    pub fn set_attr(&mut self, name: &str, value: impl Into<Attr>) {
        self.attrs.push((Name::new(name), value.into()));
    }

    /// The attribute called `name`, if it is set.
    pub fn get_attr(&self, name: &str) -> Option<Attr> {
        let added = self.attrs.iter().rfind(|entry| entry.0.as_str() == name);
        added.map(|entry| entry.1).or_else(|| self.base_attrs.get(name))
    }

    /// Removes the attribute called `name`, and gives it.
    pub fn take_attr(&mut self, name: &str) -> Option<Attr> {
        let value = self.get_attr(name)?;
        self.attrs.retain(|entry| entry.0.as_str() != name);
        self.base_attrs = self.base_attrs.without(name);
        Some(value)
    }

    /// Sets several attributes. Giving all of an op's attributes this way interns nothing.
    #[inline]
    pub fn attrs(mut self, attrs: Dict) -> Self {
        self.add_attrs(attrs);
        self
    }

    /// [`Self::attrs`], in place.
    #[inline]
    pub fn add_attrs(&mut self, attrs: Dict) {
        if self.base_attrs.entries().is_empty() && self.attrs.is_empty() {
            self.base_attrs = attrs;
        } else {
            self.attrs.extend_from_slice(attrs.entries());
        }
    }

    /// Adds a region.
    #[inline]
    pub fn region(mut self, region: Region) -> Self {
        self.regions.push(region);
        self
    }

    /// Adds a successor.
    pub fn successor(mut self, block: Block) -> Self {
        self.successors.push(block);
        self
    }

    /// All the attributes that the op will have.
    pub fn dict(&self) -> Dict {
        if self.attrs.is_empty() && self.segments.is_empty() {
            return self.base_attrs;
        }
        let segments = (!self.segments.is_empty())
            .then(|| (Name::new(SEGMENT_SIZES), Attr::int_array(32, &self.segments)));
        Dict::new(self.base_attrs.entries().iter().chain(&self.attrs).copied().chain(segments))
    }
}

/// A place between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just before an op.
    Before(Op),
    /// After a block's last op.
    End(Block),
}

/// Inserts new ops at one place, with one location. It dereferences to its module.
pub struct Builder<'m> {
    /// The module that it edits.
    pub module: &'m mut Module,
    /// Where new ops go.
    pub point: InsertPoint,
    /// The location that new ops get.
    pub loc: Loc,
}

impl<'m> Builder<'m> {
    /// Inserts before `op`, with its location.
    pub fn before(module: &'m mut Module, op: Op) -> Self {
        Self { point: InsertPoint::Before(op), loc: module.loc(op), module }
    }

    /// Inserts after `op`, with its location.
    pub fn after(module: &'m mut Module, op: Op) -> Self {
        let end = || InsertPoint::End(module.parent_block(op).expect("the anchor is in a block"));
        let point = module.next_op(op).map_or_else(end, InsertPoint::Before);
        Self { point, loc: module.loc(op), module }
    }

    /// Inserts at the start of `block`.
    pub fn at_start(module: &'m mut Module, block: Block, loc: Loc) -> Self {
        let point = module.first_op(block).map_or(InsertPoint::End(block), InsertPoint::Before);
        Self { module, point, loc }
    }

    /// Inserts at the end of `block`.
    pub fn at_end(module: &'m mut Module, block: Block, loc: Loc) -> Self {
        Self { module, point: InsertPoint::End(block), loc }
    }

    /// Makes and inserts an op.
    pub fn op(&mut self, state: OpState) -> Op {
        let op = self.module.create_op(state, self.loc);
        self.module.insert(self.point, op);
        op
    }

    /// Makes and inserts an op, and gives its first result.
    pub fn value(&mut self, state: OpState) -> Value {
        let op = self.op(state);
        self.module.result(op)
    }

    /// Makes a region of one block, which `fill` builds from the block's arguments.
    pub fn region(
        &mut self,
        arguments: impl IntoIterator<Item = Type>,
        fill: impl FnOnce(&mut Builder<'_>, &[Value]),
    ) -> Region {
        let (region, block) = self.module.create_body(arguments);
        let values: SmallVec<[Value; 8]> = self.module.arguments(block).into();
        fill(&mut Builder::at_end(self.module, block, self.loc), &values);
        region
    }
}

impl Deref for Builder<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.module
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}
