//! Kernels of many shapes, each in a program whose `@main` gives its time in picoseconds.

/// A named program.
pub struct Sample {
    pub name: String,
    pub program: String,
}

/// The extents of the loops `a`, `b`, `c` and so on.
type Extents = &'static [i64];

/// A name, the subscripts of two inputs and of the result, and the sizes to try. A subscript is a
/// sum of loops, and the loops that the result lacks are reductions.
const FAMILIES: [(&str, [&str; 3], &[Extents]); 8] = [
    (
        "matmul",
        ["a,c", "c,b", "a,b"],
        &[
            &[256, 8, 64],
            &[256, 16, 64],
            &[192, 24, 96],
            &[128, 64, 128],
            &[64, 384, 384],
            &[1, 1024, 1024],
            &[16, 2048, 1536],
            &[49, 200, 160],
        ],
    ),
    ("transposed matmul", ["a,c", "b,c", "a,b"], &[&[64, 64, 64], &[1, 256, 640], &[512, 4, 32]]),
    (
        "convolution",
        ["a+d,b+e,f", "d,e,f,c", "a,b,c"],
        &[
            &[32, 32, 16, 3, 3, 16],
            &[14, 14, 128, 3, 3, 64],
            &[48, 48, 32, 3, 3, 3],
            &[24, 24, 8, 3, 3, 8],
        ],
    ),
    (
        "planar convolution",
        ["f,b+d,c+e", "a,f,d,e", "a,b,c"],
        &[&[8, 48, 48, 3, 3, 4], &[16, 12, 12, 3, 3, 16]],
    ),
    (
        "depthwise",
        ["a+d,b+e,c", "d,e,c", "a,b,c"],
        &[&[48, 48, 8, 3, 3], &[56, 56, 144, 3, 3], &[7, 7, 960, 3, 3]],
    ),
    ("scaling", ["a,b", "b", "a,b"], &[&[1024, 16], &[251, 12], &[256, 256], &[4096, 512]]),
    ("transposition", ["b,a", "a", "a,b"], &[&[64, 192], &[784, 96], &[1024, 1024]]),
    ("row sums", ["a,b", "b", "a"], &[&[128, 384], &[768, 128]]),
];

/// The inputs' element type, the result's, and the ops from `%x`, `%y` and `%sum` to `%next`.
const ARITHMETIC: [(&str, &str, &str); 2] = [
    ("f32", "f32", "%p = arith.mulf %x, %y : f32\n%next = arith.addf %sum, %p : f32"),
    (
        "i8",
        "i32",
        "%u = arith.extsi %x : i8 to i32\n%v = arith.extsi %y : i8 to i32\n\
         %p = arith.muli %u, %v : i32\n%next = arith.addi %sum, %p : i32",
    ),
];

/// Each timed stretch runs about this many trips, since the clock counts microseconds.
const TRIPS: i64 = 2_000_000;

pub fn all() -> impl Iterator<Item = Sample> {
    FAMILIES.into_iter().flat_map(|(family, subscripts, sizes)| {
        sizes.iter().flat_map(move |&extents| {
            ARITHMETIC.map(|arithmetic| Sample {
                name: format!("{family} {extents:?} {}", arithmetic.0),
                program: program(subscripts, extents, arithmetic),
            })
        })
    })
}

fn program(
    subscripts: [&str; 3],
    extents: Extents,
    (narrow, wide, body): (&str, &str, &str),
) -> String {
    let loops: Vec<_> = ('a'..='z').take(extents.len()).map(String::from).collect();
    let [x, y, sum] = std::array::from_fn(|operand| {
        let reach = |term: &str| extents[usize::from(term.as_bytes()[0] - b'a')] - 1;
        let extent = |index: &str| format!("{}x", 1 + index.split('+').map(reach).sum::<i64>());
        let shape: String = subscripts[operand].split(',').map(extent).collect();
        format!("tensor<{shape}{}>", if operand < 2 { narrow } else { wide })
    });
    let maps = subscripts
        .map(|indices| format!("affine_map<({}) -> ({indices})>", loops.join(",")))
        .join(",");
    let kind =
        |name: &String| if subscripts[2].contains(name) { "\"parallel\"" } else { "\"reduction\"" };
    let kinds = loops.iter().map(kind).collect::<Vec<_>>().join(",");
    let calls = (TRIPS / extents.iter().product::<i64>()).max(1);
    let zero = if narrow == "f32" { "0.0" } else { "0" };
    let filled = |name: &str, ty: &str, element: &str| {
        format!(
            "%{name}_zero = arith.constant {zero} : {element}\n%{name}_empty = tensor.empty() : {ty}\n\
             %{name} = linalg.fill ins(%{name}_zero : {element}) outs(%{name}_empty : {ty}) -> {ty}\n"
        )
    };
    let inputs =
        [filled("x", &x, narrow), filled("y", &y, narrow), filled("start", &sum, wide)].concat();
    format!(
        "func.func @kernel(%xs: {x}, %ys: {y}, %sums: {sum}) -> {sum} attributes {{no_inline}} {{
          %result = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
              ins(%xs, %ys : {x}, {y}) outs(%sums : {sum}) {{
          ^bb0(%x: {narrow}, %y: {narrow}, %sum: {wide}):
            {body}
            linalg.yield %next : {wide}
          }} -> {sum}
          return %result : {sum}
        }}
        func.func private @rtclock() -> f64
        func.func @main() -> i64 {{
          {inputs}
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %rounds = arith.constant 15 : index
          %calls = arith.constant {calls} : index
          %never = arith.constant 1.0e9 : f64
          %least:2 = scf.for %round = %c0 to %rounds step %c1 iter_args(%best = %never, %carried = %start) -> (f64, {sum}) {{
            %before = func.call @rtclock() : () -> f64
            %last = scf.for %call = %c0 to %calls step %c1 iter_args(%sums = %carried) -> {sum} {{
              %next = func.call @kernel(%x, %y, %sums) : ({x}, {y}, {sum}) -> {sum}
              scf.yield %next : {sum}
            }}
            %after = func.call @rtclock() : () -> f64
            %took = arith.subf %after, %before : f64
            %better = arith.minimumf %best, %took : f64
            scf.yield %better, %last : f64, {sum}
          }}
          %scale = arith.constant {scale:.1} : f64
          %each = arith.mulf %least#0, %scale : f64
          %picoseconds = arith.fptosi %each : f64 to i64
          return %picoseconds : i64
        }}",
        scale = 1e12 / calls as f64
    )
}
