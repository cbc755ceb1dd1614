//! The `shirr-opt` and `shirr-run` commands, as functions.
//!
//! [`opt::Tool`] is the whole of `shirr-opt`, to which a program can add dialects and passes:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     shirr_cli::opt::Tool { name: "my-opt", ..Default::default() }.main()
//! }
//! ```

mod failure;
mod files;
pub mod opt;
pub mod run;
mod terminal;

pub use failure::Failure;
