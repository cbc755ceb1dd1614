//! Chooses what to fold, from types alone.

use rustc_hash::{FxHashMap, FxHashSet};
use shirr_ir::{AffineExpr, AffineMap, Attr, AttrData, DenseData, Dict, Module, Type, TypeData};

use super::island::{Island, Step};
use super::limits::{Budget, Known, can_run, is_static};
use crate::body::{Inst, Kind as InstKind};
use crate::cost::{CostModel, Traffic, count};
use crate::graph::{Graph, Kernel, Kind, NodeId};

/// The connected subgraphs to fold.
pub(super) fn islands(
    graph: &mut Graph,
    module: &Module,
    excluded: &FxHashSet<NodeId>,
) -> Vec<Island> {
    let mut known: Vec<Option<Known>> = vec![None; graph.capacity()];
    let (mut weights, mut any_work) = (0, false);
    for &node in graph.order() {
        known[node.index()] =
            assess(graph, module, &known, node).filter(|_| !excluded.contains(&node));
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
    let mut budget = Budget::new(weights);
    let (mut used, mut uses) = (vec![false; graph.capacity()], vec![0_u32; graph.capacity()]);
    let mut steps = Vec::new();
    for position in (0..graph.order().len()).rev() {
        let node = graph.order()[position];
        let value = known[node.index()].filter(|_| !is_leaf(graph, node));
        let (ty, loc) = (graph[node].ty, graph[node].loc);
        let is_wanted = used[node.index()] || graph[node].has_effects();
        let candidate = value.filter(|_| is_wanted && is_static(ty) && ty == ty.signless());
        let pads = matches!(graph[node].kind, Kind::Pack(_) | Kind::Pad { .. });
        let stored = candidate.is_some_and(|value| budget.spend(value, ty, pads));
        if candidate.is_some() && !stored {
            graph.journal.declined("fold-constant", loc, "the constant would be too large");
        }
        let runs = stored || (value.is_some() && uses[node.index()] > 0);
        for input in &graph[node].inputs {
            used[input.index()] |= is_wanted && !stored;
            uses[input.index()] += u32::from(runs);
        }
        if runs {
            let recipe = recipe(graph, node);
            steps.push(Step { node, recipe, uses: uses[node.index()], stored });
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

fn result_types(ty: &Type) -> &[Type] {
    match ty.data() {
        TypeData::Tuple(types) => types,
        _ => std::slice::from_ref(ty),
    }
}

/// What is known about `node`, if it can be computed now and in reasonable time.
fn assess(graph: &Graph, module: &Module, known: &[Option<Known>], id: NodeId) -> Option<Known> {
    let node = &graph[id];
    if let Kind::Constant(value) = node.kind {
        return Known::constant(module, value);
    }
    let mut value = node
        .inputs
        .iter()
        .try_fold(Known::SPLAT, |value, input| Some(value.combine(known[input.index()]?)))?;
    if !result_types(&node.ty).iter().all(|&ty| is_static(ty)) {
        return None;
    }
    let elements = result_types(&node.ty).iter().map(|ty| count(ty.shape())).sum();
    let operands =
        node.inputs.iter().filter_map(|&input| Some((known[input.index()]?, graph[input].ty)));
    let work = match node.kind {
        Kind::Empty | Kind::Fill | Kind::Result(_) | Kind::Size(_) => 0,
        Kind::Reshape | Kind::Slice { .. } | Kind::Unpack(_) => 0,
        Kind::Pack(layout) if !graph[layout].is_padded() => 0,
        Kind::Kernel(kernel) => kernel_work(graph, id, &graph[kernel], &mut value)?,
        Kind::Pack(_) | Kind::Pad { .. } => {
            let [source, padding] = [0, 1].map(|input| splat_bits(graph, node.inputs[input]));
            value.is_splat &= source.is_some() && source == padding;
            if value.is_splat { 0 } else { elements }
        }
        _ if node.inputs.is_empty() || holds_data(node.attrs) => return None,
        Kind::Pure(def) => return Known::of_op(Some(def), operands, elements),
        Kind::Opaque(op, _) if !can_run(module, op) => return None,
        Kind::Concat(_) | Kind::Opaque(..) => return Known::of_op(None, operands, elements),
        _ => return None,
    };
    value.after(work)
}

/// The scalar ops that the interpreter runs for a kernel. On splats it skips the parallel loops.
fn kernel_work(graph: &Graph, id: NodeId, kernel: &Kernel, value: &mut Known) -> Option<u64> {
    let (body, mut shape) = (&graph[kernel.body], graph.loop_shape(id));
    let has_data =
        |inst: &Inst| matches!(inst.kind, InstKind::Other(_, attrs) if holds_data(attrs));
    if body.insts().iter().any(has_data) {
        return None;
    }
    let is_parallel =
        |expr: &AffineExpr| expr.as_dim().is_some_and(|dim| !kernel.is_reduction(dim));
    let is_uniform =
        |map: &AffineMap| map.is_projected_permutation() && map.results().iter().all(is_parallel);
    value.is_splat &= kernel.maps[kernel.ins..].iter().all(is_uniform) && !body.uses_index();
    if value.is_splat {
        let in_order = |&dim: &usize| {
            kernel.maps[kernel.ins..]
                .iter()
                .any(|map| !map.results().contains(&AffineExpr::dim(dim)))
        };
        shape = (0..shape.len()).filter(in_order).map(|dim| shape[dim]).collect();
    }
    Some(count(&shape).saturating_mul(body.op_count().max(1) as u64))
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
