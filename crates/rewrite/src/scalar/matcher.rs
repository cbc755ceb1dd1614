//! Finding the statements that apply to an op, in a straight-line program or in an e-graph.
//!
//! Statements are filed under their root op with a summary of what each operand must be, so most
//! are ruled out by three bit tests.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use shirr_scalar::{Flags, FloatPredicate, IntPredicate, Operation, ScalarOp, ScalarType};
use smallvec::SmallVec;

use super::evaluate::resizes;
use super::{Algebra, Bindings, Facts, Meaning, Rule, Statement, Term, VARIABLES, is_analysed};
use crate::body::Ref;

/// An op applied to operands. The first operand is repeated past the op's arity.
#[derive(Clone, Copy)]
pub(super) struct Application {
    pub(super) op: ScalarOp,
    pub(super) flags: Flags,
    pub(super) operands: [Ref; 3],
}

impl Application {
    pub(super) fn new(op: ScalarOp, flags: Flags, operands: &[Ref]) -> Self {
        Self { op, flags, operands: [0, 1, 2].map(|at| *operands.get(at).unwrap_or(&operands[0])) }
    }

    /// The same value with the operands swapped, if some op gives it.
    pub(super) fn mirrored(self) -> Option<Self> {
        let [a, b, _] = self.operands;
        Some(Self { op: mirror(self.op)?, operands: [b, a, b], ..self })
    }
}

/// The op that gives for `(b, a)` what `op` gives for `(a, b)`.
pub fn mirror(op: ScalarOp) -> Option<ScalarOp> {
    use {FloatPredicate as F, IntPredicate as I, ScalarOp::*};
    Some(match op {
        CmpI(predicate) => CmpI(match predicate {
            I::Slt => I::Sgt,
            I::Sle => I::Sge,
            I::Sgt => I::Slt,
            I::Sge => I::Sle,
            I::Ult => I::Ugt,
            I::Ule => I::Uge,
            I::Ugt => I::Ult,
            I::Uge => I::Ule,
            I::Eq | I::Ne => predicate,
        }),
        CmpF(predicate) => CmpF(match predicate {
            F::Olt => F::Ogt,
            F::Ole => F::Oge,
            F::Ogt => F::Olt,
            F::Oge => F::Ole,
            F::Ult => F::Ugt,
            F::Ule => F::Uge,
            F::Ugt => F::Ult,
            F::Uge => F::Ule,
            _ => predicate,
        }),
        AddI | MulI | AndI | OrI | XOrI | MinSI | MaxSI | MinUI | MaxUI => op,
        AddF | MulF | MinimumF | MaximumF | MinNumF | MaxNumF => op,
        AddUIExtended(_) | MulSIExtended(_) | MulUIExtended(_) => op,
        _ => return None,
    })
}

/// A set of kinds of value, by hash: it may seem to hold more than it does, never less.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kinds(u128);

impl Kinds {
    /// What every value is.
    pub(super) const VALUE: Self = Self(1);
    pub(super) const CONSTANT: Self = Self(2);

    pub(super) fn op(op: ScalarOp) -> Self {
        Self(4 << ((FxBuildHasher.hash_one(op) >> 16) as u32 % 126))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The kinds of value that `pattern` can match.
    fn wanted_by(pattern: &Term) -> Self {
        match pattern.core().word.meaning {
            Meaning::Value(_) => Self::VALUE,
            Meaning::Op(_) | Meaning::Resize(_) => {
                let ops = pattern.roots().into_iter().flat_map(|op| [op, mirror(op).unwrap_or(op)]);
                ops.map(Self::op).fold(Self(0), Self::or)
            }
            _ => Self::CONSTANT,
        }
    }
}

impl Term {
    /// The pattern without the names and flags around it.
    fn core(&self) -> &Self {
        match (self.word.meaning, self.operands) {
            (Meaning::Named | Meaning::Flagged(_), [.., inner]) => inner.core(),
            _ => self,
        }
    }

    /// The ops that the pattern matches at its root.
    pub fn roots(&self) -> SmallVec<[ScalarOp; 3]> {
        match self.core().word.meaning {
            Meaning::Op(op) => [op].into_iter().collect(),
            Meaning::Resize(widening) => resizes(widening).into(),
            _ => SmallVec::new(),
        }
    }
}

/// A program in which patterns can be matched.
pub(super) trait Program: Algebra<Value = Ref> {
    /// The ways in which `value` is computed.
    fn applications(&self, value: Ref) -> impl Iterator<Item = Application>;
    /// The kinds of those ways, with [`Kinds::VALUE`].
    fn kinds(&self, value: Ref) -> Kinds;
    /// The bits of `value` if it is a constant, and so never poison.
    fn literal(&self, value: Ref) -> Option<u128>;
    fn facts(&self, value: Ref) -> &Facts;
}

/// A statement, filed under one op.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) rule: &'static Rule,
    pub(super) statement: &'static Statement,
    pub(super) is_speculative: bool,
    /// Whether it matches that op's mirror image.
    is_mirrored: bool,
    wanted: [Kinds; 3],
}

/// Statements by root op, in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub(super) struct RuleIndex(FxHashMap<ScalarOp, Vec<Entry>>);

impl RuleIndex {
    pub(super) fn add(&mut self, rule: &'static Rule) {
        for statement in rule.statements() {
            let operands = statement.lhs.core().operands;
            let wanted =
                [0, 1, 2].map(|at| operands.get(at).map_or(Kinds::VALUE, Kinds::wanted_by));
            let is_speculative = statement.is_speculative();
            let entry = Entry { rule, statement, is_speculative, is_mirrored: false, wanted };
            for op in statement.lhs.roots() {
                self.0.entry(op).or_default().push(entry.clone());
                if let Some(mirror) = mirror(op) {
                    let wanted = [wanted[1], wanted[0], Kinds::VALUE];
                    let entry = Entry { is_mirrored: true, wanted, ..entry.clone() };
                    self.0.entry(mirror).or_default().push(entry);
                }
            }
        }
    }

    /// The entries that might match `node`.
    pub(super) fn candidates<'i, P: Program>(
        &'i self,
        program: &P,
        node: Application,
    ) -> impl Iterator<Item = &'i Entry> + use<'i, P> {
        let [a, b, c] = node.operands.map(|operand| program.kinds(operand).0);
        let entries = self.0.get(&node.op).map_or(&[][..], Vec::as_slice);
        entries.iter().filter(move |Entry { wanted: [p, q, r], .. }| {
            a & p.0 != 0 && b & q.0 != 0 && c & r.0 != 0
        })
    }
}

/// What to do with a match; `true` ends the search.
type Then<'a> = &'a mut dyn FnMut(&Bindings) -> bool;

impl Entry {
    /// Calls `found` with each match at `node`, a way of computing `root`, whose conditions hold.
    pub(super) fn search(
        &self,
        program: &impl Program,
        root: Ref,
        node: Application,
        found: Then<'_>,
    ) {
        let node = if self.is_mirrored { node.mirrored().unwrap_or(node) } else { node };
        let mut bindings = Bindings::default();
        bindings[VARIABLES - 1] = Some(root);
        let Statement { lhs, conditions, .. } = self.statement;
        match_node(program, lhs, root, node, &bindings, &mut |bindings| {
            let holds = |condition: &Term| {
                let facts =
                    condition.evaluate(&mut Abstract(program), bindings, ScalarType::Int(1));
                facts.is_some_and(|facts| facts.constant() == Some(1))
            };
            conditions.iter().all(holds) && found(bindings)
        });
    }
}

fn bind(slot: usize, value: Ref, bindings: &Bindings, then: Then<'_>) -> bool {
    if let Some(bound) = bindings[slot] {
        return bound == value && then(bindings);
    }
    let mut bindings = *bindings;
    bindings[slot] = Some(value);
    then(&bindings)
}

fn match_value(
    program: &impl Program,
    pattern: &Term,
    value: Ref,
    bindings: &Bindings,
    then: Then<'_>,
) -> bool {
    match pattern.word.meaning {
        Meaning::Value(slot) => bind(slot, value, bindings, then),
        Meaning::Constant(slot) => {
            program.literal(value).is_some() && bind(slot, value, bindings, then)
        }
        Meaning::Number(_) | Meaning::Bool(_) | Meaning::OfType(_) => {
            program
                .literal(value)
                .is_some_and(|bits| pattern.literal(program.type_of(value)) == Some(bits))
                && then(bindings)
        }
        _ => program.applications(value).any(|node| {
            let mut forms = std::iter::once(node).chain(node.mirrored());
            forms.any(|node| match_node(program, pattern, value, node, bindings, then))
        }),
    }
}

fn match_node(
    program: &impl Program,
    pattern: &Term,
    value: Ref,
    node: Application,
    bindings: &Bindings,
    then: Then<'_>,
) -> bool {
    let is_this_op = match (pattern.word.meaning, pattern.operands) {
        (Meaning::Named, [name, inner]) => {
            let mut then = |bindings: &Bindings| match_value(program, name, value, bindings, then);
            return match_node(program, inner, value, node, bindings, &mut then);
        }
        (Meaning::Flagged(flags), [inner]) => {
            return node.flags.contains(flags)
                && match_node(program, inner, value, node, bindings, then);
        }
        (Meaning::Op(op), _) => op == node.op,
        (Meaning::Resize(widening), _) => resizes(widening).contains(&node.op),
        _ => false,
    };
    // Other flags only permit more results, so a statement about the plain op still refines it.
    is_this_op
        && node.flags.rounding().is_none()
        && (node.op == ScalarOp::Select || is_analysed(program.type_of(value)))
        && is_analysed(program.type_of(node.operands[0]))
        && match_all(program, pattern.operands, &node.operands, bindings, then)
}

fn match_all(
    program: &impl Program,
    patterns: &[Term],
    values: &[Ref],
    bindings: &Bindings,
    then: Then<'_>,
) -> bool {
    match patterns {
        [] => then(bindings),
        [first, rest @ ..] => match_value(program, first, values[0], bindings, &mut |bindings| {
            match_all(program, rest, &values[1..], bindings, then)
        }),
    }
}

/// Reads a term as what the analyses know of it.
struct Abstract<'p, P>(&'p P);

impl<P: Program> Algebra for Abstract<'_, P> {
    type Value = Facts;

    fn type_of(&self, value: Ref) -> ScalarType {
        self.0.type_of(value)
    }

    fn variable(&self, value: Ref) -> Facts {
        *self.0.facts(value)
    }

    fn constant(&mut self, _: ScalarType, bits: u128) -> Facts {
        Facts::Constant(bits)
    }

    fn apply(&mut self, operation: &Operation, operands: &[Facts]) -> Facts {
        Facts::of(operation, &operands.iter().collect::<SmallVec<[_; 3]>>())
    }
}
