//! Sums, products and quotients, all modulo the width.

use crate::scalar::Rule;

pub(super) const RULES: &[Rule] = crate::scalar_rules! {
    /// A neutral operand changes nothing.
    neutral_integer {
        addi(x, 0) == x;
        subi(x, 0) == x;
        muli(x, 1) == x;
        divui(x, 1) == x;
        ceildivui(x, 1) == x;
        divsi(x, 1) => x;
        ceildivsi(x, 1) => x;
        floordivsi(x, 1) => x;
    }
    /// What was added and is taken away again cancels.
    cancel_terms {
        subi(x, x) => 0;
        subi(addi(x, y), y) => x;
        addi(subi(x, y), y) => x;
        subi(x, subi(x, y)) => y;
        subi(subi(x, y), x) => subi(0, y);
        subi(x, addi(x, y)) => subi(0, y);
    }
    /// Adding a negation is subtracting.
    absorb_negation {
        addi(x, muli(y, ONES)) == subi(x, y);
        addi(x, subi(0, y)) == subi(x, y);
        subi(x, subi(0, y)) == addi(x, y);
    }
    /// The constants of two steps combine.
    gather_constants {
        addi(addi(x, A), B) == addi(x, addi(A, B));
        addi(subi(x, A), B) == addi(x, subi(B, A));
        addi(subi(A, x), B) == subi(addi(A, B), x);
        subi(addi(x, A), B) == addi(x, subi(A, B));
        subi(subi(x, A), B) == subi(x, addi(A, B));
        subi(subi(A, x), B) == subi(subi(A, B), x);
        subi(B, addi(x, A)) == subi(subi(B, A), x);
        subi(B, subi(x, A)) == subi(addi(A, B), x);
        subi(B, subi(A, x)) == addi(x, subi(B, A));
        muli(muli(x, A), B) == muli(x, muli(A, B));
    }
    /// Dividing by a power of two is shifting, where both round the same way.
    divide_by_power_of_two {
        divui(x, A) == shrui(x, cttz(A)) if eq(ctpop(A), 1);
        remui(x, A) == andi(x, subi(A, 1)) if eq(ctpop(A), 1);
        floordivsi(x, A) == shrsi(x, cttz(A)) if eq(ctpop(A), 1), sgt(A, 0);
        divsi(x, A) == shrsi(x, cttz(A)) if eq(ctpop(A), 1), sgt(A, 0), sge(x, 0);
        remsi(x, A) == andi(x, subi(A, 1)) if eq(ctpop(A), 1), sgt(A, 0), sge(x, 0);
    }
    /// A value below the divisor is its own remainder.
    small_remainder {
        remui(x, y) => x if ult(x, y);
        remsi(x, y) => x if sge(x, 0), slt(x, y);
    }
    /// Only a negative value has another magnitude.
    redundant_absi {
        absi(x) == x if sge(x, 0);
        absi(named(y, absi(x))) == y;
    }
    /// An op with two results is needed only for its second, which a small operand makes zero.
    extended_arithmetic {
        addui_sum(x, y) == addi(x, y);
        mulsi_low(x, y) == muli(x, y);
        mului_low(x, y) == muli(x, y);
        addui_carry(x, 0) => FALSE;
        mulsi_high(x, 0) => 0;
        mului_high(x, 0) => 0;
        mului_high(x, 1) => 0;
    }
    /// A quantised rescale by a power of two that shifts out only zeros has nothing to round.
    exact_rescale {
        shrsi(addi(muli(x, A), B), C) == shli(x, subi(cttz(A), C))
            if eq(ctpop(A), 1), ule(C, cttz(A)), ult(B, shli(1, C)),
                sle(x, shrsi(SIGNED_MAX, cttz(A))), sge(x, shrsi(SIGNED_MIN, cttz(A)));
    }
};
