//! Which tensors are known to have zero upper bits before they are truncated.

use rustc_hash::FxHashMap;
use shirr_flow::LOAD;
use shirr_ir::{Attr, ElementFlow, Module, Op, Role, ScalarType, Site, Value, ValueDef};
use shirr_scalar::{Flags, Operation, ScalarOp};
use smallvec::SmallVec;

use super::sites::{all_sites, group_of};
use crate::scalar::Facts;

/// How many definitions deep a question is followed.
const MAX_DEPTH: usize = 32;

/// The scalar analysis, applied on demand to integers and to the elements of tensors.
pub(super) struct Known<'m> {
    module: &'m Module,
    facts: FxHashMap<Value, Facts>,
}

impl<'m> Known<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { module, facts: FxHashMap::default() }
    }

    /// Whether every element of `value` is below `2^width`.
    pub fn fits(&mut self, value: Value, width: u32) -> bool {
        let Some(ty) = self.scalar_type(value) else { return false };
        let shift = Operation::new(ScalarOp::ShRUI, Flags::NONE, &[ty], ty);
        let operands = [&self.facts(value, 0), &Facts::Constant(width.into())];
        Facts::of(&shift, &operands).constant() == Some(0)
    }

    fn scalar_type(&self, value: Value) -> Option<ScalarType> {
        self.module.ty(value).element().scalar().filter(|ty| ty.width() <= 128)
    }

    fn facts(&mut self, value: Value, depth: usize) -> Facts {
        if let Some(&facts) = self.facts.get(&value) {
            return facts;
        }
        let is_int = self.module.ty(value).element().is_int();
        let facts = (is_int && depth < MAX_DEPTH).then(|| self.derive(value, depth + 1));
        let facts = facts.flatten().unwrap_or_default();
        self.facts.insert(value, facts);
        facts
    }

    fn derive(&mut self, value: Value, depth: usize) -> Option<Facts> {
        let (module, ty) = (self.module, self.scalar_type(value)?);
        let (op, site) = match module.value_def(value) {
            ValueDef::Result(op, at) => (op, Site::Result(at as usize)),
            ValueDef::Argument(block, at) => {
                (module.block_owner(block)?, Site::Argument(at as usize))
            }
            ValueDef::Placeholder => return None,
        };
        if let Some(constant) = module.constant(value) {
            return self.constant(constant, ty);
        }
        if let (Some((scalar, _)), Site::Result(at)) = (shirr_arith::scalar_op(module, op), site) {
            let operands = module.operands(op).iter();
            let types = operands.clone().map(|&operand| self.scalar_type(operand));
            let types = types.collect::<Option<SmallVec<[_; 3]>>>()?;
            let facts: SmallVec<[_; 3]> = operands.map(|&v| self.facts(v, depth)).collect();
            let operation = Operation::new(scalar.result(at), Flags::NONE, &types, ty);
            return Some(Facts::of(&operation, &facts.iter().collect::<SmallVec<[_; 3]>>()));
        }
        let sources = sources(module, op, site)?;
        let facts = sources.into_iter().map(|source| self.facts(source, depth));
        facts.reduce(|a, b| a.join(&b, ty))
    }

    fn constant(&self, constant: Attr, ty: ScalarType) -> Option<Facts> {
        constant.as_bits().map(Facts::Constant).or_else(|| {
            let elements = self.module.elements(constant)?;
            let positions = 0..elements.ty.element_count()? as usize;
            Some(Facts::covering(ty, positions.map(|at| elements.bits(at) & ty.mask())))
        })
    }
}

/// The operands and yields whose elements arrive at a result or an argument of `op`. An argument
/// that sees what earlier trips yielded has no such list.
fn sources(module: &Module, op: Op, site: Site) -> Option<SmallVec<[Value; 4]>> {
    let &ElementFlow(flow) = module.def(op).interface()?;
    let group = group_of(flow(module, op, site))?;
    let mut sources = SmallVec::new();
    for (other, value) in all_sites(module, op) {
        match (site, other, flow(module, op, other)) {
            (_, _, role) if group_of(role) != Some(group) => {}
            (Site::Argument(_), Site::Yield(_), _) => return None,
            (_, Site::Operand(_) | Site::Yield(_), Role::Carries(_)) => sources.push(value),
            _ => {}
        }
    }
    Some(sources)
}

/// Whether the elements of `tensor` are those of a dispatch load, or some of them.
pub(super) fn is_loaded(module: &Module, tensor: Value) -> bool {
    let source = |&op: &Op| match module.results(op).len() == 1 && module.regions(op).is_empty() {
        true => match sources(module, op, Site::Result(0))?[..] {
            [only] => module.defining_op(only),
            _ => None,
        },
        false => None,
    };
    let chain = std::iter::successors(module.defining_op(tensor), source);
    chain.take(MAX_DEPTH).any(|op| module.is(op, &LOAD))
}
