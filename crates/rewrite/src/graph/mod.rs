//! A block as a light DAG, which is imported once, passed through the phases and emitted once.
//!
//! Nodes are hash-consed and never change meaning. A phase adds nodes, says which old node each
//! [replaces](Graph::replace), and ends with [`Graph::tidy`], which drops what is dead and restores
//! the order. Ids stay valid throughout.
//!
//! Only tensors that are ranked, have no encoding and hold at least one element get the structured
//! kinds. Ops on any others are [`Kind::Pure`] or [`Kind::Opaque`].

mod emit;
mod extents;
mod import;
mod kernel;
mod layout;
mod node;
mod order;
mod recognize;
mod reshape;

use std::hash::BuildHasher;
use std::ops::Index;

use cranelift_entity::{PrimaryMap, entity_impl};
use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use shirr_ir::{Attr, Dict, Loc, Op, Type, TypeData, Value};
use smallvec::SmallVec;

pub use extents::{Extent, Extents};
pub use kernel::{Kernel, KernelId, Named};
pub use layout::{Dims, Layout, LayoutId, Tile};
pub use node::{Ints, Kind, Node};
pub use order::Users;
pub use reshape::{Group, reshape_groups};

use crate::body::{Bodies, Body, BodyId};
use crate::report::Journal;

/// Names a node, and the value that it computes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);
entity_impl!(NodeId, "n");

impl NodeId {
    /// The position in a side table of [`Graph::capacity`] entries.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A short list of nodes.
pub type NodeIds = SmallVec<[NodeId; 4]>;

/// The interned payloads of nodes.
#[derive(Default)]
pub struct Tables {
    /// The bodies of kernels.
    pub bodies: Bodies,
    kernels: IndexSet<Kernel, FxBuildHasher>,
    layouts: IndexSet<Layout, FxBuildHasher>,
}

/// The ops of one block. Index it by [`NodeId`], [`KernelId`], [`LayoutId`] or [`BodyId`].
#[derive(Default)]
pub struct Graph {
    /// The payloads that its nodes name.
    pub tables: Tables,
    /// The rules that phases have applied to it, or declined.
    pub journal: Journal,
    /// The location that new nodes get.
    pub loc: Loc,
    nodes: PrimaryMap<NodeId, Node>,
    /// Each node's hash, kept since most nodes pass through many tidyings unchanged.
    hashes: Vec<u64>,
    by_content: HashTable<NodeId>,
    /// For each node, the one that replaces it, or itself.
    replacements: Vec<NodeId>,
    order: Vec<NodeId>,
    is_tidy: bool,
    /// For each node and dimension, a dynamic extent that has been traced to its symbol.
    traced_extents: FxHashMap<(NodeId, usize), NodeId>,
    /// The constants from outside the block that it uses.
    outer_constants: FxHashMap<Attr, Value>,
    /// The values that each opaque op's last inputs were imported from.
    captured: FxHashMap<Op, Vec<Value>>,
}

impl Graph {
    /// One more than the largest node index, for sizing side tables.
    pub fn capacity(&self) -> usize {
        self.nodes.len()
    }

    /// Every node, live or not, oldest first.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        self.nodes.keys()
    }

    /// The live nodes as of the last [`Self::tidy`], inputs first and effects in their order.
    pub fn order(&self) -> &[NodeId] {
        &self.order
    }

    /// Adds a node without attributes at [`Self::loc`], or finds its equal.
    pub fn add(&mut self, kind: Kind, inputs: &[NodeId], ty: Type) -> NodeId {
        let (attrs, loc) = (Dict::default(), self.loc);
        self.insert(Node {
            kind,
            inputs: NodeIds::from_slice(inputs),
            ty,
            attrs,
            loc,
            spelling: None,
        })
    }

    /// Adds any node, or finds its equal.
    pub fn insert(&mut self, mut node: Node) -> NodeId {
        node.inputs.iter_mut().for_each(|input| *input = self.resolve(*input));
        let hash = FxBuildHasher.hash_one(&node);
        if let Some(&known) = self.by_content.find(hash, |&id| self.nodes[id] == node) {
            return self.resolve(known);
        }
        let id = self.push(node, hash);
        self.by_content.insert_unique(hash, id, |id| self.hashes[id.index()]);
        id
    }

    /// Adds a node even if it has an equal, which [`Self::tidy`] then merges it with.
    pub fn insert_distinct(&mut self, node: Node) -> NodeId {
        let hash = FxBuildHasher.hash_one(&node);
        self.push(node, hash)
    }

    fn push(&mut self, node: Node, hash: u64) -> NodeId {
        let id = self.nodes.push(node);
        self.hashes.push(hash);
        self.replacements.push(id);
        id
    }

    /// The node `id` with the discardable attributes of `original`.
    pub fn with_attrs_of(&mut self, id: NodeId, original: NodeId) -> NodeId {
        let attrs = self[original].attrs;
        if attrs == self[id].attrs { id } else { self.insert(Node { attrs, ..self[id].clone() }) }
    }

    /// Makes the users of `old` use `new`, which has the same type, does not depend on `old` and
    /// takes its place in the order. Nodes' inputs show the change after [`Self::tidy`].
    pub fn replace(&mut self, old: NodeId, new: NodeId) {
        debug_assert_eq!(self[old].ty, self[new].ty, "a replacement keeps the type");
        let (old, new) = (self.resolve(old), self.resolve(new));
        self.is_tidy &= old == new;
        self.replacements[old.index()] = new;
    }

    /// The node that stands for `id` after all replacements so far.
    #[inline]
    pub fn resolve(&self, mut id: NodeId) -> NodeId {
        while self.replacements[id.index()] != id {
            id = self.replacements[id.index()];
        }
        id
    }

    /// A scalar or tensor constant, from a typed attribute.
    pub fn constant(&mut self, value: Attr) -> NodeId {
        self.add(Kind::Constant(value), &[], value.ty().expect("a constant has a type"))
    }

    /// The attribute of a constant node.
    #[inline]
    pub fn as_constant(&self, id: NodeId) -> Option<Attr> {
        match self[id].kind {
            Kind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The result at `position` of any node; a node with one result is that result.
    pub fn result(&mut self, id: NodeId, position: usize) -> NodeId {
        match (self[id].kind, self[id].ty.data()) {
            (Kind::Kernel(_) | Kind::Pure(_) | Kind::Opaque(..), TypeData::Tuple(types)) => {
                self.add(Kind::Result(position as u32), &[id], types[position])
            }
            _ => id,
        }
    }

    /// The node that computes `id`, and which of its results `id` is.
    #[inline]
    pub fn producer(&self, id: NodeId) -> (NodeId, usize) {
        match self[id].kind {
            Kind::Result(position) => (self[id].inputs[0], position as usize),
            _ => (id, 0),
        }
    }
}

/// The type of a node whose results have these types.
fn node_type(results: impl ExactSizeIterator<Item = Type>) -> Type {
    let types: SmallVec<[Type; 4]> = results.collect();
    match types[..] {
        [only] => only,
        _ => Type::new(TypeData::Tuple(types.to_vec())),
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Index<BodyId> for Graph {
    type Output = Body;

    #[inline]
    fn index(&self, id: BodyId) -> &Body {
        &self.tables.bodies[id]
    }
}
