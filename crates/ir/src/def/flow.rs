//! The interface that says how tensor elements pass through an op.

use crate::{Module, Op};

/// A place where a value meets an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// The operand at a position.
    Operand(usize),
    /// The result at a position.
    Result(usize),
    /// The argument at a position, in the entry block of any of the op's regions.
    Argument(usize),
    /// The operand at a position, of the terminator of any of the op's regions.
    Yield(usize),
}

/// What an op does with the value at a [`Site`].
///
/// Sites that name the same group have one element type. An element of a result is a copy of an
/// element of one of its group's operands or yields, or a bitwise function of such elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A tensor of the group's elements, or one of them.
    Carries(usize),
    /// A destination of the group, every element of which is replaced.
    Overwritten(usize),
    /// A whole value that control flow hands on as it is.
    Forwarded,
    /// A tensor of which only the shape is read.
    Shape,
    /// A tensor of indices, extents or flags, which are never negative and may have any width.
    Number,
    /// Anything else: its type cannot change.
    Fixed,
}

/// An op interface: which of an op's values share an element type. It is all that a change of
/// element types needs to know about the op. It need not cover tensors of `index`.
pub struct ElementFlow(pub fn(&Module, Op, Site) -> Role);

impl ElementFlow {
    /// For control flow, which hands on every value.
    pub const FORWARDING: Self = Self(|_, _, _| Role::Forwarded);

    /// For an op whose operands, results and yields all hold the same elements, apart from indices.
    pub const UNIFORM: Self = Self(|module, op, site| match site {
        Site::Operand(at) if module.ty(module.operands(op)[at]).is_index() => Role::Fixed,
        Site::Argument(_) => Role::Fixed,
        _ => Role::Carries(0),
    });
}
