//! `iree_linalg_ext.scatter`.
//!
//! The updates have *batch* dimensions, then those of a slice. Each point of the batch has an index
//! for each leading dimension of the original, which say where its slice goes.

use shirr_ir::constraints::{BOOL_ATTR, I64_ARRAY, RANKED_TENSOR};
use shirr_ir::{
    Attr, AttrDef, DYNAMIC, ElementFlow, Module, Op, Result, Role, Site, Syntax, Type, TypeData,
    ensure, ops,
};
use shirr_linalg::{DestinationStyle, verify_destination};

use crate::{RANKED, WITH_BODY, terminator};

ops! {
    pub(crate) static OPS;

    /// Combines slices of updates into the places of the original that indices name. The body gets an
    /// update and the element that is there.
    Scatter SCATTER "iree_linalg_ext.scatter"
    (updates: one RANKED, indices: one RANKED, mask: opt RANKED, original: one RANKED)
    -> (results: many RANKED_TENSOR) {
        attrs: &[
            AttrDef::required("dimension_map", I64_ARRAY),
            AttrDef::required("unique_indices", BOOL_ATTR),
        ],
        traits: WITH_BODY.traits.union(shirr_ir::Traits::MAY_TRAP),
        syntax: Syntax::Format(
            "attr-dict `dimension_map` `=` $dimension_map `unique_indices` `(` $unique_indices `)` \
             `ins` `(` $updates `,` $indices (`,` $mask^)? `:` \
             type($updates) `,` type($indices) (`,` type($mask)^)? `)` \
             `outs` `(` $original `:` type($original) `)` $body (`->` type($results)^)?",
        ),
        verify,
        interfaces: &[&DestinationStyle { port: 3 }, &ElementFlow(role)],
        ..WITH_BODY
    }
}

impl Scatter<'_> {
    /// For each index of an update, the dimension of the original that it is for.
    pub fn dimension_map(self) -> &'static [i64] {
        self.module.ints_attr(self.op, "dimension_map")
    }

    /// Whether no two updates go to one place.
    pub fn unique_indices(self) -> bool {
        self.module.attr(self.op, "unique_indices").and_then(Attr::as_bool) == Some(true)
    }

    /// The number of batch dimensions. The indices have one more, unless each update has one index.
    pub fn batch_rank(self) -> usize {
        let rank = |value| self.module.ty(value).rank();
        rank(self.updates()) + self.dimension_map().len() - rank(self.original())
    }
}

fn role(module: &Module, op: Op, site: Site) -> Role {
    match site {
        Site::Operand(1) => Role::Number,
        Site::Operand(2) if Scatter { module, op }.mask().is_some() => Role::Number,
        _ => Role::Carries(0),
    }
}

fn verify(module: &Module, op: Op) -> Result<()> {
    let scatter = Scatter { module, op };
    verify_dimension_map(scatter)?;
    verify_shapes(scatter)?;
    verify_body(scatter)?;
    verify_destination(module, op)
}

fn verify_dimension_map(scatter: Scatter<'_>) -> Result<()> {
    let (Scatter { module, op }, map) = (scatter, scatter.dimension_map());
    ensure!(module, op, !map.is_empty(), "dimension map must have at least one element");
    let mut seen = vec![false; map.len()];
    for (at, &dim) in map.iter().enumerate() {
        let fault = match seen.get_mut(dim as usize).map(|seen| std::mem::replace(seen, true)) {
            Some(false) => continue,
            Some(true) => "a duplicate",
            None => "out of bounds",
        };
        let note = format!("element ({dim}) at index#{at} is {fault}");
        return Err(module.error(op, "dimension map is invalid.").note(module.loc(op), note));
    }
    Ok(())
}

fn verify_shapes(scatter: Scatter<'_>) -> Result<()> {
    let Scatter { module, op } = scatter;
    let [updates, indices, original] =
        [scatter.updates(), scatter.indices(), scatter.original()].map(|v| module.ty(v).shape());
    let index = module.ty(scatter.indices()).element();
    ensure!(
        module,
        op,
        index.is_signless_int() || index.is_index(),
        "expected indices to be integers"
    );
    let depth = scatter.dimension_map().len();
    ensure!(
        module,
        op,
        original.len().checked_sub(depth).is_some_and(|slice| slice <= updates.len()),
        "expected update to be at least the rank of non indexed original dims"
    );
    let (batch, slice) = updates.split_at(scatter.batch_rank());
    let rest = indices.get(batch.len()..).filter(|rest| rest.len() <= 1);
    let Some(rest) = rest else {
        return Err(
            module.error(op, "expected indices to be equal to batch rank or batch rank + 1")
        );
    };
    ensure!(
        module,
        op,
        *rest.first().unwrap_or(&1) == depth as i64,
        "size of dimension map must match the last dimension of indices"
    );
    let mismatch = |shape: &[i64]| (0..batch.len()).find(|&dim| shape.get(dim) != batch.get(dim));
    if let Some(dim) = mismatch(indices) {
        let message = format!("mismatch in shape of indices and update value at dim#{dim}");
        return Err(module.error(op, message));
    }
    if let Some(mask) = scatter.mask().map(|mask| module.ty(mask)) {
        ensure!(
            module,
            op,
            [Type::bool(), Type::int(8)].contains(&mask.element()),
            "expected mask to have i1 or storage-legalized i8 element type"
        );
        ensure!(module, op, mask.rank() == batch.len(), "expected mask rank to match batch rank");
        if let Some(dim) = mismatch(mask.shape()) {
            let message = format!("mask shape must match batch dimensions at dim#{dim}");
            return Err(module.error(op, message));
        }
    }
    for (at, (&found, &expected)) in slice.iter().zip(&original[depth..]).enumerate() {
        ensure!(
            module,
            op,
            expected == DYNAMIC || found == expected,
            "shape of update value dim#{} must match original value at dim#{}",
            batch.len() + at,
            depth + at
        );
    }
    Ok(())
}

fn verify_body(scatter: Scatter<'_>) -> Result<()> {
    let Scatter { module, op } = scatter;
    let Some(&[update, original]) = module.body(op).map(|body| module.arguments(body)) else {
        return Err(module.error(op, "expected region to have two arguments"));
    };
    let types = [update, original].map(|argument| module.ty(argument));
    let is_number =
        |ty: &Type| ty.is_int() || ty.is_float() || matches!(ty.data(), TypeData::Complex(_));
    ensure!(
        module,
        op,
        types.iter().all(is_number),
        "expected region to have scalar argument of integer or float types"
    );
    let operands = [("update", scatter.updates()), ("original", scatter.original())];
    for (at, (found, (role, operand))) in types.into_iter().zip(operands).enumerate() {
        let expected = module.ty(operand).element();
        ensure!(
            module,
            op,
            found == expected,
            "mismatch in argument {at} of region '{found}' and element type of {role} value \
             '{expected}'"
        );
    }
    let [ty, other] = types;
    ensure!(module, op, ty == other, "mismatch in region argument types '{ty}' and '{other}'");
    let end = terminator(module, op)?;
    let &[value] = end.values() else {
        return Err(module.error(end.op, "expected region to yield a single value"));
    };
    let found = module.ty(value);
    ensure!(
        module,
        end.op,
        found == ty,
        "mismatch in type of yielded value '{found}' and argument of the region '{ty}'"
    );
    Ok(())
}
