//! Runs one connected subgraph of constants in the interpreter.

use rustc_hash::FxHashMap;
use shirr_interpret::{Result, Tensor, evaluate};
use shirr_ir::{Attr, Builder, Module, Op, Value};
use smallvec::{SmallVec, smallvec};

use super::select::is_leaf;
use crate::graph::{Graph, Kind, NodeId};

/// One node to compute.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: NodeId,
    /// A node with the same value and inputs, whose ops are run.
    pub recipe: NodeId,
    /// How often later steps use it.
    pub uses: u32,
    /// Whether it becomes a constant.
    pub stored: bool,
}

/// Steps that share computed values with each other only, inputs first.
pub(super) struct Island {
    pub steps: Vec<Step>,
    /// The size of all that it computes.
    pub bytes: u64,
}

type Tensors = SmallVec<[Tensor; 1]>;

impl Island {
    /// The constant of each stored step, and the error of each step that has no value. Ops are
    /// built in `scratch`, and a tensor is dropped after its last use.
    pub fn run(
        &self,
        graph: &Graph,
        module: &Module,
        scratch: &mut Module,
    ) -> Vec<(NodeId, Result<Attr>)> {
        let mut live = FxHashMap::<NodeId, (Tensors, u32)>::default();
        let mut outcomes = Vec::new();
        for step in &self.steps {
            let node = &graph[step.node];
            if !node.inputs.iter().all(|input| is_leaf(graph, *input) || live.contains_key(input)) {
                continue;
            }
            let position =
                if let Kind::Result(position) = node.kind { position as usize } else { 0 };
            let take = |&input: &NodeId| match live.get_mut(&input) {
                None => leaf(graph, module, input),
                Some((tensors, uses @ 2..)) => {
                    *uses -= 1;
                    Ok(tensors[position].clone())
                }
                Some(_) => Ok(live.remove(&input).expect("it is live").0.swap_remove(position)),
            };
            let inputs: Result<Tensors> = node.inputs.iter().map(take).collect();
            let computed =
                inputs.and_then(|inputs| compute(graph, module, scratch, step.recipe, inputs));
            match computed {
                Ok(tensors) => {
                    if step.stored {
                        outcomes.push((step.node, tensors[0].to_attr(module, node.ty)));
                    }
                    if step.uses > 0 {
                        live.insert(step.node, (tensors, step.uses));
                    }
                }
                Err(error) => outcomes.push((step.node, Err(error))),
            }
        }
        outcomes
    }
}

/// The results of `op`. Constants are decoded beforehand, since a body may read one on every trip.
pub(super) fn run_op(
    module: &Module,
    op: Op,
    known: impl Fn(Value) -> Option<Tensor>,
) -> Result<Vec<Tensor>> {
    let constant = |value| Tensor::from_attr(module, module.constant(value)?).ok();
    evaluate(module, op, &|value| known(value).or_else(|| constant(value)))
}

fn leaf(graph: &Graph, module: &Module, id: NodeId) -> Result<Tensor> {
    let (element, shape) = (graph[id].ty.element(), graph[id].ty.shape());
    match graph[id].kind {
        Kind::Constant(value) => Tensor::from_attr(module, value),
        Kind::Fill => {
            let scalar = leaf(graph, module, graph[id].inputs[0])?;
            Tensor::splat(element, shape, scalar.as_splat().expect("a constant scalar is defined"))
        }
        _ => Tensor::undefined(element, shape),
    }
}

/// The results of the node `id` on these values for its inputs.
fn compute(
    graph: &Graph,
    module: &Module,
    scratch: &mut Module,
    id: NodeId,
    inputs: Tensors,
) -> Result<Tensors> {
    match graph[id].kind {
        Kind::Result(_) => Ok(inputs),
        Kind::Reshape => Ok(smallvec![inputs[0].reshape(graph[id].ty.shape())?]),
        Kind::Opaque(op, _) => {
            let known: FxHashMap<_, _> = module.operands(op).iter().copied().zip(inputs).collect();
            Ok(run_op(module, op, |value| known.get(&value).cloned())?.into())
        }
        _ => {
            let block = scratch.create_block(graph[id].inputs.iter().map(|&input| graph[input].ty));
            let arguments = scratch.arguments(block).to_vec();
            let first =
                graph.build(id, &mut Builder::at_end(scratch, block, graph[id].loc), &arguments);
            let mut known: FxHashMap<_, _> = arguments.into_iter().zip(inputs).collect();
            for op in scratch.ops(block) {
                let results = evaluate(scratch, op, &|value| known.get(&value).cloned())?;
                known.extend(scratch.results(op).zip(results));
            }
            Ok(match scratch.defining_op(first) {
                Some(op) => scratch.results(op).map(|result| known[&result].clone()).collect(),
                None => smallvec![known[&first].clone()],
            })
        }
    }
}
