//! `arith.constant`.

use std::fmt::Write;

use shirr_ir::constraints::{ANY, ELEMENTS_ATTR, TYPED_ATTR};
use shirr_ir::{
    Attr, AttrData, AttrDef, ElementFlow, Module, Names, Op, OpDef, Result, Syntax, Traits,
    TypeData, TypeRule, ensure, ops,
};

ops! {
    pub(crate) static OPS;

    /// Gives a number, or a tensor or vector of numbers.
    Constant CONSTANT "arith.constant" () -> (result: one ANY) {
        attrs: &[AttrDef::required("value", TYPED_ATTR)],
        traits: Traits::PURE.union(Traits::CONSTANT),
        types: &[TypeRule::Same(&["value", "result"])],
        syntax: Syntax::Format("attr-dict $value"),
        result_names: Names::With(name),
        verify,
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }
}

impl Constant<'_> {
    /// The attribute that the result equals.
    pub fn value(self) -> Attr {
        self.module.attr(self.op, "value").expect("a verified constant has a value")
    }
}

/// `%true`, `%c1` for an index, `%c1_i32`, or `%cst`.
fn name(module: &Module, op: Op, _: usize, name: &mut String) {
    let written = match (Constant { module, op }).value().data() {
        AttrData::Int { ty, value } if ty.is_bool() => write!(name, "{}", *value != 0),
        AttrData::Int { ty, value } if ty.is_index() => write!(name, "c{value}"),
        AttrData::Int { ty, value } => write!(name, "c{value}_i{}", ty.width().unwrap_or(0)),
        AttrData::BigInt { ty, value } => write!(name, "c{value}_{ty}"),
        _ => name.write_str("cst"),
    };
    written.expect("writing to a string succeeds");
}

fn verify(module: &Module, op: Op) -> Result<()> {
    let (value, ty) = (Constant { module, op }.value(), module.ty(module.result(op)));
    ensure!(
        module,
        op,
        !ty.is_int() || ty.is_signless_int(),
        "integer return type must be signless"
    );
    let is_number = matches!(
        value.data(),
        AttrData::Int { .. } | AttrData::BigInt { .. } | AttrData::Float { .. }
    );
    ensure!(
        module,
        op,
        is_number || ELEMENTS_ATTR.admits(value),
        "value must be an integer, float, or elements attribute"
    );
    let is_scalable = matches!(ty.data(), TypeData::Vector { scalable: 1.., .. });
    ensure!(
        module,
        op,
        !is_scalable || value.as_bits().is_some(),
        "initializing scalable vectors with elements attribute is not supported unless it's a \
         vector splat"
    );
    Ok(())
}
