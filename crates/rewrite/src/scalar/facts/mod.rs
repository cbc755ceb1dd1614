//! What is known about a scalar, and how each op carries that from its operands to its result.
//!
//! Facts describe a value unless it is poison. None is ever drawn from an op's flags, nor from the
//! assumption that a shift or a conversion gives no poison, so equal values can share them.

mod floats;
mod ints;

use shirr_scalar::{Flags, FloatKind, Operation, ScalarOp, ScalarType};

pub use floats::FloatFacts;
pub use ints::IntFacts;

/// A set that holds a scalar, or every element of a tensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facts {
    /// Any value of its type.
    #[default]
    Unknown,
    /// The value with these bits.
    Constant(u128),
    /// Some integers.
    Int(IntFacts),
    /// Some floats.
    Float(FloatFacts),
}

/// Whether the analyses and the rules understand `ty`. On other types, constants are only folded.
pub fn is_analysed(ty: ScalarType) -> bool {
    match ty {
        ScalarType::Float(kind) => kind.is_ieee() && kind.width() <= 64,
        _ => (1..=128).contains(&ty.width()),
    }
}

impl Facts {
    /// The integers of type `ty` whose signed value is from `min` to `max`.
    pub fn signed_range(ty: ScalarType, min: i128, max: i128) -> Self {
        IntFacts::any(ty).within_signed(ty, Some((min, max))).finish(ty)
    }

    /// The least facts that cover every one of `values`.
    pub fn covering(ty: ScalarType, values: impl IntoIterator<Item = u128>) -> Self {
        let values = values.into_iter();
        let facts = match ty.float() {
            _ if !is_analysed(ty) => None,
            Some(kind) => values
                .map(|bits| FloatFacts::exactly(kind, bits))
                .reduce(FloatFacts::join)
                .map(|facts| facts.finish(kind)),
            None => values
                .map(|bits| IntFacts::exactly(ty, bits))
                .reduce(IntFacts::join)
                .map(|facts| facts.finish(ty)),
        };
        facts.unwrap_or_default()
    }

    /// What is known of a value that has either these facts or `other`.
    pub fn join(&self, other: &Self, ty: ScalarType) -> Self {
        match ty.float() {
            _ if self == other => *self,
            _ if !is_analysed(ty) => Self::Unknown,
            Some(kind) => self.float(kind).join(other.float(kind)).finish(kind),
            None => self.int(ty).join(other.int(ty)).finish(ty),
        }
    }

    /// What is known of a value that has both these facts and `other`.
    pub fn meet(&self, other: &Self, ty: ScalarType) -> Self {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.meet(*b, ty).finish(ty),
            (Self::Unknown, _) | (_, Self::Constant(_)) => *other,
            _ => *self,
        }
    }

    /// Whether the value with these bits is in the set.
    pub fn admits(&self, ty: ScalarType, bits: u128) -> bool {
        match (self, ty.float()) {
            (Self::Constant(only), _) => *only == bits,
            (Self::Int(facts), _) => facts.admits(ty, bits),
            (Self::Float(facts), Some(kind)) => facts.admits(kind.to_f64(bits)),
            _ => true,
        }
    }

    /// The bits of the value, if there is only one.
    #[inline]
    pub fn constant(&self) -> Option<u128> {
        match *self {
            Self::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    /// The transfer function: what is known of the result of `operation`.
    pub fn of(operation: &Operation, operands: &[&Self]) -> Self {
        let Operation { op, flags, operands: [ty, ..], result } = *operation;
        if operands.iter().all(|operand| operand.constant().is_some()) {
            let bits = [0, 1, 2].map(|at| operands.get(at).and_then(|o| o.constant()).unwrap_or(0));
            return operation.eval(&bits).map_or(Self::Unknown, Self::Constant);
        }
        // A back end may use these flags to give another value.
        let is_loose = flags.intersects(Flags::FAST) || flags.rounding().is_some();
        if is_loose || !is_analysed(ty) || !is_analysed(result) {
            return Self::Unknown;
        }
        match (op, operands) {
            (ScalarOp::Select, [Self::Constant(0), _, chosen])
            | (ScalarOp::Select, [Self::Constant(_), chosen, _]) => **chosen,
            (ScalarOp::Select, [_, a, b]) => a.join(b, result),
            _ if ty.float().or(result.float()).is_some() => floats::transfer(operation, operands),
            _ => ints::transfer(operation, operands),
        }
    }

    fn int(&self, ty: ScalarType) -> IntFacts {
        match *self {
            Self::Int(facts) => facts,
            Self::Constant(bits) => IntFacts::exactly(ty, bits),
            _ => IntFacts::any(ty),
        }
    }

    fn float(&self, kind: FloatKind) -> FloatFacts {
        match *self {
            Self::Float(facts) => facts,
            Self::Constant(bits) => FloatFacts::exactly(kind, bits),
            _ => FloatFacts::ANY,
        }
    }

    fn truth(can_be_false: bool, can_be_true: bool) -> Self {
        if can_be_false == can_be_true { Self::Unknown } else { Self::Constant(can_be_true.into()) }
    }
}
