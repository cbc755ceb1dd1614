//! Fixed-point scaling: `(value * multiplier + rounding) >> shift`.

use shirr_ir::{Builder, Result, Type};
use shirr_scalar::IntPredicate::{Eq, Sgt, Slt, Ult};
use shirr_scalar::ScalarOp::{
    AddI, AndI, CmpI, MulI, MulSIExtended, OrI, Select, ShLI, ShRSI, ShRUI, SubI, XOrI,
};
use shirr_scalar::{Flags, Part};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};

/// `tosa.apply_scale`, in 64 bits.
pub static APPLY_SCALE: &[Pattern] = &[(&shirr_tosa::APPLY_SCALE, |cx| lower(cx, false))];

/// `tosa.apply_scale`, with no 64-bit op unless an operand or the result needs one.
pub static APPLY_SCALE_IN_32_BITS: &[Pattern] = &[(&shirr_tosa::APPLY_SCALE, |cx| lower(cx, true))];

/// What double rounding adds away from zero, which is half of the first rounding's unit.
const NUDGE: i64 = 1 << 30;

/// Whether `DOUBLE_ROUND` differs from a single rounding at this shift.
pub fn rounds_twice(b: &mut Builder<'_>, shift: Scalar) -> Scalar {
    b.with(CmpI(Sgt), shift, 31)
}

/// `base`, moved away from zero in the direction of `value` where `twice` holds.
fn nudged(b: &mut Builder<'_>, base: Scalar, value: Scalar, twice: Scalar) -> Scalar {
    if twice.is_zero() {
        return base;
    }
    let is_negative = b.with(CmpI(Slt), value, 0);
    if base.bits().is_some() && twice.bits().is_some() {
        let [down, up] = [SubI, AddI].map(|op| b.with(op, base, NUDGE));
        return b.apply(Select, [is_negative, down, up]);
    }
    let nudge = b.apply(Select, [is_negative, base.like(-NUDGE), base.like(NUDGE)]);
    let nudge = b.apply(Select, [twice, nudge, base.like(0)]);
    b.apply(AddI, [nudge, base])
}

/// Scales 64-bit integers, and rounds twice where the boolean `twice` holds.
pub fn scale(
    b: &mut Builder<'_>,
    [value, multiplier, shift]: [Scalar; 3],
    twice: Scalar,
) -> Scalar {
    let product = b.apply(MulI, [value, multiplier]);
    let unit = b.apply(ShLI, [shift.like(1), shift]);
    let half = b.with(ShRUI, unit, 1);
    let rounding = nudged(b, half, value, twice);
    let sum = b.apply(AddI, [product, rounding]);
    b.apply(ShRSI, [sum, shift])
}

/// The sum of two 64-bit integers, each given as its low and high half.
fn add_halves(b: &mut Builder<'_>, x: [Scalar; 2], y: [Scalar; 2]) -> [Scalar; 2] {
    let low = b.apply(AddI, [x[0], y[0]]);
    let wrapped = b.apply(CmpI(Ult), [low, x[0]]);
    let carry = b.convert(wrapped, low.ty().element(), true);
    let high = b.apply(AddI, [x[1], y[1]]);
    [low, b.apply(AddI, [high, carry])]
}

/// The low half of [`scale`], for 32-bit integers.
fn scale_in_halves(
    b: &mut Builder<'_>,
    [value, multiplier, shift]: [Scalar; 3],
    twice: Scalar,
) -> Scalar {
    let (ty, zero) = (value.ty(), value.like(0));
    let factors = [value, multiplier].map(|factor| b.emit(factor));
    let state = shirr_math::scalar_state(MulSIExtended(Part::First), Flags::NONE);
    let product = b.op(state.operands(&factors).results([ty, ty]));
    let mut sum = [0, 1].map(|half| Scalar::Value(ty, b.results(product).get(half)));

    let (is_high, within) = (b.with(CmpI(Sgt), shift, 31), b.with(AndI, shift, 31));
    let unit = b.apply(ShLI, [shift.like(1), within]);
    let half = b.with(ShRUI, unit, 1);
    let straddles = b.with(CmpI(Eq), shift, 32);
    let top_bit = b.apply(Select, [straddles, zero.like(i32::MIN), zero]);
    let rounding = [[top_bit, half], [half, zero]].map(|[x, y]| b.apply(Select, [is_high, x, y]));
    sum = add_halves(b, sum, rounding);
    if !twice.is_zero() {
        let nudge = nudged(b, zero, value, twice);
        let sign = b.with(ShRSI, nudge, 31);
        sum = add_halves(b, sum, [nudge, sign]);
    }

    let [low, high] = sum;
    let from_high = b.apply(ShRSI, [high, within]);
    // Two steps, because a shift by 32 would be poison.
    let (doubled, rest) = (b.with(ShLI, high, 1), b.with(XOrI, within, 31));
    let parts = [b.apply(ShLI, [doubled, rest]), b.apply(ShRUI, [low, within])];
    let from_both = b.apply(OrI, parts);
    b.apply(Select, [is_high, from_high, from_both])
}

fn lower(cx: &mut Lowering<'_>, prefers_32_bits: bool) -> Result<()> {
    let (op, element) = (cx.op, cx.result_element()?);
    let result = cx.ty(cx.result(op)).signless();
    if result.is_tensor() && !result.has_static_shape() {
        return Err(cx.refuse("on tensors it needs a static shape; use 'tosa.rescale'"));
    }
    let fits = |ty: Type| ty.width() < Some(32) || ty == Type::int(32);
    let in_halves =
        prefers_32_bits && [cx.element(0), cx.element(1), element].into_iter().all(fits);
    let wide = Type::int(if in_halves { 32 } else { 64 });
    let mut operands = [Scalar::index(0); 3];
    for (index, operand) in operands.iter_mut().enumerate() {
        let (declared, element) = (cx.operands(op)[index], cx.element(index));
        let ty = result.with_element(element.signless());
        let scalar = match cx.splat(index) {
            Some(Scalar::Constant(_, bits)) => Scalar::Constant(ty, bits),
            _ if cx.ty(declared).is_shaped() != ty.is_shaped() => {
                return Err(cx.refuse("it mixes scalars with tensors or vectors"));
            }
            _ => {
                let value = cx.lowered(declared);
                Scalar::Value(ty, cx.cast(value, ty)?)
            }
        };
        *operand = cx.convert(scalar, wide, shirr_tosa::is_unsigned(element));
    }
    let twice = if shirr_tosa::double_rounds(cx, op) {
        rounds_twice(cx, operands[2])
    } else {
        Scalar::int(Type::bool(), 0)
    };
    let scaled = if in_halves { scale_in_halves } else { scale }(cx, operands, twice);
    let scaled = cx.convert(scaled, element, false);
    let scaled = cx.emit(scaled);
    cx.finish(&[scaled])
}
