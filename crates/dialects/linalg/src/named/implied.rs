//! Whether a named op has the body that its name implies. The generic form can give it another.

use shirr_ir::{Block, Builder, Loc, Module, Op, Value};

use super::named;

pub(super) fn has_implied_body(module: &Module, op: Op) -> bool {
    let mut scratch = Module::new();
    let block = scratch.create_block(module.operands(op).iter().map(|&value| module.ty(value)));
    let operands = scratch.arguments(block).to_vec();
    let (inputs, outs) = operands.split_at(operands.len().saturating_sub(1));
    let b = &mut Builder::at_end(&mut scratch, block, Loc::UNKNOWN);
    let model = named(b, module.def(op), inputs, outs, module.attrs(op));
    let Some((actual, implied)) = module.body(op).zip(scratch.body(model)) else { return false };
    // An outline takes quadratic time, and only the implied body is known to be short.
    module.ops(actual).count() == scratch.ops(implied).count()
        && outline(module, actual) == outline(&scratch, implied)
}

/// The ops of `block`, with each operand as its position among the block's values.
fn outline(module: &Module, block: Block) -> Vec<impl PartialEq + use<>> {
    let mut values: Vec<Value> = module.arguments(block).to_vec();
    let describe = |op| {
        let position = |operand| values.iter().position(|value| value == operand);
        let operands: Vec<_> = module.operands(op).iter().map(position).collect();
        let types: Vec<_> = module.results(op).map(|result| module.ty(result)).collect();
        values.extend(module.results(op));
        (module.def(op), module.attrs(op), operands, types)
    };
    module.ops(block).map(describe).collect()
}
