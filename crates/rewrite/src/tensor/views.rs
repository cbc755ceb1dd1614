//! Views: one value in several layouts.
//!
//! A value and its transposes are a *family*, whose views are all kept under its first member, the
//! *root*. The class of a padded view holds [`Kind::Carrier`] nodes, so that tensors with different
//! padding are never themselves made equal.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use shirr_ir::DYNAMIC;
use smallvec::smallvec;

use super::{Declined, Outcome, Saturation};
use crate::graph::{Extent, Graph, Kind, LayoutId, NodeId, NodeIds, Tile};

/// How many layouts besides its own spread to and from one value.
pub const MAX_VIEWS: u8 = 3;

/// How many ops an unpadded layout spreads through if fusion follows. Wherever it stops, one of
/// them absorbs the conversion.
const MAX_DISTANCE: u32 = 16;

#[derive(Clone, Copy)]
struct View {
    node: NodeId,
    /// Whether there is a way to compute it without the plain value.
    is_computed: bool,
    /// Whether it has yet to be offered to its neighbours, because nothing has asked for it.
    is_dormant: bool,
}

pub(super) struct Views {
    views: FxHashMap<(NodeId, LayoutId), View>,
    /// For each member that is not a root: its root, and the transposition from there.
    roots: FxHashMap<NodeId, (NodeId, LayoutId)>,
    members: FxHashMap<NodeId, NodeIds>,
    /// How many views of each of the block's own nodes have spread.
    spread: Vec<u8>,
    /// The views that are yet to be offered to their neighbours, with their distances.
    pub pending: VecDeque<(NodeId, LayoutId, u32)>,
    /// How many ops the layout of a new view has spread through.
    pub distance: u32,
}

impl Views {
    pub fn new(graph: &Graph) -> Self {
        Self {
            views: FxHashMap::default(),
            roots: FxHashMap::default(),
            members: FxHashMap::default(),
            spread: vec![0; graph.capacity()],
            pending: VecDeque::new(),
            distance: 0,
        }
    }

    pub fn is_computed(&self, root: NodeId, layout: LayoutId) -> bool {
        self.views.get(&(root, layout)).is_some_and(|view| view.is_computed)
    }

    pub fn family(&self, root: NodeId) -> NodeIds {
        self.members.get(&root).cloned().unwrap_or_else(|| smallvec![root])
    }

    /// The root of `value`, and the transposition that makes `value` of it.
    pub fn root(&self, value: NodeId) -> Option<(NodeId, LayoutId)> {
        self.roots.get(&value).copied()
    }

    fn add_member(&mut self, member: NodeId, root: NodeId, turn: LayoutId) {
        self.roots.insert(member, (root, turn));
        self.members.entry(root).or_insert_with(|| smallvec![root]).push(member);
    }

    fn has_room(&self, root: NodeId) -> bool {
        self.spread.get(root.index()).is_none_or(|&count| count < MAX_VIEWS)
    }
}

impl Saturation<'_> {
    /// `value` in `layout`, which is then offered to its neighbours. Any padding holds unspecified
    /// values, so use the node only in ways that ignore them; [`Graph::pack`] gives exact padding.
    pub fn view(&mut self, value: NodeId, layout: LayoutId) -> NodeId {
        let (root, layout) = self.normalise(value, layout);
        if self.graph[layout].is_identity() {
            return root;
        }
        if let Some(&view) = self.views.views.get(&(root, layout)) {
            if view.is_dormant {
                self.register(root, layout, View { is_dormant: false, ..view });
            }
            return view.node;
        }
        let packed = self.convert_to(root, layout);
        if self.is_leaf(root) {
            return packed;
        }
        let node = self.carrier(root, layout, packed);
        self.register(root, layout, View { node, is_computed: false, is_dormant: false });
        node
    }

    /// Offers `packed` as a way to compute `value` in `layout`, with anything in its padding. This
    /// also offers to compute `value` by unpacking it.
    pub fn offer_view(&mut self, value: NodeId, layout: LayoutId, packed: NodeId) {
        let view = self.view(value, layout);
        let (root, layout) = self.normalise(value, layout);
        let carrier = self.carrier(root, layout, packed);
        self.offer(view, carrier);
        self.credit(root, packed);
        let known = self.views.views.get_mut(&(root, layout));
        if known.is_some_and(|view| !std::mem::replace(&mut view.is_computed, true)) {
            let plain = self.convert_from(view, layout, root);
            self.offer(root, plain);
        }
    }

    /// Declines unless `value` has a view in `layout` already, or room for one.
    pub fn require_room(&mut self, value: NodeId, layout: LayoutId) -> Outcome {
        let (root, layout) = self.normalise(value, layout);
        let element = self.graph[root].ty.element();
        let has_zero = element == element.signless() || !self.graph[layout].is_padded();
        Declined::unless(has_zero, "no constant of a signed or unsigned type can pad it")?;
        let has_room = self.views.has_room(root)
            || self.graph[layout].is_identity()
            || self.views.views.contains_key(&(root, layout));
        self.within_budget(has_room, "a neighbouring value has all the layouts that it may have")
    }

    /// Records that `value` is an unpack of `packed`, which nothing else can compute.
    pub(super) fn adopt_view(&mut self, value: NodeId, layout: LayoutId, packed: NodeId) {
        let node = self.carrier(value, layout, packed);
        self.register(value, layout, View { node, is_computed: true, is_dormant: false });
    }

    /// Records that `member` is `value` transposed by `turn`, without offering that to neighbours.
    pub(super) fn join_family_quietly(&mut self, member: NodeId, value: NodeId, turn: LayoutId) {
        let (root, turn) = self.normalise(value, turn);
        self.views.add_member(member, root, turn);
        if !self.graph[turn].is_identity() {
            let view = View { node: member, is_computed: false, is_dormant: true };
            self.views.views.entry((root, turn)).or_insert(view);
        }
    }

    /// Records that `member` is `value` transposed by `turn`, which may be the identity.
    pub(super) fn join_family(&mut self, member: NodeId, value: NodeId, turn: LayoutId) {
        let (root, turn) = self.normalise(value, turn);
        self.views.add_member(member, root, turn);
        // To the users of a transpose, the root's own layout is a new one.
        let plain = self.graph.identity_layout(self.graph[root].ty.rank());
        let view = View { node: root, is_computed: true, is_dormant: false };
        if self.views.views.insert((root, plain), view).is_none() && !self.is_leaf(root) {
            self.views.pending.push_back((root, plain, 0));
        }
    }

    /// A layout of a family's root, as a layout of `member`.
    pub(super) fn layout_for_member(&mut self, member: NodeId, layout: LayoutId) -> LayoutId {
        let Some((_, turn)) = self.views.root(member) else { return layout };
        self.graph.intern_layout(self.graph[layout].after(&self.graph[turn].inverse()))
    }

    /// The root of `value` and its layout that equals `value` in `layout`, with tiles marked as
    /// padded according to its static extents.
    pub(super) fn normalise(&mut self, value: NodeId, mut layout: LayoutId) -> (NodeId, LayoutId) {
        let shape = self.graph[value].ty.shape();
        let fit = |tile: Tile| match tile.size {
            Extent::Static(size) if shape[tile.dim] != DYNAMIC => {
                Tile::new(tile.dim, size, shape[tile.dim])
            }
            _ => tile,
        };
        if self.graph[layout].tiles.iter().any(|&tile| fit(tile) != tile) {
            let mut fitted = self.graph[layout].clone();
            fitted.tiles.iter_mut().for_each(|tile| *tile = fit(*tile));
            layout = self.graph.intern_layout(fitted);
        }
        match self.views.root(value) {
            Some((root, turn)) => {
                (root, self.graph.intern_layout(self.graph[layout].after(&self.graph[turn])))
            }
            None => (value, layout),
        }
    }

    /// Whether `value` is made anew in each layout. Such values have many users, so their layouts
    /// do not spread.
    fn is_leaf(&self, value: NodeId) -> bool {
        matches!(self.graph[value].kind, Kind::Constant(_) | Kind::Empty | Kind::Fill)
    }

    fn register(&mut self, root: NodeId, layout: LayoutId, view: View) {
        self.views.views.insert((root, layout), view);
        // A layout that is only a reshape costs nothing where it is.
        if self.is_reshape(layout, view.node) || !self.is_original(root) {
            return;
        }
        let is_too_far =
            self.fuses && !self.graph[layout].is_padded() && self.views.distance > MAX_DISTANCE;
        if is_too_far || !self.views.has_room(root) {
            self.hit_budget = true;
        } else {
            self.views.spread[root.index()] += 1;
            self.views.pending.push_back((root, layout, self.views.distance));
        }
    }

    fn carrier(&mut self, root: NodeId, layout: LayoutId, packed: NodeId) -> NodeId {
        if !self.graph[layout].is_padded() {
            return packed;
        }
        self.graph.add(Kind::Carrier(root, layout), &[packed], self.graph[packed].ty)
    }

    fn is_reshape(&self, layout: LayoutId, packed: NodeId) -> bool {
        self.graph[layout].is_reshape(self.graph[packed].ty)
    }

    fn convert_to(&mut self, plain: NodeId, layout: LayoutId) -> NodeId {
        let element = self.graph[plain].ty.element();
        if matches!(self.graph[plain].kind, Kind::Empty | Kind::Fill) {
            let extents = self.graph.extents_in(plain, layout);
            let sources = NodeIds::from_slice(self.graph[plain].sources());
            return self.graph.add_sized(self.graph[plain].kind, &sources, &extents, element);
        }
        // An unpadded layout proves that an unpack of dynamic extents dropped no padding.
        if let Kind::Unpack(known) = self.graph[plain].kind
            && self.graph[known].unpadded() == self.graph[layout]
        {
            return self.graph[plain].inputs[0];
        }
        let packed = self.graph.pack(plain, layout, None);
        if !self.is_reshape(layout, packed) {
            return packed;
        }
        let extents = self.graph.extents(packed);
        self.graph.add_sized(Kind::Reshape, &[plain], &extents, element)
    }

    /// The node that makes `plain` of `packed`.
    pub(super) fn convert_from(
        &mut self,
        packed: NodeId,
        layout: LayoutId,
        plain: NodeId,
    ) -> NodeId {
        let extents = self.graph.extents(plain);
        if self.is_reshape(layout, packed) {
            self.graph.add_sized(Kind::Reshape, &[packed], &extents, self.graph[plain].ty.element())
        } else {
            self.graph.unpack(packed, layout, &extents)
        }
    }
}
