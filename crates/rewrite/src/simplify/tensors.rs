//! Tensor and Linalg ops that do nothing, undo each other or read a value that is at hand.

use shirr_ir::{Builder, DYNAMIC, Module, Op, OpDef, OpState, Shape, Size, Slice, Type, Value};
use shirr_linalg::{self as linalg, Pack, PackLayout, Structured};
use shirr_tensor::{self as tensor, Pad};
use smallvec::smallvec;

use super::{NamedFold, Replacement, defined_by, integer};
use crate::body::is_plain;

pub(super) static FOLDS: &[NamedFold] = &[
    (&tensor::CAST, "same-type", same_type),
    (&tensor::CAST, "cast-of-cast", cast_of_cast),
    (&tensor::BITCAST, "same-type", same_type),
    (&shirr_ir::builtin::UNREALIZED_CONVERSION_CAST, "round-trip-cast", round_trip_cast),
    (&tensor::RANK, "known-rank", known_rank),
    (&tensor::COLLAPSE_SHAPE, "reshape-round-trip", reshape_round_trip),
    (&tensor::EXPAND_SHAPE, "reshape-round-trip", reshape_round_trip),
    (&tensor::COLLAPSE_SHAPE, "compose-reshapes", compose_reshapes),
    (&tensor::EXPAND_SHAPE, "compose-reshapes", compose_reshapes),
    (&tensor::EXTRACT_SLICE, "static-slice", static_slice),
    (&tensor::INSERT_SLICE, "static-slice", static_slice),
    (&tensor::EXTRACT_SLICE, "whole-slice", whole_slice),
    (&tensor::INSERT_SLICE, "whole-slice", whole_slice),
    (&tensor::EXTRACT_SLICE, "slice-round-trip", extract_inserted),
    (&tensor::INSERT_SLICE, "slice-round-trip", insert_extracted),
    (&tensor::EXTRACT, "known-element", known_element),
    (&tensor::PAD, "empty-pad", empty_pad),
    (&tensor::CONCAT, "single-concat", single_concat),
    (&linalg::UNPACK, "unpack-of-pack", unpack_of_pack),
    (&linalg::TRANSPOSE, "transpose-of-transpose", transpose_of_transpose),
    (&linalg::TRANSPOSE, "plain-copy", plain_copy),
    (&linalg::BROADCAST, "plain-copy", plain_copy),
    (&linalg::COPY, "plain-copy", plain_copy),
    (&linalg::GENERIC, "plain-copy", plain_copy),
];

/// `value` as the result of `op`, if it has that type.
fn stand_in(module: &Module, op: Op, value: Value) -> Option<Replacement> {
    (module.ty(value) == module.ty(module.result(op))).then(|| smallvec![value])
}

/// The first operand of the op that defines the first operand of `op`, and that op.
fn through(module: &Module, op: Op, def: &'static OpDef) -> Option<(Value, Op)> {
    let inner = defined_by(module, module.operands(op)[0], def)?;
    Some((module.operands(inner)[0], inner))
}

fn same_type(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    stand_in(b, op, b.operands(op)[0])
}

fn cast_of_cast(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (source, _) = through(b, op, &tensor::CAST)?;
    let [from, middle, to] = [source, b.operands(op)[0], b.result(op)].map(|value| b.ty(value));
    // The middle type may state an extent that neither end does.
    let is_stated = |ty: Type, dim: usize, extent: i64| ty.shape().get(dim) == Some(&extent);
    let mut extents = middle.shape().iter().enumerate();
    let adds_nothing = extents.all(|(dim, &extent)| {
        extent == DYNAMIC || is_stated(from, dim, extent) || is_stated(to, dim, extent)
    });
    let can_cast =
        adds_nothing && shirr_ir::shapes_agree(from, to) && from.encoding() == to.encoding();
    stand_in(b, op, source).or_else(|| can_cast.then(|| smallvec![tensor::cast(b, source, to)]))
}

fn round_trip_cast(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let operands = b.operands(op);
    let inner = operands.first().and_then(|&first| defined_by(b, first, b.def(op)));
    let inner = inner.filter(|&inner| b.results(inner).eq(operands.iter().copied()));
    let mut choices = std::iter::once(operands).chain(inner.map(|inner| b.operands(inner)));
    let types = || b.results(op).map(|result| b.ty(result));
    choices.find(|values| values.iter().map(|&value| b.ty(value)).eq(types())).map(Into::into)
}

fn known_rank(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let rank = b.ty(b.operands(op)[0]).ranked_shape()?.len();
    Some(smallvec![shirr_arith::index(b, rank as i64)])
}

/// With one dynamic extent at most, the number of elements decides it.
fn reshape_round_trip(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let ty = b.ty(b.result(op));
    let is_decided = shirr_ir::count_dynamic(ty.shape()) <= 1 && !ty.shape().contains(&0);
    let inner = [&tensor::COLLAPSE_SHAPE, &tensor::EXPAND_SHAPE]
        .into_iter()
        .find_map(|def| through(b, op, def));
    same_type(b, op).or_else(|| {
        let (source, inner) = inner?;
        let undoes_expansion = b.is(op, &tensor::COLLAPSE_SHAPE)
            && b.is(inner, &tensor::EXPAND_SHAPE)
            && tensor::reassociation(b, op) == tensor::reassociation(b, inner);
        stand_in(b, op, source).filter(|_| is_decided || undoes_expansion)
    })
}

/// Two collapses, or two expansions, are one.
fn compose_reshapes(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (source, inner) = through(b, op, b.def(op))?;
    let (coarse, fine) = if b.is(op, &tensor::COLLAPSE_SHAPE) { (op, inner) } else { (inner, op) };
    let fine = tensor::reassociation(b, fine);
    let coarse = tensor::reassociation(b, coarse);
    let groups = tensor::groups_of(
        coarse.iter().map(|group| group.iter().map(|&dim| fine[dim].len()).sum()),
    );
    let mut state = b.state(op).attr("reassociation", tensor::reassociation_attr(&groups));
    state.operands[0] = source;
    Some(smallvec![b.value(state)])
}

/// Offsets and strides that are constants move into the op. Sizes would change its types.
fn static_slice(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (mut slice, mut changed) = (Slice::of(b, op), false);
    for size in slice.offsets.iter_mut().chain(&mut slice.strides) {
        if let Some(number) =
            size.value().and_then(|value| integer(b, value)).filter(|&number| number >= 0)
        {
            (*size, changed) = (Size::Static(number), true);
        }
    }
    let tensors = &b.operands(op)[..1 + usize::from(b.is(op, &tensor::INSERT_SLICE))];
    if !changed || slice.verify_bounds(b, op, b.ty(*tensors.last()?).shape()).is_err() {
        return None;
    }
    let state =
        tensors.iter().fold(OpState::new(b.def(op)), |state, &tensor| state.operand(tensor));
    let state = slice.add_to(state.attrs(b.discardable_attrs(op))).result(b.ty(b.result(op)));
    Some(smallvec![b.value(state)])
}

fn whole_slice(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let is_dense = Slice::of(b, op).strides.iter().all(|&stride| stride == Size::Static(1));
    same_type(b, op).filter(|_| is_dense && b.ty(b.result(op)).has_static_shape())
}

fn is_same_slice(module: &Module, a: Op, b: Op) -> bool {
    let (a, b) = (Slice::of(module, a), Slice::of(module, b));
    (a.offsets, a.sizes, a.strides) == (b.offsets, b.sizes, b.strides)
}

fn extract_inserted(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (part, insert) = through(b, op, &tensor::INSERT_SLICE)?;
    stand_in(b, op, part).filter(|_| is_same_slice(b, op, insert))
}

fn insert_extracted(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (whole, extract) = through(b, op, &tensor::EXTRACT_SLICE)?;
    stand_in(b, op, whole).filter(|_| whole == b.operands(op)[1] && is_same_slice(b, op, extract))
}

fn known_element(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (&source, indices) = b.operands(op).split_first()?;
    let (ty, producer) = (b.ty(source), b.defining_op(source)?);
    let (def, operands) = (b.def(producer), b.operands(producer));
    if def == &tensor::FROM_ELEMENTS {
        let position =
            indices.iter().zip(ty.shape()).try_fold(0, |position, (&index, &extent)| {
                Some(
                    position * extent
                        + integer(b, index).filter(|index| (0..extent).contains(index))?,
                )
            })?;
        return stand_in(b, op, operands[position as usize]);
    }
    let is_inserted = def == &tensor::INSERT && operands[2..] == *indices;
    if is_inserted || def == &tensor::SPLAT || def == &linalg::FILL {
        return stand_in(b, op, operands[0]);
    }
    let bits = b.constant(source)?.as_bits().filter(|_| is_plain(ty.element()))?;
    Some(smallvec![shirr_arith::from_bits(b, ty.element(), bits)])
}

fn empty_pad(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let pad = Pad::of(b, op)?;
    let is_zero =
        |size: Size| size.value().map_or(size, |value| Size::of(b, value)) == Size::Static(0);
    let adds_nothing = pad.low_sizes().into_iter().chain(pad.high_sizes()).all(is_zero);
    stand_in(b, op, pad.source()).filter(|_| adds_nothing && b.attr(op, "nofold").is_none())
}

fn single_concat(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    same_type(b, op).filter(|_| b.operands(op).len() == 1)
}

/// The sizes must be equal, since an unpack may drop more than the pack added.
fn unpack_of_pack(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (source, pack) = through(b, op, &linalg::PACK)?;
    let is_inverse = PackLayout::of(b, op) == PackLayout::of(b, pack)
        && Pack::of(b, pack)?.inner_tiles() == &b.operands(op)[2..];
    stand_in(b, op, source).filter(|_| is_inverse && b.ty(source).has_static_shape())
}

fn transpose_of_transpose(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (source, inner) = through(b, op, &linalg::TRANSPOSE)?;
    let [first, second] = [inner, op].map(|op| b.ints_attr(op, "permutation"));
    let permutation: Shape = second.iter().map(|&dim| first[dim as usize]).collect();
    let destination = b.operands(op)[1];
    let shape: Shape = permutation.iter().map(|&dim| b.ty(source).shape()[dim as usize]).collect();
    (b.ty(destination).is_tensor() && b.ty(destination).shape() == &shape[..])
        .then(|| smallvec![linalg::transpose(b, source, destination, &permutation)])
}

/// A structured op whose every result is an input, read as it is written.
fn plain_copy(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let structured = Structured::of(b, op).filter(|op| op.indexing().is_parallel())?;
    let (inputs, maps) = (structured.inputs(), structured.maps());
    let results = b.results(op).zip(structured.yielded()).zip(&maps[inputs.len()..]);
    let sources = results.map(|((result, yielded), &map)| {
        let position =
            b.arguments(structured.body()).iter().position(|argument| argument == yielded)?;
        let is_copy = maps[position] == map && map.is_permutation();
        inputs.get(position).copied().filter(|&input| is_copy && b.ty(input) == b.ty(result))
    });
    sources.collect::<Option<_>>().filter(|_| b.is_pure(op))
}
