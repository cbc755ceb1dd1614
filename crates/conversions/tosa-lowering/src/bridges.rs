//! The casts between declared and lowered types: making them, and looking through them.

use shirr_ir::builtin::UNREALIZED_CONVERSION_CAST;
use shirr_ir::{Builder, DYNAMIC, OpState, Result, Shape, Type, Value, shapes_agree};

use crate::Lowering;

impl Lowering<'_> {
    /// The value behind the casts that only add a sign to it or hide its shape.
    pub(crate) fn peel(&self, mut value: Value) -> Value {
        // A lowering bridges with at most one cast of each kind.
        for _ in 0..2 {
            let Some(op) = self.defining_op(value) else { break };
            let &[source] = self.operands(op) else { break };
            let (from, to) = (self.ty(source), self.ty(value));
            let adds_sign = self.is(op, &UNREALIZED_CONVERSION_CAST) && from == to.signless();
            let hides_shape = self.is(op, &shirr_tensor::CAST) && refined(from, to) == from;
            if !adds_sign && !hides_shape {
                break;
            }
            value = source;
        }
        value
    }

    /// `value` with a signless type, and with all that is known of its shape.
    pub fn lowered(&mut self, value: Value) -> Value {
        let (declared, value) = (value, self.peel(value));
        if value != declared {
            let outer = self.defining_op(declared).expect("a cast was peeled");
            let inner = self.operands(outer)[0];
            self.disposable.extend(self.builder.defining_op(inner).filter(|_| inner != value));
            self.disposable.push(outer);
        }
        let ty = self.ty(value).signless();
        if ty == self.ty(value) {
            return value;
        }
        if let Some(&view) = self.signless.get(&value) {
            return view;
        }
        let view = change_sign(&mut self.after_definition(value), value, ty);
        self.signless.insert(value, view);
        self.disposable_value(view)
    }

    /// `value` as a tensor of the signless type `ty`, if its shape and elements allow that.
    pub fn cast(&mut self, value: Value, ty: Type) -> Result<Value> {
        let own = self.ty(value);
        if own == ty {
            return Ok(value);
        }
        if own.element() != ty.element() || !shapes_agree(own, ty) {
            return Err(self.refuse(format_args!("it computes '{own}' where '{ty}' is declared")));
        }
        let cast = shirr_tensor::cast(self, value, ty);
        Ok(self.disposable_value(cast))
    }

    /// Makes the users of `old` use the lowered value `new`, through casts if their types differ.
    pub fn replace(&mut self, old: Value, mut new: Value) -> Result<()> {
        let (declared, own) = (self.ty(old), self.ty(new));
        if let Some(sizes) = self.inferred.as_ref().filter(|_| own.shape().contains(&DYNAMIC)) {
            let as_typed = sizes.iter().map(|size| size.extent()).eq(own.shape().iter().copied());
            if as_typed && !self.sizes.contains_key(&new) {
                self.sizes.insert(new, sizes.clone());
            }
        }
        if own != declared {
            let exact = self.cast(new, refined(own, declared))?;
            if let Some(sizes) = self.sizes.get(&new).filter(|_| exact != new) {
                let pairs = self.ty(exact).shape().iter().zip(sizes);
                let sizes =
                    pairs.map(|(&fixed, &size)| if fixed == DYNAMIC { size } else { fixed.into() });
                self.sizes.insert(exact, sizes.collect());
            }
            new = self.cast(exact, declared.signless())?;
            if declared != declared.signless() {
                new = change_sign(self, new, declared);
                self.disposable_value(new);
            }
        }
        self.replace_uses(old, new);
        Ok(())
    }

    /// Replaces the current op by lowered values.
    pub fn finish(&mut self, values: &[Value]) -> Result<()> {
        let op = self.op;
        self.results(op).zip(values).try_for_each(|(old, &new)| self.replace(old, new))?;
        // A constant that became a scalar in the new code may have lost its last user.
        for index in 0..self.operands(op).len() {
            let operand = self.operands(op)[index];
            if self.constant(operand).is_some() {
                self.disposable_value(operand);
            }
        }
        self.erase(op);
        Ok(())
    }
}

fn change_sign(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    b.value(OpState::new(&UNREALIZED_CONVERSION_CAST).operand(value).result(ty))
}

/// `ty` with the extents that only `other` knows.
fn refined(ty: Type, other: Type) -> Type {
    match (ty.ranked_shape(), other.ranked_shape()) {
        (None, Some(shape)) => ty.with_shape(shape),
        (Some(own), Some(shape)) if own.len() == shape.len() && own.contains(&DYNAMIC) => {
            let pairs = own.iter().zip(shape);
            ty.with_shape(
                &pairs.map(|(&a, &b)| if a == DYNAMIC { b } else { a }).collect::<Shape>(),
            )
        }
        _ => ty,
    }
}
