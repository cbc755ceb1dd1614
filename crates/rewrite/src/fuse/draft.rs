//! A kernel node under construction.

use shirr_ir::AffineMap;
use smallvec::SmallVec;

use crate::body::{BodyBuilder, Ref};
use crate::graph::{Extent, Graph, Kernel, Kind, Node, NodeId, NodeIds};

/// The operands, maps, captures and body of a kernel so far. Its `ins` must be added first.
#[derive(Default)]
pub(super) struct Draft {
    pub maps: SmallVec<[AffineMap; 4]>,
    operands: NodeIds,
    pub captures: SmallVec<[(NodeId, Ref); 4]>,
    pub body: BodyBuilder,
}

impl Draft {
    /// Adds an operand, and gives its element.
    pub fn operand(&mut self, graph: &Graph, value: NodeId, map: AffineMap) -> Ref {
        self.maps.push(map);
        self.operands.push(value);
        self.body.argument(graph[value].ty.element())
    }

    /// Adds an operand that was read through `old`, at the `point` that the old loops are at on
    /// each trip of `loops`.
    pub fn remapped(
        &mut self,
        graph: &mut Graph,
        (value, old): (NodeId, AffineMap),
        point: AffineMap,
        loops: &[Extent],
    ) -> Ref {
        let map = old.compose(point);
        let value = graph.fit_to_loops(value, [old.results(), map.results()], loops);
        self.operand(graph, value, map)
    }

    /// A value from outside, as a constant if it is one.
    pub fn capture(&mut self, graph: &Graph, value: NodeId) -> Ref {
        let ty = graph[value].ty;
        if let Some(bits) = constant_bits(graph, value).filter(|_| !ty.is_shaped()) {
            return self.body.constant(ty, bits);
        }
        if let Some(known) = self.captures.iter().find(|known| known.0 == value) {
            return known.1;
        }
        let capture = self.body.capture(ty);
        self.captures.push((value, capture));
        capture
    }

    /// Adds what the kernel `node` captures.
    pub fn captures_of(&mut self, graph: &Graph, node: NodeId) -> SmallVec<[Ref; 4]> {
        graph.captures(node).into_iter().map(|value| self.capture(graph, value)).collect()
    }

    /// Adds the node. It is never taken for an old one, whose replacement may depend on it.
    pub fn finish(self, graph: &mut Graph, ins: usize, reductions: u64, yields: &[Ref]) -> NodeId {
        let body = graph.tables.bodies.intern(self.body.finish(yields));
        let kernel =
            graph.intern_kernel(Kernel { maps: self.maps, ins, reductions, body, named: None });
        let mut inputs = self.operands;
        inputs.extend(self.captures.iter().map(|capture| capture.0));
        let (kind, ty) = (Kind::Kernel(kernel), graph.kernel_type(kernel, &inputs));
        graph.insert_distinct(Node {
            kind,
            inputs,
            ty,
            attrs: Default::default(),
            loc: graph.loc,
            spelling: None,
        })
    }
}

/// The bits of a scalar or splat constant that a body can hold.
pub(super) fn constant_bits(graph: &Graph, value: NodeId) -> Option<u128> {
    let element = graph[value].ty.element();
    graph
        .as_constant(value)?
        .as_bits()
        .filter(|_| element.scalar().is_some() && element == element.signless())
}
