//! The TOSA lowerings.

use super::Pass;

pub(super) static PASSES: &[Pass] = &[];
