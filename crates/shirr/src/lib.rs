//! An MLIR-compatible tensor compiler: every dialect and pass of shirr behind one dependency.
//!
//! Each dialect is a feature. The default feature, `passes`, enables them all, with the
//! conversions, the interpreter and the optimiser.
//!
//! ```
//! let text = "
//!     func.func @relu(%x: tensor<8xi8>) -> tensor<8xi8> {
//!       %y = tosa.clamp %x {min_val = 0 : i8, max_val = 127 : i8} : (tensor<8xi8>) -> tensor<8xi8>
//!       return %y : tensor<8xi8>
//!     }";
//! let mut module = shirr::read(shirr::ir::Source::new("relu.mlir", text))?;
//! let pipeline: shirr::Pipeline = "optimize".parse()?;
//! pipeline.run(&mut module, &mut shirr::rewrite::Optimizer::default())?;
//! assert!(shirr::write(&module).contains("arith.maxsi"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "passes")]
pub mod passes;
#[cfg(feature = "passes")]
mod pipeline;
mod text;

#[cfg(feature = "passes")]
pub use pipeline::{Pipeline, PipelineError, Step};
pub use text::{InputError, read, read_with, registry, write};

#[cfg(feature = "interpret")]
pub use shirr_interpret as interpret;
pub use shirr_ir as ir;
#[cfg(feature = "passes")]
pub use shirr_rewrite as rewrite;
pub use shirr_scalar as scalar;

macro_rules! dialects {
    ($($feature:literal $package:ident as $name:ident,)*) => {
        $(#[cfg(feature = $feature)] pub use $package as $name;)*

        /// The dialects that this build's features enable.
        pub static DIALECTS: &[&ir::Dialect] = &[$(#[cfg(feature = $feature)] &$package::DIALECT,)*];
    };
}

dialects! {
    "affine" shirr_affine as affine,
    "arith" shirr_arith as arith,
    "cf" shirr_cf as cf,
    "flow" shirr_flow as flow,
    "func" shirr_func as func,
    "hal" shirr_hal as hal,
    "index" shirr_index as index,
    "linalg" shirr_linalg as linalg,
    "linalg-ext" shirr_linalg_ext as linalg_ext,
    "math" shirr_math as math,
    "memref" shirr_memref as memref,
    "scf" shirr_scf as scf,
    "tensor" shirr_tensor as tensor,
    "tosa" shirr_tosa as tosa,
    "ub" shirr_ub as ub,
    "util" shirr_util as util,
}
