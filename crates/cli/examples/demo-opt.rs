//! `shirr-opt` with one more dialect and one more pass, which gets the flag `--lower-demo`.

use std::process::ExitCode;

use shirr::arith;
use shirr::interpret::{self, ErrorKind, Evaluate, Tensor};
use shirr::ir::{
    self, Builder, Dialect, Module, Op, OpDef, Syntax, Traits, TypeConstraint, TypeRule, ops,
};
use shirr::passes::{Pass, PassContext};
use shirr_cli::opt::Tool;

const INTEGERS: TypeConstraint = TypeConstraint::new("tensor of signless integers", |ty| {
    ty.is_ranked_tensor() && ty.element().is_signless_int()
});

ops! {
    static OPS;

    /// Multiplies each element by itself, wrapping around.
    Square SQUARE "demo.square" (input: one INTEGERS) -> (output: one INTEGERS) {
        syntax: Syntax::Format("$input attr-dict `:` type($input)"),
        traits: Traits::PURE,
        types: &[TypeRule::AllSame],
        interfaces: &[&Evaluate(square)],
        ..OpDef::EMPTY
    }
}

static DEMO: Dialect = Dialect { name: "demo", ops: &[OPS], ..Dialect::EMPTY };

/// With a meaning for the op, `--check` can test its lowering.
fn square(_: &Module, _: Op, operands: &[Tensor]) -> interpret::Result<Vec<Tensor>> {
    let input = &operands[0];
    if !input.is_defined() {
        return Err(interpret::Error::new(ErrorKind::Undefined, "reads an undefined element"));
    }
    let squares = input.bits().flatten().map(|bits| bits.wrapping_mul(bits));
    Ok(vec![Tensor::new(input.element_type(), input.shape(), squares)?])
}

static LOWER_DEMO: Pass = Pass {
    name: "lower-demo",
    aliases: &[],
    summary: "Lower the demo dialect to arith",
    options: &[],
    run: lower_demo,
};

fn lower_demo(module: &mut Module, root: Op, _: &mut PassContext<'_>) -> ir::Result<()> {
    let squares: Vec<Op> = module.walk(root).filter(|&op| module.is(op, &SQUARE)).collect();
    for op in squares {
        let x = Square { module, op }.input();
        let product = arith::binary(&mut Builder::before(module, op), &arith::MULI, x, x);
        module.replace_op(op, [product]);
    }
    Ok(())
}

fn tool() -> Tool {
    let mut tool = Tool { name: "demo-opt", ..Tool::default() };
    tool.dialects.push(&DEMO);
    tool.passes.push(&LOWER_DEMO);
    tool
}

fn main() -> ExitCode {
    tool().main()
}

#[test]
fn the_new_pass_runs_among_the_built_in_flags() {
    let text = "
        func.func @fourth_power(%x: tensor<8xi32>) -> tensor<8xi32> {
          %y = demo.square %x : tensor<8xi32>
          %z = demo.square %y : tensor<8xi32>
          return %z : tensor<8xi32>
        }";
    let mut job = tool().job(["--lower-demo", "-O", "--check"]).unwrap();
    let output = shirr::write(&job.transform(ir::Source::new("power.mlir", text)).unwrap());
    let counts = ["demo.", "linalg.generic", "arith.muli"].map(|op| output.matches(op).count());
    assert_eq!(counts, [0, 1, 2], "{output}");
}
