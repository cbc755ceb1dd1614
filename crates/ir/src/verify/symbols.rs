//! Symbols and their tables.

use rustc_hash::FxHashMap;

use crate::{Attr, Diagnostic, Module, Name, Op, Result, Traits, ensure};

/// The symbols of a module, by table and name. It goes stale when symbols are added or erased.
#[derive(Default)]
pub struct Symbols(FxHashMap<(Op, Name), Op>);

impl Symbols {
    /// Indexes every symbol table of a verified module.
    pub fn new(module: &Module) -> Self {
        let mut symbols = Self::default();
        for op in module.walk(module.root()).filter(|&op| module.def(op).has(Traits::SYMBOL_TABLE))
        {
            // Only a name that is defined twice fails, and the verifier reports that.
            _ = symbols.add_table(module, op);
        }
        symbols
    }

    pub(super) fn add_table(&mut self, module: &Module, table: Op) -> Result<()> {
        for op in module.body(table).into_iter().flat_map(|body| module.ops(body)) {
            if let Some(name) = module.attrs(op).get("sym_name").and_then(Attr::as_str)
                && let Some(earlier) = self.0.insert((table, Name::new(name)), op)
            {
                let error = Diagnostic::new(
                    module.loc(op),
                    format_args!("redefinition of symbol named '{name}'"),
                );
                return Err(error.note(module.loc(earlier), "see existing symbol definition here"));
            }
        }
        Ok(())
    }

    /// The op that `path` names in the nearest symbol table around `from`.
    pub fn lookup(&self, module: &Module, from: Op, path: &[Name]) -> Option<Op> {
        let table = module.ancestors(from).find(|&op| module.def(op).has(Traits::SYMBOL_TABLE))?;
        path.iter().try_fold(table, |table, &name| self.0.get(&(table, name)).copied())
    }
}

/// Checks an op that has [`Traits::SYMBOL`].
pub(super) fn check_symbol(module: &Module, op: Op) -> Result<()> {
    let Some(name) = module.attr(op, "sym_name") else { return Ok(()) };
    ensure!(module, op, name.as_str().is_some(), "requires string attribute 'sym_name' in UTF-8");
    let visibility = module.attr(op, "sym_visibility");
    if let Some(visibility) = visibility {
        ensure!(
            module,
            op,
            matches!(visibility.as_str(), Some("public" | "private" | "nested")),
            r#"visibility expected to be one of ["public", "private", "nested"], but got {visibility}"#
        );
    }
    let is_public = visibility.is_none_or(|visibility| visibility.as_str() == Some("public"));
    let is_declaration = !module.regions(op).is_empty() && module.body(op).is_none();
    ensure!(
        module,
        op,
        !(is_declaration && is_public),
        "symbol declaration cannot have public visibility"
    );
    let may_hold =
        |parent| module.def(parent).traits.intersects(Traits::SYMBOL_TABLE | Traits::UNREGISTERED);
    ensure!(
        module,
        op,
        module.parent_op(op).is_none_or(may_hold),
        "symbol's parent must have the SymbolTable trait"
    );
    Ok(())
}
