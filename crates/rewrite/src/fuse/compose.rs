//! Fusion through maps that are no walks, such as strides, offsets and windows.
//!
//! The producer is computed at the positions that the consumer reads, by composing the maps.

use shirr_ir::{AffineExpr, AffineMap};
use smallvec::SmallVec;

use super::cluster::MAX_OPS;
use super::draft::Draft;
use super::member::{is_free, open_kernel};
use crate::body::{Kind as InstKind, Ref, Refs};
use crate::cost::count;
use crate::graph::{Graph, NodeId, Users};

/// Fuses the elementwise kernels whose one user reads them through such a map.
pub(super) fn compose(graph: &mut Graph) {
    let mut users = None;
    for position in 0..graph.order().len() {
        let node = graph.order()[position];
        let Some(kernel) = open_kernel(graph, node) else { continue };
        let mut irregular = (0..kernel.ins).filter(|&operand| is_irregular(graph, node, operand));
        if let Some(operand) = irregular
            .find(|&operand| pays(graph, users.get_or_insert_with(|| graph.users()), node, operand))
        {
            graph.journal.applied("fuse-through-map", graph[node].loc);
            substitute(graph, node, operand);
        }
    }
    graph.tidy();
}

fn map_of(graph: &Graph, node: NodeId, operand: usize) -> AffineMap {
    graph.kernel(node).expect("the node is a kernel").maps[operand]
}

fn is_irregular(graph: &Graph, node: NodeId, operand: usize) -> bool {
    let (exprs, shape) =
        (map_of(graph, node, operand).results(), graph[graph[node].inputs[operand]].ty.shape());
    let is_own_loop =
        |dim: usize| exprs[dim].as_dim().is_some() && !exprs[..dim].contains(&exprs[dim]);
    (0..shape.len()).any(|dim| shape[dim] != 1 && !is_own_loop(dim))
}

/// Whether the operand's producer has no other user, and would do no more work inside `node`.
fn pays(graph: &Graph, users: &Users, node: NodeId, operand: usize) -> bool {
    let input = graph[node].inputs[operand];
    let (producer, consumer) =
        (graph.resolve(input), graph.kernel(node).expect("the node is a kernel"));
    let Some(kernel) = open_kernel(graph, producer) else { return false };
    let (body, trips) = (&graph[kernel.body], graph.loop_shape(node));
    let is_sparser = graph[input].ty.has_static_shape()
        && count(&trips) <= count(graph[input].ty.shape())
        && (0..trips.len()).all(|dim| {
            trips[dim] == 1
                || consumer.maps[operand].results().iter().any(|expr| expr.uses_dim(dim))
        });
    users.of(input).len() == 1
        && kernel.outs() == 1
        && kernel.is_elementwise()
        && body.op_count() + graph[consumer.body].op_count() <= MAX_OPS
        && (is_sparser || is_free(body))
}

fn substitute(graph: &mut Graph, node: NodeId, operand: usize) {
    graph.loc = graph[node].loc;
    let mut inputs = graph[node].inputs.clone();
    let producer = graph.resolve(inputs[operand]);
    // An empty tensor takes the operand's place, since it may be what shows a loop's extent.
    let extents = graph.extents(producer);
    inputs[operand] = graph.empty(&extents, graph[producer].ty.element());

    let loops = graph.loop_extents(node);
    let [inner, outer] =
        [producer, node].map(|node| graph.kernel(node).expect("both are kernels").clone());
    let point =
        inner.maps[inner.ins].inverse().expect("it is elementwise").compose(outer.maps[operand]);
    let mut draft = Draft::default();
    let read = |position: usize| {
        let operand = (graph[producer].inputs[position], inner.maps[position]);
        graph[inner.body].reads(position).then(|| draft.remapped(graph, operand, point, &loops))
    };
    let arguments: SmallVec<[Option<Ref>; 4]> = (0..inner.maps.len()).map(read).collect();
    let (ins, captures) = (draft.maps.len() + outer.ins, draft.captures_of(graph, producer));
    draft.body.loc = graph[producer].loc;
    let indices: &[AffineExpr] = point.results();
    let element = draft.body.inline_with(&graph[inner.body], |body, leaf| match leaf {
        InstKind::Argument(position) => arguments[position as usize],
        InstKind::Capture(position) => Some(captures[position as usize]),
        InstKind::Index(dim) => Some(body.affine(indices[dim as usize])),
        _ => None,
    });

    let mut arguments: Refs = inputs
        .iter()
        .zip(&outer.maps)
        .map(|(&input, &map)| draft.operand(graph, input, map))
        .collect();
    arguments[operand] = element[0];
    draft.body.loc = graph.loc;
    let captures = draft.captures_of(graph, node);
    let (yields, reductions) =
        (draft.body.inline(&graph[outer.body], &arguments, &captures), outer.reductions);
    let fused = draft.finish(graph, ins, reductions, &yields);
    graph.replace(node, fused);
}
