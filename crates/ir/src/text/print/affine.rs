//! Affine maps and integer sets.

use super::Printer;
use crate::{AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet};

impl Printer<'_> {
    /// `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: AffineMap) -> &mut Self {
        self.affine_inputs(map)
            .str(" -> (")
            .list(map.results(), |p, &result| p.affine_expr(result))
            .str(")")
    }

    pub(super) fn integer_set(&mut self, set: &IntegerSet) -> &mut Self {
        let constraints = set.constraints.results().iter().zip(&set.is_equality);
        self.affine_inputs(set.constraints).str(" : (");
        self.list(constraints, |p, (&expr, &is_equality)| {
            p.affine_expr(expr).str(if is_equality { " == 0" } else { " >= 0" })
        });
        self.str(")")
    }

    fn affine_inputs(&mut self, map: AffineMap) -> &mut Self {
        self.str("(").list(0..map.dims(), |p, at| p.str("d").int(at as i64)).str(")");
        if map.symbols() > 0 {
            self.str("[").list(0..map.symbols(), |p, at| p.str("s").int(at as i64)).str("]");
        }
        self
    }

    /// An affine expression.
    pub fn affine_expr(&mut self, expr: AffineExpr) -> &mut Self {
        match expr.kind() {
            AffineKind::Dim(position) => self.str("d").int(position.into()),
            AffineKind::Symbol(position) => self.str("s").int(position.into()),
            // The least value has no literal, since its magnitude is too large.
            AffineKind::Constant(i64::MIN) => self.str("(-").int(i64::MAX).str(" - 1)"),
            AffineKind::Constant(value) => self.int(value),
            AffineKind::Binary(AffineOp::Add, left, right) => {
                self.affine_expr(left).affine_addend(right)
            }
            AffineKind::Binary(AffineOp::Mul, left, right) if right.as_constant() == Some(-1) => {
                self.str("-").affine_operand(left)
            }
            AffineKind::Binary(op, left, right) => {
                self.affine_operand(left).str(" ").str(op.symbol()).str(" ").affine_operand(right)
            }
        }
    }

    fn affine_operand(&mut self, expr: AffineExpr) -> &mut Self {
        match expr.kind() {
            AffineKind::Binary(..) => self.str("(").affine_expr(expr).str(")"),
            _ => self.affine_expr(expr),
        }
    }

    /// ` + term`, as a subtraction if the term has a negative constant factor.
    fn affine_addend(&mut self, term: AffineExpr) -> &mut Self {
        const NEGATIVE: std::ops::Range<i64> = -i64::MAX..0;
        match (term.as_constant(), term.with_constant(AffineOp::Mul)) {
            (Some(value), _) if NEGATIVE.contains(&value) => self.str(" - ").int(-value),
            (_, Some((factor, -1))) if factor.operands(AffineOp::Add).is_none() => {
                self.str(" - ").affine_expr(factor)
            }
            (_, Some((factor, -1))) => self.str(" - ").affine_operand(factor),
            (_, Some((factor, scale))) if NEGATIVE.contains(&scale) => {
                self.str(" - ").affine_operand(factor).str(" * ").int(-scale)
            }
            _ => self.str(" + ").affine_expr(term),
        }
    }
}
