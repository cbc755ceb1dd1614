//! Elementwise ops with zero points, scales or tables.

use shirr_ir::{Result, Type};
use shirr_scalar::ScalarOp::{AddI, AndI, MulF, MulI, NegF, ShLI, ShRUI, SubI};
use shirr_tosa::{MUL, NEGATE, RESCALE, TABLE, is_unsigned};
use shirr_tosa_lowering::{Arithmetic, Lowering, Pattern, Scalar};
use shirr_tosa_to_arith::{rounds_twice, scale};

use crate::elementwise::apply;
use crate::generic::{extract, map_operands};
use crate::numbers::{int_range, saturate, width};

pub(crate) static PATTERNS: &[Pattern] =
    &[(&MUL, lower_mul), (&NEGATE, lower_negate), (&RESCALE, lower_rescale), (&TABLE, lower_table)];

fn truth(holds: bool) -> Scalar {
    Scalar::int(Type::bool(), holds)
}

fn lower_mul(cx: &mut Lowering<'_>) -> Result<()> {
    let (unsigned, element) = (is_unsigned(cx.element(0)), cx.result_element()?);
    if element.is_float() {
        return apply(cx, MulF);
    }
    map_operands(cx, 0..3, |b, x| {
        if x[2].is_zero() {
            let factors = [x[0], x[1]].map(|x| b.convert(x, element, unsigned));
            return b.apply(MulI, factors);
        }
        let operands = [x[0], x[1], x[2]].map(|x| b.convert(x, Type::int(64), unsigned));
        let product = scale(b, operands, truth(false));
        b.convert(product, element, false)
    })
}

fn lower_negate(cx: &mut Lowering<'_>) -> Result<()> {
    let element = cx.result_element()?;
    if element.is_float() {
        return apply(cx, NegF);
    }
    // The specification leaves overflow undefined from 32 bits on, so those need no saturation.
    let (bits, unsigned) = (width(element), is_unsigned(element));
    let wide = Type::int(if unsigned || bits < 32 {
        (2 * bits).next_power_of_two().max(32)
    } else {
        bits
    });
    map_operands(cx, 0..3, |b, x| {
        let [x, input_zp, output_zp] = [x[0], x[1], x[2]].map(|x| b.convert(x, wide, unsigned));
        let offset = b.apply(AddI, [output_zp, input_zp]);
        let negated = b.apply(SubI, [offset, x]);
        saturate(b, negated, element, unsigned)
    })
}

/// Whether the current rescale rounds twice, if that is the same for all its channels.
fn uniform_rounding(cx: &mut Lowering<'_>) -> Option<Scalar> {
    if !shirr_tosa::double_rounds(cx, cx.op) {
        return Some(truth(false));
    }
    let shifts = cx.elements(cx.constant_operand(2)?)?.bytes;
    let (&least, &greatest) = (shifts.iter().min()?, shifts.iter().max()?);
    let [low, high] = [least, greatest].map(|shift| rounds_twice(cx, Scalar::index(shift.into())));
    (low == high).then_some(low)
}

fn lower_rescale(cx: &mut Lowering<'_>) -> Result<()> {
    let element = cx.result_element()?;
    let unsigned_input = cx.flag("input_unsigned") || is_unsigned(cx.element(0));
    let unsigned_output = cx.flag("output_unsigned") || is_unsigned(element);
    let twice = uniform_rounding(cx);
    let wide = Type::int(64);
    let scaled_type = if width(element) > 32 { wide } else { Type::int(32) };
    map_operands(cx, 0..5, |b, x| {
        let [value, input_zp] = [x[0], x[3]].map(|x| b.convert(x, wide, unsigned_input));
        let [multiplier, shift] = [x[1], x[2]].map(|x| b.convert(x, wide, false));
        let centred = b.apply(SubI, [value, input_zp]);
        let twice = twice.unwrap_or_else(|| rounds_twice(b, shift));
        let scaled = scale(b, [centred, multiplier, shift], twice);
        let terms =
            [b.convert(scaled, scaled_type, false), b.convert(x[4], scaled_type, unsigned_output)];
        let sum = b.apply(AddI, terms);
        saturate(b, sum, element, unsigned_output)
    })
}

/// How many low bits of a 16-bit input interpolate between two entries.
const FRACTION_BITS: i64 = 7;

fn lower_table(cx: &mut Lowering<'_>) -> Result<()> {
    let (input, entry, element) = (cx.element(0), cx.element(1), cx.result_element()?);
    let table = cx.operand(1)?;
    let entries = match input.width().filter(|_| input.is_int()) {
        Some(8) => 256,
        Some(16) => 513,
        _ => return Err(cx.unsupported(input)),
    };
    if let Some(float) = [entry, element].into_iter().find(|ty| ty.is_float()) {
        return Err(cx.unsupported(float));
    }
    if cx.sizes(table)[0].known().is_some_and(|size| size < entries) {
        return Err(cx.refuse(format_args!("the table needs {entries} entries")));
    }
    let [least, _] = int_range(input, is_unsigned(input));
    map_operands(cx, [0], |b, x| {
        let int = Type::int(32);
        let value = b.convert(x[0], int, is_unsigned(input));
        let offset = b.with(AddI, value, -least);
        let lookup = |b: &mut _, index, ty| {
            let index = Arithmetic::convert(b, index, Type::index(), false);
            let found = extract(b, table, &[index]);
            b.convert(found, ty, is_unsigned(entry))
        };
        if entries == 256 {
            return lookup(b, offset, element);
        }
        let index = b.with(ShRUI, offset, FRACTION_BITS);
        let fraction = b.with(AndI, offset, (1 << FRACTION_BITS) - 1);
        let [base, next] = [index, b.with(AddI, index, 1)].map(|index| lookup(b, index, int));
        let slope = b.apply(SubI, [next, base]);
        let terms = [b.with(ShLI, base, FRACTION_BITS), b.apply(MulI, [slope, fraction])];
        let sum = b.apply(AddI, terms);
        b.convert(sum, element, false)
    })
}
