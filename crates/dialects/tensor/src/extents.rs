//! Asking for a tensor's rank and extents.

use shirr_ir::constraints::{INDEX, TENSOR};
use shirr_ir::{
    Builder, DYNAMIC, ElementFlow, Names, OpDef, OpState, Role, Size, Sizes, Syntax, Traits, Type,
    TypeConstraint, Value, count_dynamic, ops,
};
use smallvec::SmallVec;

use crate::Empty;

const WITH_DIMENSIONS: TypeConstraint =
    TypeConstraint::new("non-0-ranked or unranked tensor", |ty| {
        ty.is_tensor() && ty.ranked_shape() != Some(&[])
    });

const READS_SHAPE: ElementFlow = ElementFlow(|_, _, _| Role::Shape);

ops! {
    pub(crate) static OPS;

    /// Gives the extent of one dimension.
    Dim DIM "tensor.dim" (source: one WITH_DIMENSIONS, index: one INDEX) -> (result: one INDEX) {
        traits: Traits::PURE,
        syntax: Syntax::Format("attr-dict $source `,` $index `:` type($source)"),
        result_names: Names::Fixed("dim"),
        interfaces: &[&READS_SHAPE],
        ..OpDef::EMPTY
    }

    /// Gives the number of dimensions.
    Rank RANK "tensor.rank" (tensor: one TENSOR) -> (result: one INDEX) {
        traits: Traits::PURE,
        syntax: Syntax::Format("$tensor attr-dict `:` type($tensor)"),
        result_names: Names::Fixed("rank"),
        interfaces: &[&READS_SHAPE],
        ..OpDef::EMPTY
    }
}

impl Dim<'_> {
    /// The dimension, if it is a constant within the source's rank.
    pub fn position(self) -> Option<usize> {
        let position = usize::try_from(self.module.constant(self.index())?.as_int()?).ok()?;
        (position < self.module.ty(self.source()).rank()).then_some(position)
    }
}

/// Inserts a `tensor.dim`, and the constant for its `position`.
pub fn dim(b: &mut Builder<'_>, tensor: Value, position: usize) -> Value {
    let position = shirr_arith::index(b, position as i64);
    b.value(OpState::new(&DIM).operands(&[tensor, position]).result(Type::index()))
}

/// One extent of a ranked tensor. It is static exactly if the type's is.
pub fn size(b: &mut Builder<'_>, tensor: Value, position: usize) -> Size {
    let shape = b.ty(tensor).shape();
    if shape[position] != DYNAMIC {
        return Size::Static(shape[position]);
    }
    Size::Dynamic(match b.defining_op(tensor).and_then(|op| Empty::of(b, op)) {
        Some(empty) => empty.dynamic_sizes()[count_dynamic(&shape[..position])],
        None => dim(b, tensor, position),
    })
}

/// Every extent of a ranked tensor.
pub fn sizes(b: &mut Builder<'_>, tensor: Value) -> Sizes {
    (0..b.ty(tensor).rank()).map(|position| size(b, tensor, position)).collect()
}

/// A value for each dynamic extent of a ranked tensor.
pub fn dynamic_sizes(b: &mut Builder<'_>, tensor: Value) -> SmallVec<[Value; 4]> {
    (0..b.ty(tensor).rank()).filter_map(|position| size(b, tensor, position).value()).collect()
}
