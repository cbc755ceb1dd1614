//! Constant folding of whole subgraphs through the interpreter, bit for bit.
//!
//! `select` decides from types alone what to fold, so no weight is decoded in vain. `island` then
//! runs each connected subgraph, and stores only the values that the rest of the program uses.

mod island;
mod limits;
mod ops;
mod select;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shirr_ir::{Attr, AttrData, Module, Type};

use crate::graph::{Graph, Kind, NodeId, Users};
use island::Island;
pub use ops::fold_ops;

/// With fewer bytes to compute than this, starting threads costs more than it saves.
const MIN_PARALLEL_BYTES: u64 = 1 << 20;

/// Replaces what can be computed now by constants, whose data goes into `module`.
///
/// Whatever traps or gives poison stays, and so does whatever would make the file much larger.
pub fn fold(graph: &mut Graph, module: &Module) {
    let _span = tracing::debug_span!("fold").entered();
    graph.tidy();
    retype_reshaped(graph, module);
    // The operands of what failed are worth storing after all, which takes a second look.
    let failed = fold_except(graph, module, &FxHashSet::default());
    if !failed.is_empty() {
        fold_except(graph, module, &failed);
    }
}

/// A reshaped constant is the same bytes under another type, so it needs no decoding.
fn retype(module: &Module, value: Attr, ty: Type) -> Option<Attr> {
    match *value.data() {
        _ if !module.has_elements(value)
            || !ty.has_static_shape()
            || value.ty()?.element_count() != ty.element_count() =>
        {
            None
        }
        AttrData::Dense { data, .. } => Some(Attr::new(AttrData::Dense { ty, data })),
        AttrData::Resource { key, .. } => Some(Attr::new(AttrData::Resource { ty, key })),
        _ => None,
    }
}

fn retype_reshaped(graph: &mut Graph, module: &Module) {
    for position in 0..graph.order().len() {
        let node = graph.order()[position];
        if graph[node].kind == Kind::Reshape
            && let Some(source) = graph.as_constant(graph.resolve(graph[node].inputs[0]))
            && let Some(value) = retype(module, source, graph[node].ty)
        {
            graph.loc = graph[node].loc;
            let constant = graph.constant(value);
            graph.journal.applied("fold-reshape", graph.loc);
            graph.replace(node, constant);
        }
    }
    graph.tidy();
}

/// Folds all but the `excluded` nodes, and gives those that turned out to have no value.
fn fold_except(
    graph: &mut Graph,
    module: &Module,
    excluded: &FxHashSet<NodeId>,
) -> FxHashSet<NodeId> {
    let islands = select::islands(graph, module, excluded);
    let mut failed = FxHashSet::default();
    if islands.is_empty() {
        return failed;
    }
    let run = |scratch: &mut Module, island: &Island| island.run(graph, module, scratch);
    let outcomes: Vec<_> =
        if islands.iter().map(|island| island.bytes).sum::<u64>() < MIN_PARALLEL_BYTES {
            let mut scratch = Module::new();
            islands.iter().flat_map(|island| run(&mut scratch, island)).collect()
        } else {
            islands.par_iter().map_init(Module::new, run).flatten_iter().collect()
        };
    let users = graph.users();
    for (node, outcome) in outcomes {
        graph.loc = graph[node].loc;
        match outcome {
            Ok(value) => replace(graph, &users, node, value),
            Err(error) => {
                graph.journal.declined("fold-constant", graph.loc, format_args!("the op {error}"));
                failed.insert(node);
            }
        }
    }
    graph.tidy();
    failed
}

/// A splat that is written to stays a fill, which is cheaper than copying a constant.
fn replace(graph: &mut Graph, users: &Users, node: NodeId, value: Attr) {
    let is_destination = |&user: &NodeId| {
        graph
            .kernel(user)
            .is_some_and(|kernel| graph[user].inputs[kernel.ins..kernel.maps.len()].contains(&node))
    };
    let folded = match value.as_bits() {
        Some(bits) if users.of(node).iter().any(is_destination) => {
            let scalar = graph.constant(Attr::from_bits(graph[node].ty.element(), bits));
            let extents = graph.extents(node);
            graph.fill(scalar, &extents)
        }
        _ => graph.constant(value),
    };
    graph.journal.applied("fold-constant", graph.loc);
    graph.replace(node, folded);
}
