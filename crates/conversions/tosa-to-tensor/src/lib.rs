//! Lowers TOSA data movement to the tensor dialect.
//!
//! ```
//! use shirr_ir::{ParseOptions, Registry, Source};
//! use shirr_tosa_lowering::{Coverage, run};
//!
//! let text = r#"
//!     %x = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
//!     %y = tosa.concat %x, %x {axis = 0 : i32} : (tensor<2xi8>, tensor<2xi8>) -> tensor<4xi8>
//! "#;
//! let registry = Registry::new(&[&shirr_tosa::DIALECT]);
//! let mut module = shirr_ir::parse(&registry, Source::new("", text), &ParseOptions::default())?;
//! let root = module.root();
//! run(&mut module, root, &[shirr_tosa_to_tensor::PATTERNS], Coverage::Partial)?;
//! assert!(module.walk(root).any(|op| module.is(op, &shirr_tensor::INSERT_SLICE)));
//! # Ok::<(), Box<shirr_ir::Diagnostic>>(())
//! ```

mod reshape;

use shirr_ir::{Result, Size, Sizes, Slice, Type, Value};
use shirr_scalar::ScalarOp::AddI;
use shirr_tosa::{CONCAT, PAD, RESHAPE, SLICE};
use shirr_tosa_lowering::{Lowering, Pattern, Scalar};
use smallvec::smallvec;

pub use reshape::reshape;

/// `tosa.concat`, `pad`, `reshape` and `slice`.
pub static PATTERNS: &[Pattern] = &[
    (&CONCAT, lower_concat),
    (&PAD, lower_pad),
    (&RESHAPE, |cx| {
        rearrange(cx, |cx, input, sizes| {
            let own = cx.sizes(input);
            reshape(cx, input, &own, sizes)
        })
    }),
    (&SLICE, |cx| {
        rearrange(cx, |cx, input, sizes| {
            let (offsets, own) = (cx.operand_sizes(1)?, cx.sizes(input));
            Ok(crop(cx, input, &own, Slice::contiguous(offsets, sizes.into())))
        })
    }),
];

/// Lowers an op whose result holds only elements of its first operand, so that a splat stays one.
/// `build` gets that operand and the sizes of the result.
pub fn rearrange(
    cx: &mut Lowering<'_>,
    build: impl FnOnce(&mut Lowering<'_>, Value, &[Size]) -> Result<Value>,
) -> Result<()> {
    let sizes = cx.result_sizes()?;
    let (shape, dynamic) = Size::split(&sizes);
    let result = match cx.splat(0) {
        Some(Scalar::Constant(element, bits)) if dynamic.is_empty() => {
            cx.share(Scalar::Constant(Type::tensor(&shape, element), bits))
        }
        _ => {
            let input = cx.operand(0)?;
            build(cx, input, &sizes)?
        }
    };
    cx.finish(&[result])
}

/// A box of `tensor`, whose extents are `sizes`.
pub fn crop(cx: &mut Lowering<'_>, tensor: Value, sizes: &[Size], slice: Slice) -> Value {
    if *slice.sizes == *sizes { tensor } else { shirr_tensor::extract_slice(cx, tensor, &slice) }
}

/// `tensor` with copies of `padding` around it. `amounts` has the counts before and after each axis.
pub fn pad(
    cx: &mut Lowering<'_>,
    tensor: Value,
    amounts: &[Size],
    padding: Scalar,
) -> Result<Value> {
    if amounts.iter().all(|&amount| amount == Size::Static(0)) {
        return Ok(tensor);
    }
    let (low, high): (Sizes, Sizes) =
        amounts.as_chunks().0.iter().map(|&[low, high]| (low, high)).unzip();
    let ty = shirr_tensor::padded_type(cx.ty(tensor), &Size::split(&low).0, &Size::split(&high).0);
    let ty = ty.filter(|ty| !ty.has_static_shape() || ty.element_count().is_some());
    let ty = ty.ok_or_else(|| cx.refuse("the padded size overflows"))?;
    let padding = cx.share(padding);
    Ok(shirr_tensor::pad_to(cx, ty, tensor, &low, &high, padding))
}

fn lower_pad(cx: &mut Lowering<'_>) -> Result<()> {
    cx.result_sizes()?;
    let (input, amounts, padding) = (cx.operand(0)?, cx.operand_sizes(1)?, cx.single(2)?);
    let padded = pad(cx, input, &amounts, padding)?;
    cx.finish(&[padded])
}

fn lower_concat(cx: &mut Lowering<'_>) -> Result<()> {
    let (sizes, count) = (cx.result_sizes()?, cx.operands(cx.op).len());
    if count == 1 {
        let input = cx.operand(0)?;
        return cx.finish(&[input]);
    }
    let (axis, element) = (shirr_tosa::axis(cx, cx.op), cx.result_element()?);
    let mut joined = cx.empty(&sizes, element);
    let mut offsets: Sizes = smallvec![Size::Static(0); sizes.len()];
    for index in 0..count {
        let input = cx.operand(index)?;
        let slice = Slice::contiguous(offsets.clone(), cx.sizes(input));
        joined = shirr_tensor::insert_slice(cx, input, joined, &slice);
        offsets[axis] = cx.size_op(AddI, offsets[axis], slice.sizes[axis])?;
    }
    cx.finish(&[joined])
}
