//! Adds a rule to the tensor e-graph, which sees through a slice of a concatenation.

use std::error::Error;

use shirr::Pipeline;
use shirr::ir::{Module, Source};
use shirr::rewrite::Optimizer;
use shirr::rewrite::graph::{Kind, NodeId};
use shirr::rewrite::tensor::{Declined, Outcome, Rule, Saturation, Tag};

fn slice_of_concat(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let slice = &cx.graph[node];
    let concat = &cx.graph[slice.inputs[0]];
    let (Kind::Slice { offsets, strides }, Kind::Concat(_)) = (slice.kind, concat.kind) else {
        return Ok(());
    };
    let first = concat.inputs[0];
    let is_prefix = offsets.iter().all(|&at| at == 0) && strides.iter().all(|&step| step == 1);
    let is_whole = slice.ty.has_static_shape() && slice.ty == cx.graph[first].ty;
    Declined::unless(is_prefix && is_whole, "the slice is not the first part")?;
    // A rule only offers an alternative; the cost model decides whether it is used.
    cx.offer(node, first);
    Ok(())
}

fn with_rule() -> Optimizer {
    let rule = Rule::on_node("slice-of-concat", &[Tag::Slice], slice_of_concat)
        .states("slice(concat(x, ..)) = x")
        .when("the slice is exactly x, whose shape is static");
    let mut optimizer = Optimizer::default();
    optimizer.rules.push(rule);
    optimizer
}

const PROGRAM: &str = "
    func.func @main(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
      %both = tensor.concat dim(0) %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<8xi8>
      %front = tensor.extract_slice %both[0] [4] [1] : tensor<8xi8> to tensor<4xi8>
      return %front : tensor<4xi8>
    }";

fn optimize(mut optimizer: Optimizer) -> Result<Module, Box<dyn Error>> {
    let mut module = shirr::read(Source::new("slice.mlir", PROGRAM))?;
    "optimize".parse::<Pipeline>()?.run(&mut module, &mut optimizer)?;
    Ok(module)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", shirr::write(&optimize(with_rule())?));
    Ok(())
}

#[test]
fn only_the_rule_removes_the_copy() {
    let text = |optimizer| shirr::write(&optimize(optimizer).unwrap());
    let (before, after) = (text(Optimizer::default()), text(with_rule()));
    assert!(before.contains("tensor.concat"), "{before}");
    assert!(after.contains("return %arg0") && !after.contains("tensor.concat"), "{after}");
}
