//! Comparisons of integers and of floats.

use crate::scalar::Rule;

pub(super) const RULES: &[Rule] = crate::scalar_rules! {
    /// A value equals itself, unless it is NaN.
    compare_with_itself for (HOLDS, FAILS) in [
        (eq, ne), (sle, slt), (ule, ult), (ueq, one), (ulef, olt)
    ] {
        HOLDS(x, x) => TRUE;
        FAILS(x, x) => FALSE;
    }
    /// Comparing a truth value with a constant gives it or its negation.
    compare_bool {
        eq(x, TRUE) == x;
        ne(x, FALSE) == x;
        eq(x, FALSE) == xori(x, TRUE);
        ne(x, TRUE) == xori(x, TRUE);
    }
    /// A negated comparison is the opposite one, which for floats also has the other answer on NaN.
    negate_compare for (P, Q) in [
        (eq, ne), (slt, sge), (ult, uge), (oeq, une), (one, ueq), (olt, ugef), (ole, ugtf),
        (ord, uno)
    ] {
        xori(P(x, y), TRUE) == Q(x, y);
        xori(Q(x, y), TRUE) == P(x, y);
    }
    /// Equality looks through a step that can be undone, and through a choice of constants.
    solve_equality for (P) in [(eq), (ne)] {
        P(subi(x, y), 0) == P(x, y);
        P(xori(x, y), 0) == P(x, y);
        P(addi(x, A), B) == P(x, subi(B, A));
        P(xori(x, A), B) == P(x, xori(A, B));
        P(select(c, A, B), C) == select(c, P(A, C), P(B, C));
    }
    /// Sign extension keeps both orders. Zero extension makes both the unsigned one.
    compare_extended for (P, UNSIGNED) in [
        (eq, eq), (ne, ne), (slt, ult), (sle, ule), (sgt, ugt), (sge, uge),
        (ult, ult), (ule, ule), (ugt, ugt), (uge, uge)
    ] {
        P(extsi(x), extsi(y)) == P(x, y);
        P(extui(x), extui(y)) == UNSIGNED(x, y);
        P(extsi(x), A) == P(x, trunci(A)) if fits_signed(A, x);
        P(extui(x), A) == UNSIGNED(x, trunci(A)) if fits_unsigned(A, x);
    }
    /// Without a NaN, an unordered comparison is the ordered one.
    compare_without_nan for (UNORDERED, ORDERED) in [
        (ueq, oeq), (une, one), (ultf, olt), (ulef, ole)
    ] {
        UNORDERED(x, y) == ORDERED(x, y) if not_nan(x), not_nan(y);
    }
    /// An integer that was converted exactly is compared as an integer, with the bound rounded.
    compare_converted_signed for (P, Q, ROUND) in [
        (olt, slt, ceil), (ole, sle, floor), (ogt, sgt, floor), (oge, sge, ceil)
    ] {
        P(sitofp(x), A) == Q(x, fptosi(ROUND(A)))
            if converts_exactly(x, A),
                oge(A, sitofp(like(x, SIGNED_MIN))), ole(A, sitofp(like(x, SIGNED_MAX)));
    }
    /// The same for an unsigned integer.
    compare_converted_unsigned for (P, Q, ROUND) in [
        (olt, ult, ceil), (ole, ule, floor), (ogt, ugt, floor), (oge, uge, ceil)
    ] {
        P(uitofp(x), A) == Q(x, fptoui(ROUND(A)))
            if converts_exactly(x, A), oge(A, 0), ole(A, uitofp(like(x, ONES)));
    }
    /// The same for equality with a whole number, and with a fraction, which no integer equals.
    equal_converted for (P, Q, NEVER) in [(oeq, eq, FALSE), (one, ne, TRUE)] {
        P(sitofp(x), A) == Q(x, fptosi(A))
            if converts_exactly(x, A), oeq(A, sitofp(like(x, fptosi(A)))),
                oge(A, sitofp(like(x, SIGNED_MIN))), ole(A, sitofp(like(x, SIGNED_MAX)));
        P(uitofp(x), A) == Q(x, fptoui(A))
            if converts_exactly(x, A), oeq(A, uitofp(like(x, fptoui(A)))),
                oge(A, 0), ole(A, uitofp(like(x, ONES)));
        P(sitofp(x), A) => NEVER if one(A, floor(A));
        P(uitofp(x), A) => NEVER if one(A, floor(A));
    }
};
