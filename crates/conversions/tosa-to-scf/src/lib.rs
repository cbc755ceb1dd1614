//! Lowers TOSA control flow, and the scatter that needs a loop, to scf.
//!
//! ```
//! use shirr_ir::{ParseOptions, Registry, Source};
//! use shirr_tosa_lowering::{Coverage, run};
//!
//! let text = r#"
//!     %x = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
//!     %y = tosa.cond_if %x : tensor<i1> -> tensor<i1> {
//!       tosa.yield %x : tensor<i1>
//!     } else {
//!       tosa.yield %x : tensor<i1>
//!     }
//! "#;
//! let registry = Registry::new(&[&shirr_tosa::DIALECT]);
//! let mut module = shirr_ir::parse(&registry, Source::new("", text), &ParseOptions::default())?;
//! let root = module.root();
//! run(&mut module, root, &[shirr_tosa_to_scf::PATTERNS], Coverage::Partial)?;
//! assert!(module.walk(root).any(|op| module.is(op, &shirr_scf::IF)));
//! # Ok::<(), Box<shirr_ir::Diagnostic>>(())
//! ```

mod control;
mod scatter;

use shirr_tosa::{COND_IF, SCATTER, WHILE_LOOP, YIELD};
use shirr_tosa_lowering::Pattern;

/// `tosa.cond_if`, `while_loop` and `scatter`.
pub static PATTERNS: &[Pattern] = &[
    (&COND_IF, control::enter_if),
    (&WHILE_LOOP, control::enter_while),
    (&YIELD, control::leave_region),
    (&SCATTER, scatter::lower),
];
