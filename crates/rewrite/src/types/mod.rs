//! Storage-type legalisation.
