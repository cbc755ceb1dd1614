//! Scalar rules, folding and dead code.

use shirr_rewrite::simplify::simplify;

use super::Pass;

pub(super) static PASSES: &[Pass] = &[Pass {
    name: "simplify",
    aliases: &["canonicalize", "cse", "tosa-layerwise-constant-fold"],
    summary: "Apply the scalar rules, fold constants, merge equal ops and remove dead code",
    options: &[],
    run: |module, root, context| {
        simplify(module, root, &mut context.optimizer.simplifier);
        Ok(())
    },
}];
