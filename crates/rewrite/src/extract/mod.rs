//! Extraction that pays for a shared node once.
