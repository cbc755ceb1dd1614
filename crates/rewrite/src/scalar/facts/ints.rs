//! Integers: a signed range, an unsigned range and known bits, each of which sharpens the others.

use shirr_scalar::{IntPredicate, Operation, Part, ScalarOp, ScalarType};

use super::Facts;

/// The least and greatest of some values.
type Range<T> = (T, T);

/// The integers that lie in both ranges and have the known bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntFacts {
    pub(super) signed: Range<i128>,
    pub(super) unsigned: Range<u128>,
    /// The bits that are certainly set.
    must: u128,
    /// The bits that can be set.
    may: u128,
}

fn hull<T: Ord>(a: Range<T>, b: Range<T>) -> Range<T> {
    (a.0.min(b.0), a.1.max(b.1))
}

fn overlap<T: Ord>(a: Range<T>, b: Range<T>) -> Range<T> {
    (a.0.max(b.0), a.1.min(b.1))
}

/// The range of `f`, which is monotonic in each operand, unless it fails at a corner.
fn corners<T: Ord + Copy>(
    a: Range<T>,
    b: Range<T>,
    f: impl Fn(T, T) -> Option<T>,
) -> Option<Range<T>> {
    let [p, q, r, s] = [f(a.0, b.0)?, f(a.0, b.1)?, f(a.1, b.0)?, f(a.1, b.1)?];
    Some((p.min(q).min(r.min(s)), p.max(q).max(r.max(s))))
}

fn low_bits(count: u32) -> u128 {
    !u128::MAX.unbounded_shl(count)
}

impl IntFacts {
    pub(super) fn any(ty: ScalarType) -> Self {
        let greatest = (ty.mask() >> 1) as i128;
        Self { signed: (!greatest, greatest), unsigned: (0, ty.mask()), must: 0, may: ty.mask() }
    }

    pub(super) fn exactly(ty: ScalarType, bits: u128) -> Self {
        let signed = ty.signed(bits);
        Self { signed: (signed, signed), unsigned: (bits, bits), must: bits, may: bits }
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            signed: hull(self.signed, other.signed),
            unsigned: hull(self.unsigned, other.unsigned),
            must: self.must & other.must,
            may: self.may | other.may,
        }
    }

    pub(super) fn meet(self, other: Self, ty: ScalarType) -> Self {
        self.within_signed(ty, Some(other.signed))
            .within_unsigned(ty, Some(other.unsigned))
            .with_bits(other.must, other.may)
    }

    pub(super) fn admits(&self, ty: ScalarType, bits: u128) -> bool {
        (self.signed.0..=self.signed.1).contains(&ty.signed(bits))
            && (self.unsigned.0..=self.unsigned.1).contains(&bits)
            && (bits | self.must) & self.may == bits
    }

    /// Narrows to the range of a result before it wraps, if none of that range does wrap.
    pub(super) fn within_signed(mut self, ty: ScalarType, range: Option<Range<i128>>) -> Self {
        let all = Self::any(ty).signed;
        if let Some(range) = range.filter(|&range| hull(range, all) == all) {
            self.signed = overlap(self.signed, range);
        }
        self
    }

    /// As [`Self::within_signed`].
    pub(super) fn within_unsigned(mut self, ty: ScalarType, range: Option<Range<u128>>) -> Self {
        if let Some(range) = range.filter(|range| range.1 <= ty.mask()) {
            self.unsigned = overlap(self.unsigned, range);
        }
        self
    }

    fn with_bits(self, must: u128, may: u128) -> Self {
        Self { must: self.must | (must & self.may), may: self.may & may, ..self }
    }

    /// Adds the low bits of a sum or product, which depend only on the operands' low bits.
    fn with_low_bits(self, count: u32, bits: u128) -> Self {
        self.with_bits(bits & low_bits(count), bits | !low_bits(count))
    }

    /// Lets each part sharpen the others, and gives the one spelling of the set.
    pub(super) fn finish(mut self, ty: ScalarType) -> Facts {
        let sign = ty.sign_bit();
        let least = ty.signed(self.must | (self.may & sign));
        let greatest = ty.signed(self.may & (self.must | !sign));
        self.signed = overlap(self.signed, (least, greatest));
        self.unsigned = overlap(self.unsigned, (self.must, self.may));
        if (self.signed.0 ^ self.signed.1) >= 0 {
            self.unsigned =
                overlap(self.unsigned, (ty.wrap(self.signed.0), ty.wrap(self.signed.1)));
        }
        let (min, max) = self.unsigned;
        if (min ^ max) & sign == 0 {
            self.signed = overlap(self.signed, (ty.signed(min), ty.signed(max)));
        }
        let varying = low_bits(128 - (min ^ max).leading_zeros());
        self = self.with_bits(min & !varying, min | varying);
        match self {
            _ if min == max => Facts::Constant(min),
            _ if self == Self::any(ty) => Facts::Unknown,
            _ => Facts::Int(self),
        }
    }

    fn known_low_bits(&self) -> u32 {
        (self.must ^ self.may).trailing_zeros()
    }
}

pub(super) fn transfer(operation: &Operation, operands: &[&Facts]) -> Facts {
    use ScalarOp::*;
    let Operation { op, operands: [from, ..], result: ty, .. } = *operation;
    let a = operands[0].int(from);
    let b = operands.get(1).map_or(a, |facts| facts.int(from));
    let any = IntFacts::any(ty);
    let signed = |f: fn(i128, i128) -> Option<i128>| corners(a.signed, b.signed, f);
    let unsigned = |f: fn(u128, u128) -> Option<u128>| corners(a.unsigned, b.unsigned, f);
    let ranges = |signed, unsigned| any.within_signed(ty, signed).within_unsigned(ty, unsigned);
    let known = a.known_low_bits().min(b.known_low_bits());
    let facts = match op {
        AddI | AddUIExtended(Part::First) => {
            ranges(signed(i128::checked_add), unsigned(u128::checked_add))
                .with_low_bits(known, a.must.wrapping_add(b.must))
        }
        SubI => ranges(signed(i128::checked_sub), unsigned(u128::checked_sub))
            .with_low_bits(known, a.must.wrapping_sub(b.must)),
        MulI => ranges(signed(i128::checked_mul), unsigned(u128::checked_mul))
            .with_low_bits(a.may.trailing_zeros() + b.may.trailing_zeros(), 0),
        AndI => ranges(None, Some((0, a.unsigned.1.min(b.unsigned.1))))
            .with_bits(a.must & b.must, a.may & b.may),
        OrI => ranges(None, Some((a.unsigned.0.max(b.unsigned.0), ty.mask())))
            .with_bits(a.must | b.must, a.may | b.may),
        XOrI => any
            .with_bits((a.must & !b.may) | (b.must & !a.may), (a.may | b.may) & !(a.must & b.must)),
        MinSI => a.join(b).within_signed(ty, signed(|a, b| Some(a.min(b)))),
        MaxSI => a.join(b).within_signed(ty, signed(|a, b| Some(a.max(b)))),
        MinUI => a.join(b).within_unsigned(ty, unsigned(|a, b| Some(a.min(b)))),
        MaxUI => a.join(b).within_unsigned(ty, unsigned(|a, b| Some(a.max(b)))),
        ShLI | ShRUI | ShRSI if b.unsigned.1 < ty.width().into() => shift(op, ty, a, b),
        DivUI => ranges(None, unsigned(u128::checked_div).or(Some((0, a.unsigned.1)))),
        RemUI => ranges(None, Some((0, a.unsigned.1.min(b.unsigned.1.saturating_sub(1))))),
        DivSI if b.signed.0 > 0 => ranges(signed(i128::checked_div), None),
        FloorDivSI if b.signed.0 > 0 => ranges(signed(i128::checked_div_euclid), None),
        RemSI if b.signed.0 > 0 => {
            ranges(Some(overlap(hull(a.signed, (0, 0)), (1 - b.signed.1, b.signed.1 - 1))), None)
        }
        AbsI => ranges(None, Some((0, a.signed.0.unsigned_abs().max(a.signed.1.unsigned_abs())))),
        Ctlz | Cttz | CtPop => ranges(None, Some((0, ty.width().into()))),
        ExtUI | ExtSI | TruncI | IndexCast | IndexCastUI | Bitcast => {
            let extends_sign = matches!(op, ExtSI | IndexCast);
            let resize = |bits| if extends_sign { ty.wrap(from.signed(bits)) } else { bits };
            let narrows = ty.width() <= from.width();
            let signed = (narrows || extends_sign).then_some(a.signed);
            let unsigned = (narrows || !extends_sign).then_some(a.unsigned);
            ranges(signed, unsigned).with_bits(resize(a.must), resize(a.may))
        }
        CmpI(predicate) => return compare(predicate, a, b),
        _ => return Facts::Unknown,
    };
    facts.finish(ty)
}

/// A shift by amounts that are all below the width.
fn shift(op: ScalarOp, ty: ScalarType, a: IntFacts, by: IntFacts) -> IntFacts {
    let any = IntFacts::any(ty);
    let (least, most) = by.unsigned;
    let signed =
        |f: fn(i128, i128) -> Option<i128>| corners(a.signed, (least as i128, most as i128), f);
    let unsigned = |f: fn(u128, u128) -> Option<u128>| corners(a.unsigned, by.unsigned, f);
    let facts = match op {
        ScalarOp::ShLI => any
            .within_signed(ty, signed(|a, by| Some(a << by).filter(|wide| wide >> by == a)))
            .within_unsigned(ty, unsigned(|a, by| a.checked_mul(1 << by))),
        ScalarOp::ShRUI => any.within_unsigned(ty, unsigned(|a, by| Some(a >> by))),
        _ => any.within_signed(ty, signed(|a, by| Some(a >> by))),
    };
    let moved = |bits: u128| match op {
        ScalarOp::ShLI => bits << least,
        ScalarOp::ShRUI => bits >> least,
        _ => ty.wrap(ty.signed(bits) >> least),
    };
    if least == most { facts.with_bits(moved(a.must), moved(a.may)) } else { facts }
}

fn compare(predicate: IntPredicate, a: IntFacts, b: IntFacts) -> Facts {
    use IntPredicate::*;
    fn below<T: Ord>(a: Range<T>, b: Range<T>) -> (bool, bool) {
        (a.1 >= b.0, a.0 < b.1)
    }
    let (can_fail, can_hold) = match predicate {
        Eq | Ne => {
            let (signed, unsigned) = (overlap(a.signed, b.signed), overlap(a.unsigned, b.unsigned));
            let bits_agree = (a.must | b.must) & !(a.may & b.may) == 0;
            (true, signed.0 <= signed.1 && unsigned.0 <= unsigned.1 && bits_agree)
        }
        Slt | Sge => below(a.signed, b.signed),
        Sgt | Sle => below(b.signed, a.signed),
        Ult | Uge => below(a.unsigned, b.unsigned),
        Ugt | Ule => below(b.unsigned, a.unsigned),
    };
    match predicate {
        Eq | Slt | Sgt | Ult | Ugt => Facts::truth(can_fail, can_hold),
        _ => Facts::truth(can_hold, can_fail),
    }
}
