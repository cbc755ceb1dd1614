//! The TOSA operators that compute each element from the same element of their operands.

use shirr_scalar::{Flags, FloatKind, FloatPredicate, IntPredicate, ScalarOp, ScalarType};

use super::Operator;
use super::numbers::{I32, I64, Number, apply_scale, convert};
use crate::error::{Result, require_extents};
use crate::kernel::{Program, Slot, map};
use crate::tensor::{Tensor, filled};

/// The scalar op that is the whole of an operator, if there is one.
fn single_op(operator: &Operator, kind: Number) -> Option<ScalarOp> {
    use ScalarOp::*;
    let compare = |float, signed, unsigned| kind.pick(CmpF(float), CmpI(signed), CmpI(unsigned));
    Some(match operator.call.mnemonic() {
        "add" => kind.add(),
        "sub" => kind.sub(),
        "intdiv" => kind.pick(DivF, DivSI, DivUI),
        "maximum" => kind.extremum(true, operator.ignores_nan()).0,
        "minimum" => kind.extremum(false, operator.ignores_nan()).0,
        "bitwise_and" | "logical_and" => AndI,
        "bitwise_or" | "logical_or" => OrI,
        "bitwise_xor" | "logical_xor" => XOrI,
        "logical_left_shift" => ShLI,
        "logical_right_shift" => ShRUI,
        "equal" => compare(FloatPredicate::Oeq, IntPredicate::Eq, IntPredicate::Eq),
        "greater" => compare(FloatPredicate::Ogt, IntPredicate::Sgt, IntPredicate::Ugt),
        "greater_equal" => compare(FloatPredicate::Oge, IntPredicate::Sge, IntPredicate::Uge),
        "select" => Select,
        "abs" => kind.pick(AbsF, AbsI, Bitcast),
        "negate" if kind.is_float() => NegF,
        "clz" => Ctlz,
        "pow" => PowF,
        "ceil" => Ceil,
        "floor" => Floor,
        "exp" => Exp,
        "log" => Log,
        "sin" => Sin,
        "cos" => Cos,
        "tanh" => Tanh,
        "erf" => Erf,
        "rsqrt" => Rsqrt,
        _ => return None,
    })
}

pub(super) fn execute(operator: &Operator) -> Result<Tensor> {
    use ScalarOp::*;
    let Operator { call, inputs, element, shape } = operator;
    let (kind, result) = (Number::of(&inputs[0]), operator.result_kind()?);
    if let Some(op) = single_op(operator, kind) {
        return map(*element, shape, &inputs[..op.arity()], |p, x| p.op(op, x));
    }
    // The operands after the first `count` are parameters with one element each.
    let run = |count: usize, body: &dyn Fn(&mut Program, &[Slot]) -> Slot| {
        let mut operands = inputs.clone();
        for parameter in &mut operands[count..] {
            *parameter = parameter.reshape(&[])?;
        }
        map(*element, shape, &operands, body)
    };
    match call.mnemonic() {
        "bitwise_not" | "logical_not" => run(1, &|p, x| p.op_with(XOrI, x[0], -1)),
        "reciprocal" => run(1, &|p, x| reciprocal(p, x[0])),
        "sigmoid" => run(1, &|p, x| {
            let x = convert(p, x[0], kind.working());
            let negated = p.op(NegF, &[x]);
            let power = p.op(Exp, &[negated]);
            let sum = p.op_with(AddF, power, 1);
            let quotient = reciprocal(p, sum);
            convert(p, quotient, kind.ty)
        }),
        "clamp" => run(1, &|p, x| {
            let bounds = shirr_tosa::clamp_bounds(call.module, call.op);
            bounds.into_iter().zip([true, false]).fold(x[0], |value, (bound, is_max)| {
                let bound = p.constant(kind.ty, bound.as_bits().unwrap_or(0));
                p.op(kind.extremum(is_max, operator.ignores_nan()).0, &[value, bound])
            })
        }),
        "negate" => run(1, &|p, x| negate(p, kind, x)),
        "mul" => run(2, &|p, x| multiply(p, kind, result.ty, x)),
        "arithmetic_right_shift" => run(2, &|p, x| shift_right(p, kind, x, operator.flag("round"))),
        "cast" => run(1, &|p, x| cast(p, x[0], kind, result)),
        "apply_scale" => run(3, &|p, x| scale(p, x, result.ty, operator.rounds_twice())),
        "table" => table(operator, kind, result),
        "rescale" => rescale(operator, kind, result),
        _ => call.unsupported(),
    }
}

fn reciprocal(p: &mut Program, value: Slot) -> Slot {
    let one = p.number(p.ty(value), 1);
    p.op(ScalarOp::DivF, &[one, value])
}

fn negate(p: &mut Program, kind: Number, operands: &[Slot]) -> Slot {
    let wraps = !kind.is_unsigned && kind.ty.width() >= 32;
    let wide = if wraps { kind.ty } else { ScalarType::Int((kind.ty.width() + 2).clamp(32, 128)) };
    let [x, input_zp, output_zp] = [0, 1, 2].map(|at| kind.convert(p, operands[at], wide));
    let centred = p.op(ScalarOp::SubI, &[x, input_zp]);
    let negated = p.op(ScalarOp::SubI, &[output_zp, centred]);
    if wraps { negated } else { kind.saturate(p, negated) }
}

fn multiply(p: &mut Program, kind: Number, result: ScalarType, x: &[Slot]) -> Slot {
    if kind.is_float() {
        let factors = [x[0], x[1]].map(|factor| convert(p, factor, result));
        return p.op(ScalarOp::MulF, &factors);
    }
    let operands = [kind.convert(p, x[0], I64), kind.convert(p, x[1], I64), convert(p, x[2], I64)];
    let product = apply_scale(p, operands, false);
    convert(p, product, result)
}

fn shift_right(p: &mut Program, kind: Number, x: &[Slot], rounds: bool) -> Slot {
    use ScalarOp::*;
    let shifted = p.op(if kind.is_unsigned { ShRUI } else { ShRSI }, x);
    if !rounds {
        return shifted;
    }
    // Doubling first leaves the last bit shifted out at the bottom, and 0 if there is none.
    let doubled = p.op(AddI, &[x[0], x[0]]);
    let dropped = p.op(ShRUI, &[doubled, x[1]]);
    let carry = p.op_with(AndI, dropped, 1);
    p.op(AddI, &[shifted, carry])
}

fn cast(p: &mut Program, value: Slot, from: Number, to: Number) -> Slot {
    use ScalarOp::*;
    if to.ty == ScalarType::Int(1) {
        let differs =
            if from.is_float() { CmpF(FloatPredicate::Une) } else { CmpI(IntPredicate::Ne) };
        return p.op_with(differs, value, 0);
    }
    if !from.is_float() || to.is_float() {
        return from.convert(p, value, to.ty);
    }
    // The bounds of every integer type, taken as powers of two, are exact in `f64`.
    let wide = convert(p, value, ScalarType::Float(FloatKind::F64));
    let rounded = p.op(RoundEven, &[wide]);
    let (least, most) = to.range();
    let is_low = p.op_with(CmpF(FloatPredicate::Olt), rounded, least);
    let is_high = p.op_with(CmpF(FloatPredicate::Oge), rounded, most.saturating_add(1));
    let exact = p.apply(to.pick(Bitcast, FPToSI, FPToUI), Flags::NONE, &[rounded], to.ty);
    let [least, most] = [least, most].map(|bound| p.number(to.ty, bound));
    let capped = p.op(Select, &[is_high, most, exact]);
    p.op(Select, &[is_low, least, capped])
}

/// The low bits of a 16-bit input, which interpolate between two entries of its table.
const FRACTION_BITS: i128 = 7;

fn table(operator: &Operator, kind: Number, result: Number) -> Result<Tensor> {
    use ScalarOp::*;
    let (table, entry_kind) = (&operator.inputs[1], Number::of(&operator.inputs[1]));
    let entries = if kind.ty.width() <= 8 { 256 } else { 513 };
    require_extents([(table.count().min(entries), entries)])?;
    map(operator.element, &operator.shape, &operator.inputs[..1], |p, x| {
        let entry = |p: &mut Program, index| {
            let entry = p.extract(table.clone(), &[index]);
            entry_kind.convert(p, entry, result.ty)
        };
        let value = kind.convert(p, x[0], ScalarType::Index);
        let position = p.op_with(SubI, value, kind.range().0);
        if kind.ty.width() <= 8 {
            return entry(p, position);
        }
        let index = p.op_with(ShRUI, position, FRACTION_BITS);
        let next_index = p.op_with(AddI, index, 1);
        let (base, next) = (entry(p, index), entry(p, next_index));
        let fraction = p.op_with(AndI, position, (1 << FRACTION_BITS) - 1);
        let fraction = convert(p, fraction, result.ty);
        let slope = p.op(SubI, &[next, base]);
        let rise = p.op(MulI, &[slope, fraction]);
        let scaled = p.op_with(MulI, base, 1 << FRACTION_BITS);
        p.op(AddI, &[scaled, rise])
    })
}

fn rescale(operator: &Operator, mut kind: Number, mut result: Number) -> Result<Tensor> {
    let Operator { inputs, element, shape, .. } = operator;
    kind.is_unsigned |= operator.flag("input_unsigned");
    result.is_unsigned |= operator.flag("output_unsigned");
    let mut channels = filled(shape.len(), 1);
    if let (true, Some(last)) = (operator.flag("per_channel"), shape.len().checked_sub(1)) {
        channels[last] = shape[last];
        require_extents([(shape[last], inputs[1].count())])?;
    }
    let (multiplier, shift) = (inputs[1].reshape(&channels)?, inputs[2].reshape(&channels)?);
    let operands =
        [inputs[0].clone(), multiplier, shift, inputs[3].reshape(&[])?, inputs[4].reshape(&[])?];
    map(*element, shape, &operands, |p, x| {
        let [value, input_zp] = [x[0], x[3]].map(|value| kind.convert(p, value, I64));
        let centred = p.op(ScalarOp::SubI, &[value, input_zp]);
        let operands = [centred, convert(p, x[1], I64), convert(p, x[2], I64)];
        let scaled = apply_scale(p, operands, operator.rounds_twice());
        let ty = if result.ty.width() > 32 { I64 } else { I32 };
        let terms = [convert(p, scaled, ty), result.convert(p, x[4], ty)];
        let sum = p.op(ScalarOp::AddI, &terms);
        result.saturate(p, sum)
    })
}

/// One element of `tosa.apply_scale`.
pub(crate) fn scale(
    p: &mut Program,
    operands: &[Slot],
    ty: ScalarType,
    rounds_twice: bool,
) -> Slot {
    let operands = [0, 1, 2].map(|at| convert(p, operands[at], I64));
    let scaled = apply_scale(p, operands, rounds_twice);
    convert(p, scaled, ty)
}
