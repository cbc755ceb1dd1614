//! The price of each alternative, given the folding and fusion that follow extraction.
//!
//! A tensor that an elementwise kernel writes and one other kernel reads is *transient*: fusion
//! will remove it, so neither pays for its bytes, and a conversion that needs it in memory does.

use shirr_ir::Module;

use super::Saturation;
use super::absorb::{is_absorbable, is_elementwise, reads_once};
use crate::cost::{CostModel, MAX_COST, count, nominal_type};
use crate::graph::{Graph, Kind, NodeId};

/// Who uses a value, in any layout.
#[derive(Clone, Copy, PartialEq)]
enum Readers {
    None,
    /// One kernel, which reads each element once.
    One(NodeId),
    Other,
}

pub(super) struct Pricing<'a> {
    cx: &'a Saturation<'a>,
    model: &'a dyn CostModel,
    /// For each node, the block's own value whose elements it holds.
    source: Vec<NodeId>,
    readers: Vec<Readers>,
    /// For each node, whether folding will make a constant of it.
    is_known: Vec<bool>,
    /// For each class, whether some alternative needs it in memory just as it is.
    is_stored: Vec<bool>,
}

fn only_moves(kind: Kind) -> bool {
    matches!(kind, Kind::Pack(_) | Kind::Unpack(_) | Kind::Reshape | Kind::Carrier(..))
}

impl<'a> Pricing<'a> {
    pub fn new(cx: &'a Saturation<'a>, module: &Module, model: &'a dyn CostModel) -> Self {
        let graph = &*cx.graph;
        let mut source: Vec<NodeId> = graph.ids().collect();
        let mut readers = vec![Readers::None; graph.capacity()];
        let mut is_known = vec![false; graph.capacity()];
        for &(new, old, _) in cx.offered.iter().filter(|&&(new, ..)| !cx.is_original(new)) {
            source[new.index()] = old;
        }
        for &id in &cx.classes.members {
            let node = &graph[id];
            let like = if only_moves(node.kind) { node.inputs[0] } else { source[id.index()] };
            source[id.index()] = source[like.index()];
            is_known[id.index()] = match node.kind {
                Kind::Constant(value) => node.ty.is_tensor() && module.has_elements(value),
                _ => !cx.is_original(id) && folds(graph, id, &is_known),
            };
        }
        for &user in graph.order().iter().filter(|&&user| !only_moves(graph[user].kind)) {
            for (position, input) in graph[user].inputs.iter().enumerate() {
                let known = &mut readers[source[input.index()].index()];
                let is_only = [Readers::None, Readers::One(user)].contains(known);
                let is_streamed = is_only && reads_once(graph, user, position);
                *known = if is_streamed { Readers::One(user) } else { Readers::Other };
            }
        }
        let is_stored = stored_classes(cx);
        Self { cx, model, source, readers, is_known, is_stored }
    }

    /// The block's own value whose elements `id` holds.
    fn source(&self, id: NodeId) -> NodeId {
        self.source[id.index()]
    }

    fn is_transient(&self, id: NodeId) -> bool {
        let source = self.source(id);
        self.cx.fuses
            && matches!(self.readers[source.index()], Readers::One(_))
            && is_elementwise(self.cx.graph, source)
    }

    /// Whether the kernel `id` resets the padding of an elementwise result that has no other user.
    fn resets_padding(&self, id: NodeId) -> bool {
        let graph = &*self.cx.graph;
        let Kind::Carrier(value, _) = graph[graph[id].inputs[0]].kind else { return false };
        let is_its_pack = |user: NodeId| {
            matches!(graph[user].kind, Kind::Pack(_))
                && self.cx.classes.find(user) == self.cx.classes.find(id)
        };
        is_elementwise(graph, value)
            && matches!(*self.cx.users.of(value), [user] if is_its_pack(user))
    }

    pub fn price(&self, id: NodeId) -> u64 {
        let graph = &*self.cx.graph;
        let node = &graph[id];
        let bytes = |id: NodeId| self.model.transfer(nominal_type(graph, id));
        let price = match node.kind {
            _ if self.is_known[id.index()] => 0,
            Kind::Pack(_) | Kind::Unpack(_) => {
                let has_host = is_elementwise(graph, self.source(id))
                    || !self.is_stored[self.cx.classes.number(id)];
                if self.cx.fuses && has_host && is_absorbable(graph, id) {
                    self.model.absorbed(graph, id)
                } else {
                    let stored =
                        if self.is_transient(id) { bytes(node.inputs[0]) + bytes(id) } else { 0 };
                    self.model.node(graph, id) + stored
                }
            }
            // Resetting a view's padding becomes part of the kernel that computes the view.
            Kind::Kernel(_) if self.cx.fuses && self.resets_padding(id) => {
                self.model.compute(graph, id)
            }
            Kind::Kernel(kernel) => {
                let read = &node.inputs[..graph[kernel].ins];
                let fused = read.iter().chain([&id]).filter(|&&value| self.is_transient(value));
                self.model.node(graph, id).saturating_sub(fused.map(|&value| bytes(value)).sum())
            }
            _ => self.model.node(graph, id),
        };
        // Ties go to the program as it was written, and then to the one with fewer ops.
        let tie_break = match node.kind {
            Kind::Pack(_) | Kind::Unpack(_) | Kind::Reshape => 1,
            _ => 0,
        } + u64::from(!self.cx.is_original(id));
        price.min(MAX_COST) + tie_break
    }
}

/// For each class, whether some alternative needs it, or a reshape of it, in memory just as it is.
fn stored_classes(cx: &Saturation<'_>) -> Vec<bool> {
    let (graph, classes) = (&*cx.graph, &cx.classes);
    let (mut pending, mut reshapes) = (Vec::new(), Vec::new());
    for &user in classes.members.iter().filter(|&&user| !is_absorbable(graph, user)) {
        let inputs = graph[user].inputs.iter().map(|&input| classes.number(input)).enumerate();
        if graph[user].kind == Kind::Reshape {
            reshapes.extend(inputs.take(1).map(|(_, source)| (classes.number(user), source)));
        } else {
            pending.extend(
                inputs.filter(|&(at, _)| !reads_once(graph, user, at)).map(|(_, class)| class),
            );
        }
    }
    reshapes.sort_unstable();
    let mut is_stored = vec![false; classes.members.len()];
    while let Some(class) = pending.pop() {
        if !std::mem::replace(&mut is_stored[class], true) {
            let ours = &reshapes[reshapes.partition_point(|&(reshape, _)| reshape < class)..];
            pending.extend(
                ours.iter().map_while(|&(reshape, source)| (reshape == class).then_some(source)),
            );
        }
    }
    is_stored
}

/// Whether `id` makes of known tensors one that is not much larger.
fn folds(graph: &Graph, id: NodeId, is_known: &[bool]) -> bool {
    const MAX_GROWTH: u64 = 16;
    let mut elements = 0_u64;
    for &input in &graph[id].inputs {
        match graph[input].kind {
            _ if is_known[input.index()] => elements += count(graph[input].ty.shape()),
            Kind::Constant(_) if !graph[input].ty.is_tensor() => {}
            Kind::Empty | Kind::Fill
                if graph[input].inputs.iter().all(|&at| graph.as_constant(at).is_some()) => {}
            _ => return false,
        }
    }
    count(graph[id].ty.shape()) <= elements.saturating_mul(MAX_GROWTH)
}
