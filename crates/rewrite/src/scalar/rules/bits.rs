//! Bitwise ops and shifts.

use crate::scalar::Rule;

pub(super) const RULES: &[Rule] = crate::scalar_rules! {
    /// A mask that can change no bit is dropped.
    redundant_mask {
        xori(x, 0) == x;
        andi(x, A) == x if eq(andi(x, xori(A, ONES)), 0);
        ori(x, A) == x if eq(andi(A, xori(x, ONES)), 0);
        andi(x, y) => x if eq(andi(x, xori(y, ONES)), 0);
        ori(x, y) => x if eq(andi(y, xori(x, ONES)), 0);
    }
    /// A value meets itself or its complement.
    same_bits {
        andi(x, x) == x;
        ori(x, x) == x;
        xori(x, x) => 0;
        xori(xori(x, y), y) => x;
        andi(x, xori(x, ONES)) => 0;
        ori(x, xori(x, ONES)) => ONES;
        xori(x, xori(x, ONES)) => ONES;
    }
    /// The absorption laws.
    absorb_bits for (OP, DUAL) in [(andi, ori), (ori, andi)] {
        OP(x, named(z, OP(x, y))) == z;
        OP(x, DUAL(x, y)) => x;
        OP(x, DUAL(xori(x, ONES), y)) == OP(x, y);
    }
    /// Two masks combine.
    gather_masks for (OP) in [(andi), (ori), (xori)] {
        OP(OP(x, A), B) == OP(x, OP(A, B));
    }
    /// De Morgan's laws.
    de_morgan for (OP, DUAL) in [(andi, ori), (ori, andi)] {
        OP(xori(x, ONES), xori(y, ONES)) == xori(DUAL(x, y), ONES);
    }
    /// Shifts the same way add up, while they stay below the width.
    gather_shifts for (SHIFT) in [(shli), (shrui), (shrsi)] {
        SHIFT(x, 0) == x;
        SHIFT(SHIFT(x, A), B) == SHIFT(x, addi(A, B)) if ult(A, WIDTH), ult(B, subi(WIDTH, A));
    }
    /// Shifting there and back only clears bits.
    shift_and_back {
        shrui(shli(x, A), A) == andi(x, shrui(ONES, A)) if ult(A, WIDTH);
        shli(shrui(x, A), A) == andi(x, shli(ONES, A)) if ult(A, WIDTH);
        shli(shrsi(x, A), A) == andi(x, shli(ONES, A)) if ult(A, WIDTH);
        shrsi(shli(x, A), A) == x
            if ult(A, WIDTH), sle(x, shrsi(SIGNED_MAX, A)), sge(x, shrsi(SIGNED_MIN, A));
    }
};
