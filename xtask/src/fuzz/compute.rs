//! The steps that compute: generics, named ops, contractions, windows and control flow.

use std::iter::zip;

use super::generator::{Dim, Element, Generator, Step, Tensor, fixed, is_float, list, typed};
use super::scalars::{Scalar, binary_op, cast_op, comparison, expression, loop_index};

pub const STEPS: &[Step] = &[
    elementwise,
    elementwise,
    reduction,
    reduction,
    on_tensors,
    on_tensors,
    named,
    matmul,
    window,
    along_rows,
    lookup,
    conditional,
    counted_loop,
];

/// An operand of a generic, and the loop that indexes each of its dimensions.
type Operand = (Tensor, Vec<usize>);

/// Writes a generic. `body` gets a scalar for each operand, and returns the values to yield.
fn generic(
    g: &mut Generator,
    loops: usize,
    inputs: &[Operand],
    outputs: &[Operand],
    body: impl FnOnce(&mut Generator, &[Scalar]) -> Vec<String>,
) -> Tensor {
    let dims = |dims: &[usize]| list(dims.iter().map(|dim| format!("d{dim}")));
    let all: Vec<_> = (0..loops).collect();
    let maps = inputs
        .iter()
        .chain(outputs)
        .map(|operand| format!("affine_map<({}) -> ({})>", dims(&all), dims(&operand.1)));
    let kinds = all
        .iter()
        .map(|dim| if outputs[0].1.contains(dim) { "\"parallel\"" } else { "\"reduction\"" });
    let tensors =
        |operands: &[Operand]| operands.iter().map(|operand| operand.0.clone()).collect::<Vec<_>>();
    let (ins, outs) = (tensors(inputs), tensors(outputs));
    let results: Vec<_> = outs.iter().map(|out| Tensor { name: g.name(), ..out.clone() }).collect();
    let scalars: Vec<Scalar> =
        ins.iter().chain(&outs).map(|tensor| (g.name(), tensor.element)).collect();
    let ins = if ins.is_empty() { String::new() } else { format!("ins({}) ", typed(&ins)) };
    g.line(format_args!(
        "{} = linalg.generic {{indexing_maps = [{}], iterator_types = [{}]}} {ins}outs({}) {{",
        list(&results),
        list(maps),
        list(kinds),
        typed(&outs)
    ));
    g.line(format_args!(
        "^bb0({}):",
        list(scalars.iter().map(|(name, ty)| format!("{name}: {ty}")))
    ));
    g.nested(|g| {
        let values = body(g, &scalars);
        g.line(format_args!(
            "linalg.yield {} : {}",
            list(values),
            list(outs.iter().map(|out| out.element))
        ));
    });
    g.line(format_args!("}} -> ({})", list(results.iter().map(Tensor::ty))));
    results
        .into_iter()
        .map(|result| g.offer(result))
        .fold(None, |_, last| Some(last))
        .expect("a generic has an output")
}

fn select(dims: &[Dim], positions: &[usize]) -> Vec<Dim> {
    positions.iter().map(|&at| dims[at].clone()).collect()
}

/// The loops in order, or now and then in another.
fn loop_order(g: &mut Generator, loops: usize) -> Vec<usize> {
    if g.one_in(5) { g.permutation(loops) } else { (0..loops).collect() }
}

/// The loops' extents, and `first` with a few more inputs, which may be broadcast.
fn generic_inputs(g: &mut Generator, first: Tensor) -> (Vec<Dim>, Vec<Operand>) {
    let order = loop_order(g, first.rank());
    let mut extents = first.dims.clone();
    zip(&order, &first.dims).for_each(|(&at, dim)| extents[at] = dim.clone());
    let mut inputs = vec![(first, order)];
    for _ in 0..g.choose(&[0, 0, 1, 1, 2]) {
        let mut order = loop_order(g, extents.len());
        if g.one_in(3) {
            order.retain(|_| g.rng.bool());
        }
        let element = if g.one_in(3) { g.element() } else { inputs[0].0.element };
        inputs.push((g.partner(&select(&extents, &order), element), order));
    }
    (extents, inputs)
}

/// A tensor whose elements follow from their positions.
pub fn iota(g: &mut Generator, dims: &[Dim], element: Element) -> Tensor {
    let output = (g.empty(dims, element), (0..dims.len()).collect());
    generic(g, dims.len(), &[], &[output], |g, _| {
        let indices: Vec<_> = (0..dims.len()).map(|dim| loop_index(g, dim)).collect();
        vec![expression(g, &indices, element)]
    })
}

pub fn elementwise(g: &mut Generator) -> Option<Tensor> {
    let first = g.pick(0..=6);
    let (extents, inputs) = generic_inputs(g, first);
    let (loops, reads_outs) = (extents.len(), g.one_in(8));
    let output = |g: &mut Generator| {
        let (order, element) =
            (loop_order(g, loops), if g.one_in(4) { g.element() } else { inputs[0].0.element });
        let dims = select(&extents, &order);
        (
            if reads_outs || g.one_in(8) {
                g.partner(&dims, element)
            } else {
                g.empty(&dims, element)
            },
            order,
        )
    };
    let outputs: Vec<_> = (0..g.choose(&[1, 1, 1, 1, 2])).map(|_| output(g)).collect();
    Some(generic(g, loops, &inputs, &outputs, |g, scalars| {
        let mut scalars = scalars[..if reads_outs { scalars.len() } else { inputs.len() }].to_vec();
        if loops > 0 && g.one_in(8) {
            let dim = g.rng.usize(..loops);
            scalars.insert(0, loop_index(g, dim));
        }
        outputs.iter().map(|output| expression(g, &scalars, output.0.element)).collect()
    }))
}

fn reduction(g: &mut Generator) -> Option<Tensor> {
    let first = g.pick(1..=6);
    let (element, (extents, inputs)) = (first.element, generic_inputs(g, first));
    let reduced = g.rng.usize(..extents.len());
    let mut kept = loop_order(g, extents.len());
    kept.retain(|&dim| dim != reduced && !g.one_in(5));
    let output = (g.initial(&select(&extents, &kept), element), kept);
    Some(generic(g, extents.len(), &inputs, &[output], |g, scalars| {
        let ((total, _), elements) = scalars.split_last().expect("there is an output");
        let term =
            if g.rng.bool() { elements[0].0.clone() } else { expression(g, elements, element) };
        let op = binary_op(g, element);
        vec![g.op(format_args!("{op} {total}, {term} : {element}"))]
    }))
}

/// An `arith` op on whole tensors.
fn on_tensors(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(0..=6);
    let (dims, element, ty) = (&x.dims, x.element, x.ty());
    if g.one_in(3) {
        let to = g.element();
        let op = cast_op(g, element, to)?;
        return Some(g.tensor_op(dims, to, format_args!("{op} {x} : {ty} to")));
    }
    let y = g.partner(dims, element);
    if g.one_in(3) {
        let test = comparison(g, element);
        let mask = Tensor {
            name: g.op(format_args!("{test} {x}, {y} : {ty}")),
            element: "i1",
            ..x.clone()
        };
        let mask = g.offer(mask);
        return Some(g.tensor_op(
            dims,
            element,
            format_args!("arith.select {mask}, {x}, {y} : {},", mask.ty()),
        ));
    }
    let op = binary_op(g, element);
    Some(g.tensor_op(dims, element, format_args!("{op} {x}, {y} :")))
}

fn named(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=6);
    let (op, inputs) = match g.choose(&["add", "mul", "max", "min", "select", "copy", "abs", "exp"])
    {
        "abs" | "exp" if !is_float(x.element) => return None,
        op @ ("copy" | "abs" | "exp") => (op, vec![x.clone()]),
        "select" => {
            ("select", vec![g.partner(&x.dims, "i1"), x.clone(), g.partner(&x.dims, x.element)])
        }
        op => (op, vec![x.clone(), g.partner(&x.dims, x.element)]),
    };
    let output = g.empty(&x.dims, x.element);
    Some(g.update(format_args!("linalg.{op}"), &inputs, output, format_args!("-> {}", x.ty())))
}

/// The type in which products of `element` are summed.
fn accumulator(g: &mut Generator, element: Element) -> Element {
    match element {
        "i8" | "i4" if !g.one_in(4) => "i32",
        "f16" | "bf16" if g.rng.bool() => "f32",
        _ => element,
    }
}

fn matmul(g: &mut Generator) -> Option<Tensor> {
    let a = g.pick(2..=3);
    let (batch, rest) = a.dims.split_at(a.rank() - 2);
    let columns = if g.rng.bool() { g.dim() } else { Dim::Static(g.choose(&[17, 32, 40])) };
    let with_columns = |rows: &Dim| [batch, &[rows.clone(), columns.clone()]].concat();
    let (b, element) = (g.partner(&with_columns(&rest[1]), a.element), accumulator(g, a.element));
    let output = g.initial(&with_columns(&rest[0]), element);
    let (op, ty) =
        (if batch.is_empty() { "linalg.matmul" } else { "linalg.batch_matmul" }, output.ty());
    Some(g.update(op, &[a.clone(), b], output, format_args!("-> {ty}")))
}

/// A convolution or a pooling.
fn window(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(4..=4);
    let op = g.choose(&[
        "conv_2d_nhwc_hwcf",
        "conv_2d_nhwc_fhwc",
        "conv_2d_nchw_fchw",
        "depthwise_conv_2d_nhwc_hwc",
        "pooling_nhwc_max",
        "pooling_nhwc_sum",
        "pooling_nchw_max",
    ]);
    let (channel, spatial) = if op.contains("nchw") { (1, 2) } else { (3, 1) };
    let (stride, dilation, filters) =
        (g.rng.i64(1..=2), g.choose(&[1, 1, 2]), Dim::Static(g.choose(&[1, 3, 8, 16, 20])));
    let (mut dims, mut taps) = (x.dims.clone(), [0; 2]);
    for (dim, taps) in zip(&mut dims[spatial..], &mut taps) {
        let extent = dim.known()?;
        *taps = g.rng.i64(1..=3).min((extent - 1) / dilation + 1);
        *dim = Dim::Static((extent - 1 - (*taps - 1) * dilation) / stride + 1);
    }
    let (taps, channels) = (&fixed(&taps)[..], &x.dims[channel..=channel]);
    let filter = std::slice::from_ref(&filters);
    let weights = match op.rsplit('_').next() {
        Some("hwcf") => g.partner(&[taps, channels, filter].concat(), x.element),
        Some("fhwc") => g.partner(&[filter, taps, channels].concat(), x.element),
        Some("fchw") => g.partner(&[filter, channels, taps].concat(), x.element),
        Some("hwc") => g.partner(&[taps, channels].concat(), x.element),
        _ => g.empty(taps, x.element),
    };
    if op.starts_with("conv") {
        dims[channel] = filters;
    }
    let element = accumulator(g, x.element);
    let output = g.initial(&dims, element);
    let steps = format!(
        "strides = dense<{stride}> : tensor<2xi64>, dilations = dense<{dilation}> : tensor<2xi64>"
    );
    let tail = format!("-> {}", output.ty());
    Some(g.update(format_args!("linalg.{op} {{{steps}}}"), &[x, weights], output, tail))
}

/// A softmax or a sort.
fn along_rows(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=3);
    let (axis, element, ty) = (g.rng.usize(..x.rank()), x.element, x.ty());
    if is_float(element) && g.rng.bool() {
        let output = g.empty(&x.dims, element);
        return Some(g.update(
            format_args!("linalg.softmax dimension({axis})"),
            &[x],
            output,
            format_args!("-> {ty}"),
        ));
    }
    x.dims[axis].known().filter(|&length| length <= 8)?;
    let ([a, b, test], compare) = ([g.name(), g.name(), g.name()], comparison(g, element));
    let body = format!(
        "^bb0({a}: {element}, {b}: {element}): {test} = {compare} {a}, {b} : {element} \
         iree_linalg_ext.yield {test} : i1"
    );
    Some(g.tensor_op(
        &x.dims,
        element,
        format_args!("iree_linalg_ext.sort dimension({axis}) outs({x} : {ty}) {{ {body} }} ->"),
    ))
}

/// A generic whose body reads another tensor at computed positions.
fn lookup(g: &mut Generator) -> Option<Tensor> {
    let (table, x) = (g.pick(1..=2), g.pick(1..=4));
    let extents: Vec<_> = table.dims.iter().map(|dim| g.extent(dim)).collect();
    let order: Vec<_> = (0..x.rank()).collect();
    let output = (g.empty(&x.dims, table.element), order.clone());
    Some(generic(g, x.rank(), &[(x, order)], &[output], |g, scalars| {
        let position = expression(g, &scalars[..1], "i32");
        let position = g.op(format_args!("arith.index_castui {position} : i32 to index"));
        let index = list(
            extents
                .iter()
                .map(|extent| g.op(format_args!("arith.remui {position}, {extent} : index"))),
        );
        vec![g.op(format_args!("tensor.extract {table}[{index}] : {}", table.ty()))]
    }))
}

/// Writes a few steps from `start`, and yields a tensor of its type.
fn arm(g: &mut Generator, start: Tensor) {
    g.nested(|g| {
        let start = g.offer(start);
        (0..g.rng.u32(..4)).for_each(|_| drop(g.step()));
        let end = g
            .find(|tensor| tensor.dims == start.dims && tensor.element == start.element)
            .unwrap_or(start);
        g.line(format_args!("scf.yield {end} : {}", end.ty()));
    });
}

fn conditional(g: &mut Generator) -> Option<Tensor> {
    let x = (g.depth < 2).then(|| g.pick(0..=6))?;
    let condition = if g.one_in(5) { g.constant("i1") } else { g.scalar_argument("i1") };
    let name = g.op(format_args!("scf.if {condition} -> {} {{", x.ty()));
    arm(g, x.clone());
    g.line("} else {");
    arm(g, x.clone());
    g.line("}");
    Some(g.offer(Tensor { name, ..x }))
}

fn counted_loop(g: &mut Generator) -> Option<Tensor> {
    let x = (g.depth < 2).then(|| g.pick(0..=6))?;
    let trips = g.rng.i64(0..3);
    let ([start, end, step], [counter, carried]) =
        ([0, trips, 1].map(|n| g.index(n)), [g.name(), g.name()]);
    let name = g.op(format_args!(
        "scf.for {counter} = {start} to {end} step {step} iter_args({carried} = {x}) -> {} {{",
        x.ty()
    ));
    arm(g, Tensor { name: carried, ..x.clone() });
    g.line("}");
    Some(g.offer(Tensor { name, ..x }))
}
