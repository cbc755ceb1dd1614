//! The phases of the optimiser, in order.

/// The optimiser's settings, and its report so far.
#[derive(Default)]
pub struct Optimizer {}
