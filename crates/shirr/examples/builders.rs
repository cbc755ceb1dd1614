//! Builds `relu(x * w)` with typed builders, reads it back through typed views, and runs it.

use std::error::Error;

use shirr::func::Func;
use shirr::ir::{Builder, Dict, FloatKind, Loc, Module, Type};
use shirr::linalg::{Indexing, Structured};
use shirr::{arith, func, interpret, linalg, tensor};

fn build() -> Module {
    let float = Type::float(FloatKind::F32);
    let [x, w, y] = [[2, 3], [3, 2], [2, 2]].map(|shape| Type::tensor(&shape, float));

    let mut module = Module::new();
    let top = module.body(module.root()).expect("a module has a body");
    func::func(
        &mut Builder::at_end(&mut module, top, Loc::UNKNOWN),
        "dense",
        &[x, w],
        |b, args| {
            let zero = arith::float(b, float, 0.0);
            let dest = tensor::empty(b, y, &[]);
            let zeros = linalg::fill(b, zero, dest);
            let matmul = linalg::named(b, &linalg::MATMUL, args, &[zeros], Dict::default());
            let product = b.result(matmul);
            let relu =
                linalg::generic(b, &[product], &[dest], Indexing::elementwise(2, 2), |b, at| {
                    [arith::binary(b, &arith::MAXIMUMF, at[0], zero)]
                });
            [b.result(relu)]
        },
    );
    module
}

/// A line for each loop nest. `Structured` views named and generic ops alike.
fn loop_nests(module: &Module) -> Vec<String> {
    let mut lines = Vec::new();
    for function in Func::all(module, module.root()) {
        for nest in module.walk(function.op).filter_map(|op| Structured::of(module, op)) {
            let name = module.def(nest.op).name;
            lines.push(format!("@{}: {name} over {:?}", function.name(), nest.extents()));
        }
    }
    lines
}

fn run(module: &Module) -> interpret::Result<String> {
    let inputs = ["2x3xf32=1,2,3,4,5,6".parse()?, "3x2xf32=1,-1,1,-1,1,-1".parse()?];
    Ok(interpret::run(module, Some("dense"), &inputs)?[0].to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    let module = build();
    // Builders check nothing, so that a program may be invalid while it is being made.
    shirr::ir::verify(&module)?;
    print!("{}", shirr::write(&module));
    println!("{}\n{}", loop_nests(&module).join("\n"), run(&module)?);
    Ok(())
}

#[test]
fn the_layer_is_valid_and_computes_a_relu() {
    let module = build();
    shirr::ir::verify(&module).unwrap();
    assert_eq!(run(&module).unwrap(), "2x2xf32=6.0,0.0,15.0,0.0");
    assert_eq!(
        loop_nests(&module),
        [
            "@dense: linalg.fill over [2, 2]",
            "@dense: linalg.matmul over [2, 2, 3]",
            "@dense: linalg.generic over [2, 2]",
        ]
    );
}
