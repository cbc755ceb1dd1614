//! Making tensors from nothing, or from scalars.

use shirr_ir::constraints::{ANY, INDEX, RANKED_TENSOR, STATIC_TENSOR};
use shirr_ir::{
    Builder, Diagnostic, ElementFlow, Module, Names, Op, OpDef, OpState, Parser, Printer, Region,
    RegionDef, Result, Size, Syntax, Traits, Type, TypeRule, Value, ensure, ops,
    verify_dynamic_sizes,
};

use crate::dynamic_sizes;

ops! {
    pub(crate) static OPS;

    /// Gives a tensor whose elements are unspecified.
    Empty EMPTY "tensor.empty" (dynamic_sizes: many INDEX) -> (result: one RANKED_TENSOR) {
        traits: Traits::PURE,
        syntax: Syntax::Format("`(` $dynamic_sizes `)` attr-dict `:` type($result)"),
        verify: verify_extents,
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Gives a tensor whose elements all equal a scalar.
    Splat SPLAT "tensor.splat"
    (input: one ANY, dynamic_sizes: many INDEX) -> (result: one RANKED_TENSOR) {
        traits: Traits::PURE,
        types: &[TypeRule::Derived {
            from: "result",
            to: "input",
            derive: Type::element,
            description: "operand type matches element type of result",
        }],
        syntax: Syntax::Format("$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($result)"),
        result_names: Names::Fixed("splat"),
        verify: verify_extents,
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Gives a tensor of the operands, in row-major order.
    FromElements FROM_ELEMENTS "tensor.from_elements"
    (elements: many ANY) -> (result: one STATIC_TENSOR) {
        traits: Traits::PURE,
        syntax: Syntax::Custom { parse: parse_elements, print: print_elements },
        result_names: Names::Fixed("from_elements"),
        verify: verify_elements,
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Gives a tensor whose elements its region computes from their indices.
    Generate GENERATE "tensor.generate" (dynamic_sizes: many INDEX) -> (result: one RANKED_TENSOR) {
        regions: &[RegionDef::block("body")],
        traits: Traits::PURE_IF_CONTENTS_ARE,
        syntax: Syntax::Format("$dynamic_sizes $body attr-dict `:` type($result)"),
        result_names: Names::Fixed("generated"),
        implicit_terminator: Some(&YIELD),
        verify: verify_extents,
        verify_regions: Some(verify_generator),
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Ends the region of a `tensor.generate` or `tensor.pad` with an element.
    Yield YIELD "tensor.yield" (value: one ANY) -> () {
        traits: Traits::PURE.union(Traits::TERMINATOR),
        parents: &["tensor.generate", "tensor.pad"],
        syntax: Syntax::Format("$value attr-dict `:` type($value)"),
        ..OpDef::EMPTY
    }
}

/// A tensor of type `ty`, with a value for each of its dynamic extents.
pub fn empty(b: &mut Builder<'_>, ty: Type, dynamic_sizes: &[Value]) -> Value {
    b.value(OpState::new(&EMPTY).operands(dynamic_sizes).result(ty))
}

/// An empty tensor of the given sizes.
pub fn empty_of(b: &mut Builder<'_>, sizes: &[Size], element: Type) -> Value {
    let (shape, values) = Size::split(sizes);
    empty(b, Type::tensor(&shape, element), &values)
}

/// An empty tensor with the shape and encoding of the ranked tensor `like`.
pub fn empty_like(b: &mut Builder<'_>, like: Value, element: Type) -> Value {
    let sizes = dynamic_sizes(b, like);
    empty(b, b.ty(like).with_element(element), &sizes)
}

/// A tensor of type `ty` that holds `scalar` everywhere.
pub fn splat(b: &mut Builder<'_>, scalar: Value, ty: Type, dynamic_sizes: &[Value]) -> Value {
    b.value(OpState::new(&SPLAT).operand(scalar).operands(dynamic_sizes).result(ty))
}

/// A tensor of type `ty` that holds `elements`.
pub fn from_elements(b: &mut Builder<'_>, ty: Type, elements: &[Value]) -> Value {
    b.value(OpState::new(&FROM_ELEMENTS).operands(elements).result(ty))
}

/// A tensor of type `ty`, whose elements `element` builds from their indices.
pub fn generate(
    b: &mut Builder<'_>,
    ty: Type,
    dynamic_sizes: &[Value],
    element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) -> Value {
    let region = generator(b, ty.rank(), element);
    b.value(OpState::new(&GENERATE).operands(dynamic_sizes).region(region).result(ty))
}

/// A region from `rank` indices to an element.
pub(crate) fn generator(
    b: &mut Builder<'_>,
    rank: usize,
    element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) -> Region {
    b.region(std::iter::repeat_n(Type::index(), rank), |b, indices| {
        let value = element(b, indices);
        b.op(OpState::new(&YIELD).operand(value));
    })
}

/// The value that ends the region of a `tensor.generate` or `tensor.pad`.
pub(crate) fn yielded(module: &Module, op: Op) -> Option<Value> {
    Some(Yield::of(module, module.last_op(module.body(op)?)?)?.value())
}

/// Checks the last port, which gives the result's dynamic extents.
fn verify_extents(module: &Module, op: Op) -> Result<()> {
    let sizes = module.operand_group(op, module.def(op).operands.len() - 1);
    verify_dynamic_sizes(module, op, module.ty(module.result(op)), sizes)
}

fn verify_generator(module: &Module, op: Op) -> Result<()> {
    let ty = module.ty(module.result(op));
    let arguments = module.arguments(module.body(op).expect("the region is checked"));
    let are_indices = arguments.iter().all(|&argument| module.ty(argument).is_index());
    ensure!(module, op, are_indices, "all body arguments must be index");
    ensure!(
        module,
        op,
        arguments.len() == ty.rank(),
        "must have one body argument per input dimension"
    );
    ensure!(
        module,
        op,
        yielded(module, op).is_some_and(|value| module.ty(value) == ty.element()),
        "body must be terminated with a `yield` operation of the tensor element type"
    );
    Ok(())
}

fn parse_elements(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let elements = p.operands()?;
    p.attr_dict(state)?;
    p.expect(":")?;
    let ty = p.ty()?;
    if let Some(count) = ty.element_count().filter(|&count| count != elements.len() as u64) {
        let message = format!(
            "custom op 'tensor.from_elements' number of operands and types do not match: got {} \
             operands and {count} types",
            elements.len()
        );
        return Err(Diagnostic::new(p.op_loc(), message));
    }
    state.result_types.push(ty);
    p.add_operands_of(state, &elements, ty.element())
}

fn print_elements(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    p.str(" ").values(module.operands(op)).attr_dict(op, &[]);
    p.str(" : ").types_of(module.results(op));
}

fn verify_elements(module: &Module, op: Op) -> Result<()> {
    let (ty, elements) = (module.ty(module.result(op)), module.operands(op));
    let fits = ty.element_count() == Some(elements.len() as u64)
        && elements.iter().all(|&element| module.ty(element) == ty.element());
    ensure!(module, op, fits, "failed to verify that operand types match result element type");
    Ok(())
}
