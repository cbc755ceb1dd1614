//! Float identities that hold bit for bit, and those that an op's own flags allow.

use crate::scalar::Rule;

pub(super) const RULES: &[Rule] = crate::scalar_rules! {
    /// A neutral operand changes nothing. For a sum that is `-0.0`, since `-0.0 + 0.0` is `0.0`.
    neutral_float {
        addf(x, MINUS_ZERO) == x;
        subf(x, 0) == x;
        addf(x, 0) == x if not_minus_zero(x);
        subf(x, MINUS_ZERO) == x if not_minus_zero(x);
        mulf(x, 1) == x;
        divf(x, 1) == x;
    }
    /// With these flags the sign of a zero, or a NaN, does not count.
    fast_math {
        nsz(addf(x, 0)) => x;
        nsz(subf(x, MINUS_ZERO)) => x;
        nsz(nnan(mulf(x, A))) => A if oeq(A, 0);
        nnan(subf(x, x)) => 0;
    }
    /// Negations cancel, or fold into their user.
    absorb_float_negation {
        negf(negf(x)) == x;
        addf(x, negf(y)) == subf(x, y);
        subf(x, negf(y)) == addf(x, y);
        mulf(negf(x), negf(y)) == mulf(x, y);
        divf(negf(x), negf(y)) == divf(x, y);
        mulf(negf(x), A) == mulf(x, negf(A));
        absf(negf(x)) == absf(x);
    }
    /// A value without a sign is its own magnitude.
    redundant_absf {
        absf(named(y, absf(x))) == y;
        absf(x) == x if oge(x, 0), not_minus_zero(x);
    }
    /// A whole number is not rounded again.
    round_whole for (ROUND) in [(ceil), (floor), (round), (roundeven), (trunc)] {
        ROUND(named(y, sitofp(x))) == y;
        ROUND(named(y, uitofp(x))) == y;
        ROUND(named(y, ceil(x))) == y;
        ROUND(named(y, floor(x))) == y;
        ROUND(named(y, roundeven(x))) == y;
    }
    /// The reciprocal of a power of two, which has no fraction bits, is exact.
    divide_float_by_power_of_two {
        divf(x, A) == mulf(x, divf(1, A))
            if eq(andi(bits(A), xori(bits(like(A, MINUS_INF)), ONES)), 0), isnormal(A),
                isnormal(divf(1, A));
    }
    /// Small powers. Up to 32 bits a square is exact in the `f64` that `powf` rounds from.
    small_power {
        powf(x, 0) => 1;
        powf(x, 1) == x;
        powf(x, 2) == mulf(x, x) if ule(width(x), 32);
        fpowi(x, A) == mulf(x, x) if eq(A, 2), ugt(width(A), 2);
    }
};
