//! Building scalar code that folds as it goes.
//!
//! A formula is written once, for operands of any kind. Where they are constants, as zero points and
//! shifts mostly are, the parts that depend on them alone are never emitted.

use std::cmp::Ordering;

use shirr_ir::{Builder, Module, Size, Type, Value};
use shirr_scalar::{Flags, FloatKind, ScalarOp, ScalarType};

/// A number of a signless type, or a vector or tensor of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// Has these bits. It becomes an op only where it is used.
    Constant(Type, u128),
    /// Is computed at run time.
    Value(Type, Value),
}

fn scalar_type(ty: Type) -> ScalarType {
    ty.element().scalar().expect("arithmetic is on numbers")
}

impl Scalar {
    /// An existing value.
    pub fn of(module: &Module, value: Value) -> Self {
        Self::Value(module.ty(value), value)
    }

    /// An integer constant, or the float nearest to it.
    pub fn int(ty: Type, value: impl Into<i128>) -> Self {
        match scalar_type(ty) {
            ScalarType::Float(_) => Self::float(ty, value.into() as f64),
            scalar => Self::Constant(ty, scalar.wrap(value.into())),
        }
    }

    /// A constant of type `index`.
    pub fn index(value: i64) -> Self {
        Self::int(Type::index(), value)
    }

    /// The constant of a float type that is nearest to `value`.
    pub fn float(ty: Type, value: f64) -> Self {
        Self::Constant(ty, scalar_type(ty).float().expect("a float type").from_f64(value))
    }

    /// A constant of the same type.
    pub fn like(self, value: impl Into<i128>) -> Self {
        Self::int(self.ty(), value)
    }

    /// The type.
    pub fn ty(self) -> Type {
        let (Self::Constant(ty, _) | Self::Value(ty, _)) = self;
        ty
    }

    /// The bits of a constant.
    pub fn bits(self) -> Option<u128> {
        match self {
            Self::Constant(_, bits) => Some(bits),
            Self::Value(..) => None,
        }
    }

    /// Whether this is a constant with no bit set.
    pub fn is_zero(self) -> bool {
        self.bits() == Some(0)
    }
}

impl From<Size> for Scalar {
    fn from(size: Size) -> Self {
        match size {
            Size::Static(size) => Self::index(size),
            Size::Dynamic(value) => Self::Value(Type::index(), value),
        }
    }
}

/// The result of `op`, if it needs no code.
fn fold(op: ScalarOp, operands: &[Scalar], result: Type) -> Option<Scalar> {
    use ScalarOp::{AddI, DivUI, MulI, Select, ShLI, ShRSI, ShRUI, SubI};
    match (op, operands) {
        (Select, &[Scalar::Constant(_, holds), x, y]) => Some(if holds == 0 { y } else { x }),
        (AddI | SubI | ShLI | ShRSI | ShRUI, &[x, Scalar::Constant(_, 0)])
        | (MulI | DivUI, &[x, Scalar::Constant(_, 1)])
        | (AddI, &[Scalar::Constant(_, 0), x])
        | (MulI, &[Scalar::Constant(_, 1), x]) => Some(x),
        _ if operands.iter().any(|operand| operand.bits().is_none()) => None,
        _ => {
            let bits: Vec<_> = operands.iter().filter_map(|operand| operand.bits()).collect();
            let types: Vec<_> = operands.iter().map(|operand| scalar_type(operand.ty())).collect();
            let bits = op.eval(Flags::NONE, &types, scalar_type(result), &bits).ok()?;
            Some(Scalar::Constant(result, bits))
        }
    }
}

/// Ops of `arith` and `math` on [`Scalar`]s.
pub trait Arithmetic {
    /// `scalar` as a value, which for a constant is a new op.
    fn emit(&mut self, scalar: Scalar) -> Value;

    /// `op` with a result whose elements have type `element`.
    fn apply_as<const N: usize>(
        &mut self,
        op: ScalarOp,
        operands: [Scalar; N],
        element: Type,
    ) -> Scalar;

    /// `op`, which is not a conversion.
    fn apply<const N: usize>(&mut self, op: ScalarOp, operands: [Scalar; N]) -> Scalar {
        let compares = matches!(op, ScalarOp::CmpI(_) | ScalarOp::CmpF(_));
        let element = if compares { Type::bool() } else { operands[N - 1].ty().element() };
        self.apply_as(op, operands, element)
    }

    /// `x op constant`.
    fn with(&mut self, op: ScalarOp, x: Scalar, constant: impl Into<i128>) -> Scalar {
        self.apply(op, [x, x.like(constant)])
    }

    /// `x` with elements of type `to`, by plain conversion: integers wrap and floats round. It is
    /// not for floats to integers.
    fn convert(&mut self, x: Scalar, to: Type, is_unsigned: bool) -> Scalar {
        use ScalarOp::{
            ExtF, ExtSI, ExtUI, IndexCast, IndexCastUI, SIToFP, TruncF, TruncI, UIToFP,
        };
        use ScalarType::{Float, Index, Int};
        let to = to.signless();
        let (source, target) = (scalar_type(x.ty()), scalar_type(to));
        let by_sign = |signed, unsigned| if is_unsigned { unsigned } else { signed };
        let op = match (source, target, source.width().cmp(&target.width())) {
            _ if source == target => return x,
            (Float(_), _, Ordering::Less) => ExtF,
            (Float(_), _, Ordering::Greater) => TruncF,
            (Float(_), _, Ordering::Equal) => {
                let wide = self.apply_as(ExtF, [x], Type::float(FloatKind::F32));
                return self.apply_as(TruncF, [wide], to);
            }
            (Index, Float(_), _) => {
                let int = self.convert(x, Type::int(64), is_unsigned);
                return self.convert(int, to, is_unsigned);
            }
            (Int(_), Float(_), _) => by_sign(SIToFP, UIToFP),
            (Index, ..) | (_, Index, _) => by_sign(IndexCast, IndexCastUI),
            (.., Ordering::Less) => by_sign(ExtSI, ExtUI),
            _ => TruncI,
        };
        self.apply_as(op, [x], to)
    }

    /// `x` limited to `least..=greatest`, as a signed integer.
    fn clip(&mut self, x: Scalar, least: Scalar, greatest: Scalar) -> Scalar {
        let raised = self.apply(ScalarOp::MaxSI, [x, least]);
        self.apply(ScalarOp::MinSI, [raised, greatest])
    }
}

impl Arithmetic for Builder<'_> {
    fn emit(&mut self, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Constant(ty, bits) => shirr_arith::from_bits(self, ty, bits),
            Scalar::Value(_, value) => value,
        }
    }

    fn apply_as<const N: usize>(
        &mut self,
        op: ScalarOp,
        operands: [Scalar; N],
        element: Type,
    ) -> Scalar {
        let ty = operands[N - 1].ty().with_element(element);
        fold(op, &operands, ty).unwrap_or_else(|| {
            let values = operands.map(|operand| self.emit(operand));
            Scalar::Value(ty, shirr_math::scalar(self, op, &values, ty))
        })
    }
}
