//! Reading and writing slices at coordinates that another tensor holds.

use shirr_ir::constraints::{I64_ARRAY, RANKED_TENSOR, UNIT_ATTR};
use shirr_ir::{
    AttrDef, ElementFlow, Module, Names, Op, OpDef, Result, Role, Shape, Site, Syntax, Traits,
    TypeConstraint, Value, ensure, ops,
};

const COORDINATES: TypeConstraint =
    TypeConstraint::new("ranked tensor of signless integer or index values", |ty| {
        ty.is_ranked_tensor() && (ty.element().is_signless_int() || ty.element().is_index())
    });

const UNIQUE: AttrDef = AttrDef::optional("unique", UNIT_ATTR);

/// For an op that moves elements as its last operand directs.
pub(crate) const INDEXED_BY_LAST: ElementFlow = ElementFlow(|module, op, site| match site {
    Site::Operand(at) if at + 1 == module.operands(op).len() => Role::Number,
    _ => Role::Carries(0),
});

ops! {
    pub(crate) static OPS;

    /// Collects the slices at a list of coordinates.
    Gather GATHER "tensor.gather"
    (source: one RANKED_TENSOR, indices: one COORDINATES) -> (result: one RANKED_TENSOR) {
        attrs: &[AttrDef::required("gather_dims", I64_ARRAY), UNIQUE],
        traits: Traits::PURE,
        syntax: Syntax::Format(
            "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
             attr-dict `:` functional-type(operands, results)",
        ),
        result_names: Names::Fixed("gather"),
        verify: |module, op| {
            let gather = Gather { module, op };
            let (whole, slices) = ((gather.source(), "source"), (gather.result(), "result"));
            verify_coordinates(module, op, whole, gather.indices(), slices)
        },
        interfaces: &[&INDEXED_BY_LAST],
        ..OpDef::EMPTY
    }

    /// Gives a tensor with the slices at a list of distinct coordinates replaced.
    Scatter SCATTER "tensor.scatter"
    (source: one RANKED_TENSOR, dest: one RANKED_TENSOR, indices: one COORDINATES)
    -> (result: one RANKED_TENSOR) {
        attrs: &[AttrDef::required("scatter_dims", I64_ARRAY), UNIQUE],
        traits: Traits::PURE,
        syntax: Syntax::Format(
            "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)`
             (`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
        ),
        result_names: Names::Fixed("scatter"),
        verify: |module, op| {
            let scatter = Scatter { module, op };
            let (whole, slices) = ((scatter.dest(), "dest"), (scatter.source(), "source"));
            verify_coordinates(module, op, whole, scatter.indices(), slices)?;
            let is_unique = module.attr(op, UNIQUE.name).is_some();
            ensure!(module, op, is_unique, "requires 'unique' attribute to be set");
            let [dest, result] = [scatter.dest(), module.result(op)].map(|value| module.ty(value));
            let agrees = dest.element() == result.element() && shirr_ir::shapes_agree(dest, result);
            ensure!(module, op, agrees, "expected a result of type '{dest}', got '{result}'");
            Ok(())
        },
        interfaces: &[&INDEXED_BY_LAST],
        ..OpDef::EMPTY
    }
}

/// Checks that `slices` holds a slice of `whole` for each coordinate. Both come with their names.
fn verify_coordinates(
    module: &Module,
    op: Op,
    (whole, whole_name): (Value, &str),
    indices: Value,
    (slices, slices_name): (Value, &str),
) -> Result<()> {
    let name = module.def(op).attrs[0].name;
    let dims = module.ints_attr(op, name);
    let (whole, slices) = (module.ty(whole), module.ty(slices));
    let rank = whole.rank();
    ensure!(module, op, !dims.is_empty(), "{name} must be non-empty");
    ensure!(module, op, dims.len() <= rank, "{name} overflow {whole_name} rank");
    let Some(batch) = module.ty(indices).shape().strip_suffix(&[dims.len() as i64]) else {
        let message = format!("{name} length must match the size of last dimension of indices");
        return Err(module.error(op, message));
    };
    for &dim in dims {
        ensure!(module, op, dim >= 0, "{name} value must be non-negative");
        ensure!(
            module,
            op,
            dim < rank as i64,
            "{name} value must be smaller than {whole_name} rank"
        );
    }
    ensure!(
        module,
        op,
        dims.is_sorted_by(|a, b| a < b),
        "{name} values must be strictly increasing"
    );

    let [full, reduced] = [Some(1), None].map(|indexed| {
        let extent = |(dim, &extent)| dims.binary_search(&dim).map_or(Some(extent), |_| indexed);
        let slice = (0..).zip(whole.shape()).filter_map(extent);
        whole.with_shape(&batch.iter().copied().chain(slice).collect::<Shape>())
    });
    ensure!(
        module,
        op,
        slices == full || slices == reduced,
        "{slices_name} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' \
         (got: '{slices}')"
    );
    Ok(())
}
