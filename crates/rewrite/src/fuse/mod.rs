//! Elementwise fusion, where it pays.
