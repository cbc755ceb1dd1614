//! Rewrites the ops that stock MLIR cannot compile as ops that it can, with the same results.
//!
//! ```
//! use shirr_ir::{Builder, Module, Type};
//! use shirr_linalg::{PACK, PackLayout};
//!
//! let mut module = Module::new();
//! let (root, byte) = (module.root(), Type::int(8));
//! let body = module.body(root).unwrap();
//! let b = &mut Builder::at_end(&mut module, body, Default::default());
//! let [source, dest] = [&[8][..], &[2, 4]].map(|s| shirr_tensor::empty(b, Type::tensor(s, byte), &[]));
//! let layout = PackLayout { inner_dims: [0][..].into(), tiles: [4][..].into(), ..Default::default() };
//! shirr_linalg::pack(b, source, dest, &layout, &[], None);
//!
//! shirr_decompose::run(&mut module, root).unwrap();
//! assert!(module.walk(root).all(|op| !module.is(op, &PACK)));
//! ```

mod buffers;
mod casts;
mod floats;
mod indexed;
mod layouts;
mod softmax;
mod sort;

use shirr_ir::{Builder, Module, Op, OpDef, Result, Value};
use smallvec::SmallVec;

type Values = SmallVec<[Value; 6]>;

/// Builds what replaces an op, and gives the new contents of its destinations.
type Decomposition = fn(&mut Builder<'_>, Op) -> Result<Values>;

/// Whether an op of some kind needs its decomposition.
type Condition = fn(&Module, Op) -> bool;

const ALWAYS: Condition = |_, _| true;

/// An elementwise op on tensors is still there only if it has no rank, and then it has no lowering.
const ON_SCALARS: Condition = |module, op| !module.ty(module.result(op)).is_tensor();

static DECOMPOSITIONS: &[(&OpDef, Condition, Decomposition)] = &[
    (&shirr_linalg::PACK, ALWAYS, layouts::pack),
    (&shirr_linalg::UNPACK, ALWAYS, layouts::unpack),
    (&shirr_linalg::SOFTMAX, ALWAYS, softmax::softmax),
    (&shirr_linalg_ext::SORT, ALWAYS, sort::sort),
    (&shirr_linalg_ext::SCATTER, ALWAYS, indexed::scatter),
    (&shirr_tensor::GATHER, ALWAYS, indexed::tensor_gather),
    (&shirr_tensor::SCATTER, ALWAYS, indexed::tensor_scatter),
    (&shirr_tensor::BITCAST, ALWAYS, casts::bitcast),
    (&shirr_tensor::EXPAND_SHAPE, casts::has_two_unknowns, casts::expand_shape),
    (&shirr_math::ISINF, ON_SCALARS, floats::classify),
    (&shirr_math::ISNORMAL, ON_SCALARS, floats::classify),
    (&shirr_math::CLAMPF, ON_SCALARS, floats::clamp),
];

/// Decomposes every such op inside `root`.
pub fn run(module: &mut Module, root: Op) -> Result<()> {
    let _span = tracing::info_span!("decompose").entered();
    // Stock MLIR would do this too, but on the way it folds `x ^ x` to a constant of dynamic shape.
    shirr_elementwise_to_linalg::run(module, root)?;
    let with_decomposition = |op| {
        let &(_, applies, decompose) = DECOMPOSITIONS.iter().find(|row| module.is(op, row.0))?;
        applies(module, op).then_some((op, decompose))
    };
    let found: Vec<_> = module.walk(root).filter_map(with_decomposition).collect();
    // Inner ops go first, since a decomposition may copy the body that holds them.
    for (op, decompose) in found.into_iter().rev() {
        tracing::debug!(op = module.def(op).name, "decomposed");
        let values = decompose(&mut Builder::before(module, op), op)?;
        let operands = Values::from_slice(module.operands(op));
        module.replace_op(op, values);
        for operand in operands {
            if let Some(empty) = module.defining_op(operand)
                && module.is(empty, &shirr_tensor::EMPTY)
                && !module.is_used(operand)
            {
                module.erase(empty);
            }
        }
    }
    Ok(())
}
