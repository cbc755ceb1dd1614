//! Storage-type legalisation.

use shirr_rewrite::report::Journal;
use shirr_rewrite::types::{Options, legalize};

use super::Pass;

pub(super) static PASSES: &[Pass] = &[
    Pass {
        name: "legalize-types",
        aliases: &[],
        summary: "Store tensors of i1 and other odd widths in whole bytes",
        options: &[],
        run: |module, root, _| legalize(module, root, Options::default(), &mut Journal::default()),
    },
    Pass {
        name: "iree-codegen-type-propagation",
        aliases: &[],
        summary: "Legalise types, trusting that a truncated dispatch load is zero-extended",
        options: &[],
        run: |module, root, _| {
            let options = Options { loads_are_extended: true, ..Options::default() };
            legalize(module, root, options, &mut Journal::default())
        },
    },
];
