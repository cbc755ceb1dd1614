//! Rules that carry a layout through reshapes, pads, slices and concatenations.

use shirr_ir::Shape;
use smallvec::SmallVec;

use super::{Declined, Offer, Outcome, Port, Rule, Saturation, Tag};
use crate::graph::{
    Dims, Extent, Ints, Kind, Layout, LayoutId, NodeId, NodeIds, Tile, reshape_groups,
};

pub(super) fn rules() -> [Rule; 4] {
    [
        Rule::on_layout("layout-through-reshape", &[Tag::Reshape], through_reshape)
            .states("pack(reshape(x)) = reshape(pack'(x))")
            .when("merged dimensions stay together, and a tile divides the innermost of them"),
        Rule::on_layout("layout-through-pad", &[Tag::Pad], through_window)
            .states("pack(pad(x)) = pad'(pack(x))")
            .when("a tiled dimension is padded by whole tiles"),
        Rule::on_layout("layout-through-slice", &[Tag::Slice], through_window)
            .states("pack(slice(x)) = slice'(pack(x))")
            .when("a tiled dimension is cut between tiles"),
        Rule::on_layout("layout-through-concat", &[Tag::Concat], through_window)
            .states("pack(concat(x, y)) = concat'(pack(x), pack(y))")
            .when("a tiled dimension is joined between tiles"),
    ]
}

fn through_reshape(cx: &mut Saturation<'_>, offer: Offer) -> Outcome {
    let (node, source) = (offer.node, cx.graph[offer.node].inputs[0]);
    let (from, to) = (cx.graph.extents(source), cx.graph.extents(node));
    let given = &cx.graph[offer.layout];
    let (inner, outer) = match offer.port {
        Port::Input(_) => (offer.layout, cx.graph.intern_layout(reshaped(given, &from, &to)?)),
        Port::Result(_) => (cx.graph.intern_layout(reshaped(given, &to, &from)?), offer.layout),
    };
    offer_over_views(cx, node, Kind::Reshape, inner, outer)
}

/// The layout of a tensor with the extents `to` that stores its elements in the same order as
/// `layout` stores those of its reshape to the extents `from`.
fn reshaped(layout: &Layout, from: &[Extent], to: &[Extent]) -> Result<Layout, Declined> {
    let wide = |extents: &[Extent], dims: std::ops::Range<usize>| -> Dims {
        dims.filter(|&dim| extents[dim] != Extent::Static(1)).collect()
    };
    let stored: Dims =
        layout.outer.iter().copied().filter(|&dim| from[dim] != Extent::Static(1)).collect();
    let mut groups = reshape_groups(from, to);
    Declined::unless(!groups.is_empty(), "the reshape has a side of rank 0")?;
    for [old, _] in &groups {
        let dims = wide(from, old.clone());
        let is_together = dims.len() < 2 || stored.windows(dims.len()).any(|run| *run == *dims);
        Declined::unless(is_together, "the layout separates dimensions that the reshape merges")?;
    }
    let mut tiles = SmallVec::new();
    for &tile in &layout.tiles {
        let group = groups.iter().find(|[old, _]| old.contains(&tile.dim));
        let [old, new] = group.expect("the groups cover all dimensions").clone();
        let (old, new) = (wide(from, old), wide(to, new));
        let (true, Some(&dim)) = (old.last() == Some(&tile.dim), new.last()) else {
            return Err(Declined("the tile is not on the innermost of the merged dimensions"));
        };
        let divides = match (to[dim], tile.size) {
            _ if old.len() == 1 && new.len() == 1 => true,
            _ if tile.padded => false,
            (Extent::Static(extent), Extent::Static(size)) => extent % size == 0,
            _ => new.len() == 1,
        };
        Declined::unless(divides, "the tile does not divide the reshaped dimension")?;
        tiles.push(Tile { dim, ..tile });
    }
    groups.sort_by_key(|[old, _]| {
        layout.position(*wide(from, old.clone()).first().unwrap_or(&old.start))
    });
    Ok(Layout { outer: groups.into_iter().flat_map(|[_, new]| new).collect(), tiles })
}

/// Pads, slices and concatenations keep the rank, and so the layout.
fn through_window(cx: &mut Saturation<'_>, offer: Offer) -> Outcome {
    let node = offer.node;
    let layout = cx.graph[offer.layout].clone();
    let (before, after) = (cx.graph.extents(cx.graph[node].inputs[0]), cx.graph.extents(node));
    let changes = |dim: usize| match cx.graph[node].kind {
        Kind::Pad { low, high } => low[dim] != 0 || high[dim] != 0,
        Kind::Slice { offsets, .. } => offsets[dim] != 0 || before[dim] != after[dim],
        kind => kind == Kind::Concat(dim as u32),
    };
    // The number of elements in a step along each outer dimension that the op changes.
    let mut steps = Shape::from_elem(1, layout.outer.len());
    for tile in layout.tiles.iter().filter(|tile| changes(tile.dim)) {
        let size = tile.size.in_type();
        let tensors =
            cx.graph[node].sources().iter().chain([&node]).map(|&value| cx.graph[value].ty);
        let mut extents = tensors.filter_map(|ty| ty.shape().get(tile.dim));
        let is_whole = |&count: &i64| count >= 0 && size > 0 && count % size == 0;
        let is_aligned = extents.all(is_whole)
            && match cx.graph[node].kind {
                Kind::Pad { low, .. } => is_whole(&low[tile.dim]),
                Kind::Slice { offsets, strides } => {
                    is_whole(&offsets[tile.dim]) && strides[tile.dim] == 1
                }
                _ => true,
            };
        Declined::unless(is_aligned, "the op would split a tile")?;
        steps[tile.dim] = size;
    }
    let packed = |values: &[i64], steps: &[i64], in_tiles| {
        let outer = layout.outer.iter().map(|&dim| values[dim] / steps.get(dim).unwrap_or(&1));
        Ints::new(&outer.chain(layout.tiles.iter().map(|_| in_tiles)).collect::<Shape>())
    };
    let kind = match cx.graph[node].kind {
        Kind::Pad { low, high } => {
            Kind::Pad { low: packed(&low, &steps, 0), high: packed(&high, &steps, 0) }
        }
        Kind::Slice { offsets, strides } => {
            Kind::Slice { offsets: packed(&offsets, &steps, 0), strides: packed(&strides, &[], 1) }
        }
        Kind::Concat(dim) => Kind::Concat(layout.position(dim as usize) as u32),
        _ => return Ok(()),
    };
    offer_over_views(cx, node, kind, offer.layout, offer.layout)
}

/// Offers a node of the kind `kind`, on the sources of `node` in the layout `inner`, as `node` in
/// the layout `outer`.
fn offer_over_views(
    cx: &mut Saturation<'_>,
    node: NodeId,
    kind: Kind,
    inner: LayoutId,
    outer: LayoutId,
) -> Outcome {
    let mut sources = NodeIds::from_slice(cx.graph[node].sources());
    let tensors = sources.iter().take_while(|&&source| cx.graph[source].ty.is_tensor()).count();
    cx.require_room(node, outer)?;
    sources[..tensors].iter().try_for_each(|&source| cx.require_room(source, inner))?;
    sources[..tensors].iter_mut().for_each(|source| *source = cx.view(*source, inner));
    let extents = cx.graph.extents_in(node, outer);
    let packed = cx.graph.add_sized(kind, &sources, &extents, cx.graph[node].ty.element());
    let packed = cx.graph.with_attrs_of(packed, node);
    cx.offer_view(node, outer, packed);
    Ok(())
}
