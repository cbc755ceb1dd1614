//! How much a fold may compute and store.

use shirr_ir::{Attr, Module, Op, OpDef, Traits, Type};
use shirr_linalg::Structured;

use crate::cost::{CostModel, MAX_COST, Traffic, count};

/// A folded constant of up to this many bytes is always small enough.
const SMALL_BYTES: u64 = 16 << 10;
/// A larger one may be this many times the size of the weights that it is made from.
const MAX_GROWTH: u64 = 2;
/// The same for a pack or a pad, whose result a contraction usually needs, and for all folds
/// together.
const MAX_PADDING_GROWTH: u64 = 16;
/// What all folds together may store beyond that.
const FREE_BYTES: u64 = 1 << 20;
/// One op may run this many scalar ops, and [`WORK_PER_BYTE`] more for each byte of its weights.
const FREE_WORK: u64 = 1 << 24;
const WORK_PER_BYTE: u64 = 16;
/// The most trips of a body with assertions or branches, which is run one element at a time.
const MAX_STEPWISE_TRIPS: u64 = 1 << 12;

/// A value that could be computed now.
#[derive(Clone, Copy)]
pub(super) struct Known {
    /// The size of the constants that it is made from, not counting splats.
    pub weights: u64,
    /// Whether all its elements are sure to be equal.
    pub is_splat: bool,
}

impl Known {
    /// A value that is made from splats alone.
    pub const SPLAT: Self = Self { weights: 0, is_splat: true };

    /// The value of a constant, unless it is elided.
    pub fn constant(module: &Module, value: Attr) -> Option<Self> {
        if value.as_bits().is_some() {
            return Some(Self::SPLAT);
        }
        let weights = Traffic.transfer(value.ty()?);
        module.has_elements(value).then_some(Self { weights, is_splat: false })
    }

    /// A value that is computed element by element from this one and `other`.
    pub fn combine(self, other: Self) -> Self {
        Self { weights: self.weights.max(other.weights), is_splat: self.is_splat && other.is_splat }
    }

    /// The result, with so many `elements`, of an op whose workings are not known, if it is
    /// affordable.
    pub fn of_op(
        def: Option<&OpDef>,
        operands: impl Iterator<Item = (Self, Type)>,
        elements: u64,
    ) -> Option<Self> {
        let (mut value, mut read) = (Self::SPLAT, 0);
        for (operand, ty) in operands {
            value = Self {
                weights: (value.weights + operand.weights).min(MAX_COST),
                ..value.combine(operand)
            };
            read = (read + count(ty.shape())).min(MAX_COST);
        }
        value.is_splat &= def.is_some_and(keeps_splats);
        let work = if value.is_splat { read / elements.max(1) } else { read + elements };
        value.after(work)
    }

    /// This value, if computing it with `work` scalar ops is affordable.
    pub fn after(self, work: u64) -> Option<Self> {
        (work <= FREE_WORK + WORK_PER_BYTE * self.weights).then_some(self)
    }
}

/// Whether an op treats all positions alike, so that it makes a splat of splats.
fn keeps_splats(def: &OpDef) -> bool {
    const POSITIONAL: [&str; 8] =
        ["concat", "conv", "fft", "matmul", "pad", "pool", "resize", "scatter"];
    let is_positional = || POSITIONAL.iter().any(|part| def.name.contains(part));
    def.has(Traits::ELEMENTWISE_MAPPABLE) || (def.dialect() == "tosa" && !is_positional())
}

/// The bytes that folds may still add to a program.
pub(super) struct Budget(u64);

impl Budget {
    /// The budget for a program with `weights` bytes of constants.
    pub fn new(weights: u64) -> Self {
        Self(weights.saturating_mul(MAX_PADDING_GROWTH).saturating_add(FREE_BYTES))
    }

    /// Pays for storing `value` with the type `ty`, unless that is too large.
    pub fn spend(&mut self, value: Known, ty: Type, pads: bool) -> bool {
        let bytes = if value.is_splat { 0 } else { Traffic.transfer(ty) };
        let limit = value.weights * if pads { MAX_PADDING_GROWTH } else { MAX_GROWTH };
        let fits = bytes <= limit.max(SMALL_BYTES).min(self.0);
        self.0 -= if fits { bytes } else { 0 };
        fits
    }
}

/// Whether running `op` now can stand for running it later. An assertion that holds is no effect.
/// Control flow is left alone, since its time cannot be told from its types.
pub(super) fn can_run(module: &Module, op: Op) -> bool {
    let is_harmless = |inner| module.is(inner, &shirr_cf::ASSERT) || module.is_pure(inner);
    let on_tensors = || !module.operands(op).iter().any(|&operand| module.ty(operand).is_memref());
    match Structured::of(module, op) {
        Some(nest) => {
            let is_straight =
                module.ops(nest.body()).all(|inner| module.def(inner).has(Traits::PURE));
            let is_short = count(&nest.extents()) <= MAX_STEPWISE_TRIPS;
            on_tensors() && (is_straight || (is_short && module.ops(nest.body()).all(is_harmless)))
        }
        None => module.def(op).dialect() != "scf" && module.is_pure(op),
    }
}

/// Whether a constant can have the type `ty`, signedness apart.
pub(super) fn is_static(ty: Type) -> bool {
    ty.element().scalar().is_some()
        && (!ty.is_shaped() || (ty.is_tensor() && ty.has_static_shape() && ty.encoding().is_none()))
}
