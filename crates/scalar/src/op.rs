//! The computing ops of the `arith` and `math` dialects, without their types.

macro_rules! predicates {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl $name {
            /// Every predicate, indexed by the number that MLIR gives it (`predicate as usize`).
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
            /// MLIR's spellings, in the same order.
            pub const NAMES: &[&str] = &[$($text,)*];

            /// MLIR's spelling.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

predicates! {
    /// What `arith.cmpi` tests.
    IntPredicate {
        Eq "eq", Ne "ne", Slt "slt", Sle "sle", Sgt "sgt", Sge "sge",
        Ult "ult", Ule "ule", Ugt "ugt", Uge "uge",
    }
}

predicates! {
    /// What `arith.cmpf` tests. The `U` predicates hold if either operand is NaN.
    FloatPredicate {
        False "false", Oeq "oeq", Ogt "ogt", Oge "oge", Olt "olt", Ole "ole", One "one", Ord "ord",
        Ueq "ueq", Ugt "ugt", Uge "uge", Ult "ult", Ule "ule", Une "une", Uno "uno", True "true",
    }
}

/// Selects a result of an op that has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    /// The sum, the low half or the sine.
    First,
    /// The carry, the high half or the cosine.
    Second,
}

macro_rules! scalar_ops {
    (
        plain { $($plain:ident $name:literal $arity:literal,)* }
        parameterised { $($op:ident($ty:ty = $first:expr) $op_name:literal $op_arity:literal,)* }
    ) => {
        /// One result of a computing op.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum ScalarOp {
            $(#[doc = concat!("`", $name, "`")] $plain,)*
            $(#[doc = concat!("`", $op_name, "`")] $op($ty),)*
        }

        impl ScalarOp {
            /// One value for each MLIR op, with the first predicate or part where there is one.
            pub const ALL: &[Self] = &[$(Self::$plain,)* $(Self::$op($first),)*];

            /// The entry of [`Self::ALL`] that MLIR calls `name`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$plain),)*
                    $($op_name => Some(Self::$op($first)),)*
                    _ => None,
                }
            }

            /// MLIR's name, with the dialect.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$plain => $name,)*
                    $(Self::$op(_) => $op_name,)*
                }
            }

            /// The number of operands.
            pub const fn arity(self) -> usize {
                match self {
                    $(Self::$plain => $arity,)*
                    $(Self::$op(_) => $op_arity,)*
                }
            }
        }
    };
}

scalar_ops! {
    plain {
        AddI "arith.addi" 2,
        SubI "arith.subi" 2,
        MulI "arith.muli" 2,
        DivUI "arith.divui" 2,
        DivSI "arith.divsi" 2,
        CeilDivUI "arith.ceildivui" 2,
        CeilDivSI "arith.ceildivsi" 2,
        FloorDivSI "arith.floordivsi" 2,
        RemUI "arith.remui" 2,
        RemSI "arith.remsi" 2,
        AndI "arith.andi" 2,
        OrI "arith.ori" 2,
        XOrI "arith.xori" 2,
        ShLI "arith.shli" 2,
        ShRUI "arith.shrui" 2,
        ShRSI "arith.shrsi" 2,
        MaxSI "arith.maxsi" 2,
        MaxUI "arith.maxui" 2,
        MinSI "arith.minsi" 2,
        MinUI "arith.minui" 2,
        NegF "arith.negf" 1,
        AddF "arith.addf" 2,
        SubF "arith.subf" 2,
        MulF "arith.mulf" 2,
        DivF "arith.divf" 2,
        RemF "arith.remf" 2,
        MaximumF "arith.maximumf" 2,
        MinimumF "arith.minimumf" 2,
        MaxNumF "arith.maxnumf" 2,
        MinNumF "arith.minnumf" 2,
        ExtUI "arith.extui" 1,
        ExtSI "arith.extsi" 1,
        TruncI "arith.trunci" 1,
        IndexCast "arith.index_cast" 1,
        IndexCastUI "arith.index_castui" 1,
        ExtF "arith.extf" 1,
        TruncF "arith.truncf" 1,
        ScalingExtF "arith.scaling_extf" 2,
        ScalingTruncF "arith.scaling_truncf" 2,
        UIToFP "arith.uitofp" 1,
        SIToFP "arith.sitofp" 1,
        FPToUI "arith.fptoui" 1,
        FPToSI "arith.fptosi" 1,
        Bitcast "arith.bitcast" 1,
        Select "arith.select" 3,
        AbsI "math.absi" 1,
        Ctlz "math.ctlz" 1,
        Cttz "math.cttz" 1,
        CtPop "math.ctpop" 1,
        IPowI "math.ipowi" 2,
        AbsF "math.absf" 1,
        CopySign "math.copysign" 2,
        ClampF "math.clampf" 3,
        Fma "math.fma" 3,
        Ceil "math.ceil" 1,
        Floor "math.floor" 1,
        Round "math.round" 1,
        RoundEven "math.roundeven" 1,
        Trunc "math.trunc" 1,
        Sqrt "math.sqrt" 1,
        Rsqrt "math.rsqrt" 1,
        Cbrt "math.cbrt" 1,
        PowF "math.powf" 2,
        FPowI "math.fpowi" 2,
        Exp "math.exp" 1,
        Exp2 "math.exp2" 1,
        ExpM1 "math.expm1" 1,
        Log "math.log" 1,
        Log2 "math.log2" 1,
        Log10 "math.log10" 1,
        Log1p "math.log1p" 1,
        Sin "math.sin" 1,
        Cos "math.cos" 1,
        Tan "math.tan" 1,
        Asin "math.asin" 1,
        Acos "math.acos" 1,
        Atan "math.atan" 1,
        Atan2 "math.atan2" 2,
        Sinh "math.sinh" 1,
        Cosh "math.cosh" 1,
        Tanh "math.tanh" 1,
        Asinh "math.asinh" 1,
        Acosh "math.acosh" 1,
        Atanh "math.atanh" 1,
        Erf "math.erf" 1,
        Erfc "math.erfc" 1,
        IsFinite "math.isfinite" 1,
        IsInf "math.isinf" 1,
        IsNaN "math.isnan" 1,
        IsNormal "math.isnormal" 1,
    }
    parameterised {
        CmpI(IntPredicate = IntPredicate::Eq) "arith.cmpi" 2,
        CmpF(FloatPredicate = FloatPredicate::False) "arith.cmpf" 2,
        AddUIExtended(Part = Part::First) "arith.addui_extended" 2,
        MulSIExtended(Part = Part::First) "arith.mulsi_extended" 2,
        MulUIExtended(Part = Part::First) "arith.mului_extended" 2,
        SinCos(Part = Part::First) "math.sincos" 1,
    }
}

impl ScalarOp {
    /// Which result this is, if the op has two.
    pub const fn part(self) -> Option<Part> {
        match self {
            Self::AddUIExtended(part)
            | Self::MulSIExtended(part)
            | Self::MulUIExtended(part)
            | Self::SinCos(part) => Some(part),
            _ => None,
        }
    }

    /// The same op's result number `index`. An op with one result is returned as it is.
    pub const fn result(self, index: usize) -> Self {
        let part = if index == 0 { Part::First } else { Part::Second };
        match self {
            Self::AddUIExtended(_) => Self::AddUIExtended(part),
            Self::MulSIExtended(_) => Self::MulSIExtended(part),
            Self::MulUIExtended(_) => Self::MulUIExtended(part),
            Self::SinCos(_) => Self::SinCos(part),
            other => other,
        }
    }

    /// Whether some operands give [`Undefined::Trap`](crate::Undefined::Trap).
    pub const fn can_trap(self) -> bool {
        use ScalarOp::*;
        matches!(self, DivUI | DivSI | CeilDivUI | CeilDivSI | FloorDivSI | RemUI | RemSI | IPowI)
    }
}
