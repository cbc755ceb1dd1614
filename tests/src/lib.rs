//! Support for the tests and for xtask.
