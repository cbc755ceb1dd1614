//! Reading and writing single elements.

use shirr_ir::constraints::{ANY, INDEX, RANKED_TENSOR};
use shirr_ir::{
    Builder, ElementFlow, Names, OpDef, OpState, Syntax, Traits, Type, TypeRule, Value, ensure, ops,
};

ops! {
    pub(crate) static OPS;

    /// Reads one element.
    Extract EXTRACT "tensor.extract"
    (tensor: one RANKED_TENSOR, indices: many INDEX) -> (result: one ANY) {
        traits: Traits::PURE.union(Traits::MAY_TRAP),
        types: &[TypeRule::Derived {
            from: "tensor",
            to: "result",
            derive: Type::element,
            description: "result type matches element type of tensor",
        }],
        syntax: Syntax::Format("$tensor `[` $indices `]` attr-dict `:` type($tensor)"),
        result_names: Names::Fixed("extracted"),
        verify: |module, op| {
            let extract = Extract { module, op };
            let complete = extract.indices().len() == module.ty(extract.tensor()).rank();
            ensure!(module, op, complete, "incorrect number of indices for extract_element");
            Ok(())
        },
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Gives a tensor with one element replaced.
    Insert INSERT "tensor.insert"
    (scalar: one ANY, dest: one RANKED_TENSOR, indices: many INDEX) -> (result: one RANKED_TENSOR) {
        traits: Traits::PURE,
        types: &[
            TypeRule::Same(&["dest", "result"]),
            TypeRule::Derived {
                from: "dest",
                to: "scalar",
                derive: Type::element,
                description: "scalar type matches element type of dest",
            },
        ],
        syntax: Syntax::Format("$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"),
        result_names: Names::Fixed("inserted"),
        verify: |module, op| {
            let insert = Insert { module, op };
            let complete = insert.indices().len() == module.ty(insert.dest()).rank();
            ensure!(module, op, complete, "incorrect number of indices");
            Ok(())
        },
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }
}

/// The element of `tensor` at `indices`.
pub fn extract(b: &mut Builder<'_>, tensor: Value, indices: &[Value]) -> Value {
    b.value(OpState::new(&EXTRACT).operand(tensor).operands(indices).result(b.ty(tensor).element()))
}

/// `dest` with `scalar` at `indices`.
pub fn insert(b: &mut Builder<'_>, scalar: Value, dest: Value, indices: &[Value]) -> Value {
    b.value(OpState::new(&INSERT).operands(&[scalar, dest]).operands(indices).result(b.ty(dest)))
}
