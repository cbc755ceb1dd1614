//! Rewrites the module as a plan says.
//!
//! Ops change type in place, so each runs once even if the plan has two of its forms. It then takes
//! the form whose result is zero-extended, which does for the other's users too.

use egg::Id;
use shirr_arith::{EXTUI, TRUNCI};
use shirr_ir::{Builder, Module, Op, OpDef, Role, Site, Type, Value};
use smallvec::SmallVec;

use super::casts::{after_definition, lanewise, stored_constant, value_of, widen_in_place};
use super::sites::{Place, Sites, has_implied_body};
use super::terms::{Kind, Plan, Term};
use super::{Options, storage_type, stored_element};
use crate::report::Journal;

struct Emitter<'a> {
    module: &'a mut Module,
    options: Options,
    /// The value of each class, by its number.
    values: Vec<Option<Value>>,
}

pub(super) fn run(module: &mut Module, plan: &Plan, options: Options, journal: &mut Journal) {
    let Plan { terms, steps, .. } = plan;
    // Masks and casts need the narrow types, which the values are about to lose.
    let narrow_type = |(_, term): &(Id, Term)| match term.kind {
        Kind::Truncated(value) | Kind::Masked(value) => Some(module.ty(value)),
        Kind::Lanewise(index) => Some(module.ty(module.result(terms.ops[index as usize].op))),
        _ => None,
    };
    let narrow_types: Vec<Option<Type>> = steps.iter().map(narrow_type).collect();
    let mut emitter = Emitter { module, options, values: vec![None; terms.egraph.nodes().len()] };
    terms.ops.iter().for_each(|root| emitter.retype(root.op, &root.sites));

    let mut forms: Vec<Option<(&Term, Option<Type>)>> = vec![None; terms.ops.len()];
    for ((class, term), narrow) in steps.iter().zip(narrow_types) {
        if let Kind::Stored(index) | Kind::Lanewise(index) = term.kind {
            let is_extending = *class != terms.egraph.find(terms.ops[index as usize].class);
            if is_extending || forms[index as usize].is_none() {
                forms[index as usize] = Some((term, narrow));
            }
        }
        emitter.values[usize::from(*class)] = emitter.step(term, narrow, journal);
    }

    let mut generics = Vec::new();
    for (root, form) in terms.ops.iter().zip(forms) {
        let (term, narrow) = form.expect("each op is a root");
        for ((at, _), &child) in root.sites.operands().zip(&term.children) {
            emitter.module.set_operand(root.op, at, emitter.value(child));
        }
        generics.extend(narrow.map(|ty| (root.op, ty.element())));
        journal.applied("store-op", emitter.module.loc(root.op));
    }
    for &(cast, class) in &terms.casts {
        let rule =
            if emitter.module.is(cast, &EXTUI) { "store-extension" } else { "store-truncation" };
        journal.applied(rule, emitter.module.loc(cast));
        let value = class.map(|class| emitter.value(terms.egraph.find(class)));
        emitter.module.replace_op(cast, value);
    }
    generics.into_iter().for_each(|(op, narrow)| compute_lanewise(module, op, narrow));
}

impl Emitter<'_> {
    fn value(&self, class: Id) -> Value {
        self.values[usize::from(class)].expect("children come first")
    }

    /// The value of a node, which is built if it is a cast or a mask. An op has none.
    fn step(&mut self, term: &Term, narrow: Option<Type>, journal: &mut Journal) -> Option<Value> {
        let child = term.children.first().and_then(|&child| self.values[usize::from(child)]);
        Some(match term.kind {
            Kind::Kept(value) => value,
            Kind::Retyped(value) => {
                self.store(value);
                value
            }
            Kind::Extended(value) => self.cast(&EXTUI, value, storage_type(self.module.ty(value))?),
            Kind::Truncated(_) => self.cast(&TRUNCI, child?, narrow?),
            Kind::Masked(_) => {
                let b = &mut after_definition(self.module, child?);
                journal.applied("store-mask", b.loc);
                lanewise(b, &[child?], narrow?.element(), |_, lanes| lanes[0])
            }
            Kind::LowBits => child?,
            _ => return None,
        })
    }

    /// A cast of a whole tensor, at the edge of the code that is legalised.
    fn cast(&mut self, def: &'static OpDef, tensor: Value, to: Type) -> Value {
        let cast = shirr_arith::cast(&mut after_definition(self.module, tensor), def, tensor, to);
        let op = self.module.defining_op(cast).filter(|_| self.options.feeds_optimizer);
        let generic = op.and_then(|op| shirr_elementwise_to_linalg::convert(self.module, op));
        generic.map_or(cast, |generic| self.module.result(generic))
    }

    /// Gives an illegal tensor its storage type.
    fn store(&mut self, tensor: Value) {
        if let Some(stored) = storage_type(self.module.ty(tensor)) {
            self.module.set_type(tensor, stored);
        }
    }

    /// Changes everything about an op but its tensor operands.
    fn retype(&mut self, op: Op, sites: &Sites) {
        if let Some(value) = value_of(self.module, op).and_then(|v| stored_constant(self.module, v))
        {
            let name = self.module.def(op).attrs[0].name;
            self.module.set_attrs(op, self.module.attrs(op).with(name, value));
        }
        for result in sites.results().filter(|result| result.role != Role::Fixed) {
            self.store(result.value);
        }
        if sites.tensors.iter().any(|place| place.role == Role::Forwarded) {
            let entries =
                self.module.regions(op).iter().filter_map(|&r| self.module.entry_block(r));
            let blocks = entries.chain(self.module.successors(op).iter().copied());
            let arguments = blocks.flat_map(|block| self.module.arguments(block));
            arguments.copied().collect::<Vec<_>>().into_iter().for_each(|value| self.store(value));
        }
        let is_verbatim = !sites.scalars.is_empty() && has_implied_body(self.module, op);
        // Each argument's cast goes to the top of the body, so the last one is made first.
        sites.scalars.iter().rev().for_each(|&place| self.retype_scalar(op, place, is_verbatim));
    }

    /// Casts a scalar where it meets `op`. The body of a verbatim op hands elements on as they are.
    fn retype_scalar(&mut self, op: Op, Place { site, value, .. }: Place, is_verbatim: bool) {
        let body = self.module.body(op);
        match (site, body.and_then(|body| self.module.last_op(body))) {
            (Site::Operand(at), _) => self.extend_operand(op, at, op),
            (Site::Yield(_), _) if is_verbatim => {}
            (Site::Yield(at), Some(last)) => {
                // A padding value from outside must stay outside, to be seen as uniform.
                let is_local = self.module.defining_block(self.module.operands(last)[at]) == body;
                self.extend_operand(last, at, if is_local { last } else { op });
            }
            _ => {
                let wide = widened(self.module.ty(value));
                match is_verbatim {
                    true => self.module.set_type(value, wide),
                    false => widen_in_place(&mut after_definition(self.module, value), value, wide),
                }
            }
        }
    }

    /// Zero-extends the scalar operand of `user` at position `at`, just before `anchor`.
    fn extend_operand(&mut self, user: Op, at: usize, anchor: Op) {
        let b = &mut Builder::before(self.module, anchor);
        let value = b.operands(user)[at];
        let wide = widened(b.ty(value));
        let extended = match b.constant(value).and_then(|constant| constant.as_bits()) {
            Some(bits) if self.options.feeds_optimizer && wide.width() <= Some(128) => {
                shirr_arith::from_bits(b, wide, bits)
            }
            _ => shirr_arith::cast(b, &EXTUI, value, wide),
        };
        b.set_operand(user, at, extended);
    }
}

fn widened(element: Type) -> Type {
    stored_element(element.width().expect("an illegal element is an integer"))
}

/// Replaces an elementwise op on stored tensors by a generic that computes on `narrow` elements.
fn compute_lanewise(module: &mut Module, op: Op, narrow: Type) {
    let mut scalar = module.state(op);
    let is_tensor = |module: &Module, value| module.ty(value).is_tensor();
    let mut inputs: SmallVec<[Value; 2]> = scalar.operands[..].into();
    inputs.retain(|&mut value| is_tensor(module, value));
    let result = lanewise(&mut Builder::before(module, op), &inputs, narrow, |b, lanes| {
        let tensors = scalar.operands.iter_mut().filter(|value| is_tensor(b, **value));
        tensors.zip(lanes).for_each(|(operand, &lane)| *operand = lane);
        scalar.result_types[0] = narrow;
        b.value(scalar)
    });
    module.replace_op(op, [result]);
}
