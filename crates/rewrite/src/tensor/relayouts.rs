//! Rules among packs, unpacks and transposes.

use super::absorb::is_between_kernels;
use super::{Declined, Outcome, Rule, Saturation, Tag};
use crate::graph::{Kind, Layout, LayoutId, NodeId};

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
        Rule::on_node("compose-pack", &[Tag::Pack], compose_pack)
            .states("transpose(pack(transpose(x))) = pack'(x)")
            .when("the last transpose mixes no tile with an outer dimension"),
        Rule::on_node("compose-unpack", &[Tag::Pack, Tag::Unpack], compose_unpack)
            .states("transpose(unpack(transpose(y))) = unpack'(y)")
            .when("the first transpose mixes no tile with an outer dimension"),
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
    let exact = parts(cx, node).filter(|&(layout, ..)| !cx.graph[layout].is_padded());
    let Some((layout, source, _)) = exact else { return Ok(()) };
    let is_transpose = cx.graph[layout].tiles.is_empty();
    // Fusion leaves nothing of such a transpose, so moving it would only grow the e-graph.
    if is_transpose && cx.fuses && is_between_kernels(cx, node) {
        cx.join_family_quietly(node, source, layout);
        return Ok(());
    }
    let view = cx.view(source, layout);
    cx.offer(node, view);
    if is_transpose {
        cx.join_family(node, source, layout);
    }
    Ok(())
}

/// A transpose of a pack, or a padded pack of a transpose. Families compose the other pairs.
fn compose_pack(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let Some((last, middle, _)) = parts(cx, node) else { return Ok(()) };
    let (pack, layout) = match cx.graph[middle].kind {
        _ if cx.graph[last].is_padded() => (node, last),
        Kind::Pack(first) if !cx.graph[first].tiles.is_empty() => {
            let Some(whole) = transposed(&cx.graph[first], &cx.graph[last]) else { return Ok(()) };
            (middle, cx.graph.intern_layout(whole))
        }
        _ => return Ok(()),
    };
    let (source, layout) = cx.normalise(cx.graph[pack].inputs[0], layout);
    let direct = match *cx.graph[pack].sources() {
        [_, padding] => cx.graph.pack(source, layout, Some(padding)),
        _ => cx.view(source, layout),
    };
    cx.offer(node, direct);
    Ok(())
}

/// An unpack with transposes before it, after it, or both.
fn compose_unpack(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let unpack = cx.views.root(node).map_or(node, |(root, _)| root);
    let Some((layout, source, false)) = parts(cx, unpack) else { return Ok(()) };
    let earlier = cx.views.root(source).and_then(|(root, turn)| {
        Some((transposed(&cx.graph[layout], &cx.graph[turn].inverse())?, root))
    });
    match earlier.map(|(layout, source)| (cx.graph.intern_layout(layout), source)) {
        Some((layout, source)) if unpack == node => cx.offer_view(node, layout, source),
        None if unpack == node => {}
        earlier => {
            let (layout, source) = earlier.unwrap_or((layout, source));
            let layout = cx.layout_for_member(node, layout);
            let direct = cx.convert_from(source, layout, node);
            cx.offer(node, direct);
        }
    }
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
