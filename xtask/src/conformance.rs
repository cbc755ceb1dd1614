//! Runs the conformance cases, and keeps the scoreboard.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shirr::ir::{Module, PrintOptions, Spelling};
use shirr_tests::{Case, Verdict};

use crate::bench::stock;
use crate::{Result, workspace};

/// The passes for the cases in a corpus's folders, which have no headers of their own.
const FOLDER_PASSES: [(&str, &[&str]); 8] = [
    ("upstream/tosa-to-linalg", &["--lower-tosa"]),
    ("upstream/elementwise-to-linalg", &["--convert-elementwise-to-linalg"]),
    ("upstream/generalize", &["--linalg-generalize-named-ops"]),
    ("upstream/layout-propagation", &["--propagate-layouts"]),
    ("upstream/type-propagation", &["--iree-codegen-type-propagation"]),
    ("upstream/fusion", &["--fuse"]),
    ("upstream/parse-valid", &["--simplify"]),
    ("models", &["--optimize"]),
];

/// In a corpus, the cases whose paths contain one of these must be refused, in any words.
const INVALID: [&str; 2] = ["invalid", ".partial."];

/// The dialects that `mlir-opt-22` does not have.
const IREE_DIALECTS: [&str; 5] = ["flow", "hal", "iree_linalg_ext", "iree_tensor_ext", "util"];

/// Runs the cases under tests/cases, and rewrites tests/scoreboard.md.
#[derive(clap::Args)]
pub struct Args {
    /// Only cases whose file or `What` header contains this
    filter: Option<String>,
    /// Run the cases in this folder too
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Have mlir-opt-22 verify every program that comes out
    #[arg(long)]
    peer: bool,
    /// Fail if the scoreboard is stale, and write nothing
    #[arg(long, conflicts_with_all = ["filter", "corpus", "peer"])]
    check: bool,
}

struct Outcome {
    area: String,
    name: String,
    /// The ops that a passing case has.
    verdict: Verdict<BTreeSet<&'static str>>,
}

pub fn run(args: Args) -> Result {
    let mut outcomes = run_folder(&workspace::path("tests/cases"), false, &args)?;
    if let Some(corpus) = &args.corpus {
        outcomes.extend(run_folder(corpus, true, &args)?);
    }
    let board = scoreboard(&outcomes);
    let failed = outcomes.iter().filter(|outcome| outcome.verdict.is_err()).count();
    println!("{board}\n{} passed, {failed} failed", outcomes.len() - failed);
    if args.filter.is_none() && args.corpus.is_none() && !args.peer {
        let page = format!(
            "# Conformance\n\n`cargo xtask conformance` writes this page.\n\n{board}\n{}",
            coverage(&outcomes)
        );
        workspace::refresh("tests/scoreboard.md", &page, args.check, "conformance")?;
    }
    match (outcomes.len(), failed) {
        (0, _) => Err("no case matches".into()),
        (_, 0) => Ok(()),
        _ => Err("some cases fail".into()),
    }
}

fn run_folder(folder: &Path, is_corpus: bool, args: &Args) -> Result<Vec<Outcome>> {
    let mut cases = Vec::new();
    for path in shirr_tests::files(folder)? {
        let mut file = Case::read(folder, &path)?;
        let name = file.source.name.clone();
        let passes = FOLDER_PASSES.iter().find(|row| is_corpus && name.starts_with(row.0));
        file.default_flags = passes.map_or(&[], |row| row.1);
        cases.extend(file.split().map(|case| (case.name(), case)));
    }
    cases.retain(|(name, _)| args.filter.as_ref().is_none_or(|filter| name.contains(filter)));
    let run_case = |(name, case): (String, Case)| {
        let judge = || {
            if is_corpus && INVALID.iter().any(|part| case.source.name.contains(part)) {
                return case.refusal().map(|_| BTreeSet::new());
            }
            let modules = case.judge()?;
            modules.iter().filter(|_| args.peer).try_for_each(ask_peer)?;
            Ok(modules
                .iter()
                .take(1)
                .flat_map(|m| m.walk(m.root()).map(|op| m.def(op).name))
                .collect())
        };
        let verdict =
            catch_unwind(AssertUnwindSafe(judge)).unwrap_or_else(|_| Err("panicked".into()));
        let area = Path::new(&*case.source.name).parent().unwrap_or(folder).display();
        Outcome { area: format!("{}{area}", if is_corpus { "corpus/" } else { "" }), name, verdict }
    };
    // Cases nest as deeply as the limits allow, which needs the stack of a main thread.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build()?;
    Ok(pool.install(|| cases.into_par_iter().map(run_case).collect()))
}

fn ask_peer(module: &Module) -> Verdict {
    if module.walk(module.root()).any(|op| IREE_DIALECTS.contains(&module.def(op).dialect())) {
        return Ok(());
    }
    let ask = || -> Result<std::process::Output> {
        let (file, mut text) = (tempfile::NamedTempFile::new()?, Vec::new());
        let options = PrintOptions { spelling: Some(Spelling::Llvm22), ..PrintOptions::default() };
        shirr::ir::print(module, &options, &mut text)?;
        fs::write(&file, text)?;
        Ok(stock::command("print")?
            .arg("--allow-unregistered-dialect")
            .arg(file.path())
            .output()?)
    };
    let answer = ask().map_err(|error| format!("cannot ask mlir-opt-22: {error}"))?;
    let refusal = || format!("mlir-opt-22 refuses: {}", String::from_utf8_lossy(&answer.stderr));
    answer.status.success().then_some(()).ok_or_else(refusal)
}

fn scoreboard(outcomes: &[Outcome]) -> String {
    let mut areas = BTreeMap::<&str, (usize, usize)>::new();
    let mut failures = String::new();
    for Outcome { area, name, verdict } in outcomes {
        let (passed, total) = areas.entry(area).or_default();
        *total += 1;
        match verdict {
            Ok(_) => *passed += 1,
            Err(why) => {
                failures +=
                    &format!("\n- FAIL {name}: {:.300}", why.lines().next().unwrap_or_default())
            }
        }
    }
    let rows = areas
        .into_iter()
        .map(|(area, (passed, total))| vec![area.into(), format!("{passed}/{total}")]);
    workspace::table(&["Area", "Passed"], rows) + &failures
}

/// How many of each dialect's ops stand in a passing case.
fn coverage(outcomes: &[Outcome]) -> String {
    let seen: BTreeSet<_> =
        outcomes.iter().flat_map(|outcome| &outcome.verdict).flatten().collect();
    let rows = shirr::registry().dialects().iter().map(|dialect| {
        let names = || dialect.ops.iter().flat_map(|family| *family).map(|def| def.name);
        let missing: Vec<_> = names().filter(|name| !seen.contains(name)).collect();
        let total = names().count();
        vec![dialect.name.into(), format!("{}/{total}", total - missing.len()), missing.join(", ")]
    });
    workspace::table(&["Dialect", "Ops in a passing case", "Missing"], rows)
}
