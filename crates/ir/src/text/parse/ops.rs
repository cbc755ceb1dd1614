//! Ops, in generic and in custom form.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::tokens::ascii;
use super::{Current, Operand, Parser, fail};
use crate::text::{PROPERTIES, foreign};
use crate::{
    Diagnostic, Dict, InsertPoint, Loc, Name, Op, OpDef, OpState, Result, SEGMENT_SIZES, Spelling,
    Syntax, Traits, suggest,
};

/// The names before `=`, each with the number of results that it binds.
type ResultNames = SmallVec<[(Operand, u32); 8]>;

/// How many ops are enough to estimate the size of the whole program.
const SAMPLE_OPS: usize = 4096;

impl Parser<'_> {
    /// Reads an op into the current block.
    pub(super) fn op(&mut self) -> Result<()> {
        let names = if self.at("%") { self.result_names()? } else { ResultNames::new() };
        let outer = self.current;
        let loc = self.loc();
        let mut state = OpState::new(&crate::builtin::MODULE);
        if self.at("\"") {
            self.current.loc = loc;
            self.generic_op(&mut state)?;
        } else {
            self.custom_op(&mut state)?;
        }
        self.current = outer;
        self.trailing_location(loc)?;
        let op = self.module.create_op_from(&state, without_defaults(&state), loc);
        self.module.insert(InsertPoint::End(outer.block), op);
        if !self.has_reserved && self.module.op_capacity() > SAMPLE_OPS {
            self.reserve_for_the_rest();
        }
        self.bind_results(op, &names)
    }

    /// Sizes the arenas as if the rest of the text were like its start. Growing them by doubling
    /// would touch twice the memory, while capacity that is never touched costs none.
    #[cold]
    fn reserve_for_the_rest(&mut self) {
        const MOST: usize = 1 << 20;
        let (ops, range) = (self.module.op_capacity(), &self.module.source.range);
        let ratio = range.len() / (self.at - range.start);
        self.module.reserve_times((ratio + ratio / 2).min(MOST / ops));
        self.has_reserved = true;
    }

    fn result_names(&mut self) -> Result<ResultNames> {
        let names = self.separated(|parser| {
            let name = parser.value_name()?;
            if !parser.eat(":") {
                return Ok((name, 1));
            }
            match u32::try_from(parser.int()?) {
                Ok(count @ 1..) => Ok((name, count)),
                _ => fail!(name.loc(), "expected named operation to have at least 1 result"),
            }
        })?;
        if !self.eat("=") {
            return Err(self.expected("'=' after SSA name"));
        }
        Ok(names)
    }

    fn bind_results(&mut self, op: Op, names: &[(Operand, u32)]) -> Result<()> {
        let Some((first, _)) = names.first() else { return Ok(()) };
        let mut results = self.module.results(op);
        let (own, bound) = (results.len(), names.iter().map(|name| name.1 as usize).sum::<usize>());
        if own == 0 {
            fail!(first.loc(), "cannot name an operation with no results");
        }
        if own != bound {
            fail!(first.loc(), "operation defines {own} results but was provided {bound} to bind");
        }
        names
            .iter()
            .try_for_each(|&(name, count)| self.define(name, results.split_off_front(count)))
    }

    /// Makes new ops follow the first spelling that is not the reference.
    pub(super) fn notice(&mut self, spelling: Spelling) {
        if self.module.default_spelling == Spelling::Llvm22 {
            self.module.default_spelling = spelling;
        }
    }

    fn finish(&mut self, state: &mut OpState) -> Result<()> {
        if let Some(after_parse) = state.def.after_parse {
            after_parse(self, state)?;
        }
        self.notice(state.spelling.unwrap_or_default());
        Ok(())
    }

    fn custom_op(&mut self, state: &mut OpState) -> Result<()> {
        let (loc, word) = (self.loc(), self.word());
        if word.is_empty() {
            return Err(self.expected("operation name in quotes"));
        }
        let found = self.registry.op(word).or_else(|| {
            let mut full =
                SmallVec::<[u8; 64]>::from_slice(self.current.default_dialect.as_bytes());
            full.push(b'.');
            full.extend_from_slice(word);
            self.registry.op(full)
        });
        let Some((def, spelling)) = found else { return Err(self.unknown_custom_op(ascii(word))) };
        self.advance(word.len());
        (state.def, state.spelling) = (def, Some(spelling));
        self.current = Current {
            custom: Some(def),
            loc,
            default_dialect: def.default_dialect,
            ..self.current
        };
        match def.syntax {
            Syntax::Generic => return Err(self.error_at(loc, "has no custom assembly form")),
            Syntax::Format(format) => self.format(state, format)?,
            Syntax::Spelled(formats) => self.spelled(state, formats)?,
            Syntax::Custom { parse, .. } => parse(self, state)?,
        }
        self.finish(state)
    }

    fn generic_op(&mut self, state: &mut OpState) -> Result<()> {
        let (loc, name) = (self.loc(), self.string_bytes()?);
        let (def, spelling) = match self.registry.op(&name) {
            Some(found) => found,
            None => (self.unregistered_op(&name, loc)?, Spelling::Llvm22),
        };
        (state.def, state.spelling) = (def, Some(spelling));
        self.module.may_outgrow_syntax |= def.fits_syntax.is_some();
        let operands = self.list("(", ")", Self::operand)?;
        if self.at("[") {
            state.successors =
                self.between("[", "]", |p| p.separated(Self::successor))?.into_iter().collect();
        }
        let properties = self.at("<").then(|| self.between("<", ">", Self::attr)).transpose()?;
        if self.eat("(") {
            state.regions = self.separated(|parser| parser.region(&[]))?.into_iter().collect();
            self.expect(")")?;
        }
        let attrs = self.optional_dict()?;
        if !self.eat(":") {
            return Err(self.expected("':' followed by operation type"));
        }
        let (type_loc, (inputs, results)) = (self.loc(), self.functional_type()?);
        if inputs.len() != operands.len() {
            let plural = if operands.len() == 1 { "" } else { "s" };
            fail!(
                type_loc,
                "expected {} operand type{plural} but had {}",
                operands.len(),
                inputs.len()
            );
        }
        for (operand, ty) in operands.into_iter().zip(inputs) {
            state.operands.push(self.resolve(operand, ty)?);
        }
        state.result_types.extend(results);
        state.add_attrs(attrs);

        let Some(properties) = properties else {
            return self.finish_generic(state, Dict::default());
        };
        if def.has(Traits::UNREGISTERED) {
            state.set_attr(PROPERTIES, properties);
            return Ok(());
        }
        let Some(properties) = properties.as_dict() else {
            fail!(
                loc,
                "invalid properties {properties} for op {}: expected DictionaryAttr to set properties",
                def.name
            );
        };
        state.add_attrs(properties);
        self.finish_generic(state, properties)
    }

    fn finish_generic(&mut self, state: &mut OpState, properties: Dict) -> Result<()> {
        if state.def.has(Traits::SEGMENTED_OPERANDS)
            && let Some(sizes) = state.take_attr("operand_segment_sizes")
        {
            state.set_attr(SEGMENT_SIZES, sizes);
        }
        self.finish(state)?;
        // MLIR ignores the properties that an op does not have.
        let names = properties.entries().iter().map(|entry| entry.0);
        let stray: FxHashSet<Name> =
            names.filter(|name| !state.def.is_inherent(name.as_str())).collect();
        if !stray.is_empty() {
            let kept =
                state.dict().entries().iter().copied().filter(|entry| !stray.contains(&entry.0));
            state.base_attrs = Dict::new(kept);
            state.attrs.clear();
        }
        Ok(())
    }

    fn unregistered_op(&self, name: &[u8], loc: Loc) -> Result<&'static OpDef> {
        let name = match str::from_utf8(name) {
            Ok("") => fail!(loc, "empty operation name is invalid"),
            Ok(name) if !name.contains('\0') => name,
            _ => fail!(loc, "operation name must be UTF-8 text with no null character"),
        };
        let dialect = name.split_once('.').map_or(name, |parts| parts.0);
        let message = if self.registry.dialect(dialect).is_some_and(|own| !own.is_partial) {
            format!(
                "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"
            )
        } else if self.options.allow_unregistered {
            return Ok(OpDef::unregistered(name));
        } else {
            format!(
                "operation '{name}' being parsed with an unregistered dialect (--allow-unregistered-dialect passes it through)"
            )
        };
        Err(self.with_advice(loc, message, name))
    }

    fn unknown_custom_op(&self, name: &str) -> Box<Diagnostic> {
        let message = match name.split_once('.') {
            Some((dialect, _)) if self.registry.dialect(dialect).is_none() => {
                format!("Dialect `{dialect}' not found for custom op '{name}'")
            }
            None if let dialect @ [_, ..] = self.current.default_dialect.as_bytes() => {
                format!("custom op '{name}' is unknown (tried '{}.{name}' as well)", ascii(dialect))
            }
            _ => format!("custom op '{name}' is unknown"),
        };
        self.with_advice(self.loc(), message, name)
    }

    /// An error about the unknown op `name`, with its likely cause.
    fn with_advice(&self, loc: Loc, message: String, name: &str) -> Box<Diagnostic> {
        let mut retired = self.registry.dialects().iter().flat_map(|dialect| dialect.retired);
        let advice = retired.find(|retired| retired.0 == name).map(|retired| retired.1);
        if let Some(advice) = advice.or_else(|| foreign::advice(name.split_once('.')?.0)) {
            return Diagnostic::new(loc, format_args!("{message}: {advice}"));
        }
        let names = || self.registry.ops().map(|def| def.name);
        let unprefixed = names().find(|own| own.split_once('.').is_some_and(|own| own.1 == name));
        match unprefixed.or_else(|| suggest(name, names())) {
            Some(nearest) => {
                Diagnostic::new(loc, format_args!("{message}; did you mean '{nearest}'?"))
            }
            None => Diagnostic::new(loc, message),
        }
    }
}

/// The attributes of `state` but those that say what their absence would, so that equal ops have
/// equal attributes.
fn without_defaults(state: &OpState) -> Dict {
    let mut dict = state.dict();
    if !dict.entries().is_empty() {
        for attr in state.def.attrs.iter().filter(|attr| attr.is_implied) {
            if dict.get(attr.name).is_some_and(|value| attr.is_default(value)) {
                dict = dict.without(attr.name);
            }
        }
    }
    dict
}
