//! The driver that the TOSA lowerings share.
//!
//! [`run`] visits each TOSA op once, in the order of the text. Lowered code has signless types with
//! the shapes that inference gives. Where those differ from an op's declared types, casts bridge the
//! gap; the next lowering looks through them, so they survive only at the edge of the TOSA code.
//!
//! ```
//! use shirr_ir::{ParseOptions, Registry, Source};
//! use shirr_tosa_lowering::{Coverage, Pattern, run};
//!
//! static FORWARD: &[Pattern] = &[(&shirr_tosa::IDENTITY, |cx| {
//!     let input = cx.operand(0)?;
//!     cx.finish(&[input])
//! })];
//!
//! let text = r#"
//!     %x = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
//!     %y = tosa.identity %x : (tensor<2xi8>) -> tensor<2xi8>
//! "#;
//! let registry = Registry::new(&[&shirr_tosa::DIALECT]);
//! let mut module = shirr_ir::parse(&registry, Source::new("", text), &ParseOptions::default())?;
//! let root = module.root();
//! run(&mut module, root, &[FORWARD], Coverage::Partial)?;
//! assert!(!module.walk(root).any(|op| module.is(op, &shirr_tosa::IDENTITY)));
//! # Ok::<(), Box<shirr_ir::Diagnostic>>(())
//! ```

mod bridges;
mod context;
mod operands;
mod scalar;
mod sizes;

use rustc_hash::FxHashMap;
use shirr_ir::{Module, Op, OpDef, Result};
use shirr_tosa::{CUSTOM, VARIABLE, VARIABLE_READ, VARIABLE_WRITE};

pub use context::Lowering;
pub use scalar::{Arithmetic, Scalar};

/// A kind of op, and the function that replaces one.
pub type Pattern = (&'static OpDef, fn(&mut Lowering<'_>) -> Result<()>);

/// What becomes of the TOSA ops that have no pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// They stay.
    Partial,
    /// They are errors.
    Complete,
}

fn gives_shape(def: &OpDef) -> bool {
    def.results.first().is_some_and(|port| (port.constraint.accepts)(shirr_tosa::shape_type(0)))
}

/// What the driver does with a kind of op.
#[derive(Clone, Copy)]
enum Action {
    Lower(fn(&mut Lowering<'_>) -> Result<()>),
    EvaluateShape,
    Keep,
}

/// Lowers the TOSA ops inside `root`. Of two patterns for one kind of op, the later is used.
pub fn run(
    module: &mut Module,
    root: Op,
    patterns: &[&[Pattern]],
    coverage: Coverage,
) -> Result<()> {
    let _span = tracing::debug_span!("lower TOSA").entered();
    let defs = shirr_tosa::DIALECT.ops.iter().flat_map(|family| *family);
    let defaults =
        defs.map(|&def| (def, if gives_shape(def) { Action::EvaluateShape } else { Action::Keep }));
    let lowered =
        patterns.iter().flat_map(|list| *list).map(|&(def, lower)| (def, Action::Lower(lower)));
    let actions: FxHashMap<*const OpDef, Action> =
        defaults.chain(lowered).map(|(def, action)| (def as _, action)).collect();
    let action_of = |op| Some((op, *actions.get(&std::ptr::from_ref(module.def(op)))?));
    let work: Vec<(Op, Action)> = module.walk(root).filter_map(action_of).collect();
    let Some(&(first, _)) = work.first() else { return Ok(()) };

    let mut cx = Lowering::new(module, first);
    for &(op, action) in &work {
        cx.visit(op);
        let def = cx.def(op);
        match action {
            Action::Lower(lower) => {
                tracing::trace!(op = def.name, "lowering");
                lower(&mut cx)?;
            }
            Action::EvaluateShape => cx.evaluate_shape(),
            Action::Keep if coverage == Coverage::Complete => return Err(cx.refuse(excuse(def))),
            Action::Keep => {}
        }
    }
    cx.sweep();
    let left = work.iter().find(|&&(op, _)| module.parent_block(op).is_some());
    match left.filter(|_| coverage == Coverage::Complete) {
        Some(&(op, _)) => {
            Err(module.error(op, "cannot be lowered: an op outside TOSA uses its shape"))
        }
        None => Ok(()),
    }
}

/// Why an op has no lowering, and what to do about it.
fn excuse(def: &OpDef) -> &'static str {
    if *def == CUSTOM {
        "only its own back end knows what it computes; replace it with TOSA operators or a call"
    } else if [&VARIABLE, &VARIABLE_READ, &VARIABLE_WRITE].contains(&def) {
        "variables keep state between calls; pass the state as an argument and return it instead"
    } else {
        "it is not part of TOSA 1.0"
    }
}
