//! Greedy extraction that pays for a shared value once.
//!
//! It starts from the input and visits the instructions in order. Each takes another form from its
//! class only if that lowers the cost of all that is live, which reference counts give exactly. A
//! form uses only values that are settled, so no cycle can arise, and the time is linear.

use egg::Id;
use shirr_scalar::Flags;

use super::Simplified;
use super::saturate::{Alternatives, Node, Operator};
use crate::body::{Body, BodyBuilder, Inst, Kind, Ref, Refs};

/// The most levels of new ops in one form.
const MAX_DEPTH: u32 = 4;

struct Extractor<'a> {
    alternatives: &'a Alternatives,
    builder: BodyBuilder,
    /// The value of each class that has been visited.
    settled: Vec<Option<Ref>>,
    /// How many uses each value of `builder` has, counting those yet to be visited.
    uses: Vec<u32>,
    /// The cost of the values that have a use.
    cost: u64,
    /// The values that only the instruction being visited needs, and what keeping each costs.
    private: Vec<(Ref, u32)>,
    stack: Vec<Ref>,
}

/// A cheaper equal of `body`, if one is found. `outcome` then gets its rules and origins.
pub(super) fn cheaper(
    body: &Body,
    alternatives: &Alternatives,
    outcome: &mut Simplified,
) -> Option<Body> {
    let (insts, egraph) = (body.insts(), &alternatives.egraph);
    let mut later_uses = vec![0; insts.len()];
    let used = insts.iter().flat_map(|inst| &inst.operands).chain(body.yields());
    used.for_each(|value| later_uses[value.index()] += 1);
    let mut extractor = Extractor {
        alternatives,
        builder: BodyBuilder::like(body),
        settled: vec![None; egraph.nodes().len()],
        uses: Vec::new(),
        cost: 0,
        private: Vec::new(),
        stack: Vec::new(),
    };
    let mut values: Vec<Ref> = Vec::with_capacity(insts.len());
    let (mut improved, mut origins) = (Vec::new(), Vec::new());
    for (position, inst) in insts.iter().enumerate() {
        let operands: Refs = inst.operands.iter().map(|at| values[at.index()]).collect();
        let original = extractor.builder.push(inst.kind, &operands, inst.ty);
        extractor.acquire(original);
        operands.iter().for_each(|&operand| extractor.release(operand));
        let class = egraph.find(position.into());
        let best = extractor.settle(class, original);
        if best != original {
            improved.push(class);
        }
        extractor.uses[best.index()] += later_uses[position] - 1;
        values.push(best);
        origins.resize(extractor.builder.size(), outcome.origins[position]);
    }
    let yields: Refs = body.yields().iter().map(|value| values[value.index()]).collect();
    (extractor.cost < body.cost()).then(|| {
        let needed = origins.into_iter().zip(extractor.builder.needed_by(&yields));
        outcome.origins = needed.filter_map(|(origin, needed)| needed.then_some(origin)).collect();
        improved.sort_unstable();
        let offers = (insts.len()..).zip(&alternatives.reasons);
        let taken =
            offers.filter(|(node, _)| improved.binary_search(&egraph.find((*node).into())).is_ok());
        outcome.rules.extend(taken.map(|(_, rule)| rule));
        extractor.builder.finish(&yields)
    })
}

impl<'a> Extractor<'a> {
    /// Chooses the value of `class`, moving the one use of `best` to it.
    fn settle(&mut self, class: Id, mut best: Ref) -> Ref {
        let nodes = self.alternatives.nodes(class);
        let earlier = self.settled[usize::from(class)];
        if nodes.len() > 1 {
            self.private.clear();
            self.note_private(best, MAX_DEPTH);
        }
        let forms =
            nodes.iter().filter(|_| nodes.len() > 1).filter_map(|node| self.build(node, MAX_DEPTH));
        for form in forms.chain(earlier).collect::<Refs>() {
            let before = self.cost;
            self.acquire(form);
            self.release(best);
            if self.cost < before {
                best = form;
            } else {
                self.acquire(best);
                self.release(form);
            }
        }
        self.settled[usize::from(class)] = Some(best);
        best
    }

    /// Notes the values of one use under `value`, for `depth` levels, and gives their cost.
    fn note_private(&mut self, value: Ref, depth: u32) -> u32 {
        if depth == 0 || self.uses[value.index()] != 1 {
            return 0;
        }
        let Inst { kind, operands, .. } = self.builder[value].clone();
        let below: u32 = operands.iter().map(|&at| self.note_private(at, depth - 1)).sum();
        self.private.push((value, kind.cost() + below));
        kind.cost() + below
    }

    /// The cost of the new and private ops that `node` needs, if `depth` new levels are enough.
    fn estimate(&self, node: &Node, depth: u32) -> Option<u32> {
        let own = match node.operator {
            Operator::Constant(_) => return Some(0),
            Operator::Scalar(op) if depth > 0 => Kind::Scalar(op, Flags::NONE).cost(),
            _ => return None,
        };
        node.children.iter().try_fold(own, |sum, &child| match self.value(child) {
            Some(value) => {
                Some(sum + self.private.iter().find(|it| it.0 == value).map_or(0, |it| it.1))
            }
            None => Some(sum + self.cheapest(child, depth - 1)?.0),
        })
    }

    fn cheapest(&self, class: Id, depth: u32) -> Option<(u32, &'a Node)> {
        let nodes = self.alternatives.nodes(class).iter();
        nodes.filter_map(|node| Some((self.estimate(node, depth)?, node))).min_by_key(|form| form.0)
    }

    fn value(&self, class: Id) -> Option<Ref> {
        self.settled[usize::from(self.alternatives.egraph.find(class))]
    }

    fn build(&mut self, node: &Node, depth: u32) -> Option<Ref> {
        let kind = match node.operator {
            Operator::Constant(bits) => Kind::Constant(bits),
            Operator::Scalar(op) => Kind::Scalar(op, Flags::NONE),
            Operator::Opaque(_) => return None,
        };
        let mut operands = Refs::new();
        for &child in &node.children {
            operands.push(match self.value(child) {
                Some(value) => value,
                None => self.build(self.cheapest(child, depth - 1)?.1, depth - 1)?,
            });
        }
        Some(self.builder.push(kind, &operands, node.ty.into()))
    }

    fn acquire(&mut self, value: Ref) {
        self.uses.resize(self.builder.size(), 0);
        self.stack.push(value);
        while let Some(value) = self.stack.pop() {
            self.uses[value.index()] += 1;
            if self.uses[value.index()] == 1 {
                self.cost += u64::from(self.builder[value].kind.cost());
                self.stack.extend(&self.builder[value].operands);
            }
        }
    }

    fn release(&mut self, value: Ref) {
        self.stack.push(value);
        while let Some(value) = self.stack.pop() {
            self.uses[value.index()] -= 1;
            if self.uses[value.index()] == 0 {
                self.cost -= u64::from(self.builder[value].kind.cost());
                self.stack.extend(&self.builder[value].operands);
            }
        }
    }
}
