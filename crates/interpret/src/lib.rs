//! An interpreter for MLIR tensor programs.
//!
//! [`run`] calls a function, [`evaluate`] computes one op and [`compare()`] tests two programs
//! against each other. Undefined behaviour is an [`Error`] that names its op. Poison and the
//! contents of `tensor.empty` are followed element by element, and are errors only if something
//! depends on them.
//!
//! ```
//! use shirr_ir::{ParseOptions, Registry, Source};
//!
//! let text = "
//!     func.func @double(%x: tensor<?xi8>) -> tensor<?xi8> {
//!       %y = arith.addi %x, %x : tensor<?xi8>
//!       return %y : tensor<?xi8>
//!     }";
//! let registry = Registry::new(&[&shirr_func::DIALECT, &shirr_arith::DIALECT]);
//! let source = Source::new("double.mlir", text);
//! let module = shirr_ir::parse(&registry, source, &ParseOptions::default())?;
//! let results = shirr_interpret::run(&module, Some("double"), &["3xi8=1,2,100".parse()?])?;
//! assert_eq!(results[0].to_string(), "3xi8=2,4,-56");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod error;
mod kernel;
mod machine;
mod ops;
mod tensor;
mod tosa;

pub use compare::{CompareError, CompareOptions, Comparison, Difference, compare};
pub use error::{Error, ErrorKind, Result};
pub use kernel::{Kernel, Program, Slot};
pub use machine::{Outputs, RunOptions, evaluate, find_entry, run, run_with};
pub use ops::Evaluate;
pub use tensor::{MAX_ELEMENTS, Tensor};
