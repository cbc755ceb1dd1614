//! What a term means once its variables are bound: as new ops, as facts, or as a proof goal.

use shirr_scalar::{Flags, Operation, ScalarOp, ScalarType};
use smallvec::SmallVec;

use super::{Meaning, Term, VARIABLES, is_analysed};
use crate::body::Ref;

const BOOL: ScalarType = ScalarType::Int(1);

/// The value of each variable of a statement.
pub type Bindings = [Option<Ref>; VARIABLES];

/// One reading of terms.
pub trait Algebra {
    /// What a term stands for.
    type Value;

    /// The type of a bound value.
    fn type_of(&self, value: Ref) -> ScalarType;
    /// What a bound value stands for.
    fn variable(&self, value: Ref) -> Self::Value;
    /// What a constant stands for.
    fn constant(&mut self, ty: ScalarType, bits: u128) -> Self::Value;
    /// What a well-typed op stands for.
    fn apply(&mut self, operation: &Operation, operands: &[Self::Value]) -> Self::Value;
}

fn is_cast(op: ScalarOp) -> bool {
    (ScalarOp::ExtUI..=ScalarOp::Bitcast).contains(&op)
}

fn is_test(op: ScalarOp) -> bool {
    use ScalarOp::*;
    matches!(op, CmpI(_) | CmpF(_) | IsNaN | IsInf | IsFinite | IsNormal)
        || op == AddUIExtended(shirr_scalar::Part::Second)
}

/// Whether `op` takes operands of these types to `to`.
pub fn is_well_typed(op: ScalarOp, operands: &[ScalarType], to: ScalarType) -> bool {
    use ScalarOp::*;
    use ScalarType::{Float, Index, Int};
    let from = operands[0];
    match (op, from, to) {
        (ExtUI | ExtSI, Int(_), Int(_)) | (ExtF, Float(_), Float(_)) => from.width() < to.width(),
        (TruncI, Int(_), Int(_)) | (TruncF, Float(_), Float(_)) => from.width() > to.width(),
        (IndexCast | IndexCastUI, Int(_), Index) | (IndexCast | IndexCastUI, Index, Int(_)) => true,
        (UIToFP | SIToFP, Int(_), Float(_)) | (FPToUI | FPToSI, Float(_), Int(_)) => true,
        (Bitcast, Int(_) | Float(_), Int(_) | Float(_)) => from.width() == to.width(),
        (Select, ..) => operands == [BOOL, to, to],
        (FPowI, Float(_), _) => from == to && matches!(operands[1], Int(_)),
        _ => {
            let takes_floats = (NegF..=MinNumF).contains(&op)
                || (AbsF..=IsNormal).contains(&op)
                || matches!(op, CmpF(_) | SinCos(_));
            !is_cast(op)
                && takes_floats == from.float().is_some()
                && operands.iter().all(|&ty| ty == from)
                && to == if is_test(op) { BOOL } else { from }
        }
    }
}

/// The casts that [`Meaning::Resize`] of `widening` stands for.
pub(super) fn resizes(widening: ScalarOp) -> &'static [ScalarOp] {
    use ScalarOp::*;
    match widening {
        ExtUI => &[ExtUI, TruncI, IndexCastUI],
        ExtSI => &[ExtSI, TruncI, IndexCast],
        _ => &[ExtF, TruncF],
    }
}

impl Term {
    /// The bits of a literal at the type `ty`.
    pub(super) fn literal(&self, ty: ScalarType) -> Option<u128> {
        match (self.word.meaning, ty.float()) {
            (Meaning::Number(value), Some(kind)) => Some(kind.from_f64(value)),
            (Meaning::Number(value), None) => Some(ty.wrap((value as i64).into())),
            (Meaning::Bool(value), _) if ty == BOOL => Some(value.into()),
            (Meaning::OfType(bits), _) => Some(bits(ty)),
            _ => None,
        }
    }

    /// The term's type, unless it takes that of its place.
    fn own_type(&self, algebra: &impl Algebra, bindings: &Bindings) -> Option<ScalarType> {
        let first_of =
            |terms: &[Self]| terms.iter().find_map(|term| term.own_type(algebra, bindings));
        match self.word.meaning {
            Meaning::Value(slot) | Meaning::Constant(slot) => {
                Some(algebra.type_of(bindings[slot]?))
            }
            Meaning::Bool(_) | Meaning::Shorthand(_) => Some(BOOL),
            Meaning::Measure(_) => Some(ScalarType::Int(32)),
            Meaning::Bits => Some(ScalarType::Int(first_of(self.operands)?.width())),
            Meaning::Op(op) if is_test(op) => Some(BOOL),
            Meaning::Op(ScalarOp::Select) => first_of(&self.operands[1..]),
            Meaning::Op(op) if is_cast(op) => None,
            Meaning::Op(_) | Meaning::Like => first_of(self.operands),
            _ => None,
        }
    }

    /// What the term stands for at the type `ty`, unless that makes it ill typed.
    pub fn evaluate<A: Algebra>(
        &self,
        algebra: &mut A,
        bindings: &Bindings,
        ty: ScalarType,
    ) -> Option<A::Value> {
        let own_type = |term: &Self| term.own_type(algebra, bindings);
        let (op, from) = match self.word.meaning {
            Meaning::Value(slot) | Meaning::Constant(slot) => {
                let value = bindings[slot].filter(|&value| algebra.type_of(value) == ty)?;
                return Some(algebra.variable(value));
            }
            Meaning::Number(_) | Meaning::Bool(_) | Meaning::OfType(_) => {
                return Some(algebra.constant(ty, self.literal(ty)?));
            }
            Meaning::Measure(measure) => {
                let amount = measure(own_type(&self.operands[0])?);
                return Some(algebra.constant(ty, ty.wrap(amount.into())));
            }
            Meaning::Like => return self.operands[1].evaluate(algebra, bindings, ty),
            Meaning::Shorthand(term) => {
                let mut inner = Bindings::default();
                for (bound, operand) in inner.iter_mut().zip(self.operands) {
                    *bound = bindings[operand.slot()?];
                }
                return term.evaluate(algebra, &inner, ty);
            }
            Meaning::Named | Meaning::Flagged(_) => return None,
            Meaning::Resize(widening) => {
                let from = own_type(&self.operands[0])?;
                if from == ty && ty.float().is_some() == (widening == ScalarOp::ExtF) {
                    return self.operands[0].evaluate(algebra, bindings, ty);
                }
                (*resizes(widening).iter().find(|&&op| is_well_typed(op, &[from], ty))?, from)
            }
            Meaning::Bits => (ScalarOp::Bitcast, own_type(&self.operands[0])?),
            Meaning::Op(op) if is_cast(op) || is_test(op) => {
                (op, self.operands.iter().find_map(own_type)?)
            }
            Meaning::Op(op) => (op, ty),
        };
        let types = [if op == ScalarOp::Select { BOOL } else { from }, from, from];
        if !is_analysed(from) || !is_well_typed(op, &types[..op.arity()], ty) {
            return None;
        }
        let mut operands = SmallVec::<[A::Value; 3]>::new();
        for (term, ty) in self.operands.iter().zip(types) {
            operands.push(term.evaluate(algebra, bindings, ty)?);
        }
        Some(
            algebra.apply(
                &Operation { op, flags: Flags::NONE, operands: types, result: ty },
                &operands,
            ),
        )
    }

    /// The number of the variable that the term is, if it is one.
    pub fn slot(&self) -> Option<usize> {
        match self.word.meaning {
            Meaning::Value(slot) | Meaning::Constant(slot) => Some(slot),
            _ => None,
        }
    }
}
