//! Interned bodies, whose ids key whatever is worked out once for each.

use std::ops::Index;

use indexmap::IndexSet;
use indexmap::set::MutableValues;
use rustc_hash::FxBuildHasher;

use super::Body;

/// Names a body in its [`Bodies`]. Equal bodies have equal ids, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BodyId(u32);

impl BodyId {
    /// The body's position in its table.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A table of distinct bodies.
#[derive(Clone, Debug, Default)]
pub struct Bodies(IndexSet<Body, FxBuildHasher>);

impl Bodies {
    /// Adds `body`, or finds its equal. A body that stands for several places in the source keeps
    /// no locations of its own, so that its ops take that of the op around them.
    pub fn intern(&mut self, body: Body) -> BodyId {
        let position = match self.0.get_full_mut2(&body) {
            Some((position, known)) => {
                if known.locations != body.locations {
                    known.locations.clear();
                }
                position
            }
            None => self.0.insert_full(body).0,
        };
        BodyId(position as u32)
    }
}

impl Index<BodyId> for Bodies {
    type Output = Body;

    #[inline]
    fn index(&self, id: BodyId) -> &Body {
        &self.0[id.index()]
    }
}
