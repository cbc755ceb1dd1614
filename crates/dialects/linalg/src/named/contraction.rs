//! Matrix products and other contractions.

use shirr_arith as arith;
use shirr_ir::constraints::MAP_ARRAY;
use shirr_ir::{AffineMap, Attr, AttrDef, Module, Op, OpDef, Result, Value, ensure};

use super::window::{BY_NOTATION, MEMOIZING, Notation};
use super::{Body, CAST, NAMED, named_ops};
use crate::Indexing;
use crate::indexing::{INDEXING_MAPS, Maps, maps_attr, maps_in};
use crate::structured::StructuredDef;

const BY_MAPS: StructuredDef =
    StructuredDef { indexing: |module, op| Indexing::reducing(&maps_of(module, op)) };

/// The attributes of an op whose maps are optional.
macro_rules! maps_defaulting_to {
    ($notation:literal) => {
        &[
            AttrDef::defaulted(INDEXING_MAPS, MAP_ARRAY, || {
                static DEFAULT: std::sync::OnceLock<Attr> = std::sync::OnceLock::new();
                *DEFAULT.get_or_init(|| maps_attr(&Notation($notation).maps(&Default::default())))
            }),
            CAST,
        ]
    };
}

named_ops! { OPS:
    MATMUL "matmul" "Multiplies two matrices, which maps may transpose or broadcast.",
    [BY_MAPS, Body::MultiplyAdd] {
        attrs: maps_defaulting_to!("mnk: mk kn mn"),
        verify: verify_matmul,
        ..NAMED
    }

    BATCH_MATMUL "batch_matmul" "Multiplies each pair of matrices in a batch.",
    [BY_MAPS, Body::MultiplyAdd] {
        attrs: maps_defaulting_to!("bmnk: bmk bkn bmn"),
        verify: verify_batch_matmul,
        ..NAMED
    }

    BATCH_REDUCE_MATMUL "batch_reduce_matmul" "Sums the products of a batch of matrix pairs.",
    [BY_MAPS, Body::MultiplyAdd] {
        attrs: maps_defaulting_to!("bmnk: bmk bkn mn"),
        verify: verify_batch_matmul,
        ..NAMED
    }

    CONTRACT "contract" "Sums products of two inputs over the loops that the destination lacks.",
    [BY_MAPS, Body::MultiplyAdd] {
        attrs: &[AttrDef::required(INDEXING_MAPS, MAP_ARRAY), CAST],
        verify: verify_contract,
        ..NAMED
    }
}

macro_rules! fixed {
    ($($def:ident $name:literal $summary:literal $notation:literal $body:ident $base:ident)*) => {
        named_ops! { FIXED: $(
            $def $name concat!($summary, ", indexed `", $notation, "`."),
            [BY_NOTATION, Notation($notation), Body::$body] { ..$base }
        )* }
    };
}

const PRODUCT: OpDef = OpDef { verify: verify_product, ..MEMOIZING };

fixed! {
    DOT "dot" "The inner product of two vectors" "k: k k _" MultiplyAdd PRODUCT
    MATVEC "matvec" "A matrix times a vector" "mk: mk k m" MultiplyAdd PRODUCT
    VECMAT "vecmat" "A vector times a matrix" "nk: k kn n" MultiplyAdd PRODUCT
    BATCH_MATVEC "batch_matvec" "Matrices times vectors" "bmk: bmk bk bm" MultiplyAdd PRODUCT
    BATCH_VECMAT "batch_vecmat" "Vectors times matrices" "bnk: bk bkn bn" MultiplyAdd PRODUCT
    MMT4D "mmt4d" "A product of tiled matrices" "mnkxyz: mkxz nkyz mnxy" MultiplyAdd PRODUCT
    BATCH_MMT4D "batch_mmt4d" "Products of tiled matrices"
        "bmnkxyz: bmkxz bnkyz bmnxy" MultiplyAdd PRODUCT
    QUANTIZED_MATMUL "quantized_matmul" "A matrix product with zero points"
        "mnk: mk kn _ _ mn" Quantized MEMOIZING
    QUANTIZED_BATCH_MATMUL "quantized_batch_matmul" "Matrix products with zero points"
        "bmnk: bmk bkn _ _ bmn" Quantized MEMOIZING
}

fn maps_of(module: &Module, op: Op) -> Maps {
    maps_in(module.attr(op, INDEXING_MAPS))
}

/// Checks the operand count, and that the body is `out + a * b`, casts aside.
fn verify_product(module: &Module, op: Op) -> Result<()> {
    let counts = [0, 1].map(|port| module.operand_range(op, port).len());
    ensure!(module, op, counts == [2, 1], "expected op with 2 inputs and 1 output");
    (MEMOIZING.verify)(module, op)?;
    let Some(body) = module.body(op) else { return Ok(()) };
    let uncast = |value: Value| {
        let source = |&value: &Value| match module.defining_op(value) {
            Some(cast) if module.parent_block(cast) == Some(body) => {
                <[Value; 1]>::try_from(module.operands(cast)).ok().map(|[source]| source)
            }
            _ => None,
        };
        std::iter::successors(Some(value), source).take(MAX_CASTS).last().unwrap_or(value)
    };
    let operands_of = |value: Value, kinds: [&'static OpDef; 3]| {
        let op = module.defining_op(uncast(value)).filter(|&op| kinds.contains(&module.def(op)))?;
        let [a, b] = <[Value; 2]>::try_from(module.operands(op)).ok()?.map(uncast);
        Some([[a, b], [b, a]])
    };
    let is_product = || {
        let [a, b, out] = module.arguments(body).try_into().ok()?;
        let yielded = *module.operands(module.last_op(body)?).first()?;
        let terms = operands_of(yielded, [&arith::ADDF, &arith::ADDI, &arith::ORI])?;
        let [_, product] = terms.into_iter().find(|terms| terms[0] == out)?;
        Some(operands_of(product, [&arith::MULF, &arith::MULI, &arith::ANDI])?.contains(&[a, b]))
    };
    ensure!(module, op, is_product() == Some(true), "expected add/mul op in the body");
    Ok(())
}

/// Bounds the search through a body that is not yet verified, and so may have cycles.
const MAX_CASTS: usize = 16;

/// The loops of each operand, which must be projected permutations of the same loops.
fn loops_of(module: &Module, op: Op, maps: &[AffineMap]) -> Result<[Vec<usize>; 3]> {
    let Ok(maps) = <[AffineMap; 3]>::try_from(maps) else {
        return Err(module.error(op, "Indexing_map attribute must have 3 affine maps."));
    };
    ensure!(
        module,
        op,
        maps.iter().all(|map| map.is_projected_permutation()),
        "expected indexing maps to be projected permutations"
    );
    Ok(maps.map(|map| map.results().iter().filter_map(|result| result.as_dim()).collect()))
}

/// The loops of each operand as given and by default, unless the maps are the default ones.
fn changed_loops(module: &Module, op: Op) -> Result<Option<[[Vec<usize>; 3]; 2]>> {
    verify_product(module, op)?;
    let default = module.def(op).attr(INDEXING_MAPS).and_then(|attr| Some(attr.default?()));
    if module.attr(op, INDEXING_MAPS) == default {
        return Ok(None);
    }
    let (given, default) = (maps_of(module, op), maps_in(default));
    let loops = default[0].dims();
    ensure!(
        module,
        op,
        given.iter().all(|map| map.dims() == loops),
        "expected each indexing_map to have {loops} dim(s) to match the number of loops"
    );
    Ok(Some([loops_of(module, op, &given)?, loops_of(module, op, &default)?]))
}

fn is_within(given: &[usize], default: &[usize]) -> bool {
    given.iter().all(|position| default.contains(position))
}

fn verify_matmul(module: &Module, op: Op) -> Result<()> {
    let Some([given, default]) = changed_loops(module, op)? else { return Ok(()) };
    for (given, default) in given.iter().zip(&default).take(2) {
        ensure!(module, op, is_within(given, default), "Unexpected dim expression in map result.");
        let is_valid = given.len() == 2 || given == &[2];
        ensure!(module, op, is_valid, "Invalid broadcast requested, should be (d2).");
    }
    Ok(())
}

fn verify_batch_matmul(module: &Module, op: Op) -> Result<()> {
    const BATCH: usize = 0;
    const M: usize = 1;
    const N: usize = 2;
    const K: usize = 3;
    let Some([given, default]) = changed_loops(module, op)? else { return Ok(()) };
    for (given, default) in given.iter().zip(&default).take(2) {
        ensure!(
            module,
            op,
            is_within(given, default),
            "Unexpected result dim expression (outside the set of default result dims)."
        );
        match given[..] {
            [K] | [BATCH | M, K] | [K, N] | [BATCH, _, _] => {}
            [_, _, _] => return Err(module.error(op, "Invalid batch dimension expression.")),
            _ => return Err(module.error(op, "Invalid broadcast requested.")),
        }
    }
    let (found, expected) = (given[2].len(), default[2].len());
    ensure!(module, op, found == expected, "expects {expected} dims, but got ({found}).");
    ensure!(module, op, given[2] == default[2], "Invalid output map result dimension.");
    Ok(())
}

fn verify_contract(module: &Module, op: Op) -> Result<()> {
    verify_product(module, op)?;
    let maps = maps_of(module, op);
    let loops = loops_of(module, op, &maps)?;
    let mut contracts = false;
    for position in 0..maps[2].dims() {
        let fault = match loops.each_ref().map(|loops| loops.contains(&position)) {
            [_, _, true] => continue,
            [true, true, false] => {
                contracts = true;
                continue;
            }
            [false, false, false] => "not used to access any operand",
            _ => "is neither a contracting dim nor of parallel iteration type",
        };
        return Err(module.error(op, format!("iteration space dim at index {position} {fault}")));
    }
    ensure!(module, op, contracts, "'indexing_maps' do not specify a contracting dimension");
    Ok(())
}
