//! TOSA from before 1.0: the one form that is still read, and an explanation for the others.

use shirr_ir::{
    Attr, AttrData, AttrForm, Diagnostic, Dict, FloatKind, Name, Op, OpState, Parser, Printer,
    Result, Spelling, Type,
};

use crate::types::float_kind;
use crate::{clamp_bounds, is_unsigned};

macro_rules! advice {
    ($change:literal) => {
        concat!(
            "this is pre-1.0 TOSA (",
            $change,
            "); export the model again with a front end built on LLVM 22 or later"
        )
    };
}

pub(crate) const RETIRED: &[(&str, &str)] = &[
    ("tosa.fully_connected", advice!("the op is now a 1x1 'tosa.conv2d'")),
    ("tosa.div", advice!("the op is now 'tosa.intdiv'")),
    ("tosa.int_div", advice!("the op is now 'tosa.intdiv'")),
    ("tosa.reluN", advice!("the op is now 'tosa.clamp'")),
    ("tosa.reduce_prod", advice!("the op is now 'tosa.reduce_product'")),
    ("tosa.variable.read", advice!("the op is now 'tosa.variable_read'")),
    ("tosa.variable.write", advice!("the op is now 'tosa.variable_write'")),
];

/// What marks an op as older than 1.0, if anything does.
fn outdated(parser: &Parser<'_>, state: &OpState) -> Option<&'static str> {
    let attr = |name| {
        let added = state.attrs.iter().find(|entry| entry.0.as_str() == name);
        added.map(|entry| entry.1).or_else(|| state.base_attrs.get(name))
    };
    let is_string_mode = state.def.attrs.iter().any(|def| {
        matches!(def.constraint.form, AttrForm::Case(_))
            && attr(def.name).and_then(Attr::as_str).is_some()
    });
    let name = state.def.name.strip_prefix("tosa.")?;
    Some(match (name, state.operands.as_slice()) {
        ("const" | "const_shape", []) if attr("values").is_none() && attr("value").is_some() => {
            advice!("'value' is now 'values'")
        }
        ("reshape" | "slice" | "tile" | "resize", [_]) => {
            advice!("its sizes are now '!tosa.shape' operands")
        }
        ("pad" | "tile", &[_, sizes, ..]) if parser.module.ty(sizes).is_tensor() => {
            advice!("its sizes are now a '!tosa.shape' operand")
        }
        ("pad", [_, _]) => advice!("the padding value is now required"),
        ("transpose", [_, _]) => advice!("'perms' is now an attribute"),
        ("mul", [_, _]) => advice!("the shift is now an operand"),
        ("rescale", [_] | [_, _, _]) => {
            advice!("the multiplier, shift and zero points are now operands")
        }
        ("conv2d" | "conv3d" | "depthwise_conv2d" | "transpose_conv2d", [_, _, _])
        | ("matmul", [_, _])
        | ("avg_pool2d" | "negate", [_]) => advice!("zero points are now operands"),
        _ if is_string_mode => advice!("modes are now written without quotes"),
        _ => return None,
    })
}

/// Refuses an op in one of its older forms, before the verifier can report a mere symptom.
pub(crate) fn refuse_outdated(parser: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    match outdated(parser, state) {
        Some(advice) => Err(Diagnostic::new(
            parser.op_loc(),
            format_args!("cannot read '{}': {advice}", state.def.name),
        )),
        None => Ok(()),
    }
}

const INT_BOUNDS: [&str; 2] = ["min_int", "max_int"];
const FLOAT_BOUNDS: [&str; 2] = ["min_fp", "max_fp"];

/// A bound of any width as a bound of type `to`, saturated.
fn convert_bound(bound: Attr, to: Type) -> Option<Attr> {
    match *bound.data() {
        AttrData::Float { ty, bits } => {
            let value = float_kind(ty)?.to_f64(bits);
            Some(Attr::from_bits(to, float_kind(to)?.from_f64(value)))
        }
        AttrData::Int { value, .. } if to.is_int() => {
            let width = to.width().filter(|width| (1..=64).contains(width))?;
            let least = if is_unsigned(to) { 0 } else { -1 << (width - 1) };
            Some(Attr::int(to, value.clamp(least, least + (1 << width) - 1)))
        }
        _ => None,
    }
}

/// Gives a clamp with `min_int` and `min_fp` the bounds of 1.0, which have its element type.
pub(crate) fn upgrade_clamp(parser: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    refuse_outdated(parser, state)?;
    let attrs = state.dict();
    let (None, Some(&result)) = (attrs.get("min_val"), state.result_types.first()) else {
        return Ok(());
    };
    let element = crate::types::stored(result);
    let names = if element.is_float() { FLOAT_BOUNDS } else { INT_BOUNDS };
    if let [Some(min), Some(max)] = names.map(|name| convert_bound(attrs.get(name)?, element)) {
        let others = INT_BOUNDS.iter().chain(&FLOAT_BOUNDS).fold(attrs, |a, name| a.without(name));
        state.base_attrs = others.with("min_val", min).with("max_val", max);
        state.attrs.clear();
        state.spelling = Some(Spelling::Legacy);
    }
    Ok(())
}

/// The attributes of a clamp in the older form, if that can hold its bounds.
fn older_clamp_attrs(printer: &Printer<'_>, op: Op) -> Option<Dict> {
    let module = printer.module;
    if printer.spelling(op) != Spelling::Legacy || crate::ignores_nan(module, op) {
        return None;
    }
    let bounds = clamp_bounds(module, op);
    let older = |names: [&str; 2], ty: Type| {
        // Both pairs are required, and the one of the other kind is never read.
        let values = bounds.map(|bound| convert_bound(bound, ty).unwrap_or(Attr::from_bits(ty, 0)));
        names.map(Name::new).into_iter().zip(values)
    };
    let others = module.discardable_attrs(op).entries().iter().copied();
    let ints = older(INT_BOUNDS, Type::int(64));
    Some(Dict::new(others.chain(ints).chain(older(FLOAT_BOUNDS, Type::float(FloatKind::F32)))))
}

/// Prints a clamp that was read with `min_int` in the same way, and says whether it did.
pub(crate) fn print_older_clamp(printer: &mut Printer<'_>, op: Op) -> bool {
    let Some(attrs) = older_clamp_attrs(printer, op) else { return false };
    let operands = printer.module.operands(op);
    printer.str(" ").values(operands).optional_dict(attrs.entries().iter().copied());
    printer.str(" : ").functional_type(op);
    true
}
