//! The verifier.
//!
//! It checks what definitions state, for every op, before it runs any op's own hook. A hook can
//! therefore rely on the shape of every op that it reaches: operand counts, attributes, regions,
//! terminators and dominance.

mod dominators;
mod scopes;
mod structure;
mod symbols;
mod types;

pub use symbols::Symbols;

use crate::{Module, Op, Result, Traits};

/// Checks every op of a module, and gives the first fault.
pub fn verify(module: &Module) -> Result<()> {
    scopes::check(module)?;
    let mut hooks = Hooks::new(module);
    hooks.op(module.root())?;
    for (op, check) in hooks.symbol_users {
        check(module, op, &hooks.symbols)?;
    }
    Ok(())
}

struct Hooks<'m> {
    module: &'m Module,
    symbols: Symbols,
    symbol_users: Vec<(Op, crate::SymbolCheck)>,
}

impl<'m> Hooks<'m> {
    fn new(module: &'m Module) -> Self {
        Self { module, symbols: Symbols::default(), symbol_users: Vec::new() }
    }

    fn op(&mut self, op: Op) -> Result<()> {
        let (module, def) = (self.module, self.module.def(op));
        (def.verify)(module, op)?;
        if def.has(Traits::ELEMENTWISE_MAPPABLE) {
            types::check_elementwise(module, op)?;
        }
        for &block in module.regions(op).iter().flat_map(|&region| module.blocks(region)) {
            module.ops(block).try_for_each(|inner| self.op(inner))?;
        }
        if let Some(verify_regions) = def.verify_regions {
            verify_regions(module, op)?;
        }
        if def.has(Traits::SYMBOL_TABLE) {
            self.symbols.add_table(module, op)?;
        }
        self.symbol_users.extend(def.verify_symbols.map(|check| (op, check)));
        Ok(())
    }
}
