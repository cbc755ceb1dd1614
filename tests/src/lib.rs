//! The conformance suite's cases and checks, shared by the tests and by xtask.

mod case;
mod judge;

pub use case::{Case, files};
pub use judge::Verdict;

/// The pages of the manual whose examples are whole programs.
#[cfg(doctest)]
#[doc = include_str!("../../docs/cost-model.md")]
#[doc = include_str!("../../docs/optimiser.md")]
#[doc = include_str!("../../docs/target.md")]
struct Manual;
