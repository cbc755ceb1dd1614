//! Measures shirr beside `mlir-opt-22` and IREE, and fills in `docs/benchmarks.md`.

mod chart;
mod compile;
mod inputs;
mod measure;
mod quality;
mod shapes;
pub mod stock;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use clap::ValueEnum;

use crate::{Result, workspace};
use inputs::Inputs;

const PAGE: &str = "docs/benchmarks.md";

/// Times shirr and its output beside the stock tools. Needs `mlir-opt-22` and GNU `time`.
#[derive(clap::Args)]
pub struct Args {
    /// What to measure; by default everything that the inputs allow
    suites: Vec<Suite>,
    /// A folder whose `corpus/models` has real models, and whose `tools` make and judge programs
    #[arg(long, value_name = "DIR")]
    reference: Option<PathBuf>,
    /// Only inputs whose names contain this
    #[arg(long, default_value = "")]
    filter: String,
    /// The seed of the generated workloads
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Put the tables in docs/benchmarks.md
    #[arg(long, conflicts_with = "filter")]
    write: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Reading, verifying and printing
    Text,
    /// Each pass alone
    Passes,
    /// `--optimize`
    Optimize,
    /// Time and memory at ten times the size
    Scaling,
    /// The library's entry points, and `shirr-run`
    Library,
    /// Bytes moved and scalar ops in the output
    Traffic,
    /// The output's run time under the stock back end
    RunTime,
    /// The output's run time under IREE
    Iree,
}

/// What every suite works with.
struct Bench {
    inputs: Inputs,
    binaries: PathBuf,
    writes_docs: bool,
}

impl Bench {
    fn shirr_opt(&self, flags: &str) -> Command {
        let mut command = Command::new(self.binaries.join("shirr-opt"));
        command.args(flags.split_whitespace());
        command
    }
}

pub fn run(args: Args) -> Result {
    let build = ["build", "--release", "--package=shirr-cli", "--target-dir=target"];
    workspace::output(&mut workspace::cargo(&build))?;
    let bench = Bench {
        inputs: Inputs::new(args.reference, args.filter, args.seed)?,
        binaries: workspace::path("target/release"),
        writes_docs: args.write,
    };
    let suites = if args.suites.is_empty() { Suite::value_variants() } else { &args.suites };
    for suite in suites {
        let table = match suite {
            Suite::Text => compile::text(&bench),
            Suite::Passes => compile::passes(&bench),
            Suite::Optimize => compile::optimize(&bench),
            Suite::Scaling => compile::scaling(&bench),
            Suite::Library => compile::library(&bench),
            Suite::Traffic => quality::traffic(&bench),
            Suite::RunTime => quality::run_time(&bench),
            Suite::Iree => quality::under_iree(&bench),
        }?;
        let name = suite.to_possible_value().ok_or("a suite has a name")?;
        println!("## {}\n\n{table}", name.get_name());
        if args.write {
            let page = fs::read_to_string(workspace::path(PAGE))?;
            fs::write(
                workspace::path(PAGE),
                workspace::with_section(&page, name.get_name(), &table)?,
            )?;
        }
    }
    Ok(())
}
