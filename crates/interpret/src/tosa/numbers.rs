//! TOSA's view of scalars, in which a type says whether an integer is signed.

use shirr_ir::Type;
use shirr_scalar::{Flags, FloatKind, IntPredicate, ScalarOp, ScalarType};

use crate::error::Result;
use crate::kernel::{Program, Slot, map};
use crate::tensor::{Tensor, scalar_type};

pub(super) const I32: ScalarType = ScalarType::Int(32);
pub(super) const I64: ScalarType = ScalarType::Int(64);

/// An element type, with its signedness.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) ty: ScalarType,
    pub(super) is_unsigned: bool,
}

impl Number {
    pub(super) fn of(tensor: &Tensor) -> Self {
        Self {
            ty: tensor.scalar_type(),
            is_unsigned: shirr_tosa::is_unsigned(tensor.element_type()),
        }
    }

    pub(super) fn signed(ty: ScalarType) -> Self {
        Self { ty, is_unsigned: false }
    }

    pub(super) fn is_float(self) -> bool {
        self.ty.float().is_some()
    }

    /// The one of three things that is meant for this kind of number.
    pub(super) fn pick<T>(self, float: T, signed: T, unsigned: T) -> T {
        match (self.is_float(), self.is_unsigned) {
            (true, _) => float,
            (false, false) => signed,
            (false, true) => unsigned,
        }
    }

    pub(super) fn add(self) -> ScalarOp {
        self.pick(ScalarOp::AddF, ScalarOp::AddI, ScalarOp::AddI)
    }

    pub(super) fn sub(self) -> ScalarOp {
        self.pick(ScalarOp::SubF, ScalarOp::SubI, ScalarOp::SubI)
    }

    pub(super) fn mul(self) -> ScalarOp {
        self.pick(ScalarOp::MulF, ScalarOp::MulI, ScalarOp::MulI)
    }

    /// The op that picks the greater or the lesser value, and the bits of the value that it never
    /// picks.
    pub(super) fn extremum(self, is_max: bool, ignores_nan: bool) -> (ScalarOp, u128) {
        use ScalarOp::*;
        let (least, most) = self.range();
        let (floats, ints, infinity, bound) = match is_max {
            true => ([MaximumF, MaxNumF], [MaxSI, MaxUI], f64::NEG_INFINITY, least),
            false => ([MinimumF, MinNumF], [MinSI, MinUI], f64::INFINITY, most),
        };
        match self.ty.float() {
            Some(kind) if ignores_nan => (floats[1], kind.from_f64(f64::NAN)),
            Some(kind) if kind.is_ieee() => (floats[0], kind.from_f64(infinity)),
            Some(kind) => (floats[0], kind.largest(is_max)),
            None => (ints[usize::from(self.is_unsigned)], self.ty.wrap(bound)),
        }
    }

    /// The least and the greatest integer.
    pub(super) fn range(self) -> (i128, i128) {
        let most = (self.ty.mask() >> u32::from(!self.is_unsigned)).min(i128::MAX as u128) as i128;
        (if self.is_unsigned { 0 } else { -most - 1 }, most)
    }

    /// The type that intermediate values have: `f32` for narrower floats.
    pub(super) fn working(self) -> ScalarType {
        if self.is_float() && self.ty.width() < 32 {
            ScalarType::Float(FloatKind::F32)
        } else {
            self.ty
        }
    }

    /// Converts a number of this kind to an integer, by wrapping, or to a float, by rounding.
    pub(super) fn convert(self, p: &mut Program, value: Slot, to: ScalarType) -> Slot {
        use ScalarOp::*;
        let op = match (to.float(), to.width() < self.ty.width()) {
            _ if to == self.ty => return value,
            (Some(_), is_narrower) => {
                self.pick(if is_narrower { TruncF } else { ExtF }, SIToFP, UIToFP)
            }
            (None, true) => TruncI,
            (None, false) => self.pick(Bitcast, ExtSI, ExtUI),
        };
        p.apply(op, Flags::NONE, &[value], to)
    }

    /// Clamps a signed integer into this type's range, and converts it.
    pub(super) fn saturate(self, p: &mut Program, value: Slot) -> Slot {
        let from = Self::signed(p.ty(value));
        let ((least, most), (own_least, own_most)) = (self.range(), from.range());
        let value = p.op_with(ScalarOp::MaxSI, value, least.max(own_least));
        let value = p.op_with(ScalarOp::MinSI, value, most.min(own_most));
        from.convert(p, value, self.ty)
    }
}

/// Converts a signed integer or a float.
pub(super) fn convert(p: &mut Program, value: Slot, to: ScalarType) -> Slot {
    Number::signed(p.ty(value)).convert(p, value, to)
}

/// Converts every element.
pub(super) fn convert_all(tensor: Tensor, element: Type) -> Result<Tensor> {
    let (from, to) = (Number::of(&tensor), scalar_type(element)?);
    if from.ty == to {
        return tensor.bitcast(element);
    }
    map(element, tensor.shape(), std::slice::from_ref(&tensor), |p, x| from.convert(p, x[0], to))
}

/// Converts every element, and subtracts the zero point from integers.
pub(super) fn centred(tensor: Tensor, zero_point: &Tensor, element: Type) -> Result<Tensor> {
    let (from, to) = (Number::of(&tensor), scalar_type(element)?);
    if from.is_float() {
        return convert_all(tensor, element);
    }
    map(element, tensor.shape(), &[tensor.clone(), zero_point.reshape(&[])?], |p, x| {
        let operands = [x[0], x[1]].map(|value| from.convert(p, value, to));
        p.op(ScalarOp::SubI, &operands)
    })
}

/// `value * multiplier / 2^shift`, rounded half up; all three and the result are `i64`.
pub(super) fn apply_scale(
    p: &mut Program,
    [value, multiplier, shift]: [Slot; 3],
    rounds_twice: bool,
) -> Slot {
    use ScalarOp::*;
    let one = p.number(I64, 1);
    let unit = p.op(ShLI, &[one, shift]);
    let mut half = p.op(ShRUI, &[unit, one]);
    if rounds_twice {
        let [zero, down, up] = [0, -1 << 30, 1 << 30].map(|value| p.number(I64, value));
        let is_negative = p.op(CmpI(IntPredicate::Slt), &[value, zero]);
        let is_long = p.op_with(CmpI(IntPredicate::Sgt), shift, 31);
        let nudge = p.op(Select, &[is_negative, down, up]);
        let nudge = p.op(Select, &[is_long, nudge, zero]);
        half = p.op(AddI, &[half, nudge]);
    }
    let product = p.op(MulI, &[value, multiplier]);
    let rounded = p.op(AddI, &[product, half]);
    p.op(ShRSI, &[rounded, shift])
}
