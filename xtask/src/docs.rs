//! Builds the op reference from the op definitions, and the pass list from the pass table.

use std::fs;

use shirr::ir::{Arity, OpDef, Port};
use shirr::passes::Pass;

use crate::Result;
use crate::workspace::{self, table};

/// Rewrites `docs/ops.md` and the passes in `docs/command-line.md`.
#[derive(clap::Args)]
pub struct Args {
    /// Fail if a page is stale, and write nothing
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result {
    let mut ops = "# Op reference\n\n`cargo xtask docs` builds this page from the op definitions. \
        `?` marks what is optional, and `..` a list.\n"
        .to_owned();
    for dialect in shirr::registry().dialects() {
        let mut defs: Vec<_> = dialect.ops.iter().flat_map(|family| *family).collect();
        defs.sort_by_key(|def| def.name);
        let rows = defs.into_iter().map(|def| op_row(def));
        let header = ["Op", "What it does", "Operands", "Attributes", "Results"];
        ops += &format!("\n## {}\n\n{}", dialect.name, table(&header, rows));
    }
    workspace::refresh("docs/ops.md", &ops, args.check, "docs")?;

    let page = "docs/command-line.md";
    let header = ["Flag", "Effect", "Other names", "Options, with the default first"];
    let passes = table(&header, shirr::passes::all().map(pass_row));
    let text =
        workspace::with_section(&fs::read_to_string(workspace::path(page))?, "passes", &passes)?;
    workspace::refresh(page, &text, args.check, "docs")
}

fn codes(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    items.map(|item| format!("`{item}`")).collect::<Vec<_>>().join(", ")
}

fn op_row(def: &OpDef) -> Vec<String> {
    let ports = |ports: &[Port]| {
        codes(ports.iter().map(|port| match port.arity {
            Arity::One => port.name.to_owned(),
            Arity::Optional => format!("{}?", port.name),
            Arity::Many => format!("{}..", port.name),
        }))
    };
    let attrs =
        def.attrs.iter().map(|a| format!("{}{}", a.name, if a.required { "" } else { "?" }));
    vec![
        codes([def.name].into_iter().chain(def.aliases.iter().map(|alias| alias.0))),
        def.summary.into(),
        ports(def.operands),
        codes(attrs),
        ports(def.results),
    ]
}

fn pass_row(pass: &Pass) -> Vec<String> {
    let options = pass.options.iter().map(|o| format!("{}={}", o.name, o.values.join("|")));
    vec![
        format!("`--{}`", pass.name),
        pass.summary.into(),
        codes(pass.aliases.iter()),
        codes(options),
    ]
}
