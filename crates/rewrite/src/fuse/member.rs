//! One kernel, described by walks in place of indexing maps.

use shirr_ir::{AffineMap, DYNAMIC, Shape, Type};
use smallvec::SmallVec;

use super::axes::{Axes, Walk};
use super::draft::constant_bits;
use crate::graph::{Extent, Graph, Kernel, Kind, NodeId, NodeIds};

/// A node, and the position of one of its results.
pub(super) type Source = (NodeId, usize);

/// A tensor, and the loops that step through it.
#[derive(Clone)]
pub(super) struct Access {
    pub source: Source,
    pub walk: Walk,
}

/// What stands behind an argument of a kernel's body.
pub(super) enum Operand {
    Unread,
    /// A splat's bits.
    Constant(u128),
    /// A scalar node, given as such or as a filled tensor.
    Scalar(NodeId),
    /// A tensor under all its reshapes.
    Walked(Access),
    /// A tensor whose map is no walk, such as a sliding window.
    Mapped,
    /// The running value of a reduction.
    Accumulator,
}

/// A kernel node with loops of its own.
pub(super) struct Member {
    pub node: NodeId,
    /// One for each loop of the kernel.
    pub loops: Walk,
    /// The loops that it reduces, in their order.
    pub reduced: Walk,
    /// One for each indexing map.
    pub operands: SmallVec<[Operand; 3]>,
    /// The walk of each result.
    pub results: SmallVec<[Walk; 1]>,
}

/// The kernel of `node`, if fusion may change it.
pub(super) fn free_kernel(graph: &Graph, node: NodeId) -> Option<&Kernel> {
    let is_plain = graph[node].attrs.entries().is_empty();
    graph.kernel(node).filter(|kernel| is_plain && !kernel.is_named_contraction())
}

impl Member {
    /// Describes `node`, if each of its results is written once for each trip or reduced in full.
    /// What must be computed before it, other than its walked operands, is added to `needs`.
    pub fn new(
        graph: &mut Graph,
        axes: &mut Axes,
        node: NodeId,
        needs: &mut NodeIds,
    ) -> Option<Self> {
        let kernel = free_kernel(graph, node)?.clone();
        let loops: Walk =
            graph.loop_extents(node).into_iter().map(|extent| axes.add(extent)).collect();
        let inputs = graph[node].inputs.clone();
        let looping =
            || loops.iter().copied().enumerate().filter(|&(_, axis)| axes.in_type(axis) != 1);
        let reduced: Walk =
            looping().filter(|&(dim, _)| kernel.is_reduction(dim)).map(|(_, axis)| axis).collect();
        let depth = looping().count();

        let (mut operands, mut results) = (SmallVec::new(), SmallVec::<[Walk; 1]>::new());
        for (position, (&map, &input)) in kernel.maps.iter().zip(&inputs).enumerate() {
            let walk = walk(axes, &loops, map, graph[input].ty);
            if position >= kernel.ins {
                let walk = walk.clone()?;
                let accumulates = walk.len() < depth;
                if accumulates
                    && (walk.len() + reduced.len() != depth
                        || walk.iter().any(|axis| reduced.contains(axis)))
                {
                    return None;
                }
                results.push(walk);
                if accumulates {
                    needs.push(input);
                    operands.push(Operand::Accumulator);
                    continue;
                }
            }
            if graph[kernel.body].reads(position) {
                operands.push(Operand::new(graph, input, walk, needs));
            } else {
                // It may still be where an extent comes from.
                needs.extend(
                    Some(input).filter(|&input| graph[input].ty.shape().contains(&DYNAMIC)),
                );
                operands.push(Operand::Unread);
            }
        }
        needs.extend_from_slice(&inputs[kernel.maps.len()..]);
        let reduced =
            if results.iter().any(|walk| walk.len() < depth) { reduced } else { Walk::new() };
        Some(Self { node, loops, reduced, operands, results })
    }

    /// The operands that are walked.
    pub fn reads(&self) -> impl Iterator<Item = &Access> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Walked(access) => Some(access),
            _ => None,
        })
    }

    /// Whether the result at `position` is a reduction.
    pub fn accumulates(&self, position: usize) -> bool {
        let first_out = self.operands.len() - self.results.len();
        matches!(self.operands[first_out + position], Operand::Accumulator)
    }
}

impl Operand {
    fn new(graph: &mut Graph, input: NodeId, walk: Option<Walk>, needs: &mut NodeIds) -> Self {
        let mut source = input;
        while is_transparent(graph, source) {
            needs.extend_from_slice(graph[source].sizes());
            source = graph[source].inputs[0];
        }
        let node = &graph[source];
        if let Some(bits) = constant_bits(graph, source) {
            return Self::Constant(bits);
        }
        if node.kind == Kind::Fill {
            needs.extend_from_slice(&node.inputs);
            return Self::Scalar(node.inputs[0]);
        }
        match walk {
            Some(walk) if node.ty.is_tensor() => {
                Self::Walked(Access { source: graph.producer(source), walk })
            }
            _ => {
                needs.push(input);
                if node.ty.is_tensor() { Self::Mapped } else { Self::Scalar(input) }
            }
        }
    }
}

/// The loops that `map` steps through a tensor with, if each dimension has one to itself.
fn walk(axes: &Axes, loops: &Walk, map: AffineMap, ty: Type) -> Option<Walk> {
    let mut walk = Walk::new();
    for (expr, &extent) in map.results().iter().zip(ty.shape()).filter(|&(_, &extent)| extent != 1)
    {
        let axis = loops[expr.as_dim()?];
        if axes.in_type(axis) != extent || walk.contains(&axis) {
            return None;
        }
        walk.push(axis);
    }
    Some(walk)
}

/// Whether `node` is a reshape whose two sides [`Axes::equate`] can line up by their types alone:
/// the only dynamic extent is the outermost, or the dynamic extents stay as they are.
fn is_transparent(graph: &mut Graph, node: NodeId) -> bool {
    if graph[node].kind != Kind::Reshape {
        return false;
    }
    let static_runs = |id: NodeId| -> Shape {
        let runs = graph[id].ty.shape().split(|&extent| extent == DYNAMIC);
        runs.map(|run| run.iter().fold(1, |product: i64, &extent| product.saturating_mul(extent)))
            .collect()
    };
    let source = graph[node].inputs[0];
    let (from, to) = (static_runs(source), static_runs(node));
    match (&from[..], &to[..]) {
        ([1, _], [1, _]) => true,
        _ if from != to => false,
        _ if from.len() <= 2 => true,
        _ => {
            let sizes = graph.extents(source).into_iter().filter_map(Extent::symbol);
            sizes.eq(graph[node].sizes().iter().copied())
        }
    }
}
