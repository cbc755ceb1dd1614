//! Project automation.

mod bench;
mod calibrate;
mod conformance;
mod docs;
mod fuzz;
mod fuzz_text;
mod prove;
mod tidy;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(bench::Args),
    /// Fits the weights of the machine cost model to kernels timed on this machine.
    Calibrate,
    Conformance(conformance::Args),
    Docs(docs::Args),
    Fuzz(fuzz::Args),
    FuzzText(fuzz_text::Args),
    Prove(prove::Args),
    /// Checks the layering of the crates, and module docs.
    Tidy,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Bench(args) => bench::run(args),
        Task::Calibrate => calibrate::run(),
        Task::Conformance(args) => conformance::run(args),
        Task::Docs(args) => docs::run(args),
        Task::Fuzz(args) => fuzz::run(args),
        Task::FuzzText(args) => fuzz_text::run(args),
        Task::Prove(args) => prove::run(args),
        Task::Tidy => tidy::run(),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
