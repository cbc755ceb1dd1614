//! The optimiser, whole and by rule family.

use super::Pass;

pub(super) static PASSES: &[Pass] = &[];
