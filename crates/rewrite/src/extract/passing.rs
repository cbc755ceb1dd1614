//! Sequential tree-reweighted message passing over the groups.
//!
//! Each edge has two tables indexed by a set of the producer's classes: `up` tells the consumer the
//! price of needing that set, and `down` tells the producer the price of offering only that set.
//! Messages move cost between neighbours without changing any program's total, so the least cost
//! left in each place sums to a lower bound.

use std::ops::Range;

use super::Network;
use super::network::Group;
use super::plans::{IMPOSSIBLE, lower};

/// The messages on all edges.
pub(super) struct Messages<'a> {
    network: &'a Network<'a>,
    /// Where each edge's tables are in `up` and `down`.
    tables: Vec<Range<usize>>,
    up: Vec<f64>,
    down: Vec<f64>,
    by_base: Vec<f64>,
    by_mask: Vec<f64>,
}

impl<'a> Messages<'a> {
    pub fn new(network: &'a Network) -> Self {
        let mut size = 0;
        let table = |&producer: &usize| {
            let start = size;
            size += network.plans_of(producer).masks;
            start..size
        };
        let tables = network.producer.iter().map(table).collect();
        Self {
            network,
            tables,
            up: vec![0.0; size],
            down: vec![0.0; size],
            by_base: Vec::new(),
            by_mask: Vec::new(),
        }
    }

    /// The price of needing each set of classes along `edge`.
    pub fn up(&self, edge: usize) -> &[f64] {
        &self.up[self.tables[edge].clone()]
    }

    /// Sweeps forwards and then backwards over `region`, and gives a lower bound on its cost.
    pub fn round(&mut self, region: &[usize]) -> f64 {
        region.iter().for_each(|&group| self.send_up(group));
        region.iter().rev().map(|&group| self.send_down(group)).sum()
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

    /// Adds the consumers' prices for each offer to `by_mask`, and rules out those that offer too
    /// little.
    fn price_offers(&mut self, group: usize) {
        let Group { roots, required, .. } = self.network.groups[group];
        for (offer, cost) in self.by_mask.iter_mut().enumerate() {
            if usize::from(roots) & !offer != 0 || (required && offer == 0) {
                *cost = IMPOSSIBLE;
            }
        }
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
            for_each_cover(up, |subset, superset| (subset.min(superset), superset));
            subtract(up, up[0]);
        }
    }

    /// Returns the group's part of the lower bound.
    fn send_down(&mut self, group: usize) -> f64 {
        self.price_bases(group);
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
            for_each_cover(down, |subset, superset| (subset, superset.min(subset)));
            let minimum = down[down.len() - 1];
            subtract(down, minimum);
            bound += minimum;
        }
        bound
    }
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(IMPOSSIBLE, f64::min)
}

fn subtract(table: &mut [f64], amount: f64) {
    table.iter_mut().for_each(|entry| *entry -= amount);
}

/// Updates the entries of each two sets that differ by one class, a class at a time.
fn for_each_cover(table: &mut [f64], visit: impl Fn(f64, f64) -> (f64, f64)) {
    for bit in (0..table.len().ilog2()).map(|position| 1 << position) {
        for subset in (0..table.len()).filter(|subset| subset & bit == 0) {
            (table[subset], table[subset | bit]) = visit(table[subset], table[subset | bit]);
        }
    }
}
