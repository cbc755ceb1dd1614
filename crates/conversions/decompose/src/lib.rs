//! Rewrites the ops that stock MLIR cannot bufferize as ops that it can, with the same results.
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
mod indexed;
mod layouts;
mod softmax;
mod sort;

use shirr_ir::{Builder, Module, Op, OpDef, Result, Value};
use smallvec::SmallVec;

type Values = SmallVec<[Value; 6]>;

/// Builds what replaces an op, and gives the new contents of its destinations.
type Decomposition = fn(&mut Builder<'_>, Op) -> Result<Values>;

static DECOMPOSITIONS: &[(&OpDef, Decomposition)] = &[
    (&shirr_linalg::PACK, layouts::pack),
    (&shirr_linalg::UNPACK, layouts::unpack),
    (&shirr_linalg::SOFTMAX, softmax::softmax),
    (&shirr_linalg_ext::SORT, sort::sort),
    (&shirr_linalg_ext::SCATTER, indexed::scatter),
    (&shirr_tensor::GATHER, indexed::tensor_gather),
    (&shirr_tensor::SCATTER, indexed::tensor_scatter),
    (&shirr_tensor::BITCAST, layouts::bitcast),
];

/// Decomposes every such op inside `root`.
pub fn run(module: &mut Module, root: Op) -> Result<()> {
    let _span = tracing::info_span!("decompose").entered();
    let with_decomposition = |op| {
        let &(_, decompose) = DECOMPOSITIONS.iter().find(|row| module.is(op, row.0))?;
        Some((op, decompose))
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
