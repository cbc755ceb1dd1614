//! Tensors: shared buffers seen through strided layouts, and copied on write.

mod buffer;
mod encode;
mod layout;
mod text;

use std::sync::Arc;

pub use buffer::MAX_ELEMENTS;
pub(crate) use buffer::{Buffer, Element, Taint, Words, with_words};
pub(crate) use layout::{Layout, Slice, advance, checked_count, dot, filled, points};
use shirr_ir::{Shape, Type};
use shirr_scalar::ScalarType;
pub(crate) use text::show_element;

use crate::error::{Result, fault, require, require_shape};
use crate::kernel::copy;

/// A tensor of integers or floats. A scalar is a tensor of rank 0. Cloning one is cheap.
///
/// `Display` and `FromStr` use the form `2x2xi8=1,2,3,4`. Two tensors are equal if their shapes,
/// types and bits are, except that any NaN equals any NaN.
#[derive(Clone)]
pub struct Tensor {
    element: Type,
    pub(crate) layout: Layout,
    pub(crate) buffer: Arc<Buffer>,
}

/// The type that the interpreter computes on for elements of type `element`.
pub(crate) fn scalar_type(element: Type) -> Result<ScalarType> {
    element.scalar().filter(|scalar| scalar.width() <= 128).ok_or_else(|| {
        fault!(Unsupported, "has values of type {element}, which cannot be interpreted")
    })
}

impl Tensor {
    /// A tensor from each element's bits, in row-major order. Missing elements are zero.
    pub fn new(element: Type, shape: &[i64], bits: impl IntoIterator<Item = u128>) -> Result<Self> {
        let mask = scalar_type(element)?.mask();
        Self::collect(element, shape, bits.into_iter().map(|bits| (bits & mask).into()))
    }

    /// A tensor whose elements all have these bits. It is never expanded just to be read.
    pub fn splat(element: Type, shape: &[i64], bits: u128) -> Result<Self> {
        Self::repeat(element, shape, (bits & scalar_type(element)?.mask()).into())
    }

    /// A tensor whose contents no result may depend on, as from `tensor.empty`.
    pub fn undefined(element: Type, shape: &[i64]) -> Result<Self> {
        Self::repeat(element, shape, Element::undefined(None))
    }

    pub(crate) fn repeat(element: Type, shape: &[i64], value: Element) -> Result<Self> {
        Ok(Self::collect(element, &[], [value])?.view(Layout::splat(shape)?))
    }

    pub(crate) fn zeroed(element: Type, shape: &[i64]) -> Result<Self> {
        let layout = Layout::dense(shape)?;
        let buffer = Buffer::zeroed(scalar_type(element)?.width(), layout.count())?;
        Ok(Self { element, layout, buffer: Arc::new(buffer) })
    }

    pub(crate) fn collect(
        element: Type,
        shape: &[i64],
        values: impl IntoIterator<Item = Element>,
    ) -> Result<Self> {
        let mut tensor = Self::zeroed(element, shape)?;
        let buffer = Arc::make_mut(&mut tensor.buffer);
        (0..buffer.len()).zip(values).for_each(|(position, value)| buffer.set(position, value));
        Ok(tensor)
    }

    /// The elements' type.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The elements' type, without signedness.
    pub fn scalar_type(&self) -> ScalarType {
        self.element.scalar().expect("constructors check the element type")
    }

    /// The extents.
    pub fn shape(&self) -> &[i64] {
        &self.layout.shape
    }

    /// The number of elements.
    pub fn count(&self) -> i64 {
        self.layout.count()
    }

    /// The static tensor type of this value.
    pub fn ty(&self) -> Type {
        Type::tensor(self.shape(), self.element)
    }

    /// Each element's bits, in row-major order; `None` for poison and uninitialised elements.
    pub fn bits(&self) -> impl Iterator<Item = Option<u128>> {
        self.elements().map(|element| (!element.taint.is_set()).then_some(element.bits))
    }

    /// The bits of every element, if the tensor is held as one defined value.
    pub fn as_splat(&self) -> Option<u128> {
        self.layout.is_splat().then(|| self.bits().next()?)?
    }

    /// Whether no element is poison or uninitialised.
    pub fn is_defined(&self) -> bool {
        !self.first_taint().is_set()
    }

    /// The same elements in the same order, under another shape.
    pub fn reshape(&self, shape: &[i64]) -> Result<Self> {
        match self.layout.reshape(shape)? {
            Some(layout) => Ok(self.view(layout)),
            None => Ok(self.clone().into_dense()?.view(Layout::dense(shape)?)),
        }
    }

    /// The tensor whose dimension `i` is dimension `order[i]` of this one.
    pub fn transpose(&self, order: &[i64]) -> Result<Self> {
        let rank = self.shape().len();
        let is_permutation = order.len() == rank && (0..rank as i64).all(|d| order.contains(&d));
        require!(is_permutation, "expected a permutation of {rank} dimensions, got {order:?}");
        Ok(self.view(self.layout.permute(order)))
    }

    /// The same bits, read as another type of the same width.
    pub fn bitcast(self, element: Type) -> Result<Self> {
        if element != self.element && scalar_type(element)?.width() != self.scalar_type().width() {
            return Err(fault!(Unsupported, "cannot read {} as {element}", self.element));
        }
        Ok(Self { element, ..self })
    }

    pub(crate) fn view(&self, layout: Layout) -> Self {
        Self { element: self.element, layout, buffer: self.buffer.clone() }
    }

    /// Like [`Self::view`], but a buffer that was not shared stays so, and can be written in place.
    pub(crate) fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    pub(crate) fn slice(&self, slice: &Slice) -> Result<Self> {
        Ok(self.view(self.layout.slice(slice)?))
    }

    pub(crate) fn broadcast(&self, shape: &[i64]) -> Result<Self> {
        Ok(self.view(self.layout.broadcast(shape)?))
    }

    pub(crate) fn get(&self, index: &[i64]) -> Result<Element> {
        Ok(self.buffer.get(self.layout.position(index)?))
    }

    pub(crate) fn elements(&self) -> impl Iterator<Item = Element> {
        let Layout { offset, shape, strides } = &self.layout;
        let (is_dense, mut index) = (self.layout.is_dense(), filled(shape.len(), 0));
        (0..self.count()).map(move |mut position| {
            if !is_dense {
                position = offset + dot(&index, strides);
                advance(&mut index, shape);
            }
            self.buffer.get(position as usize)
        })
    }

    /// The elements as signed integers, for a tensor of indices or extents.
    pub(crate) fn indices(&self) -> Result<Shape> {
        self.first_taint().forbid("takes an index from")?;
        let (dense, ty) = (self.clone().into_dense()?, self.scalar_type());
        let is_unsigned = self.element.is_unsigned();
        let value = |bits| if is_unsigned { bits as i64 } else { ty.signed(bits) as i64 };
        Ok(dense.elements().map(|element| value(element.bits)).collect())
    }

    /// Tensors of one shape, cut to extent 1 along the dimensions in which all only repeat.
    pub(crate) fn without_common_repeats<const N: usize>(tensors: [&Self; N]) -> [Self; N] {
        let repeats = |dim: usize| tensors.iter().all(|tensor| tensor.layout.strides[dim] == 0);
        let extent = |(dim, &n): (usize, &i64)| if repeats(dim) { n.min(1) } else { n };
        let shape: Shape = tensors[0].shape().iter().enumerate().map(extent).collect();
        tensors.map(|tensor| tensor.view(Layout { shape: shape.clone(), ..tensor.layout.clone() }))
    }

    pub(crate) fn first_taint(&self) -> Taint {
        if self.buffer.taints.is_empty() {
            return Taint::NONE;
        }
        let [distinct] = Self::without_common_repeats([self]);
        distinct.elements().map(|element| element.taint).find(|t| t.is_set()).unwrap_or_default()
    }

    /// This tensor in row-major order, in a buffer that holds nothing else.
    pub(crate) fn into_dense(self) -> Result<Self> {
        if self.layout.is_dense() && self.count() == self.buffer.len() as i64 {
            return Ok(Self { layout: Layout::dense(self.shape())?, ..self });
        }
        let mut dense = Self::zeroed(self.element, self.shape())?;
        dense.write(&dense.layout.clone(), &self)?;
        Ok(dense)
    }

    /// Copies `source` to the part of this tensor's buffer that `place` describes.
    pub(crate) fn write(&mut self, place: &Layout, source: &Self) -> Result<()> {
        require_shape(source.shape(), &place.shape)?;
        copy(source, Arc::make_mut(&mut self.buffer), place)
    }

    /// This tensor under `shape`, which may differ from its own only by extents of 1.
    pub(crate) fn with_unit_dims(&self, shape: &[i64]) -> Result<Self> {
        let long = |shape: &[i64]| shape.iter().copied().filter(|&n| n != 1).collect::<Shape>();
        if self.shape().len() == shape.len() {
            require_shape(self.shape(), shape)?;
        }
        require_shape(&long(self.shape()), &long(shape))?;
        self.reshape(shape)
    }

    /// This tensor with a slice replaced by `source`, which may lack dimensions of extent 1.
    pub(crate) fn insert(self, slice: &Slice, source: &Self) -> Result<Self> {
        let (source, mut result) = (source.with_unit_dims(&slice.sizes)?, self.into_dense()?);
        result.write(&result.layout.slice(slice)?, &source)?;
        Ok(result)
    }

    /// Surrounds the tensor with `value`. A negative amount of padding crops instead.
    pub(crate) fn pad(&self, low: &[i64], high: &[i64], value: Element) -> Result<Self> {
        let shape = self.padded_shape(low, high)?;
        let is_all_value = self.as_splat() == Some(value.bits) && !value.taint.is_set();
        let background = Self::repeat(self.element, &shape, value)?;
        if is_all_value { Ok(background) } else { self.pad_with(low, background) }
    }

    pub(crate) fn padded_shape(&self, low: &[i64], high: &[i64]) -> Result<Shape> {
        let (rank, found) = (low.len(), self.shape().len());
        require!(rank == found, "expected rank {rank} at run time, got rank {found}");
        let extent =
            |dim: usize| self.shape()[dim].saturating_add(low[dim]).saturating_add(high[dim]);
        Ok((0..rank).map(extent).collect())
    }

    /// Places the tensor in `background` at `low`, dropping whatever falls outside.
    pub(crate) fn pad_with(&self, low: &[i64], background: Self) -> Result<Self> {
        let skipped: Shape = low.iter().map(|&low| low.saturating_neg().max(0)).collect();
        let start: Shape = low.iter().map(|&low| low.max(0)).collect();
        let kept = |dim: usize| {
            (self.shape()[dim] - skipped[dim]).min(background.shape()[dim] - start[dim]).max(0)
        };
        let sizes: Shape = (0..low.len()).map(kept).collect();
        let inner = self.slice(&Slice::contiguous(&skipped, &sizes))?;
        if *sizes == *background.shape() {
            return Ok(inner);
        }
        background.insert(&Slice::contiguous(&start, &sizes), &inner)
    }

    /// Joins tensors along one dimension.
    pub(crate) fn concat(parts: &[Self], axis: usize) -> Result<Self> {
        let mut shape = Shape::from(parts[0].shape());
        require!(parts.iter().all(|part| axis < part.shape().len()), "has no dimension {axis}");
        shape[axis] = parts.iter().fold(0, |sum, part| part.shape()[axis].saturating_add(sum));
        let (mut whole, mut start) =
            (Self::zeroed(parts[0].element, &shape)?, filled(shape.len(), 0));
        for part in parts {
            shape[axis] = part.shape()[axis];
            whole = whole.insert(&Slice::contiguous(&start, &shape), part)?;
            start[axis] += shape[axis];
        }
        Ok(whole)
    }
}

/// Whether two values of type `ty` count as the same: equal bits, or both NaN.
pub(crate) fn same_value(ty: ScalarType, a: u128, b: u128) -> bool {
    a == b || ty.float().is_some_and(|kind| kind.is_nan(a) && kind.is_nan(b))
}

impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        let ty = self.scalar_type();
        let same = |pair: (Option<u128>, Option<u128>)| match pair {
            (Some(a), Some(b)) => same_value(ty, a, b),
            (a, b) => a == b,
        };
        if self.ty() != other.ty() {
            return false;
        }
        let [a, b] = Self::without_common_repeats([self, other]);
        a.bits().zip(b.bits()).all(same)
    }
}
