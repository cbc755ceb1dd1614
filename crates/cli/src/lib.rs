//! The `shirr-opt` and `shirr-run` commands.
