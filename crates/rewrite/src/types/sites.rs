//! What an op's [`ElementFlow`] says about its illegal tensors, and the scalars that go with them.

use shirr_ir::{Block, ElementFlow, Module, Op, Role, Site, Traits, Type, Value, builtin};
use shirr_linalg::{GENERIC, MAP, REDUCE, Structured};
use smallvec::SmallVec;

use super::is_illegal;

/// The group of a site that holds elements.
pub(super) fn group_of(role: Role) -> Option<usize> {
    match role {
        Role::Carries(group) | Role::Overwritten(group) => Some(group),
        _ => None,
    }
}

/// An op's operands and results.
fn outer_sites(module: &Module, op: Op) -> impl Iterator<Item = (Site, Value)> {
    let operands = module.operands(op).iter().enumerate().map(|(at, &v)| (Site::Operand(at), v));
    operands.chain(module.results(op).enumerate().map(|(at, value)| (Site::Result(at), value)))
}

/// The arguments and yields of an op's body.
fn inner_sites(module: &Module, body: Block) -> impl Iterator<Item = (Site, Value)> {
    let yields = module.last_op(body).map_or(&[][..], |last| module.operands(last));
    let arguments = module.arguments(body).iter().enumerate();
    let arguments = arguments.map(|(at, &value)| (Site::Argument(at), value));
    arguments.chain(yields.iter().enumerate().map(|(at, &value)| (Site::Yield(at), value)))
}

/// The values that meet `op`, with their sites.
pub(super) fn all_sites(module: &Module, op: Op) -> impl Iterator<Item = (Site, Value)> {
    let inner = module.body(op).into_iter().flat_map(|body| inner_sites(module, body));
    outer_sites(module, op).chain(inner)
}

/// Whether `op` is a named Linalg op, whose body follows from its types and so takes no casts.
pub(super) fn has_implied_body(module: &Module, op: Op) -> bool {
    ![&GENERIC, &MAP, &REDUCE].contains(&module.def(op)) && Structured::of(module, op).is_some()
}

/// Whether an op without an [`ElementFlow`] may keep illegal types: it is opaque, or an interface
/// to something else, as calls and returns are.
fn is_boundary(module: &Module, op: Op) -> bool {
    let def = module.def(op);
    !def.has(Traits::PURE) && !def.has(Traits::PURE_IF_CONTENTS_ARE)
        || def.has(Traits::TERMINATOR)
        || def == &builtin::UNREALIZED_CONVERSION_CAST
}

/// An operand or result that is an illegal tensor, or a scalar that shares its element type.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub site: Site,
    pub role: Role,
    pub value: Value,
}

/// All that changes type when an op takes its form on storage types.
#[derive(Default)]
pub(super) struct Sites {
    /// The operands and results that are illegal tensors.
    pub tensors: SmallVec<[Place; 4]>,
    /// The scalars that are elements of those tensors.
    pub scalars: SmallVec<[Place; 4]>,
}

impl Sites {
    /// The sites of an op that keeps all its types.
    pub fn fixed(module: &Module, op: Op) -> Self {
        Self::with_roles(module, op, |_| Role::Fixed)
    }

    fn with_roles(module: &Module, op: Op, role: impl Fn(Site) -> Role) -> Self {
        let illegal = outer_sites(module, op).filter(|&(_, value)| is_illegal(module.ty(value)));
        let tensors = illegal.map(|(site, value)| Place { site, role: role(site), value });
        Self { tensors: tensors.collect(), ..Self::default() }
    }

    /// The sites of `op`, unless it has no form on storage types.
    pub fn of(module: &Module, op: Op) -> Option<Self> {
        let Some(&ElementFlow(flow)) = module.def(op).interface() else {
            return is_boundary(module, op).then(|| Self::fixed(module, op));
        };
        let mut sites = Self::with_roles(module, op, |site| flow(module, op, site));
        let is_fixed = |place: &Place| place.role == Role::Fixed;
        if module.def(op).has(Traits::ELEMENTWISE_MAPPABLE) && sites.tensors.iter().any(is_fixed) {
            return None;
        }

        // The element type of each group that changes, by the group's number.
        let mut elements: SmallVec<[Option<Type>; 8]> = SmallVec::new();
        for place in &sites.tensors {
            if let Some(group) = group_of(place.role) {
                elements.resize(elements.len().max(group + 1), None);
                let element = module.ty(place.value).element();
                if *elements[group].get_or_insert(element) != element {
                    return None;
                }
            }
        }
        let narrow = |ty: Type| elements.contains(&Some(ty.element())) && !is_illegal(ty);
        for (site, value) in all_sites(module, op).filter(|&(_, value)| narrow(module.ty(value))) {
            let (role, ty) = (flow(module, op, site), module.ty(value));
            match group_of(role).and_then(|group| *elements.get(group)?) {
                Some(element) if ty == element => sites.scalars.push(Place { site, role, value }),
                // A tensor that stays packed cannot share its elements with one that does not.
                Some(_) => return None,
                None => {}
            }
        }
        Some(sites)
    }

    /// The operands that are illegal tensors, with their positions.
    pub fn operands(&self) -> impl Iterator<Item = (usize, Place)> {
        self.tensors.iter().filter_map(|&place| match place.site {
            Site::Operand(at) => Some((at, place)),
            _ => None,
        })
    }

    /// The results that are illegal tensors.
    pub fn results(&self) -> impl Iterator<Item = Place> {
        self.tensors.iter().copied().filter(|place| matches!(place.site, Site::Result(_)))
    }
}
