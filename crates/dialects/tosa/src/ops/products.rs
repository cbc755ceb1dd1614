//! Matrix products and Fourier transforms, on batches of matrices.

use shirr_ir::{Module, Names, Op, OpDef, Result, ensure, extents_agree, ops, shapes_agree};
use shirr_scalar::ScalarOp::{AddI, DivSI};
use smallvec::smallvec;

use super::PLAIN;
use crate::attrs::{LOCAL_BOUND, boolean};
use crate::checks::{self, one_element_type, one_shape, signature};
use crate::infer::{Inference, Inferred, ShapeRule, on_types, require};
use crate::types::{RANK_3, ZERO_POINT, quantized_storage, stored};

const TRANSFORM: OpDef = OpDef {
    result_names: Names::With(|_, _, index, name| {
        name.push_str(["output_real", "output_imag"][index])
    }),
    interfaces: &[&ShapeRule(infer_transform)],
    ..PLAIN
};

ops! {
    pub(super) static PRODUCT_OPS;

    /// The products of pairs of matrices.
    MatMul MATMUL "tosa.matmul"
    (a: one RANK_3, b: one RANK_3, a_zp: one ZERO_POINT, b_zp: one ZERO_POINT) -> (output: one RANK_3) {
        verify: verify_matmul,
        interfaces: &[&ShapeRule(infer_matmul)],
        ..PLAIN
    }

    /// The two-dimensional discrete Fourier transform, or its unscaled inverse.
    Fft2d FFT2D "tosa.fft2d" (input_real: one RANK_3, input_imag: one RANK_3)
    -> (output_real: one RANK_3, output_imag: one RANK_3) {
        attrs: &[boolean("inverse"), LOCAL_BOUND],
        syntax: syntax!(inverse, local_bound),
        verify: |module, op| one_shape(module, op).and_then(|()| verify_transform(module, op)),
        ..TRANSFORM
    }

    /// The half of a real input's Fourier transform that symmetry does not repeat.
    Rfft2d RFFT2D "tosa.rfft2d" (input_real: one RANK_3)
    -> (output_real: one RANK_3, output_imag: one RANK_3) {
        attrs: &[LOCAL_BOUND],
        syntax: syntax!(local_bound),
        verify: verify_transform,
        ..TRANSFORM
    }
}

fn infer_matmul(inference: &mut Inference<'_>) -> Inferred {
    let (a, b) = (inference.operand_of_rank(0, 3)?, inference.operand_of_rank(1, 3)?);
    inference.same("the contracted dimension", a[2], b[1])?;
    Ok(smallvec![inference.same("the batch", a[0], b[0])?, a[1], b[2]])
}

fn verify_matmul(module: &Module, op: Op) -> Result<()> {
    let ([a, b], _) = signature(module, op);
    let (x, y) = (a.element(), b.element());
    match (quantized_storage(x), quantized_storage(y)) {
        (None, None) => {}
        (Some(first), Some(second)) => ensure!(
            module,
            op,
            first.width() == second.width(),
            "expect quantized operands to have same widths, got '{first}' and '{second}'"
        ),
        _ => {
            let fault = "expect operands to be both quantized or both not quantized";
            return Err(module.error(op, format_args!("{fault}, got '{x}' and '{y}'")));
        }
    }
    for (index, name, ty) in [(2, "a", a), (3, "b", b)] {
        let (expected, found) = (stored(ty), stored(module.ty(module.operands(op)[index])));
        ensure!(
            module,
            op,
            expected == found,
            "expect input {name} and {name}_zp have the same element type, got '{expected}' and \
             '{found}'"
        );
        checks::zero_point(module, op, index, name, ty)?;
    }
    Ok(())
}

fn infer_transform(inference: &mut Inference<'_>) -> Inferred {
    let mut extents = inference.operand_of_rank(0, 3)?;
    let is_complex = inference.operand_count() == 2;
    if is_complex {
        for (extent, other) in extents.iter_mut().zip(inference.operand_of_rank(1, 3)?) {
            *extent = inference.same("the real and imaginary parts", *extent, other)?;
        }
    }
    for (name, extent) in [("height", extents[1]), ("width", extents[2])] {
        let size = extent.known().unwrap_or(1);
        require!(
            inference,
            size.count_ones() == 1,
            "expected {name} to be a power of two, got {size}"
        );
    }
    if !is_complex {
        let half = inference.apply(DivSI, extents[2], 2)?;
        extents[2] = inference.apply(AddI, half, 1)?;
    }
    Ok(extents)
}

fn verify_transform(module: &Module, op: Op) -> Result<()> {
    one_element_type(module, op)?;
    let [real, imag] = [0, 1].map(|index| module.ty(module.results(op).get(index)));
    ensure!(module, op, real.element().is_float(), "requires a floating point type");
    let are_alike = shapes_agree(real, imag);
    ensure!(module, op, are_alike, "expected output shapes to match, got '{real}', '{imag}'");
    let inferred = on_types(module, op, infer_transform)?.unwrap_or_default();
    let (Some(declared), &[batch, height, width]) = (real.ranked_shape(), &inferred[..]) else {
        return Ok(());
    };
    ensure!(
        module,
        op,
        extents_agree(declared[0], batch) && extents_agree(declared[1], height),
        "expected batch and height dimensions of input/output to match, got input='{}' \
         output='{real}'",
        module.ty(module.operands(op)[0])
    );
    ensure!(
        module,
        op,
        extents_agree(declared[2], width),
        "expected output width to be equal to input_width / 2 + 1, got {}",
        declared[2]
    );
    Ok(())
}
