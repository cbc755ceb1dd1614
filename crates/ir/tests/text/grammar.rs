//! The builtin grammar. Expected texts are those of `mlir-opt` 22, but for the documented differences.

use shirr_ir::{PrintOptions, Spelling};

use crate::{assert_refused, read, reprint, reprint_with};

fn with_attr(attr: &str) -> String {
    format!(r#""x.op"() {{a = {attr}}} : () -> ()"#)
}

#[track_caller]
fn assert_prints(pairs: &[(&str, &str)]) {
    let local = PrintOptions { local_scope: true, ..PrintOptions::default() };
    for &(written, printed) in pairs {
        let printed = if printed.is_empty() { written } else { printed };
        assert_eq!(
            reprint_with(&with_attr(written), local),
            format!("module {{\n  {}\n}}\n", with_attr(printed))
        );
    }
}

#[test]
fn types() {
    assert_prints(&[
        ("tensor< 0 x ? x tf32 >", "tensor<0x?xtf32>"),
        ("tensor<2xf32, 1>", "tensor<2xf32, 1 : i64>"),
        ("vector<[4]x2xui8>", ""),
        ("memref<2xf32, affine_map<(i) -> (i)>, 0>", "memref<2xf32>"),
        ("memref<?xf32, strided<[?], offset: 0>, 3>", "memref<?xf32, strided<[?]>, 3>"),
        ("(tuple<>, none) -> (complex<si4>)", "(tuple<>, none) -> complex<si4>"),
        ("() -> (() -> ())", ""),
        ("!x<a.b<c>>", "!x.a.b<c>"),
    ]);
}

#[test]
fn numbers() {
    assert_prints(&[
        ("255 : i8", "-1 : i8"),
        ("[1, 1 : index, 1 : i1, 1.5]", "[1, 1 : index, true, 1.500000e+00]"),
        ("340282366920938463463374607431768211455 : ui128", ""),
        (
            "0x100000000000000000000000000000000 : i129",
            "-340282366920938463463374607431768211456 : i129",
        ),
        ("0.1 : f16", "9.997550e-02 : f16"),
        ("0.00123456789", "0.0012345678899999999 : f64"),
        ("1.234567891e-5", "1.234567891E-5 : f64"),
        ("1.23456789e20", "1.23456789E+20 : f64"),
        ("1234567.0 : f32", "0x4996B438 : f32"),
        ("1.0e40 : f32", "0x7F800000 : f32"),
        ("0.1 : f80", "0.100000000000000005551 : f80"),
        ("-0.0 : f8E4M3FNUZ", "0.000000e+00 : f8E4M3FNUZ"),
    ]);
}

/// `mlir-opt` prints decimal digits here, and loses some when it reads them.
#[test]
fn floats_that_f64_cannot_hold_print_as_bits() {
    assert_prints(&[("0x3FFF8000000000000001 : f80", ""), ("0x1 : f128", "")]);
}

#[test]
fn constants() {
    assert_prints(&[
        ("dense<[[3, 3]]> : tensor<1x2xi4>", "dense<3> : tensor<1x2xi4>"),
        ("dense<[[[1], [2]], [[3], [-4]]]> : vector<2x2x1xi65>", ""),
        ("dense<\"0x05\"> : tensor<3xi1>", "dense<[true, false, true]> : tensor<3xi1>"),
        ("dense<\"0x01ff\"> : tensor<2xui8>", "dense<[1, 255]> : tensor<2xui8>"),
        ("dense<[[], []]> : tensor<2x0xi8>", "dense<> : tensor<2x0xi8>"),
        ("dense<(1, 2)> : tensor<2xcomplex<i32>>", "dense<(1,2)> : tensor<2xcomplex<i32>>"),
        ("dense<[\"a\", \"b>\"]> : tensor<2x!x.s>", ""),
        ("sparse<[[0, 1]], [3]> : tensor<2x2xi8>", "sparse<[[0, 1]], 3> : tensor<2x2xi8>"),
        ("array<f32: 1.0, 0x7FC00000>", "array<f32: 1.000000e+00, 0x7FC00000>"),
        ("array<ui8: 255>", ""),
    ]);
}

#[test]
fn constants_of_over_a_hundred_elements_print_in_hex() {
    let list = |last: &str, ty| format!("dense<[{}{last}]> : tensor<101x{ty}>", "0, ".repeat(100));
    let hex = |zeros, last: &str, ty| {
        format!("dense<\"0x{}{last}\"> : tensor<101x{ty}>", "00".repeat(zeros))
    };
    assert_prints(&[
        (&list("171", "i8"), &hex(100, "AB", "i8")),
        (&hex(100, "ab", "i8"), &hex(100, "AB", "i8")),
        (&hex(100, "00", "i8"), "dense<0> : tensor<101xi8>"),
        (&list("true", "i1"), &hex(12, "10", "i1")),
        (&hex(12, "10", "i1"), ""),
    ]);
}

#[test]
fn large_constants_are_checked_to_their_last_digit() {
    let digits = "0123456789ABCDEF".repeat(200_000);
    let constant = |digits: &str| format!("dense<\"0x{digits}00\"> : tensor<1600001xi8>");
    assert_prints(&[(&constant(&digits), "")]);
    for at in [0, 262_144, 2_400_001, digits.len() - 1] {
        let mut broken = digits.clone();
        broken.replace_range(at..=at, "G");
        assert_refused(with_attr(&constant(&broken)), "expected string containing hex digits");
    }
}

#[test]
fn affine_expressions_simplify_as_they_are_built() {
    for (written, printed) in [
        ("2 + s + j + i", "d1 + s0 + 2 + d0"),
        ("j + i", "d0 + d1"),
        ("i * 2 + i - 1", "d0 * 3 - 1"),
        ("i - (i floordiv 4) * 4", "d0 mod 4"),
        ("(i * 8 + j) floordiv 4", "d0 * 2 + d1 floordiv 4"),
        ("(i * 8 + j) mod 4", "d1 mod 4"),
        ("-(i + j) - j * 3", "-(d0 + d1) - d1 * 3"),
        ("-7 ceildiv 2", "-3"),
    ] {
        let printed = format!("affine_map<(d0, d1)[s0] -> ({printed})>");
        assert_prints(&[(&format!("affine_map<(i, j)[s] -> ({written})>"), &printed)]);
    }
    assert_prints(&[(
        "affine_set<(i) : (i <= 4, i == 2)>",
        "affine_set<(d0) : (-d0 + 4 >= 0, d0 - 2 == 0)>",
    )]);
}

#[test]
fn other_attributes() {
    assert_prints(&[
        (r#""a\n\"é" : i32"#, r#""a\0A\22\C3\A9" : i32"#),
        (r#"{z, "a b" = @f::@"g h"}"#, r#"{"a b" = @f::@"g h", z}"#),
        (
            r#"loc(fused[unknown, "a", fused["f":1:2 to :5, "a"]])"#,
            r#"loc(fused["a", "f":1:2 to :5])"#,
        ),
        (
            "[distinct[7]<>, distinct[3]<1>, distinct[7]<>]",
            "[distinct[0]<>, distinct[1]<1 : i64>, distinct[0]<>]",
        ),
        ("#x.y<\"a>\" [->]> : i32", ""),
    ]);
}

#[test]
fn aliases_are_numbered_by_depth_and_locations_come_last() {
    let text = r#"#m = affine_map<(i) -> (i)>
"x.op"() ({
^entry(%a: i1 loc("a")):
}) {m = #m} : () -> () loc(#outer)
#inner = loc("f":1:1)
#outer = loc("n"(#inner))"#;
    let printed = r#"#loc2 = loc("a")
#map = affine_map<(d0) -> (d0)>
module {
  "x.op"() ({
  ^bb0(%arg0: i1 loc("a")):
  }) {m = #map} : () -> () loc(#loc3)
} loc(#loc)
#loc = loc("in.mlir":0:0)
#loc1 = loc("f":1:1)
#loc3 = loc("n"(#loc1))

"#;
    assert_eq!(
        reprint_with(text, PrintOptions { debug_info: true, ..PrintOptions::default() }),
        printed
    );
}

#[test]
fn aliases_inside_opaque_text_are_written_out() {
    let text = format!("#m = affine_map<(i) -> (i)>\n{}", with_attr("#x.y<[#m, #x.m]>"));
    assert!(reprint(&text).contains("#x.y<[affine_map<(d0) -> (d0)>, #x.m]>"));
}

#[test]
fn only_the_resources_in_use_are_kept() {
    let op = with_attr("dense_resource<used> : tensor<2xi8>");
    let text = format!(
        r#"{op} {{-# dialect_resources: {{builtin: {{idle: "0x01000000", used: "0x0400000001ff"}}}} #-}}"#
    );
    let section = "{-#\n  dialect_resources: {\n    builtin: {\n      used: \"0x0400000001FF\"\n    }\n  }\n#-}\n\n";
    assert_eq!(reprint(&text), format!("module {{\n  {op}\n}}\n\n{section}"));

    let module = read(&text).unwrap();
    let attr = module.attr(module.walk(module.root()).nth(1).unwrap(), "a").unwrap();
    assert_eq!(module.elements(attr).unwrap().ints().collect::<Vec<_>>(), [1, -1]);
}

#[test]
fn large_constants_are_elided_but_splats_are_not() {
    let text = with_attr("[dense<[1, 2, 3]> : tensor<3xi8>, dense<1> : tensor<3xi8>]");
    let printed =
        reprint_with(&text, PrintOptions { elide_larger_than: Some(2), ..PrintOptions::default() });
    assert!(
        printed.contains("[dense_resource<__elided__> : tensor<3xi8>, dense<1> : tensor<3xi8>]")
    );
}

#[test]
fn malformed_attributes_are_refused() {
    for (attr, message) in [
        ("128 : si8", "out of range"),
        ("-1 : ui8", "negative integer literal"),
        ("1 : f32", "add a trailing dot"),
        ("0x1FFFF : f16", "out of range"),
        ("{b, b}", "duplicate key 'b'"),
        ("\"\\q\"", "unknown escape"),
        ("#missing", "undefined symbol alias id 'missing'"),
        ("#demo.missing", "unknown attribute `missing` in dialect `demo`"),
        ("tensor<2xnone>", "invalid tensor element type"),
        ("vector<0xf32>", "positive constant sizes"),
        ("memref<2xf32, strided<[1, 2]>>", "number of strides"),
        ("dense<[[1, 2], [3]]> : tensor<2x2xi8>", "ranks are not consistent"),
        ("dense<[1]> : tensor<2xi8>", "([1]) does not match type ([2])"),
        ("dense<> : tensor<2xi8>", "parsed zero elements"),
        ("dense<\"0x010203\"> : tensor<2xi8>", "hex data size is invalid"),
        ("dense<1> : tensor<?xi8>", "static shape"),
        ("sparse<[[2]], [1]> : tensor<2xi8>", "sparse index #0"),
        ("array<i1: 1>", "expected 'true' or 'false'"),
        ("affine_map<(i) -> (i * i)>", "non-affine"),
        ("affine_map<(i) -> (j)>", "undeclared identifier"),
    ] {
        assert_refused(with_attr(attr), message);
    }
}

#[test]
fn misused_names_are_refused() {
    let (define, using) =
        (r#""x.def"() : () -> i1"#, |name| format!(r#""x.use"({name}) : (i8) -> ()"#));
    assert_refused(using("%a"), "use of undeclared SSA value name");
    assert_refused(
        format!("%a = {define} {}", using("%a")),
        "expects different type than prior uses",
    );
    assert_refused(format!("{} %a = {define}", using("%a")), "previously used here with type 'i8'");
    assert_refused(format!("%a = {define} {}", using("%a#1")), "invalid result number");
    assert_refused(format!("%7 = {define} %7 = {define}"), "redefinition of SSA value '%7'");
    assert_refused(format!("%a:2 = {define}"), "defines 1 results but was provided 2");
}

#[test]
fn hex_booleans_are_packed_only_for_llvm22() {
    let constant = |digits: String| with_attr(&format!(r#"dense<"0x{digits}"> : tensor<104xi1>"#));
    let forms = [
        (Spelling::Llvm22, constant("11".repeat(13))),
        (Spelling::Llvm24, constant("01000000".repeat(26))),
    ];
    for (_, written) in &forms {
        assert!(reprint(written).contains(written));
        for (spelling, expected) in &forms {
            let options = PrintOptions { spelling: Some(*spelling), ..PrintOptions::default() };
            assert!(reprint_with(written, options).contains(expected));
        }
    }
}

#[test]
fn equal_sparse_indices_are_written_out() {
    let constant = with_attr("sparse<[[1], [1]], [5, 6]> : tensor<2xi8>");
    assert!(reprint(&constant).contains(&constant));
}
