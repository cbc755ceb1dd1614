//! Decides where each kernel runs, from the last node to the first.
//!
//! By the time a node is reached, all its users have their clusters. Those that walk it in full
//! merge, so that it is read once. A kernel is then computed inside each user, or inside the first
//! with its result also stored, or by itself, whichever the cost model prefers.

use shirr_ir::{Type, TypeData};
use smallvec::SmallVec;

use super::axes::{Axes, Walk};
use super::cluster::{Cluster, Obstacle};
use super::member::{Access, is_free, open_kernel};
use super::partition::{ClusterId, Partition};
use crate::cost::CostModel;
use crate::graph::{Graph, Kind, NodeId};

/// How many partners are tried for one merge, since a value may have thousands of users.
const MAX_TRIES: usize = 3;

/// One walk of one of a node's results, by one cluster.
struct Site {
    user: ClusterId,
    position: usize,
    walk: Walk,
    /// Whether the user reads each element only once.
    covers: bool,
}

/// How a node is used.
#[derive(Default)]
struct Uses {
    /// Those of the users that run first are at the front.
    sites: SmallVec<[Site; 2]>,
    /// Whether some user needs the results in memory.
    stored: bool,
}

struct Planner<'a> {
    partition: Partition<'a>,
    model: &'a dyn CostModel,
}

/// Partitions the kernels of a tidy graph.
pub(super) fn plan(graph: &mut Graph, model: &dyn CostModel) -> (Axes, Vec<Cluster>) {
    let order = graph.order().to_vec();
    let mut planner = Planner { partition: Partition::new(graph), model };
    let mut epoch = 0;
    for &node in order.iter().rev() {
        let has_effects = planner.partition.graph[node].has_effects();
        epoch += u32::from(has_effects);
        if has_effects || planner.partition.uses(node).len() > 0 {
            planner.place(node, epoch);
        }
    }
    planner.partition.finish()
}

impl Planner<'_> {
    fn place(&mut self, node: NodeId, epoch: u32) {
        let mut uses = self.uses(node);
        if uses.sites.len() > 1 && self.merge_siblings(node, &uses) {
            uses = self.uses(node);
        }
        if self.partition.graph[node].inputs.is_empty() {
            return;
        }
        let mut cluster = self.partition.describe(node);
        if cluster.members.is_empty() {
            self.partition.add(node, cluster, epoch);
            return;
        }
        let inlined = self.sites_to_inline(node, &cluster, &uses);
        let rule = if uses.stored || uses.sites.len() > 1 {
            "fuse-by-recomputing"
        } else {
            "fuse-single-use"
        };
        for site in inlined.iter().map(|&site| &uses.sites[site]) {
            let outcome = self.partition.inline(site.user, &site.walk, cluster, site.position);
            if self.note(rule, node, outcome) && !uses.stored && uses.sites.len() == 1 {
                return;
            }
            cluster = self.partition.describe(node);
        }
        if !inlined.is_empty() {
            uses = self.uses(node);
        }
        if uses.stored || !uses.sites.is_empty() {
            self.store(node, cluster, &uses, epoch);
        }
    }

    /// Records the outcome of a rule, and says whether it applied.
    fn note(&mut self, rule: &'static str, node: NodeId, outcome: Result<(), Obstacle>) -> bool {
        let graph = &mut *self.partition.graph;
        let loc = graph[node].loc;
        match outcome {
            Ok(()) => graph.journal.applied(rule, loc),
            Err(obstacle) => graph.journal.declined(rule, loc, obstacle),
        }
        outcome.is_ok()
    }

    fn uses(&self, node: NodeId) -> Uses {
        let mut uses = Uses::default();
        for user in self.partition.users(node) {
            let cluster = self.partition.cluster(user);
            uses.stored |= cluster.needs_whole(self.partition.graph, node);
            for Access { source, walk } in cluster.reads.iter().filter(|read| read.source.0 == node)
            {
                let covers = cluster.covers(&self.partition.axes, walk);
                uses.sites.push(Site { user, position: source.1, walk: walk.clone(), covers });
            }
        }
        uses
    }

    /// Merges users that walk the same result in full, and says whether any did merge.
    fn merge_siblings(&mut self, node: NodeId, uses: &Uses) -> bool {
        let mut apart = SmallVec::<[&Site; 4]>::new();
        let mut merged = false;
        for site in uses.sites.iter().filter(|site| site.covers) {
            let joined = apart.iter().rev().take(MAX_TRIES).any(|other| {
                let pair = [other.user, site.user].map(|user| self.partition.find(user));
                pair[0] != pair[1] && other.position == site.position && {
                    let level = self.partition.common_level(pair);
                    let outcome = self.partition.merge(pair, [&other.walk, &site.walk], level);
                    self.note("fuse-siblings", node, outcome)
                }
            });
            merged |= joined;
            if !joined {
                apart.push(site);
            }
        }
        merged
    }

    /// Gives `node` a place in memory, and lets one of its users compute it if that is possible.
    fn store(&mut self, node: NodeId, cluster: Cluster, uses: &Uses, epoch: u32) {
        let results = cluster.members[0].results.clone();
        let own = self.partition.add(node, cluster, epoch);
        for site in uses.sites.iter().filter(|site| site.covers).take(MAX_TRIES) {
            let level = self.partition.hosting_level(site.user, node);
            let outcome = self.partition.merge(
                [site.user, own],
                [&site.walk, &results[site.position]],
                level,
            );
            if self.note("fuse-with-extra-result", node, outcome) {
                break;
            }
        }
    }

    /// The sites where computing `node` anew is cheaper than reading it.
    fn sites_to_inline(
        &self,
        node: NodeId,
        cluster: &Cluster,
        uses: &Uses,
    ) -> SmallVec<[usize; 2]> {
        let (graph, sites) = (&*self.partition.graph, &uses.sites);
        if !cluster.reduced.is_empty() || sites.is_empty() {
            return SmallVec::new();
        }
        // Work never moves into a loop that repeats it.
        let allowed = |site: &Site| {
            site.covers || graph.kernel(node).is_some_and(|kernel| is_free(&graph[kernel.body]))
        };
        if let [site] = &sites[..]
            && !uses.stored
        {
            return (0..1).filter(|_| allowed(site)).collect();
        }

        // Each copy pays for the arithmetic, and for the tensors that are gathered from or
        // windowed.
        let gathered = cluster.needs.iter().filter(|&&need| graph[need].kind != Kind::Empty);
        let gathered: u64 = gathered.map(|&need| self.model.transfer(graph[need].ty)).sum();
        let compute = self.model.compute(graph, node) + gathered;
        let size = |read: &Access| self.model.transfer(result_type(graph, read.source));
        let read_cost =
            |site: &Site| self.model.transfer(result_type(graph, (node, site.position)));
        let inline_cost = |site: &Site| {
            let known = &self.partition.cluster(site.user).reads;
            let is_new = |read: &&Access| {
                self.can_vanish(cluster, read)
                    || known.iter().all(|known| known.source != read.source)
            };
            compute + cluster.reads.iter().filter(is_new).map(size).sum::<u64>()
        };
        // An operand that would have been fused has to be stored once two places read it.
        let spill: u64 =
            cluster.reads.iter().filter(|read| self.can_vanish(cluster, read)).map(size).sum();
        let operands: u64 = cluster.reads.iter().map(size).sum();

        // The first user can compute the result for all, unless it also reads it another way.
        let has_host =
            sites[0].covers && sites.get(1).is_none_or(|next| next.user != sites[0].user);
        let readers = usize::from(has_host)..sites.len();
        if !uses.stored && sites.iter().all(allowed) {
            let once = compute + operands - spill + read_cost(&sites[0]);
            let storing =
                sites[readers.clone()].iter().map(read_cost).fold(once, u64::saturating_add);
            if sites.iter().map(inline_cost).fold(spill, u64::saturating_add) < storing {
                return (0..sites.len()).collect();
            }
        }
        let pays = |site: &Site| allowed(site) && inline_cost(site) + spill < read_cost(site);
        (if uses.stored { 0..sites.len() } else { readers })
            .filter(|&site| pays(&sites[site]))
            .collect()
    }

    /// Whether an operand of `cluster` is likely to be fused into it, and so never to reach memory.
    fn can_vanish(&self, cluster: &Cluster, read: &Access) -> bool {
        let (graph, producer) = (&*self.partition.graph, read.source.0);
        let mut users = self.partition.uses(producer);
        open_kernel(graph, producer).is_some_and(|kernel| kernel.reductions == 0)
            && cluster.covers(&self.partition.axes, &read.walk)
            && users.len() <= 2 * MAX_TRIES
            && users.next().is_none_or(|first| {
                !self.partition.cluster(first).needs_whole(graph, producer)
                    && users.all(|user| user == first)
            })
    }
}

fn result_type(graph: &Graph, (node, position): (NodeId, usize)) -> Type {
    match graph[node].ty.data() {
        TypeData::Tuple(types) => types[position],
        _ => graph[node].ty,
    }
}
