//! Seeded inputs. A value depends only on the seed and on what it is for, so two programs that ask
//! in different orders get the same.

use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use shirr_ir::Type;
use shirr_scalar::{FloatKind, ScalarType};

use crate::error::Result;
use crate::ops::MemoryKey;
use crate::tensor::{Tensor, scalar_type};

/// A range of ordinary values.
#[derive(Clone, Copy)]
pub(super) struct Range {
    ints: (i64, i64),
    floats: (f64, f64),
}

/// Ever narrower ranges, for programs that divide, shift, index or take roots.
const RANGES: &[Range] = &[
    Range { ints: (-128, 127), floats: (-4.0, 4.0) },
    Range { ints: (1, 100), floats: (-4.0, 4.0) },
    Range { ints: (1, 7), floats: (0.0, 4.0) },
    Range { ints: (0, 3), floats: (-1.0, 1.0) },
    Range { ints: (0, 1), floats: (0.0, 1.0) },
    Range { ints: (1, 1), floats: (1.0, 2.0) },
    Range { ints: (0, 0), floats: (0.0, 1.0) },
];

/// One way to fill every input.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub(super) seed: u64,
    pub(super) range: Range,
    /// One float in this many is an extreme, an infinity, a zero or a NaN.
    pub(super) special_floats: Option<u32>,
    /// One integer in this many comes from the whole of its type.
    pub(super) special_ints: Option<u32>,
}

impl Draw {
    /// The ordinary draws to try in turn, until one is defined.
    pub(super) fn ordinary(seed: u64) -> Vec<Self> {
        let draw = |&range| Self { seed, range, special_floats: None, special_ints: None };
        RANGES.iter().map(draw).collect()
    }

    /// The same for draws in which one value in `rarity` is special. Integers narrow first.
    pub(super) fn mixed(seed: u64, rarity: u32) -> Vec<Self> {
        let ordinary = Self::ordinary(seed);
        let floats = ordinary.iter().map(|&draw| Self { special_floats: Some(rarity), ..draw });
        let both = Self { special_floats: Some(rarity), special_ints: Some(rarity), ..ordinary[0] };
        let ints = Self { special_floats: None, ..both };
        [both].into_iter().chain(floats).chain([ints]).collect()
    }

    /// A tensor for `key`, of which only the bits in `mask` may be set.
    pub(super) fn tensor(
        &self,
        key: MemoryKey,
        element: Type,
        shape: &[i64],
        mask: u128,
    ) -> Result<Tensor> {
        let (ty, mut rng) =
            (scalar_type(element)?, Rng::with_seed(FxBuildHasher.hash_one((self.seed, key))));
        let is_unsigned = element.is_unsigned();
        Tensor::new(
            element,
            shape,
            std::iter::repeat_with(|| mask & self.value(&mut rng, ty, is_unsigned)),
        )
    }

    fn value(&self, rng: &mut Rng, ty: ScalarType, is_unsigned: bool) -> u128 {
        let rarity = if ty.float().is_some() { self.special_floats } else { self.special_ints };
        let is_special = rarity.is_some_and(|rarity| rng.u32(..rarity) == 0);
        let Range { ints: (least, most), floats: (low, high) } = self.range;
        match ty.float() {
            Some(kind) if is_special => special_float(rng, kind),
            // Halves give the ties on which comparisons and roundings differ.
            Some(kind) if rng.u32(..4) == 0 => {
                kind.from_f64((((low + rng.f64() * (high - low)) * 2.0).ceil()) / 2.0)
            }
            Some(kind) => kind.from_f64(low + rng.f64() * (high - low)),
            None if is_special => special_int(rng, ty),
            None if is_unsigned && least < 0 => rng.u128(..=(most - least) as u128),
            None => rng.i64(least..=most) as u128,
        }
    }
}

fn special_float(rng: &mut Rng, kind: FloatKind) -> u128 {
    let sign = if rng.bool() { 1.0 } else { -1.0 };
    match rng.u32(..8) {
        0 => kind.from_f64(f64::NAN),
        1 => kind.from_f64(sign * f64::INFINITY),
        2 | 3 => kind.from_f64(sign * 0.0),
        4 => kind.largest(sign < 0.0),
        5 => 1,
        _ => kind.from_f64(sign * (1.0 + rng.f64()) * 2_f64.powi(rng.i32(-40..40))),
    }
}

fn special_int(rng: &mut Rng, ty: ScalarType) -> u128 {
    let any_size = rng.u128(..) & ty.mask().unbounded_shr(rng.u32(..ty.width().max(1)));
    let values =
        [0, 1, ty.mask(), ty.sign_bit(), ty.mask() >> 1, any_size, !any_size, rng.u128(..)];
    values[rng.usize(..values.len())]
}
