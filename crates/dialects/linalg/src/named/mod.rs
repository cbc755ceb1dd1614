//! Named ops: structured ops whose maps and body follow from their name.
//!
//! Each is a row of a table in one of this module's families, and all share the syntax here.

pub(crate) mod contraction;
pub(crate) mod elementwise;
pub(crate) mod fill;
mod implied;
pub(crate) mod window;

use shirr_ir::constraints::{ANY, RANKED_TENSOR, SHAPED};
use shirr_ir::{
    Attr, AttrConstraint, AttrDef, AttrForm, Builder, Diagnostic, Dict, Op, OpDef, OpState, Parser,
    Port, Printer, Region, Result, Syntax, Value,
};

pub use contraction::*;
pub use elementwise::*;
pub use fill::*;
pub use window::*;

use crate::destination::{parse_ins_outs, print_ins_outs, print_results, result_types};
use crate::functions::{self, Cast, FUNCTIONS, Function, TYPE_FN};
use crate::indexing::INDEXING_MAPS;
use crate::structured::STRUCTURED;
use crate::{element_types, yield_values};

/// Where MLIR caches a named op's maps. Only the generic form shows it.
pub const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// The interface of named ops: what their body computes from the operands' elements.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Body {
    /// The input.
    Identity,
    /// The input, cast to the destination's type.
    Convert,
    /// A function of the inputs.
    Apply(Function),
    /// The function that the `kind` attribute names.
    ApplyKind,
    /// `out + a * b`, in the destination's type.
    MultiplyAdd,
    /// `out + (a - a_zero) * (b - b_zero)`, in the destination's type.
    Quantized,
    /// `function(out, a)`; the second input only gives the window's extents.
    Pool(Function, Cast),
    /// A pseudo-random number from a minimum, a maximum, a seed and the position.
    Random,
}

impl Body {
    /// The body of the op that `state` describes.
    fn of(state: &OpState) -> Self {
        let body = *state.def.interface::<Self>().expect("the op is a named one");
        let kind = || FUNCTIONS.get(state.get_attr(KIND)?.as_case()? as usize).copied();
        if body == Self::ApplyKind { kind().map_or(body, Self::Apply) } else { body }
    }

    fn operands(self) -> usize {
        match self {
            Self::Identity | Self::Convert | Self::ApplyKind => 2,
            Self::Apply(function) => function.arity() + 1,
            Self::MultiplyAdd | Self::Pool(..) => 3,
            Self::Random => 4,
            Self::Quantized => 5,
        }
    }

    /// Builds the yielded value, unless a function is not defined on the elements' types.
    fn build(self, b: &mut Builder<'_>, elements: &[Value], cast: Cast) -> Option<Value> {
        let (&out, inputs) = elements.split_last()?;
        let ty = b.ty(out);
        let factor = |b: &mut Builder<'_>, position: usize| {
            let value = cast.apply(b, inputs[position], ty);
            let Some(&zero) = inputs.get(position + 2) else { return Some(value) };
            let zero = cast.apply(b, zero, ty);
            functions::SUB.apply(b, &[value, zero])
        };
        match self {
            Self::Identity => Some(inputs[0]),
            Self::Convert => Some(cast.apply(b, inputs[0], ty)),
            Self::Apply(function) => function.apply(b, inputs),
            Self::ApplyKind => None,
            Self::MultiplyAdd | Self::Quantized => {
                let factors = [factor(b, 0)?, factor(b, 1)?];
                let product = functions::MUL.apply(b, &factors)?;
                functions::ADD.apply(b, &[out, product])
            }
            Self::Pool(function, cast) => {
                let value = cast.apply(b, inputs[0], ty);
                function.apply(b, &[out, value])
            }
            Self::Random => fill::random(b, inputs, ty),
        }
    }
}

const KIND: &str = "kind";

const CAST: AttrDef = AttrDef::optional_or(
    "cast",
    AttrConstraint::of_form(
        "allowed 32-bit signless integer cases: 0, 1",
        AttrForm::Case(&TYPE_FN),
    ),
    || Attr::case(&TYPE_FN, Cast::Signed as u32),
);

/// The fields that named ops have in common.
const NAMED: OpDef = OpDef {
    operands: &[Port::many("inputs", ANY), Port::many("outputs", SHAPED)],
    results: &[Port::many("results", RANKED_TENSOR)],
    syntax: Syntax::Custom { parse, print },
    fits_syntax: Some(implied::has_implied_body),
    ..STRUCTURED
};

/// Defines a family of named ops. Each row gives a static, a name, a summary, interfaces and fields.
macro_rules! named_ops {
    ($list:ident: $(
        $def:ident $name:literal $summary:expr, [$($interface:expr),*] { $($fields:tt)* }
    )*) => {
        pub(crate) static $list: &[&shirr_ir::OpDef] = &[$(&$def),*];
        $(
            #[doc = $summary]
            pub static $def: shirr_ir::OpDef = shirr_ir::OpDef {
                name: concat!("linalg.", $name),
                summary: $summary,
                interfaces: &[$(&$interface,)* &crate::destination::SECOND_PORT, &crate::structured::FLOW],
                $($fields)*
            };
        )*
    };
}
use named_ops;

/// Builds a named op with its body. If it has none for these element types, the op is left without
/// one, which the verifier refuses.
///
/// # Panics
///
/// If `def` is not a named op of this dialect.
pub fn named(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    inputs: &[Value],
    outs: &[Value],
    attrs: Dict,
) -> Op {
    let state = OpState::new(def).operands(inputs).operands(outs).attrs(attrs);
    let state = state.results(result_types(b, outs));
    let region = build_region(b, &state).unwrap_or_else(|| b.create_region());
    b.op(state.region(region))
}

fn build_region(b: &mut Builder<'_>, state: &OpState) -> Option<Region> {
    let body = Some(Body::of(state)).filter(|body| body.operands() == state.operands.len())?;
    let cast = state.def.attr(CAST.name).and_then(|_| state.get_attr(CAST.name)?.as_case());
    let cast = if cast == Some(Cast::Unsigned as u32) { Cast::Unsigned } else { Cast::Signed };
    let mut yielded = None;
    let region = b.region(element_types(b, &state.operands), |b, elements| {
        yielded = body.build(b, elements, cast).map(|value| yield_values(b, &[value]));
    });
    yielded.map(|_| region)
}

/// Gives an op that is being read the body that its text leaves out.
pub(crate) fn add_region(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let (expected, found) = (Body::of(state).operands(), state.operands.len());
    if expected != found {
        return Err(p.error(format_args!("region expects {expected} args, got {found}")));
    }
    let Some(region) = build_region(&mut p.builder(), state) else {
        let types = element_types(p.module, &state.operands);
        let types: Vec<_> = types.iter().map(|ty| format!("'{ty}'")).collect();
        let (name, types) = (state.def.name, types.join(", "));
        let message = format!("'{name}' op is not defined on elements of type {types}");
        return Err(Diagnostic::new(p.op_loc(), message));
    };
    state.regions.push(region);
    Ok(())
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if state.def.attr(INDEXING_MAPS).is_some() && p.eat(INDEXING_MAPS) {
        p.expect("=")?;
        state.set_attr(INDEXING_MAPS, p.attr()?);
    }
    let properties = p.optional_properties()?;
    state.attrs.extend_from_slice(properties.entries());
    p.attr_dict(state)?;
    parse_ins_outs(p, state)?;
    for &(name, value) in properties.entries() {
        if !state.def.attr(name.as_str()).is_some_and(|attr| attr.constraint.admits(value)) {
            let message = format!(
                "invalid properties {} for op {}: Invalid attribute `{name}` in property \
                 conversion: {}",
                p.module.show(state.dict().into()),
                state.def.name,
                p.module.show(value),
            );
            return Err(Diagnostic::new(p.op_loc(), message));
        }
    }
    p.attr_dict(state)?;
    state.result_types.extend(p.optional_arrow_types()?);
    add_region(p, state)
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let maps = module
        .def(op)
        .attr(INDEXING_MAPS)
        .and_then(|def| module.attrs(op).get(INDEXING_MAPS).filter(|&maps| !def.is_default(maps)));
    print_with_maps(p, op, maps);
}

fn print_with_maps(p: &mut Printer<'_>, op: Op, maps: Option<Attr>) {
    if let Some(maps) = maps {
        p.str(" indexing_maps = ").attr(maps);
    }
    let def = p.module.def(op);
    let inherent = |name| def.attr(name).map_or("", |attr| attr.name);
    p.attr_dict(op, &[MEMOIZED_MAPS, inherent(INDEXING_MAPS), inherent(KIND)]);
    print_ins_outs(p, op);
    print_results(p, op);
}
