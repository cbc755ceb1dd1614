//! Flags, predicates and rounding modes.

use shirr_ir::constraints::UNIT_ATTR;
use shirr_ir::{Attr, AttrConstraint, AttrDef, AttrForm, EnumDef};
use shirr_scalar::{FloatPredicate, IntPredicate};

use crate::families::numbered;

/// `#arith.fastmath<..>`.
pub static FASTMATH: EnumDef = EnumDef::flags(
    "arith.fastmath",
    &[
        ("none", 0),
        ("reassoc", 1),
        ("nnan", 2),
        ("ninf", 4),
        ("nsz", 8),
        ("arcp", 16),
        ("contract", 32),
        ("afn", 64),
        ("fast", 127),
    ],
    ",",
);

/// `#arith.overflow<..>`.
pub static OVERFLOW: EnumDef =
    EnumDef::flags("arith.overflow", &[("none", 0), ("nsw", 1), ("nuw", 2)], ", ");

static INT_PREDICATES: EnumDef = EnumDef::new("predicate", &numbered::<10>(IntPredicate::NAMES));
static FLOAT_PREDICATES: EnumDef =
    EnumDef::new("predicate", &numbered::<16>(FloatPredicate::NAMES));
static ROUNDING_MODES: EnumDef = EnumDef::new(
    "roundingmode",
    &numbered::<5>(&["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]),
);

const FASTMATH_FLAGS: AttrConstraint =
    AttrConstraint::of_form("Floating point fast math flags", AttrForm::Case(&FASTMATH));

pub(crate) const FASTMATH_ATTR: AttrDef =
    AttrDef::defaulted("fastmath", FASTMATH_FLAGS, || Attr::case(&FASTMATH, 0));

/// The float casts print `fastmath<none>` if it is given.
pub(crate) const OPTIONAL_FASTMATH_ATTR: AttrDef = AttrDef::optional("fastmath", FASTMATH_FLAGS);

pub(crate) const OVERFLOW_ATTR: AttrDef = AttrDef::defaulted(
    "overflowFlags",
    AttrConstraint::of_form("Integer overflow arith flags", AttrForm::Case(&OVERFLOW)),
    || Attr::case(&OVERFLOW, 0),
);

pub(crate) const EXACT_ATTR: AttrDef = AttrDef::optional("isExact", UNIT_ATTR);

/// LLVM 24's `nneg`.
pub(crate) const NON_NEGATIVE_ATTR: AttrDef = AttrDef::optional("nonNeg", UNIT_ATTR);

pub(crate) const ROUNDING_ATTR: AttrDef = AttrDef::optional(
    "roundingmode",
    AttrConstraint::of_form("Floating point rounding mode", AttrForm::I32Keyword(&ROUNDING_MODES)),
);

pub(crate) const INT_PREDICATE_ATTR: AttrDef = AttrDef::required(
    "predicate",
    AttrConstraint::of_form(
        "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9",
        AttrForm::IntKeyword(&INT_PREDICATES),
    ),
);

pub(crate) const FLOAT_PREDICATE_ATTR: AttrDef = AttrDef::required(
    "predicate",
    AttrConstraint::of_form(
        "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        AttrForm::IntKeyword(&FLOAT_PREDICATES),
    ),
);
