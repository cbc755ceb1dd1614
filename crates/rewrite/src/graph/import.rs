//! Reading a block into a graph.

use rustc_hash::FxHashMap;
use shirr_ir::{Block, Dict, Module, Op, Traits, Type, Value};
use shirr_linalg::Structured;

use super::{Graph, Kind, Node, NodeId, NodeIds, Tables, node_type};
use crate::cost::MAX_COST;

/// The highest rank of a tensor that gets the structured kinds.
const MAX_RANK: usize = 24;

/// Whether values of this type can take part in the structured kinds.
pub(super) fn is_plain(ty: Type) -> bool {
    let is_sized = !ty.shape().contains(&0) && ty.rank() <= MAX_RANK && {
        let mut extents = ty.shape().iter().map(|&extent| extent.max(1) as u64);
        extents.try_fold(1_u64, u64::checked_mul).is_some_and(|count| count < MAX_COST)
    };
    let is_container = ty.is_ranked_tensor() && ty.encoding().is_none() && is_sized;
    ty.element().scalar().is_some() && (is_container || !ty.is_shaped())
}

pub(super) struct Importer<'a> {
    pub graph: &'a mut Graph,
    pub module: &'a Module,
    block: Block,
    nodes: FxHashMap<Value, NodeId>,
}

impl Graph {
    /// The graph of `block`, whose payloads go into `tables`. It is empty if the block uses a value
    /// before defining it, as unreachable code may.
    pub fn import(module: &Module, block: Block, tables: Tables) -> Self {
        let _span = tracing::debug_span!("import").entered();
        let mut graph = Self { tables, ..Self::default() };
        let mut importer =
            Importer { graph: &mut graph, module, block, nodes: FxHashMap::default() };
        if module.ops(block).try_for_each(|op| importer.op(op)).is_none() {
            graph.order.clear();
        }
        graph.tidy();
        graph
    }
}

impl Importer<'_> {
    /// The node of a value that has been defined.
    pub fn node(&mut self, value: Value) -> Option<NodeId> {
        if let Some(&node) = self.nodes.get(&value) {
            return Some(node);
        }
        let op = self.module.defining_op(value);
        if op.is_some_and(|op| self.module.parent_block(op) == Some(self.block)) {
            return None;
        }
        let node = match op.and_then(|op| shirr_arith::Constant::of(self.module, op)) {
            Some(constant) => {
                self.graph.outer_constants.insert(constant.value(), value);
                self.graph.constant(constant.value())
            }
            None => self.graph.add(Kind::External(value), &[], self.module.ty(value)),
        };
        self.nodes.insert(value, node);
        Some(node)
    }

    pub fn nodes(&mut self, values: &[Value]) -> Option<NodeIds> {
        values.iter().map(|&value| self.node(value)).collect()
    }

    fn op(&mut self, op: Op) -> Option<()> {
        let module = self.module;
        self.graph.loc = module.loc(op);
        let operands = self.nodes(module.operands(op))?;
        let ty = node_type(module.results(op).map(|result| module.ty(result)));
        let first_new = self.graph.capacity();
        let values = module.operands(op).iter().copied().chain(module.results(op));
        let structured = values.map(|value| module.ty(value)).all(is_plain).then(|| {
            match Structured::of(module, op) {
                Some(view) => self.structured(view, operands.clone()),
                None => self.tensor_op(op, &operands, ty),
            }
        });
        let node = match structured.flatten().filter(|&node| self.graph[node].ty == ty) {
            Some(node) => self.with_metadata(node, op, first_new),
            None => self.other(op, operands, ty)?,
        };
        self.graph.append(node);
        for (position, result) in module.results(op).enumerate() {
            let is_whole = module.results(op).len() == 1;
            let value = if is_whole { node } else { self.graph.result(node, position) };
            self.nodes.insert(result, value);
            // Tracing each extent in order keeps every later trace short.
            if self.graph[value].ty.is_ranked_tensor() && !self.graph[value].ty.has_static_shape() {
                self.graph.extents(value);
            }
        }
        Some(())
    }

    fn with_metadata(&mut self, node: NodeId, op: Op, first_new: usize) -> NodeId {
        let attrs = self.module.discardable_attrs(op);
        let is_own = node.index() >= first_new || !attrs.entries().is_empty();
        let kind = self.graph[node].kind;
        if !is_own || !(kind.has_sizes() || matches!(kind, Kind::Kernel(_) | Kind::Constant(_))) {
            return node;
        }
        let node = match attrs.entries() {
            [] => node,
            _ => self.graph.insert(Node { attrs, loc: self.graph.loc, ..self.graph[node].clone() }),
        };
        self.graph.nodes[node].spelling = Some(self.module.spelling(op));
        node
    }

    /// An op that the graph does not look into.
    fn other(&mut self, op: Op, mut inputs: NodeIds, ty: Type) -> Option<NodeId> {
        let module = self.module;
        let (def, is_last) = (module.def(op), module.next_op(op).is_none());
        let has_effects = is_last || def.has(Traits::TERMINATOR) || !module.is_pure(op);
        let (kind, attrs) =
            if let Some(constant) = shirr_arith::Constant::of(module, op).filter(|_| !is_last) {
                (Kind::Constant(constant.value()), module.discardable_attrs(op))
            } else if !has_effects && module.regions(op).is_empty() {
                (Kind::Pure(def), module.attrs(op))
            } else {
                let mut captures = self.used_inside(op);
                if is_last {
                    captures.extend(self.used_by_other_blocks());
                }
                if !captures.is_empty() {
                    captures.sort_unstable();
                    captures.dedup();
                    inputs.extend(self.nodes(&captures)?);
                    self.graph.captured.insert(op, captures);
                }
                (Kind::Opaque(op, has_effects), Dict::default())
            };
        let (loc, spelling) = (module.loc(op), Some(module.spelling(op)));
        Some(self.graph.insert(Node { kind, inputs, ty, attrs, loc, spelling }))
    }

    /// The results of this block's ops that the regions of `op` use.
    fn used_inside(&self, op: Op) -> Vec<Value> {
        let module = self.module;
        let is_ours = |&value: &Value| {
            module.defining_op(value).is_some_and(|op| module.parent_block(op) == Some(self.block))
        };
        let operands = module.walk(op).skip(1).flat_map(|inner| module.operands(inner));
        operands.copied().filter(is_ours).collect()
    }

    fn used_by_other_blocks(&self) -> Vec<Value> {
        let (module, block) = (self.module, self.block);
        if module.parent_region(block).is_none_or(|region| module.blocks(region).len() == 1) {
            return Vec::new();
        }
        let is_inside = |op| module.ancestors(op).any(|op| module.parent_block(op) == Some(block));
        let ops = module.ops(block).filter(|&op| module.next_op(op).is_some());
        let results = ops.flat_map(|op| module.results(op));
        results.filter(|&value| module.uses(value).any(|user| !is_inside(user.op))).collect()
    }
}
