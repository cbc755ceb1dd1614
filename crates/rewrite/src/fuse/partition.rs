//! The clusters of a graph, kept free of cycles as they merge.
//!
//! Every cluster has a level above those of the clusters that use it. Merging two lifts the lower
//! one, and with it what feeds that one; if the lifting comes back round to the pair, they would
//! form a cycle.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::axes::{Axes, Walk};
use super::cluster::{Cluster, Obstacle};
use crate::graph::{Graph, NodeId};

/// A merge is given up once it has followed this many edges, which keeps the time linear.
const MAX_LIFTS: usize = 256;

/// The position of a cluster in its partition.
pub(super) type ClusterId = u32;
pub(super) type ClusterIds = SmallVec<[ClusterId; 4]>;

struct Entry {
    cluster: Cluster,
    /// The cluster that took this one in, or itself.
    merged_into: ClusterId,
    level: u32,
    /// How many ops with effects come before it.
    epoch: u32,
}

/// The clusters of the nodes seen so far, which are the graph's last ones.
pub(super) struct Partition<'g> {
    pub graph: &'g mut Graph,
    pub axes: Axes,
    entries: Vec<Entry>,
    /// For each node, the cluster that puts its results in memory.
    owners: Vec<Option<ClusterId>>,
    /// For each node, the clusters that use it, or once did.
    users: Vec<ClusterIds>,
}

impl<'g> Partition<'g> {
    pub fn new(graph: &'g mut Graph) -> Self {
        let owners = vec![None; graph.capacity()];
        let users = std::iter::repeat_with(ClusterIds::new).take(graph.capacity()).collect();
        Self { graph, axes: Axes::default(), entries: Vec::new(), owners, users }
    }

    /// The cluster that `id` has become part of.
    pub fn find(&self, mut id: ClusterId) -> ClusterId {
        while self.entries[id as usize].merged_into != id {
            id = self.entries[id as usize].merged_into;
        }
        id
    }

    pub fn cluster(&self, id: ClusterId) -> &Cluster {
        &self.entries[id as usize].cluster
    }

    fn level(&self, id: ClusterId) -> u32 {
        self.entries[id as usize].level
    }

    /// The cluster of `node` alone, which is not yet part of the partition.
    pub fn describe(&mut self, node: NodeId) -> Cluster {
        Cluster::new(self.graph, &mut self.axes, node)
    }

    /// The clusters that use `node`, with repeats.
    pub fn uses(&self, node: NodeId) -> impl ExactSizeIterator<Item = ClusterId> {
        self.users[node.index()].iter().map(|&user| self.find(user))
    }

    /// The clusters that use `node`, those that run first at the front.
    pub fn users(&self, node: NodeId) -> ClusterIds {
        let mut users: ClusterIds = self.uses(node).collect();
        users.sort_unstable_by_key(|&user| std::cmp::Reverse((self.level(user), user)));
        users.dedup();
        users
    }

    /// The lowest level that is above all of `users`.
    fn level_above(&self, users: impl Iterator<Item = ClusterId>) -> u32 {
        users.map(|user| self.level(user) + 1).max().unwrap_or(0)
    }

    /// Adds the cluster that computes `node`.
    pub fn add(&mut self, node: NodeId, cluster: Cluster, epoch: u32) -> ClusterId {
        let (id, level) = (self.entries.len() as ClusterId, self.level_above(self.uses(node)));
        self.record_uses(id, &cluster);
        self.entries.push(Entry { cluster, merged_into: id, level, epoch });
        self.owners[node.index()] = Some(id);
        id
    }

    fn record_uses(&mut self, user: ClusterId, cluster: &Cluster) {
        cluster.inputs(self.graph).for_each(|input| self.users[input.index()].push(user));
    }

    /// Computes the lone kernel of `copy` inside `user`, which reads its result at `position` along
    /// `walk`.
    pub fn inline(
        &mut self,
        user: ClusterId,
        walk: &Walk,
        mut copy: Cluster,
        position: usize,
    ) -> Result<(), Obstacle> {
        let result = copy.writes.swap_remove(position).walk;
        copy.writes.clear();
        let (host, axes) = (&self.entries[user as usize].cluster, &mut self.axes);
        match host.align(self.graph, axes, &copy, [walk, &result]) {
            Err(Obstacle::Shapes) if let Some(flat) = copy.flatten(self.graph, axes) => {
                host.align(self.graph, axes, &copy, [walk, &flat])?
            }
            outcome => outcome?,
        }
        self.record_uses(user, &copy);
        self.entries[user as usize].cluster.absorb(&self.axes, copy);
        Ok(())
    }

    /// Merges two clusters whose `walks` cover them and are of one tensor. The result is `pair[0]`,
    /// and must be at `floor` or above.
    pub fn merge(
        &mut self,
        pair: [ClusterId; 2],
        walks: [&Walk; 2],
        floor: u32,
    ) -> Result<(), Obstacle> {
        let [kept, other] = pair.map(|id| &self.entries[id as usize]);
        // Results are never computed ahead of an effect that came before them: it may be a guard.
        if kept.epoch != other.epoch {
            return Err(Obstacle::Order);
        }
        if kept.cluster.is_irregular != other.cluster.is_irregular {
            return Err(Obstacle::Irregular);
        }
        kept.cluster.align(self.graph, &mut self.axes, &other.cluster, walks)?;
        if !self.lift(pair, floor) {
            self.axes.undo();
            return Err(Obstacle::Order);
        }
        let other = &mut self.entries[pair[1] as usize];
        other.merged_into = pair[0];
        let other = std::mem::take(&mut other.cluster);
        let kept = &mut self.entries[pair[0] as usize];
        kept.level = floor;
        kept.cluster.absorb(&self.axes, other);
        Ok(())
    }

    /// The level that a merger of two clusters needs.
    pub fn common_level(&self, pair: [ClusterId; 2]) -> u32 {
        self.level(pair[0]).max(self.level(pair[1]))
    }

    /// The lowest level that `host` can have once it computes `node` for the other users.
    pub fn hosting_level(&self, host: ClusterId, node: NodeId) -> u32 {
        self.level_above(self.uses(node).filter(|&user| user != host)).max(self.level(host))
    }

    /// The clusters that `id` waits for, as far as they are known.
    fn producers(&self, id: ClusterId) -> impl Iterator<Item = ClusterId> {
        let owners =
            self.cluster(id).inputs(self.graph).filter_map(|input| self.owners[input.index()]);
        owners.map(|owner| self.find(owner))
    }

    /// Lifts all that feeds `pair` above `level`, or changes nothing.
    fn lift(&mut self, pair: [ClusterId; 2], level: u32) -> bool {
        let mut pending = SmallVec::<[(ClusterId, u32); 32]>::new();
        for id in pair.into_iter().filter(|&id| self.level(id) < level) {
            pending.extend(
                self.producers(id).filter(|id| !pair.contains(id)).map(|id| (id, level + 1)),
            );
        }
        let (mut lifted, mut next) = (SmallVec::<[(ClusterId, u32); 32]>::new(), 0);
        while let Some(&(id, level)) = pending.get(next) {
            next += 1;
            let is_wide = self.cluster(id).needs.len() > MAX_LIFTS && self.level(id) < level;
            if pair.contains(&id) || pending.len() > MAX_LIFTS || is_wide {
                lifted
                    .into_iter()
                    .rev()
                    .for_each(|(id, old)| self.entries[id as usize].level = old);
                return false;
            }
            if self.level(id) < level {
                lifted.push((id, std::mem::replace(&mut self.entries[id as usize].level, level)));
                pending.extend(self.producers(id).map(|id| (id, level + 1)));
            }
        }
        true
    }

    /// The finished clusters of kernels, without the writes that no other uses.
    pub fn finish(mut self) -> (Axes, Vec<Cluster>) {
        let used: FxHashSet<_> = (self.entries.iter().map(|entry| &entry.cluster))
            .flat_map(|cluster| {
                let needs = cluster.needs.iter().map(|&need| self.graph.producer(need));
                cluster.reads.iter().map(|read| read.source).chain(needs)
            })
            .collect();
        self.entries.retain(|entry| !entry.cluster.members.is_empty());
        let finish = |Entry { mut cluster, .. }| {
            cluster.writes.retain(|write| used.contains(&write.source));
            cluster
        };
        (self.axes, self.entries.into_iter().rev().map(finish).collect())
    }
}
