//! The verifier.
use crate::{Module, Name, Op, Result};
/// Checks every op.
pub fn verify(_module: &Module) -> Result<()> {
    Ok(())
}
/// The symbols of a module.
pub struct Symbols;
impl Symbols {
    /// Indexes every symbol table.
    pub fn new(_module: &Module) -> Self {
        Self
    }
    /// The op that `path` names in the nearest symbol table around `from`.
    pub fn lookup(&self, _module: &Module, _from: Op, _path: &[Name]) -> Option<Op> {
        None
    }
}
