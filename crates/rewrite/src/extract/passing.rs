//! Sequential tree-reweighted message passing over the groups.
//!
//! Each edge has two tables indexed by a set of the producer's classes: `up` tells the consumer the price of
//! needing that set, and `down` tells the producer the price of offering only that set. Messages move cost
//! between neighbours without changing any program's total, so the least cost left in each place sums to a
//! lower bound.

use std::ops::Range;

use super::Network;
use super::plans::{Mask, lower};

const MAX_ROUNDS: usize = 32;
/// A region is finished when its gap is this share of the cost that its choices can affect.
const TARGET_GAP: f64 = 0.001;
/// A region is also finished after this many rounds that close less than a hundredth of its gap.
const MAX_IDLE_ROUNDS: usize = 4;
/// Far more than the relative error of the floating-point sums, and taken off the bound.
const ROUNDING_MARGIN: f64 = 1e-12;
/// Breaks ties in favour of the starting selection. Costs are integers, so it outweighs none.
const CHANGE_PENALTY: f64 = 1.0 / 64.0;
const IMPOSSIBLE: f64 = f64::INFINITY;

/// The best nodes found, which may include some that nothing needs.
pub(super) struct Outcome {
    pub nodes: Vec<usize>,
    pub lower_bound: u64,
    pub rounds: usize,
}

/// Solves each connected region of the network on its own.
pub(super) fn solve(network: &Network) -> Outcome {
    let mut outcome = Outcome { nodes: Vec::new(), lower_bound: 0, rounds: 0 };
    let mut solver = Solver::new(network);
    let regions = network.regions();
    for region in regions.iter().filter(|region| !region.is_empty()) {
        solver.solve_region(region, &mut outcome);
    }
    outcome
}

struct Solver<'a> {
    network: &'a Network<'a>,
    /// Where each edge's tables are in `up` and `down`.
    tables: Vec<Range<usize>>,
    up: Vec<f64>,
    down: Vec<f64>,
    /// The classes that the consumers decoded so far need from each group.
    demand: Vec<Mask>,
    decoded: Vec<usize>,
    by_base: Vec<f64>,
    by_mask: Vec<f64>,
}

impl<'a> Solver<'a> {
    fn new(network: &'a Network) -> Self {
        let mut size = 0;
        let table = |&producer: &usize| {
            let start = size;
            size += network.plans_of(producer).masks;
            start..size
        };
        Self {
            network,
            tables: network.producer.iter().map(table).collect(),
            up: vec![0.0; size],
            down: vec![0.0; size],
            demand: vec![0; network.groups.len()],
            decoded: Vec::new(),
            by_base: Vec::new(),
            by_mask: Vec::new(),
        }
    }

    fn solve_region(&mut self, region: &[usize], outcome: &mut Outcome) {
        let unavoidable: f64 = region.iter().map(|&group| self.unavoidable_cost(group)).sum();
        let (mut best, mut bound, mut idle) = (IMPOSSIBLE, 0.0f64, 0);
        let first_node = outcome.nodes.len();
        for round in 1..=MAX_ROUNDS {
            outcome.rounds = outcome.rounds.max(round);
            let old_gap = best - bound;
            region.iter().for_each(|&group| self.send_up(group));
            let (mut cost, mut least) = (0.0, 0.0);
            for &group in region.iter().rev() {
                self.price_bases(group);
                cost += self.decode(group);
                least += self.send_down(group);
            }
            if cost < best {
                best = cost;
                outcome.nodes.truncate(first_node);
                outcome.nodes.append(&mut self.decoded);
            }
            self.decoded.clear();
            bound = bound.max((least - least * ROUNDING_MARGIN).ceil());
            idle = if best - bound > 0.99 * old_gap { idle + 1 } else { 0 };
            if best - bound <= TARGET_GAP * (best - unavoidable) || idle == MAX_IDLE_ROUNDS {
                break;
            }
        }
        outcome.lower_bound = outcome.lower_bound.saturating_add(bound as u64);
    }

    /// What a group costs at the least, whatever its neighbours do. For a contraction that is nearly all.
    fn unavoidable_cost(&self, group: usize) -> f64 {
        let singles =
            self.network.plans_of(group).bases[1..].iter().take_while(|base| base.parent == 0);
        if self.network.groups[group].required { least(singles.map(|base| base.cost)) } else { 0.0 }
    }

    /// The part of a group's belief that goes to each edge of one side.
    fn share(&self, group: usize) -> f64 {
        let edges =
            self.network.groups[group].producers.len().max(self.network.consumers[group].len());
        1.0 / edges.max(1) as f64
    }

    /// Sets `by_base` to each base's cost, with the price of what it needs.
    fn price_bases(&mut self, group: usize) {
        let plans = self.network.plans_of(group);
        self.by_base.clear();
        self.by_base.extend(plans.bases.iter().map(|base| base.cost));
        for (producer, edge) in self.network.groups[group].producers.clone().enumerate() {
            let up = &self.up[self.tables[edge].clone()];
            self.by_base
                .iter_mut()
                .zip(plans.needs(producer))
                .for_each(|(cost, &need)| *cost += up[usize::from(need)]);
        }
    }

    /// Sets `by_mask` to `cost` for every set of the group's classes.
    fn reset_masks(&mut self, group: usize, cost: f64) {
        self.by_mask.clear();
        self.by_mask.resize(self.network.plans_of(group).masks, cost);
    }

    /// Rules out the offers in `by_mask` that lack a class of `demand`, or leave a required group empty.
    fn forbid_short_offers(&mut self, group: usize, demand: Mask) {
        let required = self.network.groups[group].required;
        for (offer, cost) in self.by_mask.iter_mut().enumerate() {
            if usize::from(demand) & !offer != 0 || (required && offer == 0) {
                *cost = IMPOSSIBLE;
            }
        }
    }

    /// Adds the consumers' prices for each offer to `by_mask`.
    fn price_offers(&mut self, group: usize) {
        self.forbid_short_offers(group, self.network.groups[group].roots);
        for &edge in &self.network.consumers[group] {
            self.by_mask
                .iter_mut()
                .zip(&self.down[self.tables[edge].clone()])
                .for_each(|(cost, down)| *cost += down);
        }
    }

    fn send_up(&mut self, group: usize) {
        let (plans, consumers) = (self.network.plans_of(group), &self.network.consumers[group]);
        if consumers.is_empty() {
            return;
        }
        self.price_bases(group);
        self.reset_masks(group, IMPOSSIBLE);
        for (base, &cost) in plans.bases.iter().zip(&self.by_base) {
            lower(&mut self.by_mask[usize::from(base.classes)], cost);
        }
        plans.convert_forwards(&mut self.by_mask);
        self.price_offers(group);
        let (floor, share) = (least(self.by_mask.iter().copied()), self.share(group));
        for &edge in consumers {
            let (up, down) =
                (&mut self.up[self.tables[edge].clone()], &self.down[self.tables[edge].clone()]);
            for ((up, belief), down) in up.iter_mut().zip(&self.by_mask).zip(down) {
                *up = IMPOSSIBLE;
                lower(up, (belief - floor) * share - down);
            }
            for_each_cover(up, |subset, superset| lower(subset, *superset));
            subtract(up, up[0]);
        }
    }

    /// Expects `by_base` to be priced. Returns the group's part of the lower bound.
    fn send_down(&mut self, group: usize) -> f64 {
        let plans = self.network.plans_of(group);
        self.reset_masks(group, 0.0);
        self.price_offers(group);
        plans.convert_backwards(&mut self.by_mask);
        for (belief, base) in self.by_base.iter_mut().zip(&plans.bases) {
            *belief += self.by_mask[usize::from(base.classes)];
        }
        let (floor, share) = (least(self.by_base.iter().copied()), self.share(group));
        let mut bound = floor;
        for (producer, edge) in self.network.groups[group].producers.clone().enumerate() {
            let (up, down) =
                (&self.up[self.tables[edge].clone()], &mut self.down[self.tables[edge].clone()]);
            down.fill(IMPOSSIBLE);
            for (&belief, &need) in self.by_base.iter().zip(plans.needs(producer)) {
                lower(&mut down[usize::from(need)], belief);
            }
            down.iter_mut().zip(up).for_each(|(down, up)| *down = (*down - floor) * share - up);
            for_each_cover(down, |subset, superset| lower(superset, *subset));
            let minimum = down[down.len() - 1];
            subtract(down, minimum);
            bound += minimum;
        }
        bound
    }

    /// Expects `by_base` to be priced. Picks the best plan that meets the demand, and returns its own cost.
    fn decode(&mut self, group: usize) -> f64 {
        let (plans, nodes) = (self.network.plans_of(group), &self.network.nodes[group]);
        let demand = std::mem::take(&mut self.demand[group]) | self.network.groups[group].roots;
        if demand == 0 {
            return 0.0;
        }
        self.reset_masks(group, 0.0);
        self.forbid_short_offers(group, demand);
        plans.convert_backwards(&mut self.by_mask);
        let (mut chosen, mut best) = (0, IMPOSSIBLE);
        for (index, (base, cost)) in plans.bases.iter().zip(&self.by_base).enumerate() {
            let score = cost
                + self.by_mask[usize::from(base.classes)]
                + CHANGE_PENALTY * f64::from(base.changes);
            if score < best {
                (chosen, best) = (index, score);
            }
        }
        for (producer, edge) in self.network.groups[group].producers.clone().enumerate() {
            self.demand[self.network.producer[edge]] |= plans.needs(producer)[chosen];
        }
        self.decoded.extend(plans.members(chosen).map(|member| nodes[member]));
        let base = plans.bases[chosen];
        let (mut present, remaining) = (base.classes, |mask: Mask| self.by_mask[usize::from(mask)]);
        let mut steps = plans.steps.iter();
        while demand & !present != 0 {
            let step = steps.find(|step| {
                step.from == present && remaining(step.to) + step.cost == remaining(present)
            });
            let step = step.expect("the cost of going on is that of some step");
            self.decoded.push(nodes[usize::from(step.member)]);
            present = step.to;
        }
        base.cost + remaining(base.classes)
    }
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(IMPOSSIBLE, f64::min)
}

fn subtract(table: &mut [f64], amount: f64) {
    table.iter_mut().for_each(|entry| *entry -= amount);
}

/// Visits the entries of each two sets that differ by one class, a class at a time.
fn for_each_cover(table: &mut [f64], visit: impl Fn(&mut f64, &mut f64)) {
    for bit in (0..table.len().ilog2()).map(|position| 1 << position) {
        for block in table.chunks_exact_mut(2 * bit) {
            let (without, with) = block.split_at_mut(bit);
            without.iter_mut().zip(with).for_each(|(subset, superset)| visit(subset, superset));
        }
    }
}
