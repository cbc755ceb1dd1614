//! `shirr-opt`, and tools like it.

mod flags;
mod job;
mod phases;

use std::ffi::OsString;
use std::process::ExitCode;

pub use job::Job;
use shirr::ir::Dialect;
use shirr::passes::Pass;
use shirr::rewrite::Optimizer;

use crate::{Failure, terminal};

/// An `opt`-style command. The default is `shirr-opt`.
pub struct Tool {
    /// The name in help and in completions.
    pub name: &'static str,
    /// The dialects that it reads.
    pub dialects: Vec<&'static Dialect>,
    /// Its passes, each of which gets a flag.
    pub passes: Vec<&'static Pass>,
    /// The rules and cost model that the passes use.
    pub optimizer: Optimizer,
}

impl Default for Tool {
    fn default() -> Self {
        Self {
            name: "shirr-opt",
            dialects: shirr::DIALECTS.into(),
            passes: shirr::passes::all().collect(),
            optimizer: Optimizer::default(),
        }
    }
}

impl Tool {
    /// Runs the command on the process's arguments.
    pub fn main(self) -> ExitCode {
        terminal::start_tracing();
        let outcome = self.job(std::env::args_os().skip(1)).and_then(Job::run);
        outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    }

    /// The work that `arguments` ask for; they do not include the program's name.
    pub fn job(self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Result<Job, Failure> {
        let (flags, pipeline) = flags::parse(&self, arguments.into_iter().map(Into::into))?;
        Ok(Job::new(self, flags, pipeline))
    }
}
