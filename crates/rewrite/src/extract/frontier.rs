//! Dynamic programming over a region's groups, which closes the gaps that message passing leaves.
//!
//! Messages cannot see that layouts disagree around a cycle of values. This search can: it takes
//! the groups last first, and its state is what has been demanded of the groups still to come.
//! Programs keep few values alive at once, so there are few states. If none is dropped for want of
//! room, the result is the optimum.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Network;
use super::passing::Messages;
use super::plans::Mask;

/// The demand on each open group, in a byte of its own.
type Demands = u128;
const SLOTS: usize = size_of::<Demands>();
/// The most states in the search for a program, and in the one for a proof.
const SEARCH_WIDTH: usize = 10;
const PROOF_WIDTH: usize = 8192;
/// How many of the most promising states the others are compared with.
const RIVALS: usize = 3;

#[derive(Clone, Copy, Default)]
struct State {
    demands: Demands,
    cost: f64,
    /// The cost, with the messages' estimate of meeting the demands.
    estimate: f64,
    /// How many chosen nodes are not in the starting selection.
    changes: u32,
    /// Its last entry in the history of [`search`].
    history: u32,
    base: u16,
}

/// A group that has a consumer behind the frontier.
struct Open {
    group: usize,
    /// What the messages to those consumers charge for each demand.
    prices: Vec<f64>,
}

/// The best program that the search found.
pub(super) struct Found {
    /// The base of each group of the region.
    pub bases: Vec<u16>,
    pub cost: f64,
    pub is_optimal: bool,
}

struct Search<'a> {
    network: &'a Network<'a>,
    messages: &'a Messages<'a>,
    open: [Option<Open>; SLOTS],
    states: Vec<State>,
    next: Vec<State>,
    by_demands: FxHashMap<Demands, usize>,
}

/// A cheap program for `region`, unless too many groups are open at once.
pub(super) fn search(network: &Network, messages: &Messages, region: &[usize]) -> Option<Found> {
    let (mut search, mut is_optimal) = (Search::new(network, messages), true);
    // For each state that was kept, the entry of the one before it and the base that led to it.
    let mut history = Vec::new();
    for &group in region.iter().rev() {
        search.extend(group)?;
        is_optimal &= search.select(SEARCH_WIDTH);
        for state in &mut search.states {
            history.push((state.history, state.base));
            state.history = history.len() as u32 - 1;
        }
    }
    let best = search.states[0];
    let entries = std::iter::successors(Some(history[best.history as usize]), |entry| {
        Some(history[entry.0 as usize])
    });
    Some(Found {
        bases: entries.take(region.len()).map(|entry| entry.1).collect(),
        cost: best.cost,
        is_optimal,
    })
}

/// The cost of the cheapest program for `region`, unless that takes too many states.
pub(super) fn optimum(network: &Network, messages: &Messages, region: &[usize]) -> Option<f64> {
    let mut search = Search::new(network, messages);
    let is_complete = region
        .iter()
        .rev()
        .all(|&group| search.extend(group).is_some() && search.select(PROOF_WIDTH));
    is_complete.then(|| search.states[0].cost)
}

fn demand(demands: Demands, slot: usize) -> Mask {
    demands.to_le_bytes()[slot]
}

impl<'a> Search<'a> {
    fn new(network: &'a Network, messages: &'a Messages) -> Self {
        let (open, next, by_demands) = Default::default();
        Self { network, messages, open, states: vec![State::default()], next, by_demands }
    }

    fn slot(&self, group: usize) -> Option<usize> {
        self.open.iter().position(|open| open.as_ref().is_some_and(|open| open.group == group))
    }

    /// Opens the producers of `group`, and gives what each of its bases demands of them.
    fn open_producers(&mut self, group: usize) -> Option<Vec<Demands>> {
        let plans = self.network.plans_of(group);
        let mut needs = vec![0; plans.bases.len()];
        for (position, edge) in self.network.groups[group].producers.clone().enumerate() {
            let (producer, up) = (self.network.producer[edge], self.messages.up(edge));
            let slot =
                self.slot(producer).or_else(|| self.open.iter().position(Option::is_none))?;
            let open = self.open[slot]
                .get_or_insert_with(|| Open { group: producer, prices: vec![0.0; up.len()] });
            open.prices.iter_mut().zip(up).for_each(|(price, up)| *price += up);
            needs
                .iter_mut()
                .zip(plans.needs(position))
                .for_each(|(all, &need)| *all |= Demands::from(need) << (8 * slot));
        }
        Some(needs)
    }

    /// Fills `next` with the states that follow from every plan of `group`.
    fn extend(&mut self, group: usize) -> Option<()> {
        let slot = self.slot(group).inspect(|&slot| self.open[slot] = None);
        let needs = self.open_producers(group)?;
        let (plans, roots) = (self.network.plans_of(group), self.network.groups[group].roots);
        self.by_demands.clear();
        for state in &self.states {
            let wanted = slot.map_or(0, |slot| demand(state.demands, slot)) | roots;
            let rest =
                state.demands & !slot.map_or(0, |slot| Demands::from(Mask::MAX) << (8 * slot));
            for &(base, cost) in plans.options(wanted) {
                let changes = state.changes + u32::from(plans.bases[usize::from(base)].changes);
                let demands = rest | needs[usize::from(base)];
                let new = State { demands, cost: state.cost + cost, changes, base, ..*state };
                match self.by_demands.entry(demands) {
                    Entry::Occupied(entry) => {
                        let old = &mut self.next[*entry.get()];
                        if (new.cost, new.changes) < (old.cost, old.changes) {
                            *old = new;
                        }
                    }
                    Entry::Vacant(entry) => {
                        entry.insert(self.next.len());
                        self.next.push(new);
                    }
                }
            }
        }
        Some(())
    }

    /// Makes the best of `next` the current states, and says whether only useless ones were
    /// dropped.
    fn select(&mut self, width: usize) -> bool {
        let open =
            || self.open.iter().enumerate().filter_map(|(slot, open)| Some((slot, open.as_ref()?)));
        self.next.iter_mut().for_each(|state| state.estimate = state.cost);
        for (slot, open) in open() {
            self.next.iter_mut().for_each(|state| {
                state.estimate += open.prices[usize::from(demand(state.demands, slot))]
            });
        }
        self.states.clear();
        while self.states.len() < RIVALS && !self.next.is_empty() {
            let best = (0..self.next.len()).min_by(|&a, &b| order(&self.next[a], &self.next[b]));
            let rival = self.next.swap_remove(best.expect("there are states"));
            // Whatever completes a state also completes the rival, after some conversions.
            let conversions: SmallVec<[_; SLOTS]> = open()
                .map(|(slot, open)| {
                    (
                        slot,
                        self.network.plans_of(open.group).completions(demand(rival.demands, slot)),
                    )
                })
                .collect();
            self.next.retain(|state| {
                let costs = conversions
                    .iter()
                    .map(|&(slot, costs)| costs[usize::from(demand(state.demands, slot))]);
                state.cost < rival.cost + costs.sum::<f64>()
            });
            self.states.push(rival);
        }
        let room = width - self.states.len();
        let is_complete = self.next.len() <= room;
        if !is_complete {
            self.next.select_nth_unstable_by(room, order);
            self.next.truncate(room);
        }
        self.states.append(&mut self.next);
        is_complete
    }
}

fn order(a: &State, b: &State) -> std::cmp::Ordering {
    a.estimate.total_cmp(&b.estimate).then((a.changes, a.demands).cmp(&(b.changes, b.demands)))
}
