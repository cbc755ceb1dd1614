//! Runs the scalar rules on each stretch of consecutive arithmetic ops of one shape.
//!
//! A stretch becomes a [`Body`]. A little of what computes its operands is copied in as well, so
//! that patterns match across other ops and into regions; those copies are yielded, since they
//! stay whatever is done, and afterwards give way to their originals.

use rustc_hash::{FxHashMap, FxHashSet};
use shirr_ir::{Block, Builder, Module, Op, Type, Value};
use shirr_linalg::Structured;
use shirr_scalar::{Flags, ScalarOp};

use super::{editable_blocks, element_sources};
use crate::body::{BodyBuilder, Kind, Ref, Refs, arithmetic, is_plain};
use crate::scalar::{Facts, Simplifier};

/// How many levels of ops before a stretch the rules can see.
const CONTEXT_DEPTH: usize = 3;

/// Rewrites the arithmetic inside `root`, and says whether any changed.
pub(super) fn rewrite(module: &mut Module, root: Op, simplifier: &mut Simplifier) -> bool {
    let mut pass = Pass { module, simplifier, facts: FxHashMap::default(), changed: false };
    pass.visit_regions(root);
    pass.changed
}

struct Pass<'a> {
    module: &'a mut Module,
    simplifier: &'a mut Simplifier,
    facts: FxHashMap<Value, Facts>,
    changed: bool,
}

/// What `op` computes, and the type of its lanes with `i1` for their element.
fn lanewise(module: &Module, op: Op) -> Option<(ScalarOp, Flags, Type)> {
    let (scalar, flags) = arithmetic(module, op)?;
    let lanes = |value| module.ty(value).with_element(Type::bool());
    let result = lanes(module.result(op));
    module
        .operands(op)
        .iter()
        .all(|&operand| lanes(operand) == result)
        .then_some((scalar, flags, result))
}

/// A stretch, as it is imported.
struct Stretch<'m> {
    module: &'m Module,
    builder: BodyBuilder,
    values: FxHashMap<Value, Ref>,
    arguments: Vec<Value>,
    /// The results of earlier ops that were copied in.
    context: Vec<Value>,
}

impl Stretch<'_> {
    fn add_op(&mut self, op: Op, depth: usize) -> Option<()> {
        let module = self.module;
        let (scalar, flags, _) = lanewise(module, op)?;
        let operands: Refs =
            module.operands(op).iter().map(|&operand| self.value(operand, depth)).collect();
        self.builder.loc = module.loc(op);
        for (position, result) in module.results(op).enumerate() {
            let kind = Kind::Scalar(scalar.result(position), flags);
            self.values
                .insert(result, self.builder.push(kind, &operands, module.ty(result).element()));
        }
        Some(())
    }

    fn value(&mut self, value: Value, depth: usize) -> Ref {
        if let Some(&known) = self.values.get(&value) {
            return known;
        }
        let producer = self.module.defining_op(value).filter(|_| depth > 0);
        if let Some(op) = producer.filter(|&op| self.add_op(op, depth - 1).is_some()) {
            self.context.extend(self.module.results(op));
            return self.values[&value];
        }
        let ty = self.module.ty(value).element();
        let leaf = match self.module.constant(value).and_then(|attr| attr.as_bits()) {
            Some(bits) => self.builder.constant(ty, bits),
            None => {
                self.arguments.push(value);
                self.builder.argument(ty)
            }
        };
        self.values.insert(value, leaf);
        leaf
    }
}

impl Pass<'_> {
    fn facts(&self, value: Value) -> Facts {
        let constant = self.module.constant(value).and_then(|attr| attr.as_bits());
        constant
            .map_or_else(|| self.facts.get(&value).copied().unwrap_or_default(), Facts::Constant)
    }

    fn learn(&mut self, value: Value, facts: Facts) {
        if facts != Facts::Unknown && is_plain(self.module.ty(value).element()) {
            self.facts.insert(value, facts);
        }
    }

    fn visit_regions(&mut self, op: Op) {
        for block in editable_blocks(self.module, op) {
            self.visit_block(block);
        }
    }

    fn visit_block(&mut self, block: Block) {
        let (mut stretch, mut lanes) = (Vec::new(), None);
        let mut next = self.module.first_op(block);
        while let Some(op) = next {
            next = self.module.next_op(op);
            let own = lanewise(self.module, op).map(|(.., lanes)| lanes);
            if own != lanes {
                self.rewrite_stretch(&stretch, lanes);
                stretch.clear();
                lanes = own;
            }
            if own.is_some() { stretch.push(op) } else { self.visit_other(op) }
        }
        self.rewrite_stretch(&stretch, lanes);
    }

    /// Carries facts into and through an op that is not arithmetic.
    fn visit_other(&mut self, op: Op) {
        if let Some(structured) = Structured::of(self.module, op) {
            let inputs = structured.inputs().iter().zip(self.module.arguments(structured.body()));
            let inputs: Vec<_> =
                inputs.map(|(&input, &argument)| (argument, self.facts(input))).collect();
            inputs.into_iter().for_each(|(argument, facts)| self.learn(argument, facts));
        }
        self.visit_regions(op);
        let module = &*self.module;
        let mut learnt = Vec::new();
        if let Some(structured) =
            Structured::of(module, op).filter(|op| op.indexing().is_parallel())
        {
            let outs = module
                .results(op)
                .zip(structured.yielded())
                .zip(&structured.maps()[structured.inputs().len()..]);
            let written = outs.filter(|(_, map)| map.is_permutation());
            learnt.extend(written.map(|((result, &yielded), _)| (result, self.facts(yielded))));
        } else if let sources @ [first, ..] =
            &module.operands(op)[..element_sources(module.def(op))]
            && let Some(ty) = module.ty(*first).element().scalar()
        {
            let joined =
                sources.iter().map(|&source| self.facts(source)).reduce(|a, b| a.join(&b, ty));
            learnt.extend(joined.map(|facts| (module.result(op), facts)));
        }
        learnt.into_iter().for_each(|(value, facts)| self.learn(value, facts));
    }

    fn rewrite_stretch(&mut self, ops: &[Op], lanes: Option<Type>) {
        let (Some(&last), Some(lanes), module) = (ops.last(), lanes, &*self.module) else { return };
        let mut stretch = Stretch {
            module,
            builder: BodyBuilder::new(),
            values: FxHashMap::default(),
            arguments: Vec::new(),
            context: Vec::new(),
        };
        ops.iter().for_each(|&op| stretch.add_op(op, CONTEXT_DEPTH).expect("the op is lanewise"));
        let Stretch { builder, values, arguments, context, .. } = stretch;
        let inside: FxHashSet<Op> = ops.iter().copied().collect();
        let results = ops.iter().flat_map(|&op| module.results(op));
        let outputs: Vec<Value> = results
            .filter(|&result| module.uses(result).any(|user| !inside.contains(&user.op)))
            .collect();
        let yields: Refs = outputs.iter().chain(&context).map(|value| values[value]).collect();

        // A tensor whose shape is not static has no constants.
        let has_constants = !lanes.is_shaped() || lanes.has_static_shape();
        let facts = arguments.iter().map(|&argument| self.facts(argument));
        let facts: Vec<_> =
            facts
                .map(|facts| {
                    if has_constants || facts.constant().is_none() { facts } else { Facts::Unknown }
                })
                .collect();
        let simplified = self.simplifier.simplify(&builder.finish(&yields), &facts);
        let body = simplified.body.filter(|body| {
            has_constants || body.insts().iter().all(|inst| inst.kind.constant().is_none())
        });

        let mut new = outputs.clone();
        if let Some(body) = body {
            tracing::debug!(rules = ?simplified.rules, loc = ?module.loc(last), "applied");
            let b = &mut Builder::after(self.module, last);
            new = body
                .emit_ops(b, &arguments, &[], Some(lanes), &mut shirr_arith::constant)
                .into_vec();
            outputs.iter().zip(&new).for_each(|(&old, &new)| self.module.replace_uses(old, new));
            for (&original, &copy) in context.iter().zip(&new[outputs.len()..]) {
                // An argument is older than the original, which cannot stand in for it.
                if !arguments.contains(&copy) && self.is_copy(copy, original) {
                    self.module.replace_uses(copy, original);
                }
            }
            // An old op that stayed could pass for the original of a new one, ahead of its operands.
            for &op in ops.iter().rev() {
                if self.module.results(op).all(|result| !self.module.is_used(result)) {
                    self.module.erase(op);
                }
            }
            self.changed = true;
        }
        for (&value, facts) in new[..outputs.len()].iter().zip(simplified.results) {
            self.learn(value, facts);
        }
    }

    fn is_copy(&self, copy: Value, original: Value) -> bool {
        let module = &*self.module;
        let describe = |value| {
            let op = module.defining_op(value)?;
            let position = module.results(op).position(|result| result == value);
            let operands =
                module.operands(op).iter().map(|&operand| module.constant(operand).ok_or(operand));
            Some((arithmetic(module, op)?, position, operands.collect::<Vec<_>>()))
        };
        describe(copy) == describe(original)
    }
}
