//! Chooses what to fold, from types alone.

use rustc_hash::{FxHashMap, FxHashSet};
use shirr_ir::{Attr, AttrData, DenseData, Dict, OpDef, Traits, Type, TypeData};

use super::has_elements;
use super::island::{Island, Step};
use crate::body::Kind as InstKind;
use crate::cost::{CostModel, Traffic, count};
use crate::graph::{Graph, Kernel, Kind, NodeId};

/// A folded constant of up to this many bytes is always small enough.
const SMALL_BYTES: u64 = 16 << 10;
/// A larger one may be this many times the size of the weights that it is made from.
const MAX_GROWTH: u64 = 2;
/// The same for a pack or a pad, whose result a contraction usually needs.
const MAX_PADDING_GROWTH: u64 = 16;
/// One op may run this many scalar ops, and [`WORK_PER_BYTE`] more for each byte of its weights.
const FREE_WORK: u64 = 1 << 24;
const WORK_PER_BYTE: u64 = 16;

/// A value that could be computed now.
#[derive(Clone, Copy, Default)]
struct Known {
    /// The size of the constants that it is made from, not counting splats.
    weights: u64,
    /// Whether all its elements are sure to be equal.
    is_splat: bool,
}

/// The connected subgraphs to fold.
pub(super) fn islands(graph: &mut Graph, excluded: &FxHashSet<NodeId>) -> Vec<Island> {
    let mut known: Vec<Option<Known>> = vec![None; graph.capacity()];
    let (mut weights, mut any_work) = (0, false);
    for &node in graph.order() {
        known[node.index()] = assess(graph, &known, node).filter(|_| !excluded.contains(&node));
        if let Some(value) = known[node.index()] {
            weights += if graph.as_constant(node).is_some() { value.weights } else { 0 };
            any_work |= !is_leaf(graph, node);
        }
    }
    if !any_work {
        return Vec::new();
    }

    // From the last node back, a value that the remaining program uses is stored if it is small
    // enough. Otherwise its op remains too, and uses its operands.
    let mut budget = MAX_PADDING_GROWTH * weights + 64 * SMALL_BYTES;
    let (mut used, mut uses) = (vec![false; graph.capacity()], vec![0_u32; graph.capacity()]);
    let mut steps = Vec::new();
    for position in (0..graph.order().len()).rev() {
        let node = graph.order()[position];
        let value = known[node.index()].filter(|_| !is_leaf(graph, node));
        let mut stored = false;
        if let Some(value) = value.filter(|_| used[node.index()] && is_storable(graph[node].ty)) {
            let bytes = if value.is_splat { 0 } else { Traffic.transfer(graph[node].ty) };
            let pads = matches!(graph[node].kind, Kind::Pack(_) | Kind::Pad { .. });
            let limit =
                value.weights.saturating_mul(if pads { MAX_PADDING_GROWTH } else { MAX_GROWTH });
            stored = bytes <= limit.max(SMALL_BYTES).min(budget);
            if stored {
                budget -= bytes;
            } else {
                let loc = graph[node].loc;
                graph.journal.declined("fold-constant", loc, "the constant would be too large");
            }
        }
        let remains = !stored && (used[node.index()] || graph[node].has_effects());
        let runs = stored || (value.is_some() && uses[node.index()] > 0);
        for input in &graph[node].inputs {
            used[input.index()] |= remains;
            uses[input.index()] += u32::from(runs);
        }
        if runs {
            steps.push(Step {
                node,
                recipe: recipe(graph, node),
                uses: uses[node.index()],
                stored,
            });
        }
    }
    connect(graph, steps)
}

/// Whether `node` is its own description, and is made anew wherever a fold needs it.
pub(super) fn is_leaf(graph: &Graph, node: NodeId) -> bool {
    match graph[node].kind {
        Kind::Constant(_) | Kind::Empty => true,
        Kind::Fill => graph.as_constant(graph[node].inputs[0]).is_some(),
        _ => false,
    }
}

/// Whether `arith.constant` can have the type `ty`.
fn is_storable(ty: Type) -> bool {
    ty.element().scalar().is_some() && ty == ty.signless()
}

fn result_types(ty: &Type) -> &[Type] {
    match ty.data() {
        TypeData::Tuple(types) => types,
        _ => std::slice::from_ref(ty),
    }
}

/// What is known about `node`, if it can be computed now and in reasonable time.
fn assess(graph: &Graph, known: &[Option<Known>], id: NodeId) -> Option<Known> {
    let node = &graph[id];
    let mut value = Known { weights: 0, is_splat: true };
    for input in &node.inputs {
        let input = known[input.index()]?;
        value = Known {
            weights: value.weights.max(input.weights),
            is_splat: value.is_splat && input.is_splat,
        };
    }
    if let Kind::Constant(attr) = node.kind {
        let is_splat = attr.as_bits().is_some();
        let weights = if is_splat { 0 } else { Traffic.transfer(node.ty) };
        return has_elements(attr).then_some(Known { weights, is_splat });
    }
    let is_plain = |ty: &Type| {
        ty.scalar().is_some()
            || (ty.is_tensor() && ty.has_static_shape() && ty.encoding().is_none())
    };
    if !result_types(&node.ty).iter().all(is_plain) {
        return None;
    }

    let elements = result_types(&node.ty).iter().map(|ty| count(ty.shape())).sum::<u64>();
    let joined = || {
        node.inputs.iter().filter_map(|input| known[input.index()]).map(|input| input.weights).sum()
    };
    let work = match node.kind {
        Kind::Empty
        | Kind::Fill
        | Kind::Result(_)
        | Kind::Reshape
        | Kind::Slice { .. }
        | Kind::Unpack(_)
        | Kind::Size(_) => 0,
        Kind::Pack(layout) if !graph[layout].is_padded() => 0,
        Kind::Kernel(kernel) => kernel_work(graph, id, &graph[kernel], &mut value)?,
        Kind::Pack(_) | Kind::Pad { .. } => {
            value.is_splat &= splat_bits(graph, node.inputs[0])
                .is_some_and(|bits| splat_bits(graph, node.inputs[1]) == Some(bits));
            if value.is_splat { 0 } else { elements }
        }
        Kind::Pure(def) if value.is_splat && keeps_splats(def) && !node.inputs.is_empty() => {
            count(graph[node.inputs[0]].ty.shape()) / elements.max(1)
        }
        Kind::Concat(_) | Kind::Pure(_) | Kind::Opaque(_, false)
            if !node.inputs.is_empty() && !holds_data(node.attrs) =>
        {
            value = Known { weights: joined(), is_splat: elements == 1 };
            node.inputs
                .iter()
                .map(|&input| count(graph[input].ty.shape()))
                .fold(elements, u64::saturating_add)
        }
        _ => return None,
    };
    value.weights = value.weights.min(crate::cost::MAX_COST);
    (work <= FREE_WORK + WORK_PER_BYTE * value.weights).then_some(value)
}

/// The scalar ops that the interpreter runs for a kernel. On splats it skips the parallel loops.
fn kernel_work(graph: &Graph, id: NodeId, kernel: &Kernel, value: &mut Known) -> Option<u64> {
    let (body, mut shape) = (&graph[kernel.body], graph.loop_shape(id));
    if body
        .insts()
        .iter()
        .any(|inst| matches!(inst.kind, InstKind::Other(_, attrs) if holds_data(attrs)))
    {
        return None;
    }
    let writes_all = kernel.maps[kernel.ins..].iter().all(|map| {
        map.is_projected_permutation()
            && (0..shape.len()).all(|dim| {
                !kernel.is_reduction(dim) || !map.results().iter().any(|expr| expr.uses_dim(dim))
            })
    });
    value.is_splat &= writes_all && !body.uses_index();
    if value.is_splat {
        shape = (0..shape.len())
            .filter(|&dim| kernel.is_reduction(dim))
            .map(|dim| shape[dim])
            .collect();
    }
    Some(count(&shape).saturating_mul(body.op_count().max(1) as u64))
}

/// Whether an op treats all positions alike, so that it makes a splat of splats.
fn keeps_splats(def: &OpDef) -> bool {
    const POSITIONAL: [&str; 8] =
        ["concat", "conv", "fft", "matmul", "pad", "pool", "resize", "scatter"];
    def.has(Traits::ELEMENTWISE_MAPPABLE)
        || (def.dialect() == "tosa" && !POSITIONAL.iter().any(|part| def.name.contains(part)))
}

fn splat_bits(graph: &Graph, node: NodeId) -> Option<u128> {
    let value = if graph[node].kind == Kind::Fill { graph[node].inputs[0] } else { node };
    graph.as_constant(value).and_then(Attr::as_bits)
}

/// Whether an attribute has data in its module, which the copy of an op that is run would lack.
fn holds_data(attrs: Dict) -> bool {
    let has_blob = |attr: Attr| {
        matches!(
            attr.data(),
            AttrData::Dense { data: DenseData::Blob(_), .. }
                | AttrData::Resource { .. }
                | AttrData::Sparse { .. }
        )
    };
    attrs.entries().iter().any(|entry| has_blob(entry.1))
}

/// The node to run for `node`. A named op's strides are such data, so its generic form is run.
fn recipe(graph: &mut Graph, node: NodeId) -> NodeId {
    let Some(kernel) = graph.kernel(node).filter(|kernel| kernel.named.is_some()) else {
        return node;
    };
    let (kernel, inputs) = (Kernel { named: None, ..kernel.clone() }, graph[node].inputs.clone());
    let kernel = graph.intern_kernel(kernel);
    graph.apply(kernel, &inputs)
}

/// Groups `steps`, which come last first, so that no two groups share a computed value.
fn connect(graph: &Graph, steps: Vec<Step>) -> Vec<Island> {
    let position: FxHashMap<NodeId, usize> =
        steps.iter().rev().map(|step| step.node).zip(0..).collect();
    let producers = |step: &Step| {
        graph[step.node].inputs.iter().filter_map(|input| position.get(input).copied())
    };
    let groups = crate::extract::components(steps.iter().rev().map(producers));
    let island = |group: &[usize]| {
        let steps: Vec<Step> =
            group.iter().map(|&position| steps[steps.len() - 1 - position]).collect();
        Island {
            bytes: steps.iter().map(|step| Traffic.transfer(graph[step.node].ty)).sum(),
            steps,
        }
    };
    groups.iter().filter(|group| !group.is_empty()).map(island).collect()
}
