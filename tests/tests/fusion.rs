//! What fusion and folding leave behind, and their limits. The conformance cases check the values.

use std::fmt::Write;
use std::path::Path;

use shirr::Pipeline;
use shirr::ir::Source;
use shirr::rewrite::Optimizer;
use shirr_tests::{Case, files};

const FUSE: &str = "convert-elementwise-to-linalg,fuse";

fn run(passes: &str, text: &str) -> String {
    run_source(passes, Source::new("case.mlir", text.to_owned()))
}

fn run_source(passes: &str, source: Source) -> String {
    let mut module = shirr::read(source).unwrap();
    passes.parse::<Pipeline>().unwrap().run(&mut module, &mut Optimizer::default()).unwrap();
    shirr::write(&module)
}

/// The structured ops other than fills.
fn loop_nests(text: &str) -> usize {
    let count = |name: &str| text.matches(&format!("= linalg.{name}")).count();
    count("") - count("fill") - count("index")
}

#[test]
fn each_case_leaves_the_loop_nests_that_it_says() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    for path in ["fusion", "folding"].iter().flat_map(|area| files(&cases.join(area)).unwrap()) {
        for case in Case::read(&cases, &path).unwrap().split() {
            let output = run_source(FUSE, case.source.clone());
            let expected = case.header("Loop-nests").map(|count| count.parse().unwrap());
            assert_eq!(Some(loop_nests(&output)), expected, "{}\n{output}", case.name());
        }
    }
}

#[test]
fn a_long_chain_is_cut_into_bodies_of_limited_size() {
    let mut text = "func.func @f(%v0: tensor<8xf32>) -> tensor<8xf32> {\n".to_owned();
    (0..1000).for_each(|n| writeln!(text, "%v{} = math.sin %v{n} : tensor<8xf32>", n + 1).unwrap());
    let output = run(FUSE, &(text + "return %v1000 : tensor<8xf32> }"));
    assert_eq!((loop_nests(&output), output.matches("math.sin").count()), (4, 1000));
}

#[test]
fn many_siblings_merge_into_kernels_with_a_limited_number_of_results() {
    let (mut body, mut values) = (String::new(), Vec::new());
    for n in 0..300 {
        writeln!(body, "%c{n} = arith.constant dense<{n}> : tensor<8xi32>").unwrap();
        writeln!(body, "%v{n} = arith.addi %x, %c{n} : tensor<8xi32>").unwrap();
        values.push(format!("%v{n}"));
    }
    let (values, types) = (values.join(", "), vec!["tensor<8xi32>"; 300].join(", "));
    let text = format!(
        "func.func @f(%x: tensor<8xi32>) -> ({types}) {{ {body} return {values} : {types} }}"
    );
    assert_eq!(loop_nests(&run(FUSE, &text)), 10);
}

#[test]
fn a_division_is_not_computed_ahead_of_its_guard() {
    let output = run(
        FUSE,
        r#"func.func private @use(tensor<4xi32>)
        func.func @f(%x: tensor<4xi32>, %safe: i1) -> tensor<4xi32> {
          %a = arith.muli %x, %x : tensor<4xi32>
          call @use(%a) : (tensor<4xi32>) -> ()
          cf.assert %safe, "no zeros"
          %b = arith.divsi %x, %x : tensor<4xi32>
          return %b : tensor<4xi32>
        }"#,
    );
    assert!(output.find("cf.assert").unwrap() < output.find("arith.divsi").unwrap(), "{output}");
}

#[test]
fn the_operands_of_a_division_by_zero_fold_and_it_stays() {
    let text = "func.func @f() -> tensor<2xi32> {
      %c = arith.constant dense<[0, 3]> : tensor<2xi32>
      %square = arith.muli %c, %c : tensor<2xi32>
      %q = arith.divsi %c, %square : tensor<2xi32>
      return %q : tensor<2xi32>
    }";
    let output = run(FUSE, text);
    assert!(output.contains("dense<[0, 9]>") && output.contains("arith.divsi"), "{output}");
}

#[test]
fn a_broadcast_folds_only_while_it_is_small() {
    for (rows, expected) in [(4, 0), (100_000, 1)] {
        let text = format!(
            "func.func @f() -> tensor<{rows}x2xi32> {{
              %c = arith.constant dense<[1, 2]> : tensor<2xi32>
              %e = tensor.empty() : tensor<{rows}x2xi32>
              %b = linalg.broadcast ins(%c : tensor<2xi32>) outs(%e : tensor<{rows}x2xi32>) dimensions = [0]
              return %b : tensor<{rows}x2xi32>
            }}"
        );
        assert_eq!(
            (loop_nests(&run(FUSE, &text)), loop_nests(&run("simplify", &text))),
            (expected, expected)
        );
    }
}

#[test]
fn a_huge_splat_folds_without_being_expanded() {
    let text = r#"func.func @f() -> tensor<1x900000xi32> {
      %c = "tosa.const"() <{values = dense<2> : tensor<900000x900000xi32>}> : () -> tensor<900000x900000xi32>
      %s = tosa.reduce_sum %c {axis = 0 : i32} : (tensor<900000x900000xi32>) -> tensor<1x900000xi32>
      return %s : tensor<1x900000xi32>
    }"#;
    for passes in ["simplify", "optimize"] {
        assert!(run(passes, text).contains("dense<1800000> : tensor<1x900000xi32>"), "{passes}");
    }
}

#[test]
fn resource_weights_fold_unless_they_are_elided() {
    let program = |key: &str| {
        format!(
            r#"func.func @f() -> (tensor<2x2xi8>, tensor<4xi8>) {{
              %w = arith.constant dense_resource<{key}> : tensor<2x2xi8>
              %e = tensor.empty() : tensor<2x2xi8>
              %t = linalg.transpose ins(%w : tensor<2x2xi8>) outs(%e : tensor<2x2xi8>) permutation = [1, 0]
              %r = tensor.collapse_shape %w [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
              return %t, %r : tensor<2x2xi8>, tensor<4xi8>
            }}
            {{-# dialect_resources: {{ builtin: {{ weights: "0x0100000001020304" }} }} #-}}"#
        )
    };
    let folded = run(FUSE, &program("weights"));
    assert!(folded.contains("dense<[[1, 3], [2, 4]]>"), "{folded}");
    assert!(folded.contains("dense_resource<weights> : tensor<4xi8>"), "{folded}");
    let kept = run(FUSE, &program("__elided__"));
    assert!(kept.contains("linalg.transpose") && kept.contains("tensor.collapse_shape"), "{kept}");
}
