//! Where the outputs of two runs first differ.

use std::fmt;
use std::iter::zip;

use shirr_ir::{Module, Op, Shape, Type};
use shirr_scalar::{Flags, FloatKind};

use crate::error::Error;
use crate::machine::Outputs;
use crate::tensor::{Tensor, same_value, show_element};

/// How the second program departs from the first.
#[derive(Clone, Debug)]
pub enum Difference {
    /// It has no function of that name with the same number of outputs.
    Signature,
    /// It fails on inputs for which the first has a result.
    Fails(Box<Error>),
    /// An output has another shape or element type.
    Type {
        /// The position among the results, and then the buffers.
        output: usize,
        /// The type in the first program, and in the second.
        types: [Type; 2],
    },
    /// An output has another value.
    Element {
        /// The position among the results, and then the buffers.
        output: usize,
        /// The first element that differs.
        index: Shape,
        /// Its value in the first program, and in the second.
        values: [String; 2],
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signature => write!(f, "the second program has no matching function"),
            Self::Fails(_) => write!(f, "only the second program fails"),
            Self::Type { output, types: [expected, found] } => {
                write!(
                    f,
                    "output {output} has type {expected} in the first program, \
                     but {found} in the second"
                )
            }
            Self::Element { output, index, values: [expected, found] } => {
                write!(
                    f,
                    "output {output} at {index:?} is {expected} in the first program, \
                     but {found} in the second"
                )
            }
        }
    }
}

/// How far floats may differ, because the first program's `fastmath` flags allow it.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    ignores_zero_signs: bool,
    pub(super) ignores_rounding: bool,
    /// The precision of the narrowest float that an op may round differently.
    precision: u32,
}

impl Leeway {
    pub(super) fn of(module: &Module, function: Op) -> Self {
        let mut leeway =
            Self { ignores_zero_signs: false, ignores_rounding: false, precision: u32::MAX };
        for op in module.walk(function) {
            let Some((_, flags)) = shirr_arith::scalar_op(module, op) else { continue };
            leeway.ignores_zero_signs |= flags.contains(Flags::NSZ);
            if flags.intersects(Flags::REASSOC | Flags::ARCP | Flags::CONTRACT | Flags::AFN) {
                leeway.ignores_rounding = true;
                let kinds =
                    module.results(op).filter_map(|v| module.ty(v).element().scalar()?.float());
                leeway.precision = kinds.map(FloatKind::precision).fold(leeway.precision, u32::min);
            }
        }
        leeway
    }

    fn covers(self, kind: FloatKind, wanted: u128, got: u128) -> bool {
        let (wanted, got) = (kind.to_f64(wanted), kind.to_f64(got));
        // Half the digits, and no fewer near zero, where cancellation magnifies any rounding.
        let digits = kind.precision().min(self.precision) / 2;
        let tolerance = wanted.abs().max(1.0) / f64::from(digits).exp2();
        (self.ignores_zero_signs && wanted == 0.0 && got == 0.0)
            || (self.ignores_rounding && wanted.is_finite() && (wanted - got).abs() <= tolerance)
    }
}

/// Counts the elements that agree, other than NaNs. Where `expected` is undefined, anything does.
pub(super) fn count_agreeing(
    expected: &Outputs,
    found: &Outputs,
    leeway: Leeway,
) -> Result<u64, Difference> {
    if expected.iter().count() != found.iter().count() {
        return Err(Difference::Signature);
    }
    zip(expected.iter(), found.iter())
        .enumerate()
        .map(|(at, (a, b))| count_in(at, a, b, leeway))
        .sum()
}

fn count_in(
    output: usize,
    expected: &Tensor,
    found: &Tensor,
    leeway: Leeway,
) -> Result<u64, Difference> {
    let ty = expected.scalar_type();
    if expected.shape() != found.shape() || ty != found.scalar_type() {
        return Err(Difference::Type { output, types: [expected.ty(), found.ty()] });
    }
    let [expected, found] = Tensor::without_common_repeats([expected, found]);
    let mut count = 0;
    for (position, (wanted, got)) in zip(0.., zip(expected.bits(), found.bits())) {
        let Some(bits) = wanted else { continue };
        let is_near = |got| ty.float().is_some_and(|kind| leeway.covers(kind, bits, got));
        if !got.is_some_and(|got| same_value(ty, bits, got) || is_near(got)) {
            let shape = expected.shape();
            let along =
                |dim: usize| position / shape[dim + 1..].iter().product::<i64>() % shape[dim];
            let values = [wanted, got].map(|bits| show_element(expected.element_type(), bits));
            return Err(Difference::Element {
                output,
                index: (0..shape.len()).map(along).collect(),
                values,
            });
        }
        count += u64::from(!ty.float().is_some_and(|kind| kind.is_nan(bits)));
    }
    Ok(count)
}
