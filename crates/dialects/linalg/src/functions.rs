//! The scalar functions that the bodies of named ops are made of: unary, binary, ternary and casts.

use std::cmp::Ordering;

use shirr_arith as arith;
use shirr_ir::{Builder, EnumDef, OpDef, OpState, ScalarType, Type, Value};
use shirr_math as math;

/// How a function is computed.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// By one op on floats.
    Unary(&'static OpDef),
    /// `1 / x`.
    Reciprocal,
    /// `x * x`.
    Square,
    /// By one op for floats, one for integers and one for `i1`, where the function has them.
    Binary([Option<&'static OpDef>; 3]),
    /// By one op, whose result has the type of its second operand.
    Ternary(&'static OpDef),
}

/// A row of the table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Function {
    pub(crate) name: &'static str,
    form: Form,
}

macro_rules! functions {
    ($($constant:ident $name:literal $form:expr,)*) => {
        $(pub(crate) const $constant: Function = Function { name: $name, form: $form };)*

        /// Every function, in the order of the cases of [`ELEMENTWISE_KIND`].
        pub(crate) const FUNCTIONS: &[Function] = &[$($constant),*];
    };
}

use Form::{Binary, Reciprocal, Square, Ternary, Unary};

functions! {
    EXP "exp" Unary(&math::EXP),
    LOG "log" Unary(&math::LOG),
    ABS "abs" Unary(&math::ABSF),
    CEIL "ceil" Unary(&math::CEIL),
    FLOOR "floor" Unary(&math::FLOOR),
    NEGF "negf" Unary(&arith::NEGF),
    RECIPROCAL "reciprocal" Reciprocal,
    ROUND "round" Unary(&math::ROUND),
    SQRT "sqrt" Unary(&math::SQRT),
    RSQRT "rsqrt" Unary(&math::RSQRT),
    SQUARE "square" Square,
    TANH "tanh" Unary(&math::TANH),
    ERF "erf" Unary(&math::ERF),
    ADD "add" Binary([Some(&arith::ADDF), Some(&arith::ADDI), Some(&arith::ORI)]),
    SUB "sub" Binary([Some(&arith::SUBF), Some(&arith::SUBI), None]),
    MUL "mul" Binary([Some(&arith::MULF), Some(&arith::MULI), Some(&arith::ANDI)]),
    DIV "div" Binary([Some(&arith::DIVF), Some(&arith::DIVSI), None]),
    DIV_UNSIGNED "div_unsigned" Binary([None, Some(&arith::DIVUI), None]),
    MAX "max_signed" Binary([Some(&arith::MAXIMUMF), Some(&arith::MAXSI), Some(&arith::MAXSI)]),
    MIN "min_signed" Binary([Some(&arith::MINIMUMF), Some(&arith::MINSI), Some(&arith::MINSI)]),
    MAX_UNSIGNED "max_unsigned" Binary([None, Some(&arith::MAXUI), None]),
    MIN_UNSIGNED "min_unsigned" Binary([None, Some(&arith::MINUI), None]),
    POWF "powf" Binary([Some(&math::POWF), None, None]),
    SELECT "select" Ternary(&arith::SELECT),
    SIN "sin" Unary(&math::SIN),
    COS "cos" Unary(&math::COS),
    TAN "tan" Unary(&math::TAN),
    ACOS "acos" Unary(&math::ACOS),
    ACOSH "acosh" Unary(&math::ACOSH),
    ASIN "asin" Unary(&math::ASIN),
    ASINH "asinh" Unary(&math::ASINH),
    ATAN "atan" Unary(&math::ATAN),
    ATANH "atanh" Unary(&math::ATANH),
    LOG10 "log10" Unary(&math::LOG10),
    LOG1P "log1p" Unary(&math::LOG1P),
    LOG2 "log2" Unary(&math::LOG2),
}

/// How many rows LLVM 22 has; the rest came with LLVM 24.
pub(crate) const IN_LLVM_22: usize = 24;

static CASES: [(&str, u32); FUNCTIONS.len()] = {
    let mut cases = [("", 0); FUNCTIONS.len()];
    let mut row = 0;
    while row < cases.len() {
        cases[row] = (FUNCTIONS[row].name, row as u32);
        row += 1;
    }
    cases
};

const fn cases(start: usize, end: usize) -> &'static [(&'static str, u32)] {
    CASES.split_at(end).0.split_at(start).1
}

pub(crate) static ELEMENTWISE_KIND: EnumDef = EnumDef::new("linalg.elementwise_kind", &CASES);
pub(crate) static UNARY_FN: EnumDef = EnumDef::new("linalg.unary_fn", cases(0, 13));
pub(crate) static BINARY_FN: EnumDef = EnumDef::new("linalg.binary_fn", cases(13, 23));
pub(crate) static TERNARY_FN: EnumDef = EnumDef::new("linalg.ternary_fn", cases(23, IN_LLVM_22));
pub(crate) static TYPE_FN: EnumDef =
    EnumDef::new("linalg.type_fn", &[("cast_signed", 0), ("cast_unsigned", 1)]);

impl Function {
    pub(crate) fn arity(self) -> usize {
        match self.form {
            Unary(_) | Reciprocal | Square => 1,
            Binary(_) => 2,
            Ternary(_) => 3,
        }
    }

    /// The op that computes the function on `ty`, if the function is defined there.
    pub(crate) fn op_for(self, ty: Type) -> Option<&'static OpDef> {
        match self.form {
            Unary(def) => ty.is_float().then_some(def),
            Reciprocal => DIV.op_for(ty).filter(|_| ty.is_float()),
            Square => MUL.op_for(ty).filter(|_| ty.is_float()),
            Binary([float, int, bool]) => match ty.scalar()? {
                ScalarType::Float(_) => float,
                ScalarType::Int(1) => bool,
                ScalarType::Int(_) => int,
                ScalarType::Index => None,
            },
            Ternary(def) => Some(def),
        }
    }

    /// Builds the function of `arguments`, if it is defined on the first one's type.
    pub(crate) fn apply(self, b: &mut Builder<'_>, arguments: &[Value]) -> Option<Value> {
        let x = arguments[0];
        let ty = b.ty(x);
        let state = OpState::new(self.op_for(ty)?);
        let state = match self.form {
            Unary(_) | Binary(_) => state.operands(arguments).result(ty),
            Reciprocal => state.operand(constant(b, ty, "1")?).operand(x).result(ty),
            Square => state.operand(x).operand(x).result(ty),
            Ternary(_) => state.operands(arguments).result(b.ty(arguments[1])),
        };
        Some(b.value(state))
    }
}

/// Builds a scalar constant from its decimal text.
pub(crate) fn constant(b: &mut Builder<'_>, ty: Type, text: &str) -> Option<Value> {
    let bits = match ty.scalar()? {
        ScalarType::Float(kind) => kind.parse(text)?,
        _ => text.parse().ok()?,
    };
    Some(arith::from_bits(b, ty, bits))
}

/// How integers are read when they change type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cast {
    Signed,
    Unsigned,
}

impl Cast {
    /// Converts `value` to `to`. Where no op does so it stays, for the verifier to point out.
    pub(crate) fn apply(self, b: &mut Builder<'_>, value: Value, to: Type) -> Value {
        use ScalarType::{Float, Index, Int};
        let Some((from, target)) = b.ty(value).scalar().zip(to.scalar()) else { return value };
        let [signed, unsigned] = match (from, target, from.width().cmp(&target.width())) {
            (Float(_), Int(_), _) => [&arith::FPTOSI, &arith::FPTOUI],
            (Index, Int(_), _) => [&arith::INDEX_CAST; 2],
            (Int(_), Int(_), Ordering::Less) => [&arith::EXTSI, &arith::EXTUI],
            (Int(_), Int(_), Ordering::Greater) => [&arith::TRUNCI; 2],
            (Int(_), Float(_), _) => [&arith::SITOFP, &arith::UITOFP],
            (Float(_), Float(_), Ordering::Less) => [&arith::EXTF; 2],
            (Float(_), Float(_), Ordering::Greater) => [&arith::TRUNCF; 2],
            _ => return value,
        };
        let def = if self == Self::Signed { signed } else { unsigned };
        arith::cast(b, def, value, to)
    }
}
