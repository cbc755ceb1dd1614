//! Making relayouts vanish into the indexing maps of neighbouring kernels.
//!
//! An unpadded relayout is a reshape, a transpose and a reshape, so fusion can absorb any of them,
//! even as one more result of its producer. When fusion follows, extraction prices that and
//! [`dissolve_relayouts`] hands them over. Otherwise a rule absorbs the transposes.

use shirr_ir::AffineMap;
use smallvec::SmallVec;

use super::kernels::{Variant, offer_variant};
use super::{Offer, Outcome, Port, Rule, Saturation, Tag};
use crate::cost::count;
use crate::graph::{Extents, Graph, Kernel, Kind, Layout, LayoutId, NodeId};

pub(super) fn rules() -> [Rule; 1] {
    [Rule::on_layout("absorb-relayout", &[Tag::Kernel], absorb_transposes)
        .states("a pack, unpack or transpose next to a kernel is part of its indexing maps")
        .when("there is no padding; tiles are static, and are absorbed only if fusion follows")]
}

/// Offers a kernel that reads what its operands are transposes of, and writes the offered layout.
fn absorb_transposes(cx: &mut Saturation<'_>, offer: Offer) -> Outcome {
    let Some(kernel) = cx.graph.kernel(offer.node) else { return Ok(()) };
    if cx.fuses
        || !offer.is_seed
        || kernel.is_named_contraction()
        || !cx.graph[offer.layout].tiles.is_empty()
    {
        return Ok(());
    }
    let mut kernel = Kernel { named: None, ..kernel.clone() };
    let mut layouts = SmallVec::<[LayoutId; 4]>::new();
    for (position, map) in kernel.maps.iter_mut().enumerate() {
        let is_written = position >= kernel.ins;
        let layout = match cx.views.root(cx.graph[offer.node].inputs[position]) {
            _ if is_written && offer.port == Port::Result(position - kernel.ins) => {
                cx.graph[offer.layout].clone()
            }
            Some((_, turn)) if !is_written => cx.graph[turn].inverse(),
            _ => Layout::permutation(0..map.results().len()),
        };
        *map = AffineMap::new(map.dims(), 0, layout.outer.iter().map(|&dim| map.results()[dim]));
        layouts.push(cx.graph.intern_layout(layout));
    }
    if layouts.iter().all(|&layout| cx.graph[layout].is_identity()) {
        return Ok(());
    }
    let kernel = cx.graph.intern_kernel(kernel);
    offer_variant(cx, offer.node, &Variant { kernel, layouts })
}

/// Whether `id` is a pack, unpack or transpose that indexing maps can express.
pub(super) fn is_absorbable(graph: &Graph, id: NodeId) -> bool {
    let (Kind::Pack(layout) | Kind::Unpack(layout)) = graph[id].kind else { return false };
    let layout = &graph[layout];
    !layout.is_padded()
        && layout.dynamic_tiles().next().is_none()
        && graph[id].attrs.entries().is_empty()
}

/// Whether the op that computes `value` could write it in any order.
pub(super) fn is_elementwise(graph: &Graph, value: NodeId) -> bool {
    graph.kernel(graph.producer(value).0).is_some_and(Kernel::is_elementwise)
}

/// Whether `user` reads each element of its input at `position` once, and could do so in any order.
pub(super) fn reads_once(graph: &Graph, user: NodeId, position: usize) -> bool {
    graph.kernel(user).is_some_and(|kernel| {
        let input = graph[graph[user].inputs[position]].ty;
        position < kernel.ins
            && (kernel.reductions == 0 || kernel.ins == 1)
            && (kernel.maps[position].is_permutation()
                || count(input.shape()) == count(&graph.loop_shape(user)))
    })
}

/// Whether the transpose `id` has only elementwise kernels and other transposes around it.
pub(super) fn is_between_kernels(cx: &Saturation<'_>, id: NodeId) -> bool {
    let (graph, source) = (&*cx.graph, cx.graph[id].inputs[0]);
    let absorbs = |&user: &NodeId| match graph[user].kind {
        Kind::Pack(layout) => graph[layout].tiles.is_empty() && is_absorbable(graph, user),
        _ => graph.kernel(user).is_some_and(Kernel::is_elementwise),
    };
    is_absorbable(graph, id)
        && is_elementwise(graph, cx.views.root(source).map_or(source, |(root, _)| root))
        && cx.users.of(id).iter().all(absorbs)
}

/// Turns each relayout that a neighbour can absorb into reshapes and a copying kernel.
pub(crate) fn dissolve_relayouts(graph: &mut Graph) {
    if !graph.order().iter().any(|&id| is_absorbable(graph, id)) {
        return;
    }
    let order = graph.order().to_vec();
    // Whether some user needs a value in memory just as it is.
    let mut is_stored = vec![false; graph.capacity()];
    for &user in order.iter().rev() {
        let is_reshape = graph[user].kind == Kind::Reshape;
        let is_relayout = is_absorbable(graph, user);
        for (position, input) in graph[user].inputs.iter().enumerate() {
            is_stored[input.index()] |= match is_reshape {
                true => is_stored[user.index()],
                false => !is_relayout && !reads_once(graph, user, position),
            };
        }
    }
    for id in order {
        if !is_absorbable(graph, id) {
            continue;
        }
        let mut source = graph.resolve(graph[id].inputs[0]);
        while graph[source].kind == Kind::Reshape {
            source = graph.resolve(graph[source].inputs[0]);
        }
        if is_elementwise(graph, source) || !is_stored[id.index()] {
            graph.loc = graph[id].loc;
            let copy = as_copy(graph, id);
            graph.replace(id, copy);
        }
    }
    graph.tidy();
}

/// An absorbable relayout as a kernel between reshapes.
fn as_copy(graph: &mut Graph, id: NodeId) -> NodeId {
    let source = graph[id].inputs[0];
    let (layout, packed) = match graph[id].kind {
        Kind::Pack(layout) => (layout, id),
        Kind::Unpack(layout) => (layout, source),
        _ => unreachable!("only relayouts are absorbable"),
    };
    let result = graph.extents(id);
    if graph[layout].keeps_order(graph[packed].ty) {
        return graph.reshape(source, &result);
    }
    let split = Layout::permutation(graph[layout].split_positions());
    let (packs, packed, from_split) = (packed == id, graph.extents(packed), split.inverse().outer);
    let split_extents: Extents = from_split.iter().map(|&dim| packed[dim]).collect();
    if packs {
        let source = graph.reshape(source, &split_extents);
        return graph.copy(source, AffineMap::from_dims(packed.len(), from_split), &result);
    }
    let copy = graph.copy(source, AffineMap::from_dims(packed.len(), split.outer), &split_extents);
    graph.reshape(copy, &result)
}
