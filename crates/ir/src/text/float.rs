//! MLIR's spelling of floats.
//!
//! A value prints with six digits if those read back the same, else with enough digits for its
//! format, else as hex bits. The digits are not the correctly rounded ones: MLIR first truncates
//! the exact value to about the length it wants, and byte-identical output has to do the same.

use num_bigint::BigUint;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use shirr_scalar::Decoded;

use crate::FloatKind;

/// A fraction just above log2(10): bits for each decimal digit.
const BITS_PER_DIGIT: (u64, u64) = (196, 59);

/// The most zeros that plain notation may add before scientific notation takes over.
const MAX_PADDING: i64 = 3;

/// The text of a float.
pub fn spell(kind: FloatKind, bits: u128) -> String {
    decimal(kind, bits).unwrap_or_else(|| format!("0x{bits:X}"))
}

fn decimal(kind: FloatKind, bits: u128) -> Option<String> {
    let Decoded::Finite { negative, significand, exponent } = kind.decode(bits) else {
        return None;
    };
    // Decimal text is read through `f64`, so what that cannot hold would not come back.
    if kind.from_f64(kind.to_f64(bits)) != bits {
        return None;
    }
    let sign = if negative { "-" } else { "" };
    if significand == 0 {
        return Some(format!("{sign}0.000000e+00"));
    }

    let (exact, scale) = exact_decimal(significand, exponent);
    let (digits, point) = round(&exact, scale, 6);
    let short = format!("{sign}{}.{:0<6}e{:+03}", &digits[..1], &digits[1..], point - 1);
    if read_exactly(kind, &short) == Some(bits) {
        return Some(short);
    }

    let precision = 2 + u64::from(kind.precision()) * BITS_PER_DIGIT.1 / BITS_PER_DIGIT.0;
    let (digits, point) = round(&exact, scale, precision);
    let zeros = point - digits.len() as i64;
    if zeros > MAX_PADDING || point > precision as i64 || 1 - point > MAX_PADDING {
        Some(format!("{sign}{}.{:0<1}E{:+}", &digits[..1], &digits[1..], point - 1))
    } else if zeros >= 0 {
        // Without a point, the text would be an integer.
        None
    } else if point > 0 {
        let (whole, fraction) = digits.split_at(point as usize);
        Some(format!("{sign}{whole}.{fraction}"))
    } else {
        Some(format!("{sign}0.{}{digits}", "0".repeat(-point as usize)))
    }
}

/// `significand * 2^exponent` as an integer and a power of ten.
fn exact_decimal(significand: u128, exponent: i32) -> (BigUint, i64) {
    let zeros = significand.trailing_zeros();
    let (odd, exponent) = (BigUint::from(significand >> zeros), exponent + zeros as i32);
    if exponent >= 0 {
        (odd << exponent, 0)
    } else {
        (odd * BigUint::from(5_u8).pow(exponent.unsigned_abs()), exponent.into())
    }
}

/// At most `precision` digits of `value * 10^scale` with no trailing zero, and the position of the
/// decimal point among them.
fn round(value: &BigUint, scale: i64, precision: u64) -> (String, i64) {
    let needed = (precision * BITS_PER_DIGIT.0).div_ceil(BITS_PER_DIGIT.1);
    let dropped = value.bits().saturating_sub(needed) * BITS_PER_DIGIT.1 / BITS_PER_DIGIT.0;
    let text = (value / BigUint::from(10_u8).pow(dropped as u32)).to_string();
    let (kept, rest) = text.split_at(text.len().min(precision as usize));
    let kept: u128 = kept.parse().expect("the widest format needs 36 digits");
    let digits = (kept + u128::from(rest >= "5")).to_string();
    let point = scale + dropped as i64 + (digits.len() + rest.len()) as i64;
    (digits.trim_end_matches('0').to_owned(), point)
}

/// Reads `text` without the detour through `f64` that the parser takes.
fn read_exactly(kind: FloatKind, text: &str) -> Option<u128> {
    match kind {
        FloatKind::F80 => text.parse().ok().map(X87DoubleExtended::to_bits),
        FloatKind::F128 => text.parse().ok().map(Quad::to_bits),
        _ => kind.parse(text),
    }
}
