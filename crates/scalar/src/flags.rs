//! What an op's attributes promise about its operands, and how it rounds.

use std::ops::{BitAnd, BitOr};

/// How an inexact float result is rounded. `mode as u32` is MLIR's number for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the variants carry MLIR's names")]
pub enum Rounding {
    #[default]
    ToNearestEven,
    Downward,
    Upward,
    TowardZero,
    ToNearestAway,
}

impl Rounding {
    /// Every mode, indexed by MLIR's number for it.
    pub const ALL: [Self; 5] =
        [Self::ToNearestEven, Self::Downward, Self::Upward, Self::TowardZero, Self::ToNearestAway];
}

/// An op's `fastmath`, `overflow`, `exact` and `nneg` flags, and its rounding mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Flags(u16);

impl Flags {
    /// No flags, and no stated rounding mode.
    pub const NONE: Self = Self(0);
    /// May be reassociated.
    pub const REASSOC: Self = Self(1);
    /// A NaN operand or result gives poison.
    pub const NNAN: Self = Self(1 << 1);
    /// An infinite operand or result gives poison.
    pub const NINF: Self = Self(1 << 2);
    /// The sign of a zero does not matter.
    pub const NSZ: Self = Self(1 << 3);
    /// May multiply by a reciprocal instead of dividing.
    pub const ARCP: Self = Self(1 << 4);
    /// May be fused with a neighbour, with one rounding.
    pub const CONTRACT: Self = Self(1 << 5);
    /// May be approximated.
    pub const AFN: Self = Self(1 << 6);
    /// Every `fastmath` flag.
    pub const FAST: Self = Self(0x7f);
    /// Signed overflow gives poison.
    pub const NSW: Self = Self(1 << 7);
    /// Unsigned overflow gives poison.
    pub const NUW: Self = Self(1 << 8);
    /// A division or right shift that discards set bits gives poison.
    pub const EXACT: Self = Self(1 << 9);
    /// A negative operand gives poison.
    pub const NNEG: Self = Self(1 << 10);

    const OVERFLOW_SHIFT: u32 = Self::NSW.0.trailing_zeros();
    const ROUNDING_SHIFT: u32 = 11;

    /// The flags of `#arith.fastmath`, from the bits that MLIR gives them.
    pub const fn from_fastmath(bits: u32) -> Self {
        Self(bits as u16 & Self::FAST.0)
    }

    /// The inverse of [`Self::from_fastmath`].
    pub const fn fastmath(self) -> u32 {
        (self.0 & Self::FAST.0) as u32
    }

    /// The flags of `#arith.overflow`: 1 for `nsw`, 2 for `nuw`.
    pub const fn from_overflow(bits: u32) -> Self {
        Self((bits as u16 & 3) << Self::OVERFLOW_SHIFT)
    }

    /// The inverse of [`Self::from_overflow`].
    pub const fn overflow(self) -> u32 {
        (self.0 >> Self::OVERFLOW_SHIFT) as u32 & 3
    }

    /// These flags with a stated rounding mode.
    pub const fn with_rounding(self, mode: Rounding) -> Self {
        let others = self.0 & ((1 << Self::ROUNDING_SHIFT) - 1);
        Self(others | (mode as u16 + 1) << Self::ROUNDING_SHIFT)
    }

    /// The rounding mode, if one is stated.
    pub fn rounding(self) -> Option<Rounding> {
        let index = (self.0 >> Self::ROUNDING_SHIFT).checked_sub(1)?;
        Rounding::ALL.get(usize::from(index)).copied()
    }

    /// Whether all of `other` are set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any of `other` is set.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether a flag can turn a result into poison.
    pub fn can_poison(self) -> bool {
        self.intersects(Self::NNAN | Self::NINF | Self::NSW | Self::NUW | Self::EXACT | Self::NNEG)
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Flags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
