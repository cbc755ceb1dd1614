//! Ops of dialects that this crate does not know, which bring their own meaning.

use std::iter::zip;

use shirr_ir::{Module, Op, Type};

use crate::error::{Result, fault};
use crate::machine::{Call, Item};
use crate::tensor::Tensor;

/// The interface by which an op of another dialect runs: it gives the op's results from its
/// operands. A scalar is a tensor of rank 0. List it in [`shirr_ir::OpDef::interfaces`].
pub struct Evaluate(pub fn(&Module, Op, &[Tensor]) -> Result<Vec<Tensor>>);

pub(super) fn execute(evaluate: &Evaluate, call: &Call) -> Result<Vec<Item>> {
    let values = evaluate.0(call.module, call.op, &call.tensors()?)?;
    let types = call.module.results(call.op).map(|result| call.module.ty(result));
    if values.len() != types.len() {
        let (expected, found) = (types.len(), values.len());
        return Err(fault!(Unsupported, "has {expected} results, but evaluates to {found}"));
    }
    let item = |(value, ty): (Tensor, Type)| {
        if value.element_type() != ty.element() || !(ty.is_shaped() || value.shape().is_empty()) {
            return Err(fault!(Unsupported, "has type {ty}, but evaluates to {}", value.ty()));
        }
        Item::of_type(value, ty)
    };
    zip(values, types).map(item).collect()
}

#[cfg(test)]
mod tests {
    use shirr_ir::{Loc, OpDef, OpState};

    use super::*;

    static SEVEN: OpDef = OpDef {
        name: "demo.seven",
        interfaces: &[&Evaluate(|_, _, _| Ok(vec![Tensor::splat(Type::int(8), &[], 7)?]))],
        ..OpDef::EMPTY
    };

    fn outcome(types: &[Type]) -> Result<Option<u128>, String> {
        let mut module = Module::new();
        let op = module.create_op(OpState::new(&SEVEN).results(types.to_vec()), Loc::UNKNOWN);
        let results = crate::evaluate(&module, op, &|_| None).map_err(|error| error.message)?;
        Ok(results[0].as_splat())
    }

    #[test]
    fn results_must_fit_the_op() {
        let (byte, word) = (Type::int(8), Type::int(32));
        assert_eq!(outcome(&[byte]), Ok(Some(7)));
        assert_eq!(outcome(&[byte, byte]).unwrap_err(), "has 2 results, but evaluates to 1");
        assert_eq!(outcome(&[word]).unwrap_err(), "has type i32, but evaluates to tensor<i8>");
    }
}
