//! Project automation.

mod fuzz;
mod fuzz_text;
mod prove;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Fuzz(fuzz::Args),
    FuzzText(fuzz_text::Args),
    Prove(prove::Args),
}

fn main() -> Result {
    match Task::parse() {
        Task::Fuzz(args) => fuzz::run(args),
        Task::FuzzText(args) => fuzz_text::run(args),
        Task::Prove(args) => prove::run(args),
    }
}
