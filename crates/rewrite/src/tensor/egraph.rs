//! The egg e-graph that says which of a graph's nodes are equal.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use egg::{Id, Language};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use shirr_ir::{Dict, Type};
use smallvec::SmallVec;

use crate::graph::{Graph, Kind, NodeId};

/// A graph node whose inputs are classes.
#[derive(Clone, Debug)]
pub(super) struct ENode {
    payload: u32,
    pub children: SmallVec<[Id; 4]>,
    /// The first graph node of this form, which is no part of its identity.
    pub node: NodeId,
}

impl ENode {
    fn key(&self) -> (u32, &[Id]) {
        (self.payload, &self.children)
    }
}

impl PartialEq for ENode {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for ENode {}

impl Ord for ENode {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for ENode {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for ENode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl Language for ENode {
    /// Rules are dispatched from a worklist, so egg need not index classes by op.
    type Discriminant = ();

    fn discriminant(&self) {}

    fn matches(&self, _: &Self) -> bool {
        true
    }

    fn children(&self) -> &[Id] {
        &self.children
    }

    fn children_mut(&mut self) -> &mut [Id] {
        &mut self.children
    }
}

/// The classes of a graph's nodes. It stays empty until two nodes are first said to be equal.
#[derive(Default)]
pub(super) struct Classes {
    pub egraph: egg::EGraph<ENode, ()>,
    payloads: IndexSet<(Kind, Type, Dict), FxBuildHasher>,
    ids: Vec<Option<Id>>,
    /// The nodes that have a class, inputs first.
    pub members: Vec<NodeId>,
}

impl Classes {
    /// The class of `node`, if it has one.
    pub fn find(&self, node: NodeId) -> Option<Id> {
        Some(self.egraph.find((*self.ids.get(node.index())?)?))
    }

    /// The class of a member, as a number below that of the members.
    pub fn number(&self, node: NodeId) -> usize {
        self.find(node).expect("the node is a member").into()
    }

    /// Gives each of the block's own nodes a class, unless they have one.
    pub fn add_block(&mut self, graph: &Graph) {
        self.ids.resize(graph.capacity(), None);
        if self.members.is_empty() {
            graph.order().iter().for_each(|&node| _ = self.add(graph, node));
        }
    }

    /// Makes `a` and `b` one class, and says whether they were two.
    pub fn union(&mut self, graph: &Graph, a: NodeId, b: NodeId) -> bool {
        if a == b {
            return false;
        }
        self.add_block(graph);
        let (a, b) = (self.add(graph, a), self.add(graph, b));
        self.egraph.union(a, b)
    }

    /// The block's own nodes are added in order, so this recurses only through what one rule built.
    fn add(&mut self, graph: &Graph, node: NodeId) -> Id {
        if let Some(id) = self.ids[node.index()] {
            return id;
        }
        let data = &graph[node];
        let payload = self.payloads.insert_full((data.kind, data.ty, data.attrs)).0 as u32;
        let children = data.inputs.iter().map(|&input| self.add(graph, input)).collect();
        let id = self.egraph.add(ENode { payload, children, node });
        self.ids[node.index()] = Some(id);
        self.members.push(node);
        id
    }
}
