//! The text of `docs/rules.md`.

use std::collections::BTreeSet;
use std::fmt::Write;

use shirr::rewrite::scalar::{Rule, rules, words};
use shirr::rewrite::target::{self, Target};
use shirr::rewrite::{tensor, types};
use shirr::scalar::ScalarType;

use super::{Evidence, name_of};
use crate::Result;
use crate::workspace::table;

const INTRODUCTION: &str = "\
# Rules

`cargo xtask prove` builds this page from the rules' definitions, once it has checked them.
[Scalar rules](scalar.md) says how they are applied and how to add one.

## Reading a scalar rule

- `left == right`: the sides agree on every input, poison included. Any NaN equals any NaN.
- `left => right`: they agree wherever the left has a value, so only the left is replaced.
- `if ..`: conditions that the range, known-bits and float analyses must establish.
- A statement applies at every choice of types that makes it well typed. A commutative op or a
  comparison also matches its mirror image.
- An op has its MLIR name, and a comparison that of its predicate (`ultf` is `cmpf ult`).

Z3 is asked about every choice among `i1`, `i8`, `i16`, `i32`, `i64`, `index`, `f16` and `f32`, and
for `fcast` also `bf16` and `f64`. A choice is listed by its widest type. Where Z3 reaches its limit
or has no theory for an op, each choice of up to 16 bits must be proved or run on every input. A
statement is also run on every input at `i1` to `i3` and `f8E4M3`, where it has at most 2^17 of them.
Runs use the interpreter's arithmetic.

";

fn list(types: &BTreeSet<ScalarType>) -> String {
    types.iter().map(|&ty| name_of(ty)).collect::<Vec<_>>().join(", ")
}

/// One sentence on how some statements were checked.
fn how(evidence: &Evidence) -> String {
    let parts = [
        ("Proved by Z3 at", &evidence.proved),
        ("Z3 reached its limit on some cases at", &evidence.undecided),
        ("Z3 has no theory for some cases at", &evidence.unmodelled),
        ("Run on every input at", &evidence.exhausted),
    ];
    let parts = parts.iter().filter(|part| !part.1.is_empty());
    parts.map(|(what, types)| format!("{what} {}.", list(types))).collect::<Vec<_>>().join(" ")
}

/// The page, given the evidence for each rule, and for mirror images.
pub fn page(
    evidence: impl Fn(&Rule) -> Evidence,
    mirrors: &Evidence,
    transfers: usize,
) -> Result<String> {
    let mut page = INTRODUCTION.to_owned();
    let glossary = words::GLOSSARY.iter().map(|(words, meaning)| {
        let names: Vec<_> = words.iter().map(|word| format!("`{}`", word.name)).collect();
        vec![names.join(", "), (*meaning).into()]
    });
    page += &table(&["Word", "Meaning"], glossary);
    writeln!(page, "\n## Folding and mirror images\n\n### fold\n")?;
    writeln!(
        page,
        "An op becomes a constant if its operands are constants and it is defined on them, or if the analyses leave it one value.\n"
    )?;
    writeln!(
        page,
        "The analyses' transfer functions were run on every member of {transfers} choices of operand sets: all that can be stated at `i1` to `i3`, and ranges of `f8E4M3` and `f16`.\n"
    )?;
    writeln!(
        page,
        "### Mirror images\n\nEach op that patterns match both ways round equals its image. {}",
        how(mirrors)
    )?;
    for (subject, rules) in rules::GROUPS {
        writeln!(page, "\n## {subject}")?;
        for rule in *rules {
            let statements: String =
                rule.statements().map(|statement| format!("{statement}\n")).collect();
            writeln!(
                page,
                "\n### {}\n\n{}\n\n```text\n{statements}```\n\n{}",
                rule.name,
                rule.summary,
                how(&evidence(rule))
            )?;
        }
    }
    writeln!(page, "\n## Tensor rules\n")?;
    writeln!(
        page,
        "These are tested, not proved: `cargo xtask conformance` and `cargo xtask fuzz` interpret programs before and after them.\n"
    )?;
    let layouts = tensor::rules().into_iter().chain([target::rule(&Target::X86_64_V3)]);
    let layouts = layouts.map(|rule| [rule.name, rule.identity, rule.conditions]);
    let storage = types::RULES.iter().map(|rule| [rule.name, rule.identity, rule.conditions]);
    let code = |text: &str| format!("`{}`", text.replace('`', ""));
    let row = |[name, identity, conditions]: [&str; 3]| {
        vec![code(name), code(identity), conditions.into()]
    };
    let header = ["Rule", "Identity", "Conditions"];
    writeln!(page, "### Storage types\n\n{}", table(&header, storage.map(row)))?;
    write!(page, "### Layouts\n\n{}", table(&header, layouts.map(row)))?;
    Ok(page)
}
