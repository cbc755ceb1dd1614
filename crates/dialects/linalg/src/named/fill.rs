//! Named ops that fill their destination.

use shirr_ir::{Builder, Dict, FloatKind, Module, Op, Result, Type, Value, ensure};

use super::elementwise::POINTWISE;
use super::window::{BY_NOTATION, MEMOIZING, Notation};
use super::{Body, NAMED, named, named_ops};
use crate::destination::is_indexed;
use crate::functions::{ADD, Cast, MUL, SUB, constant};
use crate::index;

named_ops! { OPS:
    FILL "fill" "Sets every element to one scalar.", [POINTWISE, Body::Identity] {
        verify: verify_fill,
        ..NAMED
    }

    FILL_RNG_2D "fill_rng_2d" "Fills a matrix with seeded pseudo-random numbers in a range.",
    [BY_NOTATION, Notation("mn: _ _ _ mn"), Body::Random] { ..MEMOIZING }
}

/// Builds a `linalg.fill` of a tensor.
pub fn fill(b: &mut Builder<'_>, scalar: Value, dest: Value) -> Value {
    let op = named(b, &FILL, &[scalar], &[dest], Dict::default());
    b.result(op)
}

fn verify_fill(module: &Module, op: Op) -> Result<()> {
    let (&[value], &[dest]) = (module.operand_group(op, 0), module.operand_group(op, 1)) else {
        return Err(module.error(op, "expected op with 1 input and 1 output"));
    };
    let (found, expected) = (module.ty(value), module.ty(dest).element());
    ensure!(module, op, !is_indexed(found), "expected op with scalar input");
    ensure!(
        module,
        op,
        found == expected,
        "expected fill value type ('{found}') to match output element type ('{expected}')"
    );
    Ok(())
}

/// Two steps of a linear congruential generator, one for each index, scaled into the range.
pub(super) fn random(b: &mut Builder<'_>, inputs: &[Value], ty: Type) -> Option<Value> {
    let &[min, max, seed] = inputs else { return None };
    let (word, double) = (Type::int(32), Type::float(FloatKind::F64));
    let integer = |b: &mut Builder<'_>, text, ty| {
        let value = constant(b, Type::int(64), text)?;
        Some(Cast::Signed.apply(b, value, ty))
    };
    let offset = integer(b, "2147483647", double)?;
    let [column, row] = [1, 0].map(|dim| {
        let position = index(b, dim);
        Cast::Signed.apply(b, position, word)
    });
    let mut state = seed;
    for position in [row, column] {
        state = ADD.apply(b, &[position, state])?;
        for (function, operand) in [(MUL, "1103515245"), (ADD, "12345")] {
            let operand = integer(b, operand, word)?;
            state = function.apply(b, &[state, operand])?;
        }
    }
    let state = Cast::Signed.apply(b, state, double);
    let unsigned = ADD.apply(b, &[offset, state])?;
    let range = SUB.apply(b, &[max, min])?;
    let unit = constant(b, double, "2.3283064e-10")?;
    let scale = MUL.apply(b, &[range, unit])?;
    let scaled = MUL.apply(b, &[unsigned, scale])?;
    let value = ADD.apply(b, &[scaled, min])?;
    Some(Cast::Signed.apply(b, value, ty))
}
