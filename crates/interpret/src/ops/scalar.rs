//! The computing ops of `arith`, `math` and `index`, on scalars and on tensors.

use std::iter::zip;

use shirr_scalar::{Flags, Operation, ScalarOp, ScalarType};

use crate::error::{Result, require_shape};
use crate::kernel::{inherited_taint, map, own_taint};
use crate::machine::{Call, Item};
use crate::tensor::{Element, scalar_type};

pub(super) fn execute(call: &Call, op: ScalarOp, flags: Flags) -> Result<Vec<Item>> {
    let compute = |(position, result)| {
        let (op, ty) = (op.result(position), call.module.ty(result));
        match &call.items[..] {
            // A scalar condition picks a whole value, of any type.
            [Item::Scalar(condition), a, b]
                if op == ScalarOp::Select && !condition.taint.is_set() =>
            {
                Ok(if condition.bits == 0 { b } else { a }.clone())
            }
            _ if ty.is_shaped() => {
                let (inputs, result) = (call.tensors()?, scalar_type(ty.element())?);
                let shape = inputs[inputs.len() - 1].shape();
                let mut shaped = inputs.iter().filter(|input| !input.shape().is_empty());
                shaped.try_for_each(|input| require_shape(input.shape(), shape))?;
                Ok(map(ty.element(), shape, &inputs, |p, x| p.apply(op, flags, x, result))?.into())
            }
            _ => on_scalars(call, op, flags, scalar_type(ty)?).map(Item::Scalar),
        }
    };
    call.module.results(call.op).enumerate().map(compute).collect()
}

fn on_scalars(call: &Call, op: ScalarOp, flags: Flags, result: ScalarType) -> Result<Element> {
    let (mut types, mut operands) = ([result; 3], [Element::default(); 3]);
    for (at, item) in call.items.iter().enumerate() {
        (types[at], operands[at]) = (scalar_type(call.operand_type(at))?, item.element()?);
    }
    let taint = inherited_taint(op, operands[0].bits, operands.map(|operand| operand.taint))?;
    let operation = Operation::new(op, flags, &types[..call.items.len()], result);
    Ok(match operation.eval(&operands.map(|operand| operand.bits)) {
        Ok(bits) => Element { bits, taint },
        Err(why) => Element { bits: 0, taint: taint.or(own_taint(why, Some(call.op))?) },
    })
}

/// An `unrealized_conversion_cast`, which has a meaning if it only changes signedness or extents.
pub(super) fn reinterpret(call: Call) -> Result<Vec<Item>> {
    let results = call.module.results(call.op);
    let keeps_bits = |(at, result)| {
        let (from, to) = (call.operand_type(at), call.module.ty(result));
        let same_container =
            from.is_tensor() == to.is_tensor() && from.is_shaped() == to.is_shaped();
        from == to || (same_container && from.element().scalar() == to.element().scalar())
    };
    if results.len() != call.items.len() || !zip(0.., results).all(keeps_bits) {
        return call.unsupported();
    }
    Ok(call.items)
}
