//! Value names: their scopes, their uses, and uses that come before the definition.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tokens::ascii;
use super::{Parser, Types, fail};
use crate::{DYNAMIC, Diagnostic, Dict, Loc, OpState, Result, Shape, Type, Value, Values};

/// A value's name, whose type is not yet known.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    /// A position in [`Scopes::bindings`].
    name: u32,
    /// The number after `#`.
    index: u32,
    loc: Loc,
}

impl Operand {
    /// Where it is written.
    pub fn loc(self) -> Loc {
        self.loc
    }
}

/// A list of operands.
pub type Operands = SmallVec<[Operand; 8]>;

/// An entry block's argument that is declared before its region.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Its name.
    pub name: Operand,
    /// Its type.
    pub ty: Type,
    /// The attributes after its type.
    pub attrs: Dict,
}

impl Argument {
    /// An argument whose name was read by [`Parser::operand`].
    pub fn new(name: Operand, ty: Type) -> Self {
        Self { name, ty, attrs: Dict::default() }
    }
}

/// What a name stands for: no values while it is out of scope.
#[derive(Clone, Default)]
struct Binding {
    values: Values,
    defined_at: Loc,
}

/// The names in scope. A name may not be defined again inside its scope, so one table serves all.
#[derive(Default)]
pub(super) struct Scopes<'a> {
    bindings: Vec<Binding>,
    names: FxHashMap<&'a [u8], u32>,
    /// The names that are small numbers, by value; 0 for one not yet seen, else its position + 1.
    numbered: Vec<u32>,
    /// The names defined in the open regions, outermost first.
    defined: Vec<u32>,
    /// The stand-in and the first use of each value that was used before its definition.
    pending: FxHashMap<(u32, u32), (Value, Loc)>,
}

impl<'a> Scopes<'a> {
    #[inline]
    fn intern(&mut self, name: &'a [u8]) -> u32 {
        let fresh = self.bindings.len() as u32;
        let is_number = matches!(name, [b'1'..=b'9', ..]) && name.len() < 10;
        let number =
            || name.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0'));
        // Most names are consecutive numbers, which need no hashing. The bound keeps the table small.
        let position = match is_number.then(number).filter(|&number| number < self.numbered.len()) {
            Some(number) => {
                let slot = &mut self.numbered[number];
                if *slot == 0 {
                    *slot = fresh + 1;
                }
                *slot - 1
            }
            None => *self.names.entry(name).or_insert(fresh),
        };
        if position == fresh {
            self.bindings.push(Binding::default());
        }
        position
    }

    /// Scopes for a text of `length` bytes.
    pub fn new(length: usize) -> Self {
        Self { numbered: vec![0; (length / 16).min(1 << 22)], ..Self::default() }
    }

    /// The start of a scope, for [`Self::close`].
    pub fn open(&self) -> usize {
        self.defined.len()
    }

    pub fn close(&mut self, scope: usize) {
        for name in self.defined.drain(scope..) {
            self.bindings[name as usize] = Binding::default();
        }
    }

    /// Refuses the first use of a value that was never defined.
    pub fn check_resolved(&self) -> Result<()> {
        match self.pending.values().map(|pending| pending.1.0).min() {
            Some(first) => fail!(Loc(first), "use of undeclared SSA value name"),
            None => Ok(()),
        }
    }
}

impl Parser<'_> {
    /// `%name`, as in a definition.
    #[inline]
    pub(super) fn value_name(&mut self) -> Result<Operand> {
        if self.peek() != b'%' {
            return Err(self.expected("SSA operand"));
        }
        let (loc, name) = (self.loc(), self.suffix()?);
        Ok(Operand { name: self.values.intern(name), index: 0, loc })
    }

    /// `%name` or `%name#1`.
    pub fn operand(&mut self) -> Result<Operand> {
        let mut operand = self.value_name()?;
        if self.peek() == b'#' && self.byte(1).is_ascii_digit() {
            let Ok(index) = ascii(self.suffix()?).parse() else {
                fail!(operand.loc, "invalid SSA value result number");
            };
            operand.index = index;
        }
        Ok(operand)
    }

    /// Any number of operands between commas.
    pub fn operands(&mut self) -> Result<Operands> {
        if self.at("%") { self.separated(Self::operand) } else { Ok(Operands::new()) }
    }

    /// `[1, %x]`: the operands, and the integers with `DYNAMIC` in the operands' places.
    pub fn mixed_list(&mut self, open: &str, close: &str) -> Result<(Operands, Shape)> {
        let mut operands = Operands::new();
        let ints = self.list(open, close, |parser| {
            if parser.at("%") {
                operands.push(parser.operand()?);
                return Ok(DYNAMIC);
            }
            let loc = parser.loc();
            let int = parser.int().ok().filter(|&int| int != DYNAMIC);
            int.ok_or_else(|| parser.error_at(loc, "expected SSA value or integer"))
        })?;
        Ok((operands, Shape::from_slice(&ints)))
    }

    /// The text of an operand's name.
    fn text_of(&mut self, operand: Operand) -> String {
        let here = self.mark();
        self.at = operand.loc.offset().expect("operands come from the text");
        let name = format!("%{}", ascii(self.suffix().unwrap_or_default()));
        self.rewind(here);
        name
    }

    /// The value that an operand names, which must have type `ty`.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let binding = &self.values.bindings[operand.name as usize];
        match binding.values.clone().nth(operand.index as usize) {
            Some(value) if self.module.ty(value) == ty => Ok(value),
            _ => self.resolve_undefined(operand, ty),
        }
    }

    #[cold]
    fn resolve_undefined(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let Binding { mut values, defined_at } =
            self.values.bindings[operand.name as usize].clone();
        let (value, prior) = if values.is_empty() {
            let pending = self.values.pending.entry((operand.name, operand.index));
            *pending.or_insert_with(|| (self.module.placeholder(ty), operand.loc))
        } else if let Some(value) = values.nth(operand.index as usize) {
            (value, defined_at)
        } else {
            fail!(operand.loc, "reference to invalid result number");
        };
        let own = self.module.ty(value);
        if own == ty {
            return Ok(value);
        }
        let name = self.text_of(operand);
        let message = format_args!(
            "use of value '{name}' expects different type than prior uses: '{ty}' vs '{own}'"
        );
        Err(Diagnostic::new(operand.loc, message).note(prior, "prior use here"))
    }

    /// Binds a name until the end of the current region.
    pub(super) fn define(&mut self, name: Operand, values: Values) -> Result<()> {
        let binding = Binding { values: values.clone(), defined_at: name.loc };
        let earlier = std::mem::replace(&mut self.values.bindings[name.name as usize], binding);
        if !earlier.values.is_empty() {
            let message = format!("redefinition of SSA value '{}'", self.text_of(name));
            return Err(Diagnostic::new(name.loc, message)
                .note(earlier.defined_at, "previously defined here"));
        }
        self.values.defined.push(name.name);
        if self.values.pending.is_empty() {
            return Ok(());
        }
        for (index, value) in (0..).zip(values) {
            let Some((placeholder, used_at)) = self.values.pending.remove(&(name.name, index))
            else {
                continue;
            };
            let (used, own) = (self.module.ty(placeholder), self.module.ty(value));
            if used != own {
                let message = format!(
                    "definition of SSA value '{}#{index}' has type '{own}'",
                    self.text_of(name)
                );
                let note = format_args!("previously used here with type '{used}'");
                return Err(Diagnostic::new(name.loc, message).note(used_at, note));
            }
            self.module.replace_uses(placeholder, value);
        }
        Ok(())
    }

    /// Adds operands to `state` as one group, with a type for each.
    pub fn add_operands(
        &mut self,
        state: &mut OpState,
        operands: &[Operand],
        types: &[Type],
    ) -> Result<()> {
        self.check_type_count(operands, types.len())?;
        self.add_group(state, operands, types.iter().copied())
    }

    #[inline]
    pub(super) fn check_type_count(&self, operands: &[Operand], types: usize) -> Result<()> {
        let count = operands.len();
        if count == types {
            return Ok(());
        }
        let message = format_args!(
            "number of operands and types do not match: got {count} operands and {types} types"
        );
        Err(self.error_at(operands.first().map_or(self.op_loc(), |first| first.loc), message))
    }

    /// Adds operands to `state` as one group, all of type `ty`.
    pub fn add_operands_of(
        &mut self,
        state: &mut OpState,
        operands: &[Operand],
        ty: Type,
    ) -> Result<()> {
        self.add_group(state, operands, std::iter::repeat(ty))
    }

    fn add_group(
        &mut self,
        state: &mut OpState,
        operands: &[Operand],
        types: impl Iterator<Item = Type>,
    ) -> Result<()> {
        for (&operand, ty) in operands.iter().zip(types) {
            state.operands.push(self.resolve(operand, ty)?);
        }
        state.end_group(operands.len());
        Ok(())
    }

    /// `%a, %b : t, u` or nothing, added to `state` as one group. Gives the types.
    pub fn typed_operands(&mut self, state: &mut OpState) -> Result<Types> {
        let operands = self.operands()?;
        let mut types = Types::new();
        if !operands.is_empty() {
            self.expect(":")?;
            types = self.types()?;
        }
        self.add_operands(state, &operands, &types)?;
        Ok(types)
    }

    /// `%name: type {attributes} loc(..)`; the last two are optional.
    pub fn argument(&mut self) -> Result<Argument> {
        let name = self.value_name()?;
        self.expect(":")?;
        let argument = Argument { name, ty: self.ty()?, attrs: self.optional_dict()? };
        self.trailing_location(name.loc)?;
        Ok(argument)
    }
}
