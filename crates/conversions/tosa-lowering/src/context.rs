//! The state of a lowering: the current op, the values that ops share, and what to erase afterwards.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use shirr_ir::{
    Attr, Block, Builder, Diagnostic, InsertPoint, Module, Op, Result, Size, Sizes, Type, Value,
    ValueDef,
};
use shirr_scalar::ScalarOp;

use crate::Scalar;

/// A value that is made once in each block.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Shared {
    Constant(Attr),
    Empty(Type, Vec<Value>),
    Size(ScalarOp, Size, Size),
}

/// The state of a lowering. It dereferences to a builder that inserts before the current op.
pub struct Lowering<'m> {
    pub(crate) builder: Builder<'m>,
    /// The op being lowered.
    pub op: Op,
    /// The sizes that were inferred for its results.
    pub(crate) inferred: Option<Sizes>,
    /// The extents of tensors with a dynamic shape, and the items of shapes.
    pub(crate) sizes: FxHashMap<Value, Sizes>,
    /// The signless view of each unsigned value that no lowered op made.
    pub(crate) signless: FxHashMap<Value, Value>,
    shared: FxHashMap<(Block, Shared), Value>,
    /// Ops to erase at the end if nothing uses them, each after those that it uses.
    pub(crate) disposable: Vec<Op>,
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

    pub(crate) fn computable(&self, element: Type) -> Result<Type> {
        let is_machine_int = element.is_int() && matches!(element.width(), Some(1..=64));
        if is_machine_int || element.is_float() {
            Ok(element)
        } else {
            Err(self.unsupported(element))
        }
    }

    /// A builder that inserts as early as `value` allows, so that what it makes serves every user.
    pub(crate) fn after_definition(&mut self, value: Value) -> Builder<'_> {
        let loc = self.builder.loc;
        match self.value_def(value) {
            ValueDef::Result(op, _) => Builder::after(self.module, op),
            ValueDef::Argument(block, _) => Builder::at_start(self.module, block, loc),
            ValueDef::Placeholder => unreachable!("a verified module has no placeholders"),
        }
    }

    pub(crate) fn once_per_block(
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
