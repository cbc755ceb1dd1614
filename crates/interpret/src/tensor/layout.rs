//! Strided views. Slices, transposes, broadcasts and most reshapes change only these.

use std::iter::zip;

use shirr_ir::Shape;

use crate::error::{Result, fault, require, require_extents};

/// Where each element of a shape lies in a buffer. The element count always fits `i64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) offset: i64,
    pub(crate) shape: Shape,
    pub(crate) strides: Shape,
}

/// A strided box within a shape.
#[derive(Clone, Debug)]
pub(crate) struct Slice {
    pub(crate) offsets: Shape,
    pub(crate) sizes: Shape,
    pub(crate) steps: Shape,
}

impl Slice {
    pub(crate) fn contiguous(offsets: &[i64], sizes: &[i64]) -> Self {
        Self { offsets: offsets.into(), sizes: sizes.into(), steps: filled(sizes.len(), 1) }
    }
}

/// A list of `rank` equal integers.
pub(crate) fn filled(rank: usize, value: i64) -> Shape {
    Shape::from_elem(value, rank)
}

/// The number of elements in `shape`, unless an extent is negative or the product overflows.
pub(crate) fn checked_count(shape: &[i64]) -> Result<i64> {
    if let Some(extent) = shape.iter().find(|&&extent| extent < 0) {
        return Err(fault!(Undefined, "expected extents of 0 or more, got {extent}"));
    }
    let product = shape.iter().try_fold(1_i64, |count, &extent| count.checked_mul(extent.max(1)));
    let product = product.ok_or_else(|| fault!(Limit, "has a shape too large: {shape:?}"))?;
    Ok(if shape.contains(&0) { 0 } else { product })
}

/// Steps `index` to the next point of `shape` in row-major order. False after the last.
pub(crate) fn advance(index: &mut [i64], shape: &[i64]) -> bool {
    for (position, &extent) in zip(index, shape).rev() {
        *position += 1;
        if *position < extent {
            return true;
        }
        *position = 0;
    }
    false
}

/// The points of `shape`, in row-major order.
pub(crate) fn points(shape: &[i64]) -> impl Iterator<Item = Shape> + use<> {
    let shape = Shape::from(shape);
    let first = shape.iter().all(|&extent| extent > 0).then(|| filled(shape.len(), 0));
    std::iter::successors(first, move |index| {
        let mut next = index.clone();
        advance(&mut next, &shape).then_some(next)
    })
}

/// The sum of the products of two lists.
pub(crate) fn dot(a: &[i64], b: &[i64]) -> i64 {
    zip(a, b).map(|(a, b)| a * b).sum()
}

impl Layout {
    /// Row-major order, with no gaps.
    pub(crate) fn dense(shape: &[i64]) -> Result<Self> {
        checked_count(shape)?;
        let strides = (1..=shape.len()).map(|inner| shape[inner..].iter().product()).collect();
        Ok(Self { offset: 0, shape: shape.into(), strides })
    }

    /// Every element at position 0.
    pub(crate) fn splat(shape: &[i64]) -> Result<Self> {
        checked_count(shape)?;
        Ok(Self { offset: 0, shape: shape.into(), strides: filled(shape.len(), 0) })
    }

    pub(crate) fn count(&self) -> i64 {
        self.shape.iter().product()
    }

    /// The extent and stride of each dimension along which there is more than one element.
    fn long_dims(&self) -> impl DoubleEndedIterator<Item = (i64, i64)> {
        zip(&self.shape, &self.strides).map(|(&n, &stride)| (n, stride)).filter(|dim| dim.0 > 1)
    }

    pub(crate) fn is_dense(&self) -> bool {
        let step = |next, (extent, stride)| (stride == next).then_some(next * extent);
        self.offset == 0 && self.long_dims().rev().try_fold(1, step).is_some()
    }

    pub(crate) fn is_splat(&self) -> bool {
        self.count() > 0 && self.long_dims().all(|(_, stride)| stride == 0)
    }

    /// The position of one element.
    pub(crate) fn position(&self, index: &[i64]) -> Result<usize> {
        let is_inside = zip(index, &self.shape).all(|(at, &extent)| (0..extent).contains(at));
        require!(
            is_inside && index.len() == self.shape.len(),
            "accesses element {index:?}, which is out of bounds for shape {:?}",
            self.shape
        );
        Ok((self.offset + dot(index, &self.strides)) as usize)
    }

    pub(crate) fn slice(&self, slice: &Slice) -> Result<Self> {
        let (rank, found) = (self.shape.len(), slice.sizes.len());
        require!(rank == found, "expected rank {found} at run time, got rank {rank}");
        let mut view = Self { shape: slice.sizes.clone(), ..self.clone() };
        let is_empty = checked_count(&slice.sizes)? == 0;
        for (dim, &extent) in self.shape.iter().enumerate().filter(|_| !is_empty) {
            let (first, size) = (slice.offsets[dim], slice.sizes[dim]);
            let step = if size > 1 { slice.steps[dim] } else { 0 };
            let last = first.saturating_add((size - 1).saturating_mul(step));
            require!(
                (0..extent).contains(&first) && (0..extent).contains(&last),
                "slices {first}..={last} of dimension {dim}, out of bounds for extent {extent}"
            );
            view.offset += first * self.strides[dim];
            view.strides[dim] *= if size > 1 { step } else { 1 };
        }
        Ok(view)
    }

    /// Dimension `i` of the result is dimension `order[i]` of this.
    pub(crate) fn permute(&self, order: &[i64]) -> Self {
        let pick = |list: &Shape| order.iter().map(|&dim| list[dim as usize]).collect();
        Self { offset: self.offset, shape: pick(&self.shape), strides: pick(&self.strides) }
    }

    /// Repeats the dimensions of extent 1 to reach `shape`.
    pub(crate) fn broadcast(&self, shape: &[i64]) -> Result<Self> {
        checked_count(shape)?;
        let (rank, expected) = (self.shape.len(), shape.len());
        require!(rank == expected, "expected rank {expected} at run time, got rank {rank}");
        let pairs = zip(&self.shape, shape).map(|(&own, &wanted)| (own, wanted));
        require_extents(pairs.filter(|pair| pair.0 != 1))?;
        let strides = zip(&self.shape, &self.strides).map(|(&n, &s)| if n == 1 { 0 } else { s });
        Ok(Self { offset: self.offset, shape: shape.into(), strides: strides.collect() })
    }

    /// The same elements in the same order under another shape, if strides can express that.
    pub(crate) fn reshape(&self, shape: &[i64]) -> Result<Option<Self>> {
        let mut view = Self { offset: self.offset, ..Self::dense(shape)? };
        require_extents([(view.count(), self.count())])?;
        let mut old_dims = self.long_dims().rev();
        // The innermost `left` elements that are not yet given out lie `stride` apart.
        let (mut left, mut stride) = (1, 1);
        for dim in (0..shape.len()).rev().filter(|_| self.count() > 0) {
            while left % shape[dim] != 0 {
                match old_dims.next() {
                    Some(next) if left == 1 => (left, stride) = next,
                    Some((extent, outer)) if outer == left * stride => left *= extent,
                    _ => return Ok(None),
                }
            }
            view.strides[dim] = stride;
            (left, stride) = (left / shape[dim], stride * shape[dim]);
        }
        Ok(Some(view))
    }
}
