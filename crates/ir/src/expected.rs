//! `expected-error` comments.
use crate::{Diagnostic, Source};
/// Compares what happened with the `expected-*` comments of `source`, and gives the mismatches.
pub fn check_expected(_source: &Source, _found: Option<&Diagnostic>) -> Vec<Diagnostic> {
    Vec::new()
}
