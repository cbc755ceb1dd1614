//! Bodies and the scalar rules, through the library.

use shirr::ir::{Builder, Loc, Module, Op, Source, Type};
use shirr::rewrite::body::{Bodies, Body, BodyBuilder};
use shirr::rewrite::scalar::{Rule, Simplifier};
use shirr::rewrite::scalar_rules;
use shirr::scalar::ScalarOp;

const TWO_MAPS: &str = "
func.func @f(%x: tensor<4xi32>, %table: tensor<9xi32>, %by: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %zero = arith.constant 0 : i32
  %0 = linalg.map ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>) (%a: i32, %out: i32) {
    %same = arith.addi %a, %zero : i32
    %at = linalg.index 0 : index
    %item = tensor.extract %table[%at] : tensor<9xi32>
    %quotient = arith.divsi %same, %item : i32
    linalg.yield %quotient : i32
  }
  %1 = linalg.map ins(%0 : tensor<4xi32>) outs(%x : tensor<4xi32>) (%a: i32, %out: i32) {
    %same = arith.addi %a, %zero : i32
    %at = linalg.index 0 : index
    %item = tensor.extract %table[%at] : tensor<9xi32>
    %quotient = arith.divsi %same, %item : i32
    linalg.yield %quotient : i32
  }
  return %0, %1 : tensor<4xi32>, tensor<4xi32>
}";

fn two_maps() -> (Module, Vec<Op>) {
    let module = shirr::read(Source::new("maps.mlir", TWO_MAPS)).unwrap();
    let maps =
        module.walk(module.root()).filter(|&op| module.is(op, &shirr::linalg::MAP)).collect();
    (module, maps)
}

fn body_of(module: &Module, op: Op) -> Body {
    Body::import(module, module.body(op).unwrap()).unwrap().0
}

#[test]
fn equal_regions_are_one_body() {
    let (module, maps) = two_maps();
    let mut bodies = Bodies::default();
    let id = bodies.intern(body_of(&module, maps[0]));
    assert_eq!(bodies.intern(body_of(&module, maps[1])), id);
    let body = &bodies[id];
    assert!(body.reads(0) && !body.reads(1) && body.uses_index() && body.may_trap());
    assert_eq!(body.captures(), [Type::tensor(&[9], Type::int(32))]);
}

#[test]
fn a_remembered_result_takes_the_locations_of_its_own_input() {
    let (mut module, maps) = two_maps();
    let mut simplifier = Simplifier::default();
    for map in maps {
        let block = module.body(map).unwrap();
        let (body, captures) = Body::import(&module, block).unwrap();
        let simplified = simplifier.simplify(&body, &[]).body.unwrap();
        let b = &mut Builder::before(&mut module, map);
        let region = simplified.emit(b, &captures, &shirr::linalg::YIELD);
        let locations = |block| module.ops(block).map(|op| module.loc(op)).collect::<Vec<Loc>>();
        assert_eq!(locations(module.entry_block(region).unwrap())[..3], locations(block)[1..4]);
    }
}

#[test]
fn added_rules_apply_and_those_that_undo_each_other_stop() {
    static RULES: &[Rule] = scalar_rules! {
        /// Each of these leads back to the other.
        there_and_back {
            addi(x, A) == subi(x, subi(0, A));
            subi(x, A) == addi(x, subi(0, A));
        }
    };
    let (mut builder, ty) = (BodyBuilder::new(), Type::int(8));
    let operands = [builder.argument(ty), builder.constant(ty, 3)];
    let sum = builder.scalar(ScalarOp::AddI, &operands, ty);
    let mut simplifier = Simplifier::default();
    simplifier.add_rules(RULES);
    let simplified = simplifier.simplify(&builder.finish(&[sum]), &[]);
    assert_eq!(simplified.rules, ["there_and_back"]);
    assert!(simplified.body.is_none());
}

#[test]
fn a_long_chain_of_clamps_becomes_one() {
    let (mut builder, ty) = (BodyBuilder::new(), Type::int(32));
    let mut value = builder.argument(ty);
    for step in 0..500 {
        for (op, bound) in [(ScalarOp::MaxSI, step), (ScalarOp::MinSI, 5000 - step)] {
            let bound = builder.constant(ty, bound);
            value = builder.scalar(op, &[value, bound], ty);
        }
    }
    let simplified = Simplifier::default().simplify(&builder.finish(&[value]), &[]);
    assert_eq!(simplified.body.unwrap().op_count(), 2);
}
