//! Scalar rules, folding and dead code.

use super::Pass;

pub(super) static PASSES: &[Pass] = &[];
