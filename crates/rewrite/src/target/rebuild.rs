//! Turning a scheduled nest back into a kernel, on reshaped views of the same operands.

use shirr_ir::{AffineExpr, AffineMap, Type};
use smallvec::SmallVec;

use super::nest::{Nest, Role};
use crate::body::{BodyBuilder, BodyId, Refs};
use crate::graph::{Extent, Extents, Graph, Kernel, Kind, NodeId, NodeIds};

/// An operand, and an index for each of its dimensions in terms of the nest's loops.
type View = (NodeId, SmallVec<[AffineExpr; 6]>);

/// Replaces the kernel node `id` by one that runs `nest`.
pub(super) fn replace(graph: &mut Graph, id: NodeId, nest: &Nest) {
    let batch = graph.loop_extents(id).into_iter().find(|extent| extent.symbol().is_some());
    let extent = |l: &super::nest::Loop| {
        batch.filter(|_| l.role == Role::Batch).unwrap_or(Extent::Static(l.extent))
    };
    let extents: Extents = nest.loops.iter().map(extent).collect();
    let node = graph[id].clone();
    let old = graph.kernel(id).expect("a nest is of a kernel").clone();
    let views: Vec<View> = (0..nest.operands.len())
        .map(|at| view(graph, nest, &extents, at, node.inputs[at]))
        .collect();

    let rolled = nest.loops.iter().take_while(|l| l.role != Role::Unrolled).count();
    let mut operands =
        Operands { extents: &extents[..rolled], inputs: NodeIds::new(), maps: SmallVec::new() };
    let read: Vec<_> = (0..old.ins).filter(|&at| graph[old.body].reads(at)).collect();
    let copies: Vec<Vec<_>> = (unrolled_points(nest, rolled).iter())
        .map(|point| read.iter().map(|&at| (at, operands.add(graph, &views[at], point))).collect())
        .collect();
    let reductions = (0..rolled).filter(|&at| nest.loops[at].is_reduction());
    operands.span(graph, reductions.clone());
    let ins = operands.inputs.len();
    let loops: Vec<_> = (0..rolled).map(AffineExpr::dim).collect();
    views[old.ins..].iter().for_each(|view| operands.push(view, &loops));

    let Operands { mut inputs, maps, .. } = operands;
    let body = chained_body(graph, &old, &inputs, &copies);
    let reductions = reductions.map(|at| 1 << at).sum();
    let kernel = graph.intern_kernel(Kernel { maps, ins, reductions, body, named: None });
    inputs.extend_from_slice(&node.inputs[old.maps.len()..]);
    let ty = graph.kernel_type(kernel, &inputs);
    let new =
        graph.insert(crate::graph::Node { kind: Kind::Kernel(kernel), inputs, ty, ..node.clone() });
    for (position, &out) in
        node.inputs[old.ins..old.maps.len()].iter().enumerate().filter(|_| new != id)
    {
        let (plain, result) = (graph.extents(out), graph.result(new, position));
        let (before, after) = (graph.result(id, position), graph.reshape(result, &plain));
        graph.replace(before, after);
    }
}

/// `operand` with the loops as its dimensions if they cover it, and otherwise flat.
fn view(
    graph: &mut Graph,
    nest: &Nest,
    extents: &[Extent],
    position: usize,
    mut operand: NodeId,
) -> View {
    let facts = nest.operands[position];
    if facts.element_bytes == 0 {
        return (operand, SmallVec::new());
    }
    if let Some((run, times)) = facts.repeat {
        let [runs, times, run] = [facts.size / times / run, times, run].map(Extent::Static);
        let rows = graph.reshape(operand, &[runs, run]);
        operand = graph.copy(rows, AffineMap::from_dims(3, [0, 2]), &[runs, times, run]);
    }
    let is_dimension =
        |&at: &usize| nest.is_covered(position) || nest.loops[at].role == Role::Batch;
    let (dimensions, rest): (Vec<_>, Vec<_>) =
        nest.loops_of(position).into_iter().rev().partition(is_dimension);
    let mut shape: Extents = dimensions.iter().map(|&at| extents[at]).collect();
    let mut index: SmallVec<_> = dimensions.into_iter().map(AffineExpr::dim).collect();
    if !nest.is_covered(position) {
        let terms =
            rest.into_iter().map(|at| AffineExpr::dim(at) * nest.loops[at].strides[position]);
        shape.push(Extent::Static(facts.size));
        index.push(terms.fold(AffineExpr::constant(0), |sum, term| sum + term) + facts.offset);
    }
    (graph.reshape(operand, &shape), index)
}

/// For each trip of the unrolled loops, in order, what every loop's index becomes.
fn unrolled_points(nest: &Nest, rolled: usize) -> Vec<Vec<AffineExpr>> {
    let start = vec![(0..rolled).map(AffineExpr::dim).collect::<Vec<_>>()];
    nest.loops[rolled..].iter().fold(start, |points, l| {
        let extend = |point: Vec<_>| (0..l.extent).map(move |i| [&point[..], &[i.into()]].concat());
        points.into_iter().flat_map(extend).collect()
    })
}

/// The operands of the new kernel so far.
struct Operands<'a> {
    extents: &'a [Extent],
    inputs: NodeIds,
    maps: SmallVec<[AffineMap; 4]>,
}

impl Operands<'_> {
    fn push(&mut self, (operand, index): &View, point: &[AffineExpr]) {
        self.inputs.push(*operand);
        self.maps.push(AffineMap::new(
            self.extents.len(),
            0,
            index.iter().map(|i| i.substitute(point, &[])),
        ));
    }

    /// Adds an input, and gives its position.
    fn add(&mut self, graph: &mut Graph, view: &View, point: &[AffineExpr]) -> usize {
        self.push(view, point);
        let position = self.inputs.len() - 1;
        // A dimension that one loop indexes alone must have that loop's extent, which the first
        // tap of a window does not.
        let mut shape = graph.extents(view.0);
        if let Some(dim) = self.maps[position].results().last().and_then(|index| index.as_dim())
            && let Some(innermost @ Extent::Static(_)) = shape.last_mut()
        {
            *innermost = self.extents[dim];
            self.inputs[position] = graph.crop(view.0, &shape);
        }
        position
    }

    /// Adds an input that nothing reads, to give their extents to those of `loops` that have none.
    fn span(&mut self, graph: &mut Graph, loops: impl Iterator<Item = usize>) {
        let is_spanned =
            |at| self.maps.iter().any(|map| map.results().contains(&AffineExpr::dim(at)));
        let loops: Vec<_> = loops.filter(|&at| !is_spanned(at)).collect();
        if !loops.is_empty() {
            let shape: Extents = loops.iter().map(|&at| self.extents[at]).collect();
            self.inputs.push(graph.empty(&shape, Type::int(8)));
            self.maps.push(AffineMap::from_dims(self.extents.len(), loops));
        }
    }
}

/// The body of `old` once for each of `copies`, each going on from the results of the one before.
/// A copy pairs each position among the old inputs with one among `operands`.
fn chained_body(
    graph: &mut Graph,
    old: &Kernel,
    operands: &[NodeId],
    copies: &[Vec<(usize, usize)>],
) -> BodyId {
    let (body, mut builder) = (&graph[old.body], BodyBuilder::new());
    let arguments: Refs =
        operands.iter().map(|&o| builder.argument(graph[o].ty.element())).collect();
    let captures: Refs = body.captures().iter().map(|&ty| builder.capture(ty)).collect();
    let start = Refs::from_slice(&arguments[operands.len() - old.outs()..]);
    let results = copies.iter().fold(start, |results, copy| {
        let mut given = Refs::from_elem(results[0], old.ins);
        copy.iter().for_each(|&(from, to)| given[from] = arguments[to]);
        given.extend(results);
        builder.inline(body, &given, &captures)
    });
    graph.tables.bodies.intern(builder.finish(&results))
}
