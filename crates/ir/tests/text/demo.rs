//! A dialect that uses each part of the format notation.

#![allow(dead_code, missing_docs, reason = "tests use few of the views")]

use shirr_ir::constraints::{
    ANY, I1, I64_ARRAY, I64_ATTR, INDEX, SYMBOL_REF, TENSOR, TYPED_ATTR, UNIT_ATTR,
};
use shirr_ir::{
    Attr, AttrConstraint, AttrDef, AttrForm, Dialect, EnumDef, Names, OpDef, RegionDef, Spelling,
    Syntax, Traits, Type, TypeRule, ensure, ops,
};

pub static DIALECT: Dialect = Dialect {
    name: "demo",
    ops: &[OPS],
    enums: &[&HINTS],
    retired: &[("demo.old", "write demo.add")],
    ..Dialect::EMPTY
};

pub static HINTS: EnumDef =
    EnumDef::flags("demo.hints", &[("none", 0), ("a", 1), ("b", 2), ("c", 4), ("all", 7)], ",");

const HINTS_ATTR: AttrConstraint = AttrConstraint::of_form("hints", AttrForm::Case(&HINTS));

ops! {
    static OPS;

    /// Takes its type from an attribute.
    Constant CONSTANT "demo.constant" () -> (result: one ANY) {
        attrs: &[AttrDef::required("value", TYPED_ATTR)],
        types: &[TypeRule::Same(&["value", "result"])],
        syntax: Syntax::Format("attr-dict $value"),
        result_names: Names::Fixed("cst"),
        ..OpDef::EMPTY
    }

    /// Has clauses in any order.
    Add ADD "demo.add" (lhs: one ANY, rhs: one ANY) -> (sum: one ANY) {
        attrs: &[
            AttrDef::defaulted("hints", HINTS_ATTR, || Attr::case(&HINTS, 0)),
            AttrDef::optional("exact", UNIT_ATTR),
        ],
        types: &[TypeRule::AllSame],
        syntax: Syntax::Format(
            "$lhs `,` $rhs oilist(`hints` `` $hints | `exact` $exact) attr-dict `:` type($sum)",
        ),
        ..OpDef::EMPTY
    }

    /// Has segments, a mixed list and a derived type.
    Pick PICK "demo.pick" (table: one TENSOR, at: many INDEX, mask: opt I1) -> (item: one ANY) {
        attrs: &[AttrDef::required("static_at", I64_ARRAY)],
        traits: Traits::SEGMENTED_OPERANDS,
        types: &[TypeRule::Derived {
            from: "table",
            to: "item",
            derive: Type::element,
            description: "the item is an element",
        }],
        syntax: Syntax::Format(
            "$table `` custom<DynamicIndexList>($at, $static_at) (`if` $mask^)? attr-dict `:` type($table)",
        ),
        ..OpDef::EMPTY
    }

    /// Has two spellings.
    Turn TURN "demo.turn" (inputs: many ANY) -> (outputs: many ANY) {
        aliases: &[("demo.rotate", Spelling::Legacy)],
        attrs: &[AttrDef::required("axis", I64_ATTR)],
        syntax: Syntax::Spelled(&[
            (Spelling::Llvm22, "operands attr-dict `:` functional-type(operands, results)"),
            (Spelling::Llvm24, "operands `axis` `(` $axis `)` attr-dict `:` functional-type(operands, results)"),
        ]),
        ..OpDef::EMPTY
    }

    /// Has an implicit terminator.
    Scope SCOPE "demo.scope" () -> () {
        regions: &[RegionDef::block("body")],
        implicit_terminator: Some(&END),
        default_dialect: "demo",
        syntax: Syntax::Format("$body attr-dict"),
        ..OpDef::EMPTY
    }

    /// Ends a scope.
    End END "demo.end" (values: many ANY) -> () {
        traits: Traits::TERMINATOR,
        parents: &["demo.scope"],
        syntax: Syntax::Format("attr-dict ($values^ `:` type($values))?"),
        ..OpDef::EMPTY
    }

    /// Has blocks of its own.
    Graph GRAPH "demo.graph" () -> () {
        regions: &[RegionDef::any("body")],
        traits: Traits::ISOLATED_FROM_ABOVE,
        syntax: Syntax::Format("attr-dict-with-keyword $body"),
        ..OpDef::EMPTY
    }

    /// Has a successor.
    Jump JUMP "demo.jump" (values: many ANY) -> () {
        successors: &["to"],
        forwarded: &["values"],
        traits: Traits::TERMINATOR,
        syntax: Syntax::Format("$to (`(` $values^ `:` type($values) `)`)? attr-dict"),
        ..OpDef::EMPTY
    }

    /// Refers to a symbol.
    Refer REFER "demo.refer" () -> () {
        attrs: &[AttrDef::required("to", SYMBOL_REF)],
        syntax: Syntax::Format("$to attr-dict"),
        verify_symbols: Some(|module, op, symbols| {
            let path = module.attr(op, "to").and_then(Attr::as_symbol).unwrap();
            ensure!(module, op, symbols.lookup(module, op, path).is_some(), "refers to nothing");
            Ok(())
        }),
        ..OpDef::EMPTY
    }
}
