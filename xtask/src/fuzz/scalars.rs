//! Random scalar bodies. The ops that they use work on whole tensors too.

use super::generator::{Element, Generator, is_float, width};

/// A scalar's name and type.
pub type Scalar = (String, Element);

const FLOAT_BINARY: &[&str] =
    &["addf", "addf", "subf", "mulf", "mulf", "divf", "maximumf", "minimumf", "maxnumf", "minnumf"];
const FLOAT_UNARY: &[&str] = &[
    "arith.negf",
    "math.absf",
    "math.exp",
    "math.tanh",
    "math.floor",
    "math.erf",
    "math.roundeven",
];
const INT_BINARY: &[&str] = &[
    "addi", "addi", "subi", "muli", "muli", "andi", "andi", "ori", "xori", "xori", "maxsi",
    "minsi", "maxui", "minui",
];
/// These are undefined for some operands.
const PARTIAL: &[&str] =
    &["divsi", "divui", "remsi", "remui", "floordivsi", "shli", "shrsi", "shrui"];
const FLOAT_PREDICATES: &[&str] =
    &["oeq", "ogt", "oge", "olt", "ole", "one", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
const INT_PREDICATES: &[&str] =
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// The name of an op with two operands of type `element`.
pub fn binary_op(g: &mut Generator, element: Element) -> String {
    let ops = match is_float(element) {
        true => FLOAT_BINARY,
        false if element != "i1" && g.one_in(10) => PARTIAL,
        false => INT_BINARY,
    };
    format!("arith.{}", g.choose(ops))
}

/// A comparison's name and predicate.
pub fn comparison(g: &mut Generator, element: Element) -> String {
    match is_float(element) {
        true => format!("arith.cmpf {},", g.choose(FLOAT_PREDICATES)),
        false => format!("arith.cmpi {},", g.choose(INT_PREDICATES)),
    }
}

/// The op that converts between two types, if one is enough and is defined for every value.
pub fn cast_op(g: &mut Generator, from: Element, to: Element) -> Option<&'static str> {
    Some(match (is_float(from), is_float(to), width(from).cmp(&width(to))) {
        (false, true, _) => g.choose(&["arith.sitofp", "arith.uitofp"]),
        (true, false, _) | (_, _, std::cmp::Ordering::Equal) => return None,
        (true, true, order) => {
            if order.is_lt() {
                "arith.extf"
            } else {
                "arith.truncf"
            }
        }
        (false, false, order) if order.is_lt() => g.choose(&["arith.extsi", "arith.extui"]),
        (false, false, _) => "arith.trunci",
    })
}

fn convert(g: &mut Generator, (value, from): Scalar, to: Element) -> String {
    if from == to {
        return value;
    }
    if let Some(op) = cast_op(g, from, to) {
        return g.op(format_args!("{op} {value} : {from} to {to}"));
    }
    let through = if is_float(to) {
        (convert(g, (value, from), "f32"), "f32")
    } else if g.one_in(4) {
        (g.op(format_args!("arith.fptosi {value} : {from} to i32")), "i32")
    } else {
        let (bound, test) = (g.constant(from), comparison(g, from));
        (g.op(format_args!("{test} {value}, {bound} : {from}")), "i1")
    };
    convert(g, through, to)
}

/// One of `scalars` or a constant, as type `element`.
fn operand(g: &mut Generator, scalars: &[Scalar], element: Element) -> String {
    if g.one_in(3) {
        return g.constant(element);
    }
    let scalar = g.choose(scalars);
    convert(g, scalar, element)
}

/// Writes one more computation on the last of `scalars`.
fn extend(g: &mut Generator, scalars: &[Scalar]) -> Scalar {
    let (x, ty) = scalars[scalars.len() - 1].clone();
    let value = match g.rng.u32(..10) {
        0 => {
            let to = g.element();
            return (convert(g, (x, ty), to), to);
        }
        1 if is_float(ty) => {
            let op = g.choose(FLOAT_UNARY);
            g.op(format_args!("{op} {x} : {ty}"))
        }
        2 | 3 => {
            let (y, test) = (operand(g, scalars, ty), comparison(g, ty));
            let condition = g.op(format_args!("{test} {x}, {y} : {ty}"));
            let mut arms = [x, if g.one_in(3) { operand(g, scalars, ty) } else { y }];
            g.rng.shuffle(&mut arms);
            g.op(format_args!("arith.select {condition}, {}, {} : {ty}", arms[0], arms[1]))
        }
        4 => {
            let (condition, y) = (operand(g, scalars, "i1"), operand(g, scalars, ty));
            g.op(format_args!("arith.select {condition}, {x}, {y} : {ty}"))
        }
        _ => {
            let (y, op) = (operand(g, scalars, ty), binary_op(g, ty));
            let can_overflow = ["arith.addi", "arith.subi", "arith.muli"].contains(&op.as_str());
            let flags = if can_overflow && g.one_in(12) { " overflow<nsw>" } else { "" };
            g.op(format_args!("{op} {x}, {y}{flags} : {ty}"))
        }
    };
    (value, ty)
}

/// Writes a computation that uses most of `inputs`, and returns a value of type `result`.
pub fn expression(g: &mut Generator, inputs: &[Scalar], result: Element) -> String {
    let mut scalars = inputs.to_vec();
    for input in inputs.iter().rev().skip(1) {
        let (last, ty) = scalars[scalars.len() - 1].clone();
        if !g.one_in(8) {
            let (other, op) = (convert(g, input.clone(), ty), binary_op(g, ty));
            scalars.push((g.op(format_args!("{op} {other}, {last} : {ty}")), ty));
        }
    }
    for _ in 0..g.rng.u32(..4) {
        scalars.push(extend(g, &scalars));
    }
    convert(g, scalars.swap_remove(scalars.len() - 1), result)
}

/// The position along a loop, as an `i32`.
pub fn loop_index(g: &mut Generator, dim: usize) -> Scalar {
    let index = g.op(format_args!("linalg.index {dim} : index"));
    (g.op(format_args!("arith.index_cast {index} : index to i32")), "i32")
}
