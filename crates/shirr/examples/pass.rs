//! Defines a pass, and runs it in a pipeline with a built-in one.

use std::error::Error;

use shirr::ir::{self, Builder, Module, Op, Source};
use shirr::passes::{self, Pass, PassContext};
use shirr::rewrite::Optimizer;
use shirr::{Pipeline, arith, math};

static EXPAND_ABSI: Pass = Pass {
    name: "expand-absi",
    aliases: &[],
    summary: "Rewrite math.absi with ops of arith",
    options: &[],
    run: expand_absi,
};

/// `absi(x) = maxsi(x, 0 - x)`. Both sides leave the least integer as it is.
fn expand_absi(module: &mut Module, root: Op, _: &mut PassContext<'_>) -> ir::Result<()> {
    // A walk borrows the module, so the edits come after it.
    let found: Vec<Op> = module.walk(root).filter(|&op| module.is(op, &math::ABSI)).collect();
    for op in found {
        let x = module.operands(op)[0];
        let ty = module.ty(x);
        ir::ensure!(module, op, !ty.is_shaped() || ty.has_static_shape(), "needs a static shape");
        let b = &mut Builder::before(module, op);
        let zero = arith::int(b, ty, 0);
        let negated = arith::binary(b, &arith::SUBI, zero, x);
        let magnitude = arith::binary(b, &arith::MAXSI, x, negated);
        module.replace_op(op, [magnitude]);
    }
    Ok(())
}

const PROGRAM: &str = "
    func.func @main(%x: tensor<3xi8>) -> tensor<3xi8> {
      %y = math.absi %x : tensor<3xi8>
      return %y : tensor<3xi8>
    }";

fn compile() -> Result<Module, Box<dyn Error>> {
    let known: Vec<_> = passes::all().chain([&EXPAND_ABSI]).collect();
    let pipeline = Pipeline::parse("func.func(expand-absi),convert-elementwise-to-linalg", &known)?;
    let mut module = shirr::read(Source::new("abs.mlir", PROGRAM))?;
    pipeline.run(&mut module, &mut Optimizer::default())?;
    Ok(module)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", shirr::write(&compile()?));
    Ok(())
}

#[test]
fn the_op_is_gone_and_the_results_stay() {
    let module = compile().unwrap();
    assert!(module.walk(module.root()).all(|op| !module.is(op, &math::ABSI)));
    let results = shirr::interpret::run(&module, None, &["3xi8=-128,-5,7".parse().unwrap()]);
    assert_eq!(results.unwrap()[0].to_string(), "3xi8=-128,5,7");
}
