//! Conversions between scalar types. Each rounds once, from the exact value.

use crate::rows::Rows;
use crate::{Decoded, FloatKind, Operation, Rounding, ScalarOp, ScalarType, Undefined, Word};

pub(crate) fn is_cast(op: ScalarOp) -> bool {
    (ScalarOp::ExtUI..=ScalarOp::Bitcast).contains(&op)
}

pub(crate) fn apply<W: Word>(operation: &Operation, rows: &mut Rows<W>) {
    use ScalarOp::*;
    let (from, to) = (operation.operands[0], operation.result);
    let (sign, mask) = (W::low(from.sign_bit()), W::low(to.mask()));
    match operation.op {
        ExtUI | TruncI | IndexCastUI | Bitcast => rows.map1(|a| a & mask),
        ExtSI | IndexCast => rows.map1(|a| (a ^ sign).minus(sign) & mask),
        _ => rows.try_map(&|[a, scale, _]| with_floats(operation, a, scale)),
    }
}

fn with_floats(operation: &Operation, bits: u128, scale: u128) -> Result<u128, Undefined> {
    use ScalarOp::*;
    let Operation { op, flags, operands: [from, scale_type, _], result: to } = *operation;
    let value = match from.float() {
        Some(kind) => kind.decode(bits),
        None if op == UIToFP => Decoded::Finite { negative: false, significand: bits, exponent: 0 },
        None => {
            let value = from.signed(bits);
            Decoded::Finite { negative: value < 0, significand: value.unsigned_abs(), exponent: 0 }
        }
    };
    let value = match (op, scale_type.float()) {
        (ScalingExtF, Some(kind)) => scaled(value, kind, scale, 1),
        (ScalingTruncF, Some(kind)) => scaled(value, kind, scale, -1),
        _ => value,
    };
    match to.float() {
        Some(kind) => Ok(kind.encode(value, flags.rounding().unwrap_or_default())),
        None => to_integer(value, to, op == FPToSI).ok_or(Undefined::Poison),
    }
}

/// Multiplies (`direction` 1) or divides (-1) by the power of two that is the scale's exponent.
fn scaled(value: Decoded, kind: FloatKind, scale: u128, direction: i32) -> Decoded {
    let scale = FloatKind::F8E8M0FNU.encode(kind.decode(scale), Rounding::TowardZero);
    match (value, FloatKind::F8E8M0FNU.decode(scale)) {
        (
            Decoded::Finite { negative, significand, exponent },
            Decoded::Finite { exponent: by, .. },
        ) => Decoded::Finite { negative, significand, exponent: exponent + direction * by },
        (_, Decoded::Finite { .. }) => value,
        _ => Decoded::NaN,
    }
}

/// Rounds toward zero; `None` if the result is out of range.
fn to_integer(value: Decoded, ty: ScalarType, is_signed: bool) -> Option<u128> {
    let Decoded::Finite { negative, significand, exponent } = value else { return None };
    let magnitude = match u32::try_from(exponent) {
        Ok(left) => significand.checked_mul(1_u128.checked_shl(left)?)?,
        Err(_) => significand.unbounded_shr(exponent.unsigned_abs()),
    };
    let limit = match (is_signed, negative) {
        (true, true) => ty.sign_bit(),
        (true, false) => ty.mask() >> 1,
        (false, true) => 0,
        (false, false) => ty.mask(),
    };
    let bits = if negative { magnitude.wrapping_neg() } else { magnitude };
    (magnitude <= limit).then_some(bits & ty.mask())
}
