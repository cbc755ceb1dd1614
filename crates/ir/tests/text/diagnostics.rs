//! What bad input is told, the limits, and `expected-error` comments.

use shirr_ir::{ParseOptions, Registry, Source, check_expected, limits};

use crate::{assert_refused, demo, read, reprint};

#[test]
fn errors_show_their_line_and_notes() {
    let error = read("%a = demo.constant 1\n\t%a = demo.constant 2\r\n").err().unwrap();
    let expected = "in.mlir:2:2: error: redefinition of SSA value '%a'\n %a = demo.constant 2\n ^\n\
                    in.mlir:1:1: note: previously defined here\n%a = demo.constant 1\n^\n";
    assert_eq!(error, expected);
}

#[test]
fn each_isolated_op_reports_its_first_fault() {
    let error = read("module { demo.turn : () -> () }\nmodule {}\nmodule { demo.end\ndemo.end }")
        .err()
        .unwrap();
    let places: Vec<_> =
        error.lines().filter_map(|line| Some(line.split_once(": error")?.0)).collect();
    assert_eq!(places, ["in.mlir:1:10", "in.mlir:3:10"]);
}

#[test]
fn excerpts_stay_short() {
    let padding = " ".repeat(1 << 20);
    let error = read(format!("{padding}demo.{}{padding}", "x".repeat(1 << 20))).err().unwrap();
    assert!(
        error.starts_with("in.mlir:1:1048577: error: custom op 'demo.xxx") && error.len() < 2500
    );
}

#[test]
fn messages_name_the_cause() {
    assert_refused("demo.constnat 1", "did you mean 'demo.constant'?");
    assert_refused("constant 1", "did you mean 'demo.constant'?");
    assert_refused(r#""demo.old"() : () -> ()"#, "write demo.add");
    assert_refused("tfl.while", "the TFLite-to-TOSA converter left this op behind");
    assert_refused(b"ML\xEFR\x0D", "MLIR bytecode");
    assert_refused(b"\xFF\xFEm\0", "UTF-16");
    assert_refused(b"module \xE9", "byte 0xE9, which is not UTF-8");
    assert_refused("module\u{A0}{}", "unexpected non-ASCII space U+00A0");
    assert_refused("\x1B[1mmodule", "colour codes");
    assert_refused("module @café {}", "unexpected character U+00E9");
    assert_refused("module {", "but the input ends");
    assert_refused(r#"demo.end loc("model.py":3:4)"#, r#"the op comes from loc("model.py":3:4)"#);
}

#[test]
fn a_byte_order_mark_and_any_line_end_are_read() {
    assert_eq!(reprint("\u{FEFF}// a\r\nmodule { // b\r}"), "module {\n}\n\n");
}

fn nest(open: &str, inner: &str, close: &str, depth: u32) -> String {
    [&open.repeat(depth as usize), inner, &close.repeat(depth as usize)].concat()
}

#[test]
fn nesting_is_read_up_to_the_limits() {
    let attr = |attr: String| format!(r#""x.op"() {{a = {attr}}} : () -> ()"#);
    let regions = |depth| nest("module {", &nest("demo.scope {", "", "}", depth - 1), "}", 1);
    let arrays = |depth| attr(nest("[", "", "]", depth - 1));
    let tuples = |depth| attr(nest("tuple<", "", ">", depth - 1));
    let sums =
        |depth| attr(format!("affine_map<(i, j) -> (i{})>", " + j + i".repeat(depth as usize / 2)));
    let aliases = |depth| {
        let chain: String =
            (1..depth).map(|level| format!("#a{level} = [#a{}]\n", level - 1)).collect();
        format!("#a0 = 1\n{chain}{}", attr(format!("#a{}", depth - 1)))
    };
    let cases: [(&dyn Fn(u32) -> String, u32); 5] = [
        (&regions, limits::REGION_DEPTH),
        (&arrays, limits::ATTRIBUTE_DEPTH),
        (&tuples, limits::ATTRIBUTE_DEPTH),
        (&aliases, limits::ATTRIBUTE_DEPTH),
        (&sums, limits::AFFINE_OPERATORS),
    ];
    for (text, limit) in cases {
        let printed = reprint(&text(limit));
        assert_eq!(reprint(&printed), printed);
        assert_refused(text(limit + 2), "nest");
        assert_refused(text(20_000), "nest");
    }
}

#[test]
fn sizes_are_limited() {
    let doubling: String =
        (1..60).map(|level| format!("#a{level} = [#a{0}, #a{0}]\n", level - 1)).collect();
    assert_refused(format!("#a0 = 1\n{doubling}"), "aliases expand to more than");
    assert_refused("!t = tensor<9223372036854775808xi8>", "invalid dimension");
    assert_refused("!t = tensor<4294967296x?x4294967296xi8>", "element count");
    assert_refused("#a = dense<1> : tensor<2xi5000>", "4096 bits at most");
    assert_refused(format!("#a = {} : i99999", "9".repeat(5000)), "more than 4096 digits");
}

fn mismatches(text: &str) -> Vec<String> {
    let source =
        Source::new("in.mlir", format!("first\n// -----\n{text}")).split("// -----").remove(1);
    let registry = Registry::new(&[&demo::DIALECT]);
    let error = shirr_ir::parse(&registry, source.clone(), &ParseOptions::default()).err();
    check_expected(&source, error.as_deref()).into_iter().map(|found| found.message).collect()
}

#[test]
fn expectations_are_matched_by_line_and_text() {
    let define = "%a = demo.constant 1";
    for text in [
        format!("{define}\n{define} // expected-error {{{{redefinition}}}}"),
        format!("{define}\n// expected-error @+1 {{{{value '%a'}}}}\n{define}"),
        format!(
            "{define}\n// expected-error@below {{{{redef}}}}\n// expected-note@above {{{{here}}}}\n{define}"
        ),
        format!("{define}\n{define}\n// expected-error-re@-1 {{{{of {{{{[A-Z]+}}}} value}}}}\r\n"),
    ] {
        assert_eq!(mismatches(&text), [""; 0], "{text}");
    }
    assert_eq!(
        mismatches("// expected-error {{unknown}}\ndemo.xxxxxxxx"),
        [
            "unexpected error: custom op 'demo.xxxxxxxx' is unknown",
            "expected error \"unknown\" was not produced"
        ]
    );
}
