//! The rule that offers a contraction in layouts that give it long, contiguous rows.
//!
//! A form is named by its *lanes*, the parallel loop that is to be vectorised. Every operand that
//! has this loop stores it innermost, and weights are stored in the order in which they are read.

use shirr_ir::{AffineExpr, AffineMap, DYNAMIC};
use smallvec::SmallVec;

use super::schedules::{ROW_VECTORS, divisors};
use super::work::SHORTEST_VECTOR_LOOP;
use super::{MachineCost, Target};
use crate::cost::CostModel;
use crate::graph::{Dims, Graph, Kernel, KernelId, Kind, Layout, LayoutId, NodeId, NodeIds, Tile};
use crate::tensor::{Declined, Outcome, Rule, Saturation, Tag};

/// How many loops' forms are offered. Each takes one of the few layouts that a value may have.
const MOST_LANES: usize = 2;

/// A form that is this many times slower than the best cannot win by saving conversions.
const HOPELESS: u64 = 3;

/// The rule for `target`.
pub fn rule(target: &Target) -> Rule {
    let model = MachineCost::new(target.clone());
    Rule::on_node("contraction-layout", &[Tag::Kernel], move |cx, node| offer_forms(cx, node, &model))
        .states("kernel(x, w, init) = unpack(kernel'(pack(x), pack'(w), pack''(init))), with one parallel loop innermost")
        .when("reductions keep their order and are never padded; a body that can trap sees no padding")
}

/// A kernel, and the layouts in which it takes its operands.
struct Form {
    kernel: KernelId,
    layouts: SmallVec<[LayoutId; 6]>,
    /// The price of its loops alone, and with its conversions.
    costs: (u64, u64),
}

fn offer_forms(cx: &mut Saturation<'_>, node: NodeId, model: &MachineCost) -> Outcome {
    let Some(kernel) = cx.graph.kernel(node).filter(|k| k.reductions != 0 && k.ins >= 2).cloned()
    else {
        return Ok(());
    };
    Declined::unless(!cx.graph[kernel.body].uses_index(), "the body reads linalg.index")?;
    Declined::unless(kernel.loops() < Kernel::MAX_LOOPS, "there would be too many loops")?;
    let mut forms = Vec::new();
    for (lanes, extent) in cx.graph.loop_shape(node).into_iter().enumerate() {
        let is_free = |map: &AffineMap| map.results().contains(&AffineExpr::dim(lanes));
        if kernel.is_reduction(lanes)
            || extent == DYNAMIC
            || extent == 1
            || !kernel.maps[kernel.ins..].iter().all(is_free)
        {
            continue;
        }
        let tiles = tile_sizes(cx.graph, node, lanes, extent, model.target());
        let priced = tiles.into_iter().map(|tile| form(cx.graph, node, lanes, tile, model));
        forms.extend(priced.min_by_key(|form| form.costs.1));
    }
    forms.sort_by_key(|form| form.costs.0);
    let limit = forms.first().map_or(0, |best| best.costs.1.saturating_mul(HOPELESS));
    for form in forms.iter().take(MOST_LANES).filter(|form| form.costs.0 <= limit) {
        let mut inputs = cx.graph[node].inputs.clone();
        inputs
            .iter_mut()
            .zip(&form.layouts)
            .for_each(|(input, &layout)| *input = cx.view(*input, layout));
        let relaid = cx.graph.apply(form.kernel, &inputs);
        let relaid = cx.graph.with_attrs_of(relaid, node);
        for (position, &layout) in form.layouts[kernel.ins..].iter().enumerate() {
            let (result, packed) =
                (cx.graph.result(node, position), cx.graph.result(relaid, position));
            cx.offer_view(result, layout, packed);
        }
    }
    Ok(())
}

/// No tile, and then the tiles of the loop `lanes` that make panels of weights or whole vectors.
fn tile_sizes(
    graph: &Graph,
    node: NodeId,
    lanes: usize,
    extent: i64,
    target: &Target,
) -> Vec<Option<i64>> {
    let kernel = graph.kernel(node).expect("the node is a kernel");
    let is_alone = |map: &AffineMap| {
        let mut uses = map.results().iter().filter(|expr| expr.uses_dim(lanes));
        uses.next().is_none_or(|expr| expr.as_dim().is_some()) && uses.next().is_none()
    };
    let inputs = || graph[node].inputs.iter().map(|&input| graph[input].ty);
    let is_static = |(map, ty): (&AffineMap, shirr_ir::Type)| {
        map.results().iter().zip(ty.shape()).all(|(expr, &n)| n != DYNAMIC || !expr.uses_dim(lanes))
    };
    let mut sizes = vec![None];
    if !kernel.maps.iter().all(is_alone) || !kernel.maps.iter().zip(inputs()).all(is_static) {
        return sizes;
    }
    let vector = i64::from(target.vector_bytes / 4).max(1);
    let panels = ROW_VECTORS.map(|vectors| vectors * vector);
    sizes.extend(
        divisors(extent, vector, panels).into_iter().filter(|&size| size < extent).map(Some),
    );
    let can_pad = !graph[kernel.body].may_trap() && inputs().all(|ty| ty == ty.signless());
    if can_pad && (extent % vector != 0 || extent < SHORTEST_VECTOR_LOOP) {
        let each = (extent as u64).div_ceil((extent as u64).div_ceil(panels[2] as u64));
        sizes.push(Some((each.next_multiple_of(vector as u64) as i64).max(SHORTEST_VECTOR_LOOP)));
    }
    sizes
}

/// The kernel of `node` with the loop `lanes` innermost, cut into tiles of `tile` if that is given.
fn form(
    graph: &mut Graph,
    node: NodeId,
    lanes: usize,
    tile: Option<i64>,
    model: &MachineCost,
) -> Form {
    let old = graph.kernel(node).expect("the node is a kernel").clone();
    let mut inputs: NodeIds = graph[node].inputs.clone();
    let loops = old.loops() + usize::from(tile.is_some());
    let (mut maps, mut layouts, mut conversions) = (SmallVec::new(), SmallVec::new(), 0);
    for (position, map) in old.maps.iter().enumerate() {
        let (exprs, ty) = (map.results(), graph[inputs[position]].ty);
        let is_constant = matches!(graph[inputs[position]].kind, Kind::Constant(_));
        let has_lanes = |dim: usize| exprs[dim].uses_dim(lanes);
        let mut outer: Dims = (0..exprs.len()).collect();
        if is_constant && position < old.ins {
            // A panel holds all that one tile of lanes reads, and so comes before the reductions.
            let rank = |dim: usize| exprs[dim].as_dim().map(|l| (old.is_reduction(l), l));
            outer.sort_by_key(|&dim| (has_lanes(dim) && tile.is_none(), rank(dim)));
        } else {
            outer.sort_by_key(|&dim| has_lanes(dim));
        }
        let mut layout = Layout::permutation(outer);
        let mut relaid: SmallVec<[_; 8]> = layout.outer.iter().map(|&dim| exprs[dim]).collect();
        if let Some((size, dim)) = tile.zip((0..exprs.len()).find(|&dim| has_lanes(dim))) {
            layout.tiles.push(Tile::new(dim, size, ty.shape()[dim]));
            relaid.push(AffineExpr::dim(loops - 1));
        }
        maps.push(AffineMap::new(loops, 0, relaid));
        let layout = graph.intern_layout(layout);
        layouts.push(layout);
        let packed = graph.pack(inputs[position], layout, None);
        if !is_constant
            && !graph[layout].is_identity()
            && !graph[layout].is_reshape(graph[packed].ty)
        {
            conversions += model.absorbed(graph, packed);
        }
        inputs[position] = packed;
    }
    let kernel = graph.intern_kernel(Kernel { maps, named: None, ..old });
    let trial = graph.apply(kernel, &inputs);
    let cost = model.compute(graph, trial);
    Form { kernel, layouts, costs: (cost, cost + conversions) }
}
