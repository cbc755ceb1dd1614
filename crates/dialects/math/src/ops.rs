//! The table of ops.

use shirr_arith::families::*;
use shirr_arith::scalar_ops;
use shirr_ir::{Names, OpDef, Port, Spelling, Syntax, TypeRule, ensure, shapes_agree};
use shirr_scalar::Part;

const INT_UNARY: OpDef = OpDef {
    operands: &[Port::one("operand", INT_LIKE)],
    syntax: Syntax::Format("$operand attr-dict `:` type($result)"),
    ..INT_BINARY
};

const FLOAT_TEST: OpDef = OpDef {
    results: &[Port::one("result", BOOL_LIKE)],
    types: &[tests("operand")],
    syntax: Syntax::Spelled(&[
        (Spelling::Llvm22, "$operand attr-dict `:` type($operand)"),
        (Spelling::Llvm24, "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"),
    ]),
    ..FLOAT_UNARY
};

const fn float(name: &'static str) -> Port {
    Port::one(name, FLOAT_LIKE)
}

scalar_ops! {
    ABSI = AbsI, "Gives the magnitude of a signed integer.", INT_UNARY;
    CTLZ = Ctlz, "Counts the zeros above the highest set bit.", INT_UNARY;
    CTTZ = Cttz, "Counts the zeros below the lowest set bit.", INT_UNARY;
    CTPOP = CtPop, "Counts the set bits.", INT_UNARY;
    IPOWI = IPowI, "Raises a signed integer to an integer power.", INT_BINARY;

    ABSF = AbsF, "Clears the sign of a float.", FLOAT_UNARY;
    COPYSIGN = CopySign, "Gives the first float with the sign of the second.", FLOAT_BINARY;
    CLAMPF = ClampF, "Limits a float to an interval.", FLOAT_BINARY {
        operands: &[float("value"), float("min"), float("max")],
        syntax: Syntax::Format(
            "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict
             `:` type($result)",
        ),
    };
    FMA = Fma, "Gives `a * b + c`, rounded once.", FLOAT_BINARY {
        operands: &[float("a"), float("b"), float("c")],
        syntax: Syntax::Format(
            "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        ),
    };

    CEIL = Ceil, "Rounds up to a whole number.", FLOAT_UNARY;
    FLOOR = Floor, "Rounds down to a whole number.", FLOAT_UNARY;
    ROUND = Round, "Rounds to the nearest whole number, with ties away from zero.", FLOAT_UNARY;
    ROUNDEVEN = RoundEven, "Rounds to the nearest whole number, with ties to even.", FLOAT_UNARY;
    TRUNC = Trunc, "Rounds towards zero to a whole number.", FLOAT_UNARY;

    SQRT = Sqrt, "Gives the square root.", FLOAT_UNARY;
    RSQRT = Rsqrt, "Gives one over the square root.", FLOAT_UNARY;
    CBRT = Cbrt, "Gives the cube root.", FLOAT_UNARY;
    POWF = PowF, "Raises a float to a float power.", FLOAT_BINARY;
    FPOWI = FPowI, "Raises a float to a signed integer power.", FLOAT_BINARY {
        operands: &[float("lhs"), Port::one("rhs", INT_LIKE)],
        types: &[TypeRule::Same(&["lhs", "result"])],
        syntax: Syntax::Format(
            "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)",
        ),
        verify: |module, op| {
            let [base, power] = [0, 1].map(|at| module.ty(module.operands(op)[at]));
            let agree = shapes_agree(base, power);
            ensure!(module, op, agree, "requires the same shape for all operands and results");
            Ok(())
        },
    };

    EXP = Exp, "Raises e to a power.", FLOAT_UNARY;
    EXP2 = Exp2, "Raises 2 to a power.", FLOAT_UNARY;
    EXPM1 = ExpM1, "Gives `exp(x) - 1`, accurately near zero.", FLOAT_UNARY;
    LOG = Log, "Gives the natural logarithm.", FLOAT_UNARY;
    LOG2 = Log2, "Gives the logarithm to base 2.", FLOAT_UNARY;
    LOG10 = Log10, "Gives the logarithm to base 10.", FLOAT_UNARY;
    LOG1P = Log1p, "Gives `log(1 + x)`, accurately near zero.", FLOAT_UNARY;
    ERF = Erf, "Gives the error function.", FLOAT_UNARY;
    ERFC = Erfc, "Gives one minus the error function.", FLOAT_UNARY;

    SIN = Sin, "Gives the sine.", FLOAT_UNARY;
    COS = Cos, "Gives the cosine.", FLOAT_UNARY;
    TAN = Tan, "Gives the tangent.", FLOAT_UNARY;
    SINCOS = SinCos(Part::First), "Gives the sine and the cosine.", FLOAT_UNARY {
        results: &[float("sin"), float("cos")],
        types: &[TypeRule::Same(&["operand", "sin", "cos"])],
        syntax: Syntax::Format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"),
        result_names: Names::With(|_, _, at, name| name.push_str(["sin", "cos"][at])),
    };
    ASIN = Asin, "Gives the inverse sine.", FLOAT_UNARY;
    ACOS = Acos, "Gives the inverse cosine.", FLOAT_UNARY;
    ATAN = Atan, "Gives the inverse tangent.", FLOAT_UNARY;
    ATAN2 = Atan2, "Gives the angle of the point whose y and x are the operands.", FLOAT_BINARY;
    SINH = Sinh, "Gives the hyperbolic sine.", FLOAT_UNARY;
    COSH = Cosh, "Gives the hyperbolic cosine.", FLOAT_UNARY;
    TANH = Tanh, "Gives the hyperbolic tangent.", FLOAT_UNARY;
    ASINH = Asinh, "Gives the inverse hyperbolic sine.", FLOAT_UNARY;
    ACOSH = Acosh, "Gives the inverse hyperbolic cosine.", FLOAT_UNARY;
    ATANH = Atanh, "Gives the inverse hyperbolic tangent.", FLOAT_UNARY;

    ISFINITE = IsFinite, "Tests that a float is neither infinite nor NaN.", FLOAT_TEST;
    ISINF = IsInf, "Tests for an infinity.", FLOAT_TEST;
    ISNAN = IsNaN, "Tests for a NaN.", FLOAT_TEST;
    ISNORMAL = IsNormal, "Tests that a float is finite, and neither zero nor subnormal.", FLOAT_TEST;
}
