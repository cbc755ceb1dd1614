//! Named ops that apply one function to each element.
//!
//! LLVM 24 has only `linalg.elementwise`, so there `linalg.add` and its kin are read from and
//! written as that op.

use shirr_ir::constraints::MAP_ARRAY;
use shirr_ir::{
    AffineMap, Attr, AttrConstraint, AttrDef, AttrForm, Dict, Module, Name, Op, OpDef, OpState,
    Parser, Printer, Result, Spelling, Syntax, Value,
};

use super::{Body, CAST, KIND, NAMED, named_ops, print_with_maps};
use crate::destination::indexed_shape;
use crate::functions::{self, ELEMENTWISE_KIND, IN_LLVM_22};
use crate::indexing::{INDEXING_MAPS, ITERATOR_TYPES, Iterators, Maps, maps_attr, maps_in};
use crate::structured::StructuredDef;
use crate::{GENERIC, Indexing, IteratorKind, Structured};

const KIND_ATTR: AttrConstraint =
    AttrConstraint::of_form("an elementwise kind", AttrForm::Case(&ELEMENTWISE_KIND));

const NEVER: AttrConstraint = AttrConstraint::new("implied by the op's name", |_| false);

/// The interface of ops that loop over their destination.
pub(super) const POINTWISE: StructuredDef = StructuredDef {
    indexing: |module, op| Indexing::parallel(&pointwise_maps(module, module.operands(op))),
};

const BY_MAPS: StructuredDef = StructuredDef {
    indexing: |module, op| {
        let operands = module.operands(op);
        let maps = module.attr(op, INDEXING_MAPS).unwrap_or_else(|| identities(module, operands));
        with_maps(module, operands, maps)
    },
};

named_ops! { OPS:
    COPY "copy" "Copies each element, cast to the destination's type.", [POINTWISE, Body::Convert] {
        attrs: &[CAST],
        ..NAMED
    }

    ELEMENTWISE "elementwise" "Applies a function to elements that optional maps pick.",
    [BY_MAPS, Body::ApplyKind] {
        attrs: &[AttrDef::required(KIND, KIND_ATTR), AttrDef::optional(INDEXING_MAPS, MAP_ARRAY)],
        syntax: Syntax::Custom { parse, print },
        after_parse: Some(generalize_newer_kind),
        generic_attrs: Some(|module, op, _| kind_and_maps(module, op)),
        ..NAMED
    }
}

macro_rules! by_kind {
    ($($def:ident $name:literal $summary:literal,)*) => {
        named_ops! { BY_KIND: $(
            $def $name $summary, [POINTWISE, Body::Apply(functions::$def)] { ..ONE_KIND }
        )* }
    };
}

const ONE_KIND: OpDef = OpDef {
    aliases: &[("linalg.elementwise", Spelling::Llvm24)],
    // Only the generic form of LLVM 24 has these, where they must print as properties.
    attrs: &[AttrDef::optional(KIND, NEVER), AttrDef::optional(INDEXING_MAPS, NEVER)],
    syntax: Syntax::Custom { parse: super::parse, print },
    generic_attrs: Some(|module, op, spelling| match spelling {
        Spelling::Llvm24 => kind_and_maps(module, op),
        _ => Dict::default(),
    }),
    ..NAMED
};

by_kind! {
    EXP "exp" "Raises e to the power of each element.",
    LOG "log" "Takes each element's natural logarithm.",
    ABS "abs" "Takes each float's magnitude.",
    CEIL "ceil" "Rounds each element up.",
    FLOOR "floor" "Rounds each element down.",
    NEGF "negf" "Negates each float.",
    RECIPROCAL "reciprocal" "Divides 1 by each element.",
    ROUND "round" "Rounds each element to the nearest integer, ties away from zero.",
    SQRT "sqrt" "Takes each element's square root.",
    RSQRT "rsqrt" "Divides 1 by each element's square root.",
    SQUARE "square" "Multiplies each float by itself.",
    TANH "tanh" "Takes each element's hyperbolic tangent.",
    ERF "erf" "Takes the error function of each element.",
    ADD "add" "Adds pairs of elements; on `i1`, takes their or.",
    SUB "sub" "Subtracts pairs of elements.",
    MUL "mul" "Multiplies pairs of elements.",
    DIV "div" "Divides pairs of floats or signed integers.",
    DIV_UNSIGNED "div_unsigned" "Divides pairs of unsigned integers.",
    MAX "max" "Takes the greater of each pair of floats or signed integers.",
    MIN "min" "Takes the lesser of each pair of floats or signed integers.",
    POWF "powf" "Raises each float to a power.",
    SELECT "select" "Picks each element from the second or the third input, as the first says.",
}

fn rank_of_last(module: &Module, operands: &[Value]) -> usize {
    operands.last().map_or(0, |&out| module.ty(out).rank())
}

/// The identity for each operand, except that one without dimensions is broadcast.
fn pointwise_maps(module: &Module, operands: &[Value]) -> Maps {
    let rank = rank_of_last(module, operands);
    let is_scalar = |operand| indexed_shape(module.ty(operand)).is_empty();
    let map = |&operand| AffineMap::from_dims(rank, 0..if is_scalar(operand) { 0 } else { rank });
    operands.iter().map(map).collect()
}

fn identities(module: &Module, operands: &[Value]) -> Attr {
    maps_attr(Indexing::elementwise(rank_of_last(module, operands), operands.len()).maps())
}

fn with_maps(module: &Module, operands: &[Value], maps: Attr) -> Indexing {
    let loops = Iterators::from_elem(IteratorKind::Parallel, rank_of_last(module, operands));
    Indexing::new(&maps_in(Some(maps)), &loops)
}

fn maps_of(module: &Module, state: &OpState) -> Attr {
    state.get_attr(INDEXING_MAPS).unwrap_or_else(|| identities(module, &state.operands))
}

/// The attributes that the op has as a `linalg.elementwise`.
fn kind_and_maps(module: &Module, op: Op) -> Dict {
    let kind = match module.def(op).interface() {
        Some(Body::Apply(function)) => {
            ELEMENTWISE_KIND.value(function.name).map(|row| Attr::case(&ELEMENTWISE_KIND, row))
        }
        _ => module.attr(op, KIND),
    };
    let maps = Structured::of(module, op).map(|view| maps_attr(view.maps()));
    let entries = [(KIND, kind), (INDEXING_MAPS, maps)];
    Dict::new(entries.into_iter().filter_map(|(name, value)| Some((Name::new(name), value?))))
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let is_newer = !p.eat(KIND);
    let kind = if is_newer {
        state.spelling = Some(Spelling::Llvm24);
        p.attr_in(KIND_ATTR.form)?
    } else {
        p.expect("=")?;
        p.attr()?
    };
    if !KIND_ATTR.admits(kind) || (!is_newer && is_newer_kind(kind)) {
        return Err(p.error("expected ElementwiseKind attribute"));
    }
    state.set_attr(KIND, kind);
    super::parse(p, state)?;
    let body = Body::of(state);
    if is_newer
        && let Some(def) = BY_KIND.iter().find(|def| def.interface() == Some(&body))
        && maps_of(p.module, state) == maps_attr(&pointwise_maps(p.module, &state.operands))
    {
        state.def = def;
        state.take_attr(KIND);
        state.take_attr(INDEXING_MAPS);
    }
    Ok(())
}

fn is_newer_kind(kind: Attr) -> bool {
    KIND_ATTR.admits(kind) && kind.as_case() >= Some(IN_LLVM_22 as u32)
}

/// LLVM 22 has no way to name a function such as `sin`, so such an op is held as a generic.
fn generalize_newer_kind(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if state.def == &ELEMENTWISE && state.get_attr(KIND).is_some_and(is_newer_kind) {
        let attrs = with_maps(p.module, &state.operands, maps_of(p.module, state)).generic_attrs();
        state.def = &GENERIC;
        state.take_attr(KIND);
        let is_needed = |name: Name| [INDEXING_MAPS, ITERATOR_TYPES].contains(&name.as_str());
        state.attrs.extend(attrs.entries().iter().copied().filter(|entry| is_needed(entry.0)));
    }
    Ok(())
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let is_newer = p.spelling(op) == Spelling::Llvm24;
    if !is_newer && !module.is(op, &ELEMENTWISE) {
        return print_with_maps(p, op, None);
    }
    let attrs = kind_and_maps(module, op);
    let kind = attrs.get(KIND).expect("a verified op has a kind");
    if is_newer {
        p.str(" ").attr_in(KIND_ATTR.form, kind);
    } else {
        p.str(" kind=").attr(kind);
    }
    let default = identities(module, module.operands(op));
    print_with_maps(p, op, attrs.get(INDEXING_MAPS).filter(|&maps| maps != default));
}
