//! `linalg.generic`, and the two ops that only a structured op's body may hold.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use shirr_ir::constraints::{self, ANY, I64_ATTR, MAP_ARRAY, RANKED_TENSOR, SHAPED, STRING_ATTR};
use shirr_ir::{
    Attr, AttrConstraint, AttrData, AttrDef, Builder, Dict, Module, Names, Op, OpDef, OpState,
    Parser, Printer, Result, SEGMENT_SIZES, Show, Syntax, Traits, Type, Types, Value, ensure, ops,
};
use smallvec::SmallVec;

use crate::destination::{
    SECOND_PORT, element_of, parse_ins_outs, print_ins_outs, print_results, result_types,
};
use crate::indexing::{INDEXING_MAPS, ITERATOR_TYPE, ITERATOR_TYPES, Iterators, maps_in};
use crate::structured::{FLOW, STRUCTURED, StructuredDef};
use crate::{Indexing, IteratorKind, Structured};

const ITERATOR_ARRAY: AttrConstraint =
    AttrConstraint::new("Iterator type should be an enum.", |attr| {
        constraints::is_array_of(attr, iterator_kind)
    });

ops! {
    pub(crate) static OPS;

    /// Runs a scalar body at each point of a loop nest, on elements that affine maps pick.
    Generic GENERIC "linalg.generic"
    (inputs: many ANY, outputs: many SHAPED) -> (results: many RANKED_TENSOR) {
        attrs: &[
            AttrDef::required(INDEXING_MAPS, MAP_ARRAY),
            AttrDef::required(ITERATOR_TYPES, ITERATOR_ARRAY),
            AttrDef::optional("doc", STRING_ATTR),
            AttrDef::optional("library_call", STRING_ATTR),
        ],
        syntax: Syntax::Custom { parse, print },
        argument_names: Names::With(|module, op, position, name| {
            name.push_str(if position < module.operand_range(op, 0).end { "in" } else { "out" });
        }),
        interfaces: &[&StructuredDef { indexing }, &SECOND_PORT, &FLOW],
        ..STRUCTURED
    }

    /// Gives the new element of each destination of the structured op around it.
    Yield YIELD "linalg.yield" (values: many ANY) -> () {
        traits: Traits::PURE.union(Traits::TERMINATOR),
        syntax: Syntax::Format("($values^)? attr-dict (`:` type($values)^)?"),
        verify: verify_yield,
        ..OpDef::EMPTY
    }

    /// Gives the position along one loop of the structured op around it.
    Index INDEX "linalg.index" () -> (result: one constraints::INDEX) {
        attrs: &[AttrDef::required(
            "dim",
            I64_ATTR.confined("64-bit signless integer attribute whose minimum value is 0", |dim| {
                dim.as_int() >= Some(0)
            }),
        )],
        traits: Traits::PURE,
        syntax: Syntax::Format("$dim attr-dict `:` type($result)"),
        verify: verify_index,
        ..OpDef::EMPTY
    }
}

impl Index<'_> {
    /// The position of the loop.
    pub fn dim(self) -> usize {
        self.module.attr(self.op, "dim").and_then(Attr::as_int).unwrap_or_default() as usize
    }
}

/// A `linalg.generic` that still needs its region.
pub fn generic_state(
    module: &Module,
    inputs: &[Value],
    outs: &[Value],
    indexing: Indexing,
) -> OpState {
    let mut state = OpState::new(&GENERIC)
        .operands(inputs)
        .operands(outs)
        .results(result_types(module, outs))
        .attrs(indexing.generic_attrs());
    if outs.len() == 1 {
        // The interned attributes say as much already.
        state.segments.clear();
    }
    state
}

/// Builds a `linalg.generic`. `body` gets an element of each operand, and gives what is yielded.
pub fn generic<Yielded: IntoIterator<Item = Value>>(
    b: &mut Builder<'_>,
    inputs: &[Value],
    outs: &[Value],
    indexing: Indexing,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Yielded,
) -> Op {
    let state = generic_state(b, inputs, outs, indexing);
    let region = b.region(element_types(b, &state.operands), |b, elements| {
        let yielded: SmallVec<[Value; 4]> = body(b, elements).into_iter().collect();
        yield_values(b, &yielded);
    });
    b.op(state.region(region))
}

/// Builds a `linalg.yield`.
pub fn yield_values(b: &mut Builder<'_>, values: &[Value]) -> Op {
    b.op(OpState::new(&YIELD).operands(values))
}

/// Builds a `linalg.index`.
pub fn index(b: &mut Builder<'_>, dim: usize) -> Value {
    b.value(OpState::new(&INDEX).attr("dim", Attr::i64(dim as i64)).result(Type::index()))
}

/// The types of the body's arguments, for a structured op on `operands`.
pub fn element_types(module: &Module, operands: &[Value]) -> Types {
    operands.iter().map(|&operand| element_of(module.ty(operand))).collect()
}

fn iterator_kind(attr: Attr) -> Option<IteratorKind> {
    match *attr.data() {
        AttrData::Enum { def, value } if *def == ITERATOR_TYPE => {
            Some(IteratorKind::reduction_if(value == IteratorKind::Reduction as u32))
        }
        _ => None,
    }
}

fn indexing(module: &Module, op: Op) -> Indexing {
    let kinds = module.attr(op, ITERATOR_TYPES).and_then(Attr::as_array).unwrap_or_default();
    let kinds: Iterators = kinds.iter().filter_map(|&kind| iterator_kind(kind)).collect();
    Indexing::new(&maps_in(module.attr(op, INDEXING_MAPS)), &kinds)
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    thread_local!(static STORED: RefCell<FxHashMap<Attr, Dict>> = RefCell::default());
    let written = p.attr()?;
    state.base_attrs = match STORED.with_borrow(|stored| stored.get(&written).copied()) {
        Some(attrs) => attrs,
        None => {
            let attrs = with_iterator_cases(p, written)?;
            STORED.with_borrow_mut(|stored| stored.insert(written, attrs));
            attrs
        }
    };
    parse_ins_outs(p, state)?;
    if state.base_attrs.get(SEGMENT_SIZES).and_then(Attr::as_ints) == Some(&state.segments) {
        state.segments.clear();
    }
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict(state)?;
    }
    state.regions.push(p.region(&[])?);
    state.result_types.extend(p.optional_arrow_types()?);
    Ok(())
}

/// The custom form writes iterator kinds as strings. The result also guesses at one destination,
/// which saves most ops from interning attributes of their own.
fn with_iterator_cases(p: &Parser<'_>, written: Attr) -> Result<Dict> {
    let found = written.as_dict().and_then(|d| Some((d, d.get(ITERATOR_TYPES)?.as_array()?)));
    let (attrs, kinds) = found.ok_or_else(|| p.error("expected iterator_types array attribute"))?;
    let case = |&kind: &Attr| match kind.as_str() {
        Some(name) => match ITERATOR_TYPE.value(name) {
            Some(value) => Ok(Attr::case(&ITERATOR_TYPE, value)),
            None => Err(p.error(format_args!("unexpected iterator_type ({name})"))),
        },
        None => Ok(kind),
    };
    let cases = kinds.iter().map(case).collect::<Result<Vec<_>>>()?;
    let inputs = maps_in(attrs.get(INDEXING_MAPS)).len() as i64 - 1;
    let attrs = attrs.with(SEGMENT_SIZES, Attr::int_array(32, &[inputs, 1]));
    Ok(attrs.with(ITERATOR_TYPES, Attr::array(cases)))
}

fn print(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let entries = module.attrs(op).entries();
    let inherent = entries.iter().filter(|(name, _)| GENERIC.attr(name.as_str()).is_some());
    p.str(" {").list(inherent.clone(), |p, &(name, value)| {
        p.str(name.as_str()).str(" = ");
        let Some(kinds) = value.as_array().filter(|_| name.as_str() == ITERATOR_TYPES) else {
            return p.attr(value);
        };
        let kinds = kinds.iter().filter_map(|kind| ITERATOR_TYPE.keyword(kind.as_case()?));
        p.str("[").list(kinds, |p, kind| p.str("\"").str(kind).str("\"")).str("]")
    });
    print_ins_outs(p.str("}"), op);
    if entries.len() > inherent.count() + 1 {
        p.str(" attrs = ").optional_dict(module.discardable_attrs(op).entries().iter().copied());
    }
    print_results(p.str(" ").region(module.regions(op)[0], Show::ALL), op);
}

fn structured_parent(module: &Module, op: Op) -> Result<Structured<'_>> {
    let parent = module.parent_op(op).and_then(|parent| Structured::of(module, parent));
    parent.ok_or_else(|| module.error(op, "expected parent op with LinalgOp interface"))
}

fn verify_yield(module: &Module, op: Op) -> Result<()> {
    let (values, outs) = (module.operands(op), structured_parent(module, op)?.outs());
    ensure!(
        module,
        op,
        values.len() == outs.len(),
        "expected number of yield values ({}) to match the number of inits / outs operands of the \
         enclosing LinalgOp ({})",
        values.len(),
        outs.len()
    );
    for (number, (&value, &out)) in (1..).zip(values.iter().zip(outs)) {
        let (found, expected) = (module.ty(value), element_of(module.ty(out)));
        ensure!(
            module,
            op,
            found == expected,
            "type of yield operand {number} ('{found}') doesn't match the element type of the \
             enclosing linalg.generic op ('{expected}')"
        );
    }
    Ok(())
}

fn verify_index(module: &Module, op: Op) -> Result<()> {
    let loops = structured_parent(module, op)?.indexing().loops();
    let dim = Index { module, op }.dim();
    ensure!(
        module,
        op,
        dim < loops,
        "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing \
         LinalgOp"
    );
    Ok(())
}
