//! The local simplifications that MLIR applies as it builds an expression. They decide what is
//! printed, so they are neither more nor less than MLIR's.

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineKind, AffineOp};

impl AffineExpr {
    /// `a op b`, in the simplified form that MLIR prints.
    pub fn binary(op: AffineOp, a: Self, b: Self) -> Self {
        simplify(op, a, b).unwrap_or_else(|| {
            let rank = |expr: Self| match expr.kind() {
                AffineKind::Dim(position) => Some((0, position)),
                AffineKind::Symbol(position) => Some((1, position)),
                _ => None,
            };
            let swaps = matches!(op, Add | Mul) && rank(b).is_some() && rank(a) > rank(b);
            Self::new(if swaps {
                AffineKind::Binary(op, b, a)
            } else {
                AffineKind::Binary(op, a, b)
            })
        })
    }

    /// The operands, if this is `a op b`.
    pub fn operands(self, op: AffineOp) -> Option<(Self, Self)> {
        match self.kind() {
            AffineKind::Binary(own, a, b) if own == op => Some((a, b)),
            _ => None,
        }
    }

    /// The operands, if this is `a op constant`.
    pub fn with_constant(self, op: AffineOp) -> Option<(Self, i64)> {
        let (a, b) = self.operands(op)?;
        Some((a, b.as_constant()?))
    }

    /// Whether no dimension appears.
    pub fn is_symbolic(self) -> bool {
        match self.kind() {
            AffineKind::Dim(_) => false,
            AffineKind::Symbol(_) | AffineKind::Constant(_) => true,
            AffineKind::Binary(_, a, b) => b.is_symbolic() && a.is_symbolic(),
        }
    }

    /// A number that divides every value of the expression; 0 if it is always 0.
    fn known_divisor(self) -> u64 {
        match self.kind() {
            AffineKind::Dim(_) | AffineKind::Symbol(_) => 1,
            AffineKind::Constant(value) => value.unsigned_abs(),
            AffineKind::Binary(Mul, a, b) => {
                a.known_divisor().checked_mul(b.known_divisor()).unwrap_or(1)
            }
            AffineKind::Binary(Add | Mod, a, b) => gcd(a.known_divisor(), b.known_divisor()),
            AffineKind::Binary(FloorDiv | CeilDiv, a, b) => {
                match (a.known_divisor(), b.as_constant().map(i64::unsigned_abs)) {
                    (whole, Some(part @ 1..)) if whole % part == 0 => whole / part,
                    _ => 1,
                }
            }
        }
    }

    fn is_multiple_of(self, factor: i64) -> bool {
        self.known_divisor().is_multiple_of(factor.unsigned_abs())
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn simplify(op: AffineOp, a: AffineExpr, b: AffineExpr) -> Option<AffineExpr> {
    match (op, a.as_constant(), b.as_constant()) {
        (_, Some(x), Some(y)) => op.apply(x, y).map(AffineExpr::constant),
        // Constants go to the right, and so do symbols.
        (Add | Mul, Some(_), None) => Some(AffineExpr::binary(op, b, a)),
        (Add | Mul, None, None) if !b.is_symbolic() && a.is_symbolic() => {
            Some(AffineExpr::binary(op, b, a))
        }
        (Add, _, Some(0)) | (Mul | FloorDiv | CeilDiv, _, Some(1)) => Some(a),
        (Mul, _, Some(0)) => Some(b),
        (Add, ..) => sum(a, b),
        (Mul, ..) if b.is_symbolic() => hoist_constant(Mul, a, b),
        (FloorDiv | CeilDiv, _, Some(divisor)) if divisor != 0 => quotient(op, a, divisor),
        (Mod, _, Some(modulus @ 1..)) => remainder(a, modulus),
        _ => None,
    }
}

/// `(x op c) op y` as `(x op y) op c`, with two constants folded.
fn hoist_constant(op: AffineOp, a: AffineExpr, b: AffineExpr) -> Option<AffineExpr> {
    let (x, constant) = a.with_constant(op)?;
    Some(match b.as_constant() {
        Some(other) => AffineExpr::binary(op, x, op.apply(constant, other)?.into()),
        None => AffineExpr::binary(op, AffineExpr::binary(op, x, b), constant.into()),
    })
}

fn sum(a: AffineExpr, b: AffineExpr) -> Option<AffineExpr> {
    let scaled = |expr: AffineExpr| expr.with_constant(Mul).unwrap_or((expr, 1));
    let ((x, x_scale), (y, y_scale)) = (scaled(a), scaled(b));
    if x == y {
        return Some(x * x_scale.checked_add(y_scale)?);
    }
    hoist_constant(Add, a, b).or_else(|| as_remainder(a, b))
}

/// `x - (x floordiv q) * q` as `x mod q`, also where `x` is the last term of `a`.
fn as_remainder(a: AffineExpr, b: AffineExpr) -> Option<AffineExpr> {
    let (product, factor) = b.operands(Mul)?;
    if let (Some((quotient, q)), Some(-1)) = (product.operands(Mul), factor.as_constant()) {
        return (quotient.operands(FloorDiv)? == (a, q)).then(|| a.modulo(q));
    }
    let (x, q) = product.operands(FloorDiv)?;
    if x == a && q.as_constant().is_some_and(|q| q > 0 && factor.as_constant() == Some(-q)) {
        return Some(a.modulo(q));
    }
    let (rest, last) = a.operands(Add)?;
    Some(rest + simplify(Add, last, b)?)
}

fn quotient(op: AffineOp, a: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if let Some((x, scale)) = a.with_constant(Mul)
        && scale.checked_rem(divisor) == Some(0)
    {
        return Some(x * (scale / divisor));
    }
    let (x, y) = a.operands(Add).filter(|_| op == FloorDiv)?;
    (x.is_multiple_of(divisor) || y.is_multiple_of(divisor))
        .then(|| x.floor_div(divisor) + y.floor_div(divisor))
}

fn remainder(a: AffineExpr, modulus: i64) -> Option<AffineExpr> {
    match a.kind() {
        _ if a.is_multiple_of(modulus) => Some(0.into()),
        AffineKind::Binary(Add, x, y) if x.is_multiple_of(modulus) => Some(y.modulo(modulus)),
        AffineKind::Binary(Add, x, y) if y.is_multiple_of(modulus) => Some(x.modulo(modulus)),
        _ => {
            let (x, inner) = a.with_constant(Mod)?;
            (inner >= 1 && inner % modulus == 0).then(|| x.modulo(modulus))
        }
    }
}
