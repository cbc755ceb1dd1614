//! Turns a cluster into one kernel.

use rustc_hash::FxHashMap;
use shirr_ir::{AffineExpr, AffineMap, Attr, Type};
use smallvec::SmallVec;

use super::axes::{Axes, Axis, Walk};
use super::cluster::Cluster;
use super::draft::Draft;
use super::member::{Access, Member, Operand, Source};
use crate::body::{Kind as InstKind, Ref};
use crate::graph::{Extent, Extents, Graph, Kind, NodeId};

/// A cluster on its way to being one kernel.
struct Nest<'a> {
    graph: &'a mut Graph,
    axes: &'a Axes,
    /// The loops, outermost first.
    loops: Walk,
    /// The positions of the loops of extent 1.
    units: SmallVec<[usize; 4]>,
    draft: Draft,
    /// The element of each tensor that a trip has at hand.
    elements: FxHashMap<Source, SmallVec<[(Walk, Ref); 1]>>,
}

/// Replaces the results that `cluster` writes, unless it is one kernel with nothing to gain.
pub(super) fn build(graph: &mut Graph, axes: &Axes, mut cluster: Cluster, places: &[u32]) {
    let is_whole = |member: &Member| cluster.writes.len() == member.results.len();
    if cluster.writes.is_empty()
        || matches!(&cluster.members[..], [only] if is_whole(only) && is_settled(graph, only))
    {
        return;
    }
    graph.loc = graph[cluster.members[0].node].loc;
    let loops = loop_order(axes, &cluster);
    let units = (0..loops.len()).filter(|&dim| axes.in_type(loops[dim]) == 1).collect();
    let mut nest =
        Nest { graph, axes, loops, units, draft: Draft::default(), elements: FxHashMap::default() };
    cluster.members.sort_by_key(|member| places[member.node.index()]);
    let first_use = |read: &Access| {
        cluster.members.iter().flat_map(Member::reads).position(|other| other.source == read.source)
    };
    cluster.reads.sort_by_cached_key(first_use);
    cluster.writes.sort_by_key(|write| (places[write.source.0.index()], write.source.1));

    // The body's arguments come in this order: inputs, accumulators, other results.
    cluster.reads.iter().for_each(|read| nest.add_read(read));
    let mut arguments: Vec<_> =
        cluster.members.iter().map(|member| nest.add_mapped(member)).collect();
    let reduced = axes.resolve(&cluster.reduced);
    nest.span(&reduced);
    let ins = nest.draft.maps.len();
    let mut results = SmallVec::<[Access; 2]>::new();
    for (member, arguments) in cluster.members.iter().zip(&mut arguments) {
        for position in (0..member.results.len()).filter(|&position| member.accumulates(position)) {
            let operand = member.operands.len() - member.results.len() + position;
            let initial = nest.graph[member.node].inputs[operand];
            arguments.push((operand, nest.add_out(initial, &member.results[position])));
            results.push(Access {
                source: (member.node, position),
                walk: member.results[position].clone(),
            });
        }
    }
    for (member, arguments) in cluster.members.iter().zip(&arguments) {
        nest.inline(member, arguments);
    }
    for write in &cluster.writes {
        if results.iter().all(|result| result.source != write.source)
            && !nest.replace_by_view(write, &cluster.reads)
        {
            let like = nest.value(write.source);
            let (extents, element) = (nest.graph.extents(like), nest.graph[like].ty.element());
            let destination = nest.graph.empty(&extents, element);
            nest.add_out(destination, &write.walk);
            results.push(write.clone());
        }
    }
    if !results.is_empty() {
        nest.finish(ins, &reduced, &results);
    }
}

/// Whether a lone kernel has no tensor operand that it can do without, and copies none as it is.
fn is_settled(graph: &Graph, member: &Member) -> bool {
    let body = &graph[graph.kernel(member.node).expect("members are kernels").body];
    let is_needless = |(operand, &input): (&Operand, &NodeId)| match operand {
        Operand::Constant(_) | Operand::Scalar(_) => graph[input].ty.is_tensor(),
        Operand::Unread => graph[input].kind != Kind::Empty,
        _ => false,
    };
    let is_view = |(position, walk): (usize, &Walk)| {
        let copied = body.forwarded(position).map(|operand| &member.operands[operand]);
        matches!(copied, Some(Operand::Walked(read)) if read.walk == *walk)
    };
    !member.operands.iter().zip(&graph[member.node].inputs).any(is_needless)
        && !member.results.iter().enumerate().any(is_view)
}

/// A reduction keeps its order of loops. Otherwise the innermost loop is the one that is contiguous
/// in the most tensors, and the order of the member that the rest joined wins ties.
fn loop_order(axes: &Axes, cluster: &Cluster) -> Walk {
    if let Some(reducing) = cluster.members.iter().find(|member| !member.reduced.is_empty()) {
        return axes.resolve(&reducing.loops);
    }
    let given = axes.resolve(&cluster.members[0].loops);
    let (units, looping): (Walk, Walk) =
        given.iter().copied().partition(|&axis| axes.in_type(axis) == 1);
    let accesses =
        cluster.writes.iter().chain(&cluster.reads).map(|access| axes.resolve(&access.walk));
    let walks: SmallVec<[Walk; 8]> = accesses.filter(|walk| walk.len() == looping.len()).collect();
    let contiguous = |order: &Walk| walks.iter().filter(|walk| walk.last() == order.last()).count();
    match walks.iter().rev().max_by_key(|walk| contiguous(walk)) {
        Some(best) if contiguous(best) > contiguous(&looping) => {
            units.iter().chain(best).copied().collect()
        }
        _ => given,
    }
}

impl Nest<'_> {
    fn value(&mut self, (node, position): Source) -> NodeId {
        self.graph.result(node, position)
    }

    fn dim(&self, axis: Axis) -> usize {
        self.loops
            .iter()
            .position(|&other| other == axis)
            .expect("members share the cluster's loops")
    }

    fn extents(&mut self, walk: &[Axis]) -> Extents {
        walk.iter().map(|&axis| self.axes.extent(self.graph, axis)).collect()
    }

    /// A member's loop, which may have been split, in terms of the fused loops.
    fn index(&self, axis: Axis) -> AffineExpr {
        if self.axes.in_type(axis) == 1 {
            return AffineExpr::constant(0);
        }
        let parts = self.axes.resolve(&[axis]);
        let dim = |part| AffineExpr::dim(self.dim(part));
        parts[1..]
            .iter()
            .fold(dim(parts[0]), |outer, &part| outer * self.axes.in_type(part) + dim(part))
    }

    /// Adds `value` in its own shape, with its unit dimensions on the unit loops if those are as
    /// many.
    fn add_unchanged(&mut self, value: NodeId, walk: &Walk) -> Ref {
        let ty = self.graph[value].ty;
        let mut units = self.units.iter().copied().filter(|_| self.shares_units(ty, walk));
        let mut dims = walk.iter().map(|&axis| self.dim(axis));
        let expr = |&extent: &i64| {
            if extent == 1 { units.next() } else { dims.next() }
                .map_or(AffineExpr::constant(0), AffineExpr::dim)
        };
        let map = AffineMap::new(self.loops.len(), 0, ty.shape().iter().map(expr));
        self.draft.operand(self.graph, value, map)
    }

    fn shares_units(&self, ty: Type, walk: &Walk) -> bool {
        ty.rank() == walk.len() + self.units.len()
    }

    /// Whether each dimension of `ty`, other than those of extent 1, is one loop of `walk`.
    fn fits(&self, ty: Type, walk: &Walk) -> bool {
        let extents = ty.shape().iter().copied().filter(|&extent| extent != 1);
        extents.eq(walk.iter().map(|&axis| self.axes.in_type(axis)))
    }

    fn add_read(&mut self, read: &Access) {
        let (mut value, walk) = (self.value(read.source), self.axes.resolve(&read.walk));
        if !self.fits(self.graph[value].ty, &walk) {
            let extents = self.extents(&walk);
            value = self.graph.reshape(value, &extents);
        }
        let element = self.add_unchanged(value, &walk);
        self.elements.entry(read.source).or_default().push((walk, element));
    }

    /// Adds a destination, whose map has every parallel loop.
    fn add_out(&mut self, mut value: NodeId, walk: &Walk) -> Ref {
        let (ty, walk) = (self.graph[value].ty, self.axes.resolve(walk));
        if !self.fits(ty, &walk) || !self.shares_units(ty, &walk) {
            let mut extents = self.extents(&walk);
            extents.insert_many(0, self.units.iter().map(|_| Extent::Static(1)));
            value = self.graph.reshape(value, &extents);
        }
        self.add_unchanged(value, &walk)
    }

    /// Adds the operands of `member` that keep their maps, and gives their positions and elements.
    fn add_mapped(&mut self, member: &Member) -> SmallVec<[(usize, Ref); 2]> {
        let mapped = member
            .operands
            .iter()
            .enumerate()
            .filter(|(_, operand)| matches!(operand, Operand::Mapped));
        let add = |(position, _): (usize, _)| {
            let indices = member.loops.iter().map(|&axis| self.index(axis));
            let point = AffineMap::new(self.loops.len(), 0, indices);
            let map = self.graph.kernel(member.node).expect("members are kernels").maps[position];
            let operand = (self.graph[member.node].inputs[position], map);
            let loops = self.extents(&self.loops.clone());
            (position, self.draft.remapped(self.graph, operand, point, &loops))
        };
        mapped.map(add).collect()
    }

    /// Adds an unread input for the loops whose extents no operand shows, as pooling ops have.
    fn span(&mut self, loops: &Walk) {
        let is_spanned = |dim| {
            self.draft
                .maps
                .iter()
                .flat_map(|map| map.results())
                .any(|expr| expr.as_dim() == Some(dim))
        };
        let missing: Walk =
            loops.iter().copied().filter(|&axis| !is_spanned(self.dim(axis))).collect();
        if !missing.is_empty() {
            let extents = self.extents(&missing);
            let window = self.graph.empty(&extents, Type::int(8));
            self.add_unchanged(window, &missing);
        }
    }

    fn element(&self, source: Source, walk: &Walk) -> Ref {
        let walk = self.axes.resolve(walk);
        let known = self.elements[&source].iter().find(|(other, _)| *other == walk);
        known.expect("a tensor is read or computed before its use").1
    }

    /// Copies the body of `member`, given the `arguments` that were added for it alone.
    fn inline(&mut self, member: &Member, arguments: &[(usize, Ref)]) {
        let body = self.graph.kernel(member.node).expect("members are kernels").body;
        self.draft.body.loc = self.graph[member.node].loc;
        let mut elements: SmallVec<[Option<Ref>; 4]> = (member.operands.iter().enumerate())
            .map(|(position, operand)| match *operand {
                Operand::Constant(bits) => {
                    Some(self.draft.body.constant(self.graph[body].arguments()[position], bits))
                }
                Operand::Scalar(node) => Some(self.draft.capture(self.graph, node)),
                Operand::Walked(Access { source, ref walk }) => Some(self.element(source, walk)),
                Operand::Unread | Operand::Mapped | Operand::Accumulator => None,
            })
            .collect();
        arguments.iter().for_each(|&(position, element)| elements[position] = Some(element));
        let captures = self.draft.captures_of(self.graph, member.node);
        let mut builder = std::mem::take(&mut self.draft.body);
        let yields = builder.inline_with(&self.graph[body], |builder, leaf| match leaf {
            InstKind::Argument(position) => elements[position as usize],
            InstKind::Capture(position) => Some(captures[position as usize]),
            InstKind::Index(dim) => Some(builder.affine(self.index(member.loops[dim as usize]))),
            _ => None,
        });
        self.draft.body = builder;
        for (position, (walk, element)) in member.results.iter().zip(yields).enumerate() {
            self.elements
                .entry((member.node, position))
                .or_default()
                .push((self.axes.resolve(walk), element));
        }
    }

    /// Replaces a result that needs no loop: one that is uniform, or an input in the same order.
    fn replace_by_view(&mut self, write: &Access, reads: &[Access]) -> bool {
        let inst = &self.draft.body[self.element(write.source, &write.walk)];
        let (kind, ty, old) = (inst.kind, inst.ty, self.value(write.source));
        let extents = self.graph.extents(old);
        let scalar = match kind {
            InstKind::Constant(bits) => self.graph.constant(Attr::from_bits(ty, bits)),
            InstKind::Capture(position) => self.draft.captures[position as usize].0,
            InstKind::Argument(position) => {
                let read = reads
                    .get(position as usize)
                    .filter(|read| self.axes.same(&read.walk, &write.walk));
                return read
                    .map(|read| self.value(read.source))
                    .map(|source| self.replace(old, source))
                    .is_some();
            }
            _ => return false,
        };
        let fill = self.graph.fill(scalar, &extents);
        self.graph.replace(old, fill);
        true
    }

    /// Replaces `old` by `new`, which has the same elements in some shape.
    fn replace(&mut self, old: NodeId, mut new: NodeId) {
        if self.graph[old].ty != self.graph[new].ty {
            let extents = self.graph.extents(old);
            new = self.graph.reshape(new, &extents);
        }
        self.graph.replace(old, new);
    }

    fn finish(mut self, ins: usize, reduced: &Walk, results: &[Access]) {
        let yields: SmallVec<[Ref; 4]> =
            results.iter().map(|result| self.element(result.source, &result.walk)).collect();
        let reductions = reduced.iter().map(|&axis| 1 << self.dim(axis)).sum();
        let fused = std::mem::take(&mut self.draft).finish(self.graph, ins, reductions, &yields);
        for (position, result) in results.iter().enumerate() {
            let (old, new) = (self.value(result.source), self.graph.result(fused, position));
            self.replace(old, new);
        }
    }
}
