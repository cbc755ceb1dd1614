//! Building bodies, with value numbering.

use std::hash::BuildHasher;
use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use shirr_ir::{AffineExpr, AffineKind, AffineOp, Loc, Type};
use shirr_scalar::{Flags, ScalarOp};
use smallvec::SmallVec;

use super::{Body, Inst, Kind, Ref, Refs};

/// Builds a [`Body`]. Adding an instruction a second time gives the first one's value.
#[derive(Clone, Debug, Default)]
pub struct BodyBuilder {
    arguments: SmallVec<[Type; 4]>,
    captures: SmallVec<[Type; 2]>,
    insts: IndexSet<Inst, FxBuildHasher>,
    locations: Vec<Loc>,
    /// The location of new instructions that bring none of their own.
    pub loc: Loc,
}

impl BodyBuilder {
    /// A builder with no arguments and no captures yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A builder with the arguments and captures of `body`, and room for its instructions.
    pub fn like(body: &Body) -> Self {
        Self {
            arguments: body.arguments.clone(),
            captures: body.captures.clone(),
            insts: IndexSet::with_capacity_and_hasher(body.insts.len(), FxBuildHasher),
            locations: Vec::with_capacity(body.insts.len()),
            loc: Loc::UNKNOWN,
        }
    }

    /// Adds any instruction.
    pub fn push(&mut self, kind: Kind, operands: &[Ref], ty: Type) -> Ref {
        let inst = Inst { kind, ty, operands: Refs::from_slice(operands) };
        let (position, is_new) = self.insts.insert_full(inst);
        if is_new {
            self.locations.push(self.loc);
        }
        Ref(position as u32)
    }

    /// The value of an instruction that has been added.
    pub fn find(&self, kind: Kind, operands: &[Ref], ty: Type) -> Option<Ref> {
        self.insts
            .get_index_of(&Inst { kind, ty, operands: Refs::from_slice(operands) })
            .map(Ref::new)
    }

    /// Adds a last argument.
    pub fn argument(&mut self, ty: Type) -> Ref {
        self.arguments.push(ty);
        self.push(Kind::Argument(self.arguments.len() as u32 - 1), &[], ty)
    }

    /// Adds a last capture.
    pub fn capture(&mut self, ty: Type) -> Ref {
        self.captures.push(ty);
        self.push(Kind::Capture(self.captures.len() as u32 - 1), &[], ty)
    }

    /// The constant with these bits, which are zero above the width of `ty`.
    pub fn constant(&mut self, ty: Type, bits: u128) -> Ref {
        self.push(Kind::Constant(bits), &[], ty)
    }

    /// `linalg.index` of the loop `dim`.
    pub fn index(&mut self, dim: usize) -> Ref {
        self.push(Kind::Index(dim as u32), &[], Type::index())
    }

    /// Arithmetic without flags, whose result has the type `ty`.
    pub fn scalar(&mut self, op: ScalarOp, operands: &[Ref], ty: Type) -> Ref {
        self.push(Kind::Scalar(op, Flags::NONE), operands, ty)
    }

    /// The value of `expr`, which has no symbols, with each dimension the index of that loop.
    pub fn affine(&mut self, expr: AffineExpr) -> Ref {
        let ty = Type::index();
        match expr.kind() {
            AffineKind::Dim(dim) => self.index(dim as usize),
            AffineKind::Constant(value) => self.constant(ty, u128::from(value as u64)),
            AffineKind::Symbol(_) => unreachable!("indexing maps have no symbols"),
            AffineKind::Binary(op, a, b) => {
                let (a, b) = (self.affine(a), self.affine(b));
                match op {
                    AffineOp::Add => self.scalar(ScalarOp::AddI, &[a, b], ty),
                    AffineOp::Mul => self.scalar(ScalarOp::MulI, &[a, b], ty),
                    AffineOp::FloorDiv => self.scalar(ScalarOp::FloorDivSI, &[a, b], ty),
                    AffineOp::CeilDiv => self.scalar(ScalarOp::CeilDivSI, &[a, b], ty),
                    AffineOp::Mod => {
                        let quotient = self.scalar(ScalarOp::FloorDivSI, &[a, b], ty);
                        let multiple = self.scalar(ScalarOp::MulI, &[quotient, b], ty);
                        self.scalar(ScalarOp::SubI, &[a, multiple], ty)
                    }
                }
            }
        }
    }

    /// Copies `body` with these values for its arguments and captures, and gives its yields.
    pub fn inline(&mut self, body: &Body, arguments: &[Ref], captures: &[Ref]) -> Refs {
        self.inline_with(body, |_, kind| match kind {
            Kind::Argument(position) => Some(arguments[position as usize]),
            Kind::Capture(position) => Some(captures[position as usize]),
            _ => None,
        })
    }

    /// Copies `body` and gives its yields. `leaf` is asked once about each argument, capture and
    /// index that is read, and gives its replacement, or `None` to keep it.
    pub fn inline_with(
        &mut self,
        body: &Body,
        mut leaf: impl FnMut(&mut Self, Kind) -> Option<Ref>,
    ) -> Refs {
        let outer = self.loc;
        let mut copies = SmallVec::<[Ref; 32]>::with_capacity(body.insts.len());
        for (position, inst) in body.insts.iter().enumerate() {
            self.loc = body.location(position).unwrap_or(outer);
            let is_leaf =
                matches!(inst.kind, Kind::Argument(_) | Kind::Capture(_) | Kind::Index(_));
            let replacement = if is_leaf { leaf(self, inst.kind) } else { None };
            copies.push(replacement.unwrap_or_else(|| {
                let operands: Refs = inst.operands.iter().map(|at| copies[at.index()]).collect();
                self.push(inst.kind, &operands, inst.ty)
            }));
        }
        self.loc = outer;
        body.yields.iter().map(|value| copies[value.index()]).collect()
    }

    /// The number of instructions so far, needed or not.
    pub fn size(&self) -> usize {
        self.insts.len()
    }

    /// The body that gives `yields`, without the instructions that they do not need.
    pub fn finish(self, yields: &[Ref]) -> Body {
        let needed = self.needed_by(yields);
        let Self { arguments, captures, mut locations, .. } = self;
        let mut renamed = SmallVec::<[Ref; 32]>::with_capacity(needed.len());
        let mut insts = Vec::with_capacity(needed.len());
        for (position, mut inst) in self.insts.into_iter().enumerate() {
            renamed.push(Ref(insts.len() as u32));
            if needed[position] {
                inst.operands.iter_mut().for_each(|operand| *operand = renamed[operand.index()]);
                locations[insts.len()] = locations[position];
                insts.push(inst);
            }
        }
        locations.truncate(insts.len());
        let yields: Refs = yields.iter().map(|value| renamed[value.index()]).collect();
        let hash = FxBuildHasher.hash_one((&arguments, &insts, &yields));
        Body { arguments, captures, insts, yields, locations, hash }
    }

    /// For each instruction, whether one of `values` depends on it.
    pub fn needed_by(&self, values: &[Ref]) -> SmallVec<[bool; 64]> {
        let mut needed = SmallVec::from_elem(false, self.insts.len());
        values.iter().for_each(|value| needed[value.index()] = true);
        for (position, inst) in self.insts.iter().enumerate().rev() {
            if needed[position] {
                inst.operands.iter().for_each(|operand| needed[operand.index()] = true);
            }
        }
        needed
    }
}

impl Index<Ref> for BodyBuilder {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Ref) -> &Inst {
        &self.insts[value.index()]
    }
}
