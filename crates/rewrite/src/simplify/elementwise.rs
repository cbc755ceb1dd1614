//! What scalar rules cannot say about elementwise ops: poison, whole-tensor choices, dense data.

use shirr_ir::{Builder, Elements, Op, OpDef, OpState, Type, Value};
use shirr_scalar::{Operation, ScalarOp};
use smallvec::{SmallVec, smallvec};

use super::{Fold, Replacement, defined_by, integer};
use crate::body::arithmetic;

/// The most lanes that are folded here. Larger tensors are left to [`crate::fold`] and its budget.
const MAX_LANES: u64 = 4096;

pub(super) static FOLDS: &[(&str, Fold)] = &[
    ("poison-operand", poison_operand),
    ("select-whole-value", select_whole),
    ("fold-dense", fold_dense),
];

pub(super) fn applies_to(def: &OpDef) -> bool {
    def.interface::<ScalarOp>().is_some()
}

fn poison_operand(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let operands = b.operands(op);
    let at =
        operands.iter().position(|&value| defined_by(b, value, &shirr_ub::POISON).is_some())?;
    if b.is(op, &shirr_arith::SELECT) && at > 0 {
        return Some(smallvec![operands[3 - at]]);
    }
    let poison: OpState = b.state(b.defining_op(operands[at])?);
    let results = b.results(op).map(|result| {
        let result_types = smallvec![b.ty(result)];
        b.value(OpState { result_types, ..poison.clone() })
    });
    Some(results.collect())
}

/// A select with one condition for a whole tensor, or of values that are not numbers.
fn select_whole(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let &[condition, if_true, if_false] = b.operands(op) else { return None };
    if !b.is(op, &shirr_arith::SELECT)
        || b.ty(condition) != Type::bool()
        || b.ty(if_true).scalar().is_some()
    {
        return None;
    }
    let chosen = match (integer(b, condition), negated(b, condition)) {
        _ if if_true == if_false => if_true,
        (Some(truth), _) => [if_true, if_false][usize::from(truth == 0)],
        (_, opposite) => shirr_arith::select(b, opposite?, if_false, if_true),
    };
    Some(smallvec![chosen])
}

/// The value that `condition` is the negation of.
fn negated(b: &Builder<'_>, condition: Value) -> Option<Value> {
    let operands = b.operands(defined_by(b, condition, &shirr_arith::XORI)?);
    (integer(b, operands[1]) == Some(1)).then_some(operands[0])
}

/// Unlike [`crate::fold`], this takes vectors and ops with two results.
fn fold_dense(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let attrs: SmallVec<[_; 3]> =
        b.operands(op).iter().map(|&value| b.constant(value)).collect::<Option<_>>()?;
    let (scalar, flags) =
        arithmetic(b, op).filter(|_| attrs.iter().any(|attr| attr.as_bits().is_none()))?;
    let types: SmallVec<[_; 2]> = b.results(op).map(|result| b.ty(result)).collect();
    let count = types[0].element_count().filter(|&count| count <= MAX_LANES)? as usize;
    let operands: SmallVec<[_; 3]> =
        attrs.iter().map(|&attr| b.elements(attr)).collect::<Option<_>>()?;
    let operand_types: SmallVec<[_; 3]> =
        operands.iter().map(|data| data.ty.element().scalar()).collect::<Option<_>>()?;
    let mut results = SmallVec::<[_; 2]>::new();
    for (position, &ty) in types.iter().enumerate() {
        let operation =
            Operation::new(scalar.result(position), flags, &operand_types, ty.element().scalar()?);
        let (stride, mut bytes) = (Elements::stride(ty.element())?, Vec::new());
        for lane in 0..count {
            let bits = [0, 1, 2].map(|at| {
                operands.get(at).map_or(0, |data| data.bits(lane) & operand_types[at].mask())
            });
            bytes.extend_from_slice(&operation.eval(&bits).ok()?.to_le_bytes()[..stride]);
        }
        results.push(b.dense(ty, bytes));
    }
    Some(results.into_iter().map(|attr| shirr_arith::constant(b, attr)).collect())
}
