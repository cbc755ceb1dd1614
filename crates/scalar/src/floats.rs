//! Float arithmetic.
//!
//! Formats of up to 64 bits compute in `f64` and round the result. That has more than twice the
//! precision of the narrower ones, so `+ - * /` and `sqrt` stay correctly rounded. Library
//! functions come from `libm`, and every NaN result is the same, so no result depends on the host.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float, Round as Mode};

use crate::rows::Rows;
use crate::{
    Decoded, Flags, FloatKind, FloatPredicate, Operation, Part, ScalarOp, ScalarType, Undefined,
    Word,
};

pub(crate) fn apply<W: Word>(operation: &Operation, kind: FloatKind, rows: &mut Rows<W>) {
    use ScalarOp::*;
    let sign = W::low(ScalarType::Float(kind).sign_bit());
    let magnitude = sign.minus(W::from(true));
    let mut test = |f: &dyn Fn(u128) -> bool| rows.try_map(&|[a, ..]| Ok(f(a).into()));
    match (operation.op, kind) {
        (IsNaN, _) => test(&|a| kind.is_nan(a)),
        (IsInf, _) => test(&|a| matches!(kind.decode(a), Decoded::Infinite { .. })),
        (IsFinite, _) => test(&|a| matches!(kind.decode(a), Decoded::Finite { .. })),
        (IsNormal, _) => test(&|a| kind.is_normal(a)),
        (NegF, _) if kind.is_ieee() => rows.map1(|a| a ^ sign),
        (AbsF, _) if kind.is_ieee() => rows.map1(|a| a & magnitude),
        (CopySign, _) if kind.is_ieee() => rows.map2(|a, b| (a & magnitude) | (b & sign)),
        (op, FloatKind::F80) => rows.try_map(&|operands| wide::<X87DoubleExtended>(op, operands)),
        (op, FloatKind::F128) => rows.try_map(&|operands| wide::<Quad>(op, operands)),
        (_, FloatKind::F32) => common(operation, || FloatKind::F32, rows),
        _ => common(operation, || kind, rows),
    }
}

/// The ops that get a loop of their own. `kind` is a closure so that it can be a constant.
fn common<W: Word>(operation: &Operation, kind: impl Fn() -> FloatKind, rows: &mut Rows<W>) {
    use ScalarOp::*;
    let get = |word: W| kind().to_f64(word.into());
    let put = |value: f64| W::low(kind().from_f64(value));
    match operation.op {
        AddF => rows.map2(|a, b| put(get(a) + get(b))),
        SubF => rows.map2(|a, b| put(get(a) - get(b))),
        MulF => rows.map2(|a, b| put(get(a) * get(b))),
        DivF => rows.map2(|a, b| put(get(a) / get(b))),
        MaximumF => rows.map2(|a, b| put(maximum(get(a), get(b)))),
        MinimumF => rows.map2(|a, b| put(minimum(get(a), get(b)))),
        CmpF(predicate) => rows.map2(|a, b| predicate.holds(get(a).partial_cmp(&get(b))).into()),
        _ => rows.try_map(&|operands| slow(operation, kind(), operands)),
    }
}

/// The greater operand, where NaN wins and -0 is below +0.
#[inline]
fn maximum(a: f64, b: f64) -> f64 {
    let tied = f64::from_bits(a.to_bits() & b.to_bits());
    let greater = if a > b || a.is_nan() { a } else { b };
    if a == b { tied } else { greater }
}

#[inline]
fn minimum(a: f64, b: f64) -> f64 {
    -maximum(-a, -b)
}

fn slow(operation: &Operation, kind: FloatKind, operands: [u128; 3]) -> Result<u128, Undefined> {
    use ScalarOp::*;
    let [a, b, c] = operands.map(|bits| kind.to_f64(bits));
    let rounded = |value: f64| kind.to_f64(kind.from_f64(value));
    let value = match operation.op {
        NegF => -a,
        AbsF => a.abs(),
        CopySign => a.copysign(b),
        RemF => libm::fmod(a, b),
        MaxNumF | MinNumF if a.is_nan() => b,
        MaxNumF | MinNumF if b.is_nan() => a,
        MaxNumF => maximum(a, b),
        MinNumF => minimum(a, b),
        ClampF if b > c => return Err(Undefined::Poison),
        ClampF => maximum(minimum(a, c), b),
        Fma if kind == FloatKind::F32 => libm::fmaf(a as f32, b as f32, c as f32).into(),
        Fma => libm::fma(a, b, c),
        Ceil => a.ceil(),
        Floor => a.floor(),
        Round => a.round(),
        RoundEven => a.round_ties_even(),
        Trunc => a.trunc(),
        Sqrt => a.sqrt(),
        // Compiled code rounds the root before it divides.
        Rsqrt => 1.0 / rounded(a.sqrt()),
        Cbrt => libm::cbrt(a),
        PowF => libm::pow(a, b),
        FPowI => integer_power(a, operation.operands[1].signed(operands[1]), rounded),
        Exp => libm::exp(a),
        Exp2 => libm::exp2(a),
        ExpM1 => libm::expm1(a),
        Log => libm::log(a),
        Log2 => libm::log2(a),
        Log10 => libm::log10(a),
        Log1p => libm::log1p(a),
        Sin | SinCos(Part::First) => libm::sin(a),
        Cos | SinCos(Part::Second) => libm::cos(a),
        Tan => libm::tan(a),
        Asin => libm::asin(a),
        Acos => libm::acos(a),
        Atan => libm::atan(a),
        Atan2 => libm::atan2(a, b),
        Sinh => libm::sinh(a),
        Cosh => libm::cosh(a),
        Tanh => libm::tanh(a),
        Asinh => libm::asinh(a),
        Acosh => libm::acosh(a),
        Atanh => libm::atanh(a),
        Erf => libm::erf(a),
        Erfc => libm::erfc(a),
        _ => return Err(Undefined::Unsupported),
    };
    Ok(kind.from_f64(value))
}

/// Repeated squaring with a rounding at each step, as in compiled code.
fn integer_power(mut base: f64, exponent: i128, rounded: impl Fn(f64) -> f64) -> f64 {
    let (mut power, mut remaining) = (1.0, exponent.unsigned_abs());
    while remaining != 0 {
        if remaining & 1 == 1 {
            power = rounded(power * base);
        }
        base = rounded(base * base);
        remaining >>= 1;
    }
    if exponent < 0 { 1.0 / power } else { power }
}

/// The basic ops on the formats that `f64` cannot hold.
fn wide<F: Float>(op: ScalarOp, operands: [u128; 3]) -> Result<u128, Undefined> {
    use ScalarOp::*;
    let [a, b, c] = operands.map(F::from_bits);
    let value = match op {
        AddF => (a + b).value,
        SubF => (a - b).value,
        MulF => (a * b).value,
        DivF => (a / b).value,
        RemF => (a % b).value,
        Fma => a.mul_add(b, c).value,
        MaxNumF | MinNumF if a.is_nan() => b,
        MaxNumF | MinNumF if b.is_nan() => a,
        MaximumF | MaxNumF => a.maximum(b),
        MinimumF | MinNumF => a.minimum(b),
        Ceil => a.round_to_integral(Mode::TowardPositive).value,
        Floor => a.round_to_integral(Mode::TowardNegative).value,
        Round => a.round_to_integral(Mode::NearestTiesToAway).value,
        RoundEven => a.round_to_integral(Mode::NearestTiesToEven).value,
        Trunc => a.round_to_integral(Mode::TowardZero).value,
        CmpF(predicate) => return Ok(predicate.holds(a.partial_cmp(&b)).into()),
        _ => return Err(Undefined::Unsupported),
    };
    Ok(if value.is_nan() { F::NAN } else { value }.to_bits())
}

impl FloatPredicate {
    /// Whether the predicate is true of operands in this order; `None` if either is NaN.
    #[inline]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        use FloatPredicate::*;
        match order {
            Some(Ordering::Less) => matches!(self, Olt | Ole | One | Ord | Ult | Ule | Une | True),
            Some(Ordering::Equal) => matches!(self, Oeq | Oge | Ole | Ord | Ueq | Uge | Ule | True),
            Some(Ordering::Greater) => {
                matches!(self, Ogt | Oge | One | Ord | Ugt | Uge | Une | True)
            }
            None => self >= Ueq,
        }
    }
}

/// Whether an `nnan` or `ninf` flag is untrue of these values.
pub(crate) fn breaks_promise(operation: &Operation, operands: [u128; 3], result: u128) -> bool {
    let operands = operation.operands.into_iter().zip(operands).take(operation.op.arity());
    let mut values = operands.chain([(operation.result, result)]);
    values.any(|(ty, bits)| match ty.float().map(|kind| kind.decode(bits)) {
        Some(Decoded::NaN) => operation.flags.contains(Flags::NNAN),
        Some(Decoded::Infinite { .. }) => operation.flags.contains(Flags::NINF),
        _ => false,
    })
}
