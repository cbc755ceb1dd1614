//! The current op's operands, as lowered values or as constants.

use shirr_ir::{Arity, Attr, DYNAMIC, Result, Type, Value};

use crate::{Lowering, Scalar};

/// The greatest rank that any level of TOSA allows.
const MAX_RANK: usize = 32;

impl Lowering<'_> {
    /// The lowered form of an operand, which must be a ranked tensor of numbers.
    pub fn operand(&mut self, index: usize) -> Result<Value> {
        self.computable(self.element(index))?;
        let value = self.lowered(self.operands(self.op)[index]);
        if self.ty(value).is_ranked_tensor() {
            return Ok(value);
        }
        let ranked = self.implied_type(index).ok_or_else(|| {
            self.refuse(format_args!(
                "the rank of operand #{index} is unknown; give it a ranked type"
            ))
        })?;
        let (op, declared) = (self.op, self.operands(self.op)[index]);
        let cast = shirr_tensor::cast(self, declared, ranked);
        self.disposable_value(cast);
        self.set_operand(op, index, cast);
        Ok(self.lowered(cast))
    }

    /// The ranked type of an unranked operand, if the op is valid at only one rank.
    fn implied_type(&mut self, index: usize) -> Option<Type> {
        let (op, def) = (self.op, self.def(self.op));
        let declared = self.operands(op)[index];
        // Each trial verifies the whole op, which for a long list of operands would be quadratic.
        let port = def.operands.get(index).filter(|port| port.arity == Arity::One)?;
        let (unranked, trial) = (self.ty(declared), self.placeholder(Type::index()));
        self.set_operand(op, index, trial);
        let shapes = (0..=MAX_RANK).map(|rank| vec![DYNAMIC; rank]).chain([vec![1]]);
        let mut fitting: Vec<Type> = shapes.map(|shape| unranked.with_shape(&shape)).collect();
        fitting.retain(|&ty| {
            self.set_type(trial, ty);
            (port.constraint.accepts)(ty) && (def.verify)(self, op).is_ok()
        });
        self.set_operand(op, index, declared);
        fitting.first().copied().filter(|first| fitting.iter().all(|ty| ty.rank() == first.rank()))
    }

    /// The constant that an operand equals.
    pub fn constant_operand(&self, index: usize) -> Option<Attr> {
        self.constant(self.peel(self.operands(self.op)[index]))
    }

    /// The constant that all the elements of an operand equal.
    pub fn splat(&self, index: usize) -> Option<Scalar> {
        let bits = shirr_tosa::single_element(self, self.peel(self.operands(self.op)[index]))?;
        Some(Scalar::Constant(self.computable(self.element(index)).ok()?.signless(), bits))
    }

    /// The element of an operand that has only one, such as a zero point.
    pub fn single(&mut self, index: usize) -> Result<Scalar> {
        if let Some(constant) = self.splat(index) {
            return Ok(constant);
        }
        let tensor = self.operand(index)?;
        let origin = vec![self.share(Scalar::index(0)); self.ty(tensor).rank()];
        let element = shirr_tensor::extract(self, tensor, &origin);
        self.disposable_value(element);
        Ok(Scalar::of(self, element))
    }
}
