//! Affine expressions, maps and integer sets.

mod simplify;

use std::ops::{Add, Mul, Sub};

use smallvec::SmallVec;

use crate::intern::interned;

/// An affine operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "variants carry MLIR's names")]
pub enum AffineOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

impl AffineOp {
    /// How the operator is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// The operator's value, unless it overflows, divides by zero or has a modulus below 1.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let inexact = || a.checked_rem(b).map(|rest| rest != 0);
        match self {
            Self::Add => a.checked_add(b),
            Self::Mul => a.checked_mul(b),
            Self::Mod => (b > 0).then(|| a.rem_euclid(b)),
            Self::FloorDiv => Some(a.checked_div(b)? - i64::from(inexact()? && (a < 0) != (b < 0))),
            Self::CeilDiv => Some(a.checked_div(b)? + i64::from(inexact()? && (a < 0) == (b < 0))),
        }
    }
}

/// The structure of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "variants carry MLIR's names")]
pub enum AffineKind {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(AffineOp, AffineExpr, AffineExpr),
}

interned! {
    /// An interned affine expression. `+`, `-` and `*` take expressions or integers.
    AffineExpr(AffineKind)
}

impl AffineExpr {
    fn new(kind: AffineKind) -> Self {
        Self::intern_with(kind, AffineKind::eq, |kind| kind)
    }

    /// The expression's structure.
    #[inline]
    pub fn kind(self) -> AffineKind {
        *self.value()
    }

    /// `d<position>`.
    pub fn dim(position: usize) -> Self {
        Self::new(AffineKind::Dim(position as u32))
    }

    /// `s<position>`.
    pub fn symbol(position: usize) -> Self {
        Self::new(AffineKind::Symbol(position as u32))
    }

    /// A constant.
    pub fn constant(value: i64) -> Self {
        Self::new(AffineKind::Constant(value))
    }

    /// `self floordiv divisor`.
    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOp::FloorDiv, self, divisor.into())
    }

    /// `self ceildiv divisor`.
    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOp::CeilDiv, self, divisor.into())
    }

    /// `self mod modulus`.
    pub fn modulo(self, modulus: impl Into<Self>) -> Self {
        Self::binary(AffineOp::Mod, self, modulus.into())
    }

    /// The position of a bare dimension.
    #[inline]
    pub fn as_dim(self) -> Option<usize> {
        match self.kind() {
            AffineKind::Dim(position) => Some(position as usize),
            _ => None,
        }
    }

    /// The value of a constant.
    #[inline]
    pub fn as_constant(self) -> Option<i64> {
        match self.kind() {
            AffineKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Whether dimension `position` appears.
    pub fn uses_dim(self, position: usize) -> bool {
        match self.kind() {
            AffineKind::Binary(_, a, b) => a.uses_dim(position) || b.uses_dim(position),
            _ => self.as_dim() == Some(position),
        }
    }

    /// The value at a point, unless an operator has none or an input is missing.
    pub fn eval(self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind() {
            AffineKind::Dim(position) => dims.get(position as usize).copied(),
            AffineKind::Symbol(position) => symbols.get(position as usize).copied(),
            AffineKind::Constant(value) => Some(value),
            AffineKind::Binary(op, a, b) => {
                op.apply(a.eval(dims, symbols)?, b.eval(dims, symbols)?)
            }
        }
    }

    /// Replaces dimensions and symbols by position; those past the end of a list stay.
    pub fn substitute(self, dims: &[Self], symbols: &[Self]) -> Self {
        match self.kind() {
            AffineKind::Dim(position) => *dims.get(position as usize).unwrap_or(&self),
            AffineKind::Symbol(position) => *symbols.get(position as usize).unwrap_or(&self),
            AffineKind::Constant(_) => self,
            AffineKind::Binary(op, a, b) => {
                Self::binary(op, a.substitute(dims, symbols), b.substitute(dims, symbols))
            }
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl<T: Into<AffineExpr>> Add<T> for AffineExpr {
    type Output = Self;
    fn add(self, other: T) -> Self {
        Self::binary(AffineOp::Add, self, other.into())
    }
}

impl<T: Into<AffineExpr>> Mul<T> for AffineExpr {
    type Output = Self;
    fn mul(self, other: T) -> Self {
        Self::binary(AffineOp::Mul, self, other.into())
    }
}

impl<T: Into<AffineExpr>> Sub<T> for AffineExpr {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        self + other.into() * -1
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct MapData {
    dims: usize,
    symbols: usize,
    results: SmallVec<[AffineExpr; 8]>,
}

interned! {
    /// An interned affine map.
    AffineMap(MapData)
}

impl AffineMap {
    /// Interns a map.
    pub fn new(dims: usize, symbols: usize, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        let data = MapData { dims, symbols, results: results.into_iter().collect() };
        Self::intern_with(data, MapData::eq, |data| data)
    }

    /// The map whose results are the dimensions at `positions`.
    pub fn from_dims(dims: usize, positions: impl IntoIterator<Item = usize>) -> Self {
        Self::new(dims, 0, positions.into_iter().map(AffineExpr::dim))
    }

    /// `(d0, .., dn) -> (d0, .., dn)`.
    pub fn identity(dims: usize) -> Self {
        Self::from_dims(dims, 0..dims)
    }

    /// The number of dimensions.
    #[inline]
    pub fn dims(self) -> usize {
        self.value().dims
    }

    /// The number of symbols.
    #[inline]
    pub fn symbols(self) -> usize {
        self.value().symbols
    }

    /// The result expressions.
    #[inline]
    pub fn results(self) -> &'static [AffineExpr] {
        &self.value().results
    }

    /// Whether each result is the dimension at its own position, and none is left out.
    pub fn is_identity(self) -> bool {
        self.results().iter().map(|result| result.as_dim()).eq((0..self.dims()).map(Some))
    }

    /// Whether the results are distinct bare dimensions.
    pub fn is_projected_permutation(self) -> bool {
        let mut seen: SmallVec<[bool; 16]> = smallvec::smallvec![false; self.dims()];
        let mut is_new =
            |position| seen.get_mut(position).is_some_and(|s| !std::mem::replace(s, true));
        self.symbols() == 0 && self.results().iter().all(|r| r.as_dim().is_some_and(&mut is_new))
    }

    /// Whether the results are all the dimensions, in some order.
    pub fn is_permutation(self) -> bool {
        self.results().len() == self.dims() && self.is_projected_permutation()
    }

    /// The map that applies `inner` first, and this map to its results.
    pub fn compose(self, inner: Self) -> Self {
        let results = self.results().iter().map(|result| result.substitute(inner.results(), &[]));
        Self::new(inner.dims(), self.symbols().max(inner.symbols()), results)
    }

    /// The map from the results back to the dimensions, if each dimension is some result.
    pub fn inverse(self) -> Option<Self> {
        let position = |dim| self.results().iter().position(|result| result.as_dim() == Some(dim));
        let positions: Option<SmallVec<[_; 8]>> = (0..self.dims()).map(position).collect();
        Some(Self::from_dims(self.results().len(), positions?))
    }
}

/// The points at which each result of `constraints` is zero, or at least zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// The constrained expressions.
    pub constraints: AffineMap,
    /// For each expression, whether it must equal zero.
    pub is_equality: Vec<bool>,
}
