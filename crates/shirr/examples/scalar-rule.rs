//! Adds a rule for scalar arithmetic, which then applies inside loop nests too.

use std::error::Error;

use shirr::Pipeline;
use shirr::ir::{Module, Source};
use shirr::rewrite::scalar::Rule;
use shirr::rewrite::{Optimizer, scalar_rules};

static RULES: &[Rule] = scalar_rules! {
    /// The bits that both values have, plus those that either has, are their sum.
    and_plus_or {
        addi(andi(x, y), ori(x, y)) == addi(x, y);
    }
};

fn with_rule() -> Optimizer {
    let mut optimizer = Optimizer::default();
    optimizer.simplifier.add_rules(RULES);
    optimizer
}

const PROGRAM: &str = "
    func.func @main(%x: tensor<64xi8>, %y: tensor<64xi8>) -> tensor<64xi8> {
      %both = arith.andi %x, %y : tensor<64xi8>
      %either = arith.ori %x, %y : tensor<64xi8>
      %sum = arith.addi %either, %both : tensor<64xi8>
      return %sum : tensor<64xi8>
    }";

fn optimize(mut optimizer: Optimizer) -> Result<Module, Box<dyn Error>> {
    let mut module = shirr::read(Source::new("sum.mlir", PROGRAM))?;
    "optimize".parse::<Pipeline>()?.run(&mut module, &mut optimizer)?;
    Ok(module)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", shirr::write(&optimize(with_rule())?));
    Ok(())
}

#[test]
fn the_rule_leaves_one_addition_with_the_same_results() {
    let [before, after] = [Optimizer::default(), with_rule()].map(|it| optimize(it).unwrap());
    let arithmetic = |module| shirr::write(module).matches("arith.").count();
    assert_eq!([&before, &after].map(arithmetic), [3, 1]);
    // Added rules are trusted, so their tests should compare results.
    let comparison = shirr::interpret::compare(&before, &after, &Default::default()).unwrap();
    assert_eq!(comparison.functions, 1);
}
