//! Integer arithmetic at any width up to 128 bits.
//!
//! Flipping the sign bit maps signed order onto unsigned order, so the common signed ops need no
//! sign extension and vectorise at the width of the word.

use crate::rows::Rows;
use crate::{Flags, IntPredicate, Operation, Part, ScalarOp, ScalarType, Undefined, Word};

pub(crate) fn apply<W: Word>(operation: &Operation, rows: &mut Rows<W>) {
    use ScalarOp::*;
    let ty = operation.operands[0];
    let (width, mask, sign) = (ty.width(), W::low(ty.mask()), W::low(ty.sign_bit()));
    match operation.op {
        AddI | AddUIExtended(Part::First) => rows.map2(|a, b| a.plus(b) & mask),
        SubI => rows.map2(|a, b| a.minus(b) & mask),
        MulI | MulSIExtended(Part::First) | MulUIExtended(Part::First) => {
            rows.map2(|a, b| a.times(b) & mask);
        }
        AndI => rows.map2(|a, b| a & b),
        OrI => rows.map2(|a, b| a | b),
        XOrI => rows.map2(|a, b| a ^ b),
        MaxUI => rows.map2(W::max),
        MinUI => rows.map2(W::min),
        MaxSI => rows.map2(|a, b| (a ^ sign).max(b ^ sign) ^ sign),
        MinSI => rows.map2(|a, b| (a ^ sign).min(b ^ sign) ^ sign),
        AbsI => rows.map1(|a| if a >= sign { W::default().minus(a) & mask } else { a }),
        ShLI => rows.shift(width, |a, by| (a << by) & mask),
        ShRUI => rows.shift(width, |a, by| a >> by),
        ShRSI => rows.shift(width, |a, by| ((a ^ sign) >> by).minus(sign >> by) & mask),
        CmpI(predicate) => compare(predicate, sign, rows),
        op => rows.try_map(&|[a, b, _]| slow(op, ty, a, b)),
    }
}

fn compare<W: Word>(predicate: IntPredicate, sign: W, rows: &mut Rows<W>) {
    use IntPredicate::*;
    let flip = if matches!(predicate, Slt | Sle | Sgt | Sge) { sign } else { W::default() };
    let negate = matches!(predicate, Ne | Sle | Sge | Ule | Uge);
    match predicate {
        Eq | Ne => rows.map2(|a, b| W::from((a == b) != negate)),
        Slt | Ult | Sge | Uge => rows.map2(|a, b| W::from((a ^ flip < b ^ flip) != negate)),
        Sgt | Ugt | Sle | Ule => rows.map2(|a, b| W::from((a ^ flip > b ^ flip) != negate)),
    }
}

fn slow(op: ScalarOp, ty: ScalarType, a: u128, b: u128) -> Result<u128, Undefined> {
    use ScalarOp::*;
    let (x, y) = (ty.signed(a), ty.signed(b));
    let traps = match op {
        DivUI | CeilDivUI | RemUI => b == 0,
        DivSI | CeilDivSI | FloorDivSI | RemSI => b == 0 || (a == ty.sign_bit() && y == -1),
        IPowI => a == 0 && y < 0,
        _ => false,
    };
    if traps {
        return Err(Undefined::Trap);
    }
    let bits = match op {
        DivUI => a / b,
        CeilDivUI => a.div_ceil(b),
        RemUI => a % b,
        DivSI => (x / y) as u128,
        CeilDivSI => (x / y + i128::from(x % y != 0 && (x < 0) == (y < 0))) as u128,
        FloorDivSI => (x / y - i128::from(x % y != 0 && (x < 0) != (y < 0))) as u128,
        RemSI => (x % y) as u128,
        // The reciprocal of a power truncates to zero, unless the base is 1 or -1.
        IPowI if y < 0 && x.unsigned_abs() != 1 => 0,
        IPowI => power(a, b),
        Ctlz => (a.leading_zeros() - (128 - ty.width())).into(),
        Cttz => a.trailing_zeros().min(ty.width()).into(),
        CtPop => a.count_ones().into(),
        AddUIExtended(_) => (a > ty.mask() - b).into(),
        MulUIExtended(_) => high_half(ty, a, b),
        MulSIExtended(_) => signed_high_half(ty, a, b),
        _ => return Err(Undefined::Unsupported),
    };
    Ok(bits & ty.mask())
}

fn power(base: u128, exponent: u128) -> u128 {
    (0..128 - exponent.leading_zeros()).rev().fold(1, |power: u128, bit| {
        power.wrapping_mul(power).wrapping_mul(if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

fn high_half(ty: ScalarType, a: u128, b: u128) -> u128 {
    let (low, high) = a.carrying_mul(b, 0);
    low.unbounded_shr(ty.width()) | high.unbounded_shl(128 - ty.width())
}

fn signed_high_half(ty: ScalarType, a: u128, b: u128) -> u128 {
    let excess = |of: u128, other: u128| if ty.signed(of) < 0 { other } else { 0 };
    high_half(ty, a, b).wrapping_sub(excess(a, b)).wrapping_sub(excess(b, a)) & ty.mask()
}

/// Whether an `nsw`, `nuw`, `exact` or `nneg` flag is untrue of these values.
pub(crate) fn breaks_promise(operation: &Operation, [a, b, _]: [u128; 3], result: u128) -> bool {
    use ScalarOp::*;
    let Operation { op, flags, operands: [ty, ..], result: result_ty } = *operation;
    let (x, y, signed_result) = (ty.signed(a), ty.signed(b), result_ty.signed(result));
    let by = b.min(127) as u32;
    let wraps = |signed: Option<i128>, unsigned: Option<u128>| {
        (flags.contains(Flags::NSW) && signed != Some(signed_result))
            || (flags.contains(Flags::NUW) && unsigned != Some(result))
    };
    let is_exact = flags.contains(Flags::EXACT);
    match op {
        AddI => wraps(x.checked_add(y), a.checked_add(b)),
        SubI => wraps(x.checked_sub(y), a.checked_sub(b)),
        MulI => wraps(x.checked_mul(y), a.checked_mul(b)),
        ShLI => wraps((x << by >> by == x).then(|| x << by), a.checked_mul(1 << by)),
        TruncI => wraps(Some(x), Some(a)),
        DivUI => is_exact && result.wrapping_mul(b) != a,
        DivSI => is_exact && signed_result.wrapping_mul(y) != x,
        ShRUI | ShRSI => is_exact && a.trailing_zeros() < by,
        ExtUI | UIToFP | IndexCastUI => flags.contains(Flags::NNEG) && x < 0,
        _ => false,
    }
}
