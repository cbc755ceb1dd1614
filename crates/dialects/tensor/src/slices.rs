//! Reading and writing strided boxes. [`Slice::of`] gives the box of each of these ops.

use shirr_ir::constraints::{INDEX, RANKED_TENSOR};
use shirr_ir::{
    Builder, ElementFlow, Module, Names, Op, OpDef, OpState, Result, Slice, Syntax, Traits, Type,
    TypeRule, Value, ops,
};

const INSERTION: OpDef = OpDef {
    attrs: Slice::ATTRS,
    traits: Traits::PURE.union(Traits::SEGMENTED_OPERANDS),
    syntax: Syntax::Format(
        "$source `into` $dest ``
         custom<DynamicIndexList>($offsets, $static_offsets)
         custom<DynamicIndexList>($sizes, $static_sizes)
         custom<DynamicIndexList>($strides, $static_strides)
         attr-dict `:` type($source) `into` type($dest)",
    ),
    verify: |module, op| verify_slice(module, op, module.operands(op)[1], module.operands(op)[0]),
    interfaces: &[&ElementFlow::UNIFORM],
    ..OpDef::EMPTY
};

ops! {
    pub(crate) static OPS;

    /// Gives a box within a tensor, perhaps without its dimensions of extent 1.
    ExtractSlice EXTRACT_SLICE "tensor.extract_slice"
    (source: one RANKED_TENSOR, offsets: many INDEX, sizes: many INDEX, strides: many INDEX)
    -> (result: one RANKED_TENSOR) {
        syntax: Syntax::Format(
            "$source ``
             custom<DynamicIndexList>($offsets, $static_offsets)
             custom<DynamicIndexList>($sizes, $static_sizes)
             custom<DynamicIndexList>($strides, $static_strides)
             attr-dict `:` type($source) `to` type($result)",
        ),
        result_names: Names::Fixed("extracted_slice"),
        verify: |module, op| verify_slice(module, op, module.operands(op)[0], module.result(op)),
        ..INSERTION
    }

    /// Gives a tensor with a box replaced.
    InsertSlice INSERT_SLICE "tensor.insert_slice"
    (
        source: one RANKED_TENSOR, dest: one RANKED_TENSOR,
        offsets: many INDEX, sizes: many INDEX, strides: many INDEX,
    ) -> (result: one RANKED_TENSOR) {
        types: &[TypeRule::Same(&["dest", "result"])],
        result_names: Names::Fixed("inserted_slice"),
        ..INSERTION
    }

    /// Writes a box of a tensor that the iterations of an `scf.forall` share.
    ParallelInsertSlice PARALLEL_INSERT_SLICE "tensor.parallel_insert_slice"
    (
        source: one RANKED_TENSOR, dest: one RANKED_TENSOR,
        offsets: many INDEX, sizes: many INDEX, strides: many INDEX,
    ) -> () {
        traits: Traits::SEGMENTED_OPERANDS,
        parents: &["scf.forall.in_parallel"],
        interfaces: &[&ElementFlow::FORWARDING],
        ..INSERTION
    }
}

/// The box `slice` of `source`, with every dimension kept.
pub fn extract_slice(b: &mut Builder<'_>, source: Value, slice: &Slice) -> Value {
    extract_slice_to(b, b.ty(source).with_shape(&slice.shape()), source, slice)
}

/// The box `slice` of `source`, as a tensor of type `ty`, which may drop dimensions of extent 1.
pub fn extract_slice_to(b: &mut Builder<'_>, ty: Type, source: Value, slice: &Slice) -> Value {
    b.value(slice.add_to(OpState::new(&EXTRACT_SLICE).operand(source)).result(ty))
}

/// `dest` with `source` in the box `slice`.
pub fn insert_slice(b: &mut Builder<'_>, source: Value, dest: Value, slice: &Slice) -> Value {
    let state = OpState::new(&INSERT_SLICE).operand(source).operand(dest);
    b.value(slice.add_to(state).result(b.ty(dest)))
}

fn verify_slice(module: &Module, op: Op, whole: Value, part: Value) -> Result<()> {
    let whole = module.ty(whole);
    let slice = Slice::verify(module, op, whole.rank())?;
    slice.verify_part(module, op, whole, module.ty(part))?;
    slice.verify_bounds(module, op, whole.shape())
}
