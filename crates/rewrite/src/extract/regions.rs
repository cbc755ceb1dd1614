//! Solves each connected region of the network: messages first, and a search if they leave a gap.

use super::passing::Messages;
use super::plans::{IMPOSSIBLE, Mask};
use super::{Network, frontier};

/// A region is finished when its gap is this share of the cost that its choices can affect.
const TARGET_GAP: f64 = 0.001;
/// The rounds of messages before the search, and in all.
const FIRST_ROUNDS: usize = 2;
const MAX_ROUNDS: usize = 32;
/// Rounds stop once this many in a row have each closed less than a hundredth of the gap.
const MAX_IDLE_ROUNDS: usize = 4;
/// Far more than the relative error of the floating-point sums, and taken off the bound.
const ROUNDING_MARGIN: f64 = 1e-12;
/// Breaks ties in favour of the starting selection. Costs are integers, so it outweighs none.
const CHANGE_PENALTY: f64 = 1.0 / 64.0;

/// The best nodes found, which may include some that nothing needs.
#[derive(Default)]
pub(super) struct Outcome {
    pub nodes: Vec<usize>,
    pub lower_bound: u64,
    pub rounds: usize,
}

/// Solves the network. With `proves` it works longer on the bound, and picks the same nodes.
pub(super) fn solve(network: &Network, proves: bool) -> Outcome {
    let (messages, demand) = (Messages::new(network), vec![0; network.groups.len()]);
    let mut solver = Solver { network, messages, demand, outcome: Outcome::default() };
    for groups in network.regions().iter().filter(|groups| !groups.is_empty()) {
        solver.solve(groups, proves);
    }
    solver.outcome
}

struct Solver<'a> {
    network: &'a Network<'a>,
    messages: Messages<'a>,
    /// The classes that the consumers so far need from each group; all empty between passes.
    demand: Vec<Mask>,
    outcome: Outcome,
}

/// The state of one region.
struct Region<'a> {
    groups: &'a [usize],
    /// What it costs whatever is chosen. For a contraction that is nearly all.
    unavoidable: f64,
    /// The cheapest program so far, as a base for each group.
    bases: Vec<u16>,
    cost: f64,
    bound: f64,
    rounds: usize,
}

impl Region<'_> {
    fn is_solved(&self) -> bool {
        self.cost - self.bound <= TARGET_GAP * (self.cost - self.unavoidable)
            && self.cost < IMPOSSIBLE
    }

    fn offer(&mut self, bases: Vec<u16>, cost: f64) {
        if cost < self.cost {
            (self.bases, self.cost) = (bases, cost);
        }
    }

    fn raise_bound(&mut self, bound: f64) {
        self.bound = self.bound.max((bound - bound * ROUNDING_MARGIN).ceil());
    }
}

impl Solver<'_> {
    fn solve(&mut self, groups: &[usize], proves: bool) {
        let unavoidable = groups.iter().map(|&group| self.unavoidable_cost(group)).sum();
        let mut region = Region {
            groups,
            unavoidable,
            bases: Vec::new(),
            cost: IMPOSSIBLE,
            bound: 0.0,
            rounds: 0,
        };
        self.pass_messages(&mut region, FIRST_ROUNDS, true);
        if !region.is_solved() {
            match frontier::search(self.network, &self.messages, groups) {
                Some(found) => {
                    region.raise_bound(if found.is_optimal { found.cost } else { 0.0 });
                    region.offer(found.bases, found.cost);
                }
                None => self.pass_messages(&mut region, MAX_ROUNDS, true),
            }
        }
        if proves && !region.is_solved() {
            match frontier::optimum(self.network, &self.messages, groups) {
                Some(cost) => region.raise_bound(cost),
                None => self.pass_messages(&mut region, MAX_ROUNDS, false),
            }
        }

        let (network, mut nodes) = (self.network, std::mem::take(&mut self.outcome.nodes));
        self.trace(groups, |_, position, demand| {
            let (group, base) = (groups[position], region.bases[position]);
            nodes.extend(
                network
                    .plans_of(group)
                    .plan(base, demand)
                    .map(|member| network.nodes[group][member]),
            );
            base
        });
        let lower_bound = self.outcome.lower_bound.saturating_add(region.bound as u64);
        self.outcome =
            Outcome { nodes, lower_bound, rounds: self.outcome.rounds.max(region.rounds) };
    }

    fn unavoidable_cost(&self, group: usize) -> f64 {
        let singles =
            self.network.plans_of(group).bases[1..].iter().take_while(|base| base.parent == 0);
        if self.network.groups[group].required {
            singles.map(|base| base.cost).fold(IMPOSSIBLE, f64::min)
        } else {
            0.0
        }
    }

    fn pass_messages(&mut self, region: &mut Region, max_rounds: usize, decodes: bool) {
        let mut idle = 0;
        while region.rounds < max_rounds && idle < MAX_IDLE_ROUNDS && !region.is_solved() {
            let old_gap = region.cost - region.bound;
            region.rounds += 1;
            region.raise_bound(self.messages.round(region.groups));
            if decodes {
                self.decode(region);
            }
            idle = if region.cost - region.bound > 0.99 * old_gap { idle + 1 } else { 0 };
        }
    }

    /// Lets each group meet its demand with the plan that is cheapest at the messages' prices.
    fn decode(&mut self, region: &mut Region) {
        let (network, groups) = (self.network, region.groups);
        let (mut bases, mut total) = (vec![0; groups.len()], 0.0);
        self.trace(groups, |messages, position, demand| {
            let (plans, edges) =
                (network.plans_of(groups[position]), &network.groups[groups[position]].producers);
            let score = |&(base, cost): &(u16, f64)| {
                let price = |(producer, edge)| {
                    messages.up(edge)[usize::from(plans.needs(producer)[usize::from(base)])]
                };
                let penalty = CHANGE_PENALTY * f64::from(plans.bases[usize::from(base)].changes);
                (cost + penalty + edges.clone().enumerate().map(price).sum::<f64>(), base, cost)
            };
            let best = plans.options(demand).iter().map(score).min_by(|a, b| a.0.total_cmp(&b.0));
            let (_, base, cost) = best.expect("some plan offers every class");
            (bases[position], total) = (base, total + cost);
            base
        });
        region.offer(bases, total);
    }

    /// Asks for the base of each of `groups`, last first, given what its consumers' bases demand.
    fn trace(&mut self, groups: &[usize], mut choose: impl FnMut(&Messages, usize, Mask) -> u16) {
        for (position, &group) in groups.iter().enumerate().rev() {
            let demand = std::mem::take(&mut self.demand[group]) | self.network.groups[group].roots;
            let base = usize::from(choose(&self.messages, position, demand));
            for (producer, edge) in self.network.groups[group].producers.clone().enumerate() {
                self.demand[self.network.producer[edge]] |=
                    self.network.plans_of(group).needs(producer)[base];
            }
        }
    }
}
