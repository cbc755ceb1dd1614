//! Making a tensor larger: padding and concatenation.

use shirr_ir::constraints::{I64_ARRAY, I64_ATTR, INDEX, RANKED_TENSOR, UNIT_ATTR};
use shirr_ir::{
    Attr, AttrDef, Builder, DYNAMIC, ElementFlow, Module, Names, Op, OpDef, OpState, RegionDef,
    Result, Shape, Size, Sizes, Syntax, Traits, Type, Value, ensure, extents_agree, ops,
    verify_sizes,
};

use crate::YIELD;
use crate::create::{generator, yielded};

ops! {
    pub(crate) static OPS;

    /// Surrounds a tensor with elements that its region computes.
    Pad PAD "tensor.pad"
    (source: one RANKED_TENSOR, low: many INDEX, high: many INDEX) -> (result: one RANKED_TENSOR) {
        attrs: &[
            AttrDef::required("static_low", I64_ARRAY),
            AttrDef::required("static_high", I64_ARRAY),
            AttrDef::optional("nofold", UNIT_ATTR),
        ],
        regions: &[RegionDef::block("region")],
        traits: Traits::PURE.union(Traits::SEGMENTED_OPERANDS),
        syntax: Syntax::Format(
            "$source (`nofold` $nofold^)?
             `low` `` custom<DynamicIndexList>($low, $static_low)
             `high` `` custom<DynamicIndexList>($high, $static_high)
             $region attr-dict `:` type($source) `to` type($result)",
        ),
        result_names: Names::Fixed("padded"),
        implicit_terminator: Some(&YIELD),
        verify: verify_pad,
        verify_regions: Some(verify_padding),
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Joins tensors along one dimension.
    Concat CONCAT "tensor.concat" (inputs: many RANKED_TENSOR) -> (result: one RANKED_TENSOR) {
        attrs: &[AttrDef::required("dim", I64_ATTR)],
        traits: Traits::PURE,
        syntax: Syntax::Format(
            "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
        ),
        result_names: Names::Fixed("concat"),
        verify: verify_concat,
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }
}

impl Pad<'_> {
    /// How many elements go before the source, along each dimension.
    pub fn low_sizes(self) -> Sizes {
        Size::merge(self.module.ints_attr(self.op, "static_low"), self.low())
    }

    /// How many elements go after the source, along each dimension.
    pub fn high_sizes(self) -> Sizes {
        Size::merge(self.module.ints_attr(self.op, "static_high"), self.high())
    }

    /// The padding, if it is one value throughout: a constant, or a value from outside the region.
    pub fn uniform_padding(self) -> Option<Value> {
        let Self { module, op } = self;
        yielded(module, op).filter(|&value| {
            module.defining_block(value) != module.body(op) || module.constant(value).is_some()
        })
    }
}

impl Concat<'_> {
    /// The dimension along which the inputs are joined.
    pub fn dim(self) -> usize {
        self.module.attr(self.op, "dim").and_then(Attr::as_int).unwrap_or(0) as usize
    }
}

/// `source` with `low` and `high` copies of the scalar `padding` around each dimension.
pub fn pad(
    b: &mut Builder<'_>,
    source: Value,
    low: &[Size],
    high: &[Size],
    padding: Value,
) -> Value {
    let ty = padded_type(b.ty(source), &Size::split(low).0, &Size::split(high).0);
    pad_to(b, ty.expect("the padded extents are valid"), source, low, high, padding)
}

/// Like [`pad`], with the result's type given.
pub fn pad_to(
    b: &mut Builder<'_>,
    ty: Type,
    source: Value,
    low: &[Size],
    high: &[Size],
    padding: Value,
) -> Value {
    let region = generator(b, ty.rank(), |_, _| padding);
    let state = OpState::new(&PAD).operand(source).sizes("static_low", low);
    b.value(state.sizes("static_high", high).region(region).result(ty))
}

/// `inputs` joined along `dim`, in a tensor of type `ty`.
pub fn concat(b: &mut Builder<'_>, ty: Type, dim: usize, inputs: &[Value]) -> Value {
    b.value(OpState::new(&CONCAT).attr("dim", Attr::i64(dim as i64)).operands(inputs).result(ty))
}

/// The sum of extents, which is dynamic if any is; none if it is negative or overflows.
fn total(extents: impl Iterator<Item = i64> + Clone) -> Option<i64> {
    if extents.clone().any(|extent| extent == DYNAMIC) {
        return Some(DYNAMIC);
    }
    i64::try_from(extents.map(i128::from).sum::<i128>()).ok().filter(|&sum| sum >= 0)
}

/// The type of a padded tensor, unless an extent is negative or overflows.
pub fn padded_type(source: Type, low: &[i64], high: &[i64]) -> Option<Type> {
    let extent = |(dim, &extent): (usize, &i64)| total([low[dim], extent, high[dim]].into_iter());
    let shape = source.shape().iter().enumerate().map(extent).collect::<Option<Shape>>()?;
    Some(Type::tensor(&shape, source.element()))
}

fn verify_pad(module: &Module, op: Op) -> Result<()> {
    let pad = Pad { module, op };
    let (source, ty) = (module.ty(pad.source()), module.ty(pad.result()));
    let (low, high) = (module.ints_attr(op, "static_low"), module.ints_attr(op, "static_high"));
    verify_sizes(module, op, "low padding", source.rank(), low, pad.low())?;
    verify_sizes(module, op, "high padding", source.rank(), high, pad.high())?;
    let inferred = padded_type(source, low, high)
        .ok_or_else(|| module.error(op, "has a padded extent that is negative or overflows"))?;
    let fits = |(&given, &inferred)| given == inferred || inferred == DYNAMIC;
    ensure!(
        module,
        op,
        ty.rank() == inferred.rank() && ty.shape().iter().zip(inferred.shape()).all(fits),
        "specified type '{ty}' does not match the inferred type '{inferred}'"
    );
    Ok(())
}

fn verify_padding(module: &Module, op: Op) -> Result<()> {
    let ty = module.ty(module.result(op));
    let arguments = module.arguments(module.body(op).expect("the region is checked"));
    let rank = ty.rank();
    ensure!(module, op, arguments.len() == rank, "expected the block to have {rank} arguments");
    for (number, &argument) in (1..).zip(arguments) {
        let is_index = module.ty(argument).is_index();
        ensure!(module, op, is_index, "expected block argument {number} to be an index");
    }
    ensure!(
        module,
        op,
        yielded(module, op).is_some_and(|value| module.ty(value) == ty.element()),
        "expected yield type to match shape element type"
    );
    Ok(())
}

fn verify_concat(module: &Module, op: Op) -> Result<()> {
    let concat = Concat { module, op };
    let (ty, dim) = (module.ty(concat.result()), concat.dim());
    let inputs = concat.inputs().iter().map(|&input| module.ty(input));
    ensure!(module, op, inputs.len() > 0, "requires at least one input");
    ensure!(
        module,
        op,
        inputs.clone().all(|input| input.rank() == ty.rank()),
        "rank of concatenated inputs must match result rank"
    );
    ensure!(
        module,
        op,
        inputs.clone().all(|input| input.element() == ty.element()),
        "inputs and result element type must match"
    );
    ensure!(module, op, dim < ty.rank(), "concatenation dim must be less than the tensor rank");

    let mut shape = Shape::new();
    for at in 0..ty.rank() {
        let extents = inputs.clone().map(|input| input.shape()[at]);
        let known = extents.clone().max().unwrap_or(DYNAMIC);
        ensure!(
            module,
            op,
            at == dim || extents.clone().all(|extent| extents_agree(extent, known)),
            "static concatenation size mismatch along non-concatenated dimension {at}"
        );
        let extent = if at == dim { total(extents) } else { Some(known) };
        shape.push(extent.ok_or_else(|| module.error(op, "has an extent that overflows"))?);
    }
    ensure!(
        module,
        op,
        shape.iter().zip(ty.shape()).all(|(&a, &b)| extents_agree(a, b)),
        "result type '{ty}' does not match inferred shape '{}' static sizes",
        ty.with_shape(&shape)
    );
    Ok(())
}
