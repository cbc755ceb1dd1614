//! Kernels that share one loop nest.

use smallvec::SmallVec;

use super::axes::{Axes, Walk};
use super::member::{Access, Member};
use crate::graph::{Graph, NodeId, NodeIds};

/// The most scalar ops in a fused body. Back ends take more than linear time over one block.
pub(super) const MAX_OPS: usize = 256;
/// The most tensors that a fused kernel reads and writes. Each takes a register and a cache stream.
const MAX_STREAMS: usize = 32;
/// The most loops in a fused kernel.
const MAX_LOOPS: usize = 16;

/// Why two kernels stay apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("the fused op would be too large")]
    TooLarge,
    #[error("no splitting of loops lines the two ops up")]
    Shapes,
    #[error("one op needs elements that the other writes on another trip")]
    OtherElements,
    #[error("the ops reduce different loops")]
    Reductions,
    #[error("one op is a reduction that would keep the other from being vectorised")]
    Irregular,
    #[error("something else has to run between the two ops")]
    Order,
}

/// Kernels that will become one. Any other node is a cluster without members.
#[derive(Default)]
pub(super) struct Cluster {
    pub members: Vec<Member>,
    /// The distinct walks of tensors that come from outside.
    pub reads: SmallVec<[Access; 2]>,
    /// The results that may be needed outside.
    pub writes: SmallVec<[Access; 1]>,
    /// What else must be computed before it.
    pub needs: NodeIds,
    /// Its loops, other than those of extent 1.
    space: Walk,
    pub reduced: Walk,
    /// Whether some member is an irregular reduction.
    pub is_irregular: bool,
    ops: usize,
}

impl Cluster {
    /// The cluster of `node` alone, with new loops.
    pub fn new(graph: &mut Graph, axes: &mut Axes, node: NodeId) -> Self {
        let mut cluster = Self::default();
        let Some(member) = Member::new(graph, axes, node, &mut cluster.needs) else {
            return Self { needs: graph[node].inputs.clone(), ..Self::default() };
        };
        member.reads().for_each(|read| cluster.add_read(axes, read.clone()));
        let write = |(position, walk): (usize, &Walk)| Access {
            source: (node, position),
            walk: walk.clone(),
        };
        cluster.writes = member.results.iter().enumerate().map(write).collect();
        cluster.space =
            member.loops.iter().copied().filter(|&axis| axes.in_type(axis) != 1).collect();
        cluster.reduced = member.reduced.clone();
        cluster.is_irregular = member.is_irregular(graph);
        cluster.ops = graph.kernel(node).map_or(0, |kernel| graph[kernel.body].op_count()).max(1);
        cluster.members = vec![member];
        cluster
    }

    /// Makes the loops of a lone kernel one, if [`Member::flatten`] can, and gives that walk.
    pub fn flatten(&mut self, graph: &Graph, axes: &mut Axes) -> Option<Walk> {
        self.space = self.members[0].flatten(graph, axes)?;
        self.reads
            .iter_mut()
            .filter(|read| !read.walk.is_empty())
            .for_each(|read| read.walk.clone_from(&self.space));
        Some(self.space.clone())
    }

    /// The nodes that it waits for.
    pub fn inputs(&self, graph: &Graph) -> impl Iterator<Item = NodeId> {
        let needs = self.needs.iter().map(|&need| graph.producer(need).0);
        self.reads.iter().map(|read| read.source.0).chain(needs)
    }

    /// Whether it uses some result of `node` other than by walking it.
    pub fn needs_whole(&self, graph: &Graph, node: NodeId) -> bool {
        self.members.is_empty() || self.needs.iter().any(|&need| graph.producer(need).0 == node)
    }

    /// Whether `walk` reaches another element on every trip.
    pub fn covers(&self, axes: &Axes, walk: &Walk) -> bool {
        axes.resolve(walk).len() == axes.resolve(&self.space).len()
    }

    /// Equates a walk of this cluster with one of `other`, if the two can then be one loop nest.
    pub fn align(
        &self,
        graph: &Graph,
        axes: &mut Axes,
        other: &Self,
        walks: [&Walk; 2],
    ) -> Result<(), Obstacle> {
        let streams = |cluster: &Self| cluster.reads.len() + cluster.writes.len();
        if self.ops + other.ops > MAX_OPS || streams(self) + streams(other) - 1 > MAX_STREAMS {
            return Err(Obstacle::TooLarge);
        }
        if !axes.equate(walks[0], walks[1]) {
            return Err(Obstacle::Shapes);
        }
        let both_reduce = !self.reduced.is_empty() && !other.reduced.is_empty();
        let obstacle = if axes.resolve(&self.space).len() > MAX_LOOPS {
            Obstacle::TooLarge
        } else if both_reduce && !axes.same(&self.reduced, &other.reduced) {
            Obstacle::Reductions
        } else if !self.can_feed(graph, axes, other) || !other.can_feed(graph, axes, self) {
            Obstacle::OtherElements
        } else {
            return Ok(());
        };
        axes.undo();
        Err(obstacle)
    }

    /// Whether `consumer` uses each element of this cluster's results only on the trip that makes
    /// it.
    fn can_feed(&self, graph: &Graph, axes: &Axes, consumer: &Self) -> bool {
        self.writes.iter().all(|write| {
            let mut reads = consumer.reads.iter().filter(|read| read.source == write.source);
            !consumer.needs_whole(graph, write.source.0)
                && reads.all(|read| {
                    axes.same(&read.walk, &write.walk) && self.covers(axes, &write.walk)
                })
        })
    }

    /// Takes in an aligned cluster.
    pub fn absorb(&mut self, axes: &Axes, mut other: Self) {
        self.writes.append(&mut other.writes);
        let computes = |members: &[Member], read: &Access| {
            let mut producers = members.iter().filter(|member| member.node == read.source.0);
            producers.any(|member| axes.same(&member.results[read.source.1], &read.walk))
        };
        self.reads.retain(|read| !computes(&other.members, read));
        for read in other.reads {
            let is_written = self.writes.iter().any(|write| write.source == read.source);
            if !is_written {
                self.add_read(axes, read);
            }
        }
        for need in other.needs {
            if !self.needs.contains(&need) {
                self.needs.push(need);
            }
        }
        self.members.append(&mut other.members);
        self.ops += other.ops;
        if self.reduced.is_empty() {
            self.reduced = other.reduced;
        }
    }

    fn add_read(&mut self, axes: &Axes, read: Access) {
        if !self
            .reads
            .iter()
            .any(|known| known.source == read.source && axes.same(&known.walk, &read.walk))
        {
            self.reads.push(read);
        }
    }
}
