//! `shirr-run`, and the comparison that it shares with `shirr-opt --check`.

mod check;
mod progress;
mod values;

use std::iter::{repeat, zip};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use check::check;
use clap::builder::RangedU64ValueParser;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use progress::Progress;
use shirr::InputError;
use shirr::interpret::{self, CompareOptions, RunOptions};
use shirr::ir::Module;
use values::Input;

use crate::{Failure, files, terminal};

const EXAMPLES: &str = "\
Examples:
  shirr-run add.mlir --input=2x2xi8=1,2,3,4 --input=i8=5     Print a line for each result
  shirr-run model.mlir --input=@image.npy --output=@out.npy  Use NumPy files
  shirr-run model.mlir --input=1x224x224x3xf32=0.5           One value fills a tensor
  shirr-run model.mlir --compare model.opt.mlir              Run both on seeded inputs

Exit status: 0 done, 1 the input is at fault or the programs differ, 2 the usage is at fault.";

/// Interprets an MLIR function, or compares two programs
#[derive(Parser)]
#[command(name = "shirr-run", version, after_help = EXAMPLES)]
struct Flags {
    /// The MLIR to read
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,
    /// The function to run; by default the only public one, or else `main`
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The next argument: `2x2xi8=1,2,3,4`, `@file.npy`, or `@file` holding such text
    #[arg(long, value_name = "VALUE", value_parser = Input::parse)]
    input: Vec<Input>,
    /// Where the next result goes: `@file.npy`, `@file` for text, or `-` to print it
    #[arg(long, value_name = "@FILE", value_parser = values::parse_destination)]
    output: Vec<PathBuf>,
    /// Run every public function of both programs on seeded inputs, and fail if they differ
    #[arg(long, value_name = "OTHER", conflicts_with_all = ["input", "output"])]
    compare: Option<PathBuf>,
    /// The seed of the inputs of --compare
    #[arg(long, requires = "compare", default_value_t = 0)]
    seed: u64,
    /// How many sets of inputs --compare draws for each function
    #[arg(long, requires = "compare", default_value_t = CompareOptions::default().draws)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    draws: usize,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,
}

/// Runs the command on the process's arguments.
pub fn main() -> ExitCode {
    terminal::start_tracing();
    Flags::parse().execute().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// A failed run, pointing into the text of `module`.
fn located(module: &Module, error: &interpret::Error) -> InputError {
    InputError { diagnostic: error.diagnostic(module), input: module.source.clone() }
}

impl Flags {
    fn execute(self) -> Result<(), Failure> {
        if let Some(shell) = self.completions {
            return terminal::print_completions(shell, Self::command());
        }
        let module = shirr::read(files::read(&self.file)?)?;
        let Some(other) = &self.compare else { return self.run(&module) };
        let (entry, seed, draws) = (self.entry.as_deref(), self.seed, self.draws);
        if entry.is_some() {
            interpret::find_entry(&module, entry).map_err(|error| located(&module, &error))?;
        }
        let options = CompareOptions { entry, seed, draws, ..CompareOptions::default() };
        let agreed = check(&module, &shirr::read(files::read(other)?)?, &options)?;
        let (functions, elements) = (agreed.functions, agreed.elements);
        let plural = if functions == 1 { "" } else { "s" };
        let summary =
            format!("The programs agree on {elements} values from {functions} function{plural}.\n");
        files::write_all(Path::new("-"), summary)
    }

    fn run(&self, module: &Module) -> Result<(), Failure> {
        let inputs = self.input.iter().map(Input::load).collect::<Result<Vec<_>, _>>()?;
        let outputs = interpret::find_entry(module, self.entry.as_deref()).and_then(|function| {
            let progress = Progress::new("running");
            let report = |done, total| progress.report(done, total);
            let options = RunOptions { progress: Some(&report), ..RunOptions::default() };
            interpret::run_with(module, function, &inputs, options)
        });
        let outputs = outputs.map_err(|error| located(module, &error))?;
        let (wanted, count) = (self.output.len(), outputs.iter().count());
        if wanted > count {
            return Err(Failure::Explained(format!(
                "error: got {wanted} --output flags, but the function has {count} outputs"
            )));
        }
        let destinations = self.output.iter().map(PathBuf::as_path).chain(repeat(Path::new("-")));
        zip(outputs.iter(), destinations).try_for_each(|(tensor, path)| values::save(tensor, path))
    }
}
