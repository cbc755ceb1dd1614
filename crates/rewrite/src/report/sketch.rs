//! A snapshot of a block's tensor ops with their costs, which outlives its graph and module.

use std::fmt::Write;

use indexmap::IndexSet;
use shirr_ir::{Loc, Module, Type, TypeData};

use crate::body;
use crate::cost::CostModel;
use crate::graph::{Graph, Kind, NodeId};

pub(super) const CONSTANT: &str = "constant";

/// The ops of a block that make or use tensors, inputs first.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// The ops.
    pub ops: Vec<SketchOp>,
}

/// One op of a [`Sketch`].
#[derive(Clone, Debug)]
pub struct SketchOp {
    /// The name that it prints with, or `argument` or `constant`.
    pub name: &'static str,
    /// The distinct scalar ops of a generic, or the layout of a conversion.
    pub detail: String,
    /// The type of its result; a tuple for none or several.
    pub ty: Type,
    /// What the cost model charges for it.
    pub cost: u64,
    /// Where it came from.
    pub loc: Loc,
    /// The positions of the ops whose tensors it reads.
    pub inputs: Vec<usize>,
    /// Whether it is a named matmul, convolution or pooling op.
    pub is_contraction: bool,
    /// Whether it does nothing but change a layout.
    pub is_conversion: bool,
}

impl Sketch {
    /// Takes a snapshot of a tidy graph.
    pub fn of(graph: &Graph, module: &Module, model: &dyn CostModel) -> Self {
        let mut ops = Vec::new();
        let mut positions = vec![None; graph.capacity()];
        for &id in graph.order() {
            let node = &graph[id];
            let producers = node.inputs.iter().map(|&input| graph.producer(input).0);
            let inputs: IndexSet<_> = producers.filter_map(|id| positions[id.index()]).collect();
            let cost = model.node(graph, id);
            let is_plumbing = matches!(node.kind, Kind::Empty | Kind::Result(_) | Kind::Dim(_));
            let is_sink = node.has_effects() && !inputs.is_empty();
            if cost > 0 || (!is_plumbing && (has_tensor(node.ty) || is_sink)) {
                positions[id.index()] = Some(ops.len());
                ops.push(SketchOp {
                    name: name(graph, module, id),
                    detail: detail(graph, id),
                    ty: node.ty,
                    cost,
                    loc: node.loc,
                    inputs: inputs.into_iter().collect(),
                    is_contraction: graph.kernel(id).is_some_and(|k| k.is_named_contraction()),
                    is_conversion: matches!(node.kind, Kind::Pack(_) | Kind::Unpack(_))
                        || is_permuting_copy(graph, id),
                });
            }
        }
        Self { ops }
    }

    /// The cost of all the ops.
    pub fn cost(&self) -> u64 {
        self.ops.iter().map(|op| op.cost).fold(0, u64::saturating_add)
    }
}

/// One line that says what a node computes, and its type.
pub fn label(graph: &Graph, module: &Module, id: NodeId) -> String {
    let (name, detail, ty) = (name(graph, module, id), detail(graph, id), graph[id].ty);
    if detail.is_empty() { format!("{name} : {ty}") } else { format!("{name} {detail} : {ty}") }
}

fn has_tensor(ty: Type) -> bool {
    match ty.data() {
        TypeData::Tuple(types) => types.iter().any(|ty| ty.is_tensor()),
        _ => ty.is_tensor(),
    }
}

fn is_permuting_copy(graph: &Graph, id: NodeId) -> bool {
    graph.kernel(id).is_some_and(|kernel| {
        let [from, to] = kernel.maps[..] else { return false };
        let copies = kernel.ins == 1 && graph[kernel.body].forwarded(0) == Some(0);
        copies && from != to && from.is_permutation() && to.is_permutation()
    })
}

fn name(graph: &Graph, module: &Module, id: NodeId) -> &'static str {
    match graph[id].kind {
        Kind::External(_) => "argument",
        Kind::Constant(_) => CONSTANT,
        Kind::Empty => "tensor.empty",
        Kind::Fill => "linalg.fill",
        Kind::Kernel(_) if is_permuting_copy(graph, id) => "linalg.transpose",
        Kind::Kernel(kernel) => graph[kernel].named.map_or("linalg.generic", |op| op.def.name),
        Kind::Pack(layout) if graph[layout].tiles.is_empty() => "linalg.transpose",
        Kind::Pack(_) => "linalg.pack",
        Kind::Unpack(_) => "linalg.unpack",
        Kind::Reshape => "reshape",
        Kind::Pad { .. } => "tensor.pad",
        Kind::Slice { .. } => "tensor.extract_slice",
        Kind::Concat(_) => "tensor.concat",
        Kind::Dim(_) => "tensor.dim",
        Kind::Size(_) => "affine.apply",
        Kind::Result(_) => "result",
        Kind::Pure(def) => def.name,
        Kind::Opaque(op, _) => module.def(op).name,
        Kind::Carrier(..) => "carrier",
    }
}

fn detail(graph: &Graph, id: NodeId) -> String {
    match graph[id].kind {
        Kind::Kernel(kernel) if graph[kernel].named.is_none() => {
            let names =
                graph[graph[kernel].body].insts().iter().filter_map(|inst| match inst.kind {
                    body::Kind::Scalar(op, _) => op.name().rsplit('.').next(),
                    _ => None,
                });
            Vec::from_iter(names.collect::<IndexSet<_>>()).join(" ")
        }
        Kind::Pack(layout) | Kind::Unpack(layout) => {
            let layout = &graph[layout];
            let mut text = format!("order {:?}", layout.outer);
            if !layout.tiles.is_empty() {
                let dims: Vec<_> = layout.tiles.iter().map(|tile| tile.dim).collect();
                _ = write!(text, " tiling {dims:?}");
            }
            text + if layout.is_padded() { " padded" } else { "" }
        }
        Kind::Result(position) | Kind::Dim(position) | Kind::Concat(position) => {
            position.to_string()
        }
        _ => String::new(),
    }
}
