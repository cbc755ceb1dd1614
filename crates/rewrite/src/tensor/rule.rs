//! What a tensor rule is.

use std::sync::Arc;

use super::Saturation;
use crate::graph::{Kind, LayoutId, NodeId};

/// The kinds of node that a rule can ask to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "variants carry the names of `Kind`")]
pub enum Tag {
    Fill,
    Kernel,
    Pack,
    Unpack,
    Reshape,
    Pad,
    Slice,
    Concat,
    /// [`Kind::Pure`].
    Other,
}

impl Tag {
    pub(super) const COUNT: usize = Self::Other as usize + 1;

    pub(super) fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Fill => Self::Fill,
            Kind::Kernel(_) => Self::Kernel,
            Kind::Pack(_) => Self::Pack,
            Kind::Unpack(_) => Self::Unpack,
            Kind::Reshape => Self::Reshape,
            Kind::Pad { .. } => Self::Pad,
            Kind::Slice { .. } => Self::Slice,
            Kind::Concat(_) => Self::Concat,
            Kind::Pure(_) => Self::Other,
            _ => return None,
        })
    }
}

/// An input or a result of a node, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Port {
    Input(usize),
    Result(usize),
}

/// A layout in which one of a node's inputs can be had, or one of its results is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// The node.
    pub node: NodeId,
    /// Where the layout meets it.
    pub port: Port,
    /// The layout.
    pub layout: LayoutId,
    /// Whether the layout starts at this value, rather than having spread to it.
    pub is_seed: bool,
}

/// The condition that stopped a rule whose pattern had matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Declined(pub &'static str);

impl Declined {
    /// Declines for `reason` unless `condition` holds.
    pub fn unless(condition: bool, reason: &'static str) -> Outcome {
        if condition { Ok(()) } else { Err(Self(reason)) }
    }
}

/// What a rule returns. One whose pattern does not match offers nothing and returns `Ok`.
pub type Outcome = Result<(), Declined>;

type Action<T> = Arc<dyn Fn(&mut Saturation<'_>, T) -> Outcome + Send + Sync>;

#[derive(Clone)]
pub(super) enum Trigger {
    Node(Action<NodeId>),
    Layout(Action<Offer>),
}

/// A named identity between tensor programs.
#[derive(Clone)]
pub struct Rule {
    /// Its name in traces and reports.
    pub name: &'static str,
    /// The two sides that it says are equal.
    pub identity: &'static str,
    /// When they are.
    pub conditions: &'static str,
    pub(super) tags: &'static [Tag],
    pub(super) trigger: Trigger,
}

impl Rule {
    /// A rule that sees each of the block's nodes of the kinds `tags` once, inputs first.
    pub fn on_node(
        name: &'static str,
        tags: &'static [Tag],
        apply: impl Fn(&mut Saturation<'_>, NodeId) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        Self { name, identity: "", conditions: "", tags, trigger: Trigger::Node(Arc::new(apply)) }
    }

    /// A rule that sees each layout that reaches one of the block's nodes of the kinds `tags`.
    pub fn on_layout(
        name: &'static str,
        tags: &'static [Tag],
        apply: impl Fn(&mut Saturation<'_>, Offer) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        Self { name, identity: "", conditions: "", tags, trigger: Trigger::Layout(Arc::new(apply)) }
    }

    /// Sets [`Self::identity`].
    pub fn states(self, identity: &'static str) -> Self {
        Self { identity, ..self }
    }

    /// Sets [`Self::conditions`].
    pub fn when(self, conditions: &'static str) -> Self {
        Self { conditions, ..self }
    }
}
