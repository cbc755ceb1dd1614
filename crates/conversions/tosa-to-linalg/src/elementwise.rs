//! Elementwise ops that involve no zero point or scale.

use shirr_ir::Result;
use shirr_scalar::ScalarOp::{self, *};
use shirr_scalar::{FloatPredicate, IntPredicate};
use shirr_tosa::{self as tosa, is_unsigned};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};

use crate::generic::map_operands;
use crate::numbers::{ByKind, Extreme, cast, working_type};

pub(crate) static PATTERNS: &[Pattern] = &[
    (&tosa::ADD, |cx| direct(cx, ByKind::new(AddI, AddI, AddF))),
    (&tosa::SUB, |cx| direct(cx, ByKind::new(SubI, SubI, SubF))),
    (&tosa::INTDIV, |cx| direct(cx, ByKind::ints(DivSI, DivUI))),
    (&tosa::POW, |cx| direct(cx, ByKind::floats(PowF))),
    (&tosa::CEIL, |cx| direct(cx, ByKind::floats(Ceil))),
    (&tosa::FLOOR, |cx| direct(cx, ByKind::floats(Floor))),
    (&tosa::EXP, |cx| direct(cx, ByKind::floats(Exp))),
    (&tosa::LOG, |cx| direct(cx, ByKind::floats(Log))),
    (&tosa::SIN, |cx| direct(cx, ByKind::floats(Sin))),
    (&tosa::COS, |cx| direct(cx, ByKind::floats(Cos))),
    (&tosa::TANH, |cx| direct(cx, ByKind::floats(Tanh))),
    (&tosa::ERF, |cx| direct(cx, ByKind::floats(Erf))),
    (&tosa::RSQRT, |cx| direct(cx, ByKind::floats(Rsqrt))),
    (&tosa::CLZ, |cx| direct(cx, bitwise(Ctlz))),
    (&tosa::BITWISE_AND, |cx| direct(cx, bitwise(AndI))),
    (&tosa::BITWISE_OR, |cx| direct(cx, bitwise(OrI))),
    (&tosa::BITWISE_XOR, |cx| direct(cx, bitwise(XOrI))),
    (&tosa::LOGICAL_AND, |cx| direct(cx, bitwise(AndI))),
    (&tosa::LOGICAL_OR, |cx| direct(cx, bitwise(OrI))),
    (&tosa::LOGICAL_XOR, |cx| direct(cx, bitwise(XOrI))),
    (&tosa::LOGICAL_LEFT_SHIFT, |cx| direct(cx, bitwise(ShLI))),
    (&tosa::LOGICAL_RIGHT_SHIFT, |cx| direct(cx, bitwise(ShRUI))),
    (&tosa::SELECT, |cx| apply(cx, Select)),
    (&tosa::MAXIMUM, |cx| apply(cx, Extreme::Greatest.op(cx)?)),
    (&tosa::MINIMUM, |cx| apply(cx, Extreme::Least.op(cx)?)),
    (&tosa::EQUAL, |cx| compare(cx, IntPredicate::Eq, IntPredicate::Eq, FloatPredicate::Oeq)),
    (&tosa::GREATER, |cx| compare(cx, IntPredicate::Sgt, IntPredicate::Ugt, FloatPredicate::Ogt)),
    (&tosa::GREATER_EQUAL, |cx| {
        compare(cx, IntPredicate::Sge, IntPredicate::Uge, FloatPredicate::Oge)
    }),
    (&tosa::BITWISE_NOT, lower_not),
    (&tosa::LOGICAL_NOT, lower_not),
    (&tosa::IDENTITY, forward),
    (&tosa::ABS, lower_abs),
    (&tosa::RECIPROCAL, lower_reciprocal),
    (&tosa::SIGMOID, lower_sigmoid),
    (&tosa::CLAMP, lower_clamp),
    (&tosa::CAST, lower_cast),
    (&tosa::ARITHMETIC_RIGHT_SHIFT, lower_arithmetic_shift),
];

const fn bitwise(op: ScalarOp) -> ByKind {
    ByKind::ints(op, op)
}

/// Lowers to one scalar op on all the operands.
pub(crate) fn apply(cx: &mut Lowering<'_>, op: ScalarOp) -> Result<()> {
    map_operands(cx, 0..op.arity(), |b, x| match op.arity() {
        1 => b.apply(op, [x[0]]),
        2 => b.apply(op, [x[0], x[1]]),
        _ => b.apply(op, [x[0], x[1], x[2]]),
    })
}

fn direct(cx: &mut Lowering<'_>, ops: ByKind) -> Result<()> {
    apply(cx, ops.pick(cx)?)
}

fn compare(
    cx: &mut Lowering<'_>,
    signed: IntPredicate,
    unsigned: IntPredicate,
    float: FloatPredicate,
) -> Result<()> {
    direct(cx, ByKind::new(CmpI(signed), CmpI(unsigned), CmpF(float)))
}

/// Lowers an op that changes no bit.
fn forward(cx: &mut Lowering<'_>) -> Result<()> {
    let input = cx.lowered(cx.operands(cx.op)[0]);
    cx.finish(&[input])
}

fn lower_not(cx: &mut Lowering<'_>) -> Result<()> {
    let xor = bitwise(XOrI).pick(cx)?;
    map_operands(cx, [0], |b, x| b.with(xor, x[0], -1))
}

fn lower_abs(cx: &mut Lowering<'_>) -> Result<()> {
    if is_unsigned(cx.element(0)) { forward(cx) } else { direct(cx, ByKind::new(AbsI, AbsI, AbsF)) }
}

fn lower_reciprocal(cx: &mut Lowering<'_>) -> Result<()> {
    let divide = ByKind::floats(DivF).pick(cx)?;
    map_operands(cx, [0], |b, x| b.apply(divide, [x[0].like(1), x[0]]))
}

fn lower_sigmoid(cx: &mut Lowering<'_>) -> Result<()> {
    let (exp, element) = (ByKind::floats(Exp).pick(cx)?, cx.element(0));
    map_operands(cx, [0], |b, x| {
        let x = b.convert(x[0], working_type(element), false);
        let negated = b.apply(NegF, [x]);
        let power = b.apply(exp, [negated]);
        let sum = b.with(AddF, power, 1);
        let quotient = b.apply(DivF, [x.like(1), sum]);
        b.convert(quotient, element, false)
    })
}

fn lower_clamp(cx: &mut Lowering<'_>) -> Result<()> {
    let element = cx.result_element()?.signless();
    let bounds = tosa::clamp_bounds(cx, cx.op).map(|bound| bound.as_bits().expect("a number"));
    let steps = [Extreme::Greatest.op(cx)?, Extreme::Least.op(cx)?].into_iter().zip(bounds);
    map_operands(cx, [0], |b, x| {
        steps.fold(x[0], |x, (op, bits)| {
            // The order of the operands is the one that LLVM's tests expect.
            let bound = Scalar::Constant(element, bits);
            b.apply(op, if element.is_float() { [x, bound] } else { [bound, x] })
        })
    })
}

fn lower_cast(cx: &mut Lowering<'_>) -> Result<()> {
    let (from, to) = (cx.element(0), cx.result_element()?);
    if from.signless() == to.signless() {
        return forward(cx);
    }
    map_operands(cx, [0], |b, x| cast(b, x[0], from, to))
}

fn lower_arithmetic_shift(cx: &mut Lowering<'_>) -> Result<()> {
    let shift = ByKind::ints(ShRSI, ShRUI).pick(cx)?;
    if !cx.flag("round")
        || cx.element(0).width() == Some(1)
        || cx.splat(1).is_some_and(Scalar::is_zero)
    {
        return apply(cx, shift);
    }
    map_operands(cx, [0, 1], |b, x| {
        let (value, amount) = (x[0], x[1]);
        let shifted = b.apply(shift, [value, amount]);
        // The last bit shifted out. Doubling first makes it 0 when the amount is.
        let operands = match amount.bits() {
            Some(_) => [value, b.with(SubI, amount, 1)],
            None => [b.with(ShLI, value, 1), amount],
        };
        let tail = b.apply(ShRUI, operands);
        let carry = b.with(AndI, tail, 1);
        b.apply(AddI, [shifted, carry])
    })
}
