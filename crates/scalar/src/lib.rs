//! Scalar types and their arithmetic, bit for bit.
//!
//! This is the project's only arithmetic. A value is its bits, zero-extended into a [`Word`]. Each
//! op is defined once, over a row of operands; evaluating one value is a row of length one.
//!
//! ```
//! use shirr_scalar::{Flags, ScalarOp, ScalarType, Undefined};
//!
//! let byte = ScalarType::Int(8);
//! let add = |flags| ScalarOp::AddI.eval(flags, &[byte, byte], byte, &[100, 100]);
//! assert_eq!(add(Flags::NONE), Ok(200));
//! assert_eq!(add(Flags::NSW), Err(Undefined::Poison));
//! ```

mod casts;
mod flags;
mod floats;
mod formats;
mod ints;
mod op;
mod rows;
mod types;

pub use flags::{Flags, Rounding};
pub use formats::Decoded;
pub use op::{FloatPredicate, IntPredicate, Part, ScalarOp};
pub use rows::{Operation, Undefined, Word};
pub use types::{FloatKind, ScalarType};
