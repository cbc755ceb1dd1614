//! The conformance suite's cases and checks, shared by the tests and by xtask.

mod case;

pub use case::{Case, files};
