//! The tensor e-graph and its rules.
