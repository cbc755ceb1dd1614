//! Conversions to and within Linalg.

use super::Pass;

pub(super) static PASSES: &[Pass] = &[
    Pass {
        name: "convert-elementwise-to-linalg",
        aliases: &[],
        summary: "Turn elementwise ops on ranked tensors into linalg.generic",
        options: &[],
        run: |module, root, _| shirr_elementwise_to_linalg::run(module, root),
    },
    Pass {
        name: "linalg-generalize-named-ops",
        aliases: &[],
        summary: "Turn named Linalg ops into linalg.generic",
        options: &[],
        run: |module, root, _| shirr_generalize::run(module, root),
    },
    Pass {
        name: "decompose",
        aliases: &[],
        summary: "Rewrite pack, unpack, softmax, sort and scatter as ops that stock MLIR can bufferize",
        options: &[],
        run: |module, root, _| shirr_decompose::run(module, root),
    },
];
