//! Ops, regions and blocks.

use std::borrow::Borrow;

use rustc_hash::FxHashMap;

use super::aliases::Item;
use super::{INDENT, Printer};
use crate::text::PROPERTIES;
use crate::{
    Attr, Block, DYNAMIC, Dict, Lines, Loc, Location, Name, Op, Position, Region, Spelling, Syntax,
    Traits, Value,
};

/// Which parts of a region are printed.
#[derive(Clone, Copy, Debug)]
pub struct Show {
    /// The entry block's label and arguments, if it has arguments.
    pub arguments: bool,
    /// The last op of each block, if it is a terminator.
    pub terminators: bool,
}

impl Show {
    /// Everything.
    pub const ALL: Self = Self { arguments: true, terminators: true };
    /// Everything but the entry block's arguments.
    pub const BODY: Self = Self { arguments: false, terminators: true };
}

impl Printer<'_> {
    /// The spelling to write `op` in.
    pub fn spelling(&self, op: Op) -> Spelling {
        self.options.spelling.unwrap_or(self.module.spelling(op))
    }

    /// The spelling of types and constants.
    pub(super) fn file_spelling(&self) -> Spelling {
        self.options.spelling.unwrap_or(self.module.default_spelling)
    }

    pub(super) fn op(&mut self, op: Op) {
        let location = self.options.debug_info.then(|| self.op_location(op));
        let def = self.module.def(op);
        self.result_names(op);
        let fits = def.fits_syntax.filter(|_| self.module.may_outgrow_syntax);
        match def.syntax {
            _ if self.options.generic => self.generic_op(op),
            _ if fits.is_some_and(|fits| !fits(self.module, op)) => self.generic_op(op),
            Syntax::Generic => self.generic_op(op),
            Syntax::Format(format) => _ = self.op_name(op).format(op, format),
            Syntax::Spelled(formats) => match self.own_format(op, formats) {
                "" => self.generic_op(op),
                format => _ = self.op_name(op).format(op, format),
            },
            Syntax::Custom { print, .. } => print(self.op_name(op), op),
        }
        if let Some(location) = location {
            self.str(" loc(").inner_location(location).str(")");
        }
    }

    fn op_name(&mut self, op: Op) -> &mut Self {
        let name = self.module.def(op).name_in(self.spelling(op));
        let short = name.strip_prefix(self.default_dialect).and_then(|rest| rest.strip_prefix('.'));
        self.str(short.filter(|short| !short.contains('.')).unwrap_or(name))
    }

    /// All that the generic form of `op` spells out.
    fn generic_attrs(&self, op: Op) -> Dict {
        let (def, own) = (self.module.def(op), self.module.attrs(op));
        let implied = def.attrs.iter().filter(|attr| attr.is_implied);
        let implied = implied.filter_map(|attr| Some((Name::new(attr.name), attr.default?())));
        let derived = def
            .generic_attrs
            .map_or(Dict::default(), |derive| derive(self.module, op, self.spelling(op)));
        Dict::new(implied.chain(derived.entries().iter().chain(own.entries()).copied()))
    }

    fn generic_op(&mut self, op: Op) {
        let (module, attrs) = (self.module, self.generic_attrs(op));
        let def = module.def(op);
        self.string(def.name_in(self.spelling(op))).str("(").values(module.operands(op)).str(")");
        if let successors @ [_, ..] = module.successors(op) {
            self.str("[").list(successors, |p, &block| p.successor(block)).str("]");
        }

        let entries = attrs.entries().iter().copied();
        let mut inherent =
            entries.clone().filter(|entry| def.is_inherent(entry.0.as_str())).peekable();
        if let Some(properties) = attrs.get(PROPERTIES) {
            self.str(" <").attr(properties).str(">");
        } else if inherent.peek().is_some() {
            self.str(" <").dict(inherent).str(">");
        }

        if let regions @ [_, ..] = module.regions(op) {
            self.str(" (")
                .list(regions, |p, &region| p.region_with(region, Show::ALL, true))
                .str(")");
        }
        if def.has(Traits::UNREGISTERED) && !self.options.local_scope {
            self.visit_types_and_attrs(op);
        }
        let is_discardable = |name| name != PROPERTIES && !def.is_inherent(name);
        self.optional_dict(entries.filter(|entry| is_discardable(entry.0.as_str())));
        self.str(" : ").functional_type(op);
    }

    /// Records aliases in the order that MLIR does for the generic form, which is not the text's.
    pub(super) fn visit_generic(&mut self, op: Op) {
        let module = self.module;
        if self.options.debug_info {
            self.op_location(op);
        }
        for &block in module.regions(op).iter().flat_map(|&region| module.blocks(region)) {
            for &argument in module.arguments(block) {
                self.aliases.visit(Item::Type(module.ty(argument)), false);
                if self.options.debug_info {
                    self.argument_location(argument);
                }
            }
            module.ops(block).for_each(|inner| self.visit_generic(inner));
        }
        self.visit_types_and_attrs(op);
    }

    fn visit_types_and_attrs(&mut self, op: Op) {
        let module = self.module;
        for value in module.operands(op).iter().copied().chain(module.results(op)) {
            self.aliases.visit(Item::Type(module.ty(value)), false);
        }
        self.aliases.visit(Item::Attr(self.generic_attrs(op).into()), false);
    }

    fn op_location(&mut self, op: Op) -> Attr {
        let loc = self.module.loc(op);
        // The module around a file's ops stands before its first line.
        let is_implicit =
            op == self.module.root() && loc == Loc::UNKNOWN && !self.module.source.name.is_empty();
        let location = if is_implicit {
            self.file_location(Position { line: 0, column: 0 })
        } else {
            self.location_of(loc)
        };
        self.record_location(location, true)
    }

    fn argument_location(&mut self, value: Value) -> Attr {
        let location = self.location_of(self.module.value_loc(value));
        self.record_location(location, false)
    }

    fn record_location(&mut self, location: Attr, is_late: bool) -> Attr {
        if !self.options.local_scope {
            self.aliases.visit(Item::Attr(location), is_late);
        }
        location
    }

    fn location_of(&mut self, loc: Loc) -> Attr {
        self.module.location(loc).unwrap_or_else(|| {
            let position =
                self.lines.get_or_insert_with(|| Lines::new(&self.module.source)).position(loc);
            position
                .map_or_else(|| Location::Unknown.into(), |position| self.file_location(position))
        })
    }

    fn file_location(&self, position: Position) -> Attr {
        let start = (position.line as u32, position.column as u32);
        Location::File { file: Attr::string(&self.module.source.name), start, end: start }.into()
    }

    /// `{ .. }`, with no space before it.
    pub fn region(&mut self, region: Region, show: Show) -> &mut Self {
        self.region_with(region, show, false)
    }

    fn region_with(&mut self, region: Region, show: Show, labels_empty_entry: bool) -> &mut Self {
        let module = self.module;
        let blocks = module.blocks(region);
        let owner = blocks.first().and_then(|&block| module.block_owner(block));
        let dialect = owner.map_or("", |op| module.def(op).default_dialect);
        let outer = std::mem::replace(&mut self.default_dialect, dialect);

        let mut predecessors: FxHashMap<Block, Vec<Block>> = FxHashMap::default();
        for &block in blocks {
            for &successor in module.last_op(block).map_or(&[][..], |op| module.successors(op)) {
                predecessors.entry(successor).or_default().push(block);
            }
        }

        self.str("{");
        for (position, &block) in blocks.iter().enumerate() {
            if position > 0 {
                self.block_label(block)
                    .predecessors(predecessors.get(&block).map_or(&[], Vec::as_slice));
            } else if show.arguments && !module.arguments(block).is_empty()
                || labels_empty_entry && module.first_op(block).is_none()
            {
                self.block_label(block);
            }
            let is_hidden = |&op: &Op| {
                !show.terminators && position == 0 && module.def(op).has(Traits::TERMINATOR)
            };
            let hidden = module.last_op(block).filter(is_hidden);
            self.indent += INDENT;
            for op in module.ops(block).take_while(|&op| Some(op) != hidden) {
                self.newline().op(op);
            }
            self.indent -= INDENT;
        }
        self.default_dialect = outer;
        self.newline().str("}")
    }

    fn block_label(&mut self, block: Block) -> &mut Self {
        self.newline().successor(block);
        if let arguments @ [_, ..] = self.module.arguments(block) {
            self.str("(").list(arguments, |p, &value| p.argument(value, Dict::default())).str(")");
        }
        self.str(":")
    }

    fn predecessors(&mut self, blocks: &[Block]) {
        match blocks.len() {
            0 => self.str("  // no predecessors"),
            1 => self.str("  // pred: "),
            count => self.str("  // ").display(count).str(" preds: "),
        }
        .list(blocks, |p, &block| p.successor(block));
    }

    /// `%name: type {attrs}`, and its location if those are printed.
    pub fn argument(&mut self, value: Value, attrs: Dict) -> &mut Self {
        let ty = self.module.ty(value);
        self.value(value).str(": ").ty(ty).optional_dict(attrs.entries().iter().copied());
        if self.options.debug_info {
            let location = self.argument_location(value);
            self.str(" ").literal(location);
        }
        self
    }

    /// Values' names between commas.
    pub fn values(&mut self, values: impl IntoIterator<Item = impl Borrow<Value>>) -> &mut Self {
        self.list(values, |p, value| p.value(*value.borrow()))
    }

    /// `%a, %b : t, u`; nothing for no values.
    pub fn typed_values(&mut self, values: &[Value]) -> &mut Self {
        if values.is_empty() { self } else { self.values(values).str(" : ").types_of(values) }
    }

    /// `[1, %x]`, with the next of `values` in place of each `DYNAMIC`.
    pub fn mixed_list(
        &mut self,
        open: &str,
        close: &str,
        values: &[Value],
        ints: &[i64],
    ) -> &mut Self {
        let mut values = values.iter();
        self.str(open).list(ints, |printer, &int| match int {
            DYNAMIC if let Some(&value) = values.next() => printer.value(value),
            _ => printer.int(int),
        });
        self.str(close)
    }
}
