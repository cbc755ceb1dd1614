//! The parser's and printer's signatures.
#![allow(unused_variables, dead_code)]
use crate::*;
use smallvec::SmallVec;
use std::borrow::Borrow;
use std::fmt::{self, Display};
/// What the parser accepts.
#[derive(Clone, Copy, Debug, Default)]
pub struct ParseOptions {
    /// Keep ops of unknown dialects, if they are in generic form.
    pub allow_unregistered: bool,
}
/// How a module is printed.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    /// Print every op in generic form.
    pub generic: bool,
    /// Use no aliases.
    pub local_scope: bool,
    /// Print locations.
    pub debug_info: bool,
    /// Elide constants with more elements than this.
    pub elide_larger_than: Option<u64>,
    /// The spelling of every op, in place of its own.
    pub spelling: Option<Spelling>,
}
/// Reads a module. It is not yet verified.
pub fn parse(registry: &Registry, source: Source, options: &ParseOptions) -> Result<Module> {
    unimplemented!()
}
/// Writes a verified module; any module can be written in generic form.
pub fn print(
    module: &Module,
    options: &PrintOptions,
    out: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    unimplemented!()
}
/// A value's name, whose type is not yet known.
#[derive(Clone, Copy, Debug)]
pub struct Operand(u32);
impl Operand {
    /// Where it is written.
    pub fn loc(self) -> Loc {
        unimplemented!()
    }
}
/// A list of operands.
pub type Operands = SmallVec<[Operand; 8]>;
/// A list of types.
pub type Types = SmallVec<[Type; 8]>;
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
/// Reads text.
pub struct Parser<'a> {
    /// The module being built.
    pub module: &'a mut Module,
}
impl<'a> Parser<'a> {
    /// Whether the next token is this punctuation or keyword.
    pub fn at(&self, token: &str) -> bool {
        unimplemented!()
    }
    /// Skips the next token if it is this punctuation or keyword.
    pub fn eat(&mut self, token: &str) -> bool {
        unimplemented!()
    }
    /// Skips this punctuation or keyword.
    pub fn expect(&mut self, token: &str) -> Result<()> {
        unimplemented!()
    }
    /// The first byte of the next token, such as `%` or `@`; 0 at the end.
    pub fn peek(&self) -> u8 {
        unimplemented!()
    }
    /// The next token, if it is an identifier.
    pub fn peek_keyword(&self) -> Option<&'a str> {
        unimplemented!()
    }
    /// Any identifier.
    pub fn keyword(&mut self) -> Result<&'a str> {
        unimplemented!()
    }
    /// An integer, with its sign.
    pub fn int(&mut self) -> Result<i64> {
        unimplemented!()
    }
    /// `[1, 2]`.
    pub fn ints(&mut self) -> Result<Shape> {
        unimplemented!()
    }
    /// `4x?x`, up to the element type.
    pub fn dimensions(&mut self) -> Result<Shape> {
        unimplemented!()
    }
    /// A quoted string.
    pub fn string(&mut self) -> Result<Attr> {
        unimplemented!()
    }
    /// `@name`, as a string.
    pub fn symbol_name(&mut self) -> Result<Attr> {
        unimplemented!()
    }
    /// A bare case, or flags between commas.
    pub fn case(&mut self, def: &'static EnumDef) -> Result<u32> {
        unimplemented!()
    }
    /// `open item, item close`, with any number of items.
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 8]>> {
        unimplemented!()
    }
    /// `item, item`, with at least one.
    pub fn separated<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 8]>> {
        unimplemented!()
    }
    /// The place of the next token.
    pub fn loc(&self) -> Loc {
        unimplemented!()
    }
    /// The place of the op being read.
    pub fn op_loc(&self) -> Loc {
        unimplemented!()
    }
    /// An error at the next token.
    pub fn error(&self, message: impl Display) -> Box<Diagnostic> {
        unimplemented!()
    }
    /// A type.
    pub fn ty(&mut self) -> Result<Type> {
        unimplemented!()
    }
    /// One or more types between commas.
    pub fn types(&mut self) -> Result<Types> {
        unimplemented!()
    }
    /// `-> type` or `-> (types)`; none if there is no arrow.
    pub fn optional_arrow_types(&mut self) -> Result<Types> {
        unimplemented!()
    }
    /// `(inputs) -> results`.
    pub fn functional_type(&mut self) -> Result<(Types, Types)> {
        unimplemented!()
    }
    /// An attribute.
    pub fn attr(&mut self) -> Result<Attr> {
        unimplemented!()
    }
    /// An attribute written without `: type`.
    pub fn attr_of(&mut self, ty: Type) -> Result<Attr> {
        unimplemented!()
    }
    /// An attribute in one of the forms that formats use.
    pub fn attr_in(&mut self, form: AttrForm) -> Result<Attr> {
        unimplemented!()
    }
    /// `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        unimplemented!()
    }
    /// `{..}`; empty if there is no brace.
    pub fn optional_dict(&mut self) -> Result<Dict> {
        unimplemented!()
    }
    /// Adds an optional `{..}` to `state`.
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result<()> {
        unimplemented!()
    }
    /// Adds an optional `attributes {..}` to `state`.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result<()> {
        unimplemented!()
    }
    /// `%name` or `%name#1`.
    pub fn operand(&mut self) -> Result<Operand> {
        unimplemented!()
    }
    /// Any number of operands between commas.
    pub fn operands(&mut self) -> Result<Operands> {
        unimplemented!()
    }
    /// `[1, %x]`: the operands, and the integers with `DYNAMIC` in the operands' places.
    pub fn mixed_list(&mut self, open: &str, close: &str) -> Result<(Operands, Shape)> {
        unimplemented!()
    }
    /// The value that an operand names, which must have type `ty`.
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        unimplemented!()
    }
    /// Adds operands to `state` as one group, with a type for each.
    pub fn add_operands(
        &mut self,
        state: &mut OpState,
        operands: &[Operand],
        types: &[Type],
    ) -> Result<()> {
        unimplemented!()
    }
    /// Adds operands to `state` as one group, all of type `ty`.
    pub fn add_operands_of(
        &mut self,
        state: &mut OpState,
        operands: &[Operand],
        ty: Type,
    ) -> Result<()> {
        unimplemented!()
    }
    /// `%a, %b : t, u` or nothing, added to `state` as one group. Gives the types.
    pub fn typed_operands(&mut self, state: &mut OpState) -> Result<Types> {
        unimplemented!()
    }
    /// `%name: type {attributes} loc(..)`; the last two are optional.
    pub fn argument(&mut self) -> Result<Argument> {
        unimplemented!()
    }
    /// `{ .. }`. If `arguments` are given, they are the entry block's; otherwise it may declare its own.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        unimplemented!()
    }
    /// `^name`.
    pub fn successor(&mut self) -> Result<Block> {
        unimplemented!()
    }
    /// Reads by a format.
    pub fn format(&mut self, state: &mut OpState, format: &'static str) -> Result<()> {
        unimplemented!()
    }
    /// A builder whose ops go just before the op being read, at its location. Its `region` makes implicit bodies.
    pub fn builder(&mut self) -> Builder<'_> {
        unimplemented!()
    }
}
/// Writes text. Methods chain.
pub struct Printer<'a> {
    /// The module being printed.
    pub module: &'a Module,
}
impl<'a> Printer<'a> {
    /// The spelling to write `op` in.
    pub fn spelling(&self, op: Op) -> Spelling {
        unimplemented!()
    }
    /// Text as it is.
    pub fn str(&mut self, text: &str) -> &mut Self {
        unimplemented!()
    }
    /// Anything that displays.
    pub fn display(&mut self, item: impl Display) -> &mut Self {
        unimplemented!()
    }
    /// An integer.
    pub fn int(&mut self, value: i64) -> &mut Self {
        unimplemented!()
    }
    /// `[1, 2]`.
    pub fn ints(&mut self, values: &[i64]) -> &mut Self {
        unimplemented!()
    }
    /// `4x?x`, up to the element type.
    pub fn dimensions(&mut self, shape: &[i64]) -> &mut Self {
        unimplemented!()
    }
    /// `@name`, quoted if it must be.
    pub fn symbol_name(&mut self, name: &str) -> &mut Self {
        unimplemented!()
    }
    /// A bare case, or flags.
    pub fn case(&mut self, def: &EnumDef, value: u32) -> &mut Self {
        unimplemented!()
    }
    /// A new line, at the op's indentation.
    pub fn newline(&mut self) -> &mut Self {
        unimplemented!()
    }
    /// Items between commas; `each` chains, as in `|p, x| p.int(x)`.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        each: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        unimplemented!()
    }
    /// A type.
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        unimplemented!()
    }
    /// Types between commas.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        unimplemented!()
    }
    /// The types of values, between commas.
    pub fn types_of(&mut self, values: impl IntoIterator<Item = impl Borrow<Value>>) -> &mut Self {
        unimplemented!()
    }
    /// ` -> type` or ` -> (types)`; nothing for no types.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        unimplemented!()
    }
    /// `(operand types) -> result types`.
    pub fn functional_type(&mut self, op: Op) -> &mut Self {
        unimplemented!()
    }
    /// An attribute.
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        unimplemented!()
    }
    /// An attribute without `: type`.
    pub fn attr_without_type(&mut self, attr: Attr) -> &mut Self {
        unimplemented!()
    }
    /// An attribute in one of the forms that formats use.
    pub fn attr_in(&mut self, form: AttrForm, attr: Attr) -> &mut Self {
        unimplemented!()
    }
    /// ` {a = 1}` in the order given; nothing for no entries.
    pub fn optional_dict(&mut self, entries: impl IntoIterator<Item = (Name, Attr)>) -> &mut Self {
        unimplemented!()
    }
    /// ` {..}` with the op's attributes but `elided` and `operandSegmentSizes`; nothing if none is left.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        unimplemented!()
    }
    /// The same, as ` attributes {..}`.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        unimplemented!()
    }
    /// A value's name.
    pub fn value(&mut self, value: Value) -> &mut Self {
        unimplemented!()
    }
    /// Values' names between commas.
    pub fn values(&mut self, values: impl IntoIterator<Item = impl Borrow<Value>>) -> &mut Self {
        unimplemented!()
    }
    /// `%a, %b : t, u`; nothing for no values.
    pub fn typed_values(&mut self, values: &[Value]) -> &mut Self {
        unimplemented!()
    }
    /// `[1, %x]`, with the next of `values` in place of each `DYNAMIC`.
    pub fn mixed_list(
        &mut self,
        open: &str,
        close: &str,
        values: &[Value],
        ints: &[i64],
    ) -> &mut Self {
        unimplemented!()
    }
    /// `%name: type {attrs}`, and its location if those are printed.
    pub fn argument(&mut self, value: Value, attrs: Dict) -> &mut Self {
        unimplemented!()
    }
    /// `{ .. }`, with no space before it.
    pub fn region(&mut self, region: Region, show: Show) -> &mut Self {
        unimplemented!()
    }
    /// `^bb1`.
    pub fn successor(&mut self, block: Block) -> &mut Self {
        unimplemented!()
    }
    /// Writes by a format.
    pub fn format(&mut self, op: Op, format: &'static str) -> &mut Self {
        unimplemented!()
    }
}
/// MLIR's spelling of floats.
pub mod float {
    use crate::FloatKind;
    /// The text of a float.
    pub fn spell(kind: FloatKind, bits: u128) -> String {
        unimplemented!()
    }
    /// The bits of a decimal literal, rounded through `f64` as MLIR does.
    pub fn read(kind: FloatKind, text: &str) -> Option<u128> {
        unimplemented!()
    }
}
impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
impl Display for Attr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
impl Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
impl Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
