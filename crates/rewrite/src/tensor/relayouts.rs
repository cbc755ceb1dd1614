//! Rules among packs, unpacks and transposes.

use super::{Declined, Outcome, Rule, Saturation, Tag};
use crate::graph::{Extent, Extents, Ints, Kind, Layout, LayoutId, NodeId};

pub(super) fn rules() -> [Rule; 6] {
    [
        Rule::on_node("cancel-relayouts", &[Tag::Pack, Tag::Unpack], cancel)
            .states("unpack(pack(x)) = x; pack(unpack(y)) = y, or a transpose of y")
            .when("the tiles and extents are the same, and the last pack writes no padding"),
        Rule::on_node("invert-unpack", &[Tag::Unpack], invert_unpack)
            .states("if x = unpack(y), then y is x in that layout")
            .when("always; padding that y has stays unread"),
        Rule::on_node("invert-pack", &[Tag::Pack], invert_pack)
            .states("if y = pack(x) or transpose(x), then y is x in that layout")
            .when("the pack writes no padding"),
        Rule::on_node("compose-relayouts", &[Tag::Pack, Tag::Unpack], compose)
            .states("a transpose before or after a pack, unpack or transpose is part of it")
            .when("the transpose mixes no tile with an outer dimension"),
        Rule::on_node("relayout-is-view", &[Tag::Unpack], unpack_as_view)
            .states("unpack(y) = slice(reshape(y)); a pack or transpose is likewise a reshape")
            .when("only dimensions of extent 1 move; a pack writes no padding"),
        Rule::on_node("relayout-of-fill", &[Tag::Pack, Tag::Unpack], relayout_of_fill)
            .states("pack(fill(c)) = fill(c); unpack(fill(c)) = fill(c)")
            .when("any padding value is c"),
    ]
}

/// The layout and source of a pack or unpack node, and whether it is a pack.
fn parts(cx: &Saturation<'_>, node: NodeId) -> Option<(LayoutId, NodeId, bool)> {
    match cx.graph[node].kind {
        Kind::Pack(layout) => Some((layout, cx.graph[node].inputs[0], true)),
        Kind::Unpack(layout) => Some((layout, cx.graph[node].inputs[0], false)),
        _ => None,
    }
}

/// The transposition that turns a tensor in the layout `from` into one in `to`, if there is one.
fn transposition(from: &Layout, to: &Layout) -> Option<Layout> {
    if from.tiles.len() != to.tiles.len() || from.outer.len() != to.outer.len() {
        return None;
    }
    let mut order = Layout::permutation(to.outer.iter().map(|&dim| from.position(dim)));
    for tile in &to.tiles {
        let same =
            from.tiles.iter().position(|other| (other.dim, other.size) == (tile.dim, tile.size));
        order.outer.push(from.outer.len() + same?);
    }
    Some(order)
}

/// The layout of a tensor in `layout` once it is transposed by `turn`, if its tiles stay innermost.
fn transposed(layout: &Layout, turn: &Layout) -> Option<Layout> {
    let rank = layout.outer.len();
    let (outer, inner) = turn.outer.split_at(rank);
    (turn.tiles.is_empty() && inner.iter().all(|&at| at >= rank)).then(|| Layout {
        outer: outer.iter().map(|&at| layout.outer[at]).collect(),
        tiles: inner.iter().map(|&at| layout.tiles[at - rank]).collect(),
    })
}

fn cancel(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let Some((layout, middle, packs)) = parts(cx, node) else { return Ok(()) };
    let inverse = parts(cx, middle).filter(|&(_, _, packed)| packed != packs);
    let Some((first, source, _)) = inverse else { return Ok(()) };
    let Some(turn) = transposition(&cx.graph[first], &cx.graph[layout]) else { return Ok(()) };
    if packs {
        Declined::unless(!cx.graph[layout].is_padded(), "the pack writes its own padding value")?;
        let turn = cx.graph.intern_layout(turn);
        let direct = cx.graph.pack(source, turn, None);
        Declined::unless(cx.graph[direct].ty == cx.graph[node].ty, "the types differ")?;
        cx.offer(node, direct);
    } else if turn.is_identity() {
        let is_same_size = cx.graph.extents(source) == cx.graph.extents(node);
        Declined::unless(is_same_size, "the unpack gives other extents than were packed")?;
        cx.offer(node, source);
        let plain = cx.graph.identity_layout(cx.graph[node].ty.rank());
        cx.join_family(node, source, plain);
    }
    Ok(())
}

fn invert_unpack(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    if let Some((layout, source, _)) = parts(cx, node)
        && cx.views.root(node).is_none()
    {
        cx.adopt_view(node, layout, source);
    }
    Ok(())
}

fn invert_pack(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let Some((layout, source, _)) = parts(cx, node) else { return Ok(()) };
    Declined::unless(!cx.graph[layout].is_padded(), "the pack writes its own padding value")?;
    let view = cx.view(source, layout);
    cx.offer(node, view);
    if cx.graph[layout].tiles.is_empty() {
        cx.join_family(node, source, layout);
    }
    Ok(())
}

/// Families already compose a transpose with an unpadded pack or a transpose after it.
fn compose(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let Some((layout, middle, packs)) = parts(cx, node) else { return Ok(()) };
    let Some((first, source, packed)) = parts(cx, middle) else { return Ok(()) };
    let (before, after) = (&cx.graph[first], &cx.graph[layout]);
    match (before.tiles.is_empty(), after.tiles.is_empty()) {
        (true, false) if !packs => {
            if let Some(whole) = transposed(after, &before.inverse()) {
                let whole = cx.graph.intern_layout(whole);
                cx.offer_view(node, whole, source);
            }
        }
        (true, false) if after.is_padded() => {
            let whole = cx.graph.intern_layout(after.after(before));
            let direct = cx.graph.pack(source, whole, Some(cx.graph[node].inputs[1]));
            cx.offer(node, direct);
        }
        (false, true) if !packed => {
            let whole = cx.graph.intern_layout(before.after(&after.inverse()));
            let direct = cx.convert_from(source, whole, node);
            cx.offer(node, direct);
        }
        (false, true) => {
            if let Some(whole) = transposed(before, after) {
                let padding = whole.is_padded().then(|| cx.graph[middle].inputs[1]);
                let whole = cx.graph.intern_layout(whole);
                let direct = match padding {
                    Some(_) => cx.graph.pack(source, whole, padding),
                    None => cx.view(source, whole),
                };
                cx.offer(node, direct);
            }
        }
        _ => {}
    }
    Ok(())
}

fn unpack_as_view(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let Some((layout, source, _)) = parts(cx, node) else { return Ok(()) };
    let layout = cx.graph[layout].clone();
    if !layout.keeps_order(cx.graph[source].ty) {
        return Ok(());
    }
    let (extents, packed) = (cx.graph.extents(node), cx.graph.extents(source));
    let mut whole: Extents = extents.clone();
    for tile in layout.tiles.iter().filter(|tile| tile.padded) {
        whole[tile.dim] = cx.graph.product(packed[layout.position(tile.dim)], tile.size);
    }
    let is_static = |extents: &[Extent]| extents.iter().all(|extent| extent.symbol().is_none());
    Declined::unless(is_static(&whole) == is_static(&packed), "only the tiles are dynamic")?;
    let mut view = cx.graph.reshape(source, &whole);
    if layout.is_padded() {
        let [offsets, strides] = [0, 1].map(|value| Ints::new(&vec![value; extents.len()]));
        let element = cx.graph[node].ty.element();
        view = cx.graph.add_sized(Kind::Slice { offsets, strides }, &[view], &extents, element);
    }
    cx.offer(node, view);
    Ok(())
}

fn relayout_of_fill(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let fill = parts(cx, node).filter(|&(_, source, _)| cx.graph[source].kind == Kind::Fill);
    let Some((layout, source, packs)) = fill else { return Ok(()) };
    let value = cx.graph[source].inputs[0];
    let is_uniform = !packs || !cx.graph[layout].is_padded() || cx.graph[node].inputs[1] == value;
    Declined::unless(is_uniform, "the padding value is not the one filled in")?;
    let extents = cx.graph.extents(node);
    let direct = cx.graph.fill(value, &extents);
    cx.offer(node, direct);
    Ok(())
}
