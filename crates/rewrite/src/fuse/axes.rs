//! Loops as variables that can be split and equated.
//!
//! A tensor access is a [`Walk`]: the loops that step through its elements in row-major order. A
//! reshape leaves a walk as it is, and a transpose reorders it. Fusing two kernels equates their
//! walks of one tensor, which splits loops down to the finest grain that either needs.

use shirr_ir::DYNAMIC;
use smallvec::SmallVec;

use crate::graph::{Extent, Graph, NodeId};

/// A loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Axis(u32);

/// Loops, outermost first. The walk of a tensor has no loops of extent 1.
pub(super) type Walk = SmallVec<[Axis; 8]>;

#[derive(Clone, Copy)]
enum Size {
    Static(i64),
    /// What is left of a dynamic extent once inner loops with this many trips are split off.
    Quotient(NodeId, i64),
}

#[derive(Clone, Copy)]
enum State {
    Whole,
    Split(Axis, Axis),
    Same(Axis),
}

/// All the loops of a graph.
#[derive(Default)]
pub(super) struct Axes {
    axes: Vec<(Size, State)>,
    /// The loops that the latest [`Self::equate`] changed.
    trail: Vec<Axis>,
}

impl Axes {
    pub fn add(&mut self, extent: Extent) -> Axis {
        self.push(match extent {
            Extent::Static(extent) => Size::Static(extent),
            Extent::Symbol(node) => Size::Quotient(node, 1),
        })
    }

    fn push(&mut self, size: Size) -> Axis {
        self.axes.push((size, State::Whole));
        Axis(self.axes.len() as u32 - 1)
    }

    fn size(&self, axis: Axis) -> Size {
        self.axes[axis.0 as usize].0
    }

    /// The extent as a type has it.
    pub fn in_type(&self, axis: Axis) -> i64 {
        match self.size(axis) {
            Size::Static(extent) => extent,
            Size::Quotient(..) => DYNAMIC,
        }
    }

    pub fn extent(&self, graph: &mut Graph, axis: Axis) -> Extent {
        match self.size(axis) {
            Size::Static(extent) => Extent::Static(extent),
            Size::Quotient(whole, by) => graph.ceil_div(Extent::Symbol(whole), Extent::Static(by)),
        }
    }

    /// `walk` in terms of loops that are neither split nor equated to others.
    pub fn resolve(&self, walk: &[Axis]) -> Walk {
        let (mut resolved, mut position) = (Walk::from_slice(walk), 0);
        while let Some(axis) = resolved.get_mut(position) {
            match self.axes[axis.0 as usize].1 {
                State::Whole => position += 1,
                State::Same(other) => *axis = other,
                State::Split(outer, inner) => {
                    *axis = outer;
                    resolved.insert(position + 1, inner);
                }
            }
        }
        resolved
    }

    /// Whether two walks reach the same element on every trip.
    pub fn same(&self, a: &[Axis], b: &[Axis]) -> bool {
        a == b || self.resolve(a) == self.resolve(b)
    }

    /// Makes two walks of one tensor, from different loop nests, the same. It changes nothing and
    /// fails if their extents have no common refinement, as 6x4 and 4x6 have not.
    pub fn equate(&mut self, kept: &[Axis], other: &[Axis]) -> bool {
        self.trail.clear();
        let (mut kept, mut other) = (self.resolve(kept), self.resolve(other));
        while let (Some(&a), Some(&b)) = (kept.last(), other.last()) {
            let progress = match (self.in_type(a), self.in_type(b)) {
                (x, y) if x == y => {
                    self.set(b, State::Same(a));
                    kept.pop().and(other.pop()).is_some()
                }
                (x, y) if y != DYNAMIC && (x == DYNAMIC || x > y) => self.split_last(&mut kept, y),
                (x, _) => self.split_last(&mut other, x),
            };
            if !progress {
                break;
            }
        }
        let done = kept.is_empty() && other.is_empty();
        if !done {
            self.undo();
        }
        done
    }

    /// Takes back the latest [`Self::equate`].
    pub fn undo(&mut self) {
        self.trail.drain(..).for_each(|axis| self.axes[axis.0 as usize].1 = State::Whole);
    }

    fn set(&mut self, axis: Axis, state: State) {
        self.axes[axis.0 as usize].1 = state;
        self.trail.push(axis);
    }

    /// Splits an inner loop of `trips` off the last loop of `walk`. A dynamic extent is a multiple
    /// of `trips` because of the reshapes that fusion looks through.
    fn split_last(&mut self, walk: &mut Walk, trips: i64) -> bool {
        let axis = walk.pop().expect("the walk is not finished");
        let outer = match self.size(axis) {
            Size::Static(extent) if extent % trips == 0 => Size::Static(extent / trips),
            Size::Quotient(whole, by) if let Some(by) = by.checked_mul(trips) => {
                Size::Quotient(whole, by)
            }
            _ => {
                walk.push(axis);
                return false;
            }
        };
        let (outer, inner) = (self.push(outer), self.push(Size::Static(trips)));
        self.set(axis, State::Split(outer, inner));
        walk.extend([outer, inner]);
        true
    }
}
