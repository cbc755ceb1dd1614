//! What a node is.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use shirr_ir::{AffineExpr, Attr, DYNAMIC, Dict, Loc, Op, OpDef, Spelling, Type, Value};

use super::{KernelId, LayoutId, NodeId, NodeIds};

/// An interned list with one integer for each dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ints(Attr);

impl Ints {
    /// Interns `values`.
    pub fn new(values: &[i64]) -> Self {
        Self(Attr::int_array(64, values))
    }
}

impl Deref for Ints {
    type Target = [i64];

    fn deref(&self) -> &[i64] {
        self.0.as_ints().expect("made from integers")
    }
}

/// What a node computes. In the lists of inputs, *sizes* are one `index` node for each dynamic
/// extent of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An argument of the block, or a value from outside it.
    External(Value),
    /// A scalar or a tensor.
    Constant(Attr),
    /// A tensor without contents, which is only a destination. Inputs: sizes.
    Empty,
    /// A tensor of one value. Inputs: the scalar, sizes.
    Fill,
    /// A loop nest. Inputs: one operand for each indexing map, then the body's captures.
    Kernel(KernelId),
    /// A pack, or a transpose if the layout has no tiles. Inputs: the source, the padding value if
    /// the layout is padded, sizes.
    Pack(LayoutId),
    /// The inverse of a pack that has tiles. Inputs: the source, dynamic tile sizes, sizes.
    Unpack(LayoutId),
    /// The same elements in the same row-major order. Inputs: the source, sizes.
    Reshape,
    /// Inputs: the source, the padding value, sizes.
    Pad {
        /// The number of new elements in front.
        low: Ints,
        /// The number of new elements behind.
        high: Ints,
    },
    /// A slice that keeps the rank. Inputs: the source, sizes.
    Slice {
        /// The first position taken.
        offsets: Ints,
        /// The distance between the positions taken.
        strides: Ints,
    },
    /// Tensors joined along this dimension. Inputs: the parts, sizes.
    Concat(u32),
    /// This extent of its input, which the graph knows no other way.
    Dim(u32),
    /// An extent, computed from its inputs, which are the expression's symbols.
    Size(AffineExpr),
    /// The result at this position of its input, whose type is a tuple.
    Result(u32),
    /// Any other pure op without regions; the node has all its attributes. Inputs: its operands.
    Pure(&'static OpDef),
    /// An op that stays in the module as it is. Inputs: its operands, then the block's values that
    /// its regions or later blocks use. With `true` it has effects, or ends the block, and such
    /// nodes keep their order.
    Opaque(Op, bool),
    /// Its input, as one of the tensors that unpack to this node from this padded layout. They
    /// differ only in padding that nothing reads. It exists only during saturation.
    Carrier(NodeId, LayoutId),
}

impl Kind {
    /// Whether the inputs end with sizes.
    pub fn has_sizes(self) -> bool {
        use Kind::{Concat, Empty, Fill, Pack, Pad, Reshape, Slice, Unpack};
        matches!(
            self,
            Empty | Fill | Pack(_) | Unpack(_) | Reshape | Pad { .. } | Slice { .. } | Concat(_)
        )
    }
}

/// One value, or with a tuple type the results of one op. Its location and spelling are no part
/// of its identity.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it computes.
    pub kind: Kind,
    /// What it computes that from.
    pub inputs: NodeIds,
    /// The type of its value.
    pub ty: Type,
    /// Its discardable attributes.
    pub attrs: Dict,
    /// Where it came from.
    pub loc: Loc,
    /// The spelling that it was written in, unless it is new.
    pub spelling: Option<Spelling>,
}

impl Node {
    /// Whether it must run, and in its place among the other such nodes.
    #[inline]
    pub fn has_effects(&self) -> bool {
        matches!(self.kind, Kind::Opaque(_, true))
    }

    /// The inputs that are its dynamic extents, for the kinds that have sizes.
    pub fn sizes(&self) -> &[NodeId] {
        let count = self.ty.shape().iter().filter(|&&extent| extent == DYNAMIC).count();
        &self.inputs[self.inputs.len() - count..]
    }

    /// The inputs in front of [`Self::sizes`].
    pub fn sources(&self) -> &[NodeId] {
        &self.inputs[..self.inputs.len() - self.sizes().len()]
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.ty, self.attrs) == (other.kind, other.ty, other.attrs)
            && self.inputs == other.inputs
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.ty, self.attrs).hash(state);
        self.inputs.iter().for_each(|input| input.hash(state));
    }
}
