//! The builtin types.

use super::tokens::{ascii, prefix};
use super::{Parser, Types, fail};
use crate::{AttrData, DYNAMIC, FloatKind, Loc, Result, Shape, Signedness, Type, TypeData, limits};

/// The signedness and the digits of a word such as `ui8`.
fn integer_parts(word: &[u8]) -> Option<(Signedness, &[u8])> {
    let (signedness, digits) = match word {
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((signedness, digits))
}

fn is_dialect_type(ty: Type) -> bool {
    matches!(ty.data(), TypeData::Dialect { .. } | TypeData::Opaque(_))
}

impl Type {
    /// Whether a tensor may hold values of this type.
    pub fn is_element(self) -> bool {
        self.scalar().is_some()
            || matches!(self.data(), TypeData::Complex(_) | TypeData::Vector { .. })
            || is_dialect_type(self)
    }
}

/// Refuses a shape whose extents multiply to more than an `i64`, so that no pass has to.
fn check_count(shape: &[i64], loc: Loc) -> Result<()> {
    if shape.iter().try_fold(1_i64, |count, &extent| count.checked_mul(extent.max(1))).is_none() {
        fail!(loc, "the element count of this shape does not fit in 63 bits");
    }
    Ok(())
}

impl Parser<'_> {
    /// Whether a type is next.
    pub fn at_type(&self) -> bool {
        let word = self.word();
        matches!(self.peek(), b'(' | b'!')
            || matches!(
                word,
                b"tensor" | b"memref" | b"vector" | b"complex" | b"tuple" | b"index" | b"none"
            )
            || integer_parts(word).is_some()
            || FloatKind::from_name(ascii(word)).is_some()
    }

    /// A type.
    pub fn ty(&mut self) -> Result<Type> {
        let word = match self.peek() {
            b't' | b'm' | b'v' | b'c' if !self.rest().starts_with(b"tf32") => {
                return self.memoized(b'>', |parser| &mut parser.type_memo, Self::container_type);
            }
            b'!' => return self.extended_type(),
            b'(' => {
                let (inputs, results) = self.nested(Self::functional_type)?;
                return Ok(Type::function(&inputs, &results));
            }
            _ => self.word(),
        };
        let ty = match self.type_memo.get(word) {
            Some(&ty) => ty,
            None => {
                let ty = self.scalar_type(word)?;
                self.type_memo.insert(word, ty);
                ty
            }
        };
        self.advance(word.len());
        Ok(ty)
    }

    fn scalar_type(&self, word: &[u8]) -> Result<Type> {
        if let Some((signedness, digits)) = integer_parts(word) {
            let limit = limits::INTEGER_WIDTH;
            let Some(width) = ascii(digits).parse().ok().filter(|&width| width <= limit) else {
                fail!(self.loc(), "integer bitwidth is limited to {limit} bits");
            };
            return Ok(Type::new(TypeData::Int { width, signedness }));
        }
        match ascii(word) {
            "index" => Ok(Type::index()),
            "none" => Ok(Type::new(TypeData::None)),
            name => FloatKind::from_name(name)
                .map(Type::float)
                .ok_or_else(|| self.expected("non-function type")),
        }
    }

    fn container_type(&mut self) -> Result<Type> {
        let read = match self.word() {
            b"tensor" => Self::tensor_type,
            b"memref" => Self::memref_type,
            b"vector" => Self::vector_type,
            b"complex" => Self::complex_type,
            b"tuple" => Self::tuple_type,
            _ => return Err(self.expected("non-function type")),
        };
        self.keyword()?;
        self.between("<", ">", read).map(Type::new)
    }

    fn tuple_type(&mut self) -> Result<TypeData> {
        Ok(TypeData::Tuple(if self.at(">") { Vec::new() } else { self.types()?.into_vec() }))
    }

    fn complex_type(&mut self) -> Result<TypeData> {
        self.element_type("complex", |ty| ty.is_int() || ty.is_float()).map(TypeData::Complex)
    }

    fn element_type(&mut self, container: &str, accepts: fn(Type) -> bool) -> Result<Type> {
        let (loc, element) = (self.loc(), self.ty()?);
        if !accepts(element) {
            fail!(loc, "invalid {container} element type: '{element}'");
        }
        Ok(element)
    }

    fn tensor_type(&mut self) -> Result<TypeData> {
        let shape = self.shape()?;
        let element = self.element_type("tensor", Type::is_element)?;
        let encoding = if self.eat(",") { Some(self.attr()?) } else { None };
        if shape.is_none() && encoding.is_some() {
            fail!(self.loc(), "cannot apply encoding to unranked tensor");
        }
        Ok(TypeData::Tensor { shape, element, encoding })
    }

    fn memref_type(&mut self) -> Result<TypeData> {
        let shape = self.shape()?;
        let element = self.element_type("memref", |ty| ty.is_element() || ty.is_memref())?;
        let (mut layout, mut space) = (None, None);
        while self.eat(",") {
            let (loc, attr) = (self.loc(), self.attr()?);
            let rank = match attr.data() {
                AttrData::Map(map) => map.dims(),
                AttrData::Strided { strides, .. } => strides.len(),
                _ if space.is_some() => {
                    fail!(loc, "multiple memory spaces specified in memref type")
                }
                AttrData::Int { .. }
                | AttrData::Str { .. }
                | AttrData::Dict(_)
                | AttrData::Enum { .. }
                | AttrData::Dialect { .. }
                | AttrData::Opaque { .. } => {
                    space = Some(attr);
                    continue;
                }
                _ => fail!(loc, "unsupported memory space Attribute"),
            };
            match shape.as_ref().map(Shape::len) {
                None => fail!(loc, "cannot have affine map for unranked memref type"),
                _ if space.is_some() => {
                    fail!(loc, "expected memory space to be last in memref type")
                }
                Some(own) if own == rank => layout = Some(attr),
                Some(_) if attr.as_map().is_none() => {
                    fail!(loc, "expected the number of strides to match the rank")
                }
                Some(own) => {
                    fail!(
                        loc,
                        "memref layout mismatch between rank and affine map: {own} != {rank}"
                    )
                }
            }
        }
        let layout = layout.filter(|layout| !layout.as_map().is_some_and(|map| map.is_identity()));
        let space = space.filter(|space| space.as_i128() != Some(0));
        Ok(TypeData::MemRef { shape, element, layout, space })
    }

    fn vector_type(&mut self) -> Result<TypeData> {
        let (loc, mut shape, mut scalable) = (self.loc(), Shape::new(), 0_u64);
        while self.peek().is_ascii_digit() || self.at("[") {
            if self.at("[") {
                let Some(bit) = 1_u64.checked_shl(shape.len() as u32) else {
                    fail!(self.loc(), "only the first 64 dimensions of a vector may be scalable");
                };
                scalable |= bit;
                shape.push(self.between("[", "]", Self::extent)?);
            } else {
                shape.push(self.extent()?);
            }
            self.times()?;
        }
        if shape.contains(&0) {
            fail!(loc, "vector types must have positive constant sizes but got 0");
        }
        check_count(&shape, loc)?;
        let element =
            self.element_type("vector", |ty| ty.scalar().is_some() || is_dialect_type(ty))?;
        Ok(TypeData::Vector { shape, element, scalable })
    }

    /// Extents, or `*x`.
    fn shape(&mut self) -> Result<Option<Shape>> {
        if self.eat("*") { self.times().map(|()| None) } else { self.dimensions().map(Some) }
    }

    /// `4x?x`, up to the element type.
    pub fn dimensions(&mut self) -> Result<Shape> {
        let (loc, mut shape) = (self.loc(), Shape::new());
        while self.peek().is_ascii_digit() || self.at("?") {
            shape.push(if self.eat("?") { DYNAMIC } else { self.extent()? });
            self.times()?;
        }
        check_count(&shape, loc)?;
        Ok(shape)
    }

    fn extent(&mut self) -> Result<i64> {
        let digits = prefix(self.rest(), |byte| byte.is_ascii_digit());
        let Ok(extent) = ascii(digits).parse() else {
            fail!(self.loc(), "invalid dimension: expected an integer below 2^63");
        };
        self.advance(digits.len());
        Ok(extent)
    }

    fn times(&mut self) -> Result<()> {
        if self.peek() != b'x' {
            return Err(self.expected("'x' in dimension list"));
        }
        self.advance(1);
        Ok(())
    }

    /// One or more types between commas.
    pub fn types(&mut self) -> Result<Types> {
        self.separated(Self::ty)
    }

    /// `type` or `(types)`.
    fn result_types(&mut self) -> Result<Types> {
        if self.at("(") {
            self.list("(", ")", Self::ty)
        } else {
            Ok(smallvec::smallvec![self.ty()?])
        }
    }

    /// `-> type` or `-> (types)`; none if there is no arrow.
    pub fn optional_arrow_types(&mut self) -> Result<Types> {
        if self.eat("->") { self.result_types() } else { Ok(Types::new()) }
    }

    /// `(inputs) -> results`, or an alias of a function type.
    pub fn functional_type(&mut self) -> Result<(Types, Types)> {
        if !self.at("(") {
            let (loc, ty) = (self.loc(), self.ty()?);
            let Some((inputs, results)) = ty.as_function() else {
                return Err(
                    self.error_at(loc, "invalid kind of type specified: expected function type")
                );
            };
            return Ok((inputs.into(), results.into()));
        }
        let inputs = self.list("(", ")", Self::ty)?;
        self.expect("->")?;
        Ok((inputs, self.result_types()?))
    }
}
