//! Fusion by cost: kernels become one loop nest wherever that saves more bytes than it adds work.
//!
//! Clusters of kernels grow first (`plan`), and each fused body is then built once (`build`), so
//! the time is linear. Named contractions and ops with discardable attributes stay as they are.
//! Every scalar op sees the operands that it saw before, and reductions keep their order.

mod axes;
mod build;
mod cluster;
mod compose;
mod draft;
mod hoist;
mod member;
mod partition;
mod plan;

use crate::cost::CostModel;
use crate::graph::Graph;

/// Fuses the kernels of `graph`, and hoists work out of the loops that only repeat it.
pub fn fuse(graph: &mut Graph, model: &dyn CostModel) {
    let _span = tracing::debug_span!("fuse").entered();
    graph.tidy();
    compose::compose(graph);
    fuse_clusters(graph, model);
    // Hoisted work can join its producers, and the broadcasts that it leaves can join their users.
    if hoist::hoist(graph, model) {
        fuse_clusters(graph, model);
    }
}

fn fuse_clusters(graph: &mut Graph, model: &dyn CostModel) {
    let mut places = vec![0; graph.capacity()];
    graph.order().iter().zip(0..).for_each(|(node, place)| places[node.index()] = place);
    let (axes, clusters) = plan::plan(graph, model);
    clusters.into_iter().for_each(|cluster| build::build(graph, &axes, cluster, &places));
    graph.tidy();
}
