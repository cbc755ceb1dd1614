//! The layout of each float format: decoding, rounding and decimal text.

use crate::{FloatKind, Rounding};

/// The exact value of a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Decoded {
    /// `significand * 2^exponent`, which may be zero.
    Finite { negative: bool, significand: u128, exponent: i32 },
    /// An infinity.
    Infinite { negative: bool },
    /// Any NaN.
    NaN,
}

/// Which encodings are not numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The top exponent holds the infinities and the NaNs.
    Ieee,
    /// All ones is NaN, and there is no infinity.
    AllOnes,
    /// What would be -0 is NaN, and there is no infinity.
    NegativeZero,
    None,
}

#[derive(Clone, Copy)]
struct Layout {
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

impl Layout {
    /// The sign bit, just above the magnitude.
    const fn sign(self) -> u128 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    /// The magnitude of the largest finite value.
    const fn largest(self) -> u128 {
        match self.specials {
            Specials::Ieee => self.sign() - (1 << self.fraction_bits) - 1,
            Specials::AllOnes => self.sign() - 2,
            Specials::NegativeZero | Specials::None => self.sign() - 1,
        }
    }

    const fn nan(self) -> u128 {
        match self.specials {
            Specials::Ieee => self.largest() + 1 + (1 << (self.fraction_bits - 1)),
            Specials::AllOnes => self.sign() - 1,
            Specials::NegativeZero => self.sign(),
            Specials::None => 0,
        }
    }
}

/// `f80` stores its leading significand bit, here. The layout above treats it as implied.
const F80_LEADING_BIT: u128 = 1 << 63;

impl FloatKind {
    const fn layout(self) -> Layout {
        let (exponent_bits, fraction_bits, bias, specials) = match self {
            Self::F4E2M1FN => (2, 1, 1, Specials::None),
            Self::F6E2M3FN => (2, 3, 1, Specials::None),
            Self::F6E3M2FN => (3, 2, 3, Specials::None),
            Self::F8E3M4 => (3, 4, 3, Specials::Ieee),
            Self::F8E4M3 => (4, 3, 7, Specials::Ieee),
            Self::F8E4M3B11FNUZ => (4, 3, 11, Specials::NegativeZero),
            Self::F8E4M3FN => (4, 3, 7, Specials::AllOnes),
            Self::F8E4M3FNUZ => (4, 3, 8, Specials::NegativeZero),
            Self::F8E5M2 => (5, 2, 15, Specials::Ieee),
            Self::F8E5M2FNUZ => (5, 2, 16, Specials::NegativeZero),
            Self::F8E8M0FNU => (8, 0, 127, Specials::AllOnes),
            Self::BF16 => (8, 7, 127, Specials::Ieee),
            Self::F16 => (5, 10, 15, Specials::Ieee),
            Self::TF32 => (8, 10, 127, Specials::Ieee),
            Self::F32 => (8, 23, 127, Specials::Ieee),
            Self::F64 => (11, 52, 1023, Specials::Ieee),
            Self::F80 => (15, 63, 16383, Specials::Ieee),
            Self::F128 => (15, 112, 16383, Specials::Ieee),
        };
        Layout { exponent_bits, fraction_bits, bias, specials }
    }

    /// The least biased exponent of a normal value. `f8E8M0FNU` has no zero and no subnormals.
    const fn least_normal(self) -> i32 {
        if matches!(self, Self::F8E8M0FNU) { 0 } else { 1 }
    }

    /// The number of significand bits, with the leading one.
    pub const fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// Whether the format has infinities, NaNs and signed zeros as in IEEE 754.
    pub const fn is_ieee(self) -> bool {
        matches!(self.layout().specials, Specials::Ieee)
    }

    /// The bits of the finite value that is farthest from zero, on one side.
    pub fn largest(self, negative: bool) -> u128 {
        let beyond = Decoded::Finite { negative, significand: 1, exponent: 1 << 20 };
        self.encode(beyond, Rounding::TowardZero)
    }

    /// Whether `bits` is a NaN.
    pub fn is_nan(self, bits: u128) -> bool {
        self.decode(bits) == Decoded::NaN
    }

    /// Whether `bits` is finite, and neither zero nor subnormal.
    pub fn is_normal(self, bits: u128) -> bool {
        let leading = 1 << self.layout().fraction_bits;
        matches!(self.decode(bits), Decoded::Finite { significand, .. } if significand >= leading)
    }

    /// The exact value of `bits`.
    pub fn decode(self, mut bits: u128) -> Decoded {
        if self == Self::F80 {
            bits = (bits >> 64 << 63) | (bits & (F80_LEADING_BIT - 1));
        }
        let layout = self.layout();
        let (negative, magnitude) = (bits & layout.sign() != 0, bits & (layout.sign() - 1));
        if self.is_ieee() && magnitude == layout.largest() + 1 {
            return Decoded::Infinite { negative };
        }
        let is_nan_zero = layout.specials == Specials::NegativeZero && bits == layout.sign();
        if magnitude > layout.largest() || is_nan_zero {
            return Decoded::NaN;
        }
        let biased = (magnitude >> layout.fraction_bits) as i32;
        let leading = u128::from(biased >= self.least_normal()) << layout.fraction_bits;
        Decoded::Finite {
            negative,
            significand: leading | (magnitude & ((1 << layout.fraction_bits) - 1)),
            exponent: biased.max(self.least_normal()) - layout.bias - layout.fraction_bits as i32,
        }
    }

    /// Rounds `value` to this format. Without infinities, overflow gives NaN; without NaNs too, it
    /// gives the largest value. Every NaN becomes the format's one positive quiet NaN.
    pub fn encode(self, value: Decoded, mode: Rounding) -> u128 {
        let layout = self.layout();
        let (negative, magnitude) = match value {
            Decoded::NaN => (false, None),
            Decoded::Infinite { negative } => (negative, Some(u128::MAX)),
            Decoded::Finite { negative, significand, exponent } => {
                (negative, Some(self.round(negative, significand, exponent, mode)))
            }
        };
        let sign = if negative && self != Self::F8E8M0FNU { layout.sign() } else { 0 };
        let bits = match (magnitude, layout.specials) {
            (Some(0), Specials::NegativeZero) => 0,
            (Some(magnitude), _) if magnitude <= layout.largest() => sign | magnitude,
            (Some(_), Specials::Ieee) => sign | (layout.largest() + 1),
            (Some(_), Specials::None) => sign | layout.largest(),
            (_, _) => sign | layout.nan(),
        };
        if self != Self::F80 {
            return bits;
        }
        let leading = if bits & !layout.sign() >= F80_LEADING_BIT { F80_LEADING_BIT } else { 0 };
        (bits >> 63 << 64) | leading | (bits & (F80_LEADING_BIT - 1))
    }

    /// The magnitude bits of a rounded value, which exceed the largest on overflow.
    fn round(self, negative: bool, significand: u128, exponent: i32, mode: Rounding) -> u128 {
        if significand == 0 {
            return 0;
        }
        let layout = self.layout();
        let biased = exponent + significand.ilog2() as i32 + layout.bias;
        let biased = biased.max(self.least_normal());
        let dropped = biased - layout.bias - layout.fraction_bits as i32 - exponent;
        let (kept, half, sticky) = match u32::try_from(dropped - 1) {
            Ok(below_half) => {
                let halves = significand.unbounded_shr(below_half);
                (halves >> 1, halves & 1 == 1, halves.unbounded_shl(below_half) != significand)
            }
            Err(_) => (significand << -dropped, false, false),
        };
        let (up, saturates) = match (mode, negative) {
            (Rounding::ToNearestEven, _) => (half && (sticky || kept & 1 == 1), false),
            (Rounding::ToNearestAway, _) => (half, false),
            (Rounding::Upward, false) | (Rounding::Downward, true) => (half || sticky, false),
            _ => (false, true),
        };
        // The leading bit, and any carry out of the fraction, add themselves to the exponent.
        let base = (biased.min(1 << layout.exponent_bits) as u128) << layout.fraction_bits;
        let magnitude = (base + kept + u128::from(up)).saturating_sub(1 << layout.fraction_bits);
        if saturates { magnitude.min(layout.largest()) } else { magnitude }
    }

    /// The nearest value of format `to`.
    pub fn convert(self, bits: u128, to: Self) -> u128 {
        to.encode(self.decode(bits), Rounding::ToNearestEven)
    }

    /// The value of `bits`, which is exact for all formats but `f80` and `f128`.
    #[inline]
    pub fn to_f64(self, bits: u128) -> f64 {
        match self {
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits as u64),
            _ => f64::from_bits(self.convert(bits, Self::F64) as u64),
        }
    }

    /// The bits of the value nearest to `value`.
    #[inline]
    pub fn from_f64(self, value: f64) -> u128 {
        match self {
            Self::F32 if (value as f32).is_nan() => const { Self::F32.layout().nan() },
            Self::F32 => (value as f32).to_bits().into(),
            Self::F64 if value.is_nan() => const { Self::F64.layout().nan() },
            Self::F64 => value.to_bits().into(),
            _ => Self::F64.convert(value.to_bits().into(), self),
        }
    }

    /// Reads decimal text, `inf` or `nan`. As in MLIR, the text is rounded to `f64` first.
    pub fn parse(self, text: &str) -> Option<u128> {
        text.parse().ok().map(|value| self.from_f64(value))
    }

    /// The shortest decimal text that [`Self::parse`] reads back, to the precision of `f64`.
    pub fn to_decimal(self, bits: u128) -> String {
        let value = self.to_f64(bits);
        if value.is_nan() {
            return "nan".into();
        }
        let rounded = |digits: usize| format!("{value:.digits$e}").parse::<f64>().ok();
        let shortest = (0..17).filter_map(rounded).find(|&short| self.from_f64(short) == bits);
        format!("{:?}", shortest.unwrap_or(value))
    }
}
