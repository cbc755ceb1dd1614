//! The e-graph's language, and extraction from it.

use egg::{EGraph, Id, Language};
use shirr_ir::{Module, Op, Result, Role, Value};
use smallvec::SmallVec;

use super::sites::Sites;
use crate::cost::{CostModel, MAX_COST, Traffic, count};
use crate::extract::Problem;

/// The position of an op in [`Terms::ops`].
pub(super) type OpIndex = u32;

/// What a node does with its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Kind {
    /// An op on illegal types. It is forbidden.
    Illegal(OpIndex),
    /// A form of a value whose definition comes later in the text. It is forbidden.
    Pending { value: Value, is_extended: bool },
    /// An op on storage types, with a child for each illegal operand.
    Stored(OpIndex),
    /// An elementwise op as a generic, which casts its children inside the body.
    Lanewise(OpIndex),
    /// A value that takes its storage type where it stands: a result of the child, or an argument.
    Retyped(Value),
    /// A value that keeps its type.
    Kept(Value),
    /// The zero-extension of a value that keeps an illegal type.
    Extended(Value),
    /// The child, truncated to the type of the value, for a user that keeps its type.
    Truncated(Value),
    /// The child, with the bits cleared that the type of the value lacks.
    Masked(Value),
    /// The child, for users that read only the low bits. It goes one way: they can take the child,
    /// but its other users cannot take whatever would do for them.
    LowBits,
}

/// A node of the e-graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Term {
    pub kind: Kind,
    pub children: SmallVec<[Id; 4]>,
}

impl Language for Term {
    /// Rules are dispatched by op, so egg need not index classes.
    type Discriminant = ();

    fn discriminant(&self) {}

    fn matches(&self, other: &Self) -> bool {
        self.kind == other.kind
    }

    fn children(&self) -> &[Id] {
        &self.children
    }

    fn children_mut(&mut self) -> &mut [Id] {
        &mut self.children
    }
}

/// An op that takes a form on storage types.
pub(super) struct Root {
    pub op: Op,
    pub sites: Sites,
    /// The class of its forms, whatever upper bits their results have.
    pub class: Id,
}

/// The alternatives for every op and value that is illegal.
#[derive(Default)]
pub(super) struct Terms {
    pub egraph: EGraph<Term, ()>,
    pub ops: Vec<Root>,
    /// The casts that are no longer needed, each with the class that replaces a legal result.
    pub casts: Vec<(Op, Option<Id>)>,
}

/// The cheapest legal program.
pub(super) struct Plan {
    pub terms: Terms,
    /// The chosen nodes and their classes, children first.
    pub steps: Vec<(Id, Term)>,
    pub cost: u64,
}

impl Plan {
    /// Whether it has both masks and control flow, so that another handover could be cheaper.
    pub fn masks_around_control_flow(&self) -> bool {
        let mut places = self.terms.ops.iter().flat_map(|root| &root.sites.tensors);
        self.steps.iter().any(|(_, term)| matches!(term.kind, Kind::Masked(_) | Kind::Lanewise(_)))
            && places.any(|place| place.role == Role::Forwarded)
    }
}

impl Terms {
    /// Adds a node, and gives its class.
    pub fn add(&mut self, kind: Kind, children: impl IntoIterator<Item = Id>) -> Id {
        self.egraph.add(Term { kind, children: children.into_iter().collect() })
    }

    /// Adds a node to `class`.
    pub fn offer(&mut self, class: Id, kind: Kind, children: impl IntoIterator<Item = Id>) {
        let alternative = self.add(kind, children);
        self.egraph.union(class, alternative);
    }

    /// The bytes that a node moves, plus a unit for each element that it casts; none if it is
    /// forbidden. An illegal type is priced at whole bytes, which its storage type takes at least.
    fn cost(&self, module: &Module, kind: Kind) -> Option<u64> {
        let traffic = |value| Traffic.transfer(module.ty(value));
        let cast = |value| traffic(value) + count(module.ty(value).shape());
        let per_tensor = |index: OpIndex, cost: &dyn Fn(Value) -> u64| {
            let tensors = &self.ops[index as usize].sites.tensors;
            tensors.iter().fold(0, |sum, place| (sum + cost(place.value)).min(MAX_COST))
        };
        Some(match kind {
            Kind::Illegal(_) | Kind::Pending { .. } => return None,
            Kind::Stored(index) => per_tensor(index, &traffic),
            Kind::Lanewise(index) => per_tensor(index, &cast),
            Kind::Extended(value) | Kind::Truncated(value) => traffic(value) + cast(value),
            Kind::Masked(value) => module.ty(value).is_ranked_tensor().then(|| 2 * cast(value))?,
            Kind::Retyped(_) | Kind::Kept(_) | Kind::LowBits => 0,
        })
    }

    /// The classes that the program must compute.
    fn roots(&self) -> impl Iterator<Item = Id> {
        let replacements = self.casts.iter().filter_map(|&(_, replacement)| replacement);
        self.ops.iter().map(|root| root.class).chain(replacements)
    }

    /// The steps and cost of the only program, if no class has two nodes and that program is legal.
    /// That is so wherever all upper bits are known to be zero, as after most lowerings.
    fn only_program(&self, module: &Module) -> Option<(Vec<(Id, Term)>, u64)> {
        let nodes = self.egraph.nodes();
        if self.egraph.number_of_classes() != nodes.len() {
            return None;
        }
        let mut is_needed = vec![false; nodes.len()];
        self.roots().for_each(|root| is_needed[usize::from(root)] = true);
        let (mut steps, mut cost) = (Vec::new(), 0_u64);
        for (class, term) in nodes.iter().enumerate().rev() {
            if is_needed[class] {
                term.children.iter().for_each(|&child| is_needed[usize::from(child)] = true);
                cost = cost.saturating_add(self.cost(module, term.kind)?);
                steps.push((Id::from(class), term.clone()));
            }
        }
        steps.reverse();
        Some((steps, cost))
    }

    /// Picks the cheapest program that has no forbidden node.
    pub fn extract(mut self, module: &Module) -> Result<Plan> {
        if let Some((steps, cost)) = self.only_program(module) {
            return Ok(Plan { terms: self, steps, cost });
        }
        self.egraph.rebuild();
        let mut problem = Problem::new(self.egraph.nodes().len());
        let mut nodes = Vec::new();
        for class in self.egraph.classes() {
            for term in &class.nodes {
                let children = term.children.iter().map(|&child| child.into());
                problem.add_node(class.id.into(), self.cost(module, term.kind), children);
                nodes.push((class.id, term));
            }
        }
        self.roots().for_each(|root| problem.add_root(self.egraph.find(root).into()));
        match problem.solve() {
            Ok(solution) => {
                let step = |&node: &usize| (nodes[node].0, nodes[node].1.clone());
                let steps = solution.order.iter().map(step).collect();
                Ok(Plan { steps, cost: solution.cost, terms: self })
            }
            Err(failure) => {
                let value = self.subject(failure.culprit).or_else(|| self.subject(failure.class));
                let (op, value) = value.expect("a class is about some value");
                let op = op.or_else(|| module.defining_op(value)).unwrap_or(module.root());
                let ty = module.ty(value);
                Err(module.error(op, format_args!("has no form on the storage type of '{ty}'")))
            }
        }
    }

    /// An illegal tensor that the class numbered `class` is about, and its op if it runs one.
    fn subject(&self, class: usize) -> Option<(Option<Op>, Value)> {
        self.egraph[Id::from(class)].nodes.iter().find_map(|term| match term.kind {
            Kind::Illegal(index) | Kind::Stored(index) | Kind::Lanewise(index) => {
                let Root { op, sites, .. } = &self.ops[index as usize];
                Some((Some(*op), sites.tensors[0].value))
            }
            Kind::Pending { value, .. }
            | Kind::Retyped(value)
            | Kind::Kept(value)
            | Kind::Extended(value)
            | Kind::Truncated(value)
            | Kind::Masked(value) => Some((None, value)),
            Kind::LowBits => None,
        })
    }
}
