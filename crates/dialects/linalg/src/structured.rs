//! What all structured ops share: one view, and one verifier.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use shirr_ir::{
    AffineMap, Block, DYNAMIC, Dict, ElementFlow, Module, Op, OpDef, RegionDef, Result, Role,
    Shape, Site, Traits, TypeConstraint, Value, ensure,
};
use smallvec::smallvec;

use crate::destination::{element_of, indexed_shape, is_indexed};
use crate::named::{Body, window};
use crate::{INDEX, Indexing, IteratorKind, YIELD, verify_destination};

/// The interface of structured ops.
pub(crate) struct StructuredDef {
    /// Works out an op's indexing from no more than its attributes and its operands' ranks. It must
    /// give something for any op that passes its definition's `verify`.
    pub(crate) indexing: fn(&Module, Op) -> Indexing,
}

/// The fields that structured ops have in common.
pub(crate) const STRUCTURED: OpDef = OpDef {
    regions: &[RegionDef::any("region")],
    traits: Traits::PURE_IF_CONTENTS_ARE.union(Traits::SEGMENTED_OPERANDS),
    verify_regions: Some(verify),
    ..OpDef::EMPTY
};

/// Each operand has an element type of its own, unless the op only moves elements.
pub(crate) static FLOW: ElementFlow = ElementFlow(|module, op, site| {
    let view = Structured::of(module, op).expect("the definition has the interface");
    let inputs = view.inputs().len();
    let position = match site {
        Site::Operand(at) | Site::Argument(at) => at,
        Site::Result(at) | Site::Yield(at) => inputs + at,
    };
    let is_named = module.def(op).interface::<Body>().is_some();
    let only_moves =
        is_named && inputs == 1 && *view.yielded() == module.arguments(view.body())[..1];
    let group = if only_moves { 0 } else { position };
    let is_out = matches!(site, Site::Operand(_)) && position >= inputs;
    if is_out && view.overwrites(position) {
        Role::Overwritten(group)
    } else {
        Role::Carries(group)
    }
});

pub(crate) const TENSOR_OR_MEMREF: TypeConstraint =
    TypeConstraint::new("memref of any type values or ranked tensor of any type values", |ty| {
        is_indexed(ty) && ty.ranked_shape().is_some()
    });

/// A view of a verified `linalg.generic` or named op.
#[derive(Clone, Copy)]
pub struct Structured<'m> {
    /// The module that holds the op.
    pub module: &'m Module,
    /// The op.
    pub op: Op,
    indexing: Indexing,
    inputs: usize,
}

impl<'m> Structured<'m> {
    /// Views `op`, if it is structured.
    pub fn of(module: &'m Module, op: Op) -> Option<Self> {
        type Key = (*const OpDef, Dict, Shape);
        thread_local!(static KNOWN: RefCell<FxHashMap<Key, (Indexing, usize)>> = RefCell::default());

        let def = module.def(op);
        let interface = def.interface::<StructuredDef>()?;
        let mut numbers = Shape::new();
        if def != &crate::GENERIC {
            numbers.extend(module.operands(op).iter().map(|&v| module.ty(v).rank() as i64));
            // A dense attribute means something only in its own module, so its values are the key.
            numbers.extend(window::steps(module, op).into_iter().flatten());
        }
        let (indexing, inputs) = KNOWN.with_borrow_mut(|known| {
            let compute = || ((interface.indexing)(module, op), module.operand_range(op, 1).start);
            *known.entry((def, module.attrs(op), numbers)).or_insert_with(compute)
        });
        Some(Self { module, op, indexing, inputs })
    }

    /// The inputs, then the `outs`.
    #[inline]
    pub fn operands(self) -> &'m [Value] {
        self.module.operands(self.op)
    }

    /// The `ins` operands.
    #[inline]
    pub fn inputs(self) -> &'m [Value] {
        &self.operands()[..self.inputs]
    }

    /// The `outs` operands.
    #[inline]
    pub fn outs(self) -> &'m [Value] {
        &self.operands()[self.inputs..]
    }

    /// The maps and iterator kinds.
    #[inline]
    pub fn indexing(self) -> Indexing {
        self.indexing
    }

    /// The map from the loops to each operand's indices.
    #[inline]
    pub fn maps(self) -> &'static [AffineMap] {
        self.indexing.maps()
    }

    /// The kind of each loop, outermost first.
    #[inline]
    pub fn iterators(self) -> &'static [IteratorKind] {
        self.indexing.iterators()
    }

    /// Each loop's number of trips, or [`DYNAMIC`] if no operand's type tells.
    pub fn extents(self) -> Shape {
        let mut extents: Shape = smallvec![DYNAMIC; self.indexing.loops()];
        for (position, operand, dim) in self.indexing.direct_uses() {
            if extents[position] == DYNAMIC {
                extents[position] = self.shape(operand)[dim];
            }
        }
        extents
    }

    /// The first operand and dimension whose extent is that of the loop at `position`.
    pub fn extent_source(self, position: usize) -> (Value, usize) {
        let found = self.indexing.direct_uses().find(|found| found.0 == position);
        let (_, operand, dim) = found.expect("verified maps are invertible");
        (self.operands()[operand], dim)
    }

    /// The scalar body, which has an argument for each operand.
    #[inline]
    pub fn body(self) -> Block {
        self.module.body(self.op).expect("a verified op has a body")
    }

    /// The value that the body gives for each of the `outs`.
    pub fn yielded(self) -> &'m [Value] {
        self.module.operands(self.module.last_op(self.body()).expect("a verified body yields"))
    }

    /// Whether a `linalg.index` reads one of the loops.
    pub fn uses_index(self) -> bool {
        self.module.ops(self.body()).any(|op| self.module.is(op, &INDEX))
    }

    /// Whether the body uses the element of the operand at `position`.
    pub fn reads(self, position: usize) -> bool {
        self.module.is_used(self.module.arguments(self.body())[position])
    }

    /// Whether the destination at `position` among the operands is unread and wholly replaced.
    pub fn overwrites(self, position: usize) -> bool {
        self.indexing.is_parallel()
            && self.maps()[position].is_permutation()
            && !self.reads(position)
    }

    fn shape(self, operand: usize) -> &'static [i64] {
        indexed_shape(self.module.ty(self.operands()[operand]))
    }
}

fn verify(module: &Module, op: Op) -> Result<()> {
    let view = Structured::of(module, op).expect("the definition has the interface");
    verify_destination(module, op)?;
    verify_maps(view)?;
    verify_extents(view)?;
    let mut types = view.operands().iter().map(|&operand| module.ty(operand));
    let is_mixed = types.clone().any(|ty| ty.is_tensor()) == types.any(|ty| ty.is_memref());
    ensure!(module, op, !is_mixed, "expected to have pure tensor or buffer semantics");
    verify_body(view)
}

fn verify_maps(view: Structured<'_>) -> Result<()> {
    let Structured { module, op, indexing, .. } = view;
    let (maps, operands, loops) = (view.maps(), view.operands().len(), indexing.loops());
    ensure!(
        module,
        op,
        maps.len() == operands,
        "expected the number of indexing_map ({}) to be equal to the number of input/output \
         operands ({operands})",
        maps.len()
    );
    for (position, (map, &operand)) in maps.iter().zip(view.operands()).enumerate() {
        let ty = module.ty(operand);
        let (rank, results) = (indexed_shape(ty).len(), map.results().len());
        ensure!(module, op, map.symbols() == 0, "unexpected symbols in indexing_map #{position}");
        ensure!(
            module,
            op,
            !is_indexed(ty) || ty.ranked_shape().is_some(),
            "expected operand #{position} to have a rank, but got '{ty}'"
        );
        ensure!(
            module,
            op,
            rank == results,
            "expected operand #{position} rank ({rank}) to match the result rank of indexing_map \
             ({results})"
        );
        ensure!(
            module,
            op,
            map.dims() == loops,
            "expected indexing_map #{position} to have {loops} dim(s) to match the number of loops"
        );
    }
    Ok(())
}

/// Takes each loop's extent from its first use, and checks the other uses against it.
fn verify_extents(view: Structured<'_>) -> Result<()> {
    const UNUSED: i64 = -1;
    let Structured { module, op, indexing, .. } = view;
    let mut last: Shape = smallvec![UNUSED; indexing.loops()];
    for (position, operand, dim) in indexing.direct_uses().rev() {
        last[position] = view.shape(operand)[dim];
    }
    if last.contains(&UNUSED) {
        let results = view.maps().iter().flat_map(|map| map.results()).copied();
        let all = AffineMap::new(indexing.loops(), 0, results);
        return Err(module.error(op, format!("invalid indexing maps are non-invertible: ({all})")));
    }
    if last.contains(&DYNAMIC) {
        return Ok(());
    }
    last.iter_mut().for_each(|extent| *extent -= 1);
    let first: Shape = smallvec![0; last.len()];
    for (operand, map) in view.maps().iter().enumerate() {
        for (dim, (result, &extent)) in map.results().iter().zip(view.shape(operand)).enumerate() {
            if extent == DYNAMIC || extent == 0 {
                continue;
            }
            let Some((start, end)) = result.eval(&first, &[]).zip(result.eval(&last, &[])) else {
                return Err(module.error(op, format!("expression #{dim} in {map} has no value")));
            };
            ensure!(
                module,
                op,
                start.min(end) >= 0,
                "unexpected result less than 0 at expression #{dim} in {map}"
            );
            let needed = start.max(end).saturating_add(1);
            let (fits, relation) = match result.as_dim() {
                Some(_) => (needed == extent, ""),
                None => (needed <= extent, "greater than or equal to "),
            };
            ensure!(
                module,
                op,
                fits,
                "inferred input/output operand #{operand} has shape's dimension #{dim} to be \
                 {relation}{needed}, but found {extent}"
            );
        }
    }
    Ok(())
}

fn verify_body(view: Structured<'_>) -> Result<()> {
    let Structured { module, op, .. } = view;
    let &[body] = module.blocks(module.regions(op)[0]) else {
        return Err(module.error(op, "expects to have 1 region with 1 block"));
    };
    let yields = module.last_op(body).is_some_and(|last| module.is(last, &YIELD));
    ensure!(module, op, yields, "expects regions to end with 'linalg.yield'");
    let arguments = module.arguments(body);
    ensure!(
        module,
        op,
        arguments.len() == view.operands().len(),
        "expected as many non-induction variable region arguments as the number of input/output \
         operands"
    );
    for (position, (&argument, &operand)) in arguments.iter().zip(view.operands()).enumerate() {
        let (found, expected) = (module.ty(argument), element_of(module.ty(operand)));
        ensure!(
            module,
            op,
            found == expected,
            "expected type of bb argument #{position} ('{found}') to match element or self type \
             of the corresponding operand ('{expected}')"
        );
    }
    Ok(())
}
