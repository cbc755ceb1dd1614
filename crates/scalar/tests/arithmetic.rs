//! The arithmetic, against Rust's own and against `rustc_apfloat`.

use fastrand::Rng;
use rustc_apfloat::ieee::{
    BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Quad, Single, X87DoubleExtended,
};
use rustc_apfloat::{Float, FloatConvert, Round};
use shirr_scalar::ScalarOp::*;
use shirr_scalar::Undefined::{Poison, Trap};
use shirr_scalar::{
    Flags, FloatKind, FloatPredicate, IntPredicate, Operation, Part, Rounding, ScalarOp,
    ScalarType, Undefined, Word,
};

const BYTE: ScalarType = ScalarType::Int(8);
const F32: ScalarType = ScalarType::Float(FloatKind::F32);

#[test]
fn byte_arithmetic_matches_rust() {
    type Reference = fn(i8, i8) -> Result<i8, Undefined>;
    fn amount(by: i8) -> u32 {
        u32::from(by as u8)
    }
    fn quotient(a: i8, b: i8) -> Result<f64, Undefined> {
        a.checked_div(b).map(|_| f64::from(a) / f64::from(b)).ok_or(Trap)
    }
    let cases: &[(ScalarOp, Flags, Reference)] = &[
        (AddI, Flags::NONE, |a, b| Ok(a.wrapping_add(b))),
        (AddI, Flags::NSW, |a, b| a.checked_add(b).ok_or(Poison)),
        (SubI, Flags::NUW, |a, b| (a as u8).checked_sub(b as u8).map(|x| x as i8).ok_or(Poison)),
        (MulI, Flags::NSW, |a, b| a.checked_mul(b).ok_or(Poison)),
        (DivSI, Flags::NONE, |a, b| a.checked_div(b).ok_or(Trap)),
        (DivSI, Flags::EXACT, |a, b| {
            a.checked_div(b).ok_or(Trap).and_then(|q| (a % b == 0).then_some(q).ok_or(Poison))
        }),
        (RemSI, Flags::NONE, |a, b| a.checked_rem(b).ok_or(Trap)),
        (FloorDivSI, Flags::NONE, |a, b| quotient(a, b).map(|q| q.floor() as i8)),
        (CeilDivSI, Flags::NONE, |a, b| quotient(a, b).map(|q| q.ceil() as i8)),
        (MaxSI, Flags::NONE, |a, b| Ok(a.max(b))),
        (MinUI, Flags::NONE, |a, b| Ok((a as u8).min(b as u8) as i8)),
        (ShLI, Flags::NONE, |a, b| a.checked_shl(amount(b)).ok_or(Poison)),
        (ShRSI, Flags::NONE, |a, b| a.checked_shr(amount(b)).ok_or(Poison)),
        (CmpI(IntPredicate::Sle), Flags::NONE, |a, b| Ok((a <= b).into())),
        (CmpI(IntPredicate::Ugt), Flags::NONE, |a, b| Ok((a as u8 > b as u8).into())),
        (MulSIExtended(Part::Second), Flags::NONE, |a, b| {
            Ok(((i16::from(a) * i16::from(b)) >> 8) as i8)
        }),
        (AddUIExtended(Part::Second), Flags::NONE, |a, b| {
            Ok((a as u8).overflowing_add(b as u8).1.into())
        }),
        (Ctlz, Flags::NONE, |a, _| Ok(a.leading_zeros() as i8)),
        (AbsI, Flags::NONE, |a, _| Ok(a.wrapping_abs())),
    ];
    let (a, b): (Vec<u32>, Vec<u32>) = (0..1 << 16).map(|pair| (pair >> 8, pair & 0xff)).unzip();
    for &(op, flags, reference) in cases {
        let (mut bits, mut faults) = (vec![0; a.len()], vec![None; a.len()]);
        let operation = Operation::new(op, flags, &[BYTE], BYTE);
        u32::eval_row(&operation, [&a, &b, &b], &mut bits, &mut |lane, why| {
            faults[lane] = faults[lane].or(Some(why))
        });
        for lane in 0..a.len() {
            let (a, b) = (a[lane] as i8, b[lane] as i8);
            let expected = reference(a, b).map(|value| u32::from(value as u8));
            assert_eq!(
                faults[lane].map_or(Ok(bits[lane]), Err),
                expected,
                "{op:?} {flags:?} {a} {b}"
            );
        }
    }
}

#[test]
fn the_widest_integers_keep_every_bit() {
    let wide = ScalarType::Int(128);
    let eval = |op: ScalarOp, a, b| op.eval(Flags::NONE, &[wide], wide, &[a, b]);
    assert_eq!(eval(MulUIExtended(Part::Second), u128::MAX, u128::MAX), Ok(u128::MAX - 1));
    assert_eq!(eval(MulSIExtended(Part::Second), u128::MAX, 2), Ok(u128::MAX));
    assert_eq!(eval(ShRSI, 1 << 127, 127), Ok(u128::MAX));
    assert_eq!(eval(DivSI, 1 << 127, u128::MAX), Err(Trap));
}

fn assert_rounds_like<F: Float>(kind: FloatKind, rng: &mut Rng)
where
    Double: FloatConvert<F>,
{
    let modes = [
        Round::NearestTiesToEven,
        Round::TowardNegative,
        Round::TowardPositive,
        Round::TowardZero,
        Round::NearestTiesToAway,
    ];
    for _ in 0..5000 {
        // Few significant bits, so that there are ties.
        let value = f64::from(rng.i32(..) >> rng.u32(..32))
            * f64::from(rng.i32(-170..110) / rng.i32(1..6)).exp2();
        // Where only NaN lies past the largest value, apfloat rounds an overflow without its sign.
        let value = if kind.is_ieee() { value } else { value.abs() };
        for (mode, reference) in Rounding::ALL.into_iter().zip(modes) {
            let expected: F =
                Double::from_bits(value.to_bits().into()).convert_r(reference, &mut false).value;
            let found = kind.encode(FloatKind::F64.decode(value.to_bits().into()), mode);
            assert!(
                found == expected.to_bits() || (expected.is_nan() && kind.is_nan(found)),
                "{value:e} to {kind:?}, {mode:?}"
            );
        }
    }
}

#[test]
fn rounding_matches_apfloat() {
    let rng = &mut Rng::with_seed(1);
    assert_rounds_like::<Float8E5M2>(FloatKind::F8E5M2, rng);
    assert_rounds_like::<Float8E4M3FN>(FloatKind::F8E4M3FN, rng);
    assert_rounds_like::<Half>(FloatKind::F16, rng);
    assert_rounds_like::<BFloat>(FloatKind::BF16, rng);
    assert_rounds_like::<Single>(FloatKind::F32, rng);
    assert_rounds_like::<X87DoubleExtended>(FloatKind::F80, rng);
    assert_rounds_like::<Quad>(FloatKind::F128, rng);
}

#[test]
fn every_narrow_float_survives_its_decimal_text() {
    let names = "f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3B11FNUZ f8E4M3FN f8E4M3FNUZ f8E5M2 f8E5M2FNUZ f8E8M0FNU";
    for kind in names.split(' ').map(|name| FloatKind::from_name(name).unwrap()) {
        for bits in (0..1 << kind.width()).filter(|&bits| !kind.is_nan(bits)) {
            assert_eq!(kind.parse(&kind.to_decimal(bits)), Some(bits), "{kind:?}");
        }
    }
}

#[test]
fn single_precision_matches_the_hardware() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..20_000 {
        let [a, b, c] = [(); 3].map(|()| f32::from_bits(rng.u32(..)));
        let operands = [a, b, c].map(|value| value.to_bits().into());
        for (op, expected) in
            [(AddF, a + b), (MulF, a * b), (DivF, a / b), (Sqrt, a.sqrt()), (Fma, a.mul_add(b, c))]
        {
            let found = op.eval(Flags::NONE, &[F32], F32, &operands);
            assert_eq!(
                found,
                Ok(FloatKind::F32.from_f64(expected.into())),
                "{op:?} {a:e} {b:e} {c:e}"
            );
        }
    }
}

#[test]
fn floats_at_their_edges() {
    let bits = |text| FloatKind::F32.parse(text).unwrap();
    let eval = |op: ScalarOp, flags, a, b| op.eval(flags, &[F32], F32, &[bits(a), bits(b)]);
    assert_eq!(eval(MaximumF, Flags::NONE, "-0", "0"), Ok(bits("0")));
    assert_eq!(eval(MinimumF, Flags::NONE, "0", "-0"), Ok(bits("-0")));
    assert_eq!(eval(MaximumF, Flags::NONE, "1", "nan"), Ok(bits("nan")));
    assert_eq!(eval(MaxNumF, Flags::NONE, "1", "nan"), Ok(bits("1")));
    assert_eq!(eval(CmpF(FloatPredicate::Ult), Flags::NONE, "nan", "1"), Ok(1));
    assert_eq!(eval(DivF, Flags::NINF, "1", "0"), Err(Poison));

    let to_byte = |op: ScalarOp, text| op.eval(Flags::NONE, &[F32], BYTE, &[bits(text)]);
    assert_eq!(to_byte(FPToSI, "-128.9"), Ok(0x80));
    assert_eq!(to_byte(FPToUI, "-0.9"), Ok(0));
    assert_eq!(["128", "nan", "-inf"].map(|text| to_byte(FPToSI, text)), [Err(Poison); 3]);

    // Rounding through `f64` would land on a tie, and go down.
    let above_tie = (1 << 60) + (1 << 36) + 1;
    let rounded = SIToFP.eval(Flags::NONE, &[ScalarType::Int(64)], F32, &[above_tie]);
    assert_eq!(rounded, Ok((above_tie as f32).to_bits().into()));
}
