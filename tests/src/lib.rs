//! The conformance suite's cases and checks, shared by the tests and by xtask.

mod case;
mod judge;

pub use case::{Case, files};
pub use judge::Verdict;
