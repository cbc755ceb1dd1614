//! Types.

use std::borrow::Borrow;

use super::Printer;
use super::aliases::Item;
use super::attrs::TypeSuffix;
use crate::{Attr, DYNAMIC, Op, Parametric, Shape, Signedness, Type, TypeData, Value};

impl Printer<'_> {
    /// A type.
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        self.memoized(
            ty,
            |printer| &mut printer.written_types,
            |printer| {
                if !printer.alias(Item::Type(ty)) {
                    printer.type_in_full(ty);
                }
            },
        )
    }

    pub(super) fn type_in_full(&mut self, ty: Type) -> &mut Self {
        match *ty.data() {
            TypeData::Int { width, signedness } => {
                let prefix = match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                };
                self.str(prefix).int(width.into())
            }
            TypeData::Index => self.str("index"),
            TypeData::Float(kind) => self.str(kind.name()),
            TypeData::None => self.str("none"),
            TypeData::Complex(part) => self.str("complex<").ty(part).str(">"),
            TypeData::Tuple(ref members) => {
                self.str("tuple<").types(members.iter().copied()).str(">")
            }
            TypeData::Function { ref inputs, ref results } => {
                self.signature(inputs.iter().copied(), results.iter().copied())
            }
            TypeData::Tensor { ref shape, element, encoding } => {
                self.str("tensor<").shape(shape).ty(element);
                if let Some(encoding) = encoding {
                    self.str(", ").attr(encoding);
                }
                self.str(">")
            }
            TypeData::MemRef { ref shape, element, layout, space } => {
                self.str("memref<").shape(shape).ty(element);
                for attr in layout.into_iter().chain(space) {
                    self.str(", ").attr_with(attr, TypeSuffix::UnlessDefault);
                }
                self.str(">")
            }
            TypeData::Vector { ref shape, element, scalable } => {
                self.str("vector<");
                for (&extent, position) in shape.iter().zip(0..) {
                    let is_scalable = scalable.unbounded_shr(position) & 1 == 1;
                    if is_scalable { self.ints(&[extent]) } else { self.int(extent) }.str("x");
                }
                self.ty(element).str(">")
            }
            TypeData::Dialect { def, ref parameters } => self.str("!").parametric(def, parameters),
            TypeData::Opaque(text) => self.str("!").str(text.as_str()),
        }
    }

    pub(super) fn parametric(&mut self, def: &Parametric, parameters: &[Attr]) -> &mut Self {
        self.str(def.name_in(self.file_spelling()));
        (def.print)(self, parameters);
        self
    }

    fn shape(&mut self, shape: &Option<Shape>) -> &mut Self {
        match shape {
            Some(shape) => self.dimensions(shape),
            None => self.str("*x"),
        }
    }

    /// `4x?x`, up to the element type.
    pub fn dimensions(&mut self, shape: &[i64]) -> &mut Self {
        for &extent in shape {
            self.int_or_dynamic(extent).str("x");
        }
        self
    }

    pub(super) fn int_or_dynamic(&mut self, value: i64) -> &mut Self {
        if value == DYNAMIC { self.str("?") } else { self.int(value) }
    }

    /// Types between commas.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.list(types, Self::ty)
    }

    /// The types of values, between commas.
    pub fn types_of(&mut self, values: impl IntoIterator<Item = impl Borrow<Value>>) -> &mut Self {
        let module = self.module;
        self.types(values.into_iter().map(|value| module.ty(*value.borrow())))
    }

    /// ` -> type` or ` -> (types)`; nothing for no types.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() { self.arrow_types(types) } else { self }
    }

    fn arrow_types(&mut self, mut types: impl Iterator<Item = Type>) -> &mut Self {
        match (types.next(), types.next()) {
            (Some(only), None) if only.as_function().is_none() => self.str(" -> ").ty(only),
            (first, second) => {
                self.str(" -> (").types(first.into_iter().chain(second).chain(types)).str(")")
            }
        }
    }

    /// `(inputs) -> results`.
    pub fn signature(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> &mut Self {
        self.str("(").types(inputs).str(")").arrow_types(results.into_iter())
    }

    /// `(operand types) -> result types`.
    pub fn functional_type(&mut self, op: Op) -> &mut Self {
        let module = self.module;
        let inputs = module.operands(op).iter().map(|&operand| module.ty(operand));
        self.signature(inputs, module.results(op).map(|result| module.ty(result)))
    }
}
