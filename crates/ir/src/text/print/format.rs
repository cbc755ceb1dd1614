//! Writing an op by its format.

use super::{Printer, Show};
use crate::text::format::{AttrUse, DictStyle, Element, Format, Group};
use crate::{Arity, Attr, AttrData, Module, Name, Op, Region, Spelling};

/// The regions under the name at `position`. Only the last name may stand for several.
fn regions_at(module: &Module, op: Op, position: usize) -> &[Region] {
    let rest = module.regions(op).get(position..).unwrap_or_default();
    if module.def(op).regions[position].arity == Arity::One { &rest[..1] } else { rest }
}

fn value_of(module: &Module, op: Op, attr: &AttrUse) -> Option<Attr> {
    let stored = module.attrs(op).entries().iter().find(|entry| entry.0 == attr.name);
    stored.map(|entry| entry.1)
}

/// Whether an optional group with this anchor is written.
fn is_present(module: &Module, op: Op, anchor: &Element) -> bool {
    match *anchor {
        Element::Attr(ref attr) => {
            value_of(module, op, attr).is_some_and(|value| !attr.def.is_default(value))
        }
        Element::MixedList(_, ref attr) => {
            value_of(module, op, attr).and_then(Attr::as_ints).is_some_and(|ints| !ints.is_empty())
        }
        Element::Operands(group) | Element::Types(group) | Element::FunctionalType(group, _) => {
            group.values(module, op).next().is_some()
        }
        Element::Region(position) => regions_at(module, op, position)
            .iter()
            .any(|&region| module.entry_block(region).is_some()),
        _ => true,
    }
}

impl Printer<'_> {
    /// Writes by a format.
    pub fn format(&mut self, op: Op, format: &'static str) -> &mut Self {
        let format = Format::of(self.module.def(op), format);
        self.format_elements(op, format, &format.elements);
        self
    }

    /// Writes by the one of `formats` that is for the op's spelling, or else by the first.
    pub fn spelled(&mut self, op: Op, formats: &[(Spelling, &'static str)]) -> &mut Self {
        self.format(op, self.own_format(op, formats))
    }

    pub(super) fn own_format(&self, op: Op, formats: &[(Spelling, &'static str)]) -> &'static str {
        formats.iter().find(|format| format.0 == self.spelling(op)).unwrap_or(&formats[0]).1
    }

    fn format_elements(&mut self, op: Op, format: &Format, elements: &[Element]) {
        let module = self.module;
        let types = |group: Group| group.values(module, op).map(|value| module.ty(value));
        for element in elements {
            match *element {
                Element::Space => _ = self.str(" "),
                Element::Newline => _ = self.newline(),
                Element::Literal(text) => _ = self.str(text),
                Element::Attr(ref attr) => match (
                    value_of(module, op, attr).or_else(|| Some(attr.def.default?())),
                    attr.directive,
                ) {
                    (Some(value), Some(directive)) => (directive.print)(self, value),
                    (Some(value), None) => _ = self.attr_in(attr.form, value),
                    (None, _) => {}
                },
                Element::Operands(group) => _ = self.values(group.values(module, op)),
                Element::Types(group) => _ = self.types(types(group)),
                Element::FunctionalType(inputs, results) => {
                    _ = self.signature(types(inputs), types(results))
                }
                Element::Region(position) => {
                    _ = self.list(regions_at(module, op, position), |p, &region| {
                        p.format_region(op, region)
                    })
                }
                Element::Successor(position) => _ = self.successor(module.successors(op)[position]),
                Element::Dict(style) => self.format_dict(op, format, style),
                Element::MixedList(port, ref attr) => {
                    let ints =
                        value_of(module, op, attr).and_then(Attr::as_ints).unwrap_or_default();
                    self.mixed_list("[", "]", module.operand_group(op, port), ints);
                }
                Element::Optional { ref anchor, ref then, ref otherwise } => {
                    self.format_elements(
                        op,
                        format,
                        if is_present(module, op, anchor) { then } else { otherwise },
                    );
                }
                Element::Clauses(ref clauses) => self.format_elements(op, format, clauses),
            }
        }
    }

    fn format_region(&mut self, op: Op, region: Region) -> &mut Self {
        let module = self.module;
        let terminator = module.entry_block(region).and_then(|block| module.last_op(block));
        let is_implied = terminator.is_some_and(|last| {
            module.def(op).implicit_terminator == Some(module.def(last))
                && module.operands(last).is_empty()
                && module.attrs(last).entries().is_empty()
        });
        self.region(region, Show { arguments: true, terminators: !is_implied })
    }

    fn format_dict(&mut self, op: Op, format: &Format, style: DictStyle) {
        let def = self.module.def(op);
        let is_shown = |&(name, value): &(Name, Attr)| {
            let is_implied = match def.attr(name.as_str()) {
                Some(attr) => attr.is_default(value),
                None => def.is_inherent(name.as_str()),
            };
            !is_implied && !format.written.contains(&name)
        };
        let mut entries =
            self.module.attrs(op).entries().iter().copied().filter(is_shown).peekable();
        match style {
            _ if entries.peek().is_none() => self,
            DictStyle::Plain => self.str(" ").dict(entries),
            DictStyle::WithKeyword => self.str(" attributes ").dict(entries),
            DictStyle::BareEnums => self
                .str(" {")
                .list(entries, |printer, (name, attr)| match *attr.data() {
                    AttrData::Enum { def: cases, value } if def.is_inherent(name.as_str()) => {
                        printer.str(name.as_str()).str(" = ").case(cases, value)
                    }
                    _ => printer.name(name.as_str()).str(" = ").attr(attr),
                })
                .str("}"),
        };
    }
}
