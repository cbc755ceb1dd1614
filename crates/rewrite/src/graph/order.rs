//! Restoring a graph's order after a phase, and finding users.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::{Graph, NodeId};

/// For each node, the live nodes that use it.
pub struct Users {
    starts: Vec<u32>,
    users: Vec<NodeId>,
}

impl Users {
    /// The users of `id` in the graph's order, once for each use. A node that is newer than this
    /// table has none.
    #[inline]
    pub fn of(&self, id: NodeId) -> &[NodeId] {
        match self.starts.get(id.index()..id.index() + 2) {
            Some(&[start, end]) => &self.users[start as usize..end as usize],
            _ => &[],
        }
    }
}

impl Graph {
    /// Gives a node the next place in the order. Only a graph that is being built needs this.
    pub fn append(&mut self, id: NodeId) {
        self.order.push(id);
        self.is_tidy = false;
    }

    /// Carries out the replacements, merges nodes that became equal and drops those that no effect
    /// needs. Old nodes keep their order, and new ones come just before their first use.
    pub fn tidy(&mut self) {
        if std::mem::replace(&mut self.is_tidy, true) {
            return;
        }
        let places = std::mem::take(&mut self.order);
        let last_effect = self.mark_live(&places);
        let mut placed = vec![false; self.capacity()];
        let (mut effects, mut stack) = (0, Vec::new());
        for &place in &places {
            let id = self.resolve(place);
            effects += u32::from(self[place].has_effects());
            // A replacement that needs a later effect waits for its first user.
            if last_effect[id.index()].is_some_and(|last| last <= effects) {
                self.visit(id, &mut placed, &mut stack, |graph, id| graph.order.push(id));
            }
        }
    }

    /// For each live node, the number of effects that must have run when it has.
    fn mark_live(&mut self, places: &[NodeId]) -> Vec<Option<u32>> {
        let mut last_effect = vec![None; self.capacity()];
        let mut seen = vec![false; self.capacity()];
        let (mut effects, mut stack) = (0, Vec::new());
        self.by_content.clear();
        for &root in places {
            if !self[root].has_effects() {
                continue;
            }
            effects += 1;
            self.visit(root, &mut seen, &mut stack, |graph, id| {
                if graph.merge_with_equal(id) {
                    return;
                }
                let inputs = graph[id].inputs.iter().filter_map(|input| last_effect[input.index()]);
                last_effect[id.index()] =
                    Some(if id == root { effects } else { inputs.max().unwrap_or(0) });
            });
        }
        last_effect
    }

    /// Updates the inputs of `id`, and replaces it if an equal node is known.
    fn merge_with_equal(&mut self, id: NodeId) -> bool {
        if self[id].inputs.iter().any(|&input| self.resolve(input) != input) {
            self.nodes[id].inputs =
                self[id].inputs.iter().map(|&input| self.resolve(input)).collect();
            self.hashes[id.index()] = FxBuildHasher.hash_one(&self[id]);
        }
        let (nodes, hash) = (&self.nodes, |id: &NodeId| self.hashes[id.index()]);
        match self.by_content.entry(hash(&id), |&other| nodes[other] == nodes[id], hash) {
            Entry::Occupied(equal) => self.replacements[id.index()] = *equal.get(),
            Entry::Vacant(entry) => drop(entry.insert(id)),
        }
        self.replacements[id.index()] != id
    }

    /// Calls `finish` on `root` and on all that it depends on, inputs first, skipping `seen` nodes.
    fn visit(
        &mut self,
        root: NodeId,
        seen: &mut [bool],
        stack: &mut Vec<(NodeId, usize)>,
        mut finish: impl FnMut(&mut Self, NodeId),
    ) {
        let mut next = Some(root);
        loop {
            if let Some(id) = next.filter(|id| !std::mem::replace(&mut seen[id.index()], true)) {
                stack.push((id, 0));
            }
            let Some((id, position)) = stack.last_mut() else { return };
            next = self[*id].inputs.get(*position).map(|&input| self.resolve(input));
            *position += 1;
            if next.is_none() {
                finish(self, *id);
                stack.pop();
            }
        }
    }

    /// The users of every node, as of the last [`Self::tidy`].
    pub fn users(&self) -> Users {
        let uses = || {
            self.order
                .iter()
                .flat_map(|&user| self[user].inputs.iter().map(move |&input| (input, user)))
        };
        let mut starts = vec![0_u32; self.capacity() + 1];
        uses().for_each(|(input, _)| starts[input.index()] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut users = vec![NodeId(0); total as usize];
        for (input, user) in uses().rev() {
            starts[input.index()] -= 1;
            users[starts[input.index()] as usize] = user;
        }
        Users { starts, users }
    }
}
