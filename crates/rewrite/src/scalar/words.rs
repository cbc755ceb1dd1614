//! The vocabulary of [`scalar_rules!`](crate::scalar_rules).
//!
//! An op has its MLIR name, and a comparison that of its predicate; the four float predicates that
//! share a name with an integer one end in `f`.
#![expect(non_upper_case_globals, reason = "words are spelled as they are in statements")]

use shirr_scalar::{
    Flags, FloatKind, FloatPredicate as F, IntPredicate as I, Part, ScalarOp::*, ScalarType,
};

use super::Meaning::{self, *};
use super::Word;
use crate::scalar_rules;

macro_rules! words {
    ($list:ident: $($(#[doc = $doc:literal])+ $($name:ident = $meaning:expr),+;)*) => {
        $(words!(@group concat!($($doc),+); $($name = $meaning),+);)*
        /// The words that are not ops, in groups, with what they mean.
        pub static $list: &[(&[Word], &str)] =
            &[$((&[$($name),+], concat!($($doc),+).trim_ascii())),*];
    };
    (@group $doc:expr; $($name:ident = $meaning:expr),+) => {$(
        #[doc = $doc]
        pub const $name: Word = Word { name: stringify!($name), meaning: $meaning };
    )+};
}

macro_rules! ops {
    ($($name:ident $op:expr),* $(,)?) => {
        $(words!(@group concat!("`", stringify!($op), "`"); $name = Meaning::Op($op));)*
    };
}

macro_rules! shorthand {
    ($($term:tt)*) => { Shorthand(&scalar_rules!(@term $($term)*)) };
}

fn float(ty: ScalarType, value: f64) -> u128 {
    ty.float().map_or(0, |kind| kind.from_f64(value))
}

words! {
    GLOSSARY:
    /// Any value.
    x = Value(0), y = Value(1), z = Value(2), c = Value(3);
    /// Any constant.
    A = Constant(4), B = Constant(5), C = Constant(6), D = Constant(7);
    /// The whole left side.
    root = Value(super::VARIABLES - 1);
    /// The values of `i1`.
    FALSE = Bool(false), TRUE = Bool(true);
    /// The integer with every bit set.
    ONES = OfType(ScalarType::mask);
    /// The least and the greatest signed integer.
    SIGNED_MIN = OfType(ScalarType::sign_bit), SIGNED_MAX = OfType(|ty| ty.mask() >> 1);
    /// The number of bits in its own type.
    WIDTH = OfType(|ty| ty.width().into());
    /// The floats `-0.0` and `-inf`.
    MINUS_ZERO = OfType(|ty| float(ty, -0.0)),
    MINUS_INF = OfType(|ty| float(ty, f64::NEG_INFINITY));
    /// A cast between integer or index types that adds zeros or copies of the sign if it widens.
    zext = Resize(ExtUI), sext = Resize(ExtSI);
    /// `extf`, `truncf` or nothing, as the types require.
    fcast = Resize(ExtF);
    /// The bits of a float, as an integer.
    bits = Bits;
    /// The number of bits in a value's type, and in its significand.
    width = Measure(ScalarType::width),
    precision = Measure(|ty| ty.float().map_or(0, FloatKind::precision));
    /// `like(x, t)` is `t` at the type of `x`.
    like = Like;
    /// `named(y, t)` matches `t` and calls it `y`.
    named = Named;
    /// The op inside must have this `fastmath` flag.
    nsz = Flagged(Flags::NSZ), nnan = Flagged(Flags::NNAN), contract = Flagged(Flags::CONTRACT);
    /// The op inside must have this overflow flag.
    nsw = Flagged(Flags::NSW), nuw = Flagged(Flags::NUW);
    /// `fits_signed(x, y)`: the signed value of `x` is one that the type of `y` has too.
    fits_signed = shorthand!(ori(
        ule(width(x), width(y)),
        andi(sge(x, sext(like(y, SIGNED_MIN))), sle(x, sext(like(y, SIGNED_MAX))))
    ));
    /// `fits_unsigned(x, y)`: the unsigned value of `x` is one that the type of `y` has too.
    fits_unsigned = shorthand!(ule(x, zext(like(y, ONES))));
    /// `converts_exactly(x, y)`: every value of the integer type of `x` is one of the float type of
    /// `y`.
    converts_exactly = shorthand!(ule(width(x), precision(y)));
    /// The float is not NaN.
    not_nan = shorthand!(ord(x, x));
    /// The float is not `-0.0`.
    not_minus_zero = shorthand!(ne(bits(x), SIGNED_MIN));
}

ops! {
    addi AddI, subi SubI, muli MulI, divui DivUI, divsi DivSI, ceildivui CeilDivUI,
    ceildivsi CeilDivSI, floordivsi FloorDivSI, remui RemUI, remsi RemSI, absi AbsI, ipowi IPowI,
    andi AndI, ori OrI, xori XOrI, shli ShLI, shrui ShRUI, shrsi ShRSI,
    ctlz Ctlz, cttz Cttz, ctpop CtPop,
    minsi MinSI, maxsi MaxSI, minui MinUI, maxui MaxUI, select Select,
    addui_sum AddUIExtended(Part::First), addui_carry AddUIExtended(Part::Second),
    mulsi_low MulSIExtended(Part::First), mulsi_high MulSIExtended(Part::Second),
    mului_low MulUIExtended(Part::First), mului_high MulUIExtended(Part::Second),

    negf NegF, addf AddF, subf SubF, mulf MulF, divf DivF, remf RemF, fma Fma, absf AbsF,
    copysign CopySign, minimumf MinimumF, maximumf MaximumF, minnumf MinNumF, maxnumf MaxNumF,
    ceil Ceil, floor Floor, round Round, roundeven RoundEven, trunc Trunc, sqrt Sqrt, rsqrt Rsqrt,
    powf PowF, fpowi FPowI, exp Exp, log Log, tanh Tanh, erf Erf,
    isnan IsNaN, isinf IsInf, isfinite IsFinite, isnormal IsNormal,

    extui ExtUI, extsi ExtSI, trunci TruncI, extf ExtF, truncf TruncF, bitcast Bitcast,
    uitofp UIToFP, sitofp SIToFP, fptoui FPToUI, fptosi FPToSI,

    eq CmpI(I::Eq), ne CmpI(I::Ne), slt CmpI(I::Slt), sle CmpI(I::Sle), sgt CmpI(I::Sgt),
    sge CmpI(I::Sge), ult CmpI(I::Ult), ule CmpI(I::Ule), ugt CmpI(I::Ugt), uge CmpI(I::Uge),
    oeq CmpF(F::Oeq), one CmpF(F::One), olt CmpF(F::Olt), ole CmpF(F::Ole), ogt CmpF(F::Ogt),
    oge CmpF(F::Oge), ord CmpF(F::Ord), ueq CmpF(F::Ueq), une CmpF(F::Une), ultf CmpF(F::Ult),
    ulef CmpF(F::Ule), ugtf CmpF(F::Ugt), ugef CmpF(F::Uge), uno CmpF(F::Uno),
}
