//! Tensor constants and dense arrays.

use num_bigint::{BigInt, Sign};

use super::Printer;
use crate::constants::{HEX_THRESHOLD, low_bits};
use crate::text::float;
use crate::{Attr, AttrData, Blob, DenseData, Elements, Spelling, Type, TypeData};

impl Printer<'_> {
    /// A dense or sparse constant, up to its type.
    pub(super) fn constant(&mut self, attr: Attr) -> &mut Self {
        let count = |attr: Attr| attr.ty().and_then(Type::element_count).unwrap_or(0);
        if self.options.elide_larger_than.is_some_and(|limit| count(attr) > limit)
            && !self.is_splat(attr)
        {
            return self.str("dense_resource<__elided__>");
        }
        match *attr.data() {
            AttrData::Sparse { indices, .. } if count(indices) == 0 => self.str("sparse<>"),
            AttrData::Sparse { indices, values, .. } => self
                .str("sparse<")
                .sparse_indices(indices)
                .str(", ")
                .elements(values, true)
                .str(">"),
            _ => self.str("dense<").elements(attr, true).str(">"),
        }
    }

    /// A lone number reads back as one entry, so several equal entries are written out.
    fn sparse_indices(&mut self, indices: Attr) -> &mut Self {
        let ty = indices.ty().expect("a constant has a type");
        if !self.is_splat(indices) || ty.shape()[0] == 1 {
            return self.elements(indices, false);
        }
        let only = self.module.elements(indices).expect("a splat has an element").int(0);
        self.nested_lists(ty.shape(), 0..ty.element_count().unwrap_or(0), |p, _| p.int(only))
    }

    fn is_splat(&self, attr: Attr) -> bool {
        match *attr.data() {
            AttrData::Dense { data: DenseData::Splat(_), .. } => true,
            AttrData::Dense { ty, data: DenseData::Blob(id) } => {
                self.module.constants.get(id).map(Blob::size) == Elements::stride(ty.element())
            }
            AttrData::DenseStrings { ref values, .. } => values.len() == 1,
            _ => false,
        }
    }

    fn elements(&mut self, attr: Attr, allows_hex: bool) -> &mut Self {
        let ty = attr.ty().expect("a constant has a type");
        let (element, shape) = (ty.element(), if self.is_splat(attr) { &[] } else { ty.shape() });
        let data = match *attr.data() {
            AttrData::DenseStrings { ref values, .. } => {
                return self.nested_lists(shape, values, |p, &string| p.attr(string));
            }
            AttrData::Dense { data, .. } => data,
            _ => unreachable!("sparse constants hold dense ones"),
        };
        let stride = Elements::stride(element).expect("dense elements have a size");
        let blob = match data {
            DenseData::Splat(_) => {
                let only = self.module.elements(attr).expect("a splat has an element");
                return self.element(element, &only.bytes);
            }
            DenseData::Blob(id) if let Some(blob) = self.module.constants.get(id) => blob,
            DenseData::Blob(_) => return self.str("..."),
        };
        if !allows_hex || (blob.size() / stride) as u64 <= HEX_THRESHOLD {
            return self.nested_lists(shape, blob.decode().chunks(stride), |p, bytes| {
                p.element(element, bytes)
            });
        }
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1);
        let blob = match element.width() {
            Some(1) if self.file_spelling() != Spelling::Llvm24 => {
                Blob::Raw(blob.decode().chunks(8).map(pack).collect())
            }
            _ => blob.clone(),
        };
        self.str("\"0x").splice(blob).str("\"")
    }

    /// Notes that the hex digits of `blob` go here.
    pub(super) fn splice(&mut self, blob: Blob) -> &mut Self {
        self.splices.push((self.out.len(), blob));
        self
    }

    /// Row-major items, in brackets that follow `shape`.
    fn nested_lists<T>(
        &mut self,
        shape: &[i64],
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let mut index = vec![0; shape.len()];
        let mut closed = shape.len();
        self.list(items, |printer, item| {
            printer.out.resize(printer.out.len() + closed, b'[');
            each(printer, item);
            let wraps = |(at, extent): &mut (&mut i64, &i64)| {
                **at = (**at + 1) % **extent;
                **at == 0
            };
            closed = index
                .iter_mut()
                .zip(shape)
                .rev()
                .map_while(|mut pair| wraps(&mut pair).then_some(()))
                .count();
            printer.out.resize(printer.out.len() + closed, b']');
            printer
        })
    }

    fn element(&mut self, ty: Type, bytes: &[u8]) -> &mut Self {
        let width = ty.width().unwrap_or_default();
        match *ty.data() {
            TypeData::Complex(part) => {
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                self.str("(").element(part, real).str(",").element(part, imaginary).str(")")
            }
            TypeData::Float(kind) => self.str(&float::spell(kind, low_bits(bytes))),
            _ if width == 1 => self.display(bytes[0] & 1 == 1),
            _ if width < 64 => self.int(crate::constants::extend(ty, low_bits(bytes))),
            _ => {
                let value = BigInt::from_bytes_le(Sign::Plus, bytes);
                let is_negative = !ty.is_unsigned() && value.bit((width - 1).into());
                self.display(value - (BigInt::from(u8::from(is_negative)) << width))
            }
        }
    }

    pub(super) fn dense_array(&mut self, element: Type, values: &[i64]) -> &mut Self {
        let stride = Elements::stride(element).expect("array elements have a size");
        self.str("array<").ty(element).str(if values.is_empty() { "" } else { ": " });
        let is_plain = element.is_int() && !element.is_unsigned() && element.width() != Some(1);
        let each = |value: i64| value.to_le_bytes();
        self.list(values, |p, &value| {
            if is_plain { p.int(value) } else { p.element(element, &each(value)[..stride]) }
        })
        .str(">")
    }
}
