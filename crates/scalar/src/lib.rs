//! Scalar types and their arithmetic, bit for bit.

mod types;

pub use types::{FloatKind, ScalarType};
