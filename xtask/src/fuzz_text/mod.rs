//! Feeds mutated text to the parser and verifier.

/// Feeds mutated text to the parser and verifier.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> crate::Result {
    Err("not written yet".into())
}
