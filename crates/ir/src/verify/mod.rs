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

use crate::{Diagnostic, Module, Op, Result, Traits};
use scopes::Scopes;

/// The most faults that one run reports.
const MOST_FAULTS: usize = 20;

/// Checks every op of a module. As `mlir-opt` does, it gives the first fault of each function.
pub fn verify(module: &Module) -> Result<()> {
    first_fault(module).map_err(|first| {
        let mut faults = function_faults(module).take(MOST_FAULTS).collect::<Vec<_>>();
        if !faults.iter().any(|fault| fault.loc == first.loc) {
            return first;
        }
        let mut earliest = faults.remove(0);
        earliest.others = faults;
        Box::new(earliest)
    })
}

fn first_fault(module: &Module) -> Result<()> {
    Scopes::new(module).op(module.root())?;
    let mut hooks = Hooks::new(module);
    hooks.op(module.root())?;
    hooks.symbol_users.iter().try_for_each(|&(op, check)| check(module, op, &hooks.symbols))
}

/// The faults of the isolated ops directly in the module, each checked on its own.
fn function_faults(module: &Module) -> impl Iterator<Item = Diagnostic> {
    let body = module.body(module.root());
    let mut scopes = Scopes::new(module);
    scopes.enter_all(body.as_slice());
    let ops = body.into_iter().flat_map(|body| module.ops(body));
    ops.filter(|&op| module.def(op).has(Traits::ISOLATED_FROM_ABOVE)).filter_map(move |op| {
        scopes.op(op).and_then(|()| Hooks::new(module).op(op)).err().map(|fault| *fault)
    })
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
