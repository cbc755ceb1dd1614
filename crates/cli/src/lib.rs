//! The `shirr-opt` and `shirr-run` commands.

pub mod run;
