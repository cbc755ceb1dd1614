//! The ways in which one group can compute its classes.
//!
//! A plan has two halves. Its *base* holds the nodes that need other groups, and bases are listed.
//! The rest are *conversions* within the group, which are found as shortest paths over sets of
//! classes. Listing whole plans would multiply the two counts.

use std::cell::OnceCell;

/// The cost of what cannot be done.
pub(super) const IMPOSSIBLE: f64 = f64::INFINITY;
/// A set of one group's classes.
pub(super) type Mask = u8;
/// The most classes that a group can have.
pub(super) const MAX_CLASSES: usize = Mask::BITS as usize;
/// Beyond this many bases, those with the most nodes are left out.
const MAX_BASES: usize = 8192;

/// A node, in terms of its group alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Member {
    pub class: Mask,
    /// Its children within the group.
    pub inner: Mask,
    pub cost: u64,
    pub in_start: bool,
}

/// All that a group's plans depend on. Repeated layers have equal outlines, and share their plans.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    pub classes: usize,
    pub producers: usize,
    pub members: Vec<Member>,
    /// For each member, the classes it needs from each producer.
    pub needs: Vec<Mask>,
}

/// An acyclic set of members: an earlier base and one more member. The first base is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Base {
    pub classes: Mask,
    /// How many of its members are not in the starting selection.
    pub changes: u8,
    pub parent: u16,
    pub member: u16,
    pub cost: f64,
}

/// The cheapest conversion that adds one class to a set.
struct Step {
    from: Mask,
    to: Mask,
    member: u16,
    cost: f64,
}

/// The plans of all groups with one outline.
pub(super) struct Plans {
    /// How many sets of classes there are.
    pub masks: usize,
    pub bases: Vec<Base>,
    /// For each producer, the classes that each base needs from it.
    needs: Vec<Mask>,
    /// In ascending order of `from`.
    steps: Vec<Step>,
    pub pruned: bool,
    /// Whether a member of a base may need an earlier one.
    has_chains: bool,
    by_demand: Vec<OnceCell<Supply>>,
}

/// The ways to meet one demand.
struct Supply {
    /// The cost of the conversions that are still needed with each set of classes.
    completions: Vec<f64>,
    /// Bases, each with the whole cost of its plan.
    options: Vec<(u16, f64)>,
}

impl Outline {
    fn needs(&self, member: usize) -> &[Mask] {
        &self.needs[member * self.producers..][..self.producers]
    }

    fn is_conversion(&self, member: usize) -> bool {
        self.members[member].inner != 0 && self.needs(member).iter().all(|&mask| mask == 0)
    }

    /// Whether a node has children both inside and outside the group, and so may follow a
    /// conversion.
    fn has_chains(&self) -> bool {
        (0..self.members.len())
            .any(|member| self.members[member].inner != 0 && !self.is_conversion(member))
    }

    /// The cheapest of `members` that can add `class` to `present`.
    fn cheapest(
        &self,
        members: impl Iterator<Item = usize>,
        present: Mask,
        class: Mask,
    ) -> Option<usize> {
        let fits = |&member: &usize| {
            self.members[member].class == class && self.members[member].inner & !present == 0
        };
        members.filter(fits).min_by_key(|&member| self.members[member].cost)
    }

    fn steps(&self) -> Vec<Step> {
        let conversions: Vec<usize> =
            (0..self.members.len()).filter(|&member| self.is_conversion(member)).collect();
        let mut steps = Vec::new();
        for from in (1..1usize << self.classes).map(|mask| mask as Mask) {
            for class in
                (0..self.classes).map(|position| 1 << position).filter(|class| from & class == 0)
            {
                if let Some(member) = self.cheapest(conversions.iter().copied(), from, class) {
                    let cost = self.members[member].cost as f64;
                    steps.push(Step { from, to: from | class, member: member as u16, cost });
                }
            }
        }
        steps
    }

    fn extend(&self, bases: &mut Vec<Base>, parent: usize, member: usize) {
        let (base, added) = (bases[parent], self.members[member]);
        bases.push(Base {
            classes: base.classes | added.class,
            changes: base.changes + u8::from(!added.in_start),
            parent: parent as u16,
            member: member as u16,
            cost: base.cost + added.cost as f64,
        });
    }

    /// Lists bases by size, and says whether some were left out.
    fn bases(&self, steps: &[Step]) -> (Vec<Base>, bool) {
        let all = 0..self.members.len();
        let mixed = self.has_chains();
        let listed: Vec<usize> =
            all.clone().filter(|&member| mixed || !self.is_conversion(member)).collect();
        let mut bases = vec![Base::default()];
        let mut parent = 0;
        while parent < bases.len() && bases.len() < MAX_BASES {
            let base = bases[parent];
            let onward = &steps[steps.partition_point(|step| step.from < base.classes)..];
            let onward = onward.iter().take_while(|step| step.from == base.classes);
            let last = usize::from(base.member);
            for &member in &listed {
                let Member { class, inner, cost, .. } = self.members[member];
                // Of the orders in which a set can be built, take the one that puts low members
                // first.
                let in_order =
                    parent == 0 || member > last || inner & self.members[last].class != 0;
                let beats =
                    |step: &Step| step.to == base.classes | class && step.cost <= cost as f64;
                let possible = class & base.classes == 0 && inner & !base.classes == 0 && in_order;
                if possible && (self.is_conversion(member) || !onward.clone().any(beats)) {
                    self.extend(&mut bases, parent, member);
                }
            }
            parent += 1;
        }
        let pruned = parent < bases.len();
        if pruned {
            // Some plan must offer every class, so that no demand is refused.
            let mut parent = 0;
            for class in (0..self.classes).map(|position| 1 << position) {
                let member = self
                    .cheapest(all.clone(), class - 1, class)
                    .expect("classes are in computable order");
                self.extend(&mut bases, parent, member);
                parent = bases.len() - 1;
            }
        }
        (bases, pruned)
    }
}

impl Plans {
    pub fn new(outline: &Outline) -> Self {
        let steps = outline.steps();
        let (bases, pruned) = outline.bases(&steps);
        let mut needs = vec![0; outline.producers * bases.len()];
        for (producer, needs) in needs.chunks_mut(bases.len()).enumerate() {
            for (index, base) in bases.iter().enumerate().skip(1) {
                needs[index] =
                    needs[usize::from(base.parent)] | outline.needs(base.member.into())[producer];
            }
        }
        let masks = 1 << outline.classes;
        let by_demand = std::iter::repeat_with(OnceCell::new).take(masks).collect();
        Self {
            masks,
            bases,
            needs,
            steps,
            pruned,
            has_chains: outline.has_chains() || pruned,
            by_demand,
        }
    }

    /// For each set of classes, the cost of the conversions that make it hold all of `demand`.
    pub fn completions(&self, demand: Mask) -> &[f64] {
        &self.supply(demand).completions
    }

    /// The bases worth trying for `demand`, each with its cost and that of the conversions after
    /// it.
    pub fn options(&self, demand: Mask) -> &[(u16, f64)] {
        &self.supply(demand).options
    }

    fn supply(&self, demand: Mask) -> &Supply {
        self.by_demand[usize::from(demand)].get_or_init(|| {
            let is_short = |offer: usize| usize::from(demand) & !offer != 0;
            let mut completions: Vec<f64> = (0..self.masks)
                .map(|offer| if is_short(offer) { IMPOSSIBLE } else { 0.0 })
                .collect();
            self.convert_backwards(&mut completions);
            let total = |base: &Base| base.cost + completions[usize::from(base.classes)];
            let priced = (0..).zip(self.bases.iter().map(total));
            let options = priced
                .filter(|&(base, cost)| cost < self.cost_with_fewer(base, &completions))
                .collect();
            Supply { completions, options }
        })
    }

    /// The least cost of a plan that lacks one member of `base`, and so needs no more than it does.
    fn cost_with_fewer(&self, base: u16, completions: &[f64]) -> f64 {
        let whole = &self.bases[usize::from(base)];
        let without = |link: &Base| {
            let parent = &self.bases[usize::from(link.parent)];
            let rest = whole.classes ^ link.classes ^ parent.classes;
            whole.cost - (link.cost - parent.cost) + completions[usize::from(rest)]
        };
        let removable = if self.has_chains { 1 } else { MAX_CLASSES };
        self.links(base).take(removable).map(without).fold(IMPOSSIBLE, f64::min)
    }

    /// `base` and those that it extends, without the empty one.
    fn links(&self, base: u16) -> impl Iterator<Item = &Base> {
        let get = |base: u16| &self.bases[usize::from(base)];
        std::iter::successors(Some(get(base)), move |link| Some(get(link.parent)))
            .take_while(|link| link.classes != 0)
    }

    /// The members of the plan that meets `demand` from `base`.
    pub fn plan(&self, base: u16, demand: Mask) -> impl Iterator<Item = usize> {
        let members = self.links(base).map(|link| link.member);
        let (mut present, remaining) =
            (self.bases[usize::from(base)].classes, self.completions(demand));
        let is_next = move |step: &&Step| {
            let is_best =
                || remaining[usize::from(step.to)] + step.cost == remaining[usize::from(present)];
            let taken = step.from == present && demand & !present != 0 && is_best();
            present = if taken { step.to } else { present };
            taken
        };
        members.chain(self.steps.iter().filter(is_next).map(|step| step.member)).map(usize::from)
    }

    /// The classes that each base needs from the group's `producer`-th producer.
    pub fn needs(&self, producer: usize) -> &[Mask] {
        &self.needs[producer * self.bases.len()..][..self.bases.len()]
    }

    /// Turns the cost of having each set as a base into the cost of reaching it with conversions.
    pub fn convert_forwards(&self, costs: &mut [f64]) {
        for step in &self.steps {
            let reached = costs[usize::from(step.from)] + step.cost;
            lower(&mut costs[usize::from(step.to)], reached);
        }
    }

    /// Turns the cost of ending with each set into the least cost of going on from it.
    pub fn convert_backwards(&self, costs: &mut [f64]) {
        for step in self.steps.iter().rev() {
            let onward = costs[usize::from(step.to)] + step.cost;
            lower(&mut costs[usize::from(step.from)], onward);
        }
    }
}

/// Keeps the lesser value. A NaN, which is the difference of two impossibilities, is ignored.
#[inline]
pub(super) fn lower(least: &mut f64, candidate: f64) {
    *least = if candidate < *least { candidate } else { *least };
}
