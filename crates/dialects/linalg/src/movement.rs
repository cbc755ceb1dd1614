//! `linalg.transpose` and `linalg.broadcast`, which move elements and compute nothing.

use shirr_ir::constraints::{I64_ARRAY, TENSOR};
use shirr_ir::{
    AffineMap, Attr, AttrDef, Builder, Dict, Module, Names, Op, OpDef, OpState, Parser, Printer,
    RegionDef, Result, Syntax, Traits, Value, ensure, ops,
};

use crate::destination::{SECOND_PORT, parse_ins_outs, print_ins_outs};
use crate::layout::{are_distinct_dims, invert};
use crate::named::{Body, add_region};
use crate::structured::{FLOW, STRUCTURED, StructuredDef, TENSOR_OR_MEMREF};
use crate::{Indexing, named};

/// The fields of structured ops whose result types are not written.
pub(crate) const IMPLIED_RESULTS: OpDef = OpDef {
    regions: &[RegionDef::block("region")],
    traits: Traits::PURE_IF_CONTENTS_ARE,
    ..STRUCTURED
};

ops! {
    pub(crate) static OPS;

    /// Reorders dimensions: the result's dimension `i` is the input's `permutation[i]`.
    Transpose TRANSPOSE "linalg.transpose"
    (input: one TENSOR_OR_MEMREF, init: one TENSOR_OR_MEMREF) -> (results: many TENSOR) {
        attrs: &[AttrDef::required("permutation", I64_ARRAY)],
        syntax: Syntax::Custom { parse, print: print_operands },
        result_names: Names::Fixed("transposed"),
        verify: verify_transpose,
        interfaces: &[
            &StructuredDef { indexing: transpose_indexing },
            &Body::Identity,
            &SECOND_PORT,
            &FLOW,
        ],
        ..IMPLIED_RESULTS
    }

    /// Repeats the input along new dimensions.
    Broadcast BROADCAST "linalg.broadcast"
    (input: one TENSOR_OR_MEMREF, init: one TENSOR_OR_MEMREF) -> (results: many TENSOR) {
        attrs: &[AttrDef::required("dimensions", I64_ARRAY)],
        syntax: Syntax::Custom { parse, print: print_operands },
        result_names: Names::Fixed("broadcasted"),
        verify: verify_broadcast,
        interfaces: &[
            &StructuredDef { indexing: broadcast_indexing },
            &Body::Identity,
            &SECOND_PORT,
            &FLOW,
        ],
        ..IMPLIED_RESULTS
    }
}

impl Transpose<'_> {
    /// For each dimension of the result, the input's that it is.
    pub fn permutation(self) -> &'static [i64] {
        listed_dims(self.module, self.op)
    }
}

impl Broadcast<'_> {
    /// The dimensions of the result that the input lacks.
    pub fn dimensions(self) -> &'static [i64] {
        listed_dims(self.module, self.op)
    }
}

/// Builds a `linalg.transpose` of a tensor.
pub fn transpose(b: &mut Builder<'_>, input: Value, dest: Value, permutation: &[i64]) -> Value {
    build(b, &TRANSPOSE, input, dest, permutation)
}

/// Builds a `linalg.broadcast` of a tensor.
pub fn broadcast(b: &mut Builder<'_>, input: Value, dest: Value, dimensions: &[i64]) -> Value {
    build(b, &BROADCAST, input, dest, dimensions)
}

fn build(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    input: Value,
    dest: Value,
    dims: &[i64],
) -> Value {
    let attrs = Dict::new([(def.attrs[0].name.into(), Attr::int_array(64, dims))]);
    let op = named(b, def, &[input], &[dest], attrs);
    b.result(op)
}

/// The value of the op's one inherent attribute.
pub(crate) fn listed_dims(module: &Module, op: Op) -> &'static [i64] {
    module.ints_attr(op, module.def(op).attrs[0].name)
}

/// The map from `rank` loops to those that are not among `dropped`.
pub(crate) fn without_dims(rank: usize, dropped: &[i64]) -> AffineMap {
    AffineMap::from_dims(rank, (0..rank).filter(|&dim| !dropped.contains(&(dim as i64))))
}

fn transpose_indexing(module: &Module, op: Op) -> Indexing {
    let inverse = invert(listed_dims(module, op));
    let input = AffineMap::from_dims(inverse.len(), inverse.iter().map(|&dim| dim as usize));
    Indexing::parallel(&[input, AffineMap::identity(inverse.len())])
}

fn broadcast_indexing(module: &Module, op: Op) -> Indexing {
    let view = Broadcast { module, op };
    let rank = module.ty(view.init()).rank();
    Indexing::parallel(&[without_dims(rank, view.dimensions()), AffineMap::identity(rank)])
}

/// Reads `ins(..) outs(..)`, the op's list of dimensions if it has one, and other attributes.
pub(crate) fn parse_operands(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    p.attr_dict(state)?;
    let outs = parse_ins_outs(p, state)?;
    state.result_types.extend(outs.into_iter().filter(|ty| ty.is_ranked_tensor()));
    if let Some(list) = state.def.attrs.first() {
        p.expect(list.name)?;
        p.expect("=")?;
        state.set_attr(list.name, Attr::int_array(64, &p.ints()?));
    }
    p.attr_dict(state)
}

pub(crate) fn print_operands(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    print_ins_outs(p, op);
    let list = module.def(op).attrs.first().map(|list| list.name);
    if let Some(name) = list {
        p.str(" ").str(name).str(" = ").ints(module.ints_attr(op, name)).str(" ");
    }
    p.attr_dict(op, list.as_slice());
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    parse_operands(p, state)?;
    add_region(p, state)
}

fn shapes(module: &Module, op: Op) -> [&'static [i64]; 2] {
    [0, 1].map(|position| module.ty(module.operands(op)[position]).shape())
}

fn verify_transpose(module: &Module, op: Op) -> Result<()> {
    let (permutation, [input, init]) = (listed_dims(module, op), shapes(module, op));
    let (size, rank, init_rank) = (permutation.len(), input.len(), init.len());
    ensure!(module, op, are_distinct_dims(permutation, size), "permutation is not valid");
    ensure!(
        module,
        op,
        rank == init_rank,
        "input rank {rank} does not match init rank {init_rank}"
    );
    ensure!(
        module,
        op,
        rank == size,
        "size of permutation {size} does not match the argument rank {rank}"
    );
    for (dim, (&found, &source)) in init.iter().zip(permutation).enumerate() {
        let expected = input[source as usize];
        ensure!(
            module,
            op,
            found == expected,
            "dim(result, {dim}) = {found} doesn't match dim(input, permutation[{dim}]) = {expected}"
        );
    }
    Ok(())
}

fn verify_broadcast(module: &Module, op: Op) -> Result<()> {
    let (added, [input, init]) = (listed_dims(module, op), shapes(module, op));
    let (count, rank, init_rank) = (added.len(), input.len(), init.len());
    ensure!(
        module,
        op,
        rank + count == init_rank,
        "input rank plus added dimensions does not match init rank. input rank: {rank}, \
         dimensions size: {count}, init rank: {init_rank}"
    );
    for (position, dim) in added.iter().enumerate() {
        ensure!(
            module,
            op,
            (0..init_rank as i64).contains(dim),
            "dimension {position} is out of range. expected range: [0, {}], got: {dim}",
            init_rank - 1
        );
    }
    let kept = init.iter().enumerate().filter(|&(dim, _)| !added.contains(&(dim as i64)));
    for ((dim, found), (init_dim, expected)) in input.iter().enumerate().zip(kept) {
        ensure!(
            module,
            op,
            found == expected,
            "input dim {dim} should match init dim {init_dim}. input: {found}, init: {expected}"
        );
    }
    Ok(())
}
