//! The types that scalar arithmetic runs on. Signedness belongs to ops, not to these types.

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// The format that MLIR spells `name`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }

            /// MLIR's spelling.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            /// The number of bits in a value.
            pub const fn width(self) -> u32 {
                match self {
                    $(Self::$kind => $width,)*
                }
            }
        }
    };
}

float_kinds! {
    F4E2M1FN "f4E2M1FN" 4,
    F6E2M3FN "f6E2M3FN" 6,
    F6E3M2FN "f6E3M2FN" 6,
    F8E3M4 "f8E3M4" 8,
    F8E4M3 "f8E4M3" 8,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8,
    F8E4M3FN "f8E4M3FN" 8,
    F8E4M3FNUZ "f8E4M3FNUZ" 8,
    F8E5M2 "f8E5M2" 8,
    F8E5M2FNUZ "f8E5M2FNUZ" 8,
    F8E8M0FNU "f8E8M0FNU" 8,
    BF16 "bf16" 16,
    F16 "f16" 16,
    TF32 "tf32" 19,
    F32 "f32" 32,
    F64 "f64" 64,
    F80 "f80" 80,
    F128 "f128" 128,
}

/// The type of one scalar value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ScalarType {
    /// An integer of this many bits.
    Int(u32),
    /// MLIR's `index`, which computes as a 64-bit integer.
    Index,
    /// A float.
    Float(FloatKind),
}

impl ScalarType {
    /// The number of bits in a value.
    pub const fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Index => 64,
            Self::Float(kind) => kind.width(),
        }
    }

    /// The format of a float type.
    pub const fn float(self) -> Option<FloatKind> {
        match self {
            Self::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// All of a value's bits set.
    pub const fn mask(self) -> u128 {
        u128::MAX.unbounded_shr(128_u32.saturating_sub(self.width()))
    }

    /// The highest bit alone, which is also the least signed integer.
    pub const fn sign_bit(self) -> u128 {
        self.mask() ^ (self.mask() >> 1)
    }

    /// Reads `bits` as a two's complement integer.
    pub const fn signed(self, bits: u128) -> i128 {
        (bits ^ self.sign_bit()).wrapping_sub(self.sign_bit()) as i128
    }

    /// The bits of `value`, modulo this type's range.
    pub const fn wrap(self, value: i128) -> u128 {
        value as u128 & self.mask()
    }
}
