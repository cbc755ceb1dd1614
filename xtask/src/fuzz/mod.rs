//! Optimises random programs, and compares their results in the interpreter.

/// Optimises random programs, and compares their results in the interpreter.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> crate::Result {
    Err("not written yet".into())
}
