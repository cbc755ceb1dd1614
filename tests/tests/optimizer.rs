//! What the optimiser chooses, and how a library user steers it.

use std::fmt::Write;
use std::sync::Arc;

use shirr::ir::{Module, Source, Type};
use shirr::rewrite::cost::{CostModel, Traffic};
use shirr::rewrite::graph::Kind;
use shirr::rewrite::report::{BlockReport, Report};
use shirr::rewrite::tensor::{Rule, Tag};
use shirr::rewrite::{Optimizer, Phases};

fn read(text: &str) -> Module {
    shirr::read(Source::new("test.mlir", text.to_owned())).expect("the test's program is valid")
}

/// Optimises a module of one block, and gives that block's report.
fn run(module: &mut Module, mut optimizer: Optimizer, phases: Phases) -> BlockReport {
    optimizer.report = Some(Report::default());
    optimizer.run(module, module.root(), phases);
    optimizer.report.and_then(|mut report| report.blocks.pop()).expect("there is a block")
}

/// The Linalg ops of the first function, each with the element type of its result.
fn linalg_ops(module: &Module) -> Vec<String> {
    let function = module.walk(module.root()).nth(1).expect("there is a function");
    let ops = module.ops(module.body(function).expect("it has a body"));
    let describe =
        |op| format!("{} {}", module.def(op).name, module.ty(module.result(op)).element());
    ops.filter(|&op| module.def(op).dialect() == "linalg").map(describe).collect()
}

/// An unpack of `f32` to `rows` rows, and then the cast `op` to the type `to`.
fn unpack_then_cast(rows: usize, op: &str, to: &str) -> Module {
    read(&format!(
        r#"func.func @f(%x: tensor<8x64x8xf32>) -> tensor<{rows}x64x{to}> {{
          %0 = tensor.empty() : tensor<{rows}x64xf32>
          %1 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %0
              : tensor<8x64x8xf32> -> tensor<{rows}x64xf32>
          %2 = tensor.empty() : tensor<{rows}x64x{to}>
          %3 = linalg.map ins(%1 : tensor<{rows}x64xf32>) outs(%2 : tensor<{rows}x64x{to}>)
            (%a: f32, %o: {to}) {{
              %r = {op} %a : f32 to {to}
              linalg.yield %r : {to}
            }}
          return %3 : tensor<{rows}x64x{to}>
        }}"#
    ))
}

#[test]
fn an_unpack_moves_past_a_narrowing_op_and_stays_before_a_widening_one() {
    // Fusion can absorb an unpack only if it drops no padding.
    for (rows, phases) in [(64, Phases::Layouts), (61, Phases::All)] {
        let mut narrowing = unpack_then_cast(rows, "arith.truncf", "f16");
        run(&mut narrowing, Optimizer::default(), phases);
        assert_eq!(linalg_ops(&narrowing), ["linalg.generic f16", "linalg.unpack f16"]);

        let mut widening = unpack_then_cast(rows, "arith.extf", "f64");
        run(&mut widening, Optimizer::default(), phases);
        assert_eq!(linalg_ops(&widening), ["linalg.unpack f32", "linalg.map f64"]);
    }
}

#[test]
fn an_unpadded_unpack_vanishes_into_indexing_maps() {
    let mut module = unpack_then_cast(64, "arith.extf", "f64");
    run(&mut module, Optimizer::default(), Phases::All);
    assert_eq!(linalg_ops(&module), ["linalg.generic f64"]);
}

#[test]
fn another_cost_model_changes_the_choice() {
    struct SlowHalves;
    impl CostModel for SlowHalves {
        fn transfer(&self, ty: Type) -> u64 {
            Traffic.transfer(ty) * if ty.element().width() == Some(16) { 10 } else { 1 }
        }
    }
    let mut optimizer = Optimizer::default();
    optimizer.cost_model = Arc::new(SlowHalves);
    let mut module = unpack_then_cast(64, "arith.truncf", "f16");
    run(&mut module, optimizer, Phases::Layouts);
    assert_eq!(linalg_ops(&module), ["linalg.unpack f32", "linalg.map f16"]);
}

#[test]
fn an_added_rule_competes_and_is_reported() {
    let mut module = read(
        "func.func @f(%x: i8) -> tensor<6xi8> {
          %0 = tensor.empty() : tensor<3xi8>
          %1 = linalg.fill ins(%x : i8) outs(%0 : tensor<3xi8>) -> tensor<3xi8>
          %2 = tensor.concat dim(0) %1, %1 : (tensor<3xi8>, tensor<3xi8>) -> tensor<6xi8>
          return %2 : tensor<6xi8>
        }",
    );
    let mut optimizer = Optimizer::default();
    optimizer.rules.push(Rule::on_node("concat-of-fill", &[Tag::Concat], |cx, node| {
        let parts = cx.graph[node].sources();
        let first = parts[0];
        if cx.graph[first].kind == Kind::Fill && parts.iter().all(|&part| part == first) {
            let extents = cx.graph.extents(node);
            let whole = cx.graph.fill(cx.graph[first].inputs[0], &extents);
            cx.offer(node, whole);
        }
        Ok(())
    }));
    let report = run(&mut module, optimizer, Phases::Layouts);
    assert!(!shirr::write(&module).contains("concat"));
    let rules: Vec<_> = report.journal.notes().iter().map(|note| note.rule).collect();
    assert_eq!(rules, ["concat-of-fill"]);
}

#[test]
fn the_report_says_what_kept_an_unpack() {
    let mut module = read(
        "func.func @f(%x: tensor<2x4x4xi32>, %y: tensor<7x4xi32>) -> tensor<7x4xi32> {
          %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %y
              : tensor<2x4x4xi32> -> tensor<7x4xi32>
          %1 = linalg.div ins(%y, %0 : tensor<7x4xi32>, tensor<7x4xi32>) outs(%y : tensor<7x4xi32>)
              -> tensor<7x4xi32>
          return %1 : tensor<7x4xi32>
        }",
    );
    let report = run(&mut module, Optimizer::default(), Phases::Layouts);
    let objections = report.journal.notes().iter().filter_map(|note| note.objection.as_deref());
    assert_eq!(objections.collect::<Vec<_>>(), ["the body could trap on padding"]);
}

/// A function of `layers` layers, each of which unpacks, adds the function's input and packs again.
fn layers(name: &str, layers: usize) -> String {
    const PLAIN: &str = "tensor<8x8xf32>";
    const PACKED: &str = "tensor<2x2x4x4xf32>";
    const TILES: &str = "inner_dims_pos = [0, 1] inner_tiles = [4, 4]";
    let mut text = format!("func.func @{name}(%p0: {PACKED}, %x: {PLAIN}) -> {PACKED} {{\n");
    for (at, next) in (0..layers).zip(1..) {
        writeln!(
            text,
            "%m{at} = linalg.mmt4d ins(%p{at}, %p0 : {PACKED}, {PACKED}) outs(%p0 : {PACKED}) -> {PACKED}
             %u{at} = linalg.unpack %m{at} {TILES} into %x : {PACKED} -> {PLAIN}
             %a{at} = linalg.add ins(%u{at}, %x : {PLAIN}, {PLAIN}) outs(%x : {PLAIN}) -> {PLAIN}
             %p{next} = linalg.pack %a{at} {TILES} into %p0 : {PLAIN} -> {PACKED}"
        )
        .expect("a string takes any text");
    }
    text + &format!("return %p{layers} : {PACKED}\n}}\n")
}

#[test]
fn a_long_chain_packs_its_shared_input_once_and_proves_that_best() {
    let mut module = read(&layers("f", 1000));
    let search = run(&mut module, Optimizer::default(), Phases::Layouts).search;
    let relayouts: Vec<_> =
        linalg_ops(&module).into_iter().filter(|op| op.contains("pack")).collect();
    assert_eq!(relayouts, ["linalg.pack f32"]);
    assert!(search.gap() < 0.001, "{search:?}");
}

#[test]
fn optimising_again_is_never_dearer() {
    let mut module = read(&layers("f", 20));
    let first = run(&mut module, Optimizer::default(), Phases::All);
    let second = run(&mut module, Optimizer::default(), Phases::All);
    assert!(first.after.cost() < first.before.cost());
    assert!(second.after.cost() <= first.after.cost());
}

#[test]
fn the_thread_count_does_not_reach_the_output() {
    let text: String = (0..6).map(|number| layers(&format!("f{number}"), 300 + number)).collect();
    let [one, four] = [1, 4].map(|threads| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        let mut module = read(&text);
        let root = module.root();
        pool.install(|| Optimizer::default().run(&mut module, root, Phases::All));
        shirr::write(&module)
    });
    assert!(one == four);
}

#[test]
fn a_block_never_comes_out_dearer() {
    // Fusion takes an index for free, and here would compute it in every column.
    let mut module = read(
        r#"func.func @f(%x: tensor<16x16xi8>) -> tensor<16x16xi8> {
          %0 = tensor.empty() : tensor<16xi8>
          %1 = linalg.map outs(%0 : tensor<16xi8>) (%o: i8) {
            %i = linalg.index 0 : index
            %r = arith.index_cast %i : index to i8
            linalg.yield %r : i8
          }
          %2 = linalg.generic {
            indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
            iterator_types = ["parallel", "parallel"]
          } ins(%1 : tensor<16xi8>) outs(%x : tensor<16x16xi8>) {
          ^bb0(%a: i8, %b: i8):
            %r = arith.xori %a, %b : i8
            linalg.yield %r : i8
          } -> tensor<16x16xi8>
          return %2 : tensor<16x16xi8>
        }"#,
    );
    let report = run(&mut module, Optimizer::default(), Phases::All);
    assert!(report.after.cost() <= report.before.cost());
}
