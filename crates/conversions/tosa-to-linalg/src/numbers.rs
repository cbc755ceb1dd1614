//! What TOSA's element types mean: their ranges, their order, and conversions among them.
//!
//! Types here are the declared ones, which carry signedness.

use shirr_ir::{Builder, FloatKind, Result, Size, Type, Value};
use shirr_scalar::ScalarOp::{
    self, CmpF, CmpI, FPToSI, FPToUI, MaxNumF, MaxSI, MaxUI, MaximumF, MinNumF, MinSI, MinUI,
    MinimumF, RoundEven, Select,
};
use shirr_scalar::{FloatPredicate, IntPredicate};
use shirr_tosa::is_unsigned;
use shirr_tosa_lowering::{Arithmetic, Lowering, Scalar};

use crate::generic::{map, whole};

/// One op for each kind of element, where the kind has one.
#[derive(Clone, Copy)]
pub(crate) struct ByKind {
    pub(crate) signed: Option<ScalarOp>,
    pub(crate) unsigned: Option<ScalarOp>,
    pub(crate) float: Option<ScalarOp>,
}

impl ByKind {
    pub(crate) const fn new(signed: ScalarOp, unsigned: ScalarOp, float: ScalarOp) -> Self {
        Self { float: Some(float), ..Self::ints(signed, unsigned) }
    }

    pub(crate) const fn ints(signed: ScalarOp, unsigned: ScalarOp) -> Self {
        Self { signed: Some(signed), unsigned: Some(unsigned), float: None }
    }

    pub(crate) const fn floats(float: ScalarOp) -> Self {
        Self { signed: None, unsigned: None, float: Some(float) }
    }

    /// The op for the elements of the current op's first operand.
    pub(crate) fn pick(self, cx: &Lowering<'_>) -> Result<ScalarOp> {
        let element = cx.element(0);
        let int = if is_unsigned(element) { self.unsigned } else { self.signed };
        if element.is_float() { self.float } else { int }.ok_or_else(|| cx.unsupported(element))
    }
}

/// An end of the order of numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extreme {
    Least,
    Greatest,
}

impl Extreme {
    /// The op that picks the operand nearer to this end, under the current op's NaN mode.
    pub(crate) fn op(self, cx: &Lowering<'_>) -> Result<ScalarOp> {
        match (self, shirr_tosa::ignores_nan(cx, cx.op)) {
            (Self::Least, false) => ByKind::new(MinSI, MinUI, MinimumF),
            (Self::Least, true) => ByKind::new(MinSI, MinUI, MinNumF),
            (Self::Greatest, false) => ByKind::new(MaxSI, MaxUI, MaximumF),
            (Self::Greatest, true) => ByKind::new(MaxSI, MaxUI, MaxNumF),
        }
        .pick(cx)
    }

    /// The value that loses to every other under [`Self::op`].
    pub(crate) fn neutral(self, cx: &Lowering<'_>, element: Type) -> Scalar {
        let is_low = self == Self::Greatest;
        let Some(kind) = float_kind(element) else {
            let [least, greatest] = int_range(element, is_unsigned(element));
            return Scalar::int(element.signless(), if is_low { least } else { greatest });
        };
        let infinity = if is_low { f64::NEG_INFINITY } else { f64::INFINITY };
        if shirr_tosa::ignores_nan(cx, cx.op) && kind.is_nan(kind.from_f64(f64::NAN)) {
            Scalar::float(element, f64::NAN)
        } else if kind.is_ieee() {
            Scalar::float(element, infinity)
        } else {
            Scalar::Constant(element, kind.largest(is_low))
        }
    }
}

fn float_kind(element: Type) -> Option<FloatKind> {
    element.scalar()?.float()
}

/// The width of a number.
pub(crate) fn width(element: Type) -> u32 {
    element.width().expect("the lowering admits only numbers")
}

/// The least and greatest integer of the width of `element`.
pub(crate) fn int_range(element: Type, is_unsigned: bool) -> [i128; 2] {
    let count = 1_i128 << width(element);
    if is_unsigned { [0, count - 1] } else { [-count / 2, count / 2 - 1] }
}

/// The type that formulas of several steps are computed in.
pub(crate) fn working_type(element: Type) -> Type {
    if element.is_float() && width(element) < 32 { Type::float(FloatKind::F32) } else { element }
}

/// The wider, signed `x` as the nearest integer of type `to`.
pub(crate) fn saturate(b: &mut Builder<'_>, mut x: Scalar, to: Type, is_unsigned: bool) -> Scalar {
    if width(to) < width(x.ty()) {
        let [least, greatest] = int_range(to, is_unsigned);
        x = b.clip(x, x.like(least), x.like(greatest));
    }
    b.convert(x, to, false)
}

fn float_to_int(b: &mut Builder<'_>, x: Scalar, to: Type) -> Scalar {
    let x = b.convert(x, working_type(x.ty()), false);
    let (convert, ty) = (if is_unsigned(to) { FPToUI } else { FPToSI }, to.signless());
    let [least, greatest] = int_range(to, is_unsigned(to));
    let rounded = b.apply(RoundEven, [x]);
    let raised = b.with(MaximumF, rounded, least);
    let precision = float_kind(x.ty()).map_or(0, FloatKind::precision);
    if width(to) <= precision.min(f64::MANTISSA_DIGITS) {
        let clipped = b.with(MinimumF, raised, greatest);
        return b.apply_as(convert, [clipped], ty);
    }
    // The greatest integer is not a float, but the power of two above it is.
    let overflows = b.with(CmpF(FloatPredicate::Oge), rounded, greatest + 1);
    let converted = b.apply_as(convert, [raised], ty);
    b.apply(Select, [overflows, Scalar::int(ty, greatest), converted])
}

/// What `tosa.cast` makes of `x`, which has the declared type `from`.
pub(crate) fn cast(b: &mut Builder<'_>, x: Scalar, from: Type, to: Type) -> Scalar {
    if to.is_bool() && !from.is_bool() {
        let differs =
            if from.is_float() { CmpF(FloatPredicate::Une) } else { CmpI(IntPredicate::Ne) };
        b.with(differs, x, 0)
    } else if from.is_float() && to.is_int() {
        float_to_int(b, x, to)
    } else {
        b.convert(x, to, is_unsigned(from))
    }
}

/// [`cast`] for each element of a tensor of `sizes`.
pub(crate) fn cast_tensor(
    cx: &mut Lowering<'_>,
    tensor: Value,
    sizes: &[Size],
    from: Type,
    to: Type,
) -> Value {
    if from.signless() == to.signless() {
        return tensor;
    }
    map(cx, &[whole(cx, tensor)], sizes, to, |b, x| cast(b, x[0], from, to))
}
