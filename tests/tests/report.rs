//! The optimiser's report, in each of its forms.

use serde_json::Value;
use shirr::Pipeline;
use shirr::ir::Source;
use shirr::rewrite::Optimizer;
use shirr::rewrite::report::Report;

/// The unpack moves past the narrowing, and must stay because the result is not packed.
const PROGRAM: &str = r#"func.func @"<b>&"(%x: tensor<4x2x8x8xf32>) -> tensor<32x16xf16> {
  %e = tensor.empty() : tensor<32x16xf32>
  %u = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %e : tensor<4x2x8x8xf32> -> tensor<32x16xf32>
  %n = arith.truncf %u : tensor<32x16xf32> to tensor<32x16xf16>
  return %n : tensor<32x16xf16>
}"#;

fn run(report: Option<Report>) -> (String, Option<Report>, Source) {
    let source = Source::new("<script>.mlir", PROGRAM);
    let mut module = shirr::read(source.clone()).unwrap();
    let mut optimizer = Optimizer::default();
    optimizer.report = report;
    let pipeline: Pipeline = "convert-elementwise-to-linalg,propagate-layouts".parse().unwrap();
    pipeline.run(&mut module, &mut optimizer).unwrap();
    (shirr::write(&module), optimizer.report, source)
}

fn report() -> (Report, Source) {
    let (_, report, source) = run(Some(Report { wants_egraphs: true, ..Report::default() }));
    (report.unwrap(), source)
}

#[test]
fn asking_for_a_report_does_not_change_the_output() {
    assert_eq!(run(None).0, run(Some(Report::default())).0);
}

#[test]
fn json_has_the_costs_the_rules_and_the_kept_conversion() {
    let (report, source) = report();
    let json: Value = serde_json::from_str(&report.json(&source)).unwrap();
    // Before, an unpack of 2,048 bytes and a narrowing to 1,024; after, the unpack moves half as much.
    let cost = |key: &str| json[key].as_u64().unwrap();
    assert_eq!(cost("cost_before") - cost("cost_after"), 2048);
    assert_eq!(json["search"]["gap"], 0.0);
    assert_eq!(json["search"]["saturated"], true);
    assert_eq!(json["rules"][0]["locations"][0]["line"], 4);
    let [kept] = &json["kept_conversions"].as_array().unwrap()[..] else { panic!("{json:#}") };
    assert_eq!((&kept["op"], &kept["cost"]), (&"linalg.unpack".into(), &2048.into()));
    assert!(report.text(&source).contains(kept["reason"].as_str().unwrap()));
}

#[test]
fn html_draws_both_graphs_and_keeps_names_as_text() {
    let (report, source) = report();
    let page = report.html(&source);
    assert_eq!(page.matches("<svg").count(), 2);
    assert_eq!(page.matches("<circle").count(), 8);
    assert!(page.contains("@&lt;b&gt;&amp;") && page.contains("&lt;script&gt;.mlir"));
    assert_eq!(page.matches("<script").count(), 1);
}

#[test]
fn dumps_hold_every_node_and_only_known_children() {
    let (report, _) = report();
    let count = report.blocks[0].egraph.nodes.len();
    let json: Value = serde_json::from_str(&report.egraph_json()).unwrap();
    let nodes = json["nodes"].as_object().unwrap();
    assert_eq!(nodes.len(), count);
    let mut children = nodes.values().flat_map(|node| node["children"].as_array().unwrap());
    assert!(children.all(|child| nodes.contains_key(child.as_str().unwrap())));
    assert!(nodes.values().any(|node| node["eclass"] == json["root_eclasses"][0]));
    assert_eq!(report.egraph_dot().matches("[label=").count(), count);
}
