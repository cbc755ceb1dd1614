//! The TOSA lowerings.

use shirr_ir::{Module, Op, Result};
use shirr_tosa_lowering::Coverage::{Complete, Partial};
use shirr_tosa_lowering::run;
use shirr_tosa_to_arith::{APPLY_SCALE, APPLY_SCALE_IN_32_BITS, CONSTANTS};
use shirr_tosa_to_linalg::{GENERIC, HWCF_CONVOLUTION, NAMED};

use super::{Pass, PassOption};

const fn switch(name: &'static str) -> PassOption {
    PassOption { name, values: &["false", "true"] }
}

const PREFER_HWCF: PassOption = switch("prefer-conv2d-kernel-layout-hwcf");
const INCLUDE_APPLY_SCALE: PassOption = switch("include-apply-rescale");
const USE_32_BITS: PassOption = switch("use-32-bit");

/// Lowers all the TOSA ops inside `root`.
pub(super) fn lower(module: &mut Module, root: Op) -> Result<()> {
    let others =
        [CONSTANTS, APPLY_SCALE, shirr_tosa_to_tensor::PATTERNS, shirr_tosa_to_scf::PATTERNS];
    run(module, root, &[GENERIC, NAMED, &others].concat(), Complete)
}

pub(super) static PASSES: &[Pass] = &[
    Pass {
        name: "lower-tosa",
        aliases: &["tosa-to-linalg-pipeline"],
        summary: "Lower all of TOSA to the linalg, tensor, arith, math and scf dialects",
        options: &[],
        run: |module, root, _| lower(module, root),
    },
    Pass {
        name: "tosa-to-linalg",
        aliases: &[],
        summary: "Lower TOSA's elementwise ops, reductions and gathers to linalg.generic",
        // This pass neither decomposes nor folds TOSA ops.
        options: &[
            switch("disable-tosa-decompositions"),
            PassOption { name: "aggressive-reduce-constant", values: &["false"] },
        ],
        run: |module, root, _| run(module, root, GENERIC, Partial),
    },
    Pass {
        name: "tosa-to-linalg-named",
        aliases: &[],
        summary: "Lower TOSA's convolutions, matrix products, pools and transposes to linalg",
        options: &[PREFER_HWCF],
        run: |module, root, context| {
            let overrides = if context.is_set(PREFER_HWCF.name) { HWCF_CONVOLUTION } else { &[] };
            run(module, root, &[NAMED, &[overrides]].concat(), Partial)
        },
    },
    Pass {
        name: "tosa-to-arith",
        aliases: &[],
        summary: "Lower tosa.const, and on request tosa.apply_scale, to arith",
        options: &[INCLUDE_APPLY_SCALE, USE_32_BITS],
        run: |module, root, context| {
            let scaling = match [INCLUDE_APPLY_SCALE, USE_32_BITS]
                .map(|option| context.is_set(option.name))
            {
                [false, _] => &[],
                [true, false] => APPLY_SCALE,
                [true, true] => APPLY_SCALE_IN_32_BITS,
            };
            run(module, root, &[CONSTANTS, scaling], Partial)
        },
    },
    Pass {
        name: "tosa-to-tensor",
        aliases: &[],
        summary: "Lower tosa.concat, pad, reshape and slice to the tensor dialect",
        options: &[],
        run: |module, root, _| run(module, root, &[shirr_tosa_to_tensor::PATTERNS], Partial),
    },
    Pass {
        name: "tosa-to-scf",
        aliases: &[],
        summary: "Lower tosa.cond_if, while_loop and scatter to scf",
        options: &[],
        run: |module, root, _| run(module, root, &[shirr_tosa_to_scf::PATTERNS], Partial),
    },
];
