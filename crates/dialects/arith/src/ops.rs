//! The table of computing ops.

use shirr_ir::{ElementFlow, Names, OpDef, Port, Syntax, Traits, TypeRule};
use shirr_scalar::{FloatPredicate, IntPredicate, Part};

use crate::attrs::{
    EXACT_ATTR, FASTMATH_ATTR, FLOAT_PREDICATE_ATTR, INT_PREDICATE_ATTR, OVERFLOW_ATTR,
};
use crate::casts::*;
use crate::families::*;
use crate::scalar_ops;
use crate::select::{CHOICE, CHOICE_FLOW};

const SYMMETRIC: Traits = ELEMENTWISE.union(Traits::COMMUTATIVE);
const INT_SYMMETRIC: OpDef = OpDef { traits: SYMMETRIC, ..INT_BINARY };
const FLOAT_SYMMETRIC: OpDef = OpDef { traits: SYMMETRIC, ..FLOAT_BINARY };

const OVERFLOWING: OpDef = OpDef {
    attrs: &[OVERFLOW_ATTR],
    syntax: Syntax::Format(
        "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)",
    ),
    ..INT_BINARY
};

const INEXACT: OpDef = OpDef {
    attrs: &[EXACT_ATTR],
    syntax: Syntax::Format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"),
    ..INT_BINARY
};

const WIDE_PRODUCT: OpDef = OpDef {
    results: &[Port::one("low", INT_LIKE), Port::one("high", INT_LIKE)],
    types: &[TypeRule::Same(&["lhs", "rhs", "low", "high"])],
    syntax: Syntax::Format("$lhs `,` $rhs attr-dict `:` type($lhs)"),
    result_names: Names::With(|_, _, at, name| name.push_str(["low", "high"][at])),
    ..INT_SYMMETRIC
};

const COMPARISON: OpDef = OpDef {
    results: &[Port::one("result", BOOL_LIKE)],
    types: &[TypeRule::SameOperands, tests("lhs")],
    ..INT_BINARY
};

scalar_ops! {
    ADDI = AddI, "Adds integers, wrapping.", OVERFLOWING { traits: SYMMETRIC };
    SUBI = SubI, "Subtracts integers, wrapping.", OVERFLOWING;
    MULI = MulI, "Multiplies integers, wrapping.", OVERFLOWING { traits: SYMMETRIC };
    DIVUI = DivUI, "Divides unsigned integers, rounding down.", INEXACT;
    DIVSI = DivSI, "Divides signed integers, rounding towards zero.", INEXACT;
    CEILDIVUI = CeilDivUI, "Divides unsigned integers, rounding up.", INT_BINARY;
    CEILDIVSI = CeilDivSI, "Divides signed integers, rounding up.", INT_BINARY;
    FLOORDIVSI = FloorDivSI, "Divides signed integers, rounding down.", INT_BINARY;
    REMUI = RemUI, "Gives the remainder of an unsigned division.", INT_BINARY;
    REMSI = RemSI, "Gives the remainder of a signed division, with the dividend's sign.", INT_BINARY;
    ANDI = AndI, "Gives the bits set in both operands.", INT_SYMMETRIC + ElementFlow::UNIFORM;
    ORI = OrI, "Gives the bits set in either operand.", INT_SYMMETRIC + ElementFlow::UNIFORM;
    XORI = XOrI, "Gives the bits set in just one operand.", INT_SYMMETRIC + ElementFlow::UNIFORM;
    SHLI = ShLI, "Shifts left.", OVERFLOWING;
    SHRUI = ShRUI, "Shifts right, filling with zeros.", INEXACT;
    SHRSI = ShRSI, "Shifts right, filling with the sign.", INEXACT;
    MAXSI = MaxSI, "Gives the larger signed integer.", INT_SYMMETRIC;
    MAXUI = MaxUI, "Gives the larger unsigned integer.", INT_SYMMETRIC;
    MINSI = MinSI, "Gives the smaller signed integer.", INT_SYMMETRIC;
    MINUI = MinUI, "Gives the smaller unsigned integer.", INT_SYMMETRIC;
    MULSI_EXTENDED = MulSIExtended(Part::First), "Gives both halves of a signed product.", WIDE_PRODUCT;
    MULUI_EXTENDED = MulUIExtended(Part::First), "Gives both halves of an unsigned product.", WIDE_PRODUCT;
    ADDUI_EXTENDED = AddUIExtended(Part::First), "Gives an unsigned sum and its carry.", INT_SYMMETRIC {
        results: &[Port::one("sum", INT_LIKE), Port::one("overflow", BOOL_LIKE)],
        types: &[TypeRule::Same(&["lhs", "rhs", "sum"])],
        syntax: Syntax::Format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"),
        result_names: Names::With(|_, _, at, name| name.push_str(["sum", "overflow"][at])),
    };

    NEGF = NegF, "Flips the sign of a float.", FLOAT_UNARY;
    ADDF = AddF, "Adds floats.", FLOAT_SYMMETRIC;
    SUBF = SubF, "Subtracts floats.", FLOAT_BINARY;
    MULF = MulF, "Multiplies floats.", FLOAT_SYMMETRIC;
    DIVF = DivF, "Divides floats.", FLOAT_BINARY;
    REMF = RemF, "Gives the remainder of a float division, with the dividend's sign.", FLOAT_BINARY;
    MAXIMUMF = MaximumF, "Gives the larger float, or NaN if either is.", FLOAT_SYMMETRIC;
    MINIMUMF = MinimumF, "Gives the smaller float, or NaN if either is.", FLOAT_SYMMETRIC;
    MAXNUMF = MaxNumF, "Gives the larger float, passing over a NaN.", FLOAT_SYMMETRIC;
    MINNUMF = MinNumF, "Gives the smaller float, passing over a NaN.", FLOAT_SYMMETRIC;

    CMPI = CmpI(IntPredicate::Eq), "Compares integers.", COMPARISON {
        attrs: &[INT_PREDICATE_ATTR],
        syntax: Syntax::Format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"),
    };
    CMPF = CmpF(FloatPredicate::False), "Compares floats.", COMPARISON {
        operands: FLOAT_BINARY.operands,
        attrs: &[FLOAT_PREDICATE_ATTR, FASTMATH_ATTR],
        syntax: Syntax::Format(
            "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
        ),
    };
    SELECT = Select, "Picks one of two values by a condition.", CHOICE + CHOICE_FLOW;

    EXTUI = ExtUI, "Widens an integer with zeros.", INT_EXTENSION {
        attrs: UNSIGNED_CAST.attrs,
        syntax: UNSIGNED_CAST.syntax,
    };
    EXTSI = ExtSI, "Widens an integer with copies of its sign.", INT_EXTENSION;
    TRUNCI = TruncI, "Keeps the low bits of an integer.", INT_TRUNCATION;
    INDEX_CAST = IndexCast, "Converts between `index` and a signed integer.", INDEX_CONVERSION;
    INDEX_CASTUI = IndexCastUI, "Converts between `index` and an unsigned integer.", INDEX_CONVERSION {
        attrs: UNSIGNED_CAST.attrs,
        syntax: UNSIGNED_CAST.syntax,
    };
    EXTF = ExtF, "Widens a float.", FLOAT_EXTENSION;
    TRUNCF = TruncF, "Rounds a float to a narrower format.", FLOAT_TRUNCATION;
    SCALING_EXTF = ScalingExtF, "Widens a float and multiplies it by a scale.", FLOAT_EXTENSION {
        operands: SCALED_OPERANDS,
        syntax: Syntax::Format(
            "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict
             `:` type($in) `,` type($scale) `to` type($out)",
        ),
    };
    SCALING_TRUNCF = ScalingTruncF, "Divides a float by a scale and narrows it.", FLOAT_TRUNCATION {
        operands: SCALED_OPERANDS,
        syntax: Syntax::Format(
            "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
             `:` type($in) `,` type($scale) `to` type($out)",
        ),
    };
    UITOFP = UIToFP, "Converts an unsigned integer to the nearest float.", INT_TO_FLOAT {
        attrs: UNSIGNED_CAST.attrs,
        syntax: UNSIGNED_CAST.syntax,
    };
    SITOFP = SIToFP, "Converts a signed integer to the nearest float.", INT_TO_FLOAT;
    FPTOUI = FPToUI, "Converts a float to an unsigned integer, towards zero.", FLOAT_TO_INT;
    FPTOSI = FPToSI, "Converts a float to a signed integer, towards zero.", FLOAT_TO_INT;
    BITCAST = Bitcast, "Reads the same bits as another type.", REINTERPRETATION;
}
