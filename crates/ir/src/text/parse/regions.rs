//! Regions, blocks and their labels.

use rustc_hash::FxHashMap;

use super::tokens::ascii;
use super::{Argument, Parser, fail};
use crate::{Arity, Block, Builder, Loc, OpState, Region, Result, Traits, Values, limits};

/// The labels of one region: each one's block, and its first use while it is not defined.
pub(super) type Labels<'a> = FxHashMap<&'a [u8], (Block, Option<Loc>)>;

impl Parser<'_> {
    /// `{ .. }`. If `arguments` are given, they are the entry block's; otherwise it may declare its
    /// own. If the op has an implicit terminator, the region ends in a terminator.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        if self.labels.len() > limits::REGION_DEPTH as usize {
            fail!(self.loc(), "regions nest more than {} deep", limits::REGION_DEPTH);
        }
        if !self.eat("{") {
            return Err(self.expected("'{' to begin a region"));
        }
        let region = self.module.create_region();
        let (outer, scope) = (self.current, self.values.open());
        self.current.custom = None;
        self.labels.push(Labels::default());

        if !arguments.is_empty() && self.at("^") {
            fail!(self.loc(), "invalid block name in region with named arguments");
        }
        if !arguments.is_empty() || !(self.at("^") || self.at("}")) {
            let block = self.module.create_block([]);
            self.module.append_block(region, block);
            arguments.iter().try_for_each(|&argument| self.define_argument(block, argument))?;
            self.block_ops(block)?;
        }
        while !self.eat("}") {
            let block = self.block_header()?;
            self.module.append_block(region, block);
            self.block_ops(block)?;
        }

        self.close_labels()?;
        self.values.close(scope);
        self.current = outer;
        self.add_implicit_terminator(region);
        Ok(region)
    }

    /// Ends the innermost scope of labels, all of which must be defined.
    pub(super) fn close_labels(&mut self) -> Result<()> {
        let labels = self.labels.pop().expect("a region is open");
        match labels.values().filter_map(|label| Some(label.1?.0)).min() {
            Some(first) => fail!(Loc(first), "reference to an undefined block"),
            None => Ok(()),
        }
    }

    fn block_ops(&mut self, block: Block) -> Result<()> {
        self.current.block = block;
        while !matches!(self.peek(), b'^' | b'}') {
            self.op()?;
        }
        Ok(())
    }

    /// `^name(%a: t):`.
    fn block_header(&mut self) -> Result<Block> {
        let (loc, name) = (self.loc(), self.suffix()?);
        let labels = self.labels.last_mut().expect("a region is open");
        let (block, first_use) =
            labels.entry(name).or_insert_with(|| (self.module.create_block([]), Some(loc)));
        let block = *block;
        if first_use.take().is_none() {
            fail!(loc, "redefinition of block '^{}'", ascii(name));
        }
        if self.at("(") {
            self.list("(", ")", |parser| {
                let name = parser.value_name()?;
                parser.expect(":")?;
                let argument = Argument::new(name, parser.ty()?);
                parser.trailing_location(name.loc())?;
                parser.define_argument(block, argument)
            })?;
        }
        self.expect(":")?;
        Ok(block)
    }

    fn define_argument(&mut self, block: Block, argument: Argument) -> Result<()> {
        let value = self.module.add_argument(block, argument.ty);
        self.module.argument_locs.push((value, argument.name.loc()));
        self.define(argument.name, Values::from(value))
    }

    /// `^name`.
    pub fn successor(&mut self) -> Result<Block> {
        if !self.at("^") {
            return Err(self.expected("block name"));
        }
        let (loc, name) = (self.loc(), self.suffix()?);
        let labels = self.labels.last_mut().expect("a region is open");
        Ok(labels.entry(name).or_insert_with(|| (self.module.create_block([]), Some(loc))).0)
    }

    /// The last block of `region`, which is made if there is none.
    pub(super) fn ensure_block(&mut self, region: Region) -> Block {
        self.module.blocks(region).last().copied().unwrap_or_else(|| {
            let block = self.module.create_block([]);
            self.module.append_block(region, block);
            block
        })
    }

    fn add_implicit_terminator(&mut self, region: Region) {
        let Some(def) = self.current.custom.and_then(|def| def.implicit_terminator) else { return };
        let block = self.ensure_block(region);
        if self.module.last_op(block).is_none_or(|op| !self.module.def(op).has(Traits::TERMINATOR))
        {
            let mut state = OpState::new(def);
            let required = def.regions.iter().filter(|region| region.arity == Arity::One);
            state.regions.extend(required.map(|_| self.module.create_body([]).0));
            Builder::at_end(self.module, block, self.current.loc).op(state);
        }
    }
}
