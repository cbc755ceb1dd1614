//! Storage-type legalisation.

use super::Pass;

pub(super) static PASSES: &[Pass] = &[];
