//! The scalar e-graph, which holds what the speculative rules offer until cost decides.
//!
//! Only exact equalities between ops without flags are merged, so the members of a class agree on
//! poison and can share their facts.

use egg::{Analysis, DidMerge, EGraph, Id, Language};
use shirr_scalar::{Flags, Operation, ScalarOp, ScalarType};
use smallvec::SmallVec;

use super::matcher::{Application, Kinds, Program, RuleIndex};
use super::{Algebra, Bindings, Facts, Relation};
use crate::body::{Body, Kind, Ref, is_plain};

const MAX_ROUNDS: usize = 3;
/// The e-graph may grow by this many nodes for each instruction, and by [`SPARE_NODES`].
const NODES_PER_INST: usize = 4;
const SPARE_NODES: usize = 32;
/// The most nodes of one class that are looked at, which bounds the work for one match.
const MAX_CLASS_SIZE: usize = 8;
/// How many ops above a change a pattern can be rooted and still see it.
const PATTERN_DEPTH: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Operator {
    Constant(u128),
    Scalar(ScalarOp),
    /// The instruction at this position, which no rule looks into.
    Opaque(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node {
    pub(super) operator: Operator,
    pub(super) ty: ScalarType,
    pub(super) children: SmallVec<[Id; 4]>,
}

impl Language for Node {
    // Classes are never looked up by op, so egg's index of them is kept to one entry.
    type Discriminant = ();

    fn discriminant(&self) {}

    fn matches(&self, other: &Self) -> bool {
        (self.operator, self.ty) == (other.operator, other.ty)
    }

    fn children(&self) -> &[Id] {
        &self.children
    }

    fn children_mut(&mut self) -> &mut [Id] {
        &mut self.children
    }
}

impl Node {
    fn application(&self, class_of: impl Fn(Id) -> Id) -> Option<Application> {
        let Operator::Scalar(op) = self.operator else { return None };
        let child =
            |at: usize| value(class_of(*self.children.get(at).unwrap_or(&self.children[0])));
        Some(Application { op, flags: Flags::NONE, operands: [0, 1, 2].map(child) })
    }
}

#[derive(Debug)]
pub(super) struct ClassData {
    facts: Facts,
    kinds: Kinds,
    ty: ScalarType,
    literal: Option<u128>,
}

/// The analysis: it holds the facts about the instructions of the input.
pub(super) struct InputFacts(Vec<Facts>);

impl Analysis<Node> for InputFacts {
    type Data = ClassData;

    fn make(egraph: &mut EGraph<Node, Self>, node: &Node, id: Id) -> ClassData {
        let (kinds, literal) = match node.operator {
            Operator::Constant(bits) => (Kinds::CONSTANT, Some(bits)),
            Operator::Scalar(op) => (Kinds::op(op), None),
            Operator::Opaque(_) => (Kinds::VALUE, None),
        };
        let facts = egraph.analysis.0.get(usize::from(id)).copied().unwrap_or_else(|| {
            let Operator::Scalar(op) = node.operator else {
                return literal.map_or(Facts::Unknown, Facts::Constant);
            };
            let operands = node.children.iter().map(|&child| &egraph[child].data);
            let (types, facts): (SmallVec<[_; 3]>, SmallVec<[_; 3]>) =
                operands.map(|data| (data.ty, &data.facts)).unzip();
            Facts::of(&Operation::new(op, Flags::NONE, &types, node.ty), &facts)
        });
        ClassData { facts, kinds: kinds.or(Kinds::VALUE), ty: node.ty, literal }
    }

    /// Facts do not flow on to the users of a merged class: a cycle could narrow them for ever.
    fn merge(&mut self, kept: &mut ClassData, other: ClassData) -> DidMerge {
        kept.facts = kept.facts.meet(&other.facts, kept.ty);
        kept.kinds = kept.kinds.or(other.kinds);
        kept.literal = kept.literal.or(other.literal);
        DidMerge(false, false)
    }
}

/// An e-graph whose first nodes are the instructions of a body, in order.
pub(super) struct Alternatives {
    pub(super) egraph: EGraph<Node, InputFacts>,
    /// The rule that built each later node.
    pub(super) reasons: Vec<&'static str>,
}

fn value(id: Id) -> Ref {
    Ref::new(id.into())
}

fn class(value: Ref) -> Id {
    value.index().into()
}

impl Alternatives {
    /// Saturates `body`, whose instructions have these facts, within the budgets.
    pub(super) fn of(index: &RuleIndex, body: &Body, facts: Vec<Facts>) -> Self {
        let mut egraph = EGraph::new(InputFacts(facts));
        for (position, inst) in (0..).zip(body.insts()) {
            let operator = match inst.kind {
                Kind::Constant(bits) if is_plain(inst.ty) => Operator::Constant(bits),
                Kind::Scalar(op, Flags::NONE) => Operator::Scalar(op),
                _ => Operator::Opaque(position),
            };
            let children = inst.operands.iter().copied().map(class).collect();
            egraph.add(Node {
                operator,
                ty: inst.ty.scalar().unwrap_or(ScalarType::Int(0)),
                children,
            });
        }
        let mut alternatives = Self { egraph, reasons: Vec::new() };
        alternatives.saturate(index, body.insts().len());
        alternatives
    }

    /// The nodes of `class` that are looked at.
    pub(super) fn nodes(&self, class: Id) -> &[Node] {
        let nodes = &self.egraph[class].nodes;
        &nodes[..nodes.len().min(MAX_CLASS_SIZE)]
    }

    fn saturate(&mut self, index: &RuleIndex, size: usize) {
        let budget = size * (1 + NODES_PER_INST) + SPARE_NODES;
        // A node is searched while it is near a change. The input has had every other rule.
        let mut heat = vec![0_u8; budget];
        let mut matches = Vec::<Bindings>::new();
        for round in 0..MAX_ROUNDS {
            let mut changed = Vec::new();
            let mut position = 0;
            while let Some(node) =
                self.egraph.nodes().get(position).filter(|_| self.egraph.nodes().len() < budget)
            {
                let root = self.egraph.find(position.into());
                let is_input = position < size;
                position += 1;
                let Some(node) = node.application(|child| self.egraph.find(child)) else {
                    continue;
                };
                let below = node.operands.map(|operand| heat[operand.index()].saturating_sub(1));
                let near = below.into_iter().fold(heat[usize::from(root)], u8::max);
                heat[usize::from(root)] = near;
                if round > 0 && near == 0 {
                    continue;
                }
                for entry in index.candidates(self, node) {
                    let is_due = entry.is_speculative || !is_input || near > 0;
                    if !is_due || entry.statement.relation != Relation::Equal {
                        continue;
                    }
                    entry.search(self, value(root), node, &mut |bindings| {
                        matches.push(*bindings);
                        matches.len() >= MAX_CLASS_SIZE
                    });
                    for bindings in matches.drain(..) {
                        let ty = self.egraph[root].data.ty;
                        let built = entry.statement.rhs.evaluate(self, &bindings, ty);
                        self.reasons.resize(self.egraph.nodes().len() - size, entry.rule.name);
                        if built.is_some_and(|built| self.egraph.union(root, class(built))) {
                            tracing::trace!(rule = entry.rule.name, "offered {}", entry.statement);
                            changed.push(root);
                        }
                    }
                }
            }
            self.egraph.rebuild();
            if changed.is_empty() || self.egraph.nodes().len() >= budget {
                return;
            }
            heat.fill(0);
            changed
                .into_iter()
                .for_each(|id| heat[usize::from(self.egraph.find(id))] = PATTERN_DEPTH + 1);
        }
    }
}

impl Algebra for Alternatives {
    type Value = Ref;

    fn type_of(&self, value: Ref) -> ScalarType {
        self.egraph[class(value)].data.ty
    }

    fn variable(&self, value: Ref) -> Ref {
        value
    }

    fn constant(&mut self, ty: ScalarType, bits: u128) -> Ref {
        value(self.egraph.add(Node {
            operator: Operator::Constant(bits),
            ty,
            children: SmallVec::new(),
        }))
    }

    fn apply(&mut self, operation: &Operation, operands: &[Ref]) -> Ref {
        let literals: Option<SmallVec<[_; 3]>> =
            operands.iter().map(|&at| self.literal(at)).collect();
        if let Some(Ok(bits)) = literals.map(|literals| operation.eval(&literals)) {
            return self.constant(operation.result, bits);
        }
        let children = operands.iter().copied().map(class).collect();
        value(self.egraph.add(Node {
            operator: Operator::Scalar(operation.op),
            ty: operation.result,
            children,
        }))
    }
}

impl Program for Alternatives {
    fn applications(&self, value: Ref) -> impl Iterator<Item = Application> {
        let nodes = self.nodes(class(value)).iter();
        nodes.filter_map(|node| node.application(|child| self.egraph.find(child)))
    }

    fn kinds(&self, value: Ref) -> Kinds {
        self.egraph[class(value)].data.kinds
    }

    fn literal(&self, value: Ref) -> Option<u128> {
        self.egraph[class(value)].data.literal
    }

    fn facts(&self, value: Ref) -> &Facts {
        &self.egraph[class(value)].data.facts
    }
}
