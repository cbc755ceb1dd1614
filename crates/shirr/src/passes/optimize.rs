//! The optimiser, whole and by rule family.

use shirr_ir::{Module, Op, Result};
use shirr_rewrite::Phases;

use super::{Pass, PassContext};

pub(super) static PASSES: &[Pass] = &[
    Pass {
        name: "optimize",
        aliases: &[],
        summary: "Lower to Linalg, legalise types, then pick the cheapest layouts and fusions",
        options: &[],
        run: optimize,
    },
    Pass {
        name: "propagate-layouts",
        aliases: &["test-linalg-data-layout-propagation"],
        summary: "Move, merge and cancel packs, unpacks and transposes, where that is cheaper",
        options: &[],
        run: |module, root, context| {
            context.optimizer.run(module, root, Phases::Layouts);
            Ok(())
        },
    },
    Pass {
        name: "fuse",
        aliases: &["linalg-fuse-elementwise-ops"],
        summary: "Fuse elementwise ops, where the cost model says that it pays",
        options: &[],
        run: |module, root, context| {
            context.optimizer.run(module, root, Phases::Fusion);
            Ok(())
        },
    },
];

fn optimize(module: &mut Module, root: Op, context: &mut PassContext<'_>) -> Result<()> {
    super::tosa::lower(module, root)?;
    shirr_elementwise_to_linalg::run(module, root)?;
    context.optimizer.legalize(module, root)?;
    context.optimizer.run(module, root, Phases::All);
    if context.optimizer.target().is_some() {
        shirr_decompose::run(module, root)?;
        shirr_rewrite::target::copy_in_loops(module, root);
    }
    Ok(())
}
