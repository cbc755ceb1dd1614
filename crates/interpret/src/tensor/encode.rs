//! Tensors as little-endian bytes, and as constant attributes.

use std::sync::Arc;

use shirr_ir::{Attr, AttrData, Module, Type};
use shirr_scalar::Word;

use super::{Tensor, scalar_type, with_words};
use crate::error::{Result, fault};

/// How many bytes hold a value of `width` bits.
fn stride(width: u32) -> usize {
    width.div_ceil(8).max(1) as usize
}

fn decode<W: Word + bytemuck::Pod>(words: &mut [W], bytes: &[u8], stride: usize, mask: u128) {
    if stride == size_of::<W>() && cfg!(target_endian = "little") {
        bytemuck::cast_slice_mut(words).copy_from_slice(bytes);
    } else if stride == 1 {
        words.iter_mut().zip(bytes).for_each(|(word, &byte)| *word = W::low(byte.into()));
    } else {
        for (word, bytes) in words.iter_mut().zip(bytes.chunks_exact(stride)) {
            *word = W::low(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)));
        }
    }
    if mask.count_ones() as usize != 8 * stride {
        words.iter_mut().for_each(|word| *word = *word & W::low(mask));
    }
}

fn encode<W: Word + bytemuck::Pod>(words: &[W], stride: usize) -> Vec<u8> {
    if stride == size_of::<W>() && cfg!(target_endian = "little") {
        bytemuck::cast_slice(words).to_vec()
    } else if stride == 1 {
        words.iter().map(|&word| word.into() as u8).collect()
    } else {
        words.iter().flat_map(|&word| word.into().to_le_bytes().into_iter().take(stride)).collect()
    }
}

impl Tensor {
    /// Reads row-major, little-endian data in which each element takes a whole number of bytes.
    pub fn from_bytes(element: Type, shape: &[i64], bytes: &[u8]) -> Result<Self> {
        let ty = scalar_type(element)?;
        let (mut tensor, stride) = (Self::zeroed(element, shape)?, stride(ty.width()));
        let (expected, found) = (tensor.buffer.len() * stride, bytes.len());
        if expected != found {
            return Err(fault!(
                Input,
                "expected {expected} bytes for {}, got {found}",
                tensor.ty()
            ));
        }
        let buffer = Arc::make_mut(&mut tensor.buffer);
        with_words!(&mut buffer.words, words => decode(words, bytes, stride, ty.mask()));
        Ok(tensor)
    }

    /// The inverse of [`Self::from_bytes`]. Fails if an element is undefined.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.first_taint().forbid("holds")?;
        let (dense, stride) = (self.clone().into_dense()?, stride(self.scalar_type().width()));
        Ok(with_words!(&dense.buffer.words, words => encode(words, stride)))
    }

    /// The value of an integer, float, dense, sparse or resource attribute of `module`.
    pub fn from_attr(module: &Module, attr: Attr) -> Result<Self> {
        let ty = attr.ty().ok_or_else(|| fault!(Unsupported, "has a constant without a type"))?;
        let (element, shape) = (ty.element(), ty.shape());
        scalar_type(element)?;
        if let Some(bits) = attr.as_bits() {
            return Self::splat(element, shape, bits);
        }
        match (attr.data(), module.elements(attr)) {
            (_, Some(data)) if data.is_splat() => Self::splat(element, shape, data.bits(0)),
            (_, Some(data)) => Self::from_bytes(element, shape, &data.bytes),
            (&AttrData::Sparse { indices, values, .. }, None) => {
                let indices = Self::from_attr(module, indices)?.indices()?;
                let values = Self::from_attr(module, values)?;
                let mut tensor = Self::zeroed(element, shape)?;
                for (index, value) in indices.chunks(shape.len().max(1)).zip(values.elements()) {
                    Arc::make_mut(&mut tensor.buffer).set(tensor.layout.position(index)?, value);
                }
                Ok(tensor)
            }
            _ => Err(fault!(Unsupported, "has a constant whose data is elided")),
        }
    }

    /// The constant of type `ty` with this value: a dense attribute if `ty` is shaped, and an
    /// integer or a float otherwise. Fails if an element is undefined.
    pub fn to_attr(&self, module: &Module, ty: Type) -> Result<Attr> {
        Ok(match self.as_splat() {
            Some(bits) if ty.is_shaped() => Attr::splat(ty, bits),
            Some(bits) => Attr::from_bits(ty, bits),
            None => module.dense(ty, self.to_bytes()?),
        })
    }
}
