//! Region bodies as values: flat, hash-consed, straight-line programs over scalars.
//!
//! A [`Body`] names no value of any module. What it reads from outside its region is numbered, and
//! its user keeps the values in that order. Every instruction is needed by a yield, comes after its
//! operands and differs from all the others.

mod builder;
mod ir;
mod table;

use std::hash::{Hash, Hasher};
use std::ops::Index;

use shirr_ir::{Dict, Loc, OpDef, Traits, Type};
use shirr_scalar::{Flags, ScalarOp};
use smallvec::SmallVec;

pub use builder::BodyBuilder;
pub use ir::Captures;
pub(crate) use ir::{arithmetic, is_plain};
pub use table::{Bodies, BodyId};

/// The value of one instruction of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ref(u32);

impl Ref {
    #[inline]
    pub(crate) fn new(position: usize) -> Self {
        Self(position as u32)
    }

    /// The instruction's position in its body.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A short list of values, such as an instruction's operands.
pub type Refs = SmallVec<[Ref; 4]>;

/// What an instruction computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The block argument at this position.
    Argument(u32),
    /// The outer value at this position among the captures. It may be a tensor.
    Capture(u32),
    /// A constant with these bits.
    Constant(u128),
    /// `linalg.index` of this loop.
    Index(u32),
    /// Arithmetic.
    Scalar(ScalarOp, Flags),
    /// Any other pure op without regions, such as `tensor.extract`, or arithmetic with discardable
    /// attributes. One with several results has a tuple type.
    Other(&'static OpDef, Dict),
    /// The result at this position of its operand, which is a [`Kind::Other`].
    Result(u32),
}

/// One step of a body.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inst {
    /// What it computes.
    pub kind: Kind,
    /// The type of its value.
    pub ty: Type,
    /// Earlier instructions.
    pub operands: Refs,
}

/// The body of a region. Locations are no part of its identity.
#[derive(Clone, Debug)]
pub struct Body {
    arguments: SmallVec<[Type; 4]>,
    captures: SmallVec<[Type; 2]>,
    insts: Vec<Inst>,
    yields: Refs,
    /// One for each instruction, or none. [`Loc::UNKNOWN`] stands for that of the op around it.
    locations: Vec<Loc>,
    hash: u64,
}

impl Body {
    /// The types of the block's arguments, read or not.
    pub fn arguments(&self) -> &[Type] {
        &self.arguments
    }

    /// The types of the captured values, read or not.
    pub fn captures(&self) -> &[Type] {
        &self.captures
    }

    /// The instructions, operands first.
    pub fn insts(&self) -> &[Inst] {
        &self.insts
    }

    /// The values that it gives.
    pub fn yields(&self) -> &[Ref] {
        &self.yields
    }

    /// The types of the values that it gives.
    pub fn result_types(&self) -> impl Iterator<Item = Type> {
        self.yields.iter().map(|&value| self[value].ty)
    }

    /// Whether any yield depends on the argument at `position`.
    pub fn reads(&self, position: usize) -> bool {
        self.insts
            .iter()
            .any(|inst| matches!(inst.kind, Kind::Argument(at) if at as usize == position))
    }

    /// Whether any yield depends on the capture at `position`.
    pub fn reads_capture(&self, position: usize) -> bool {
        self.insts
            .iter()
            .any(|inst| matches!(inst.kind, Kind::Capture(at) if at as usize == position))
    }

    /// The loops whose `linalg.index` it reads.
    pub fn indexed_loops(&self) -> impl Iterator<Item = usize> {
        self.insts.iter().filter_map(|inst| match inst.kind {
            Kind::Index(dim) => Some(dim as usize),
            _ => None,
        })
    }

    /// Whether it reads any `linalg.index`.
    pub fn uses_index(&self) -> bool {
        self.indexed_loops().next().is_some()
    }

    /// The position of the argument that the yield at `position` passes on unchanged, if it does.
    pub fn forwarded(&self, position: usize) -> Option<usize> {
        match self[self.yields[position]].kind {
            Kind::Argument(argument) => Some(argument as usize),
            _ => None,
        }
    }

    /// The bits of `value`, if it is a constant.
    pub fn constant(&self, value: Ref) -> Option<u128> {
        self[value].kind.constant()
    }

    /// Whether some arguments make it undefined, so that it must not run where it did not before.
    pub fn may_trap(&self) -> bool {
        self.insts.iter().any(|inst| match inst.kind {
            Kind::Scalar(op, _) if op.can_trap() => {
                let by = self.constant(inst.operands[1]).zip(inst.ty.scalar());
                by.is_none_or(|(bits, ty)| ty.signed(bits) <= 0)
            }
            Kind::Other(def, _) => def.has(Traits::MAY_TRAP),
            _ => false,
        })
    }

    /// The number of ops that one run executes; constants are not counted.
    pub fn op_count(&self) -> usize {
        self.insts.iter().filter(|inst| inst.kind.cost() > 0).count()
    }

    /// The weighted cost of one run, in which an addition counts 1.
    pub fn cost(&self) -> u64 {
        self.insts.iter().map(|inst| u64::from(inst.kind.cost())).sum()
    }

    /// Where the instruction at `position` came from, unless it is where the op around it did.
    pub fn location(&self, position: usize) -> Option<Loc> {
        self.locations.get(position).copied().filter(|&loc| loc != Loc::UNKNOWN)
    }

    /// Gives each instruction the location of the one of `source` at its position in `origins`.
    pub(crate) fn locate(&mut self, source: &Self, origins: &[u32]) {
        self.locations =
            origins.iter().map(|&at| source.location(at as usize).unwrap_or_default()).collect();
    }
}

impl Kind {
    /// The bits of a constant.
    #[inline]
    pub fn constant(self) -> Option<u128> {
        match self {
            Self::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    /// The weight of running it once, in which an addition counts 1.
    pub fn cost(self) -> u32 {
        match self {
            Self::Argument(_) | Self::Capture(_) | Self::Constant(_) | Self::Result(_) => 0,
            Self::Index(_) => 1,
            Self::Other(..) => 2,
            Self::Scalar(op, _) => weight(op),
        }
    }
}

/// Roughly what an op takes in a vectorised loop, next to an addition.
fn weight(op: ScalarOp) -> u32 {
    use ScalarOp::*;
    match op {
        MulSIExtended(_) | MulUIExtended(_) | AddUIExtended(_) | ClampF | Round => 2,
        ScalingExtF | ScalingTruncF | DivF | Sqrt => 4,
        Rsqrt | DivUI | DivSI | RemUI | RemSI => 8,
        CeilDivUI | CeilDivSI | FloorDivSI | IPowI | FPowI => 10,
        Exp | Exp2 | ExpM1 | Log | Log2 | Log10 | Log1p => 16,
        Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | SinCos(_) | Cbrt | RemF => 24,
        Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Erf | Erfc => 24,
        PowF => 40,
        _ => 1,
    }
}

impl Index<Ref> for Body {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Ref) -> &Inst {
        &self.insts[value.index()]
    }
}

impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && self.insts == other.insts
            && self.yields == other.yields
            && self.arguments == other.arguments
            && self.captures == other.captures
    }
}

impl Eq for Body {}

impl Hash for Body {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}
