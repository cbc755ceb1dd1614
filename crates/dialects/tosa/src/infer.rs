//! Shape inference, over extents that are numbers or IR values.
//!
//! Each op's rule is written once, against [`Shapes`]. The verifier gives it static types, the
//! interpreter run-time shapes, and the lowering values for the dynamic extents.

use std::fmt::Display;

use shirr_ir::{DYNAMIC, Diagnostic, Module, Op, Result, Shape, Size, Sizes, Value};
use shirr_scalar::ScalarOp;
use smallvec::smallvec;

use crate::types::constant_shape;

/// What is known about an op's operands.
pub trait Shapes {
    /// The module that holds the op.
    fn module(&self) -> &Module;

    /// The extents of a tensor or the items of a shape, unless even their number is unknown.
    fn sizes(&mut self, value: Value) -> Option<Sizes>;

    /// Applies an integer op to sizes that are not both static. A unary op ignores `b`.
    fn compute(&mut self, op: ScalarOp, a: Size, b: Size) -> Size;
}

/// Shapes that are lists of numbers. Any value stands for a dynamic size, as none is ever computed.
struct Lookup<'a, F>(&'a Module, F);

impl<F: Fn(Value) -> Option<Shape>> Shapes for Lookup<'_, F> {
    fn module(&self) -> &Module {
        self.0
    }

    fn sizes(&mut self, value: Value) -> Option<Sizes> {
        let size = |&size: &i64| if size == DYNAMIC { Size::Dynamic(value) } else { size.into() };
        Some(self.1(value)?.iter().map(size).collect())
    }

    fn compute(&mut self, _: ScalarOp, a: Size, b: Size) -> Size {
        if a.known().is_none() { a } else { b }
    }
}

/// Why a rule gave no extents.
pub(crate) enum Stop {
    Unranked,
    Invalid(Box<Diagnostic>),
}

impl From<Box<Diagnostic>> for Stop {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        Self::Invalid(diagnostic)
    }
}

pub(crate) type Inferred<T = Sizes> = Result<T, Stop>;

/// The interface of an op whose result's shape follows from its operands.
pub(crate) struct ShapeRule(pub(crate) fn(&mut Inference<'_>) -> Inferred);

/// The extents of the results of a verified op, which all have one shape; for an op that gives a
/// `!tosa.shape`, its items. It fails if the operands' shapes break a rule of the specification.
pub fn infer_sizes(shapes: &mut dyn Shapes, op: Op) -> Result<Sizes> {
    let Some(ShapeRule(rule)) = shapes.module().def(op).interface() else {
        return Err(shapes.module().error(op, "has no rule for the shape of its result"));
    };
    rule(&mut Inference { shapes, op }).map_err(|stop| match stop {
        Stop::Unranked => shapes.module().error(op, "needs operands of known rank"),
        Stop::Invalid(diagnostic) => diagnostic,
    })
}

/// [`infer_sizes`] for numbers: `shape_of` gives a tensor's extents or a shape's items.
pub fn result_shape(module: &Module, op: Op, shape_of: &dyn Fn(Value) -> Shape) -> Result<Shape> {
    let extents = infer_sizes(&mut Lookup(module, |value| Some(shape_of(value))), op)?;
    Ok(extents.iter().map(|extent| extent.extent()).collect())
}

/// Runs a rule on the operands' types and constant shapes. Unranked operands give `None`.
pub(crate) fn on_types(
    module: &Module,
    op: Op,
    rule: impl FnOnce(&mut Inference<'_>) -> Inferred,
) -> Result<Option<Shape>> {
    let declared = |value| {
        module.ty(value).ranked_shape().map(Shape::from).or_else(|| constant_shape(module, value))
    };
    match rule(&mut Inference { shapes: &mut Lookup(module, declared), op }) {
        Ok(extents) => Ok(Some(extents.iter().map(|extent| extent.extent()).collect())),
        Err(Stop::Unranked) => Ok(None),
        Err(Stop::Invalid(diagnostic)) => Err(diagnostic),
    }
}

/// `a op b`, folded where possible. Numbers that overflow or divide by zero give `None`.
pub fn compute_size(shapes: &mut dyn Shapes, op: ScalarOp, a: Size, b: Size) -> Option<Size> {
    use ScalarOp::{AddI, CeilDivSI, Ctlz, DivSI, MaxSI, MinSI, MulI, RemSI, ShLI, SubI};
    use Size::Static;
    let size = match (op, a, b) {
        (AddI, Static(a), Static(b)) => a.checked_add(b)?,
        (SubI, Static(a), Static(b)) => a.checked_sub(b)?,
        (MulI, Static(a), Static(b)) => a.checked_mul(b)?,
        (DivSI, Static(a), Static(b)) => a.checked_div(b)?,
        (RemSI, Static(a), Static(b)) => a.checked_rem(b)?,
        (MaxSI, Static(a), Static(b)) => a.max(b),
        (MinSI, Static(a), Static(b)) => a.min(b),
        (ShLI, Static(a), Static(b)) => a.checked_mul(2_i64.checked_pow(b.try_into().ok()?)?)?,
        (Ctlz, Static(a), _) => a.leading_zeros().into(),
        (AddI | SubI, x, Static(0)) | (MulI | DivSI, x, Static(1)) => return Some(x),
        (AddI, Static(0), x) | (MulI, Static(1), x) => return Some(x),
        (CeilDivSI, ..) => {
            let spare = compute_size(shapes, SubI, b, Static(1))?;
            let padded = compute_size(shapes, AddI, a, spare)?;
            return compute_size(shapes, DivSI, padded, b);
        }
        (MaxSI | MinSI, ..) if a == b => return Some(a),
        _ => return Some(shapes.compute(op, a, b)),
    };
    (size != DYNAMIC).then_some(Static(size))
}

/// What a shape rule works with.
pub(crate) struct Inference<'a> {
    shapes: &'a mut dyn Shapes,
    pub(crate) op: Op,
}

/// Stops a shape rule with an error unless a condition holds.
macro_rules! require {
    ($inference:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($inference.invalid(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

impl Inference<'_> {
    pub(crate) fn module(&self) -> &Module {
        self.shapes.module()
    }

    pub(crate) fn invalid(&self, message: impl Display) -> Stop {
        self.module().error(self.op, message).into()
    }

    pub(crate) fn ints(&self, name: &str) -> &'static [i64] {
        self.module().ints_attr(self.op, name)
    }

    /// A size that only the verifier meets, since the others refuse unranked operands.
    pub(crate) fn unknown(&self) -> Size {
        Size::Dynamic(self.module().result(self.op))
    }

    pub(crate) fn operand_count(&self) -> usize {
        self.module().operands(self.op).len()
    }

    pub(crate) fn operand(&mut self, index: usize) -> Inferred {
        let value = self.module().operands(self.op)[index];
        self.shapes.sizes(value).ok_or(Stop::Unranked)
    }

    /// An operand that must have `rank` extents; they are unknown if it is unranked.
    pub(crate) fn operand_of_rank(&mut self, index: usize, rank: usize) -> Inferred {
        let extents = self.operand(index).unwrap_or_else(|_| smallvec![self.unknown(); rank]);
        let found = extents.len();
        require!(self, found == rank, "expected operand #{index} to have rank {rank}, got {found}");
        Ok(extents)
    }

    /// The op's `axis`, which must be below `rank`.
    pub(crate) fn axis(&self, rank: usize) -> Inferred<usize> {
        let axis = crate::axis(self.module(), self.op);
        require!(self, axis < rank, "specified axis is outside the rank of the tensor");
        Ok(axis)
    }

    pub(crate) fn apply(&mut self, op: ScalarOp, a: Size, b: impl Into<Size>) -> Inferred<Size> {
        compute_size(self.shapes, op, a, b.into())
            .ok_or_else(|| self.invalid("has an extent that overflows or divides by zero"))
    }

    /// The better known of two extents that must be equal.
    pub(crate) fn same(&self, what: &str, a: Size, b: Size) -> Inferred<Size> {
        if let (Some(a), Some(b)) = (a.known(), b.known()) {
            require!(self, a == b, "expected equal sizes for {what}, got {a} and {b}");
        }
        Ok(if b.known().is_some() { b } else { a })
    }

    /// The shape that the operands at `indices` broadcast to.
    pub(crate) fn broadcast(&mut self, mut indices: impl Iterator<Item = usize>) -> Inferred {
        let mut result = self.operand(indices.next().ok_or(Stop::Unranked)?)?;
        for index in indices {
            let other = self.operand(index)?;
            require!(self, other.len() == result.len(), "operands don't have matching ranks");
            for (extent, other) in result.iter_mut().zip(other) {
                *extent = match (extent.known(), other.known()) {
                    (Some(1), _) => other,
                    (_, Some(1)) | (Some(_), None) => *extent,
                    (None, Some(_)) => other,
                    (None, None) => self.stretched(*extent, other)?,
                    (Some(a), Some(b)) => {
                        require!(self, a == b, "operands don't have broadcast-compatible shapes");
                        other
                    }
                };
            }
        }
        Ok(result)
    }

    /// Of two extents that are equal unless one is 1, the other. Their maximum fails for 0 and 1.
    fn stretched(&mut self, a: Size, b: Size) -> Result<Size, Stop> {
        if a == b {
            return Ok(a);
        }
        let one = Size::Static(1);
        let (a, b) = (self.apply(ScalarOp::SubI, a, one)?, self.apply(ScalarOp::SubI, b, one)?);
        let last = self.apply(ScalarOp::OrI, a, b)?;
        self.apply(ScalarOp::AddI, last, one)
    }
}

/// The rule of an op whose result has the shape of its first operand.
pub(crate) static LIKE_INPUT: ShapeRule = ShapeRule(|inference| inference.operand(0));
