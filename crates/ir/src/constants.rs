//! Tensor constants. Weights stay as slices of the input's hex text until someone reads them.
//!
//! Decoded data is row-major and little-endian, with each element in a whole number of bytes; an
//! `i1` takes one.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use bytes::Bytes;
use hashbrown::HashTable;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{Attr, AttrData, Module, Name, Type, TypeData};

/// Constants with more elements than this are printed in hex.
pub(crate) const HEX_THRESHOLD: u64 = 100;

/// The elements of a `dense<..>` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DenseData {
    /// Every element has these bits.
    Splat(u128),
    /// The module holds the elements.
    Blob(BlobId),
}

/// Names a [`Blob`] in its module. The number depends on thread timing, so never order by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlobId(u32);

/// The bytes of a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blob {
    /// Validated hex digits, two to a byte.
    Hex(Bytes),
    /// Decoded bytes.
    Raw(Bytes),
}

impl Blob {
    /// The decoded bytes. Hex is decoded anew on each call, so that no second copy lingers.
    pub fn decode(&self) -> Bytes {
        match self {
            Self::Hex(digits) => const_hex::decode(digits).expect("hex is validated").into(),
            Self::Raw(bytes) => bytes.clone(),
        }
    }

    /// The number of decoded bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Hex(digits) => digits.len() / 2,
            Self::Raw(bytes) => bytes.len(),
        }
    }

    fn stored(&self) -> &[u8] {
        let (Self::Hex(bytes) | Self::Raw(bytes)) = self;
        bytes
    }

    /// Hashes evenly spaced samples of a large blob, since weights are most of a file.
    fn digest(&self) -> u64 {
        const SAMPLE: usize = 1024;
        let bytes = self.stored();
        let step = 1 + bytes.len() / (64 * SAMPLE);
        let samples = bytes.chunks(SAMPLE).step_by(step);
        samples.fold(bytes.len() as u64, |hash, sample| FxBuildHasher.hash_one((hash, sample)))
    }
}

/// Resources that belong to another dialect or tool, kept as text.
#[derive(Clone)]
pub(crate) struct ResourceGroup {
    pub is_external: bool,
    pub owner: Name,
    pub entries: Vec<(Name, Bytes)>,
}

/// A module's constants, which any thread may add to.
#[derive(Default)]
pub(crate) struct Constants {
    blobs: boxcar::Vec<Blob>,
    by_content: Mutex<HashTable<(u64, BlobId)>>,
    /// The `dialect_resources` section: each key's alignment and data.
    pub(crate) resources: IndexMap<Name, (u32, Blob), FxBuildHasher>,
    pub(crate) foreign: Vec<ResourceGroup>,
}

impl Constants {
    pub(crate) fn get(&self, id: BlobId) -> Option<&Blob> {
        self.blobs.get(id.0 as usize)
    }
}

impl Clone for Constants {
    fn clone(&self) -> Self {
        let by_content = self.by_content.lock().unwrap_or_else(PoisonError::into_inner);
        Self {
            blobs: self.blobs.clone(),
            by_content: Mutex::new(by_content.clone()),
            resources: self.resources.clone(),
            foreign: self.foreign.clone(),
        }
    }
}

/// The decoded elements of a constant.
#[derive(Clone, Debug)]
pub struct Elements {
    /// The constant's type.
    pub ty: Type,
    /// All the elements, or one if the constant is a splat.
    pub bytes: Bytes,
}

impl Elements {
    /// How many bytes hold an element of type `element`.
    pub fn stride(element: Type) -> Option<usize> {
        match *element.data() {
            TypeData::Complex(part) => Some(2 * Self::stride(part)?),
            _ => element.width().map(scalar_stride),
        }
    }

    /// Whether `bytes` holds a single element that stands for all.
    pub fn is_splat(&self) -> bool {
        Self::stride(self.ty.element()) == Some(self.bytes.len())
    }

    /// The low 128 bits of the element at a row-major position.
    pub fn bits(&self, position: usize) -> u128 {
        let stride = Self::stride(self.ty.element()).expect("decoded elements have a size");
        let start = if self.bytes.len() == stride { 0 } else { position * stride };
        low_bits(&self.bytes[start..start + stride])
    }

    /// The element at a row-major position as an integer, sign-extended unless its type is
    /// unsigned or `i1`.
    pub fn int(&self, position: usize) -> i64 {
        extend(self.ty.element(), self.bits(position))
    }

    /// Every element, as [`Self::int`] gives it. This expands a splat.
    pub fn ints(&self) -> impl Iterator<Item = i64> {
        (0..self.ty.element_count().unwrap_or(0) as usize).map(|position| self.int(position))
    }
}

/// How many bytes hold a scalar of `width` bits.
pub(crate) fn scalar_stride(width: u32) -> usize {
    width.div_ceil(8).max(1) as usize
}

/// The low 64 bits of an integer, sign-extended unless its type is unsigned or `i1`.
pub(crate) fn extend(ty: Type, bits: u128) -> i64 {
    let is_signed = !ty.is_unsigned() && !ty.is_bool();
    let spare = if is_signed { 64_u32.saturating_sub(ty.width().unwrap_or(64)) } else { 0 };
    (bits as i64).unbounded_shl(spare).unbounded_shr(spare)
}

pub(crate) fn low_bits(element: &[u8]) -> u128 {
    element.iter().take(16).rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

impl Module {
    /// Stores a blob, or finds an equal one.
    pub fn add_blob(&self, blob: Blob) -> BlobId {
        let Constants { blobs, by_content, .. } = &self.constants;
        let digest = blob.digest();
        let mut table = by_content.lock().unwrap_or_else(PoisonError::into_inner);
        let equal = |&(other, id): &(u64, BlobId)| other == digest && *self.blob(id) == blob;
        if let Some(&(_, id)) = table.find(digest, equal) {
            return id;
        }
        let id = BlobId(blobs.push(blob) as u32);
        table.insert_unique(digest, (digest, id), |entry| entry.0);
        id
    }

    /// A stored blob.
    pub fn blob(&self, id: BlobId) -> &Blob {
        &self.constants.blobs[id.0 as usize]
    }

    /// A `dense<..>` attribute from decoded bytes, which becomes a splat if they allow it.
    pub fn dense(&self, ty: Type, bytes: impl Into<Bytes>) -> Attr {
        let mut bytes: Bytes = bytes.into();
        let stride = Elements::stride(ty.element()).unwrap_or(usize::MAX);
        if stride <= bytes.len() && bytes[stride..] == bytes[..bytes.len() - stride] {
            bytes.truncate(stride);
            if stride <= size_of::<u128>() {
                return Attr::splat(ty, low_bits(&bytes));
            }
        }
        Attr::new(AttrData::Dense { ty, data: DenseData::Blob(self.add_blob(Blob::Raw(bytes))) })
    }

    /// A `dense<..>` attribute of integers, wrapped to the element type of `ty`.
    pub fn dense_ints(&self, ty: Type, values: impl IntoIterator<Item = i64>) -> Attr {
        let width = ty.element().width().expect("an integer element");
        let mask = u128::MAX.unbounded_shr(128_u32.saturating_sub(width));
        let stride = scalar_stride(width);
        let encode = |value: i64| (value as u128 & mask).to_le_bytes().into_iter().take(stride);
        self.dense(ty, values.into_iter().flat_map(encode).collect::<Vec<u8>>())
    }

    /// Whether [`Self::elements`] gives any. This decodes nothing.
    pub fn has_elements(&self, attr: Attr) -> bool {
        matches!(attr.data(), AttrData::Dense { .. }) || self.resource(attr).is_some()
    }

    /// The data of a resource constant, if the module has it and it fills the type.
    fn resource(&self, attr: Attr) -> Option<&Blob> {
        let AttrData::Resource { ty, key } = *attr.data() else { return None };
        let size = ty.element_count()?.checked_mul(Elements::stride(ty.element())? as u64)?;
        Some(&self.constants.resources.get(&key)?.1).filter(|blob| blob.size() as u64 == size)
    }

    /// Decodes a dense or resource constant. An elided resource has no elements.
    pub fn elements(&self, attr: Attr) -> Option<Elements> {
        let ty = attr.ty()?;
        let stride = Elements::stride(ty.element())?;
        let bytes = match *attr.data() {
            AttrData::Dense { data: DenseData::Splat(bits), .. } => {
                bits.to_le_bytes().into_iter().chain(std::iter::repeat(0)).take(stride).collect()
            }
            AttrData::Dense { data: DenseData::Blob(id), .. } => self.blob(id).decode(),
            _ => self.resource(attr)?.decode(),
        };
        Some(Elements { ty, bytes })
    }
}
