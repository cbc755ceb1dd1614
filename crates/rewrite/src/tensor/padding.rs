//! Rules that give padded packs and unpacks a cheaper form.

use shirr_ir::{AffineMap, Type};
use shirr_scalar::{IntPredicate, ScalarOp};
use smallvec::smallvec;

use super::{Declined, Outcome, Rule, Saturation, Tag};
use crate::body::{BodyBuilder, Ref};
use crate::graph::{Extent, Ints, Kernel, Kind, NodeId, NodeIds};

pub(super) fn rules() -> [Rule; 2] {
    [
        Rule::on_node("reset-padding", &[Tag::Pack], reset_padding)
            .states("pack(x, p) = select(in bounds, y, p), for any y that unpacks to x")
            .when("the pack has padding, and its elements are signless or floats"),
        Rule::on_node("unpack-is-view", &[Tag::Unpack], unpack_as_view)
            .states("unpack(y) = slice(reshape(y)), without the slice if there is no padding")
            .when("only dimensions of extent 1 move"),
    ]
}

/// Lets a padded layout reach the ops in front of a pack, which may leave anything in the padding.
fn reset_padding(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let Kind::Pack(id) = cx.graph[node].kind else { return Ok(()) };
    let &[source, padding] = cx.graph[node].sources() else { return Ok(()) };
    cx.require_room(source, id)?;
    let layout = cx.graph[id].clone();
    let (plain, packed) = (cx.graph.extents(source), cx.graph.extents(node));
    let (element, index) = (cx.graph[padding].ty, Type::index());

    let mut body = BodyBuilder::new();
    let [mut value, _] = [element; 2].map(|ty| body.argument(ty));
    let mut inputs = NodeIds::from_slice(&[cx.view(source, id), cx.graph.empty(&packed, element)]);
    let mut scalar = |body: &mut BodyBuilder, node: NodeId| match cx
        .graph
        .as_constant(node)
        .and_then(|constant| constant.as_bits())
    {
        Some(bits) => body.constant(cx.graph[node].ty, bits),
        None => {
            inputs.push(node);
            body.capture(cx.graph[node].ty)
        }
    };
    let padding = scalar(&mut body, padding);
    for (number, tile) in layout.tiles.iter().enumerate().filter(|(_, tile)| tile.padded) {
        let [size, extent] = [tile.size, plain[tile.dim]].map(|extent| match extent {
            Extent::Static(extent) => body.constant(index, extent as u128),
            Extent::Symbol(node) => scalar(&mut body, node),
        });
        let position =
            tiled_index(&mut body, layout.position(tile.dim), plain.len() + number, size);
        let is_inside =
            body.scalar(ScalarOp::CmpI(IntPredicate::Ult), &[position, extent], Type::bool());
        value = body.scalar(ScalarOp::Select, &[is_inside, value, padding], element);
    }
    let body = cx.graph.tables.bodies.intern(body.finish(&[value]));
    let maps = smallvec![AffineMap::identity(packed.len()); 2];
    let kernel = cx.graph.intern_kernel(Kernel { maps, ins: 1, reductions: 0, body, named: None });
    let masked = cx.graph.apply(kernel, &inputs);
    cx.offer(node, masked);
    Ok(())
}

/// The position in a dimension whose tiles of `size` elements the loop `outer` counts, and whose
/// tile the loop `inner` runs over.
pub(super) fn tiled_index(body: &mut BodyBuilder, outer: usize, inner: usize, size: Ref) -> Ref {
    let (outer, inner) = (body.index(outer), body.index(inner));
    let start = body.scalar(ScalarOp::MulI, &[outer, size], Type::index());
    body.scalar(ScalarOp::AddI, &[start, inner], Type::index())
}

fn unpack_as_view(cx: &mut Saturation<'_>, node: NodeId) -> Outcome {
    let Kind::Unpack(layout) = cx.graph[node].kind else { return Ok(()) };
    let (layout, source) = (cx.graph[layout].clone(), cx.graph[node].inputs[0]);
    if !layout.keeps_order(cx.graph[source].ty) {
        return Ok(());
    }
    let (extents, packed) = (cx.graph.extents(node), cx.graph.extents(source));
    let mut whole = extents.clone();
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
