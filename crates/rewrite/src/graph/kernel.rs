//! Structured ops: a nest of loops, an indexing map for each operand, and a scalar body.

use std::ops::Index;

use shirr_ir::{AffineExpr, AffineMap, DYNAMIC, Dict, OpDef, Shape, Type};
use smallvec::SmallVec;

use super::{Extent, Extents, Graph, Kind, Layout, NodeId, NodeIds, node_type};
use crate::body::{BodyBuilder, BodyId};

/// Names a kernel in its graph. Equal kernels have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KernelId(u32);

/// The named op that a kernel prints as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Named {
    /// The kind of op.
    pub def: &'static OpDef,
    /// Its inherent attributes.
    pub attrs: Dict,
}

/// A `linalg.generic` without its operands. The body has an argument for each map.
///
/// An `outs` operand that is unread and wholly overwritten is always a [`Kind::Empty`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    /// The maps of the `ins`, then those of the `outs`. They have no symbols.
    pub maps: SmallVec<[AffineMap; 4]>,
    /// The number of `ins`, which may be scalars.
    pub ins: usize,
    /// Bit `i` is set if loop `i` is a reduction.
    pub reductions: u64,
    /// The body.
    pub body: BodyId,
    /// The op that it came from. Whoever changes another field clears this one.
    pub named: Option<Named>,
}

impl Kernel {
    /// The most loops that a kernel has.
    pub const MAX_LOOPS: usize = 64;

    /// The number of loops.
    #[inline]
    pub fn loops(&self) -> usize {
        self.maps[0].dims()
    }

    /// The number of results.
    #[inline]
    pub fn outs(&self) -> usize {
        self.maps.len() - self.ins
    }

    /// Whether the loop `dim` is a reduction.
    #[inline]
    pub fn is_reduction(&self, dim: usize) -> bool {
        self.reductions >> dim & 1 == 1
    }

    /// Whether all loops are parallel and each trip writes its own element of every result.
    pub fn is_elementwise(&self) -> bool {
        self.reductions == 0 && self.maps[self.ins..].iter().all(|map| map.is_permutation())
    }

    /// Whether this is a named matmul, convolution or pooling op. Back ends recognise those, so no
    /// rule changes them unless a target is given.
    pub fn is_named_contraction(&self) -> bool {
        self.named.is_some() && self.is_contraction()
    }

    /// Whether it reduces over several operands at once.
    pub fn is_contraction(&self) -> bool {
        self.reductions != 0 && self.ins >= 2
    }

    /// Each operand and dimension that is indexed by the loop `dim` alone, the `outs` first.
    pub fn spans(&self, dim: usize) -> impl Iterator<Item = (usize, usize)> {
        self.maps.iter().enumerate().rev().flat_map(move |(operand, map)| {
            let exprs = map.results().iter().enumerate();
            exprs
                .filter(move |(_, expr)| expr.as_dim() == Some(dim))
                .map(move |(at, _)| (operand, at))
        })
    }
}

impl Index<KernelId> for Graph {
    type Output = Kernel;

    #[inline]
    fn index(&self, id: KernelId) -> &Kernel {
        &self.tables.kernels[id.0 as usize]
    }
}

impl Graph {
    /// Adds `kernel` to the tables, or finds its equal.
    pub fn intern_kernel(&mut self, kernel: Kernel) -> KernelId {
        KernelId(self.tables.kernels.insert_full(kernel).0 as u32)
    }

    /// The kernel that a node runs, if it runs one.
    #[inline]
    pub fn kernel(&self, id: NodeId) -> Option<&Kernel> {
        match self[id].kind {
            Kind::Kernel(kernel) => Some(&self[kernel]),
            _ => None,
        }
    }

    /// Runs `kernel` on its `ins`, `outs` and captures. Take the results with [`Self::result`].
    pub fn apply(&mut self, kernel: KernelId, inputs: &[NodeId]) -> NodeId {
        self.add(Kind::Kernel(kernel), inputs, self.kernel_type(kernel, inputs))
    }

    /// The type of the node that runs `kernel` on `inputs`.
    pub fn kernel_type(&self, kernel: KernelId, inputs: &[NodeId]) -> Type {
        let outs = &inputs[self[kernel].ins..self[kernel].maps.len()];
        node_type(outs.iter().map(|&out| self[out].ty))
    }

    /// A kernel that copies `source`, read through `map`, to a new tensor with these extents.
    pub fn copy(&mut self, source: NodeId, map: AffineMap, extents: &[Extent]) -> NodeId {
        let element = self[source].ty.element();
        let mut body = BodyBuilder::new();
        let [read, _] = [element; 2].map(|ty| body.argument(ty));
        let body = self.tables.bodies.intern(body.finish(&[read]));
        let maps = [map, AffineMap::identity(map.dims())].into_iter().collect();
        let kernel = self.intern_kernel(Kernel { maps, ins: 1, reductions: 0, body, named: None });
        let destination = self.empty(extents, element);
        self.apply(kernel, &[source, destination])
    }

    /// `operand`, cut down so that it can be read through `map` where it was read through `old`.
    ///
    /// A dimension that one loop indexes alone must have that loop's extent. A window's need not,
    /// and comes to be indexed so once its other loops are fixed at 0.
    pub fn fit_to_loops(
        &mut self,
        operand: NodeId,
        [old, map]: [&[AffineExpr]; 2],
        loops: &[Extent],
    ) -> NodeId {
        let whole = self.extents(operand);
        let fit = |(dim, &extent): (usize, &Extent)| match (old[dim].as_dim(), map[dim].as_dim()) {
            (None, Some(alone)) => loops[alone],
            _ => extent,
        };
        let fitted: Extents = whole.iter().enumerate().map(fit).collect();
        self.crop(operand, &fitted)
    }

    /// What `kernel` does to its one input, if it only copies it with its dimensions in some order.
    pub fn transposition(&self, kernel: &Kernel) -> Option<Layout> {
        let &[read, written] = &kernel.maps[..] else { return None };
        let copies = kernel.ins == 1 && self[kernel.body].forwarded(0) == Some(0);
        (copies && kernel.is_elementwise() && read.is_permutation()).then(|| {
            let source = |expr| read.results().iter().position(|other| other == expr);
            Layout::permutation(written.results().iter().filter_map(source))
        })
    }

    /// The extent of each loop of a kernel node, or [`DYNAMIC`] if no operand has it static.
    pub fn loop_shape(&self, id: NodeId) -> Shape {
        let kernel = self.kernel(id).expect("the node is a kernel");
        let mut shape = Shape::from_elem(DYNAMIC, kernel.loops());
        for (map, &operand) in kernel.maps.iter().zip(&self[id].inputs) {
            for (expr, &extent) in map.results().iter().zip(self[operand].ty.shape()) {
                if let Some(dim) = expr.as_dim() {
                    shape[dim] = shape[dim].max(extent);
                }
            }
        }
        shape
    }

    /// The extent of each loop of a kernel node.
    pub fn loop_extents(&mut self, id: NodeId) -> Extents {
        let shape = self.loop_shape(id);
        let extent = |(dim, extent)| {
            if extent != DYNAMIC {
                return Extent::Static(extent);
            }
            let span = self.kernel(id).and_then(|kernel| kernel.spans(dim).next());
            let (operand, at) = span.expect("some operand spans each loop");
            self.extent(self[id].inputs[operand], at)
        };
        shape.into_iter().enumerate().map(extent).collect()
    }

    /// The inputs of a kernel node that its body captures.
    pub fn captures(&self, id: NodeId) -> NodeIds {
        let operands = self.kernel(id).expect("the node is a kernel").maps.len();
        NodeIds::from_slice(&self[id].inputs[operands..])
    }
}
