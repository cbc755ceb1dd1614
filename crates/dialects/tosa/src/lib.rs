//! The MLIR `tosa` dialect for shirr.
//!
//! The verifiers accept what LLVM 22's accept. Shape inference is stricter: it applies the
//! specification's rules, to static types, to sizes known at run time or to sizes that are IR values.
//!
//! ```
//! use shirr_ir::{ParseOptions, Registry, Source};
//!
//! let text = r#"
//!     %x = "tosa.const"() <{values = dense<1.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
//!     %y = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<*xf32>
//! "#;
//! let registry = Registry::new(&[&shirr_tosa::DIALECT]);
//! let module = shirr_ir::parse(&registry, Source::new("sum.mlir", text), &ParseOptions::default())?;
//! let sum = module.walk(module.root()).last().unwrap();
//! let shape = shirr_tosa::result_shape(&module, sum, &|value| module.ty(value).shape().into())?;
//! assert_eq!(shape[..], [2, 1]);
//! # Ok::<(), Box<shirr_ir::Diagnostic>>(())
//! ```

mod attrs;
mod checks;
mod infer;
mod legacy;
mod ops;
mod types;

use shirr_ir::Dialect;

pub use attrs::{axis, clamp_bounds, double_rounds, flag, ignores_nan, is_bilinear};
pub use infer::{Shapes, compute_size, infer_sizes, result_shape};
pub use ops::*;
pub use types::{constant_shape, is_unsigned, shape_rank, shape_type, single_element};

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "tosa",
    ops: ops::FAMILIES,
    enums: attrs::ENUMS,
    types: &[&types::SHAPE_TYPE],
    // `#tosa.target_env`, `!tosa.mxint8` and the like mean nothing to any pass, and stay as text.
    is_partial: true,
    retired: legacy::RETIRED,
    ..Dialect::EMPTY
};
