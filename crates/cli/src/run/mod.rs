//! `shirr-run`.
