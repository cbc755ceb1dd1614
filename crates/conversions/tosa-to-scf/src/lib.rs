//! Lowers TOSA control flow, and the scatter that needs a loop, to scf.
//!
//! ```
//! use shirr_tosa_lowering::Coverage;
//!
//! let mut module = shirr_ir::Module::new();
//! let root = module.root();
//! shirr_tosa_lowering::run(&mut module, root, &[shirr_tosa_to_scf::PATTERNS], Coverage::Partial)?;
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
