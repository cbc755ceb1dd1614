//! Taking the input's zero point out of a quantised contraction with constant weights.
//!
//! In wrapping arithmetic, `init + sum((x - z) * w)` is exactly `init + sum((0 - z) * w) + sum(x * w)`,
//! and the middle term is a constant for each output channel.

use shirr_ir::{AffineExpr, AffineMap};
use shirr_scalar::{Flags, ScalarOp};
use smallvec::SmallVec;

use crate::body::{self, Body, BodyBuilder, Ref, Refs};
use crate::graph::{Extents, Graph, Kernel, Kind, NodeId};

/// Rewrites each such contraction. Constant folding then works out the middle term.
pub fn fold_zero_points(graph: &mut Graph) {
    for id in graph.order().to_vec() {
        if let Some(found) = find(graph, id) {
            graph.loc = graph[id].loc;
            let folded = rewrite(graph, id, found);
            graph.journal.applied("fold-zero-point", graph.loc);
            graph.replace(id, folded);
        }
    }
    graph.tidy();
}

/// The parts of a kernel that has the form.
#[derive(Clone, Copy)]
struct Match {
    /// `x - z`.
    centred: Ref,
    /// The position of the weights among the operands.
    weights: usize,
}

fn operands(body: &Body, value: Ref, op: ScalarOp) -> Option<[Ref; 2]> {
    let is_op = body[value].kind == body::Kind::Scalar(op, Flags::NONE);
    body[value].operands[..].try_into().ok().filter(|_| is_op)
}

/// The tensor operands that `value` depends on, unless it depends on something other than operands
/// and constants.
fn tensors_behind(
    graph: &Graph,
    id: NodeId,
    body: &Body,
    value: Ref,
) -> Option<SmallVec<[usize; 2]>> {
    let mut is_needed = vec![false; body.insts().len()];
    is_needed[value.index()] = true;
    let mut found = SmallVec::new();
    for (at, inst) in body.insts().iter().enumerate().rev() {
        match inst.kind {
            _ if !is_needed[at] => {}
            body::Kind::Argument(position) => {
                let operand = &graph[graph[id].inputs[position as usize]];
                let is_scalar_constant =
                    !operand.ty.is_tensor() && matches!(operand.kind, Kind::Constant(_));
                found.extend((!is_scalar_constant).then_some(position as usize));
            }
            body::Kind::Constant(_) | body::Kind::Scalar(..) => {
                inst.operands.iter().for_each(|operand| is_needed[operand.index()] = true);
            }
            _ => return None,
        }
    }
    Some(found)
}

fn find(graph: &Graph, id: NodeId) -> Option<Match> {
    let kernel = graph.kernel(id).filter(|kernel| kernel.reductions != 0 && kernel.outs() == 1)?;
    let body =
        Some(&graph[kernel.body]).filter(|body| body.captures().is_empty() && !body.may_trap())?;
    let behind = |value| tensors_behind(graph, id, body, value);
    let either_way = |[a, b]: [Ref; 2]| [(a, b), (b, a)].into_iter();
    let is_accumulator = |value: Ref| body[value].kind == body::Kind::Argument(kernel.ins as u32);
    let (_, product) = either_way(operands(body, body.yields()[0], ScalarOp::AddI)?)
        .find(|pair| is_accumulator(pair.0))?;
    either_way(operands(body, product, ScalarOp::MulI)?).find_map(|(centred, weight)| {
        let [input, zero_point] = operands(body, centred, ScalarOp::SubI)?;
        let (&[weights], []) = (&behind(weight)?[..], &behind(zero_point)?[..]) else {
            return None;
        };
        let (map, result) = (kernel.maps[weights], kernel.maps[kernel.ins]);
        let has = |map: AffineMap, dim| map.results().contains(&AffineExpr::dim(dim));
        let sums_weights = map.is_projected_permutation()
            && result.is_projected_permutation()
            && (0..kernel.loops()).all(|dim| match kernel.is_reduction(dim) {
                true => has(map, dim) && !has(result, dim),
                false => has(result, dim),
            });
        let is_input =
            behind(input)?.iter().all(|&position| position < kernel.ins && position != weights);
        let is_constant =
            graph.as_constant(graph[id].inputs[weights]).is_some() && weights < kernel.ins;
        let is_separate = centred != weight && !behind(input)?.is_empty();
        (sums_weights && is_input && is_constant && is_separate)
            .then_some(Match { centred, weights })
    })
}

/// `body` with `centred`, which is `x - z`, as `0 - z` if `is_offset` and otherwise as `x`.
fn one_term(body: &Body, centred: Ref, is_offset: bool) -> Body {
    let mut builder = BodyBuilder::like(body);
    let mut copies = Refs::new();
    for (at, inst) in body.insts().iter().enumerate() {
        let mut operands: Refs =
            inst.operands.iter().map(|operand| copies[operand.index()]).collect();
        if at == centred.index() && is_offset {
            operands[0] = builder.constant(inst.ty, 0);
        }
        let is_dropped = at == centred.index() && !is_offset;
        copies.push(if is_dropped {
            operands[0]
        } else {
            builder.push(inst.kind, &operands, inst.ty)
        });
    }
    builder.finish(&[copies[body.yields()[0].index()]])
}

fn rewrite(graph: &mut Graph, id: NodeId, Match { centred, weights }: Match) -> NodeId {
    let old = graph.kernel(id).expect("the node is a kernel").clone();
    let mut inputs = graph[id].inputs.clone();
    let (init, element) = (inputs[old.ins], graph[id].ty.element());
    let [offset_body, main_body] =
        [true, false].map(|is_offset| one_term(&graph[old.body], centred, is_offset));

    // The offsets' loops are the weights' dimensions.
    let loops: Vec<_> =
        old.maps[weights].results().iter().filter_map(|expr| expr.as_dim()).collect();
    let (summed, kept): (Vec<_>, Vec<_>) =
        (0..loops.len()).partition(|&dim| old.is_reduction(loops[dim]));
    let channels: Extents = kept.iter().map(|&dim| graph.extent(inputs[weights], dim)).collect();
    let mut operands = inputs.clone();
    let mut maps = SmallVec::from_elem(AffineMap::from_dims(loops.len(), []), old.maps.len());
    for (position, operand) in
        operands.iter_mut().enumerate().filter(|&(at, _)| !offset_body.reads(at))
    {
        *operand = graph.empty(&[], offset_body.arguments()[position]);
    }
    let zero = graph.constant(shirr_ir::Attr::from_bits(element, 0));
    operands[old.ins] = graph.fill(zero, &channels);
    maps[weights] = AffineMap::identity(loops.len());
    maps[old.ins] = AffineMap::from_dims(loops.len(), kept.iter().copied());
    let reductions = summed.iter().map(|dim| 1 << dim).sum();
    let offsets = apply(graph, Kernel { maps, reductions, ..old.clone() }, offset_body, &operands);

    let mut builder = BodyBuilder::new();
    let [a, b, _] = [element; 3].map(|ty| builder.argument(ty));
    let sum = builder.scalar(ScalarOp::AddI, &[a, b], element);
    let result = old.maps[old.ins].results();
    let spread = kept
        .iter()
        .filter_map(|&dim| result.iter().position(|expr| expr.as_dim() == Some(loops[dim])));
    let whole = AffineMap::identity(result.len());
    let maps = [whole, AffineMap::from_dims(result.len(), spread), whole].into_iter().collect();
    let extents = graph.extents(init);
    let operands = [init, offsets, graph.empty(&extents, element)];
    let addition = Kernel { maps, ins: 2, reductions: 0, ..old.clone() };
    inputs[old.ins] = apply(graph, addition, builder.finish(&[sum]), &operands);

    let folded = apply(graph, old, main_body, &inputs);
    graph.with_attrs_of(folded, id)
}

fn apply(graph: &mut Graph, kernel: Kernel, body: Body, inputs: &[NodeId]) -> NodeId {
    let body = graph.tables.bodies.intern(body);
    let kernel = graph.intern_kernel(Kernel { body, named: None, ..kernel });
    graph.apply(kernel, inputs)
}
