//! Checks every scalar rule and transfer function.

/// Checks every scalar rule and transfer function.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> crate::Result {
    Err("not written yet".into())
}
