//! Lowers TOSA computations to Linalg.
//!
//! Contractions, pools and transposes become named ops. Everything else becomes generics, in which
//! broadcasts are indexing maps and splats are scalars. `docs/tosa.md` gives the order of the float
//! operations, which the interpreter shares.
//!
//! ```
//! use shirr_ir::{ParseOptions, Registry, Source};
//! use shirr_tosa_lowering::{Coverage, run};
//!
//! let text = r#"
//!     %x = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
//!     %y = tosa.abs %x : (tensor<2xi8>) -> tensor<2xi8>
//! "#;
//! let registry = Registry::new(&[&shirr_tosa::DIALECT]);
//! let mut module = shirr_ir::parse(&registry, Source::new("", text), &ParseOptions::default())?;
//! let root = module.root();
//! run(&mut module, root, shirr_tosa_to_linalg::GENERIC, Coverage::Partial)?;
//! assert!(module.walk(root).any(|op| module.is(op, &shirr_linalg::GENERIC)));
//! # Ok::<(), Box<shirr_ir::Diagnostic>>(())
//! ```

mod contractions;
mod elementwise;
mod fourier;
mod generic;
mod movement;
mod numbers;
mod pooling;
mod quantized;
mod reductions;
mod resize;
mod transpose_conv;

use shirr_tosa_lowering::Pattern;

pub use contractions::HWCF_CONVOLUTION;

/// The ops that become generics.
pub static GENERIC: &[&[Pattern]] = &[
    elementwise::PATTERNS,
    quantized::PATTERNS,
    reductions::PATTERNS,
    movement::PATTERNS,
    resize::PATTERNS,
    fourier::PATTERNS,
];

/// Convolutions, matrix products, pools and transposes.
pub static NAMED: &[&[Pattern]] =
    &[contractions::PATTERNS, transpose_conv::PATTERNS, pooling::PATTERNS, movement::TRANSPOSE];
