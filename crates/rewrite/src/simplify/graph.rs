//! The scalar rules on the kernels of a graph, with facts flowing from each tensor to its users.

use rustc_hash::FxHashMap;
use shirr_ir::{Attr, DYNAMIC, Module, Type};
use smallvec::{SmallVec, smallvec};

use super::element_sources;
use crate::body::{Body, BodyBuilder, Kind as BodyKind, is_plain};
use crate::graph::{Graph, Kernel, Kind, Node, NodeId, NodeIds};
use crate::scalar::{Facts, Simplifier};

/// The most elements of an integer constant that are read to find its range.
const MAX_SCANNED: u64 = 4096;

/// The facts about each result of a node.
type Results = SmallVec<[Facts; 1]>;

/// Simplifies each kernel's body. It copies in splats, drops operands that are no longer read, and
/// removes a kernel that only copies or fills. The graph is left tidy.
pub fn simplify_graph(graph: &mut Graph, module: &Module, simplifier: &mut Simplifier) {
    let _span = tracing::debug_span!("scalar rules").entered();
    let mut known = FxHashMap::<NodeId, Results>::default();
    for position in 0..graph.order().len() {
        let id = graph.order()[position];
        let Node { kind, inputs, ty, .. } = &graph[id];
        let sources = match *kind {
            // Weights are not decoded for a body that stays as it is.
            Kind::Kernel(kernel) if graph[kernel].is_named_contraction() => &inputs[..1],
            Kind::Kernel(kernel) => &inputs[..graph[kernel].maps.len()],
            Kind::Fill | Kind::Reshape | Kind::Unpack(_) | Kind::Slice { .. } => &inputs[..1],
            Kind::Pack(layout) => &inputs[..1 + usize::from(graph[layout].is_padded())],
            Kind::Pad { .. } | Kind::Concat(_) => graph[id].sources(),
            Kind::Pure(def) => &inputs[..element_sources(def)],
            Kind::Result(_) => &inputs[..],
            _ => continue,
        };
        let result = if let Kind::Result(position) = *kind { position as usize } else { 0 };
        let facts = sources.iter().map(|&source| {
            if let Some(value) = graph.as_constant(source) {
                known.entry(source).or_insert_with(|| smallvec![constant_facts(module, value)]);
            }
            known.get(&source).and_then(|results| results.get(result)).copied().unwrap_or_default()
        });
        let results = match (kind, ty.element().scalar()) {
            (Kind::Kernel(_), _) => {
                let operands = facts.collect();
                simplify_kernel(graph, id, operands, simplifier)
            }
            (_, Some(element)) => facts.reduce(|a, b| a.join(&b, element)).into_iter().collect(),
            _ => continue,
        };
        if results.iter().any(|facts| *facts != Facts::Unknown) {
            known.insert(id, results);
        }
    }
    graph.tidy();
}

fn constant_facts(module: &Module, value: Attr) -> Facts {
    let scan = |ty: Type| {
        let count = ty.element_count().filter(|&count| count <= MAX_SCANNED)?;
        let element =
            ty.element().scalar().filter(|_| is_plain(ty.element()) && !ty.element().is_float())?;
        let elements = module.elements(value)?;
        Some(Facts::covering(
            element,
            (0..count as usize).map(|at| elements.bits(at) & element.mask()),
        ))
    };
    value.as_bits().map(Facts::Constant).or_else(|| scan(value.ty()?)).unwrap_or_default()
}

fn simplify_kernel(
    graph: &mut Graph,
    id: NodeId,
    mut operands: SmallVec<[Facts; 4]>,
    simplifier: &mut Simplifier,
) -> Results {
    let kernel = graph.kernel(id).expect("the node is a kernel");
    let body = &graph[kernel.body];
    operands.resize(kernel.maps.len(), Facts::Unknown);
    if !kernel.is_elementwise() {
        // An `outs` argument holds its first value, or whatever an earlier trip can yield.
        let yielded = simplifier.simplify(body, &operands[..kernel.ins]).results;
        let outs = operands.iter_mut().zip(body.arguments()).skip(kernel.ins);
        for ((facts, ty), yielded) in outs.zip(&yielded) {
            *facts = ty.scalar().map_or(Facts::Unknown, |ty| facts.join(yielded, ty));
        }
    }
    let simplified = simplifier.simplify(body, &operands);
    let mut results = simplified.results;
    for (out, result) in (kernel.ins..).zip(&mut results).filter(|_| !kernel.is_elementwise()) {
        let is_written = kernel.maps[out].is_projected_permutation();
        if !is_written || graph.loop_shape(id).contains(&DYNAMIC) {
            *result = operands[out];
        }
    }
    if let Some(body) = simplified.body.filter(|_| !kernel.is_named_contraction()) {
        graph.loc = graph[id].loc;
        simplified.rules.iter().for_each(|rule| graph.journal.applied(rule, graph.loc));
        let new = trivial(graph, id, &body).unwrap_or_else(|| rebuild(graph, id, &body));
        graph.replace(id, new);
    }
    results
}

/// What stands for the kernel node `id` if `body` makes it a copy or a fill.
fn trivial(graph: &mut Graph, id: NodeId, body: &Body) -> Option<NodeId> {
    let (kernel, node) = (graph.kernel(id)?, &graph[id]);
    if kernel.outs() != 1 || !kernel.is_elementwise() || !node.attrs.entries().is_empty() {
        return None;
    }
    if let Some(position) = body.forwarded(0) {
        let input = node.inputs[position];
        return (kernel.maps[position] == kernel.maps[kernel.ins] && graph[input].ty == node.ty)
            .then_some(input);
    }
    let value = Attr::from_bits(node.ty.element(), body.constant(body.yields()[0])?);
    let (value, extents) = (graph.constant(value), graph.extents(id));
    Some(graph.fill(value, &extents))
}

/// The kernel node `id` with `body`, and without the inputs that it does not read.
fn rebuild(graph: &mut Graph, id: NodeId, body: &Body) -> NodeId {
    let (old, node) = (graph.kernel(id).expect("the node is a kernel").clone(), graph[id].clone());
    let operands = old.maps.len();
    let mut is_read: SmallVec<[bool; 8]> = smallvec![false; node.inputs.len()];
    let position_of = |kind| match kind {
        BodyKind::Argument(position) => Some(position as usize),
        BodyKind::Capture(position) => Some(operands + position as usize),
        _ => None,
    };
    body.insts().iter().filter_map(|inst| position_of(inst.kind)).for_each(|at| is_read[at] = true);
    let mut is_kept = is_read.clone();
    is_kept[old.ins..operands].fill(true);
    // Some operand must still give each loop its extent.
    for dim in 0..old.loops() {
        if !old.spans(dim).any(|(operand, _)| is_kept[operand]) {
            old.spans(dim).take(1).for_each(|(operand, _)| is_kept[operand] = true);
        }
    }

    let mut kernel = Kernel { maps: SmallVec::new(), ins: 0, named: None, ..old };
    let (mut builder, mut inputs) = (BodyBuilder::new(), NodeIds::new());
    let mut leaves: SmallVec<[_; 8]> = smallvec![None; node.inputs.len()];
    for (at, mut input) in node.inputs.iter().copied().enumerate().filter(|&(at, _)| is_kept[at]) {
        if at >= operands {
            leaves[at] = Some(builder.capture(graph[input].ty));
        } else {
            leaves[at] = Some(builder.argument(body.arguments()[at]));
            kernel.maps.push(old.maps[at]);
            kernel.ins += usize::from(at < old.ins);
            if at >= old.ins && !is_read[at] && old.is_elementwise() {
                let extents = graph.extents(input);
                input = graph.empty(&extents, body.arguments()[at]);
            }
        }
        inputs.push(input);
    }
    let yields = builder.inline_with(body, |_, kind| leaves[position_of(kind)?]);
    kernel.body = graph.tables.bodies.intern(builder.finish(&yields));
    let kind = Kind::Kernel(graph.intern_kernel(kernel));
    graph.insert(Node { kind, inputs, ..node })
}
