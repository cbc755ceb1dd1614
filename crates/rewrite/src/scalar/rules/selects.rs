//! Selects. One passes on poison only from its condition and from the arm that it takes.

use crate::scalar::Rule;

pub(super) const RULES: &[Rule] = crate::scalar_rules! {
    /// The condition is known, or does not matter.
    decided_select {
        select(TRUE, x, y) == x;
        select(FALSE, x, y) == y;
        select(c, x, x) => x;
        select(eq(x, y), x, y) => y;
        select(ne(x, y), x, y) => x;
    }
    /// A negated condition swaps the arms.
    inverted_select {
        select(xori(c, TRUE), x, y) == select(c, y, x);
    }
    /// An arm is reached only when its condition is settled.
    nested_select {
        select(c, select(c, x, y), z) == select(c, x, z);
        select(c, x, select(c, y, z)) == select(c, x, z);
    }
    /// A choice between one and zero is a cast of the condition.
    select_as_cast {
        select(c, 1, 0) == zext(c);
        select(c, 1, 0) == uitofp(c);
        select(c, ONES, 0) == sext(c);
        select(c, FALSE, TRUE) == xori(c, TRUE);
    }
    /// Arithmetic on a choice of constants is done on the constants.
    fold_into_select {
        zext(select(c, A, B)) == select(c, zext(A), zext(B));
        sext(select(c, A, B)) == select(c, sext(A), sext(B));
        addi(select(c, A, B), C) == select(c, addi(A, C), addi(B, C));
        subi(select(c, A, B), C) == select(c, subi(A, C), subi(B, C));
    }
    /// Choosing one of two compared integers is a minimum or a maximum.
    select_integer_extreme for (P, MIN, MAX) in [
        (slt, minsi, maxsi), (sle, minsi, maxsi), (ult, minui, maxui), (ule, minui, maxui)
    ] {
        select(P(x, y), x, y) == MIN(x, y);
        select(P(x, y), y, x) == MAX(x, y);
    }
    /// A clamp whose two comparisons both read its input.
    select_clamp for (P, OUTER, INNER) in [
        (sgt, minsi, maxsi), (slt, maxsi, minsi), (ugt, minui, maxui), (ult, maxui, minui)
    ] {
        select(P(x, B), B, named(y, INNER(x, A))) == OUTER(y, B) if eq(OUTER(A, B), A);
    }
    /// For floats, the predicate says which of the two kinds of extreme treats a NaN in `x` alike.
    /// Only `x` may be NaN, and the two may not be zeros of opposite signs.
    select_float_extreme for (P, SAME, SWAPPED) in [
        (olt, minnumf, maximumf), (ole, minnumf, maximumf), (ogt, maxnumf, minimumf),
        (oge, maxnumf, minimumf),
        (ultf, minimumf, maxnumf), (ulef, minimumf, maxnumf), (ugtf, maximumf, minnumf),
        (ugef, maximumf, minnumf)
    ] {
        select(P(x, y), x, y) == SAME(x, y)
            if not_nan(y), ori(one(y, 0), andi(not_minus_zero(x), not_minus_zero(y)));
        select(P(x, y), y, x) == SWAPPED(x, y)
            if not_nan(y), ori(one(y, 0), andi(not_minus_zero(x), not_minus_zero(y)));
    }
    /// Negating what is negative takes the magnitude.
    select_magnitude {
        select(slt(x, 0), subi(0, x), x) == absi(x);
        select(sgt(x, 0), x, subi(0, x)) == absi(x);
        select(sge(x, 0), x, subi(0, x)) == absi(x);
    }
};
