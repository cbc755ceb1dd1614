//! Ops that compute each element from the elements at the same place, with broadcasting.

use shirr_ir::{
    AttrData, AttrDef, Module, Op, OpDef, Result, Spelling, Syntax, ensure, ops, shapes_agree,
};

use super::{PARTIAL, PLAIN};
use crate::attrs::{NAN_MODE, NUMBER_ATTR, boolean};
use crate::checks::{
    self, all_types, join, keeps_element, may_have_shape, one_element_type, one_shape, ranks_agree,
    signature,
};
use crate::infer::{LIKE_INPUT, ShapeRule, on_types};
use crate::legacy::{print_older_clamp, upgrade_clamp};
use crate::types::{
    BOOLS, FLOATS, NUMBERS, ONE_I8, RANK_1, WORDS, ZERO_POINT, float_kind, single_element, stored,
};
use crate::{clamp_bounds, is_unsigned};

const UNARY: OpDef = OpDef { verify: verify_unary, interfaces: &[&LIKE_INPUT], ..PLAIN };
const BINARY: OpDef = OpDef {
    verify: |module, op| one_element_type(module, op).and_then(|()| verify_broadcast(module, op)),
    interfaces: &[&ShapeRule(|inference| inference.broadcast(0..2))],
    ..PLAIN
};
const EXTREMUM: OpDef = OpDef { attrs: &[NAN_MODE], syntax: syntax!(enums: nan_mode), ..BINARY };
const COMPARISON: OpDef = OpDef { verify: verify_comparison, ..BINARY };

const CLAMP_FORMATS: &[(Spelling, &str)] =
    formats!("attr-dict-with-bare-enums"; clause!(min_val), clause!(max_val), clause!(nan_mode));

ops! {
    pub(super) static ELEMENTWISE_OPS;

    /// The magnitude.
    Abs ABS "tosa.abs" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// Flips every bit.
    BitwiseNot BITWISE_NOT "tosa.bitwise_not" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// Rounds up to an integer.
    Ceil CEIL "tosa.ceil" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// Counts the leading zero bits.
    Clz CLZ "tosa.clz" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// The cosine of an angle in radians.
    Cos COS "tosa.cos" (input1: one FLOATS) -> (output: one FLOATS) { ..UNARY }
    /// The error function.
    Erf ERF "tosa.erf" (input: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// Raises e to a power.
    Exp EXP "tosa.exp" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// Rounds down to an integer.
    Floor FLOOR "tosa.floor" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// The natural logarithm.
    Log LOG "tosa.log" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// Inverts a boolean.
    LogicalNot LOGICAL_NOT "tosa.logical_not" (input1: one BOOLS) -> (output: one BOOLS) { ..UNARY }
    /// `1 / x`.
    Reciprocal RECIPROCAL "tosa.reciprocal" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// `1 / sqrt(x)`.
    Rsqrt RSQRT "tosa.rsqrt" (input1: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// `1 / (1 + exp(-x))`.
    Sigmoid SIGMOID "tosa.sigmoid" (input: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }
    /// The sine of an angle in radians.
    Sin SIN "tosa.sin" (input1: one FLOATS) -> (output: one FLOATS) { ..UNARY }
    /// The hyperbolic tangent.
    Tanh TANH "tosa.tanh" (input: one NUMBERS) -> (output: one NUMBERS) { ..UNARY }

    /// Converts to another element type.
    Cast CAST "tosa.cast" (input: one NUMBERS) -> (output: one NUMBERS) { verify: one_shape, ..UNARY }

    /// Limits each element to a range.
    Clamp CLAMP "tosa.clamp" (input: one NUMBERS) -> (output: one NUMBERS) {
        attrs: &[
            AttrDef::required("min_val", NUMBER_ATTR),
            AttrDef::required("max_val", NUMBER_ATTR),
            NAN_MODE,
        ],
        syntax: Syntax::Custom {
            parse: |parser, state| parser.spelled(state, CLAMP_FORMATS),
            print: |printer, op| {
                if !print_older_clamp(printer, op) {
                    printer.spelled(op, CLAMP_FORMATS);
                }
            },
        },
        after_parse: Some(upgrade_clamp),
        verify: verify_clamp,
        ..UNARY
    }

    /// Changes the sign of a value that has zero points.
    Negate NEGATE "tosa.negate"
    (input1: one NUMBERS, input1_zp: one ZERO_POINT, output_zp: one ZERO_POINT)
    -> (output: one NUMBERS) { verify: verify_negate, ..UNARY }

    /// Looks each element up in a table; 16-bit elements interpolate between two entries.
    Table TABLE "tosa.table" (input1: one NUMBERS, table: one RANK_1) -> (output: one NUMBERS) {
        verify: verify_table,
        ..UNARY
    }

    /// The sum.
    Add ADD "tosa.add" (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// The difference.
    Sub SUB "tosa.sub" (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// Raises the first operand to the power of the second.
    Pow POW "tosa.pow" (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// The quotient of integers, rounded toward zero.
    IntDiv INTDIV "tosa.intdiv" (input1: one WORDS, input2: one WORDS) -> (output: one WORDS) {
        traits: PARTIAL,
        ..BINARY
    }
    /// The product; for integers, shifted right with rounding.
    Mul MUL "tosa.mul"
    (input1: one NUMBERS, input2: one NUMBERS, shift: one ONE_I8) -> (output: one NUMBERS) {
        verify: verify_mul,
        ..BINARY
    }
    /// The greater operand.
    Maximum MAXIMUM "tosa.maximum"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..EXTREMUM }
    /// The lesser operand.
    Minimum MINIMUM "tosa.minimum"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..EXTREMUM }

    /// The bits that both operands have.
    BitwiseAnd BITWISE_AND "tosa.bitwise_and"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// The bits that either operand has.
    BitwiseOr BITWISE_OR "tosa.bitwise_or"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// The bits in which the operands differ.
    BitwiseXor BITWISE_XOR "tosa.bitwise_xor"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// Whether both operands are true.
    LogicalAnd LOGICAL_AND "tosa.logical_and"
    (input1: one BOOLS, input2: one BOOLS) -> (output: one BOOLS) { ..BINARY }
    /// Whether either operand is true.
    LogicalOr LOGICAL_OR "tosa.logical_or"
    (input1: one BOOLS, input2: one BOOLS) -> (output: one BOOLS) { ..BINARY }
    /// Whether exactly one operand is true.
    LogicalXor LOGICAL_XOR "tosa.logical_xor"
    (input1: one BOOLS, input2: one BOOLS) -> (output: one BOOLS) { ..BINARY }
    /// Shifts left.
    LogicalLeftShift LOGICAL_LEFT_SHIFT "tosa.logical_left_shift"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// Shifts right, filling with zeros.
    LogicalRightShift LOGICAL_RIGHT_SHIFT "tosa.logical_right_shift"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) { ..BINARY }
    /// Shifts right, keeping the sign, and rounds if asked to.
    ArithmeticRightShift ARITHMETIC_RIGHT_SHIFT "tosa.arithmetic_right_shift"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one NUMBERS) {
        attrs: &[boolean("round")],
        syntax: syntax!(round),
        ..BINARY
    }

    /// Whether the operands are equal.
    Equal EQUAL "tosa.equal"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one BOOLS) { ..COMPARISON }
    /// Whether the first operand is the greater.
    Greater GREATER "tosa.greater"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one BOOLS) { ..COMPARISON }
    /// Whether the first operand is at least the second.
    GreaterEqual GREATER_EQUAL "tosa.greater_equal"
    (input1: one NUMBERS, input2: one NUMBERS) -> (output: one BOOLS) { ..COMPARISON }

    /// The second operand where the first is true, and the third elsewhere.
    Select SELECT "tosa.select"
    (input1: one BOOLS, input2: one NUMBERS, input3: one NUMBERS) -> (output: one NUMBERS) {
        verify: verify_select,
        interfaces: &[&ShapeRule(|inference| inference.broadcast(0..3))],
        ..PLAIN
    }
}

fn verify_unary(module: &Module, op: Op) -> Result<()> {
    one_shape(module, op)?;
    one_element_type(module, op)
}

fn verify_broadcast(module: &Module, op: Op) -> Result<()> {
    let (operands, result) = (module.operands(op), module.ty(module.result(op)));
    if all_types(module, op).all(|ty| ty.ranked_shape() == result.ranked_shape()) {
        return Ok(());
    }
    let ranked = (0..operands.len()).filter(|&i| module.ty(operands[i]).is_ranked_tensor());
    if let Some(shape) = on_types(module, op, |inference| inference.broadcast(ranked))? {
        ensure!(
            module,
            op,
            may_have_shape(result, &shape),
            "result type '{}' not broadcast compatible with broadcasted operands's shapes '{}'",
            join(result.shape(), "x"),
            join(&shape, "x")
        );
    }
    Ok(())
}

fn verify_comparison(module: &Module, op: Op) -> Result<()> {
    let ([a, b], _) = signature(module, op);
    let have_one_type = a.element() == b.element();
    ensure!(module, op, have_one_type, "requires the same element type for all operands");
    verify_broadcast(module, op)
}

fn verify_select(module: &Module, op: Op) -> Result<()> {
    let ([_, on_true, on_false], result) = signature(module, op);
    verify_broadcast(module, op)?;
    keeps_element(module, op, on_true, result)?;
    keeps_element(module, op, on_false, result)
}

fn verify_clamp(module: &Module, op: Op) -> Result<()> {
    verify_unary(module, op)?;
    let element = stored(module.ty(module.result(op)));
    let [min, max] = clamp_bounds(module, op);
    ensure!(
        module,
        op,
        min.ty() == Some(element) && max.ty() == Some(element),
        "min/max attributes types are incompatible with input/output element types."
    );
    let order = match (min.data(), max.data(), float_kind(element)) {
        (&AttrData::Float { bits: min, .. }, &AttrData::Float { bits: max, .. }, Some(kind)) => {
            kind.to_f64(min).partial_cmp(&kind.to_f64(max))
        }
        _ if is_unsigned(element) => min.as_bits().partial_cmp(&max.as_bits()),
        _ => min.as_i128().partial_cmp(&max.as_i128()),
    };
    let fault = match order {
        None => "min/max attributes should not be 'NaN'",
        Some(order) if order.is_gt() => "expected min_val <= max_val",
        Some(_) => return Ok(()),
    };
    Err(module.error(op, format_args!("{fault}, got min_val={min}, max_val={max}")))
}

fn verify_negate(module: &Module, op: Op) -> Result<()> {
    let ([input], output) = signature(module, op);
    keeps_element(module, op, input, output)?;
    ensure!(
        module,
        op,
        shapes_agree(input, output),
        "requires the same shape for input1 and output"
    );
    checks::zero_point(module, op, 1, "input1", input)?;
    checks::zero_point(module, op, 2, "output", output)
}

fn verify_table(module: &Module, op: Op) -> Result<()> {
    let ([input], output) = signature(module, op);
    let has_its_rank = ranks_agree(input, output);
    ensure!(module, op, has_its_rank, "expected input tensor rank to equal result tensor rank");
    for (axis, &from) in input.shape().iter().enumerate() {
        if let Some(to) = checks::known_extent(output, axis) {
            ensure!(
                module,
                op,
                from == to,
                "dim(result, {axis}) = {to} doesn't match dim(input, {axis}) = {from}"
            );
        }
    }
    Ok(())
}

fn verify_mul(module: &Module, op: Op) -> Result<()> {
    let ([a, b], result) = signature(module, op);
    let (from, to) = (stored(a), stored(result));
    if to.is_int() {
        let are_same_int = from.is_int() && from == stored(b);
        ensure!(module, op, are_same_int, "requires the same element type for all operands");
        let widens = from.width() <= to.width();
        ensure!(module, op, widens, "invalid data type size for operands or result");
    } else {
        ensure!(
            module,
            op,
            a.element() == to && b.element() == to,
            "requires the same element type for all operands and results"
        );
        let shift = single_element(module, module.operands(op)[2]).unwrap_or(0);
        ensure!(module, op, shift == 0, "require shift to be 0 for float type");
    }
    ensure!(
        module,
        op,
        ranks_agree(a, b),
        "a and b operands don't have matching ranks, got {} and {}",
        a.rank(),
        b.rank()
    );
    ensure!(
        module,
        op,
        a == b || on_types(module, op, |inference| inference.broadcast(0..2)).is_ok(),
        "a and b operands don't have broadcast-compatible shapes, got '{a}' and '{b}'"
    );
    for (name, operand) in [("a", a), ("b", b)] {
        ensure!(
            module,
            op,
            ranks_agree(result, operand),
            "result type has different rank than {name}, got {} vs {}",
            result.rank(),
            operand.rank()
        );
    }
    Ok(())
}
