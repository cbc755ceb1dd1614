//! Typed operations, and the loops that apply their definitions to rows of operands.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use crate::{Flags, ScalarOp, ScalarType, casts, floats, ints};

/// Why an operation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Undefined {
    /// The result is poison, which is harmless until something depends on it.
    #[error("the result is poison")]
    Poison,
    /// Running the op at all is undefined behaviour.
    #[error("division by zero, or a quotient that overflows")]
    Trap,
    /// The result exists but is not computed here: an integer is wider than 128 bits, or a library
    /// function is applied to `f80` or `f128`.
    #[error("the op cannot be evaluated on this type")]
    Unsupported,
}

/// An unsigned integer that holds one value's bits, zero-extended.
pub trait Word:
    Copy
    + Default
    + Ord
    + From<bool>
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The low bits of `bits`.
    fn low(bits: u128) -> Self;
    /// The sum, modulo the word's range.
    fn plus(self, other: Self) -> Self;
    /// The difference, modulo the word's range.
    fn minus(self, other: Self) -> Self;
    /// The product, modulo the word's range.
    fn times(self, other: Self) -> Self;

    /// Applies `operation` to each lane of `operands`, which are at least as long as `results`;
    /// those past its arity are ignored. `undefined` is told of the lanes that have no value.
    ///
    /// Every type of the operation must fit this word. Poison operands are the caller's concern.
    fn eval_row(
        operation: &Operation,
        operands: [&[Self]; 3],
        results: &mut [Self],
        undefined: &mut dyn FnMut(usize, Undefined),
    );
}

// `eval_row` is not generic, so that the loops are compiled once, in this crate.
macro_rules! words {
    ($($word:ty)*) => {$(
        impl Word for $word {
            #[inline]
            fn low(bits: u128) -> Self {
                bits as Self
            }

            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            fn eval_row(
                operation: &Operation,
                operands: [&[Self]; 3],
                results: &mut [Self],
                undefined: &mut dyn FnMut(usize, Undefined),
            ) {
                operation.apply(&mut Rows { operands, results, undefined });
            }
        }
    )*};
}

words!(u32 u64 u128);

/// An op with its flags and types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    /// What is computed.
    pub op: ScalarOp,
    /// The op's flags.
    pub flags: Flags,
    /// The operands' types; the last is repeated past the op's arity.
    pub operands: [ScalarType; 3],
    /// The result's type.
    pub result: ScalarType,
}

impl Operation {
    /// Types an op. If `operands` is shorter than the op's arity, its last type is repeated.
    pub fn new(op: ScalarOp, flags: Flags, operands: &[ScalarType], result: ScalarType) -> Self {
        let operands = [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)]);
        Self { op, flags, operands, result }
    }

    /// The width of the widest operand or result.
    pub fn width(&self) -> u32 {
        self.operands.iter().fold(self.result.width(), |widest, ty| widest.max(ty.width()))
    }

    /// The result for one set of operands, none of which is poison.
    pub fn eval(&self, operands: &[u128]) -> Result<u128, Undefined> {
        let operands = [0, 1, 2].map(|index| [operands.get(index).copied().unwrap_or(0)]);
        let (mut result, mut fault) = ([0], None);
        let rows = operands.each_ref().map(|row| row.as_slice());
        u128::eval_row(self, rows, &mut result, &mut |_, why| fault = fault.or(Some(why)));
        fault.map_or(Ok(result[0]), Err)
    }

    fn apply<W: Word>(&self, rows: &mut Rows<W>) {
        let arity = self.op.arity();
        let first = rows.operands[0];
        rows.operands[arity..].fill(first);
        if self.width() > 128 {
            return rows.unsupported();
        }
        if self.op == ScalarOp::Select {
            rows.map3(|condition, a, b| if condition == W::default() { b } else { a });
        } else if casts::is_cast(self.op) {
            casts::apply(self, rows);
        } else if let Some(kind) = self.operands[0].float() {
            floats::apply(self, kind, rows);
        } else {
            ints::apply(self, rows);
        }
        if self.flags.can_poison() {
            for lane in 0..rows.results.len() {
                let operands = rows.operands.map(|row| row[lane].into());
                let result = rows.results[lane].into();
                if ints::breaks_promise(self, operands, result)
                    || floats::breaks_promise(self, operands, result)
                {
                    (rows.undefined)(lane, Undefined::Poison);
                }
            }
        }
    }
}

impl ScalarOp {
    /// Shorthand for [`Operation::new`] and [`Operation::eval`].
    pub fn eval(
        self,
        flags: Flags,
        operand_types: &[ScalarType],
        result_type: ScalarType,
        operands: &[u128],
    ) -> Result<u128, Undefined> {
        Operation::new(self, flags, operand_types, result_type).eval(operands)
    }
}

/// The operands and results of one call. Each method compiles to a loop around its closure.
pub(crate) struct Rows<'a, W> {
    operands: [&'a [W]; 3],
    results: &'a mut [W],
    undefined: &'a mut dyn FnMut(usize, Undefined),
}

impl<W: Word> Rows<'_, W> {
    pub(crate) fn map1(&mut self, f: impl Fn(W) -> W) {
        self.map3(|a, _, _| f(a));
    }

    pub(crate) fn map2(&mut self, f: impl Fn(W, W) -> W) {
        self.map3(|a, b, _| f(a, b));
    }

    pub(crate) fn map3(&mut self, f: impl Fn(W, W, W) -> W) {
        let [a, b, c] = self.operands;
        for (((result, &a), &b), &c) in self.results.iter_mut().zip(a).zip(b).zip(c) {
            *result = f(a, b, c);
        }
    }

    /// For the ops that are too slow to gain from a loop of their own, or can be undefined.
    pub(crate) fn try_map(&mut self, f: &dyn Fn([u128; 3]) -> Result<u128, Undefined>) {
        for (lane, result) in self.results.iter_mut().enumerate() {
            let bits = f(self.operands.map(|row| row[lane].into())).unwrap_or_else(|why| {
                (self.undefined)(lane, why);
                0
            });
            *result = W::low(bits);
        }
    }

    /// Maps with a shift amount, which gives poison unless it is below `width`.
    pub(crate) fn shift(&mut self, width: u32, f: impl Fn(W, u32) -> W) {
        let limit = W::low(width.into());
        self.map2(|a, b| if b < limit { f(a, b.into() as u32) } else { W::default() });
        let amounts = self.operands[1][..self.results.len()].iter().enumerate();
        for (lane, _) in amounts.filter(|(_, amount)| **amount >= limit) {
            (self.undefined)(lane, Undefined::Poison);
        }
    }

    pub(crate) fn unsupported(&mut self) {
        self.try_map(&|_| Err(Undefined::Unsupported));
    }
}
