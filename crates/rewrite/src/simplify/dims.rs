//! Tracing `tensor.dim` back to where an extent is decided, so that it keeps no tensor alive.

use rustc_hash::FxHashMap;
use shirr_ir::{Builder, DYNAMIC, Module, Op, Size, Slice, Traits, Value, ValueDef, count_dynamic};
use shirr_tensor::{self as tensor, Concat, Dim, ExpandShape, Pad};

/// An extent, as far as it has been traced.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Extent {
    Known(Size),
    /// That of this tensor in this dimension.
    Of(Value, usize),
}

/// Replaces each `tensor.dim` inside `root` by a constant, by the value that set the extent, or by
/// the same question about the earliest tensor that shares it. Says whether any changed;
/// the old ops are left for [`cleanup`](super::cleanup).
pub fn resolve_dims(module: &mut Module, root: Op) -> bool {
    let mut traced = FxHashMap::default();
    let mut replacements = Vec::new();
    for dim in module.walk(root).filter_map(|op| Dim::of(module, op)) {
        let Some(asked) = dim.position().map(|position| Extent::Of(dim.source(), position)) else {
            continue;
        };
        let (mut extent, mut path) = (asked, Vec::new());
        // Each step is noted at once, which also ends a cycle in unreachable code.
        while !traced.contains_key(&extent) {
            traced.insert(extent, extent);
            path.push(extent);
            extent = earlier(module, extent).unwrap_or(extent);
        }
        let extent = traced[&extent];
        traced.extend(path.into_iter().map(|step| (step, extent)));
        if extent != asked && module.is_used(dim.result()) {
            replacements.push((dim.op, extent));
        }
    }
    // Latest first, since an extent can be the result of an earlier `tensor.dim`.
    for &(op, extent) in replacements.iter().rev() {
        let b = &mut Builder::before(module, op);
        let value = match extent {
            Extent::Known(size) => shirr_arith::materialize(b, size),
            Extent::Of(source, position) => tensor::dim(b, source, position),
        };
        let old = module.result(op);
        module.replace_uses(old, value);
    }
    !replacements.is_empty()
}

/// One step back.
fn earlier(module: &Module, extent: Extent) -> Option<Extent> {
    let Extent::Of(value, dim) = extent else { return None };
    let shape = module.ty(value).shape();
    if shape[dim] != DYNAMIC {
        return Some(Extent::Known(Size::Static(shape[dim])));
    }
    let ValueDef::Result(op, position) = module.value_def(value) else { return None };
    let (def, operands) = (module.def(op), module.operands(op));
    let same = |source: Value| {
        (module.ty(source).rank() == shape.len()).then_some(Extent::Of(source, dim))
    };
    let listed =
        |sizes: &[Value]| Some(Extent::Known(Size::Dynamic(sizes[count_dynamic(&shape[..dim])])));
    if let Some(outs) = shirr_linalg::outs_range(module, op) {
        same(*operands[outs].get(position as usize)?)
    } else if def == &tensor::EMPTY || def == &tensor::GENERATE {
        listed(operands)
    } else if def == &tensor::SPLAT {
        listed(&operands[1..])
    } else if def == &tensor::CAST
        || def == &tensor::BITCAST
        || def.has(Traits::ELEMENTWISE_MAPPABLE)
    {
        operands.iter().copied().find_map(same)
    } else if [&tensor::INSERT, &tensor::INSERT_SLICE, &tensor::SCATTER].contains(&def) {
        same(operands[1])
    } else if def == &tensor::EXTRACT_SLICE {
        // Only unit dimensions are dropped, so the dynamic ones keep their order.
        let mut sizes =
            Slice::of(module, op).sizes.into_iter().filter(|size| size.value().is_some());
        sizes.nth(count_dynamic(&shape[..dim])).map(Extent::Known)
    } else if def == &tensor::COLLAPSE_SHAPE {
        let [only] = tensor::reassociation(module, op)[dim][..] else { return None };
        Some(Extent::Of(operands[0], only))
    } else if let Some(expand) = ExpandShape::of(module, op) {
        Some(Extent::Known(expand.output_sizes()[dim]))
    } else if let Some(pad) = Pad::of(module, op) {
        same(pad.source())
            .filter(|_| [pad.low_sizes()[dim], pad.high_sizes()[dim]] == [Size::Static(0); 2])
    } else {
        Concat::of(module, op).filter(|concat| concat.dim() != dim).and_then(|_| same(operands[0]))
    }
}
