//! Casts between narrow elements and their storage, on scalars, tensors and constants.

use shirr_arith::{EXTUI, TRUNCI};
use shirr_ir::{
    AffineMap, Attr, AttrData, Builder, Elements, Module, Op, Traits, Type, Value, ValueDef,
};
use shirr_linalg::Indexing;
use smallvec::{SmallVec, smallvec};

use super::storage_type;

/// The key of a resource whose data the printer left out.
const ELIDED: &str = "__elided__";

/// A builder for the first place at which `value` can be used.
pub(super) fn after_definition(module: &mut Module, value: Value) -> Builder<'_> {
    match module.value_def(value) {
        ValueDef::Result(op, _) => Builder::after(module, op),
        ValueDef::Argument(block, _) => {
            let loc = module.block_owner(block).map(|owner| module.loc(owner));
            Builder::at_start(module, block, loc.unwrap_or_default())
        }
        ValueDef::Placeholder => unreachable!("a verified module has no placeholder"),
    }
}

/// Gives `value` the type `wide`, and its users a truncation of it, which `b` inserts.
pub(super) fn widen_in_place(b: &mut Builder<'_>, value: Value, wide: Type) {
    if b.is_used(value) {
        let narrow = shirr_arith::cast(b, &TRUNCI, value, b.ty(value));
        let truncation = b.defining_op(narrow).expect("it was just made");
        b.replace_uses(value, narrow);
        b.set_operand(truncation, 0, value);
    }
    b.set_type(value, wide);
}

/// A generic that truncates the elements of the stored `inputs` to `narrow`, computes on them, and
/// stores the result zero-extended. All have one type.
pub(super) fn lanewise(
    b: &mut Builder<'_>,
    inputs: &[Value],
    narrow: Type,
    compute: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) -> Value {
    let ty = b.ty(inputs[0]);
    let out = shirr_tensor::empty_like(b, inputs[0], ty.element());
    let maps: SmallVec<[_; 4]> = smallvec![AffineMap::identity(ty.rank()); inputs.len() + 1];
    let op = shirr_linalg::generic(b, inputs, &[out], Indexing::parallel(&maps), |b, elements| {
        let truncate = |&element| shirr_arith::cast(b, &TRUNCI, element, narrow);
        let lanes: SmallVec<[Value; 2]> = elements[..inputs.len()].iter().map(truncate).collect();
        let result = compute(b, &lanes);
        [shirr_arith::cast(b, &EXTUI, result, ty.element())]
    });
    b.result(op)
}

/// The attribute of a constant op.
pub(super) fn value_of(module: &Module, op: Op) -> Option<Attr> {
    module.def(op).has(Traits::CONSTANT).then(|| module.constant(module.result(op)))?
}

/// False if `op` is a constant that [`stored_constant`] cannot read.
pub(super) fn can_store_value(module: &Module, op: Op) -> bool {
    value_of(module, op).is_none_or(|value| match value.data() {
        AttrData::Sparse { values, .. } => module.has_elements(*values),
        AttrData::Resource { key, .. } if key.as_str() == ELIDED => true,
        _ => module.has_elements(value),
    })
}

/// A constant of an illegal type, zero-extended. A splat or sparse constant stays one.
pub(super) fn stored_constant(module: &Module, constant: Attr) -> Option<Attr> {
    let narrow = constant.ty()?;
    let ty = storage_type(narrow)?;
    if let Some(bits) = constant.as_bits() {
        return Some(Attr::splat(ty, bits));
    }
    Some(match (constant.data(), module.elements(constant)) {
        (&AttrData::Sparse { indices, values, .. }, _) => {
            Attr::new(AttrData::Sparse { ty, indices, values: stored_constant(module, values)? })
        }
        (&AttrData::Resource { key, .. }, None) => Attr::new(AttrData::Resource { ty, key }),
        (_, elements) => {
            let (from, to) = (Elements::stride(narrow.element())?, Elements::stride(ty.element())?);
            let top_mask = u8::MAX >> (from as u32 * 8 - narrow.element().width()?);
            let source = elements?.bytes;
            let mut bytes = vec![0; source.len() / from * to];
            for (stored, element) in bytes.chunks_mut(to).zip(source.chunks(from)) {
                stored[..from].copy_from_slice(element);
                stored[from - 1] &= top_mask;
            }
            module.dense(ty, bytes)
        }
    })
}
