//! One-way rewriting: folding, refinements, and every rule that builds at most one op.
//!
//! Each instruction is rewritten as it is added, after its operands, so one pass over a body is
//! enough and no op is ever added to it.

use shirr_ir::Type;
use shirr_scalar::{Operation, Part, ScalarType};
use smallvec::SmallVec;

use super::matcher::{Application, Kinds, Program, RuleIndex};
use super::{Algebra, Facts, Relation, Simplified};
use crate::body::{Body, BodyBuilder, Kind, Ref, Refs, is_plain};

/// The most rules applied for one instruction. It stops rules that undo each other.
const FUEL: u32 = 24;

/// The name under which folding by constants or by the analyses is reported.
const FOLD: &str = "fold";

struct Known {
    facts: Facts,
    kinds: Kinds,
    ty: ScalarType,
    /// What it has been rewritten to, which is itself if no rule applies.
    normal: Ref,
    /// Whether a speculative rule applies to it.
    has_alternative: bool,
    origin: u32,
}

struct Rewriter<'a> {
    index: &'a RuleIndex,
    arguments: &'a [Facts],
    builder: BodyBuilder,
    /// One for each instruction of `builder`.
    known: Vec<Known>,
    fuel: u32,
    origin: u32,
    applied: &'a mut Vec<&'static str>,
}

/// The result of [`rewrite`].
pub(super) struct Rewritten {
    pub(super) body: Body,
    /// The facts about each instruction, if a speculative rule applies to any.
    pub(super) unexplored: Option<Vec<Facts>>,
}

/// Rewrites `body`, and brings all of `outcome` but its body up to date.
pub(super) fn rewrite(
    index: &RuleIndex,
    body: &Body,
    arguments: &[Facts],
    outcome: &mut Simplified,
) -> Rewritten {
    let insts = body.insts();
    let mut rewriter = Rewriter {
        index,
        arguments,
        builder: BodyBuilder::like(body),
        known: Vec::with_capacity(insts.len() + 4),
        fuel: 0,
        origin: 0,
        applied: &mut outcome.rules,
    };
    let mut values = SmallVec::<[Ref; 32]>::with_capacity(insts.len());
    for (position, inst) in insts.iter().enumerate() {
        rewriter.origin = outcome.origins[position];
        rewriter.fuel = FUEL;
        let operands: Refs = inst.operands.iter().map(|at| values[at.index()]).collect();
        // The first result of an op comes free with its second, if that one stays.
        if let (Kind::Scalar(op, flags), Some(next)) = (inst.kind, insts.get(position + 1))
            && op.part() == Some(Part::First)
            && (next.kind, &next.operands) == (Kind::Scalar(op.result(1), flags), &inst.operands)
        {
            let second = rewriter.add(next.kind, &operands, next.ty);
            if rewriter.builder[second].kind == next.kind {
                rewriter.fuel = 0;
            }
        }
        values.push(rewriter.add(inst.kind, &operands, inst.ty));
    }
    let Rewriter { builder, known, .. } = rewriter;
    let yields: Refs = body.yields().iter().map(|value| values[value.index()]).collect();
    outcome.results = yields.iter().map(|value| known[value.index()].facts).collect();
    let needed = builder.needed_by(&yields);
    let live = || known.iter().zip(&needed).filter(|(_, needed)| **needed).map(|(known, _)| known);
    outcome.origins = live().map(|known| known.origin).collect();
    let unexplored = live().any(|known| known.has_alternative);
    let unexplored = unexplored.then(|| live().map(|known| known.facts).collect());
    Rewritten { body: builder.finish(&yields), unexplored }
}

impl Rewriter<'_> {
    /// Adds an instruction, and gives the value that it is rewritten to.
    fn add(&mut self, kind: Kind, operands: &[Ref], ty: Type) -> Ref {
        let node = match kind {
            Kind::Scalar(op, flags) => Some(Application::new(op, flags, operands)),
            _ => None,
        };
        if let Some(mirrored) = node.and_then(Application::mirrored) {
            let (kind, swapped) =
                (Kind::Scalar(mirrored.op, mirrored.flags), &mirrored.operands[..2]);
            // A constant goes on the right. Otherwise the order that came first stands for both.
            match [0, 1].map(|at| self.literal(operands[at]).is_some()) {
                [true, false] => return self.add(kind, swapped, ty),
                [false, false] if let Some(value) = self.builder.find(kind, swapped, ty) => {
                    return self.known[value.index()].normal;
                }
                _ => {}
            }
        }
        let value = self.builder.push(kind, operands, ty);
        if let Some(known) = self.known.get(value.index()) {
            return known.normal;
        }
        // No rule looks at the type of a value that is not a scalar.
        let scalar = ty.scalar().unwrap_or(ScalarType::Int(0));
        let (facts, kinds) = match kind {
            Kind::Constant(bits) => (Facts::Constant(bits), Kinds::CONSTANT),
            Kind::Argument(position) if is_plain(ty) => {
                (self.arguments.get(position as usize).copied().unwrap_or_default(), Kinds::VALUE)
            }
            Kind::Index(_) => (Facts::signed_range(scalar, 0, i64::MAX.into()), Kinds::VALUE),
            _ => node.map_or((Facts::Unknown, Kinds::VALUE), |node| {
                (self.transfer(node, scalar), Kinds::op(node.op))
            }),
        };
        let kinds = kinds.or(Kinds::VALUE);
        self.known.push(Known {
            facts,
            kinds,
            ty: scalar,
            normal: value,
            has_alternative: false,
            origin: self.origin,
        });
        let normal = match (facts, node) {
            (Facts::Constant(bits), _) if kind.constant().is_none() => {
                // Folding what a rule builds is part of that rule.
                self.applied.extend((self.fuel == FUEL).then_some(FOLD));
                self.add(Kind::Constant(bits), &[], ty)
            }
            (_, Some(node)) => self.apply_rules(value, node).unwrap_or(value),
            _ => value,
        };
        self.known[value.index()].normal = normal;
        normal
    }

    fn transfer(&self, node: Application, result: ScalarType) -> Facts {
        let known = node.operands.map(|operand| &self.known[operand.index()]);
        let operands = known.map(|known| known.ty);
        let operation = Operation { op: node.op, flags: node.flags, operands, result };
        Facts::of(&operation, &known.map(|known| &known.facts)[..node.op.arity()])
    }

    fn apply_rules(&mut self, value: Ref, node: Application) -> Option<Ref> {
        for entry in self.index.candidates(self, node) {
            let mut found = None;
            entry.search(self, value, node, &mut |bindings| {
                found = Some(*bindings);
                true
            });
            let Some(bindings) = found else { continue };
            if entry.is_speculative {
                self.known[value.index()].has_alternative |=
                    entry.statement.relation == Relation::Equal;
                continue;
            }
            self.fuel = self.fuel.checked_sub(1)?;
            let ty = self.type_of(value);
            if let Some(result) =
                entry.statement.rhs.evaluate(self, &bindings, ty).filter(|&r| r != value)
            {
                tracing::trace!(rule = entry.rule.name, "applied {}", entry.statement);
                self.applied.push(entry.rule.name);
                return Some(result);
            }
        }
        None
    }
}

impl Algebra for Rewriter<'_> {
    type Value = Ref;

    fn type_of(&self, value: Ref) -> ScalarType {
        self.known[value.index()].ty
    }

    fn variable(&self, value: Ref) -> Ref {
        value
    }

    fn constant(&mut self, ty: ScalarType, bits: u128) -> Ref {
        self.add(Kind::Constant(bits), &[], ty.into())
    }

    fn apply(&mut self, operation: &Operation, operands: &[Ref]) -> Ref {
        self.add(Kind::Scalar(operation.op, operation.flags), operands, operation.result.into())
    }
}

impl Program for Rewriter<'_> {
    fn applications(&self, value: Ref) -> impl Iterator<Item = Application> {
        let inst = &self.builder[value];
        match inst.kind {
            Kind::Scalar(op, flags) => Some(Application::new(op, flags, &inst.operands)),
            _ => None,
        }
        .into_iter()
    }

    fn kinds(&self, value: Ref) -> Kinds {
        self.known[value.index()].kinds
    }

    fn literal(&self, value: Ref) -> Option<u128> {
        self.builder[value].kind.constant()
    }

    fn facts(&self, value: Ref) -> &Facts {
        &self.known[value.index()].facts
    }
}
