//! What a pattern works with: its op's operands in lowered form, their sizes, and shared values.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use shirr_ir::builtin::UNREALIZED_CONVERSION_CAST;
use shirr_ir::{
    Arity, Attr, Block, Builder, DYNAMIC, Diagnostic, InsertPoint, Module, Op, OpState, Result,
    Shape, Size, Sizes, Type, Value, ValueDef, shapes_agree,
};
use shirr_scalar::ScalarOp;
use shirr_tosa::Shapes;

use crate::Scalar;

/// The greatest rank that any level of TOSA allows.
const MAX_RANK: usize = 32;

/// A value that is made once in each block.
#[derive(PartialEq, Eq, Hash)]
enum Shared {
    Constant(Attr),
    Empty(Type, Vec<Value>),
    Size(ScalarOp, Size, Size),
}

/// The state of a lowering. It dereferences to a builder that inserts before the current op.
pub struct Lowering<'m> {
    builder: Builder<'m>,
    /// The op being lowered.
    pub op: Op,
    /// The sizes that were inferred for its results.
    inferred: Option<Sizes>,
    /// The extents of tensors with a dynamic shape, and the items of shapes.
    sizes: FxHashMap<Value, Sizes>,
    /// The signless view of each unsigned value that no lowered op made.
    signless: FxHashMap<Value, Value>,
    shared: FxHashMap<(Block, Shared), Value>,
    /// Ops to erase at the end if nothing uses them, each after those that it uses.
    disposable: Vec<Op>,
}

impl<'m> Lowering<'m> {
    pub(crate) fn new(module: &'m mut Module, op: Op) -> Self {
        Self {
            builder: Builder::before(module, op),
            op,
            inferred: None,
            sizes: FxHashMap::default(),
            signless: FxHashMap::default(),
            shared: FxHashMap::default(),
            disposable: Vec::new(),
        }
    }

    /// Makes `op` the current op.
    pub fn visit(&mut self, op: Op) {
        (self.op, self.inferred) = (op, None);
        self.builder.point = InsertPoint::Before(op);
        self.builder.loc = self.module.loc(op);
    }

    /// An error that says why the current op cannot be lowered.
    pub fn refuse(&self, reason: impl Display) -> Box<Diagnostic> {
        self.error(self.op, format_args!("cannot be lowered: {reason}"))
    }

    /// The error for an element type that the current op is not defined on.
    pub fn unsupported(&self, element: Type) -> Box<Diagnostic> {
        self.refuse(format_args!("it does not support elements of type '{element}'"))
    }

    /// An `array<..>` attribute of the current op.
    pub fn ints(&self, name: &str) -> &'static [i64] {
        self.ints_attr(self.op, name)
    }

    /// Whether a boolean attribute of the current op is true.
    pub fn flag(&self, name: &str) -> bool {
        shirr_tosa::flag(self, self.op, name)
    }

    /// The declared element type of an operand, with its signedness.
    pub fn element(&self, index: usize) -> Type {
        self.ty(self.operands(self.op)[index]).element()
    }

    /// The declared element type of the first result, with its signedness.
    pub fn result_element(&self) -> Result<Type> {
        self.computable(self.ty(self.result(self.op)).element())
    }

    fn computable(&self, element: Type) -> Result<Type> {
        let is_machine_int = element.is_int() && matches!(element.width(), Some(1..=64));
        if is_machine_int || element.is_float() {
            Ok(element)
        } else {
            Err(self.unsupported(element))
        }
    }

    /// The value behind the casts that only add a sign to it or hide its shape.
    fn peel(&self, mut value: Value) -> Value {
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

    /// A builder that inserts as early as `value` allows, so that what it makes serves every user.
    fn after_definition(&mut self, value: Value) -> Builder<'_> {
        let loc = self.builder.loc;
        match self.value_def(value) {
            ValueDef::Result(op, _) => Builder::after(self.module, op),
            ValueDef::Argument(block, _) => Builder::at_start(self.module, block, loc),
            ValueDef::Placeholder => unreachable!("a verified module has no placeholders"),
        }
    }

    /// `value` with a signless type, and with all that is known of its shape.
    pub fn lowered(&mut self, value: Value) -> Value {
        let value = self.peel(value);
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
        Ok(self.first_element(tensor))
    }

    /// The first element of a ranked tensor.
    pub fn first_element(&mut self, tensor: Value) -> Scalar {
        let origin = vec![self.share(Scalar::index(0)); self.ty(tensor).rank()];
        let element = shirr_tensor::extract(self, tensor, &origin);
        let element = self.disposable_value(element);
        Scalar::of(self, element)
    }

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
        Shapes::sizes(self, value).ok_or_else(|| {
            self.refuse(format_args!("the shape in operand #{index} cannot be worked out"))
        })
    }

    /// The extents of the results, as they follow from the operands.
    pub fn result_sizes(&mut self) -> Result<Sizes> {
        let op = self.op;
        for index in 0..self.operands(op).len() {
            if self.splat(index).is_none() {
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

    fn once_per_block(
        &mut self,
        key: Shared,
        make: impl FnOnce(&mut Builder<'_>) -> Value,
    ) -> Value {
        let key = (self.parent_block(self.op).expect("the current op is in a block"), key);
        if let Some(&value) = self.shared.get(&key) {
            return value;
        }
        let value = make(self);
        self.shared.insert(key, value);
        self.disposable_value(value)
    }

    /// `scalar` as a value outside any region. Equal constants are one op.
    pub fn share(&mut self, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Value(_, value) => value,
            Scalar::Constant(ty, bits) => {
                let attr =
                    if ty.is_shaped() { Attr::splat(ty, bits) } else { Attr::from_bits(ty, bits) };
                self.once_per_block(Shared::Constant(attr), |b| shirr_arith::constant(b, attr))
            }
        }
    }

    /// A `tensor.empty`. Equal ones are one op.
    pub fn empty(&mut self, sizes: &[Size], element: Type) -> Value {
        let (shape, values) = Size::split(sizes);
        let ty = Type::tensor(&shape, element.signless());
        self.once_per_block(Shared::Empty(ty, values.to_vec()), |b| {
            shirr_tensor::empty(b, ty, &values)
        })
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
        self.erase(op);
        Ok(())
    }

    /// Has `op` erased at the end of the pass if nothing uses it by then.
    pub fn discard_if_unused(&mut self, op: Op) {
        self.disposable.push(op);
    }

    /// [`Self::discard_if_unused`] for the op that defines `value`.
    pub fn disposable_value(&mut self, value: Value) -> Value {
        self.disposable.extend(self.builder.defining_op(value));
        value
    }

    pub(crate) fn sweep(mut self) {
        while let Some(op) = self.disposable.pop() {
            if !self.results(op).any(|result| self.is_used(result)) {
                self.erase(op);
            }
        }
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

impl<'m> Deref for Lowering<'m> {
    type Target = Builder<'m>;

    #[inline]
    fn deref(&self) -> &Builder<'m> {
        &self.builder
    }
}

impl DerefMut for Lowering<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
