//! Minima and maxima, of which clamps are made.

use crate::scalar::Rule;

pub(super) const RULES: &[Rule] = crate::scalar_rules! {
    /// A bound that the value already meets is dropped.
    redundant_integer_bound for (OP, P) in [
        (minsi, sle), (maxsi, sge), (minui, ule), (maxui, uge)
    ] {
        OP(x, y) => x if P(x, y);
    }
    /// The same for floats, where NaN must go the same way and `-0.0` is below `0.0`.
    redundant_float_bound {
        minimumf(x, y) => x if ulef(x, y), not_nan(y), not_minus_zero(y);
        maximumf(x, y) => x if ugef(x, y), not_nan(y), ori(not_minus_zero(x), une(y, 0));
        minnumf(x, y) => x if ulef(x, y), not_nan(x), not_minus_zero(y);
        maxnumf(x, y) => x if ugef(x, y), not_nan(x), ori(not_minus_zero(x), une(y, 0));
    }
    /// A NaN bound is ignored, or is the result.
    nan_bound for (IGNORE, PROPAGATE) in [(minnumf, minimumf), (maxnumf, maximumf)] {
        IGNORE(x, A) == x if isnan(A);
        PROPAGATE(x, A) => A if isnan(A);
    }
    /// Of two bounds on one side, the tighter is enough.
    nested_bounds for (OP) in [
        (minsi), (maxsi), (minui), (maxui), (minimumf), (maximumf), (minnumf), (maxnumf)
    ] {
        OP(x, x) == x;
        OP(x, named(z, OP(x, y))) == z;
        OP(OP(x, A), B) == OP(x, OP(A, B));
    }
    /// The absorption law.
    absorb_extreme for (OP, DUAL) in [
        (minsi, maxsi), (maxsi, minsi), (minui, maxui), (maxui, minui)
    ] {
        OP(x, DUAL(x, y)) => x;
    }
    /// A bound after a clamp moves the clamp's bounds, also when their ranges are disjoint.
    nested_clamps for (OP, DUAL) in [
        (minsi, maxsi), (maxsi, minsi), (minui, maxui), (maxui, minui), (minimumf, maximumf),
        (maximumf, minimumf)
    ] {
        OP(DUAL(OP(x, A), B), C) == DUAL(OP(x, OP(A, C)), OP(B, C));
    }
    /// The same for clamps that ignore NaN.
    nested_clamps_ignoring_nan for (OP, DUAL) in [(minnumf, maxnumf), (maxnumf, minnumf)] {
        OP(DUAL(OP(x, A), B), C) == DUAL(OP(x, OP(A, C)), OP(B, C)) if not_nan(A), not_nan(B);
    }
    /// A bound crosses a cast that loses nothing, to meet a clamp or a cast on the other side.
    clamp_across_integer_cast for (SIGNED, UNSIGNED) in [(minsi, minui), (maxsi, maxui)] {
        SIGNED(extsi(x), A) == extsi(SIGNED(x, trunci(A))) if fits_signed(A, x);
        SIGNED(extui(x), A) == extui(UNSIGNED(x, trunci(A))) if fits_unsigned(A, x);
        UNSIGNED(extui(x), A) == extui(UNSIGNED(x, trunci(A))) if fits_unsigned(A, x);
        SIGNED(trunci(x), A) == trunci(SIGNED(x, extsi(A))) if fits_signed(x, A);
        UNSIGNED(trunci(x), A) == trunci(SIGNED(x, extui(A))) if fits_unsigned(x, A);
    }
    /// The same for floats, if the narrow type has the bound.
    clamp_across_float_cast for (OP) in [(minimumf), (maximumf), (minnumf), (maxnumf)] {
        OP(extf(x), A) == extf(OP(x, truncf(A))) if oeq(A, extf(like(x, truncf(A))));
    }
};
