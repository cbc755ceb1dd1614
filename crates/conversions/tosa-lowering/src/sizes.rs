//! Extents as numbers or values. A dynamic extent is read once and then handed from op to op, so equal
//! extents are mostly the same value.

use shirr_ir::{Builder, DYNAMIC, Module, Op, Result, Size, Sizes, Type, Value};
use shirr_scalar::ScalarOp;
use shirr_tosa::Shapes;

use crate::context::{Lowering, Shared};

impl Lowering<'_> {
    /// The extents of a ranked tensor.
    pub fn sizes(&mut self, tensor: Value) -> Sizes {
        let shape = self.ty(tensor).shape();
        if !shape.contains(&DYNAMIC) {
            return shape.iter().map(|&size| Size::Static(size)).collect();
        }
        if let Some(sizes) = self.sizes.get(&tensor) {
            return sizes.clone();
        }
        let first_new = self.op_capacity();
        let sizes = shirr_tensor::sizes(&mut self.after_definition(tensor), tensor);
        self.disposable.extend((first_new..self.op_capacity()).map(|op| Op::from_u32(op as u32)));
        self.sizes.insert(tensor, sizes.clone());
        sizes
    }

    /// The extents of a tensor operand, or the items of a shape operand.
    pub fn operand_sizes(&mut self, index: usize) -> Result<Sizes> {
        let value = self.operands(self.op)[index];
        if self.ty(value).is_tensor() {
            let tensor = self.operand(index)?;
            return Ok(self.sizes(tensor));
        }
        // In a list of sizes, the least integer would stand for a missing value.
        let is_usable = |sizes: &Sizes| !sizes.contains(&Size::Static(shirr_ir::DYNAMIC));
        Shapes::sizes(self, value).filter(is_usable).ok_or_else(|| {
            self.refuse(format_args!("the shape in operand #{index} cannot be worked out"))
        })
    }

    /// The extents of the results, as they follow from the operands.
    pub fn result_sizes(&mut self) -> Result<Sizes> {
        let op = self.op;
        for index in 0..self.operands(op).len() {
            if !self.ty(self.operands(op)[index]).is_ranked_tensor() {
                self.operand_sizes(index)?;
            }
        }
        let sizes = shirr_tosa::infer_sizes(self, op)?;
        let mut known = sizes.iter().filter_map(|size| size.known());
        let count =
            known.try_fold(1_i64, |count, size| count.checked_mul(size).filter(|_| size >= 0));
        if count.is_none() {
            return Err(self.refuse("its result would have a negative or overflowing size"));
        }
        self.inferred = Some(sizes.clone());
        Ok(sizes)
    }

    /// `a op b` on sizes.
    pub fn size_op(&mut self, op: ScalarOp, a: Size, b: impl Into<Size>) -> Result<Size> {
        shirr_tosa::compute_size(self, op, a, b.into())
            .ok_or_else(|| self.refuse("a size overflows"))
    }

    /// Records the items of the current op's `!tosa.shape`. An op that needs them reports a failure.
    pub(crate) fn evaluate_shape(&mut self) {
        let op = self.op;
        if let Ok(items) = shirr_tosa::infer_sizes(self, op) {
            let shape = self.result(op);
            self.sizes.insert(shape, items);
        }
        self.discard_if_unused(op);
    }
}

impl Shapes for Lowering<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn sizes(&mut self, value: Value) -> Option<Sizes> {
        if !self.ty(value).is_tensor() {
            let constant = || shirr_tosa::constant_shape(self, value);
            let fixed = || Some(constant()?.into_iter().map(Size::Static).collect());
            return self.sizes.get(&value).cloned().or_else(fixed);
        }
        let tensor = self.lowered(value);
        self.ty(tensor).is_ranked_tensor().then(|| self.sizes(tensor))
    }

    fn compute(&mut self, op: ScalarOp, a: Size, b: Size) -> Size {
        let operands = [a, b].map(|size| self.share(size.into()));
        let make =
            |b: &mut Builder<'_>| shirr_math::scalar(b, op, &operands[..op.arity()], Type::index());
        Size::Dynamic(self.once_per_block(Shared::Size(op, a, b), make))
    }
}
