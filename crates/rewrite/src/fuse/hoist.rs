//! Moves work that some loop only repeats into a smaller kernel of its own.

use shirr_ir::{AffineExpr, AffineMap, DYNAMIC, Type};
use smallvec::SmallVec;

use super::draft::Draft;
use super::member::open_kernel;
use crate::body::{Body, Kind as InstKind, Ref, Refs};
use crate::cost::{CostModel, count};
use crate::graph::{Extents, Graph, Kernel, NodeId};

/// Less work than this stays in a reduction. It is mostly the widening of a contraction's operands,
/// which back ends fold into the product.
const MIN_WORK_IN_REDUCTION: u64 = 4;

/// A set of loops, one bit each.
type Loops = u64;

/// Hoists what pays from every kernel, and says whether anything did.
pub(super) fn hoist(graph: &mut Graph, model: &dyn CostModel) -> bool {
    let (mut pending, mut changed) = (graph.order().to_vec(), false);
    while let Some(node) = pending.pop() {
        if let Some((loops, values)) = invariant_work(graph, model, node) {
            graph.journal.applied("hoist-from-broadcast", graph[node].loc);
            pending.extend(split(graph, node, loops, &values));
            changed = true;
        }
    }
    graph.tidy();
    changed
}

/// Some of a kernel's loops, and the values of its body that depend on no others and are worth
/// storing.
fn invariant_work(graph: &Graph, model: &dyn CostModel, node: NodeId) -> Option<(Loops, Refs)> {
    let (kernel, shape) = (open_kernel(graph, node)?, graph.loop_shape(node));
    let body = &graph[kernel.body];
    let all: Loops = (0..shape.len()).filter(|&dim| shape[dim] != 1).map(|dim| 1 << dim).sum();
    let operands: SmallVec<[Loops; 8]> =
        kernel.maps[..kernel.ins].iter().map(|&map| loops_of(map, &shape)).collect();
    // A dynamic loop may have no trips, and then nothing traps.
    if operands.iter().all(|&loops| loops == all) || (shape.contains(&DYNAMIC) && body.may_trap()) {
        return None;
    }

    // `None` is for values that read no tensor. Back ends hoist those, and index arithmetic too.
    let mut depends = SmallVec::<[Option<Loops>; 32]>::new();
    for inst in body.insts() {
        depends.push(match inst.kind {
            InstKind::Argument(position)
                if graph[graph[node].inputs[position as usize]].ty.is_tensor() =>
            {
                Some(*operands.get(position as usize).unwrap_or(&all))
            }
            InstKind::Index(_) => Some(all),
            _ => inst
                .operands
                .iter()
                .filter_map(|operand| depends[operand.index()])
                .reduce(|a, b| a | b),
        });
    }
    let computed = body.insts().iter().zip(&depends).filter(|(inst, _)| inst.kind.cost() > 0);
    let mut candidates: SmallVec<[Loops; 8]> =
        computed.filter_map(|(_, &loops)| loops).filter(|&loops| loops != all).collect();
    candidates.sort_unstable_by_key(|&loops| (std::cmp::Reverse(loops.count_ones()), loops));
    candidates.dedup();
    candidates.into_iter().find_map(|loops| {
        let (values, work) = frontier(body, |value| depends[value.index()] == Some(loops));
        let small: SmallVec<[i64; 6]> = dims(loops).map(|dim| shape[dim]).collect();
        let stored: u64 = values
            .iter()
            .map(|&value| 2 * model.transfer(Type::tensor(&small, body[value].ty)))
            .sum();
        let saved = work.saturating_mul(count(&shape) - count(&small));
        (saved > stored && (kernel.reductions == 0 || work >= MIN_WORK_IN_REDUCTION))
            .then_some((loops, values))
    })
}

/// The loops with several trips that `map` uses.
fn loops_of(map: AffineMap, shape: &[i64]) -> Loops {
    let of_expr = |expr: &AffineExpr| match expr.as_dim() {
        Some(dim) => Loops::from(shape[dim] != 1) << dim,
        None => (0..shape.len())
            .filter(|&dim| shape[dim] != 1 && expr.uses_dim(dim))
            .map(|dim| 1 << dim)
            .sum(),
    };
    map.results().iter().map(of_expr).fold(0, |all, loops| all | loops)
}

fn dims(loops: Loops) -> impl Iterator<Item = usize> + Clone {
    (0..Kernel::MAX_LOOPS).filter(move |dim| loops >> dim & 1 == 1)
}

/// The last invariant values on each path to a yield, and the work that storing them spares the
/// body.
fn frontier(body: &Body, is_invariant: impl Fn(Ref) -> bool) -> (Refs, u64) {
    // Storage types are already legal, so no tensor of `i1` or `index` may appear.
    let is_storable = |ty: Type| !ty.is_index() && matches!(ty.width(), Some(8 | 16 | 32 | 64));
    let (mut values, mut kept) = (Refs::new(), 0);
    let mut seen = vec![false; body.insts().len()];
    let mut pending = body.yields().to_vec();
    while let Some(value) = pending.pop() {
        let inst = &body[value];
        if std::mem::replace(&mut seen[value.index()], true) {
            continue;
        }
        if inst.kind.cost() > 0 && is_storable(inst.ty) && is_invariant(value) {
            values.push(value);
        } else {
            kept += u64::from(inst.kind.cost());
            pending.extend_from_slice(&inst.operands);
        }
    }
    values.sort_unstable();
    (values, body.cost() - kept)
}

/// Computes `values` over `loops` alone, and makes `node` read them. Gives the two new kernels.
fn split(graph: &mut Graph, node: NodeId, loops: Loops, values: &[Ref]) -> [NodeId; 2] {
    graph.loc = graph[node].loc;
    let kernel = graph.kernel(node).expect("only kernels are split").clone();
    let (body, extents) = (graph[kernel.body].clone(), graph.loop_extents(node));
    let operands: SmallVec<[_; 8]> =
        graph[node].inputs.iter().copied().zip(kernel.maps.iter().copied()).collect();
    let (ins, outs) = operands.split_at(kernel.ins);

    let shape = graph.loop_shape(node);
    let extents: Extents = dims(loops).map(|dim| extents[dim]).collect();
    let position = |dim| {
        dims(loops).position(|kept| kept == dim).map_or(AffineExpr::constant(0), AffineExpr::dim)
    };
    let projection = AffineMap::new(extents.len(), 0, (0..kernel.loops()).map(position));
    let mut small = Draft::default();
    let is_small = |map| loops_of(map, &shape) & !loops == 0;
    let add = |&(input, map): &(NodeId, AffineMap)| {
        is_small(map).then(|| small.remapped(graph, (input, map), projection, &extents))
    };
    let arguments: SmallVec<[Option<Ref>; 8]> = ins.iter().map(add).collect();
    let small_ins = small.maps.len();
    for &value in values {
        let destination = graph.empty(&extents, body[value].ty);
        small.operand(graph, destination, AffineMap::identity(extents.len()));
    }
    let yields = copy(graph, node, &mut small, &arguments, &[], values);
    let small = small.finish(graph, small_ins, 0, &yields);

    let mut large = Draft::default();
    let mut arguments: SmallVec<[_; 8]> =
        ins.iter().map(|&(input, map)| Some(large.operand(graph, input, map))).collect();
    let read = |(position, &value): (usize, &Ref)| {
        let result = graph.result(small, position);
        (value, large.operand(graph, result, AffineMap::from_dims(kernel.loops(), dims(loops))))
    };
    let stored: SmallVec<[_; 4]> = values.iter().enumerate().map(read).collect();
    arguments.extend(outs.iter().map(|&(out, map)| Some(large.operand(graph, out, map))));
    let yields = copy(graph, node, &mut large, &arguments, &stored, body.yields());
    let large = large.finish(graph, kernel.ins + values.len(), kernel.reductions, &yields);
    graph.replace(node, large);
    [small, large]
}

/// Copies `wanted` values from the body of `node`, with `stored` ones read instead of computed.
/// What depends on a missing argument is left out.
fn copy(
    graph: &Graph,
    node: NodeId,
    draft: &mut Draft,
    arguments: &[Option<Ref>],
    stored: &[(Ref, Ref)],
    wanted: &[Ref],
) -> Refs {
    let body = &graph[graph.kernel(node).expect("only kernels are split").body];
    let captures = draft.captures_of(graph, node);
    let mut copies: Vec<Option<Ref>> = vec![None; body.insts().len()];
    stored.iter().for_each(|&(value, element)| copies[value.index()] = Some(element));
    for (position, inst) in body.insts().iter().enumerate() {
        draft.body.loc = body.location(position).unwrap_or(graph.loc);
        copies[position] = copies[position].or_else(|| match inst.kind {
            InstKind::Argument(position) => *arguments.get(position as usize)?,
            InstKind::Capture(position) => Some(captures[position as usize]),
            kind => {
                let operands: Option<Refs> =
                    inst.operands.iter().map(|operand| copies[operand.index()]).collect();
                Some(draft.body.push(kind, &operands?, inst.ty))
            }
        });
    }
    wanted.iter().map(|value| copies[value.index()].expect("its arguments are present")).collect()
}
