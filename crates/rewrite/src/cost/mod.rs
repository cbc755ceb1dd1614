//! The cost model: bytes moved, plus weighted scalar ops times trips.

use shirr_ir::{DYNAMIC, Elements, Shape, Type};

use crate::graph::{Extent, Graph, Kind, NodeId};

/// The extent that a dynamic dimension is taken to have.
pub const NOMINAL_EXTENT: u64 = 16;

/// The most that one count or one node costs, so that sums cannot overflow.
pub const MAX_COST: u64 = 1 << 44;

/// Prices the nodes of a [`Graph`]. Each method has a default, and [`Traffic`] keeps them all.
pub trait CostModel: Send + Sync {
    /// The cost of reading or writing a value of the type `ty` once. A scalar costs nothing.
    fn transfer(&self, ty: Type) -> u64 {
        let stride = Elements::stride(ty.element()).unwrap_or(8) as u64;
        if ty.is_tensor() { count(ty.shape()).saturating_mul(stride).min(MAX_COST) } else { 0 }
    }

    /// The cost of the arithmetic of the kernel node `id`.
    fn compute(&self, graph: &Graph, id: NodeId) -> u64 {
        let body = graph.kernel(id).map_or(0, |kernel| graph[kernel.body].cost());
        trips(graph, id).saturating_mul(body).min(MAX_COST)
    }

    /// The cost of running the node `id` by itself.
    fn node(&self, graph: &Graph, id: NodeId) -> u64 {
        let compute = if graph.kernel(id).is_some() { self.compute(graph, id) } else { 0 };
        let mut cost = compute;
        for_each_transfer(graph, id, |ty| cost += self.transfer(ty));
        cost.min(MAX_COST)
    }

    /// What the pack or unpack node `id` costs once it is part of a neighbour's indexing maps. It
    /// moves no bytes of its own then, but that neighbour's accesses are no longer in order.
    fn absorbed(&self, graph: &Graph, id: NodeId) -> u64 {
        let (Kind::Pack(layout) | Kind::Unpack(layout)) = graph[id].kind else { return 0 };
        let positions = graph[layout].split_positions();
        let keeps_rows = positions.last() == Some(&(positions.len() - 1));
        self.transfer(nominal_type(graph, id)) / if keeps_rows { 8 } else { 2 }
    }
}

/// The default cost model.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic;

impl CostModel for Traffic {}

/// The cost of all the nodes of a tidy graph.
pub fn total(graph: &Graph, model: &dyn CostModel) -> u64 {
    graph.order().iter().map(|&id| model.node(graph, id)).fold(0, u64::saturating_add)
}

/// The number of points in `shape`, with [`NOMINAL_EXTENT`] for each dynamic extent.
pub fn count(shape: &[i64]) -> u64 {
    let extent = |&extent| if extent == DYNAMIC { NOMINAL_EXTENT } else { extent as u64 };
    shape.iter().map(extent).fold(1, u64::saturating_mul).min(MAX_COST)
}

/// The type of `id` with a number for each dynamic extent. One that the graph has computed from
/// another, such as a count of tiles, gets the matching number, so a layout keeps a tensor's size.
pub fn nominal_type(graph: &Graph, id: NodeId) -> Type {
    let ty = graph[id].ty;
    if !ty.shape().contains(&DYNAMIC) {
        return ty;
    }
    let extents = graph.known_extents(id).into_iter();
    ty.with_shape(&extents.map(|extent| nominal_extent(graph, extent, 0)).collect::<Shape>())
}

fn nominal_extent(graph: &Graph, extent: Extent, depth: usize) -> i64 {
    const MAX_DEPTH: usize = 4;
    let Extent::Symbol(symbol) = extent else { return extent.in_type() };
    let computed = match graph[symbol].kind {
        Kind::Constant(value) => value.as_int(),
        Kind::Size(expr) if depth < MAX_DEPTH => {
            let input = |&input| nominal_extent(graph, Extent::Symbol(input), depth + 1);
            expr.eval(&[], &graph[symbol].inputs.iter().map(input).collect::<Shape>())
        }
        _ => None,
    };
    computed.filter(|&extent| extent > 0).unwrap_or(NOMINAL_EXTENT as i64)
}

/// How often the kernel node `id` runs its body.
pub fn trips(graph: &Graph, id: NodeId) -> u64 {
    let mut shape = graph.loop_shape(id);
    for (dim, extent) in shape.iter_mut().enumerate().filter(|(_, extent)| **extent == DYNAMIC) {
        if let Some((operand, at)) = graph.kernel(id).and_then(|kernel| kernel.spans(dim).next()) {
            *extent = nominal_type(graph, graph[id].inputs[operand]).shape()[at];
        }
    }
    count(&shape)
}

/// Calls `transfer` with the type of each value that the node `id` reads or writes in memory.
fn for_each_transfer(graph: &Graph, id: NodeId, mut transfer: impl FnMut(Type)) {
    let node = &graph[id];
    let inputs = node.inputs.iter().map(|&input| nominal_type(graph, input));
    match node.kind {
        Kind::Kernel(kernel) => {
            let kernel = &graph[kernel];
            for (position, ty) in inputs.enumerate() {
                if position >= kernel.maps.len() {
                    transfer(gathered(graph, id, ty));
                } else if graph[kernel.body].reads(position) {
                    transfer(ty);
                }
            }
        }
        Kind::Pure(def) if def.name == "tensor.insert_slice" => {
            return inputs.take(1).for_each(|ty| [ty; 2].into_iter().for_each(&mut transfer));
        }
        Kind::Fill | Kind::Pack(_) | Kind::Unpack(_) | Kind::Pad { .. } | Kind::Concat(_) => {
            inputs.for_each(&mut transfer);
        }
        _ => return,
    }
    match graph.kernel(id) {
        Some(kernel) => {
            let outs = &node.inputs[kernel.ins..kernel.maps.len()];
            outs.iter().for_each(|&out| transfer(nominal_type(graph, out)));
        }
        None => transfer(nominal_type(graph, id)),
    }
}

/// The part of a captured tensor that the kernel node `id` can read, at one element a trip.
fn gathered(graph: &Graph, id: NodeId, ty: Type) -> Type {
    let trips = graph.loop_shape(id);
    if ty.is_tensor() && count(&trips) < count(ty.shape()) { ty.with_shape(&trips) } else { ty }
}
