//! The enumerations, the attributes that several ops have, and how to read them.

use shirr_ir::constraints::{BOOL_ATTR, I32_ATTR, I64_ARRAY};
use shirr_ir::{Attr, AttrConstraint, AttrData, AttrDef, AttrForm, EnumDef, FloatKind, Module, Op};

use crate::types::{float_kind, is_signless_of};

const PROPAGATE: u32 = 1;
const IGNORE: u32 = 2;
const DOUBLE_ROUND: u32 = 3;
const BILINEAR: u32 = 2;

static NAN_MODES: EnumDef =
    EnumDef::new("tosa.nan_mode", &[("PROPAGATE", PROPAGATE), ("IGNORE", IGNORE)]);
static ROUNDING_MODES: EnumDef = EnumDef::new(
    "tosa.rounding_mode",
    &[("SINGLE_ROUND", 1), ("INEXACT_ROUND", 2), ("DOUBLE_ROUND", DOUBLE_ROUND)],
);
static RESIZE_MODES: EnumDef =
    EnumDef::new("tosa.resize_mode", &[("NEAREST_NEIGHBOR", 1), ("BILINEAR", BILINEAR)]);
static BLOCK_SIZES: EnumDef = EnumDef::new("tosa.block_size", &[("BLOCK_SIZE_32", 32)]);

pub(crate) static ENUMS: &[&EnumDef] = &[&NAN_MODES, &ROUNDING_MODES, &RESIZE_MODES, &BLOCK_SIZES];

const fn cases(description: &'static str, def: &'static EnumDef) -> AttrConstraint {
    AttrConstraint::of_form(description, AttrForm::Case(def))
}

pub(crate) const AXIS: AttrDef = AttrDef::required("axis", I32_ATTR);
pub(crate) const NAN_MODE: AttrDef = AttrDef::defaulted(
    "nan_mode",
    cases("Supported NaN propagation strategies", &NAN_MODES),
    || Attr::case(&NAN_MODES, PROPAGATE),
);
pub(crate) const ROUNDING_MODE: AttrDef =
    AttrDef::required("rounding_mode", cases("Supported rounding modes", &ROUNDING_MODES));
pub(crate) const RESIZE_MODE: AttrDef =
    AttrDef::required("mode", cases("Supported resize/upsampling strategies", &RESIZE_MODES));
pub(crate) const BLOCK_SIZE: AttrDef =
    AttrDef::required("block_size", cases("Block size for the block_scaled formats", &BLOCK_SIZES));
pub(crate) const LOCAL_BOUND: AttrDef =
    AttrDef::optional_or("local_bound", BOOL_ATTR, || Attr::bool(false));
pub(crate) const ACC_TYPE: AttrDef = AttrDef::required(
    "acc_type",
    AttrConstraint::new(
        "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or \
         32-bit float",
        |attr| {
            attr.as_type().is_some_and(|ty| {
                is_signless_of(ty, &[32, 48])
                    || matches!(float_kind(ty), Some(FloatKind::F16 | FloatKind::F32))
            })
        },
    ),
);

pub(crate) const NUMBER_ATTR: AttrConstraint =
    AttrConstraint::new("arbitrary integer attribute or arbitrary float attribute", |attr| {
        matches!(attr.data(), AttrData::Int { .. } | AttrData::Float { .. })
    });
pub(crate) const INDEX_ELEMENTS: AttrConstraint = AttrConstraint::new(
    "index elements attribute",
    |attr| matches!(attr.data(), AttrData::Dense { ty, .. } if ty.element().is_index()),
);

/// A required `array<i64: ..>` attribute of a fixed length.
macro_rules! ints {
    ($name:literal, $count:literal) => {
        shirr_ir::AttrDef::required(
            $name,
            $crate::attrs::ints_of::<$count>(concat!(
                "i64 dense array attribute with exactly ",
                $count,
                " elements"
            )),
        )
    };
}
pub(crate) use ints;

pub(crate) const fn ints_of<const N: usize>(description: &'static str) -> AttrConstraint {
    I64_ARRAY.confined(description, |attr| attr.as_ints().is_some_and(|ints| ints.len() == N))
}

/// A required boolean attribute.
pub(crate) const fn boolean(name: &'static str) -> AttrDef {
    AttrDef::required(name, BOOL_ATTR)
}

fn is_case(module: &Module, op: Op, name: &str, case: u32) -> bool {
    module.attrs(op).get(name).and_then(Attr::as_case) == Some(case)
}

/// Whether an op's `nan_mode` is `IGNORE`.
pub fn ignores_nan(module: &Module, op: Op) -> bool {
    is_case(module, op, NAN_MODE.name, IGNORE)
}

/// Whether an op's `rounding_mode` is `DOUBLE_ROUND`.
pub fn double_rounds(module: &Module, op: Op) -> bool {
    is_case(module, op, ROUNDING_MODE.name, DOUBLE_ROUND)
}

/// Whether a `tosa.resize` interpolates.
pub fn is_bilinear(module: &Module, op: Op) -> bool {
    is_case(module, op, RESIZE_MODE.name, BILINEAR)
}

/// Whether an op's boolean attribute `name` is true.
pub fn flag(module: &Module, op: Op, name: &str) -> bool {
    module.attrs(op).get(name).and_then(Attr::as_bool) == Some(true)
}

pub(crate) fn signed_axis(module: &Module, op: Op) -> i64 {
    module.attr(op, AXIS.name).and_then(Attr::as_int).expect("the op has an axis")
}

/// The `axis` of a verified op.
pub fn axis(module: &Module, op: Op) -> usize {
    signed_axis(module, op) as usize
}

/// The lower and upper bound of a verified `tosa.clamp`.
pub fn clamp_bounds(module: &Module, op: Op) -> [Attr; 2] {
    ["min_val", "max_val"].map(|name| module.attr(op, name).expect("a clamp has bounds"))
}
