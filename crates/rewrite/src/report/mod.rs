//! What the optimiser did, and why.
