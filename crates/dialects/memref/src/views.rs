//! Other views of a buffer, and its extents.

use shirr_ir::constraints::{ANY_MEMREF, INDEX, MEMREF};
use shirr_ir::{
    Attr, AttrData, Module, Names, Op, OpDef, Result, Slice, Syntax, Traits, Type, TypeConstraint,
    ensure, extents_agree, ops, shapes_agree,
};

use crate::strides::{Strides, placement};

const WITH_DIMENSIONS: TypeConstraint = TypeConstraint::new(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    |ty| ty.is_memref() && ty.ranked_shape() != Some(&[]),
);

ops! {
    pub(crate) static OPS;

    /// Gives the extent of one dimension.
    Dim DIM "memref.dim" (source: one WITH_DIMENSIONS, index: one INDEX) -> (result: one INDEX) {
        traits: Traits::PURE,
        syntax: Syntax::Format("attr-dict $source `,` $index `:` type($source)"),
        result_names: Names::Fixed("dim"),
        ..OpDef::EMPTY
    }

    /// Changes which extents and strides the type states.
    Cast CAST "memref.cast" (source: one ANY_MEMREF) -> (dest: one ANY_MEMREF) {
        traits: Traits::PURE,
        syntax: Syntax::Format("$source attr-dict `:` type($source) `to` type($dest)"),
        result_names: Names::Fixed("cast"),
        verify: |module, op| {
            let (from, to) = (module.ty(module.operands(op)[0]), module.ty(module.result(op)));
            ensure!(
                module,
                op,
                can_cast(from, to),
                "operand type '{from}' and result type '{to}' are cast incompatible"
            );
            Ok(())
        },
        ..OpDef::EMPTY
    }

    /// Gives a box within a buffer, which shares its memory.
    SubView SUBVIEW "memref.subview"
    (source: one MEMREF, offsets: many INDEX, sizes: many INDEX, strides: many INDEX)
    -> (result: one MEMREF) {
        attrs: Slice::ATTRS,
        traits: Traits::PURE.union(Traits::SEGMENTED_OPERANDS),
        syntax: Syntax::Format(
            "$source ``
             custom<DynamicIndexList>($offsets, $static_offsets)
             custom<DynamicIndexList>($sizes, $static_sizes)
             custom<DynamicIndexList>($strides, $static_strides)
             attr-dict `:` type($source) `to` type($result)",
        ),
        result_names: Names::Fixed("subview"),
        verify: verify_subview,
        ..OpDef::EMPTY
    }
}

fn can_cast(from: Type, to: Type) -> bool {
    let ((from_layout, from_space), (to_layout, to_space)) = (placement(from), placement(to));
    let layouts_agree = match (from.ranked_shape(), to.ranked_shape()) {
        (Some(_), Some(_)) if from_layout != to_layout => {
            Strides::of(from).zip(Strides::of(to)).is_some_and(|(a, b)| {
                let mut pairs = a.strides.into_iter().zip(b.strides).chain([(a.offset, b.offset)]);
                pairs.all(|(a, b)| extents_agree(a, b))
            })
        }
        (from, to) => from.is_some() || to.is_some(),
    };
    layouts_agree
        && from.element() == to.element()
        && from_space == to_space
        && shapes_agree(from, to)
}

fn verify_subview(module: &Module, op: Op) -> Result<()> {
    let view = SubView { module, op };
    let (whole, part) = (module.ty(view.source()), module.ty(view.result()));
    let slice = Slice::verify(module, op, whole.rank())?;
    ensure!(
        module,
        op,
        placement(whole).1 == placement(part).1,
        "different memory spaces specified for base memref type '{whole}' and subview memref type \
         '{part}'"
    );
    let not_strided = || module.error(op, format_args!("base type '{whole}' is not strided"));
    let expected = Strides::of(whole).ok_or_else(not_strided)?.slice(&slice);
    slice.verify_part(module, op, whole, part)?;

    let fits = Strides::of(part).is_some_and(|given| {
        let mut kept = part.shape().iter().copied().zip(given.strides).peekable();
        let mut dims = slice.shape().into_iter().zip(expected.strides.iter().copied());
        dims.all(|dim| kept.next_if_eq(&dim).is_some() || dim.0 == 1)
            && kept.peek().is_none()
            && given.offset == expected.offset
    });
    ensure!(
        module,
        op,
        fits,
        "expected the layout '{}' or a rank-reduced version. (mismatch of result layout)",
        Attr::new(AttrData::Strided { strides: expected.strides, offset: expected.offset })
    );
    slice.verify_bounds(module, op, whole.shape())
}
