//! Ops on micro-scaled data, in which each block along the last axis shares one scale.

use shirr_ir::{
    DYNAMIC, Module, Names, Op, OpDef, Result, Shape, Type, ensure, extents_agree, ops,
    shapes_agree,
};

use super::PLAIN;
use crate::attrs::BLOCK_SIZE;
use crate::checks::{join, keeps_element, known_extent, may_have_shape, signature};
use crate::types::{ARRAY, BLOCK_DATA, BLOCK_DATA_3, BLOCK_SCALES, BLOCK_SCALES_3, RANK_3};

const BLOCK_SCALED: OpDef =
    OpDef { attrs: &[BLOCK_SIZE], syntax: syntax!(enums: (case block_size)), ..PLAIN };

ops! {
    pub(super) static BLOCK_SCALED_OPS;

    /// The products of block-scaled matrices, the second of each pair transposed.
    MatmulTBlockScaled MATMUL_T_BLOCK_SCALED "tosa.matmul_t_block_scaled" (
        a_data: one BLOCK_DATA_3, a_scale: one BLOCK_SCALES_3,
        b_data: one BLOCK_DATA_3, b_scale: one BLOCK_SCALES_3,
    ) -> (output_data: one RANK_3) { verify: verify_matmul, ..BLOCK_SCALED }

    /// Multiplies block-scaled data by its scales.
    CastFromBlockScaled CAST_FROM_BLOCK_SCALED "tosa.cast_from_block_scaled"
    (input_data: one BLOCK_DATA, input_scale: one BLOCK_SCALES) -> (output_data: one ARRAY) {
        verify: |module, op| {
            let ([data, scales], output) = signature(module, op);
            verify_same_data(module, op, data, output)?;
            verify_scales(module, op, "input", data, scales)
        },
        ..BLOCK_SCALED
    }

    /// Splits a tensor into block-scaled data and its scales.
    CastToBlockScaled CAST_TO_BLOCK_SCALED "tosa.cast_to_block_scaled"
    (input_data: one ARRAY) -> (output_data: one BLOCK_DATA, output_scale: one BLOCK_SCALES) {
        result_names: Names::With(|_, _, index, name| name.push_str(["output_data", "output_scale"][index])),
        verify: |module, op| {
            let ([input], data) = signature(module, op);
            verify_same_data(module, op, input, data)?;
            verify_scales(module, op, "output", data, module.ty(module.results(op).get(1)))
        },
        ..BLOCK_SCALED
    }
}

fn verify_same_data(module: &Module, op: Op, input: Type, output: Type) -> Result<()> {
    ensure!(
        module,
        op,
        shapes_agree(input, output),
        "require compatible shapes for input_data ('{input}') and output_data ('{output}')"
    );
    Ok(())
}

/// Checks that `scales` has one element for each block of `data`.
fn verify_scales(module: &Module, op: Op, side: &str, data: Type, scales: Type) -> Result<()> {
    let block = module.attr(op, BLOCK_SIZE.name).and_then(|size| size.as_case());
    let block = i64::from(block.expect("the op has a block size"));
    let mut shape = Shape::from(data.shape());
    let Some(last) = shape.last_mut() else { return Ok(()) };
    if *last != DYNAMIC {
        ensure!(
            module,
            op,
            *last % block == 0,
            "expect last dimension of {side}_data ({last}) to be divisible by block_size ({block})"
        );
        *last /= block;
    }
    ensure!(
        module,
        op,
        may_have_shape(scales, &shape),
        "expect {side}_scale ('{scales}') to have the shape {}, with one scale for each block",
        join(&shape, "x")
    );
    Ok(())
}

fn verify_matmul(module: &Module, op: Op) -> Result<()> {
    let ([a, a_scales, b, b_scales], output) = signature(module, op);
    keeps_element(module, op, a, b)?;
    verify_scales(module, op, "a", a, a_scales)?;
    verify_scales(module, op, "b", b, b_scales)?;
    let size = |data, scales, axis| {
        known_extent(data, axis).or(known_extent(scales, axis)).unwrap_or(DYNAMIC)
    };
    let (n, d) = (size(a, a_scales, 0), size(b, b_scales, 0));
    ensure!(
        module,
        op,
        d == 1 || extents_agree(n, d),
        "expect B matrix batch size to be broadcast compatible with A, got D={d} vs N={n}"
    );
    let (from_a, from_b) = (size(a, a, 2), size(b, b, 2));
    let contracts = extents_agree(from_a, from_b);
    ensure!(
        module,
        op,
        contracts,
        "expected channels of b_data to match size {from_a}, got {from_b}"
    );
    let shape = [n, size(a, a_scales, 1), size(b, b_scales, 1)];
    ensure!(
        module,
        op,
        may_have_shape(output, &shape),
        "expected output shape {} to be compatible with expected output shape {}",
        join(output.shape(), ", "),
        join(&shape, ", ")
    );
    Ok(())
}
