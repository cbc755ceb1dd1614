//! The steps that are TOSA operators.

use std::fmt::Display;
use std::iter::zip;

use super::generator::{Dim, Element, Generator, Step, Tensor, fixed, is_float, list, tensor_type};

pub const STEPS: &[Step] = &[
    binary, binary, unary, clamp, clamp, select, cast, rescale, reduce, transpose, reshape, pad,
    matmul, window, resize,
];

const ELEMENTS: &[Element] = &["f32", "f32", "f16", "bf16", "i32", "i32", "i16", "i8", "i8"];

/// A tensor that TOSA accepts.
fn pick(g: &mut Generator, ranks: std::ops::RangeInclusive<usize>) -> Tensor {
    let x = g.pick(ranks);
    let element = g.choose(ELEMENTS);
    if ELEMENTS.contains(&x.element) { x } else { g.partner(&x.dims, element) }
}

fn apply(
    g: &mut Generator,
    op: &str,
    operands: &[(String, String)],
    attrs: impl Display,
    dims: &[Dim],
    element: Element,
) -> Tensor {
    let (names, types): (Vec<_>, Vec<_>) = operands.iter().cloned().unzip();
    g.tensor_op(
        dims,
        element,
        format_args!("tosa.{op} {} {{{attrs}}} : ({}) ->", list(names), list(types)),
    )
}

fn operand(tensor: &Tensor) -> (String, String) {
    (tensor.name.clone(), tensor.ty())
}

fn constant(
    g: &mut Generator,
    values: impl Display,
    length: i64,
    element: Element,
) -> (String, String) {
    let ty = tensor_type(&[Dim::Static(length)], element);
    (g.op(format_args!("\"tosa.const\"() <{{values = dense<{values}> : {ty}}}> : () -> {ty}")), ty)
}

fn shape(g: &mut Generator, items: &[i64]) -> (String, String) {
    let (rank, items) = (items.len(), list(items));
    let ty = format!("!tosa.shape<{rank}>");
    (
        g.op(format_args!(
            "tosa.const_shape {{values = dense<[{items}]> : tensor<{rank}xindex>}} : () -> {ty}"
        )),
        ty,
    )
}

fn zero_point(g: &mut Generator, element: Element) -> (String, String) {
    let zero = if is_float(element) { "0.0" } else { "0" };
    let value = if element == "i8" { g.literal(element) } else { zero.into() };
    constant(g, value, 1, element)
}

fn nan_mode(g: &mut Generator) -> &'static str {
    g.choose(&["nan_mode = PROPAGATE", "nan_mode = IGNORE"])
}

/// A tensor that broadcasts to `dims`.
fn broadcastable(g: &mut Generator, dims: &[Dim], element: Element) -> Tensor {
    let dims: Vec<_> =
        dims.iter().map(|dim| if g.one_in(3) { Dim::Static(1) } else { dim.clone() }).collect();
    g.partner(&dims, element)
}

fn binary(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 1..=5);
    let mut operands = vec![operand(&x), operand(&broadcastable(g, &x.dims, x.element))];
    g.rng.shuffle(&mut operands);
    let (op, attrs) = match g.choose(&[
        "add",
        "add",
        "sub",
        "mul",
        "maximum",
        "minimum",
        "bitwise_and",
        "bitwise_xor",
    ]) {
        "bitwise_and" | "bitwise_xor" if is_float(x.element) => return None,
        op @ ("maximum" | "minimum") => (op, nan_mode(g)),
        op => (op, ""),
    };
    if op == "mul" {
        let shift = if x.element == "i32" { g.choose(&[0, 0, 1, 7]) } else { 0 };
        operands.push(constant(g, shift, 1, "i8"));
    }
    Some(apply(g, op, &operands, attrs, &x.dims, x.element))
}

fn unary(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 1..=5);
    let floats =
        ["abs", "negate", "exp", "sigmoid", "tanh", "reciprocal", "floor", "rsqrt", "reverse"];
    let op = g.choose(if is_float(x.element) {
        &floats[..]
    } else {
        &["abs", "negate", "bitwise_not", "clz", "reverse"]
    });
    let mut operands = vec![operand(&x)];
    if op == "negate" {
        operands.extend([zero_point(g, x.element), zero_point(g, x.element)]);
    }
    let attrs = if op == "reverse" {
        format!("axis = {} : i32", g.rng.usize(..x.rank()))
    } else {
        String::new()
    };
    Some(apply(g, op, &operands, attrs, &x.dims, x.element))
}

fn clamp(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 1..=5);
    let (mut bounds, ty) = ([g.literal(x.element), g.literal(x.element)], x.element);
    if bounds[0].parse::<f64>().ok()? > bounds[1].parse().ok()? {
        bounds.reverse();
    }
    let attrs =
        format!("min_val = {} : {ty}, max_val = {} : {ty}, {}", bounds[0], bounds[1], nan_mode(g));
    Some(apply(g, "clamp", &[operand(&x)], attrs, &x.dims, ty))
}

fn select(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 1..=5);
    let (y, test) =
        (broadcastable(g, &x.dims, x.element), g.choose(&["greater", "greater_equal", "equal"]));
    let mut mask = apply(g, test, &[operand(&x), operand(&y)], "", &x.dims, "i1");
    if g.one_in(3) {
        mask = apply(g, "logical_not", &[operand(&mask)], "", &x.dims, "i1");
    }
    Some(apply(g, "select", &[&mask, &y, &x].map(operand), "", &x.dims, x.element))
}

fn cast(g: &mut Generator) -> Option<Tensor> {
    let (x, to) = (pick(g, 1..=5), if g.one_in(6) { "i1" } else { g.choose(ELEMENTS) });
    Some(apply(g, "cast", &[operand(&x)], "", &x.dims, to))
}

fn rescale(g: &mut Generator) -> Option<Tensor> {
    let (x, to) = (
        Some(pick(g, 1..=5)).filter(|x| !is_float(x.element))?,
        g.choose(&["i8", "i8", "i16", "i32"]),
    );
    let channels = x.dims[x.rank() - 1].known().filter(|_| g.rng.bool());
    let mut each = |range: std::ops::Range<i64>, element| {
        let values = list((0..channels.unwrap_or(1)).map(|_| g.rng.i64(range.clone())));
        constant(g, format_args!("[{values}]"), channels.unwrap_or(1), element)
    };
    let operands = [
        operand(&x),
        each(1 << 30..1 << 31, "i32"),
        each(28..40, "i8"),
        zero_point(g, x.element),
        zero_point(g, to),
    ];
    let (rounding, per_channel) = (g.choose(&["SINGLE_ROUND", "DOUBLE_ROUND"]), channels.is_some());
    let attrs = format!(
        "scale32 = true, rounding_mode = {rounding}, per_channel = {per_channel}, \
         input_unsigned = false, output_unsigned = false"
    );
    Some(apply(g, "rescale", &operands, attrs, &x.dims, to))
}

fn reduce(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 1..=5);
    let (mut dims, axis) = (x.dims.clone(), g.rng.usize(..x.rank()));
    let op = g.choose(&["reduce_sum", "reduce_product", "reduce_max", "reduce_min", "argmax"]);
    let mode = if op.ends_with("max") || op.ends_with("min") {
        format!(", {}", nan_mode(g))
    } else {
        String::new()
    };
    dims.splice(axis..=axis, (op != "argmax").then_some(Dim::Static(1)));
    let element = if op == "argmax" { "i32" } else { x.element };
    Some(apply(g, op, &[operand(&x)], format_args!("axis = {axis} : i32{mode}"), &dims, element))
}

fn transpose(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 2..=5);
    let order = g.permutation(x.rank());
    let dims: Vec<_> = order.iter().map(|&dim| x.dims[dim].clone()).collect();
    Some(apply(
        g,
        "transpose",
        &[operand(&x)],
        format_args!("perms = array<i32: {}>", list(order)),
        &dims,
        x.element,
    ))
}

/// A reshape, or a tiling, to random static extents.
fn reshape(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 1..=5);
    let mut extents = x.shape()?;
    if g.one_in(4) {
        let counts: Vec<_> = extents.iter().map(|_| g.choose(&[1, 1, 2])).collect();
        let (operands, tiled) = (
            [operand(&x), shape(g, &counts)],
            zip(extents, counts).map(|(a, b)| Dim::Static(a * b)),
        );
        return Some(apply(g, "tile", &operands, "", &tiled.collect::<Vec<_>>(), x.element));
    }
    g.rng.shuffle(&mut extents);
    match g.rng.u32(..3) {
        0 if extents.len() > 1 => extents[0] *= extents.pop()?,
        1 => extents.insert(g.rng.usize(..=extents.len()), 1),
        _ => {}
    }
    let operands = [operand(&x), shape(g, &extents)];
    Some(apply(g, "reshape", &operands, "", &fixed(&extents), x.element))
}

fn pad(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 1..=4);
    let amounts: Vec<_> = (0..2 * x.rank()).map(|_| g.choose(&[0, 0, 0, 1, 2])).collect();
    let extents: Vec<_> = zip(x.shape()?, amounts.chunks(2))
        .map(|(extent, sides)| extent + sides[0] + sides[1])
        .collect();
    let value = g.literal(x.element);
    let operands = [operand(&x), shape(g, &amounts), constant(g, value, 1, x.element)];
    Some(apply(g, "pad", &operands, "", &fixed(&extents), x.element))
}

/// The type that sums of products of `element` have, if TOSA has one.
fn accumulator(element: Element) -> Option<Element> {
    [("i8", "i32"), ("f32", "f32"), ("f16", "f16")]
        .into_iter()
        .find(|pair| pair.0 == element)
        .map(|pair| pair.1)
}

fn matmul(g: &mut Generator) -> Option<Tensor> {
    let a = pick(g, 3..=3);
    let (element, columns) = (accumulator(a.element)?, g.dim());
    let [b, dims] = [2, 1].map(|rows| [a.dims[0].clone(), a.dims[rows].clone(), columns.clone()]);
    let operands = [
        operand(&a),
        operand(&g.partner(&b, a.element)),
        zero_point(g, a.element),
        zero_point(g, a.element),
    ];
    Some(apply(g, "matmul", &operands, "", &dims, element))
}

/// A convolution or a pooling.
fn window(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 4..=4);
    let (sums, channels, mut dims) = (accumulator(x.element)?, x.dims[3].known()?, x.dims.clone());
    let op = g.choose(&[
        "conv2d",
        "conv2d",
        "depthwise_conv2d",
        "transpose_conv2d",
        "max_pool2d",
        "avg_pool2d",
    ]);
    let (mut taps, mut strides, mut padding) = (Vec::new(), Vec::new(), Vec::new());
    for dim in &mut dims[1..3] {
        let (extent, size, stride) = (dim.known()?, g.rng.i64(1..=3), g.rng.i64(1..=2));
        let (before, after) = (g.rng.i64(0..size), g.rng.i64(0..size));
        let span = extent + before + after - size;
        let stride = if span % stride == 0 { stride } else { 1 };
        let transposed = (extent - 1) * stride + before + after + size;
        *dim = Dim::Static(if op == "transpose_conv2d" {
            transposed
        } else {
            (span >= 0).then(|| span / stride + 1)?
        });
        taps.push(size);
        strides.push(stride);
        padding.extend([before, after]);
    }
    let pad_name = if op == "transpose_conv2d" { "out_pad" } else { "pad" };
    let steps = format!(
        "stride = array<i64: {}>, {pad_name} = array<i64: {}>",
        list(strides),
        list(padding)
    );
    let (kernel, zero_points) = (
        format!("kernel = array<i64: {}>", list(&taps)),
        [zero_point(g, x.element), zero_point(g, x.element)],
    );
    let filters = g.choose(&[1, 2, 8]);
    let (weights, outputs) = match op {
        "max_pool2d" => {
            let mode = nan_mode(g);
            return Some(apply(
                g,
                op,
                &[operand(&x)],
                format_args!("{steps}, {kernel}, {mode}"),
                &dims,
                x.element,
            ));
        }
        "avg_pool2d" => {
            let operands = [&[operand(&x)], &zero_points[..]].concat();
            return Some(apply(
                g,
                op,
                &operands,
                format_args!("{steps}, {kernel}, acc_type = {sums}"),
                &dims,
                x.element,
            ));
        }
        "depthwise_conv2d" => {
            ([taps[0], taps[1], channels, filters.min(2)], channels * filters.min(2))
        }
        _ => ([filters, taps[0], taps[1], channels], filters),
    };
    dims[3] = Dim::Static(outputs);
    let (weights, bias) = (g.partner(&fixed(&weights), x.element), g.partner(&dims[3..], sums));
    let dilation = if op == "transpose_conv2d" { "" } else { ", dilation = array<i64: 1, 1>" };
    let operands = [&[&x, &weights, &bias].map(operand)[..], &zero_points].concat();
    Some(apply(g, op, &operands, format_args!("{steps}{dilation}, acc_type = {sums}"), &dims, sums))
}

fn resize(g: &mut Generator) -> Option<Tensor> {
    let x = pick(g, 4..=4);
    let (mode, unit, mut dims) =
        (g.choose(&["BILINEAR", "NEAREST_NEIGHBOR"]), g.rng.i64(2..=3), x.dims.clone());
    let (offset, border) = (g.rng.i64(-1..=0), g.rng.i64(0..=1));
    for dim in &mut dims[1..3] {
        *dim = Dim::Static((dim.known()? - 1) * unit - offset + border + 1);
    }
    let element = if mode == "BILINEAR" { accumulator(x.element)? } else { x.element };
    let operands = [
        operand(&x),
        shape(g, &[unit, 1, unit, 1]),
        shape(g, &[offset; 2]),
        shape(g, &[border; 2]),
    ];
    Some(apply(g, "resize", &operands, format_args!("mode = {mode}"), &dims, element))
}
