//! Defines a dialect of one op, with its syntax, verifier and meaning.

use std::error::Error;

use shirr::InputError;
use shirr::interpret::{self, ErrorKind, Evaluate, Tensor};
use shirr::ir::constraints::{I64_ATTR, RANKED_TENSOR};
use shirr::ir::{
    Attr, AttrDef, Dialect, Module, Op, OpDef, Registry, Source, Syntax, Traits, TypeRule, ensure,
    ops,
};

ops! {
    static OPS;

    /// Moves each element of a vector `shift` places on, wrapping around.
    Roll ROLL "demo.roll" (input: one RANKED_TENSOR) -> (output: one RANKED_TENSOR) {
        attrs: &[AttrDef::required("shift", I64_ATTR)],
        syntax: Syntax::Format("$input `by` $shift attr-dict `:` type($input)"),
        traits: Traits::PURE,
        types: &[TypeRule::AllSame],
        verify: |module, op| {
            let rank = module.ty(Roll { module, op }.input()).rank();
            ensure!(module, op, rank == 1, "expected rank 1, got rank {rank}");
            Ok(())
        },
        interfaces: &[&Evaluate(roll)],
        ..OpDef::EMPTY
    }
}

static DEMO: Dialect = Dialect { name: "demo", ops: &[OPS], ..Dialect::EMPTY };

impl Roll<'_> {
    fn shift(self) -> i64 {
        self.module.attr(self.op, "shift").and_then(Attr::as_int).expect("the op is verified")
    }
}

fn roll(module: &Module, op: Op, operands: &[Tensor]) -> interpret::Result<Vec<Tensor>> {
    let input = &operands[0];
    let Some(mut bits) = input.bits().collect::<Option<Vec<_>>>() else {
        return Err(interpret::Error::new(ErrorKind::Undefined, "reads an undefined element"));
    };
    bits.rotate_right(Roll { module, op }.shift().rem_euclid(input.count().max(1)) as usize);
    Ok(vec![Tensor::new(input.element_type(), input.shape(), bits)?])
}

const PROGRAM: &str = "\
func.func @main(%x: tensor<4xi8>) -> tensor<4xi8> {
  %y = demo.roll %x by 1 : tensor<4xi8>
  return %y : tensor<4xi8>
}";

fn read(text: &str) -> Result<Module, InputError> {
    let registry = Registry::new(&[&shirr::func::DIALECT, &DEMO]);
    shirr::read_with(&registry, Source::new("demo.mlir", text.to_owned()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let module = read(PROGRAM)?;
    print!("{}", shirr::write(&module));
    println!("{}", interpret::run(&module, None, &["4xi8=1,2,3,4".parse()?])?[0]);
    Ok(())
}

#[test]
fn the_op_prints_as_it_is_read() {
    ROLL.check_syntax().unwrap();
    let printed = shirr::write(&read(PROGRAM).unwrap());
    assert!(printed.contains("%0 = demo.roll %arg0 by 1 : tensor<4xi8>"), "{printed}");
}

#[test]
fn a_matrix_is_refused() {
    let error = read(&PROGRAM.replace("4xi8", "2x2xi8")).err().unwrap().to_string();
    let expected = "demo.mlir:2:8: error: 'demo.roll' op expected rank 1, got rank 2";
    assert_eq!(error.lines().next(), Some(expected));
}

#[test]
fn the_op_runs() {
    let module = read(PROGRAM).unwrap();
    let results = interpret::run(&module, None, &["4xi8=1,2,3,4".parse().unwrap()]).unwrap();
    assert_eq!(results[0].to_string(), "4xi8=4,1,2,3");
}
