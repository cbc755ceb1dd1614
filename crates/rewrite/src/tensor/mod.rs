//! The tensor e-graph and the layout rules.
//!
//! Rules only add alternatives: they build nodes in the block's [`Graph`] and offer them as equal
//! to old ones. Extraction then picks the cheapest program.
//!
//! Saturation has two rounds. The first shows each of the block's nodes, in order, to the rules for
//! its [`Tag`]. That gives some values *views*: the same value in another layout. The second round
//! offers each new view's layout to the nodes next to it, nearest first, until none is left.

mod absorb;
mod egraph;
mod kernels;
mod padding;
mod pricing;
mod relayouts;
mod rule;
mod saturation;
mod selection;
mod structure;
mod views;

pub(crate) use absorb::dissolve_relayouts;
pub use rule::{Declined, Offer, Outcome, Port, Rule, Tag};
pub use saturation::Saturation;
pub use views::MAX_VIEWS;

#[cfg(doc)]
use crate::graph::Graph;

/// The built-in layout rules.
pub fn rules() -> Vec<Rule> {
    [
        &relayouts::rules()[..],
        &padding::rules(),
        &kernels::rules(),
        &absorb::rules(),
        &structure::rules(),
    ]
    .concat()
}
