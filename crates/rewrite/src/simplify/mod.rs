//! Scalar rules, folding and dead-code removal on any function.
