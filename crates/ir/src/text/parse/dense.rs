//! Tensor constants and dense arrays.
//!
//! A constant's type follows its elements. So the parser steps over them to the type and comes
//! back, which lets it write each element straight into its final bytes.

use std::ops::Range;

use bytes::Bytes;
use rayon::prelude::*;

use super::numbers::Integer;
use super::{Parser, fail};
use crate::constants::{HEX_THRESHOLD, scalar_stride};
use crate::{
    Attr, AttrData, Blob, DenseData, Diagnostic, Elements, Loc, Result, Shape, Spelling, Type,
    TypeData, limits,
};

/// The elements of a constant, stepped over but not yet read.
#[derive(Clone)]
enum Literal {
    Empty,
    /// `"0x..."`, and where its digits are.
    Hex {
        start: (usize, usize),
        digits: Range<usize>,
    },
    Text {
        start: (usize, usize),
    },
}

/// How many of the first bytes are `0-9A-F`, which is how MLIR prints weights.
fn upper_hex_length(bytes: &[u8]) -> usize {
    const BLOCK: usize = 256;
    const SERIAL: usize = 256 << 10;
    fn is_digit(byte: u8) -> bool {
        (byte.wrapping_sub(b'0') < 10) | (byte.wrapping_sub(b'A') < 6)
    }
    fn length(bytes: &[u8]) -> usize {
        // With no early exit inside a block, the test becomes vector instructions.
        let is_whole = |block: &&[u8; BLOCK]| block.iter().fold(true, |all, &b| all & is_digit(b));
        let whole = BLOCK * bytes.as_chunks().0.iter().take_while(is_whole).count();
        whole + super::tokens::prefix(&bytes[whole..], is_digit).len()
    }
    let (head, tail) = bytes.split_at(bytes.len().min(SERIAL));
    let mut total = length(head);
    if total == SERIAL {
        for round in tail.chunks(8 * SERIAL) {
            let end = |(index, part): (usize, &[u8])| {
                Some(length(part)).filter(|&n| n < part.len()).map(|n| index * SERIAL + n)
            };
            match round.par_chunks(SERIAL).enumerate().find_map_first(end) {
                Some(end) => return total + end,
                None => total += round.len(),
            }
        }
    }
    total
}

impl Parser<'_> {
    /// The digits of `"0x..."`, if that is next and they are all hex.
    pub(super) fn hex_string(&mut self) -> Option<Range<usize>> {
        let body = self.rest().strip_prefix(b"\"0x")?;
        let upper = upper_hex_length(body);
        let length = upper + super::tokens::prefix(&body[upper..], |b| b.is_ascii_hexdigit()).len();
        if body.get(length) != Some(&b'"') || !length.is_multiple_of(2) {
            return None;
        }
        let start = self.at + 3;
        self.has_lower_hex = upper < length;
        self.advance(length + 4);
        Some(start..start + length)
    }

    /// Validated digits as a blob. Only upper case is kept as text, since it is printed as it is.
    pub(super) fn hex_blob(&self, digits: Range<usize>) -> Blob {
        let blob = Blob::Hex(self.module.source.text.slice(digits));
        if self.has_lower_hex { Blob::Raw(blob.decode()) } else { blob }
    }

    /// Steps over elements, up to the `>` or `,` after them.
    fn literal(&mut self) -> Result<Literal> {
        let start = self.mark();
        if self.at(">") {
            return Ok(Literal::Empty);
        }
        if let Some(digits) = self.hex_string() {
            return Ok(Literal::Hex { start, digits });
        }
        let mut depth = 0_usize;
        loop {
            match self.peek() {
                b'"' => drop(self.string_bytes()?),
                b'>' | 0 => return Ok(Literal::Text { start }),
                b',' if depth == 0 => return Ok(Literal::Text { start }),
                byte => {
                    depth += usize::from(matches!(byte, b'[' | b'('));
                    depth = depth.saturating_sub(usize::from(matches!(byte, b']' | b')')));
                    self.advance(1);
                }
            }
        }
    }

    /// The `: type` of a constant, unless it is given.
    fn constant_type(&mut self, given: Option<Type>) -> Result<Type> {
        let loc = self.loc();
        let ty = self.attr_type(given)?.ok_or_else(|| self.expected("':'"))?;
        if !ty.is_shaped() {
            fail!(loc, "elements literal must be a shaped type");
        }
        if !ty.has_static_shape() {
            fail!(loc, "elements literal type must have static shape");
        }
        Ok(ty)
    }

    /// What follows `dense`.
    pub(super) fn dense(&mut self, ty: Option<Type>) -> Result<Attr> {
        let loc = self.loc();
        let literal = self.between("<", ">", Self::literal)?;
        let ty = self.constant_type(ty)?;
        self.read_literal(literal, ty.element(), loc, |_| ty)
    }

    /// What follows `dense_resource`.
    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> Result<Attr> {
        let key = self.between("<", ">", |parser| parser.name("resource name"))?;
        let loc = self.loc();
        match self.attr_type(ty)? {
            Some(ty) if ty.is_shaped() => Ok(Attr::new(AttrData::Resource { ty, key })),
            Some(_) => fail!(loc, "`dense_resource` expected a shaped type"),
            None => Err(self.expected("':'")),
        }
    }

    /// What follows `sparse`.
    pub(super) fn sparse(&mut self, ty: Option<Type>) -> Result<Attr> {
        let loc = self.loc();
        let (indices, values) = self.between("<", ">", |parser| {
            let indices = parser.literal()?;
            if !matches!(indices, Literal::Empty) {
                parser.expect(",")?;
            }
            Ok((indices, parser.literal()?))
        })?;
        let ty = self.constant_type(ty)?;
        let (rank, i64) = (ty.rank() as i64, Type::int(64));
        let entries = i64::from(!matches!(indices, Literal::Empty));
        let indices = self.read_literal(indices, i64, loc, |shape| {
            Type::tensor(shape.unwrap_or(&[entries, rank]), i64)
        })?;
        let index_shape = indices.ty().map(Type::shape).unwrap_or_default();
        let count = index_shape.first().copied().unwrap_or(0);
        let values = self.read_literal(values, ty.element(), loc, |shape| {
            Type::tensor(shape.unwrap_or(&[count]), ty.element())
        })?;

        let fits = index_shape == [count, rank] || (rank == 1 && index_shape == [count]);
        if !fits || values.ty().map(Type::shape) != Some(&[count]) {
            fail!(
                loc,
                "expected one value, and one index of rank {rank}, for each entry of '{ty}'"
            );
        }
        let positions = self.module.elements(indices).expect("the indices are integers");
        let mut bounded = positions.ints().zip(ty.shape().iter().cycle());
        if let Some(at) = bounded.position(|(index, &extent)| !(0..extent).contains(&index)) {
            let entry = at / ty.rank();
            fail!(loc, "sparse index #{entry} is not contained within the value shape of '{ty}'");
        }
        Ok(Attr::new(AttrData::Sparse { ty, indices, values }))
    }

    /// Goes back to read a literal. `ty` gives its type from its shape, if it is a list.
    fn read_literal(
        &mut self,
        literal: Literal,
        element: Type,
        loc: Loc,
        ty: impl FnOnce(Option<&[i64]>) -> Type,
    ) -> Result<Attr> {
        let stride = Elements::stride(element);
        if stride.is_some_and(|stride| stride > limits::ELEMENT_WIDTH as usize / 8) {
            fail!(
                loc,
                "the elements of a constant may have {} bits at most",
                limits::ELEMENT_WIDTH
            );
        }
        let (mut bytes, mut strings) = (Vec::new(), Vec::new());
        let ty = match literal {
            Literal::Hex { digits, .. } if let Some(stride) = stride => {
                return self.hex_constant(ty(None), stride, digits, loc);
            }
            Literal::Text { start }
                if stride.is_some() && self.text.get(start.0) == Some(&b'"') =>
            {
                fail!(
                    loc,
                    "expected string containing hex digits starting with `0x`, two to a byte"
                );
            }
            Literal::Empty => {
                let ty = ty(None);
                if let Some(count @ 1..) = ty.element_count() {
                    fail!(
                        loc,
                        "parsed zero elements, but type ('{ty}') expected at least 1 of {count}"
                    );
                }
                ty
            }
            Literal::Hex { start, .. } | Literal::Text { start } => {
                let end = self.mark();
                self.rewind(start);
                let shape = self.nested_lists(&mut |parser| match stride {
                    Some(_) => parser.element(element, &mut bytes),
                    None => parser.string().map(|string| strings.push(string)),
                })?;
                if !self.at(">") && !self.at(",") {
                    return Err(self.expected("'>'"));
                }
                self.rewind(end);
                let ty = ty(Some(&shape[..]).filter(|shape| !shape.is_empty()));
                if !shape.is_empty() && *shape != *ty.shape() {
                    let own = ty.shape();
                    fail!(
                        loc,
                        "inferred shape of elements literal ({shape:?}) does not match type ({own:?})"
                    );
                }
                ty
            }
        };
        if stride.is_some() {
            return Ok(self.module.dense(ty, bytes));
        }
        if strings.iter().all(|&string| string == strings[0]) {
            strings.truncate(1);
        }
        Ok(Attr::new(AttrData::DenseStrings { ty, values: strings }))
    }

    /// Reads `[[a, b], [c, d]]` or one element, and gives the shape.
    fn nested_lists(&mut self, element: &mut impl FnMut(&mut Self) -> Result<()>) -> Result<Shape> {
        if !self.at("[") {
            return element(self).map(|()| Shape::new());
        }
        let mut inner: Option<Shape> = None;
        let items = self.nested(|parser| {
            parser.list("[", "]", |parser| {
                let (loc, shape) = (parser.loc(), parser.nested_lists(element)?);
                match &inner {
                    None => inner = Some(shape),
                    Some(first) if *first == shape => {}
                    _ => fail!(
                        loc,
                        "tensor literal is invalid; ranks are not consistent between elements"
                    ),
                }
                Ok(())
            })
        })?;
        Ok([items.len() as i64].into_iter().chain(inner.unwrap_or_default()).collect())
    }

    /// Appends the bytes of one element of type `ty`.
    fn element(&mut self, ty: Type, bytes: &mut Vec<u8>) -> Result<()> {
        if let TypeData::Complex(part) = *ty.data() {
            return self.between("(", ")", |parser| {
                parser.element(part, bytes)?;
                parser.expect(",")?;
                parser.element(part, bytes)
            });
        }
        let width = ty.width().expect("elements with a stride have a width");
        let end = bytes.len() + scalar_stride(width);
        let is_negative = self.at("-");
        match *ty.data() {
            _ if self.at("true") || self.at("false") => {
                if width != 1 {
                    fail!(self.loc(), "expected i1 type for 'true' or 'false' values");
                }
                bytes.push((self.keyword()? == "true").into());
            }
            _ if !self.at_number() => {
                return Err(self.expected("element literal of primitive type"));
            }
            TypeData::Float(kind) => bytes.extend(self.number()?.float(kind)?.to_le_bytes()),
            _ => match self.number()?.integer(ty)? {
                Integer::Small(value) => bytes.extend(value.to_le_bytes()),
                Integer::Big(value) => bytes.extend(value.to_signed_bytes_le()),
            },
        }
        let is_negative = is_negative || bytes.last().is_some_and(|&top| top >= 0x80);
        bytes.resize(end, if is_negative { 0xFF } else { 0 });
        bytes[end - 1] &= top_byte_mask(width);
        Ok(())
    }

    fn hex_constant(
        &mut self,
        ty: Type,
        stride: usize,
        digits: Range<usize>,
        loc: Loc,
    ) -> Result<Attr> {
        let count = ty.element_count().expect("the shape is static and within the limit");
        let (size, text) = (digits.len() / 2, &self.text[digits.clone()]);
        let mismatch = || {
            let message =
                format_args!("elements hex data size is invalid for provided type: '{ty}'");
            Diagnostic::new(loc, message)
        };
        let blob = self.hex_blob(digits);
        let width = match *ty.element().data() {
            TypeData::Complex(part) => part.width(),
            _ => ty.element().width(),
        };
        let width = width.expect("elements with a stride have a width");

        if width == 1 && stride == 1 {
            match *blob.decode() {
                [byte @ (0 | 0xFF)] => return Ok(Attr::splat(ty, byte.into())),
                ref packed if size as u64 == count.div_ceil(8) => {
                    let bit = |at: usize| packed[at / 8] >> (at % 8) & 1;
                    let bytes: Bytes = (0..count as usize).map(bit).collect();
                    return Ok(self.module.dense(ty, bytes));
                }
                // LLVM 24 gives each element a byte, as for other narrow types.
                ref bytes if bytes.iter().all(|&byte| byte <= 1) => self.notice(Spelling::Llvm24),
                _ => return Err(mismatch()),
            }
        }
        if size != stride && Some(size as u64) != count.checked_mul(stride as u64) {
            return Err(mismatch());
        }
        if width % 8 != 0 || width == 0 {
            let mut bytes = Vec::from(blob.decode());
            for scalar in bytes.chunks_mut(scalar_stride(width)) {
                scalar[scalar.len() - 1] &= top_byte_mask(width);
            }
            return Ok(self.module.dense(ty, bytes));
        }
        if count <= HEX_THRESHOLD || text[2 * stride..] == text[..text.len() - 2 * stride] {
            return Ok(self.module.dense(ty, blob.decode()));
        }
        Ok(Attr::new(AttrData::Dense { ty, data: DenseData::Blob(self.module.add_blob(blob)) }))
    }

    /// What is inside `array<..>`.
    pub(super) fn dense_array(&mut self) -> Result<Attr> {
        let (loc, element) = (self.loc(), self.ty()?);
        match element.width().filter(|_| !element.is_index()) {
            None => fail!(loc, "expected integer or float type, got: '{element}'"),
            Some(1 | 8 | 16 | 24 | 32 | 40 | 48 | 56 | 64) => {}
            _ => fail!(loc, "element type bitwidth must be a multiple of 8, and at most 64"),
        }
        let mut bytes = Vec::new();
        let count = if self.eat(":") {
            self.separated(|parser| {
                if element.width() == Some(1) && parser.at_number() {
                    fail!(parser.loc(), "expected 'true' or 'false' values for i1 type");
                }
                parser.element(element, &mut bytes)
            })?
            .len()
        } else {
            0
        };
        let elements = Elements { ty: element, bytes: bytes.into() };
        let value =
            |at| if element.is_float() { elements.bits(at) as i64 } else { elements.int(at) };
        Ok(Attr::new(AttrData::DenseArray { element, values: (0..count).map(value).collect() }))
    }
}

/// The bits that an element of `width` bits uses in its last byte.
fn top_byte_mask(width: u32) -> u8 {
    if width == 0 { 0 } else { 0xFF >> (width.wrapping_neg() % 8) }
}
