//! Conversions to and within Linalg.

use super::Pass;

pub(super) static PASSES: &[Pass] = &[];
