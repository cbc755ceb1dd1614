//! Supplies a cost model, and so changes whether a value is stored or recomputed.

use std::error::Error;
use std::sync::Arc;

use shirr::Pipeline;
use shirr::ir::{Module, Source, Type};
use shirr::rewrite::Optimizer;
use shirr::rewrite::cost::{CostModel, MAX_COST, Traffic};

/// A machine on which a byte of memory costs as much as a thousand additions.
struct SlowMemory;

impl CostModel for SlowMemory {
    fn transfer(&self, ty: Type) -> u64 {
        (Traffic.transfer(ty) * 1000).min(MAX_COST)
    }
}

fn with_model() -> Optimizer {
    let mut optimizer = Optimizer::default();
    optimizer.cost_model = Arc::new(SlowMemory);
    optimizer
}

/// Computes each exponential 64 times. Computing it once takes a tensor to keep it in.
const PROGRAM: &str = r#"
    func.func @main(%log: tensor<32xf32>, %x: tensor<64x32xf32>) -> tensor<64x32xf32> {
      %y = linalg.generic {
          indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
          iterator_types = ["parallel", "parallel"]}
          ins(%log : tensor<32xf32>) outs(%x : tensor<64x32xf32>) {
      ^bb0(%exponent: f32, %element: f32):
        %scale = math.exp %exponent : f32
        %scaled = arith.mulf %element, %scale : f32
        linalg.yield %scaled : f32
      } -> tensor<64x32xf32>
      return %y : tensor<64x32xf32>
    }"#;

fn optimize(mut optimizer: Optimizer) -> Result<Module, Box<dyn Error>> {
    let mut module = shirr::read(Source::new("scale.mlir", PROGRAM))?;
    "optimize".parse::<Pipeline>()?.run(&mut module, &mut optimizer)?;
    Ok(module)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", shirr::write(&optimize(with_model())?));
    Ok(())
}

#[test]
fn slow_memory_keeps_the_work_in_the_loop() {
    let loop_nests =
        |optimizer| shirr::write(&optimize(optimizer).unwrap()).matches("linalg.generic").count();
    assert_eq!([Optimizer::default(), with_model()].map(loop_nests), [2, 1]);
}
