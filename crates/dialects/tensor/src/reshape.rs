//! Ops that keep the elements in row-major order and change the type.

use shirr_ir::constraints::{I64_ARRAY, I64_ATTR, INDEX, RANKED_TENSOR, TENSOR, is_array_of};
use shirr_ir::{
    Attr, AttrConstraint, AttrDef, Builder, DYNAMIC, ElementFlow, Module, Names, Op, OpDef,
    OpState, Result, Role, Shape, Size, Sizes, Syntax, Traits, Type, TypeConstraint, Value,
    count_dynamic, ensure, ops, shapes_agree,
};
use smallvec::SmallVec;

use crate::gather::INDEXED_BY_LAST;

/// Consecutive dimensions of an expanded type, which make one of the collapsed type.
pub type Group = SmallVec<[usize; 4]>;

/// A [`Group`] for each dimension of a collapsed type.
pub type Reassociation = SmallVec<[Group; 4]>;

const REASSOCIATION: AttrDef = AttrDef::required(
    "reassociation",
    AttrConstraint::new("Array of 64-bit integer array attributes", |attr| {
        let is_dim = |dim| I64_ATTR.admits(dim).then_some(());
        is_array_of(attr, |group| is_array_of(group, is_dim).then_some(()))
    }),
);

const NUMBERS: TypeConstraint = TypeConstraint::new(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    |ty| ty.is_tensor() && (ty.element().is_int() || ty.element().is_float()),
);

const EXTENTS: TypeConstraint =
    TypeConstraint::new("1D tensor of signless integer or index values", |ty| {
        let element = ty.element();
        ty.is_tensor() && ty.rank() == 1 && (element.is_signless_int() || element.is_index())
    });

const CAST_SYNTAX: Syntax = Syntax::Format("$source attr-dict `:` type($source) `to` type($dest)");

ops! {
    pub(crate) static OPS;

    /// Changes which extents the type states.
    Cast CAST "tensor.cast" (source: one TENSOR) -> (dest: one TENSOR) {
        traits: Traits::PURE,
        syntax: CAST_SYNTAX,
        result_names: Names::Fixed("cast"),
        verify: |module, op| verify_cast(module, op, |from, to| from == to),
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Reads each element's bits as another type of the same width.
    Bitcast BITCAST "tensor.bitcast" (source: one NUMBERS) -> (dest: one NUMBERS) {
        traits: Traits::PURE,
        syntax: CAST_SYNTAX,
        verify: |module, op| verify_cast(module, op, |from, to| from.width() == to.width()),
        interfaces: &[&ElementFlow(|module, op, _| {
            let [from, to] = cast_types(module, op);
            if from.element() == to.element() { Role::Carries(0) } else { Role::Fixed }
        })],
        ..OpDef::EMPTY
    }

    /// Gives the elements a shape that is known at run time.
    Reshape RESHAPE "tensor.reshape"
    (source: one TENSOR, shape: one EXTENTS) -> (result: one TENSOR) {
        traits: Traits::PURE,
        syntax: Syntax::Format(
            "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        ),
        result_names: Names::Fixed("reshape"),
        verify: verify_reshape,
        interfaces: &[&INDEXED_BY_LAST],
        ..OpDef::EMPTY
    }

    /// Merges groups of neighbouring dimensions.
    CollapseShape COLLAPSE_SHAPE "tensor.collapse_shape"
    (source: one RANKED_TENSOR) -> (result: one RANKED_TENSOR) {
        attrs: &[REASSOCIATION],
        traits: Traits::PURE,
        syntax: Syntax::Format(
            "$source $reassociation attr-dict `:` type($source) `into` type($result)",
        ),
        result_names: Names::Fixed("collapsed"),
        verify: |module, op| {
            let [expanded, collapsed] = cast_types(module, op);
            verify_groups(module, op, expanded, collapsed)
        },
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }

    /// Splits each dimension into a group of dimensions.
    ExpandShape EXPAND_SHAPE "tensor.expand_shape"
    (source: one RANKED_TENSOR, output_shape: many INDEX) -> (result: one RANKED_TENSOR) {
        attrs: &[REASSOCIATION, AttrDef::required("static_output_shape", I64_ARRAY)],
        traits: Traits::PURE,
        syntax: Syntax::Format(
            "$source $reassociation
             `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
             attr-dict `:` type($source) `into` type($result)",
        ),
        result_names: Names::Fixed("expanded"),
        verify: verify_expand,
        interfaces: &[&ElementFlow::UNIFORM],
        ..OpDef::EMPTY
    }
}

impl ExpandShape<'_> {
    /// The extents of the result.
    pub fn output_sizes(self) -> Sizes {
        Size::merge(self.module.ints_attr(self.op, "static_output_shape"), self.output_shape())
    }
}

/// The groups of a `tensor.collapse_shape` or `tensor.expand_shape`.
pub fn reassociation(module: &Module, op: Op) -> Reassociation {
    let items = |attr: Option<Attr>| attr.and_then(Attr::as_array).unwrap_or_default().iter();
    let group =
        |&group| items(Some(group)).filter_map(|dim| Some(dim.as_int()? as usize)).collect();
    items(module.attr(op, REASSOCIATION.name)).map(group).collect()
}

/// The `reassociation` attribute for `groups`.
pub fn reassociation_attr(groups: &[Group]) -> Attr {
    let group = |group: &Group| Attr::array(group.iter().map(|&dim| Attr::i64(dim as i64)));
    Attr::array(groups.iter().map(group))
}

/// The groups of consecutive dimensions that have these lengths.
pub fn groups_of(lengths: impl IntoIterator<Item = usize>) -> Reassociation {
    let mut dims = 0..;
    lengths.into_iter().map(|length| dims.by_ref().take(length).collect()).collect()
}

/// The shape that `groups` collapse `shape` to, unless an extent overflows.
pub fn collapsed_shape(shape: &[i64], groups: &[Group]) -> Option<Shape> {
    let extent = |group: &Group| {
        let mut extents = group.iter().map(|&dim| shape[dim]);
        match extents.clone().min() {
            Some(least @ (DYNAMIC | 0)) => Some(least),
            _ => extents.try_fold(1, i64::checked_mul),
        }
    };
    groups.iter().map(extent).collect()
}

/// `source` as a tensor of type `ty`. It inserts nothing if that is its type already.
pub fn cast(b: &mut Builder<'_>, source: Value, ty: Type) -> Value {
    if b.ty(source) == ty {
        source
    } else {
        b.value(OpState::new(&CAST).operand(source).result(ty))
    }
}

/// The elements of `source` in a tensor of type `ty`, whose extents the tensor `shape` holds.
pub fn reshape(b: &mut Builder<'_>, source: Value, shape: Value, ty: Type) -> Value {
    b.value(OpState::new(&RESHAPE).operands(&[source, shape]).result(ty))
}

/// `source` with each of `groups` merged into one dimension.
pub fn collapse_shape(b: &mut Builder<'_>, source: Value, groups: &[Group]) -> Value {
    let ty = b.ty(source);
    let shape = collapsed_shape(ty.shape(), groups).expect("the collapsed extents fit");
    let state = OpState::new(&COLLAPSE_SHAPE).attr(REASSOCIATION.name, reassociation_attr(groups));
    b.value(state.operand(source).result(ty.with_shape(&shape)))
}

/// `source` with each dimension split into one of `groups`, so that the result has `sizes`.
pub fn expand_shape(b: &mut Builder<'_>, source: Value, groups: &[Group], sizes: &[Size]) -> Value {
    let ty = b.ty(source).with_shape(&Size::split(sizes).0);
    let state = OpState::new(&EXPAND_SHAPE).attr(REASSOCIATION.name, reassociation_attr(groups));
    b.value(state.operand(source).sizes("static_output_shape", sizes).result(ty))
}

/// The types of the first operand and of the result.
fn cast_types(module: &Module, op: Op) -> [Type; 2] {
    [module.operands(op)[0], module.result(op)].map(|value| module.ty(value))
}

fn verify_cast(module: &Module, op: Op, converts: fn(Type, Type) -> bool) -> Result<()> {
    let [from, to] = cast_types(module, op);
    ensure!(
        module,
        op,
        converts(from.element(), to.element()) && shapes_agree(from, to),
        "operand type '{from}' and result type '{to}' are cast incompatible"
    );
    Ok(())
}

fn verify_reshape(module: &Module, op: Op) -> Result<()> {
    let [from, to] = cast_types(module, op);
    ensure!(
        module,
        op,
        from.element() == to.element(),
        "element types of source and destination tensor types should be the same"
    );
    if !to.is_ranked_tensor() {
        return Ok(());
    }
    ensure!(
        module,
        op,
        !(from.has_static_shape() && to.has_static_shape())
            || from.element_count() == to.element_count(),
        "source and destination tensor should have the same number of elements"
    );
    let length = module.ty(Reshape { module, op }.shape()).shape()[0];
    ensure!(
        module,
        op,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked tensor type"
    );
    ensure!(
        module,
        op,
        length == to.rank() as i64,
        "length of shape operand differs from the result's tensor rank"
    );
    Ok(())
}

fn verify_expand(module: &Module, op: Op) -> Result<()> {
    let [collapsed, expanded] = cast_types(module, op);
    let extents = module.ints_attr(op, "static_output_shape");
    ensure!(
        module,
        op,
        extents.len() == expanded.rank(),
        "expected number of static shape dims to be equal to the output rank ({}) but found {} \
         inputs instead",
        expanded.rank(),
        extents.len()
    );
    let (dynamic, given) = (count_dynamic(extents), module.operands(op).len() - 1);
    ensure!(
        module,
        op,
        dynamic == given,
        "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has \
         {dynamic} dynamic dims while output_shape has {given} values"
    );
    verify_groups(module, op, expanded, collapsed)
}

fn verify_groups(module: &Module, op: Op, expanded: Type, collapsed: Type) -> Result<()> {
    let groups = reassociation(module, op);
    let (rank, collapsed_rank) = (expanded.rank(), collapsed.rank());
    ensure!(
        module,
        op,
        groups.iter().all(|group| !group.is_empty()),
        "reassociation indices must not be empty"
    );
    ensure!(
        module,
        op,
        rank >= collapsed_rank,
        "expected the expanded type, '{expanded}' to have a higher (or same) rank than the \
         collapsed type, '{collapsed}'."
    );
    ensure!(
        module,
        op,
        groups.len() == collapsed_rank,
        "expected collapsed rank ({collapsed_rank}) to equal the number of reassociation maps ({}).",
        groups.len()
    );
    ensure!(
        module,
        op,
        groups.is_empty() || groups.iter().flatten().copied().eq(0..rank),
        "expected reassociation maps to be valid and contiguous, and to cover {rank} dimensions"
    );
    let shape = collapsed_shape(expanded.shape(), &groups)
        .ok_or_else(|| module.error(op, "has a collapsed extent that overflows"))?;
    for (dim, (&expected, &given)) in shape.iter().zip(collapsed.shape()).enumerate() {
        ensure!(
            module,
            op,
            given == expected || expected != DYNAMIC,
            "expected dimension {dim} of collapsed type to be dynamic since one or more of the \
             corresponding dimensions in the expanded type is dynamic"
        );
        ensure!(
            module,
            op,
            given == expected,
            "expected dimension {dim} of collapsed type to be static value of {expected}"
        );
    }
    ensure!(
        module,
        op,
        expanded.element() == collapsed.element(),
        "expected collapsed type to be '{}', but got '{collapsed}'",
        Type::tensor(&shape, expanded.element())
    );
    Ok(())
}
