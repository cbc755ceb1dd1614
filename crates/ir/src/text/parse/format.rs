//! Reading an op by its format.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{Operands, Parser, Types};
use crate::module::group_range;
use crate::text::format::{AttrUse, DictStyle, Element, Format, Group, Inference, TypeSource};
use crate::{Arity, Attr, AttrForm, Diagnostic, OpDef, OpState, Port, Region, Result, Spelling};

/// What the elements have read. Operands wait here, since their types come later in the text.
struct Read {
    def: &'static OpDef,
    operands: Operands,
    types: Types,
    /// For each operand port and then each result port, its parts of `operands` and `types`.
    ports: SmallVec<[Parts; 8]>,
    /// The types of `operands`, if they are written as one list.
    all_operand_types: Option<Range<usize>>,
    regions: SmallVec<[(usize, Region); 2]>,
}

#[derive(Clone, Default)]
struct Parts {
    operands: Range<usize>,
    types: Range<usize>,
    /// Whether one type stands for all of the port's values.
    is_inferred: bool,
}

impl Read {
    fn parts(&mut self, group: Group) -> &mut Parts {
        match group {
            Group::Operand(at) => &mut self.ports[at],
            Group::Result(at) => &mut self.ports[self.def.operands.len() + at],
            Group::AllOperands | Group::AllResults => unreachable!("lists are split among ports"),
        }
    }

    fn arity(&self, group: Group) -> Arity {
        match group {
            Group::Operand(at) => self.def.operands[at].arity,
            Group::Result(at) => self.def.results[at].arity,
            Group::AllOperands | Group::AllResults => Arity::Many,
        }
    }
}

/// Each port's share of `all`. A wrong count goes to the first, and is the verifier's to report.
fn shares(ports: &[Port], all: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let fits = Port::admit_count(ports, all.len());
    (0..ports.len()).map(move |at| match at {
        _ if fits => {
            let share = group_range(ports, at, all.len());
            all.start + share.start..all.start + share.end
        }
        0 => all.clone(),
        _ => all.end..all.end,
    })
}

impl Parser<'_> {
    /// Reads by a format.
    pub fn format(&mut self, state: &mut OpState, format: &'static str) -> Result<()> {
        let (def, format) = (state.def, Format::of(state.def, format));
        let mut read = Read {
            def,
            operands: Operands::new(),
            types: Types::new(),
            ports: smallvec![Parts::default(); def.operands.len() + def.results.len()],
            all_operand_types: None,
            regions: SmallVec::new(),
        };
        self.elements(&format.elements, &mut read, state)?;
        for inference in &format.inferences {
            self.infer(inference, &mut read, state)?;
        }
        self.complete(&read, state)
    }

    /// Reads by the first of `formats` that fits. If none does, the error is the farthest one.
    pub fn spelled(
        &mut self,
        state: &mut OpState,
        formats: &[(Spelling, &'static str)],
    ) -> Result<()> {
        let (start, named, regions) = (self.mark(), state.spelling, self.module.region_count());
        let mut farthest: Option<(usize, Box<Diagnostic>)> = None;
        for &(spelling, format) in formats.iter().filter(|format| !format.1.is_empty()) {
            let Err(error) = self.format(state, format) else {
                state.spelling = if spelling == Spelling::Llvm22 { named } else { Some(spelling) };
                return Ok(());
            };
            if self.module.region_count() != regions {
                return Err(error);
            }
            if farthest.as_ref().is_none_or(|farthest| farthest.0 < self.at) {
                farthest = Some((self.at, error));
            }
            self.rewind(start);
            *state = OpState::new(state.def);
        }
        Err(farthest.expect("an op has at least one format").1)
    }

    fn elements(
        &mut self,
        elements: &[Element],
        read: &mut Read,
        state: &mut OpState,
    ) -> Result<()> {
        for element in elements {
            match *element {
                Element::Space | Element::Newline => {}
                Element::Literal(text) => self.expect(text)?,
                Element::Attr(ref attr) => {
                    let value = match attr.directive {
                        Some(directive) => (directive.parse)(self)?,
                        None if attr.may_be_left_out && !self.at_attr_in(attr.form) => continue,
                        None => self.named_attr(attr)?,
                    };
                    state.attrs.push((attr.name, value));
                }
                Element::Operands(group) => self.group_operands(group, read)?,
                Element::Types(group) => self.group_types(group, read, state)?,
                Element::FunctionalType(inputs, results) => {
                    let (input_types, result_types) = self.functional_type()?;
                    for (group, types) in [(inputs, &input_types), (results, &result_types)] {
                        let start = read.types.len();
                        read.types.extend_from_slice(types);
                        assign_types(read, state, group, start);
                    }
                }
                Element::Region(position) => self.group_regions(position, read)?,
                Element::Successor(_) => state.successors.push(self.successor()?),
                Element::Dict(DictStyle::Plain) => self.attr_dict(state)?,
                Element::Dict(DictStyle::WithKeyword) => self.attr_dict_with_keyword(state)?,
                Element::Dict(DictStyle::BareEnums) => self.attr_dict_with_bare_enums(state)?,
                Element::MixedList(port, ref attr) => {
                    let (operands, ints) = self.mixed_list("[", "]")?;
                    let start = read.operands.len();
                    read.operands.extend_from_slice(&operands);
                    read.ports[port].operands = start..read.operands.len();
                    state.attrs.push((attr.name, Attr::int_array(64, &ints)));
                }
                Element::Optional { ref then, ref otherwise, .. } => {
                    self.elements(if self.starts(then) { then } else { otherwise }, read, state)?;
                }
                Element::Clauses(ref clauses) => self.clauses(clauses, read, state)?,
            }
        }
        Ok(())
    }

    fn named_attr(&mut self, attr: &AttrUse) -> Result<Attr> {
        let loc = self.loc();
        self.attr_in(attr.form).map_err(|error| match attr.form {
            AttrForm::IntKeyword(def) | AttrForm::I32Keyword(def) => {
                let message = format_args!(
                    "expected string or keyword containing one of the following enum values for \
                     attribute '{}' [{}]",
                    attr.name,
                    def.keywords()
                );
                self.error_at(loc, message)
            }
            _ => error,
        })
    }

    /// Whether the first of `elements` is next.
    fn starts(&self, elements: &[Element]) -> bool {
        match elements {
            [Element::Space | Element::Newline, rest @ ..] => self.starts(rest),
            [Element::Attr(attr), rest @ ..] if matches!(attr.form, AttrForm::Unit) => {
                self.starts(rest)
            }
            [Element::Attr(attr), ..] => self.at_attr_in(attr.form),
            [Element::Literal(text), ..] => self.at(text),
            [Element::Operands(_), ..] => self.at("%"),
            [Element::Types(_) | Element::FunctionalType(..), ..] => self.at_type(),
            [Element::Region(_) | Element::Dict(_), ..] => self.at("{"),
            [Element::Successor(_), ..] => self.at("^"),
            [Element::MixedList(..), ..] => self.at("["),
            [Element::Optional { then, .. }, ..] => self.starts(then),
            [Element::Clauses(_), ..] | [] => false,
        }
    }

    fn clauses(&mut self, clauses: &[Element], read: &mut Read, state: &mut OpState) -> Result<()> {
        let mut seen = 0_u64;
        while let Some(at) = clauses.chunks(1).position(|clause| self.starts(clause)) {
            if seen >> at & 1 == 1 {
                let keyword = self.peek_keyword().unwrap_or_default();
                return Err(self.error(format_args!("`{keyword}` clause can appear at most once")));
            }
            seen |= 1 << at;
            self.elements(&clauses[at..=at], read, state)?;
        }
        Ok(())
    }

    fn group_operands(&mut self, group: Group, read: &mut Read) -> Result<()> {
        let (start, arity) = (read.operands.len(), read.arity(group));
        if arity == Arity::One || self.at("%") {
            read.operands.push(self.operand()?);
            while arity == Arity::Many && self.eat(",") {
                read.operands.push(self.operand()?);
            }
        }
        let all = start..read.operands.len();
        if group != Group::AllOperands {
            read.parts(group).operands = all;
        } else if read.def.operands.is_empty() && !all.is_empty() {
            return Err(self.error_at(self.op_loc(), "requires zero operands"));
        } else {
            read.ports
                .iter_mut()
                .zip(shares(read.def.operands, all))
                .for_each(|(parts, share)| parts.operands = share);
        }
        Ok(())
    }

    fn group_types(&mut self, group: Group, read: &mut Read, state: &mut OpState) -> Result<()> {
        let (start, arity) = (read.types.len(), read.arity(group));
        if arity == Arity::One || self.at_type() {
            read.types.push(self.ty()?);
            while arity == Arity::Many && self.eat(",") {
                read.types.push(self.ty()?);
            }
        }
        assign_types(read, state, group, start);
        Ok(())
    }

    fn group_regions(&mut self, position: usize, read: &mut Read) -> Result<()> {
        let def = &read.def.regions[position];
        let mut is_next = def.arity == Arity::One || self.at("{");
        while is_next {
            let region = self.region(&[])?;
            if def.blocks.0 > 0 {
                self.ensure_block(region);
            }
            read.regions.push((position, region));
            is_next = def.arity == Arity::Many && self.eat(",");
        }
        Ok(())
    }

    fn infer(&self, inference: &Inference, read: &mut Read, state: &OpState) -> Result<()> {
        let source = match inference.source {
            TypeSource::Fixed(ty) => Some(ty),
            TypeSource::Attr(name) => match state.get_attr(name).and_then(Attr::ty) {
                None => {
                    return Err(self.error_at(
                        self.op_loc(),
                        format_args!(
                            "invalid kind of attribute specified: '{name}' must have a type"
                        ),
                    ));
                }
                ty => ty,
            },
            TypeSource::Port(group) => {
                read.parts(group).types.clone().next().map(|at| read.types[at])
            }
        };
        let start = read.types.len();
        read.types.extend(source.map(inference.derive));
        let types = start..read.types.len();
        let parts = read.parts(inference.port);
        (parts.types, parts.is_inferred) = (types, source.is_some());
        Ok(())
    }

    /// Moves what was read into `state`, in the order of the op's definition.
    fn complete(&mut self, read: &Read, state: &mut OpState) -> Result<()> {
        let (operand_ports, result_ports) = read.ports.split_at(read.def.operands.len());
        if let Some(types) = read.all_operand_types.clone() {
            self.check_type_count(&read.operands, types.len())?;
        }
        let mut listed = read.all_operand_types.as_ref().map(|types| types.start);
        for parts in operand_ports {
            let operands = &read.operands[parts.operands.clone()];
            if let Some(next) = &mut listed {
                self.add_operands(state, operands, &read.types[*next..][..operands.len()])?;
                *next += operands.len();
            } else if parts.is_inferred {
                self.add_operands_of(state, operands, read.types[parts.types.start])?;
            } else {
                self.add_operands(state, operands, &read.types[parts.types.clone()])?;
            }
        }
        if state.result_types.is_empty() {
            for parts in result_ports {
                state.result_types.extend_from_slice(&read.types[parts.types.clone()]);
            }
        }
        for (position, def) in read.def.regions.iter().enumerate() {
            let before = state.regions.len();
            state
                .regions
                .extend(read.regions.iter().filter(|own| own.0 == position).map(|own| own.1));
            if def.arity == Arity::One && state.regions.len() == before {
                state.regions.push(self.module.create_region());
            }
        }
        Ok(())
    }
}

/// Gives `group` the types from `start` on.
fn assign_types(read: &mut Read, state: &mut OpState, group: Group, start: usize) {
    let (all, def) = (start..read.types.len(), read.def);
    let (ports, first) = match group {
        Group::Operand(_) | Group::Result(_) => return read.parts(group).types = all,
        Group::AllOperands => {
            read.all_operand_types = Some(all.clone());
            (def.operands, 0)
        }
        Group::AllResults => {
            state.result_types.extend_from_slice(&read.types[start..]);
            (def.results, def.operands.len())
        }
    };
    read.ports[first..]
        .iter_mut()
        .zip(shares(ports, all))
        .for_each(|(parts, share)| parts.types = share);
}
