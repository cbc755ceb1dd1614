//! Programs whose shape is hard on a compiler, at any size.

use std::fmt::Write;

const TENSOR: &str = "tensor<64x64xf32>";

/// A shape's name, and the function body that gives `%v<ops>` from `%v0` and `%y`.
pub type Shape = (&'static str, fn(usize) -> String);

pub const SHAPES: [Shape; 4] =
    [("chain", chain), ("fan-out", fan_out), ("bodies", bodies), ("loops", loops)];

/// A program of about `ops` ops.
pub fn program(shape: Shape, ops: usize) -> String {
    let body = shape.1(ops);
    format!(
        "func.func @main(%v0: {TENSOR}, %y: {TENSOR}) -> {TENSOR} {{\n{body}  return %v{ops} : {TENSOR}\n}}\n"
    )
}

/// Statements that each define `%v<i>` from the value `stride` before it.
fn steps(ops: usize, stride: usize, step: impl Fn(usize, &str) -> String) -> String {
    (stride..=ops).step_by(stride).fold(String::new(), |mut text, i| {
        _ = writeln!(text, "  %v{i} = {}", step(i, &format!("%v{}", i - stride)));
        text
    })
}

/// Each op uses only the one before.
fn chain(ops: usize) -> String {
    let names = ["exp", "abs", "tanh", "floor"];
    steps(ops, 1, |i, x| format!("tosa.{} {x} : ({TENSOR}) -> {TENSOR}", names[i % names.len()]))
}

/// Every op uses one argument.
fn fan_out(ops: usize) -> String {
    let name = |i: usize| ["add", "maximum", "sub"][i % 3];
    steps(ops, 1, |i, x| format!("tosa.{} {x}, %y : ({TENSOR}, {TENSOR}) -> {TENSOR}", name(i)))
}

/// No two generics have the same body.
fn bodies(ops: usize) -> String {
    let map = "affine_map<(d0, d1) -> (d0, d1)>";
    steps(ops, 5, |i, x| {
        format!(
            "linalg.generic {{indexing_maps = [{map}, {map}], iterator_types = [\"parallel\", \"parallel\"]}} \
             ins({x} : {TENSOR}) outs(%y : {TENSOR}) {{
  ^bb0(%in: f32, %out: f32):
    %k = arith.constant {i}.5 : f32
    %scaled = arith.mulf %in, %k : f32
    %shifted = arith.subf %scaled, %in : f32
    linalg.yield %shifted : f32
  }} -> {TENSOR}"
        )
    })
}

/// Nests of three loops around two tensor ops.
fn loops(ops: usize) -> String {
    let bounds = "  %lo = arith.constant 0 : index\n  %one = arith.constant 1 : index\n  %hi = arith.constant 3 : index\n";
    let nests = steps(ops, 8, |_, x| {
        let open = |depth, init: &str| {
            format!(
                "scf.for %i{depth} = %lo to %hi step %one iter_args(%a{depth} = {init}) -> {TENSOR} {{"
            )
        };
        format!(
            "{}
    %r1 = {}
      %r2 = {}
        %sum = tosa.add %a2, %y : ({TENSOR}, {TENSOR}) -> {TENSOR}
        %r3 = tosa.tanh %sum : ({TENSOR}) -> {TENSOR}
        scf.yield %r3 : {TENSOR}
      }}
      scf.yield %r2 : {TENSOR}
    }}
    scf.yield %r1 : {TENSOR}
  }}",
            open(0, x),
            open(1, "%a0"),
            open(2, "%a1")
        )
    });
    bounds.to_owned() + &nests
}
