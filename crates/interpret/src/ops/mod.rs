//! What each op does. Operands are found by the positions that MLIR gives them.

mod affine;
mod body;
mod control;
mod foreign;
mod linalg;
mod linalg_ext;
mod memory;
mod pack;
mod scalar;
mod tensor;

pub(crate) use control::branch;
pub use foreign::Evaluate;
pub(crate) use memory::MemoryKey;
use shirr_ir::Traits;

use crate::error::Result;
use crate::machine::{Call, Item, Machine};
use crate::tensor::{Element, Tensor};
use crate::tosa;

/// The results of an op that is not a terminator.
pub(crate) fn execute(machine: &mut Machine, call: Call) -> Result<Vec<Item>> {
    let def = call.module.def(call.op);
    if let Some((op, flags)) = shirr_arith::scalar_op(call.module, call.op) {
        return scalar::execute(&call, op, flags);
    }
    let item = match (def.dialect(), call.mnemonic()) {
        ("func", "constant") => Item::Function(machine.lookup(call.op, call.attr("value"))?),
        ("ub", "poison") => {
            let (ty, poison) = (call.result_type(), Element::undefined(call.op));
            Item::of_type(Tensor::repeat(ty.element(), ty.shape(), poison)?, ty)?
        }
        ("index", "sizeof") => Item::index(64),
        _ if def.has(Traits::CONSTANT) => machine.constant(call.module.result(call.op))?,
        ("builtin", "unrealized_conversion_cast") => return scalar::reinterpret(call),
        ("util", "optimization_barrier") => return Ok(call.items),
        ("util", "unfoldable_constant") if let Some(value) = call.attr("value") => {
            Item::of_type(Tensor::from_attr(call.module, value)?, call.result_type())?
        }
        ("tensor", _) => tensor::execute(machine, call)?,
        ("tosa", _) => return tosa::execute(machine, call),
        ("linalg", _) => return linalg::execute(machine, call),
        ("iree_linalg_ext", _) => return linalg_ext::execute(machine, call),
        ("affine", _) => affine::execute(&call)?,
        ("util", "global.load" | "global.store") => return memory::global(machine, &call),
        ("memref", _) => return memory::memref(&call),
        ("hal" | "iree_tensor_ext", _) => return memory::dispatch(machine, &call),
        _ if let Some(evaluate) = def.interface() => return foreign::execute(evaluate, &call),
        _ => return control::execute(machine, call),
    };
    Ok(vec![item])
}
