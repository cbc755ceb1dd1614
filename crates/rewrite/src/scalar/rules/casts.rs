//! Casts between integers, indices and floats.

use crate::scalar::Rule;

pub(super) const RULES: &[Rule] = crate::scalar_rules! {
    /// Two casts are one, or none, if the type between them loses nothing that the result keeps.
    integer_cast_chain {
        zext(named(y, zext(x))) == zext(x) if ori(ule(width(root), width(y)), fits_unsigned(x, y));
        sext(named(y, sext(x))) == sext(x) if ori(ule(width(root), width(y)), fits_signed(x, y));
        sext(named(y, zext(x))) == zext(x)
            if ori(ule(width(root), width(y)), andi(sge(y, 0), fits_unsigned(x, y)));
        zext(named(y, sext(x))) == sext(x)
            if ori(ule(width(root), width(y)), andi(sge(x, 0), fits_unsigned(x, y)));
    }
    /// Otherwise, truncating and extending back clears the upper bits.
    truncate_as_mask {
        extui(named(y, trunci(x))) == andi(x, extui(like(y, ONES)));
    }
    /// A value that is 0 or 1 is its own test against zero.
    stored_truth {
        extui(ne(x, 0)) == zext(x) if ule(x, 1);
    }
    /// A mask that touches only the bits that are cut off is dropped.
    mask_before_truncation {
        trunci(andi(x, A)) == trunci(x) if eq(like(root, trunci(A)), ONES);
        trunci(ori(x, A)) == trunci(x) if eq(like(root, trunci(A)), 0);
    }
    /// An op whose low bits depend only on its operands' low bits works at either width.
    narrow_arithmetic for (OP) in [(addi), (subi), (muli), (andi), (ori), (xori)] {
        OP(trunci(x), trunci(y)) == trunci(OP(x, y));
        trunci(OP(extsi(x), y)) == OP(x, trunci(y)) if eq(width(x), width(root));
        trunci(OP(extui(x), y)) == OP(x, trunci(y)) if eq(width(x), width(root));
    }
    /// A mask on a truncated value can be applied before the truncation.
    widen_mask for (OP) in [(andi), (ori), (xori)] {
        OP(trunci(x), A) == trunci(OP(x, extui(A)));
    }
    /// A stored mask is combined where it is stored, if the bits above it are cleared or clear.
    combine_stored_mask {
        extui(andi(trunci(x), y)) == andi(x, extui(y));
        extui(ori(trunci(x), y)) == ori(x, extui(y)) if fits_unsigned(x, y);
        extui(xori(trunci(x), y)) == xori(x, extui(y)) if fits_unsigned(x, y);
    }
    /// Two operands that are extended alike are combined first.
    extend_once for (OP, EXTEND) in [
        (andi, extui), (andi, extsi), (ori, extui), (ori, extsi), (xori, extui), (xori, extsi),
        (minsi, extsi), (maxsi, extsi), (minui, extui), (maxui, extui), (minimumf, extf),
        (maximumf, extf)
    ] {
        OP(EXTEND(x), EXTEND(y)) == EXTEND(OP(x, y));
    }
    /// Two arms that are cast alike are chosen first.
    cast_after_select for (CAST) in [(extui), (extsi), (trunci), (extf)] {
        select(c, CAST(x), CAST(y)) == CAST(select(c, x, y));
    }
    /// Widening a float is exact, so a cast after it rounds only once.
    float_cast_chain {
        fcast(extf(x)) == fcast(x);
    }
    /// With `contract` on both, a rounding that is undone at once may be left out.
    contracted_rounding {
        contract(extf(contract(truncf(x)))) => x;
    }
    /// An integer is converted from its narrowest form.
    convert_extended {
        sitofp(extsi(x)) == sitofp(x);
        sitofp(extui(x)) == uitofp(x);
        uitofp(extui(x)) == uitofp(x);
    }
    /// An exact conversion to a float leaves no trace.
    exact_conversion for (TO_FLOAT, TO_INTEGER, RESIZE) in [
        (sitofp, fptosi, sext), (uitofp, fptoui, zext)
    ] {
        fcast(named(y, TO_FLOAT(x))) == TO_FLOAT(x) if converts_exactly(x, y);
        TO_INTEGER(named(y, TO_FLOAT(x))) => RESIZE(x) if converts_exactly(x, y);
    }
    /// Bits stay what they are.
    bitcast_chain {
        bitcast(x) == x;
        bitcast(bitcast(x)) == bitcast(x);
    }
};
