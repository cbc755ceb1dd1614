//! Running the rules over one block.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::egraph::Classes;
use super::kernels::Variants;
use super::rule::Trigger;
use super::views::Views;
use super::{Declined, Offer, Outcome, Port, Rule, Tag};
use crate::graph::{Graph, Kind, LayoutId, NodeId, Users};

/// Layouts are not offered to a node with more inputs, since each offer looks at all of them.
const MAX_INPUTS: usize = 64;

/// The e-graph of one block, as rules see it.
pub struct Saturation<'g> {
    /// The block. Rules add nodes to it, and replace none.
    pub graph: &'g mut Graph,
    /// Whether fusion follows, and so absorbs unpadded relayouts into neighbouring kernels.
    pub fuses: bool,
    /// The users of the block's own nodes.
    pub users: Users,
    pub(super) classes: Classes,
    pub(super) views: Views,
    pub(super) variants: Variants,
    /// Each offered node, the node that it stands in for in some layout, and the rule behind it.
    pub(super) offered: Vec<(NodeId, NodeId, &'static str)>,
    /// For a value, the first rule that could not carry one of its layouts, and why.
    pub(super) obstacles: FxHashMap<NodeId, (&'static str, Declined)>,
    /// Whether a limit on layouts kept out an alternative.
    pub(super) hit_budget: bool,
    /// The position of each of the block's own nodes in its order.
    places: Vec<Option<u32>>,
    rule: &'static str,
}

impl<'g> Saturation<'g> {
    /// Applies `rules` to the tidy `graph` until no layout is left to offer.
    pub(crate) fn run(graph: &'g mut Graph, rules: &[Rule], fuses: bool) -> Self {
        let _span = tracing::debug_span!("saturate", nodes = graph.order().len()).entered();
        let mut by_tag: [SmallVec<[&Rule; 8]>; Tag::COUNT] = Default::default();
        for rule in rules {
            rule.tags.iter().for_each(|&tag| by_tag[tag as usize].push(rule));
        }
        let rules_for = |kind| Tag::of(kind).map_or(&[][..], |tag| &by_tag[tag as usize]);
        let mut places = vec![None; graph.capacity()];
        (0..).zip(graph.order()).for_each(|(place, id)| places[id.index()] = Some(place));
        let mut this = Self {
            users: graph.users(),
            views: Views::new(graph),
            graph,
            fuses,
            classes: Classes::default(),
            variants: Variants::default(),
            offered: Vec::new(),
            obstacles: FxHashMap::default(),
            hit_budget: false,
            places,
            rule: "",
        };

        for position in 0..this.graph.order().len() {
            let node = this.graph.order()[position];
            for rule in rules_for(this.graph[node].kind) {
                if let Trigger::Node(apply) = &rule.trigger {
                    this.attempt(rule, node, node, |this| apply(this, node));
                }
            }
        }

        let mut offers = Vec::new();
        while let Some((value, layout, distance)) = this.views.pending.pop_front() {
            this.views.distance = distance + 1;
            this.neighbours(value, layout, |node, port, layout| {
                offers.push(Offer { node, port, layout, is_seed: distance == 0 });
            });
            for offer in offers.drain(..) {
                if !this.has_tile_sizes(offer) {
                    continue;
                }
                for rule in rules_for(this.graph[offer.node].kind) {
                    if let Trigger::Layout(apply) = &rule.trigger {
                        this.attempt(rule, offer.node, value, |this| apply(this, offer));
                    }
                }
            }
        }
        this.classes.egraph.rebuild();
        this
    }

    /// Offers `new` as another way to compute `old`.
    pub fn offer(&mut self, old: NodeId, new: NodeId) {
        assert_eq!(self.graph[old].ty, self.graph[new].ty, "rule {} changed a type", self.rule);
        if self.classes.union(self.graph, old, new) {
            self.credit(old, new);
        }
    }

    /// The nodes that are known to equal `node`, in no particular order.
    pub fn alternatives(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let class =
            self.classes.find(node).into_iter().flat_map(|id| self.classes.egraph[id].iter());
        class.map(|other| other.node).filter(move |&other| other != node)
    }

    /// Whether `node` is one of the block's own, and no rule's.
    pub fn is_original(&self, node: NodeId) -> bool {
        self.place(node).is_some()
    }

    fn place(&self, node: NodeId) -> Option<u32> {
        *self.places.get(node.index())?
    }

    /// Whether the dynamic tile sizes of the offered layout are computed in front of the node.
    fn has_tile_sizes(&self, offer: Offer) -> bool {
        let mut sizes =
            self.graph[offer.layout].dynamic_tiles().map(|size| self.graph.resolve(size));
        sizes.all(|size| {
            self.graph[size].inputs.is_empty() && !self.graph[size].has_effects()
                || self.place(size).is_some_and(|place| Some(place) < self.place(offer.node))
        })
    }

    /// Declines for `reason` unless the budget `has_room`.
    pub(super) fn within_budget(&mut self, has_room: bool, reason: &'static str) -> Outcome {
        self.hit_budget |= !has_room;
        Declined::unless(has_room, reason)
    }

    /// Records that the current rule made `new` to stand in for `old`, in some layout.
    pub(super) fn credit(&mut self, old: NodeId, new: NodeId) {
        self.offered.push((new, old, self.rule));
    }

    /// Runs a rule at `node`, on behalf of `value`.
    fn attempt(
        &mut self,
        rule: &Rule,
        node: NodeId,
        value: NodeId,
        apply: impl FnOnce(&mut Self) -> Outcome,
    ) {
        let before = self.offered.len();
        (self.rule, self.graph.loc) = (rule.name, self.graph[node].loc);
        match apply(self) {
            Ok(()) if self.offered.len() == before => {}
            Ok(()) => tracing::debug!(rule = rule.name, %node, "offered"),
            Err(reason) => {
                tracing::debug!(rule = rule.name, %node, %reason, "declined");
                self.obstacles.entry(value).or_insert((rule.name, reason));
            }
        }
    }

    /// Calls `visit` with the nodes next to `value` or to its transposes, and `layout` as each
    /// sees it.
    fn neighbours(
        &mut self,
        value: NodeId,
        layout: LayoutId,
        mut visit: impl FnMut(NodeId, Port, LayoutId),
    ) {
        if !self.views.is_computed(value, layout) {
            let (producer, position) = self.graph.producer(value);
            if self.graph[producer].inputs.len() <= MAX_INPUTS {
                visit(producer, Port::Result(position), layout);
            }
        }
        for member in self.views.family(value) {
            let layout = self.layout_for_member(member, layout);
            if self.graph[layout].is_identity() {
                continue;
            }
            for &user in self.users.of(member) {
                let node = &self.graph[user];
                let is_relayout = matches!(node.kind, Kind::Pack(_) | Kind::Unpack(_));
                if !is_relayout && node.inputs.len() <= MAX_INPUTS {
                    let position = node.inputs.iter().position(|&input| input == member);
                    visit(user, Port::Input(position.expect("a user has the input")), layout);
                }
            }
        }
    }
}
