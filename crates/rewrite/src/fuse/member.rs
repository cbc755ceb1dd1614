//! One kernel, described by walks in place of indexing maps.

use shirr_ir::{AffineExpr, AffineMap, DYNAMIC, Shape, Type};
use shirr_scalar::ScalarOp;
use smallvec::SmallVec;

use super::axes::{Axes, Axis, Walk};
use super::draft::constant_bits;
use crate::body::{Body, Inst, Kind as InstKind};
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
    /// One for each loop of the kernel, unless it has been flattened.
    pub loops: Walk,
    /// The loops that some results leave out, whose trips must keep their order.
    pub reduced: Walk,
    /// One for each indexing map.
    pub operands: SmallVec<[Operand; 3]>,
    /// The walk of each result.
    pub results: SmallVec<[Walk; 1]>,
}

/// The kernel of `node`, if fusion may change it.
pub(super) fn open_kernel(graph: &Graph, node: NodeId) -> Option<&Kernel> {
    let is_plain = graph[node].attrs.entries().is_empty();
    graph.kernel(node).filter(|kernel| is_plain && !kernel.is_named_contraction())
}

/// Whether repeating `body` costs nothing: it only passes on operands, or counts trips.
pub(super) fn is_free(body: &Body) -> bool {
    body.insts().iter().all(|inst| match inst.kind {
        InstKind::Scalar(ScalarOp::IndexCast | ScalarOp::IndexCastUI, _) => {
            matches!(body[inst.operands[0]].kind, InstKind::Index(_))
        }
        kind => kind.cost() == 0 || matches!(kind, InstKind::Index(_)),
    })
}

impl Member {
    /// Describes `node`, if its results are walked, and those that leave out loops agree on which.
    /// What must be computed before it, other than its walked operands, is added to `needs`.
    pub fn new(
        graph: &mut Graph,
        axes: &mut Axes,
        node: NodeId,
        needs: &mut NodeIds,
    ) -> Option<Self> {
        let kernel = open_kernel(graph, node)?.clone();
        let loops: Walk =
            graph.loop_extents(node).into_iter().map(|extent| axes.add(extent)).collect();
        let inputs = graph[node].inputs.clone();
        let mut reduced = Walk::new();
        let (mut operands, mut results) = (SmallVec::new(), SmallVec::<[Walk; 1]>::new());
        for (position, (&map, &input)) in kernel.maps.iter().zip(&inputs).enumerate() {
            let walk = walk(axes, &loops, map, graph[input].ty);
            if position >= kernel.ins {
                let walk = walk.clone()?;
                let is_missing = |axis: &Axis| axes.in_type(*axis) != 1 && !walk.contains(axis);
                let missing: Walk = loops.iter().copied().filter(is_missing).collect();
                results.push(walk);
                if !missing.is_empty() {
                    if !reduced.is_empty() && reduced != missing {
                        return None;
                    }
                    reduced = missing;
                    needs.push(input);
                    operands.push(Operand::Accumulator);
                    continue;
                }
            }
            if graph[kernel.body].reads(position) {
                operands.push(Operand::new(graph, input, walk, needs));
            } else {
                // It may still be where an extent comes from.
                if graph[input].ty.shape().contains(&DYNAMIC) {
                    needs.push(input);
                }
                operands.push(Operand::Unread);
            }
        }
        needs.extend_from_slice(&inputs[kernel.maps.len()..]);
        Some(Self { node, loops, reduced, operands, results })
    }

    /// Makes all its loops one, if they are static and every operand is walked as its one result
    /// is. It then lines up with any shape.
    pub fn flatten(&mut self, graph: &Graph, axes: &mut Axes) -> Option<Walk> {
        let ([result], kernel) = (&self.results[..], graph.kernel(self.node)?) else { return None };
        let is_flat = |operand: &Operand| match operand {
            Operand::Walked(access) => access.walk.is_empty() || access.walk == *result,
            other => !matches!(other, Operand::Mapped | Operand::Accumulator),
        };
        if graph[kernel.body].uses_index() || !self.operands.iter().all(is_flat) {
            return None;
        }
        let flat = Walk::from_elem(
            axes.add(Extent::Static(graph[self.node].ty.element_count()? as i64)),
            1,
        );
        for operand in &mut self.operands {
            if let Operand::Walked(Access { walk, .. }) = operand
                && !walk.is_empty()
            {
                walk.clone_from(&flat);
            }
        }
        (self.loops, self.results[0]) = (flat.clone(), flat.clone());
        Some(flat)
    }

    /// The operands that are walked.
    pub fn reads(&self) -> impl Iterator<Item = &Access> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Walked(access) => Some(access),
            _ => None,
        })
    }

    /// Whether it reduces other than by one op on each running value, as an argmax does. Back ends
    /// do not vectorise such a loop.
    pub fn is_irregular(&self, graph: &Graph) -> bool {
        let kernel = graph.kernel(self.node).expect("members are kernels");
        let body = &graph[kernel.body];
        (0..self.results.len()).filter(|&position| self.accumulates(position)).any(|position| {
            let running = InstKind::Argument((kernel.ins + position) as u32);
            let uses_running =
                |inst: &Inst| inst.operands.iter().any(|&operand| body[operand].kind == running);
            body.insts()
                .iter()
                .any(|inst| uses_running(inst) && *inst != body[body.yields()[position]])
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

/// The loops that `map` steps through a tensor with, if it reaches each element once and in order.
fn walk(axes: &Axes, loops: &Walk, map: AffineMap, ty: Type) -> Option<Walk> {
    let mut walk = Walk::new();
    for (&expr, &extent) in map.results().iter().zip(ty.shape()).filter(|&(_, &extent)| extent != 1)
    {
        match expr.as_dim() {
            Some(dim) => walk.push(Some(loops[dim]).filter(|&axis| axes.in_type(axis) == extent)?),
            None => walk.extend(digits(axes, loops, expr, extent)?),
        }
    }
    (0..walk.len()).all(|position| !walk[..position].contains(&walk[position])).then_some(walk)
}

/// The loops of a sum such as `d0 * 16 + d1`, if it counts from 0 up to `extent`.
fn digits(axes: &Axes, loops: &Walk, expr: AffineExpr, extent: i64) -> Option<Walk> {
    let mut point = Shape::from_elem(0, loops.len());
    if !shirr_interpret::Kernel::is_linear(AffineMap::new(loops.len(), 0, [expr]))
        || expr.eval(&point, &[])? != 0
    {
        return None;
    }
    let mut terms = SmallVec::<[_; 4]>::new();
    for dim in (0..loops.len()).filter(|&dim| axes.in_type(loops[dim]) != 1 && expr.uses_dim(dim)) {
        point[dim] = 1;
        terms.push((expr.eval(&point, &[])?, loops[dim]));
        point[dim] = 0;
    }
    terms.sort_by_key(|term| term.0);
    let count = terms.iter().try_fold(1_i64, |count, &(factor, axis)| {
        count.checked_mul(axes.in_type(axis)).filter(|&next| factor == count && next > 0)
    })?;
    (count == extent).then(|| terms.iter().rev().map(|term| term.1).collect())
}

/// Whether `node` is a reshape whose two sides [`Axes::equate`] can line up by their types alone:
/// what is outside the only dynamic extent keeps its size, or all dynamic extents stay as they are.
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
        ([outer, _], [other, _]) => outer == other,
        _ if from != to => false,
        ([_], _) => true,
        _ => {
            let sizes = graph.extents(source).into_iter().filter_map(Extent::symbol);
            sizes.eq(graph[node].sizes().iter().copied())
        }
    }
}
