//! Straight-line scalar programs: what a kernel computes at each point.

use shirr_ir::{AffineExpr, AffineKind, AffineOp, Op};
use shirr_scalar::{Flags, Operation, ScalarOp, ScalarType, Undefined};

use crate::error::{Result, fault};
use crate::tensor::{Element, Taint, Tensor};

/// A value of a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub(super) usize);

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// The element of the operand at this step's own position.
    Argument,
    Constant(Element),
    /// The position along a loop.
    Index(usize),
    Apply(Operation, [Slot; 3]),
    Extract(Tensor, Vec<Slot>),
}

#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub(super) step: Step,
    pub(super) ty: ScalarType,
    pub(super) is_used: bool,
    /// The op to blame for an undefined result.
    pub(super) origin: Option<Op>,
}

/// A scalar body, built one value at a time. Every step runs, even if nothing uses it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(super) instructions: Vec<Instruction>,
    pub(super) yields: Vec<Slot>,
    /// The op that the next steps come from.
    pub(crate) origin: Option<Op>,
}

impl Program {
    /// A program with an argument for each input, and then one for each output.
    pub fn new(arguments: impl IntoIterator<Item = ScalarType>) -> Self {
        let mut program = Self::default();
        for ty in arguments {
            program.push(Step::Argument, ty);
        }
        program
    }

    fn push(&mut self, step: Step, ty: ScalarType) -> Slot {
        self.instructions.push(Instruction { step, ty, is_used: false, origin: self.origin });
        Slot(self.instructions.len() - 1)
    }

    fn mark_used(&mut self, slots: &[Slot]) {
        slots.iter().for_each(|slot| self.instructions[slot.0].is_used = true);
    }

    /// The element of the operand at `position`.
    pub fn argument(&self, position: usize) -> Slot {
        Slot(position)
    }

    /// The type of a value.
    pub fn ty(&self, slot: Slot) -> ScalarType {
        self.instructions[slot.0].ty
    }

    /// A constant.
    pub fn constant(&mut self, ty: ScalarType, bits: u128) -> Slot {
        self.element(ty, bits.into())
    }

    pub(crate) fn element(&mut self, ty: ScalarType, element: Element) -> Slot {
        self.push(Step::Constant(element), ty)
    }

    /// The position along loop `dim`, as `linalg.index` gives it.
    pub fn index(&mut self, dim: usize) -> Slot {
        self.push(Step::Index(dim), ScalarType::Index)
    }

    /// The result, of type `ty`, of a computing op.
    pub fn apply(&mut self, op: ScalarOp, flags: Flags, operands: &[Slot], ty: ScalarType) -> Slot {
        self.mark_used(operands);
        let operands = [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)]);
        let operation = Operation::new(op, flags, &operands.map(|slot| self.ty(slot)), ty);
        self.push(Step::Apply(operation, operands), ty)
    }

    /// An element of `tensor`, as `tensor.extract` gives it.
    pub fn extract(&mut self, tensor: Tensor, indices: &[Slot]) -> Slot {
        self.mark_used(indices);
        let ty = tensor.scalar_type();
        self.push(Step::Extract(tensor, indices.into()), ty)
    }

    /// Ends the program with the new value of each output.
    pub fn finish(mut self, yields: &[Slot]) -> Self {
        self.mark_used(yields);
        Self { yields: yields.into(), ..self }
    }

    /// An op without flags, whose result is a truth value or has the type of its last operand.
    pub(crate) fn op(&mut self, op: ScalarOp, operands: &[Slot]) -> Slot {
        let ty = match op {
            ScalarOp::CmpI(_) | ScalarOp::CmpF(_) | ScalarOp::IsNaN => ScalarType::Int(1),
            _ => self.ty(operands[operands.len() - 1]),
        };
        self.apply(op, Flags::NONE, operands, ty)
    }

    /// The integer or float of type `ty` that is nearest to `value`.
    pub(crate) fn number(&mut self, ty: ScalarType, value: i128) -> Slot {
        self.constant(ty, ty.float().map_or(ty.wrap(value), |kind| kind.from_f64(value as f64)))
    }

    /// `a op value`.
    pub(crate) fn op_with(&mut self, op: ScalarOp, a: Slot, value: i128) -> Slot {
        let b = self.number(self.ty(a), value);
        self.op(op, &[a, b])
    }

    pub(crate) fn affine(&mut self, expr: AffineExpr, dims: &[Slot], symbols: &[Slot]) -> Slot {
        let (op, a, b) = match expr.kind() {
            AffineKind::Dim(position) => return dims[position as usize],
            AffineKind::Symbol(position) => return symbols[position as usize],
            AffineKind::Constant(value) => return self.number(ScalarType::Index, value.into()),
            AffineKind::Binary(op, a, b) => (op, a, b),
        };
        let operands = [a, b].map(|operand| self.affine(operand, dims, symbols));
        match op {
            AffineOp::Add => self.op(ScalarOp::AddI, &operands),
            AffineOp::Mul => self.op(ScalarOp::MulI, &operands),
            AffineOp::FloorDiv => self.op(ScalarOp::FloorDivSI, &operands),
            AffineOp::CeilDiv => self.op(ScalarOp::CeilDivSI, &operands),
            AffineOp::Mod => {
                let quotient = self.op(ScalarOp::FloorDivSI, &operands);
                let multiple = self.op(ScalarOp::MulI, &[quotient, operands[1]]);
                self.op(ScalarOp::SubI, &[operands[0], multiple])
            }
        }
    }

    /// A copy of this program in which each argument of `gathered` is extracted from its tensor.
    pub(super) fn with_gathers(
        &self,
        gathered: &[(usize, &Tensor, &[AffineExpr])],
        loops: usize,
    ) -> Self {
        let arguments = self.instructions.iter().take_while(|i| matches!(i.step, Step::Argument));
        let mut program = Self::new(arguments.map(|argument| argument.ty));
        let mut slots: Vec<Slot> = (0..program.instructions.len()).map(Slot).collect();
        let dims: Vec<Slot> = (0..loops).map(|dim| program.index(dim)).collect();
        for &(position, tensor, exprs) in gathered {
            let indices: Vec<_> = exprs.iter().map(|&e| program.affine(e, &dims, &[])).collect();
            slots[position] = program.extract(tensor.clone(), &indices);
        }
        for Instruction { step, ty, origin, .. } in &self.instructions[slots.len()..] {
            let renamed = |old: &[Slot]| old.iter().map(|slot| slots[slot.0]).collect::<Vec<_>>();
            program.origin = *origin;
            slots.push(match step {
                Step::Apply(call, operands) => {
                    program.apply(call.op, call.flags, &renamed(operands), *ty)
                }
                Step::Extract(tensor, at) => program.extract(tensor.clone(), &renamed(at)),
                other => program.push(other.clone(), *ty),
            });
        }
        program.finish(&self.yields.iter().map(|slot| slots[slot.0]).collect::<Vec<_>>())
    }
}

/// The taint that a result takes from its operands. `select` takes only the chosen operand's.
pub(crate) fn inherited_taint(op: ScalarOp, first_bits: u128, taints: [Taint; 3]) -> Result<Taint> {
    let [a, b, c] = taints;
    if op.can_trap() {
        b.forbid("divides by")?;
    }
    Ok(match op {
        ScalarOp::Select => a.or(if first_bits == 0 { c } else { b }),
        _ => a.or(b).or(c),
    })
}

/// The taint of a result that has no value, unless that ends the run.
pub(crate) fn own_taint(why: Undefined, origin: Option<Op>) -> Result<Taint> {
    match why {
        Undefined::Poison => Ok(Taint::new(origin)),
        Undefined::Trap => Err(fault!(Undefined, "meets a {why}")),
        Undefined::Unsupported => Err(fault!(Unsupported, "cannot be interpreted on this type")),
    }
}
