//! The passes, by name.

mod linalg;
mod optimize;
mod simplify;
mod tosa;
mod types;

use shirr_ir::{Module, Op, Result};
use shirr_rewrite::Optimizer;

/// A named transformation.
pub struct Pass {
    /// Its flag, without dashes, and its name in a pipeline.
    pub name: &'static str,
    /// Upstream's names for the same job.
    pub aliases: &'static [&'static str],
    /// One line for `--help`.
    pub summary: &'static str,
    /// The options that it honours; any other is refused.
    pub options: &'static [PassOption],
    /// Transforms everything inside an op, which is a module or a function.
    pub run: fn(&mut Module, Op, &mut PassContext<'_>) -> Result<()>,
}

impl Pass {
    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

/// An option of a pass, as in `name{option=value}`.
pub struct PassOption {
    /// Its name.
    pub name: &'static str,
    /// The values that are honoured, the default first.
    pub values: &'static [&'static str],
}

/// What a pass may use besides the program.
pub struct PassContext<'a> {
    /// The optimiser's settings, and its report so far.
    pub optimizer: &'a mut Optimizer,
    /// A value for each of the pass's options.
    pub options: &'a [(&'static str, &'static str)],
}

impl PassContext<'_> {
    /// Whether the option `name` is `true`.
    pub fn is_set(&self, name: &str) -> bool {
        self.options.contains(&(name, "true"))
    }
}

/// Every built-in pass.
pub fn all() -> impl Iterator<Item = &'static Pass> {
    [optimize::PASSES, tosa::PASSES, linalg::PASSES, types::PASSES, simplify::PASSES]
        .into_iter()
        .flatten()
}
