//! An interpreter for MLIR tensor programs.

mod error;
mod kernel;
mod tensor;

pub use error::{Error, ErrorKind, Result};
pub use kernel::{Kernel, Program, Slot};
pub use tensor::{MAX_ELEMENTS, Tensor};
