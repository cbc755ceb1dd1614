//! The `math` ops that stock MLIR has no lowering to LLVM for, as comparisons.

use shirr_arith as arith;
use shirr_ir::{Builder, Op, Result, ScalarType, Value};
use shirr_scalar::FloatPredicate;
use smallvec::smallvec;

use crate::Values;

/// `math.isinf` and `math.isnormal`.
pub(crate) fn classify(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let operand = b.operands(op)[0];
    let ty = b.ty(operand);
    let Some(ScalarType::Float(kind)) = ty.element().scalar() else {
        unreachable!("the verifier admits only floats")
    };
    let magnitude = arith::unary(b, &shirr_math::ABSF, operand);
    let compare = |b: &mut Builder<'_>, predicate, bits| -> Value {
        let bound = arith::from_bits(b, ty, bits);
        arith::cmpf(b, predicate, magnitude, bound)
    };
    if b.is(op, &shirr_math::ISINF) {
        return Ok(smallvec![compare(b, FloatPredicate::Ogt, kind.largest(false))]);
    }
    let is_finite = compare(b, FloatPredicate::Ole, kind.largest(false));
    let is_large = compare(b, FloatPredicate::Oge, 1 << (kind.precision() - 1));
    Ok(smallvec![arith::binary(b, &arith::ANDI, is_finite, is_large)])
}

pub(crate) fn clamp(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let [value, min, max] = [0, 1, 2].map(|position| b.operands(op)[position]);
    let capped = arith::binary(b, &arith::MINIMUMF, value, max);
    Ok(smallvec![arith::binary(b, &arith::MAXIMUMF, capped, min)])
}
