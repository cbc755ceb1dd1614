//! Floats: a range, and whether the value can be NaN or a negative zero.
//!
//! Rounding is monotonic, so a monotonic op's range comes from evaluating it at the ends of its
//! operands' ranges. Library functions are not correctly rounded, and get only fixed bounds.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use shirr_scalar::{FloatKind, FloatPredicate, Operation, ScalarOp};

use super::{Facts, IntFacts};

const INF: f64 = f64::INFINITY;

/// The floats from `min` to `max`, and perhaps NaN. The range is empty if `min > max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatFacts {
    min: f64,
    max: f64,
    nan: bool,
    /// Whether a zero in the range can be negative.
    negative_zero: bool,
}

// No bound is NaN, and `finish` leaves none that is a negative zero.
impl Eq for FloatFacts {}

impl Hash for FloatFacts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.min.to_bits(), self.max.to_bits(), self.nan, self.negative_zero).hash(state);
    }
}

impl FloatFacts {
    pub(super) const ANY: Self = Self { min: -INF, max: INF, nan: true, negative_zero: true };
    const EMPTY: Self = Self { min: INF, max: -INF, nan: false, negative_zero: false };

    pub(super) fn exactly(kind: FloatKind, bits: u128) -> Self {
        match kind.to_f64(bits) {
            value if value.is_nan() => Self { nan: true, ..Self::EMPTY },
            value => Self {
                min: value,
                max: value,
                nan: false,
                negative_zero: value == 0.0 && value.is_sign_negative(),
            },
        }
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            nan: self.nan || other.nan,
            negative_zero: self.negative_zero || other.negative_zero,
        }
    }

    pub(super) fn admits(&self, value: f64) -> bool {
        match value {
            _ if value.is_nan() => self.nan,
            0.0 if value.is_sign_negative() => self.negative_zero,
            _ => self.spans(value),
        }
    }

    /// Gives the one spelling of the set.
    pub(super) fn finish(self, kind: FloatKind) -> Facts {
        let negative_zero = self.negative_zero && self.spans(0.0);
        let facts = Self { min: self.min + 0.0, max: self.max + 0.0, negative_zero, ..self };
        if facts.min == facts.max && !facts.nan && !negative_zero {
            Facts::Constant(kind.from_f64(facts.min))
        } else if facts == Self::ANY {
            Facts::Unknown
        } else {
            Facts::Float(facts)
        }
    }

    fn spans(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    fn has_numbers(&self) -> bool {
        self.min <= self.max
    }

    fn can_be_infinite(&self) -> bool {
        self.spans(INF) || self.spans(-INF)
    }

    fn can_have_sign(&self) -> bool {
        self.min < 0.0 || self.negative_zero
    }
}

/// The results of `operation` at each pair of ends. If one is NaN, nothing bounds the rest.
fn corners(operation: &Operation, from: FloatKind, a: FloatFacts, b: FloatFacts) -> FloatFacts {
    let (Some(to), false) =
        (operation.result.float(), a == FloatFacts::ANY || b == FloatFacts::ANY)
    else {
        return FloatFacts::ANY;
    };
    let pairs = [(a.min, b.min), (a.max, b.max), (a.min, b.max), (a.max, b.min)];
    let results = pairs[..2 * operation.op.arity()].iter().map(|&(a, b)| {
        let result = operation.eval(&[from.from_f64(a), from.from_f64(b)]);
        result.map_or(FloatFacts::ANY, |bits| FloatFacts::exactly(to, bits))
    });
    let range = results.fold(FloatFacts::EMPTY, FloatFacts::join);
    if range.nan { FloatFacts::ANY } else { FloatFacts { nan: a.nan || b.nan, ..range } }
}

pub(super) fn transfer(operation: &Operation, operands: &[&Facts]) -> Facts {
    use ScalarOp::*;
    let Operation { op, operands: [source, ..], result, .. } = *operation;
    let Some(from) = source.float() else { return from_integer(operation, operands[0]) };
    let a = operands[0].float(from);
    let b = operands.get(1).map_or(a, |facts| facts.float(from));
    let Some(to) = result.float() else { return to_integer(operation, from, a, b) };
    let range = || corners(operation, from, a, b);
    let either_sign = a.can_have_sign() || b.can_have_sign();
    let facts = match op {
        AddF => FloatFacts { negative_zero: a.negative_zero && b.negative_zero, ..range() },
        SubF => FloatFacts { negative_zero: a.negative_zero, ..range() },
        MulF => {
            let vanishes = |a: FloatFacts, b: FloatFacts| a.spans(0.0) && b.can_be_infinite();
            let range = range();
            let nan = range.nan || vanishes(a, b) || vanishes(b, a);
            FloatFacts { nan, negative_zero: either_sign, ..range }
        }
        DivF if !b.spans(0.0) => FloatFacts { negative_zero: either_sign, ..range() },
        Ceil | Floor | Round | RoundEven | Trunc | TruncF => {
            FloatFacts { negative_zero: either_sign, ..range() }
        }
        Sqrt => FloatFacts { negative_zero: a.negative_zero, ..range() },
        ExtF => a,
        NegF => FloatFacts { min: -a.max, max: -a.min, negative_zero: true, ..a },
        AbsF => FloatFacts {
            min: a.min.max(-a.max).max(0.0),
            max: a.max.max(-a.min),
            negative_zero: false,
            ..a
        },
        MaximumF | MinimumF | MaxNumF | MinNumF => extremum(op, a, b),
        Exp | Exp2 | Erfc => FloatFacts { min: 0.0, max: INF, negative_zero: false, ..a },
        Tanh | Erf => FloatFacts { min: -1.0, max: 1.0, negative_zero: true, ..a },
        Sin | Cos => FloatFacts {
            min: -1.0,
            max: 1.0,
            nan: a.nan || a.can_be_infinite(),
            negative_zero: true,
        },
        _ => FloatFacts::ANY,
    };
    facts.finish(to)
}

fn extremum(op: ScalarOp, a: FloatFacts, b: FloatFacts) -> FloatFacts {
    use ScalarOp::*;
    let pick = if matches!(op, MaximumF | MaxNumF) { f64::max } else { f64::min };
    let both = FloatFacts { min: pick(a.min, b.min), max: pick(a.max, b.max), ..a.join(b) };
    let wins = |a: FloatFacts, b: FloatFacts| a.negative_zero && b.can_have_sign();
    match op {
        MaximumF => FloatFacts { negative_zero: wins(a, b) || wins(b, a), ..both },
        MinimumF => both,
        // A NaN lets the other operand through, and either of two zeros may be chosen.
        _ => {
            let passed = |other: FloatFacts, it| if other.nan { it } else { FloatFacts::EMPTY };
            FloatFacts { nan: a.nan && b.nan, ..both.join(passed(a, b)).join(passed(b, a)) }
        }
    }
}

fn from_integer(operation: &Operation, operand: &Facts) -> Facts {
    let (ty, facts) = (operation.operands[0], operand.int(operation.operands[0]));
    let (kind, (least, greatest)) = match (operation.op, operation.result.float()) {
        (ScalarOp::SIToFP, Some(kind)) => {
            (kind, (ty.wrap(facts.signed.0), ty.wrap(facts.signed.1)))
        }
        (ScalarOp::UIToFP, Some(kind)) => (kind, facts.unsigned),
        _ => return Facts::Unknown,
    };
    let end =
        |bits| operation.eval(&[bits]).map_or(FloatFacts::ANY, |b| FloatFacts::exactly(kind, b));
    end(least).join(end(greatest)).finish(kind)
}

fn to_integer(operation: &Operation, from: FloatKind, a: FloatFacts, b: FloatFacts) -> Facts {
    use ScalarOp::*;
    let (ty, any) = (operation.result, IntFacts::any(operation.result));
    let end = |value| operation.eval(&[from.from_f64(value)]).ok().filter(|_| !a.nan);
    let ends = || end(a.min).zip(end(a.max));
    let facts = match operation.op {
        CmpF(predicate) => return compare(predicate, a, b),
        IsNaN => return Facts::truth(a.has_numbers(), a.nan),
        IsInf => return Facts::truth(true, a.can_be_infinite()),
        IsFinite => return Facts::truth(a.nan || a.can_be_infinite(), true),
        FPToSI => any.within_signed(ty, ends().map(|(min, max)| (ty.signed(min), ty.signed(max)))),
        FPToUI => any.within_unsigned(ty, ends()),
        // A negative zero has the bits of the least signed integer.
        Bitcast if !a.negative_zero => {
            any.within_signed(ty, Some((any.signed.0 + 1, any.signed.1)))
        }
        _ => any,
    };
    facts.finish(ty)
}

fn compare(predicate: FloatPredicate, a: FloatFacts, b: FloatFacts) -> Facts {
    let are_numbers = a.has_numbers() && b.has_numbers();
    let orders = [
        (are_numbers && a.min < b.max, Some(Ordering::Less)),
        (are_numbers && a.min <= b.max && b.min <= a.max, Some(Ordering::Equal)),
        (are_numbers && a.max > b.min, Some(Ordering::Greater)),
        (a.nan || b.nan, None),
    ];
    let can_be = |truth| orders.iter().any(|&(can, order)| can && predicate.holds(order) == truth);
    Facts::truth(can_be(false), can_be(true))
}
