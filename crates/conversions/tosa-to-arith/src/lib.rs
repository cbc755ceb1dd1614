//! Lowers TOSA constants and scaling to arith.
//!
//! ```
//! use shirr_ir::{ParseOptions, Registry, Source};
//! use shirr_tosa_lowering::{Coverage, run};
//!
//! let text = r#"
//!     %x = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
//!     %y = tosa.abs %x : (tensor<2xi8>) -> tensor<2xi8>
//! "#;
//! let registry = Registry::new(&[&shirr_tosa::DIALECT]);
//! let mut module = shirr_ir::parse(&registry, Source::new("", text), &ParseOptions::default())?;
//! let root = module.root();
//! run(&mut module, root, &[shirr_tosa_to_arith::CONSTANTS], Coverage::Partial)?;
//! assert!(module.walk(root).any(|op| module.is(op, &shirr_arith::CONSTANT)));
//! # Ok::<(), Box<shirr_ir::Diagnostic>>(())
//! ```

mod scale;

use shirr_ir::{Attr, AttrData, Result};
use shirr_tosa_lowering::{Lowering, Pattern};

pub use scale::{APPLY_SCALE, APPLY_SCALE_IN_32_BITS, rounds_twice, scale};

/// `tosa.const`.
pub static CONSTANTS: &[Pattern] = &[(&shirr_tosa::CONST, lower_const)];

/// The same elements under a signless type. The data is not touched.
fn signless(attr: Attr) -> Attr {
    if !attr.ty().is_some_and(|ty| ty.element().is_unsigned()) {
        return attr;
    }
    let mut data = attr.data().clone();
    match &mut data {
        AttrData::Dense { ty, .. } | AttrData::Resource { ty, .. } => *ty = ty.signless(),
        AttrData::Sparse { ty, values, .. } => (*ty, *values) = (ty.signless(), signless(*values)),
        _ => {}
    }
    Attr::new(data)
}

fn lower_const(cx: &mut Lowering<'_>) -> Result<()> {
    cx.result_element()?;
    let values = cx.attr(cx.op, "values").expect("a constant has values");
    let constant = shirr_arith::constant(cx, signless(values));
    cx.disposable_value(constant);
    cx.finish(&[constant])
}
