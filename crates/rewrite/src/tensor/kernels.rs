//! The rule that runs a kernel in another layout.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use shirr_ir::{AffineExpr, AffineMap, Type};
use smallvec::SmallVec;

use super::padding::tiled_index;
use super::{Declined, MAX_VIEWS, Offer, Outcome, Port, Rule, Saturation, Tag};
use crate::body::{self, BodyBuilder, BodyId};
use crate::cost::count;
use crate::graph::{Dims, Graph, Kernel, KernelId, Kind, Layout, LayoutId, NodeId, NodeIds, Tile};

pub(super) fn rules() -> [Rule; 1] {
    [Rule::on_layout("layout-through-kernel", &[Tag::Kernel], through_kernel)
        .states("pack(kernel(x, y)) = kernel'(pack'(x), pack''(y)), with loops split and reordered")
        .when(
            "each tiled loop indexes operands by itself; no reduction runs over padding; a body \
             that can trap sees no padding; the kernel is not a named contraction",
        )]
}

/// A kernel, and the layouts in which it takes its operands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub kernel: KernelId,
    pub layouts: SmallVec<[LayoutId; 4]>,
}

/// What is worked out once for each kernel and layout, and which variants each node has.
#[derive(Default)]
pub(super) struct Variants {
    all: IndexSet<Variant, FxBuildHasher>,
    by_operand_layout: FxHashMap<(KernelId, usize, LayoutId), Result<u32, Declined>>,
    of_node: FxHashMap<NodeId, SmallVec<[u32; 4]>>,
}

fn through_kernel(cx: &mut Saturation<'_>, offer: Offer) -> Outcome {
    let Offer { node, layout, .. } = offer;
    let Kind::Kernel(kernel) = cx.graph[node].kind else { return Ok(()) };
    let (ins, inputs) = (cx.graph[kernel].ins, &cx.graph[node].inputs);
    let size = |operand: usize| count(cx.graph[inputs[operand]].ty.shape());
    let operand = match offer.port {
        Port::Result(position) => ins + position,
        Port::Input(position) if position >= cx.graph[kernel].maps.len() => return Ok(()),
        // A broadcast operand's layout is only part of the one that it came from.
        Port::Input(position) if !offer.is_seed && size(position) < size(ins) => return Ok(()),
        Port::Input(position) => position,
    };
    let Variants { all, by_operand_layout, of_node } = &mut cx.variants;
    let number = (*by_operand_layout.entry((kernel, operand, layout)).or_insert_with(|| {
        Ok(all.insert_full(variant(cx.graph, kernel, operand, layout)?).0 as u32)
    }))?;
    let known = of_node.entry(node).or_default();
    if known.contains(&number) {
        return Ok(());
    }
    let has_room = known.len() <= usize::from(MAX_VIEWS);
    known.extend(has_room.then_some(number));
    let variant = all[number as usize].clone();
    cx.within_budget(has_room, "the op has all the layouts that it may have")?;
    offer_variant(cx, node, &variant)
}

/// Offers `variant`, on views of the operands of `node`, as a way to compute views of its results.
pub(super) fn offer_variant(cx: &mut Saturation<'_>, node: NodeId, variant: &Variant) -> Outcome {
    let Variant { kernel, ref layouts } = *variant;
    let ins = cx.graph[kernel].ins;
    let mut inputs = cx.graph[node].inputs.clone();
    let results: NodeIds = (0..layouts.len() - ins).map(|at| cx.graph.result(node, at)).collect();
    let values = inputs.iter().zip(layouts).chain(results.iter().zip(&layouts[ins..]));
    values.into_iter().try_for_each(|(&value, &layout)| cx.require_room(value, layout))?;

    inputs.iter_mut().zip(layouts).for_each(|(input, &layout)| *input = cx.view(*input, layout));
    // The sizes of tiles that the body needs to work out `linalg.index` are its last captures.
    let captures = cx.graph[cx.graph[kernel].body].captures().len();
    if inputs.len() < layouts.len() + captures {
        let sizes =
            layouts.iter().map(|&layout| &cx.graph[layout]).max_by_key(|layout| layout.tiles.len());
        inputs.extend(sizes.into_iter().flat_map(Layout::dynamic_tiles));
    }
    let relaid = cx.graph.apply(kernel, &inputs);
    let relaid = cx.graph.with_attrs_of(relaid, node);
    for (position, (&result, &layout)) in results.iter().zip(&layouts[ins..]).enumerate() {
        let packed = cx.graph.result(relaid, position);
        cx.offer_view(result, layout, packed);
    }
    Ok(())
}

/// The form of a kernel in which `operand` has `layout`, and the other operands follow it.
fn variant(
    graph: &mut Graph,
    id: KernelId,
    operand: usize,
    layout: LayoutId,
) -> Result<Variant, Declined> {
    let (kernel, layout) = (graph[id].clone(), graph[layout].clone());
    Declined::unless(!kernel.is_named_contraction(), "a named contraction keeps its layouts")?;
    let tiles = loop_tiles(graph, &kernel, operand, &layout)?;
    let loops = kernel.loops();

    // Until they are put in order, the loops over tiles follow the old ones.
    let (mut maps, mut layouts) = (SmallVec::<[AffineMap; 4]>::new(), SmallVec::new());
    for (position, map) in kernel.maps.iter().enumerate() {
        let exprs = map.results();
        let outer = if position == operand {
            layout.outer.clone()
        } else {
            follow(exprs, kernel.maps[operand].results(), &layout)
        };
        let mut relaid: SmallVec<[AffineExpr; 8]> = outer.iter().map(|&dim| exprs[dim]).collect();
        let mut own = Layout::permutation(outer);
        for (number, &tile) in tiles.iter().enumerate() {
            if let Some(dim) = exprs.iter().position(|expr| expr.as_dim() == Some(tile.dim)) {
                own.tiles.push(Tile { dim, ..tile });
                relaid.push(AffineExpr::dim(loops + number));
            }
        }
        maps.push(AffineMap::new(loops + tiles.len(), 0, relaid));
        layouts.push(graph.intern_layout(own));
    }

    let order = Layout::permutation(loop_order(&kernel, &maps, &tiles));
    let places = order.inverse().outer;
    let rename = AffineMap::from_dims(places.len(), places.iter().copied());
    maps.iter_mut().for_each(|map| *map = map.compose(rename));
    let is_reduction =
        |dim: usize| kernel.is_reduction(if dim < loops { dim } else { tiles[dim - loops].dim });
    let reductions =
        (0..places.len()).filter(|&dim| is_reduction(dim)).map(|dim| 1 << places[dim]).sum();
    let body = reindexed(graph, kernel.body, &tiles, &places);
    let kernel =
        graph.intern_kernel(Kernel { maps, ins: kernel.ins, reductions, body, named: None });
    Ok(Variant { kernel, layouts })
}

/// The tiles of an operand's `layout`, with each `dim` the loop that indexes it.
fn loop_tiles(
    graph: &Graph,
    kernel: &Kernel,
    operand: usize,
    layout: &Layout,
) -> Result<SmallVec<[Tile; 2]>, Declined> {
    const NOT_ALONE: &str = "a tiled dimension is not indexed by one loop alone";
    Declined::unless(
        kernel.loops() + layout.tiles.len() <= Kernel::MAX_LOOPS,
        "there would be too many loops",
    )?;
    let to_loop = |&tile: &Tile| {
        let dim = kernel.maps[operand].results()[tile.dim].as_dim().ok_or(Declined(NOT_ALONE))?;
        for (position, map) in kernel.maps.iter().enumerate() {
            let mut uses = map.results().iter().filter(|expr| expr.uses_dim(dim));
            let first = uses.next();
            Declined::unless(
                first.is_none_or(|expr| expr.as_dim().is_some()) && uses.next().is_none(),
                NOT_ALONE,
            )?;
            let accumulates = position >= kernel.ins && first.is_none();
            Declined::unless(!(tile.padded && accumulates), "a reduction would run over padding")?;
        }
        Declined::unless(
            !(tile.padded && graph[kernel.body].may_trap()),
            "the body could trap on padding",
        )?;
        Ok(Tile { dim, ..tile })
    };
    layout.tiles.iter().map(to_loop).collect()
}

/// The order of dimensions for an operand indexed by `exprs`, when one indexed by `leader` has
/// `layout`.
fn follow(exprs: &[AffineExpr], leader: &[AffineExpr], layout: &Layout) -> Dims {
    let is_alike = |(ours, theirs): (&AffineExpr, &AffineExpr)| {
        ours == theirs || ours.as_constant().is_some() || theirs.as_constant().is_some()
    };
    if exprs.len() == leader.len() && exprs.iter().zip(leader).all(is_alike) {
        return layout.outer.clone();
    }
    let mut outer: Dims = (0..exprs.len()).collect();
    if !layout.outer.is_sorted() {
        let stored = |dim: usize| layout.outer.iter().position(|&at| leader[at] == exprs[dim]);
        sort_among(&mut outer, stored);
    }
    outer
}

/// Sorts the items that have a key, in the places that they hold.
fn sort_among<K: Ord>(items: &mut [usize], key: impl Fn(usize) -> Option<K>) {
    let mut sorted: Dims = items.iter().copied().filter(|&item| key(item).is_some()).collect();
    sorted.sort_by_key(|&item| key(item));
    let places = items.iter_mut().filter(|item| key(**item).is_some());
    places.zip(sorted).for_each(|(place, item)| *place = item);
}

/// The loops in the order in which the operand that spans most of them is stored, except that each
/// result element still sees its updates in the old order.
fn loop_order(kernel: &Kernel, maps: &[AffineMap], tiles: &[Tile]) -> Dims {
    let spanned =
        |map: &AffineMap| map.results().iter().filter_map(|expr| expr.as_dim()).collect::<Dims>();
    let leader = maps.iter().map(spanned).max_by_key(Dims::len).unwrap_or_default();
    let mut order: Dims = (0..kernel.loops() + tiles.len()).collect();
    sort_among(&mut order, |dim| leader.iter().position(|&other| other == dim));
    sort_among(&mut order, |dim| {
        let old = dim.checked_sub(kernel.loops()).map_or(dim, |number| tiles[number].dim);
        let spans = |map: &AffineMap| map.results().iter().any(|expr| expr.as_dim() == Some(old));
        let is_free = !kernel.is_reduction(old) && kernel.maps[kernel.ins..].iter().all(spans);
        (!is_free).then_some((old, dim))
    });
    order
}

/// `body` with each `linalg.index` made from the new loops, which are at `places`.
fn reindexed(graph: &mut Graph, id: BodyId, tiles: &[Tile], places: &[usize]) -> BodyId {
    if !graph[id].uses_index() {
        return id;
    }
    let (index, loops) = (Type::index(), places.len() - tiles.len());
    let mut builder = BodyBuilder::like(&graph[id]);
    let size = |tile: &Tile| match tile.size.symbol() {
        Some(_) => builder.capture(index),
        None => builder.constant(index, tile.size.in_type() as u128),
    };
    let sizes: body::Refs = tiles.iter().map(size).collect();
    let yields = builder.inline_with(&graph[id], |builder, kind| {
        let body::Kind::Index(dim) = kind else { return None };
        let outer = places[dim as usize];
        Some(match tiles.iter().position(|tile| tile.dim == dim as usize) {
            Some(number) => tiled_index(builder, outer, places[loops + number], sizes[number]),
            None => builder.index(outer),
        })
    });
    graph.tables.bodies.intern(builder.finish(&yields))
}
