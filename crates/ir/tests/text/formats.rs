//! The format engine, and the checks that definitions state.

use shirr_ir::constraints::ANY;
use shirr_ir::{OpDef, Port, PrintOptions, Registry, Spelling, Syntax};

use crate::{assert_refused, demo, reprint, reprint_with};

const GENERIC: PrintOptions = PrintOptions {
    generic: true,
    local_scope: false,
    debug_info: false,
    elide_larger_than: None,
    spelling: None,
};

const PROGRAM: &str = "module {
  %cst = demo.constant 1 : index
  %cst_0 = demo.constant {note} dense<[1, 2]> : tensor<2xi8>
  %cst_1 = demo.constant true
  %0 = demo.add %cst, %cst hints<a,c> exact : index
  %1 = demo.pick %cst_0[0, %0] if %cst_1 : tensor<2xi8>
  %2:2 = demo.turn %1, %0 {axis = 1 : i64} : (i8, index) -> (i8, i1)
  demo.scope {
    %3 = add %2#1, %2#1 : i1
  }
  demo.scope {
    %3 = add %1, %1 hints<all> : i8
    end %3 : i8
  }
  demo.graph attributes {note} {
  ^bb0(%arg0: i8):
    demo.jump ^bb1(%arg0 : i8)
  ^bb1(%3: i8):  // 2 preds: ^bb0, ^bb1
    demo.jump ^bb1(%3 : i8)
  }
  demo.refer @outer::@inner
  module @outer {
    module @inner {
    }
  }
}

";

#[test]
fn formats_print_what_they_read() {
    assert_eq!(reprint(PROGRAM), PROGRAM);
    assert_eq!(reprint(&reprint_with(PROGRAM, GENERIC)), PROGRAM);
    assert_eq!(reprint(&PROGRAM.replace("hints<a,c> exact", "exact hints<c, a>")), PROGRAM);
}

#[test]
fn the_generic_form_spells_out_what_is_implied() {
    let generic = reprint_with(PROGRAM, GENERIC);
    assert!(generic.contains("<{hints = #demo.hints<none>}> : (i1, i1) -> i1"));
    assert!(
        generic
            .contains("<{operandSegmentSizes = array<i32: 1, 1, 1>, static_at = array<i64: 0, -9")
    );
    assert!(generic.contains(r#""demo.end"() : () -> ()"#));
}

#[test]
fn each_op_keeps_its_spelling_unless_one_is_forced() {
    let text = "module {\n  demo.turn  axis(1) : () -> ()\n  demo.rotate  {axis = 2 : i64} : () -> ()\n}\n\n";
    assert_eq!(reprint(text), text);
    let forced = PrintOptions { spelling: Some(Spelling::Llvm22), ..PrintOptions::default() };
    assert_eq!(reprint_with(text, forced).matches("demo.turn  {axis").count(), 2);
    assert_refused("demo.turn axis(1 : () -> ()", "expected ')'");
}

#[test]
fn formats_are_checked() {
    static PARTIAL: OpDef = OpDef {
        name: "demo.partial",
        operands: &[Port::one("x", ANY)],
        syntax: Syntax::Format("$x attr-dict"),
        ..OpDef::EMPTY
    };
    let fault = PARTIAL.check_syntax().unwrap_err().to_string();
    assert_eq!(fault, "the format of 'demo.partial' gives no type for $x");
    Registry::new(&[&demo::DIALECT]).ops().for_each(|def| def.check_syntax().unwrap());
}

#[test]
fn definitions_are_enforced() {
    let generic = reprint_with(PROGRAM, GENERIC);
    for (text, from, to, message) in [
        (PROGRAM, "exact", "exact exact", "`exact` clause can appear at most once"),
        (PROGRAM, "<a,c>", "<d>", "expected demo.hints to be one of: none, a, b, c, all"),
        (PROGRAM, "{axis = 1 : i64}", "", "requires attribute 'axis'"),
        (PROGRAM, "1 : i64", "1 : i8", "attribute 'axis' failed to satisfy constraint"),
        (PROGRAM, "(i8, index)", "(i8)", "got 2 operands and 1 types"),
        (PROGRAM, "demo.refer", "demo.end\ndemo.refer", "expects parent op 'demo.scope'"),
        (PROGRAM, "end %3", "end\nend %3", "must be the last operation"),
        (PROGRAM, "^bb1(%arg0 : i8)", "^bb1", "branch has 0 operands for successor #0"),
        (
            PROGRAM,
            "^bb1(%3 : i8)",
            "^bb0(%3 : i8)",
            "entry block of region may not have predecessors",
        ),
        (PROGRAM, "^bb1(%3 : i8)", "^bb7", "reference to an undefined block"),
        (PROGRAM, "(%arg0 : i8)", "(%3 : i8)", "operand #0 does not dominate this use"),
        (PROGRAM, "(%arg0 : i8)", "(%1 : i8)", "using value defined outside the region"),
        (PROGRAM, "demo.jump ^bb1(%3 : i8)", "demo.refer @outer", "block with no terminator"),
        (PROGRAM, "::@inner", "::@outer", "refers to nothing"),
        (
            PROGRAM,
            "module @outer",
            "module @outer {} module @outer",
            "redefinition of symbol named 'outer'",
        ),
        (&generic, "i32: 1, 1, 1", "i32: 1, 1, 2", "operand count (3) does not match"),
        (
            &generic,
            "i32: 1, 1, 1",
            "i32: 0, 2, 1",
            "operand group starting at #0 requires 1 element",
        ),
        (
            &generic,
            "i32: 1, 1, 1",
            "i32: 1, 2, 0",
            "operand #2 must be variadic of index, but got 'i1'",
        ),
        (&generic, "(i1, i1) -> i1", "(i1, i1) -> i8", "requires the same type for all operands"),
        (&generic, "value = true", "value = 1", "all of {value, result} have same type"),
        (&generic, "dense<[1, 2]> : tensor<2xi8>", "unit", "TypedAttr"),
    ] {
        assert!(text.contains(from), "{from}");
        assert_refused(text.replacen(from, to, 1), message);
    }
}
