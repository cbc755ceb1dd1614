//! The totals and lists that every form of the report shows.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use shirr_ir::{Lines, Loc, Position, Source};

use super::{BlockReport, Report, Search, SketchOp};

/// A report summed over its blocks, with the text that its locations point into.
pub(super) struct Digest<'r> {
    pub(super) report: &'r Report,
    pub(super) file: &'r str,
    lines: Lines,
    pub(super) before: u64,
    pub(super) after: u64,
    pub(super) search: Search,
    /// Each rule that shaped the output, most used first.
    pub(super) rules: Vec<RuleUses>,
    /// The conversions in the output that cost something, dearest first.
    pub(super) kept: Vec<Kept<'r>>,
}

pub(super) struct RuleUses {
    pub(super) rule: &'static str,
    pub(super) count: usize,
    /// The distinct known places, in the order of the text.
    pub(super) places: Vec<Position>,
}

pub(super) struct Kept<'r> {
    pub(super) op: &'r SketchOp,
    pub(super) reason: String,
}

impl<'r> Digest<'r> {
    pub(super) fn new(report: &'r Report, source: &'r Source) -> Self {
        let lines = Lines::new(source);
        let blocks = &report.blocks;
        let total =
            |cost: fn(&BlockReport) -> u64| blocks.iter().map(cost).fold(0, u64::saturating_add);
        let count =
            |count: fn(&Search) -> usize| blocks.iter().map(|block| count(&block.search)).sum();
        let search = Search {
            hit_budget: blocks.iter().any(|block| block.search.hit_budget),
            classes: count(|search| search.classes),
            nodes: count(|search| search.nodes),
            cost: total(|block| block.search.cost),
            lower_bound: total(|block| block.search.lower_bound),
            fixed_cost: total(|block| block.search.fixed_cost),
            groups: count(|search| search.groups),
            pruned_groups: count(|search| search.pruned_groups),
        };
        let mut kept: Vec<_> = blocks.iter().flat_map(kept_conversions).collect();
        kept.sort_by_key(|kept| Reverse(kept.op.cost));
        Self {
            report,
            file: &source.name,
            before: total(|block| block.before.cost()),
            after: total(|block| block.after.cost()),
            search,
            rules: rule_uses(report, &lines),
            kept,
            lines,
        }
    }

    pub(super) fn position(&self, loc: Loc) -> Option<Position> {
        self.lines.position(loc)
    }

    /// The headline figures, each with its label, for people to read.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let Search { classes, nodes, groups, pruned_groups, .. } = self.search;
        let change = (self.after as f64 - self.before as f64) / self.before.max(1) as f64;
        let scope =
            if pruned_groups > 0 { ", over the alternatives that pruning kept" } else { "" };
        let outcome = if self.search.hit_budget { "stopped at its budget" } else { "finished" };
        let [classes, nodes] = [classes, nodes].map(|count| grouped(count as u64));
        vec![
            ("Cost before", grouped(self.before)),
            ("Cost after", format!("{} ({:+.1}%)", grouped(self.after), 100.0 * change)),
            ("Fixed in contractions", grouped(self.search.fixed_cost)),
            ("Cost at extraction", grouped(self.search.cost)),
            ("Lower bound", grouped(self.search.lower_bound) + scope),
            ("Gap", format!("{:.2}% of the cost that is not fixed", 100.0 * self.search.gap())),
            (
                "Pruned groups",
                format!("{pruned_groups} of {groups} ({:.1}%)", 100.0 * self.search.pruned_share()),
            ),
            ("Saturation", format!("{outcome}, with {nodes} nodes in {classes} classes")),
        ]
    }

    /// For each op name, the count and the cost before and after, dearest first.
    pub(super) fn by_name(&self) -> IndexMap<&'static str, [(usize, u64); 2]> {
        let mut names: IndexMap<_, [(usize, u64); 2]> = IndexMap::new();
        for block in &self.report.blocks {
            for (side, sketch) in [&block.before, &block.after].into_iter().enumerate() {
                for op in sketch.ops.iter().filter(|op| op.cost > 0) {
                    let (count, cost) = &mut names.entry(op.name).or_default()[side];
                    (*count, *cost) = (*count + 1, cost.saturating_add(op.cost));
                }
            }
        }
        names.sort_by_key(|_, [before, after]| Reverse(before.1.max(after.1)));
        names
    }
}

fn rule_uses(report: &Report, lines: &Lines) -> Vec<RuleUses> {
    let mut locs: IndexMap<&str, Vec<Loc>> = IndexMap::new();
    let notes = report.blocks.iter().flat_map(|block| block.journal.notes());
    let notes = report.journal.notes().iter().chain(notes);
    for note in notes.filter(|note| note.objection.is_none()) {
        locs.entry(note.rule).or_default().push(note.loc);
    }
    locs.sort_by_key(|&rule, locs| (Reverse(locs.len()), rule));
    let uses = |(rule, locs): (_, Vec<Loc>)| {
        let mut places: Vec<_> = locs.iter().filter_map(|&loc| lines.position(loc)).collect();
        places.sort();
        places.dedup();
        RuleUses { rule, count: locs.len(), places }
    };
    locs.into_iter().map(uses).collect()
}

fn kept_conversions(block: &BlockReport) -> Vec<Kept<'_>> {
    const MOST_OBJECTIONS: usize = 4;
    let mut objections: FxHashMap<Loc, IndexSet<String>> = FxHashMap::default();
    for note in block.journal.notes().iter().filter(|note| note.loc != Loc::UNKNOWN) {
        if let Some(why) = &note.objection {
            let objection = format!("{} was declined, because {why}", note.rule);
            objections.entry(note.loc).or_default().insert(objection);
        }
    }
    let ops = &block.after.ops;
    let mut users = vec![IndexSet::new(); ops.len()];
    for op in ops {
        op.inputs.iter().for_each(|&input| _ = users[input].insert(op.name));
    }
    let conversions = ops.iter().zip(users).filter(|(op, _)| op.is_conversion && op.cost > 0);
    let explained = conversions.map(|(op, users)| {
        let source = op.inputs.first().map_or("its source", |&input| ops[input].name);
        let users = Vec::from_iter(users).join(" and ");
        let mut reason = format!("nothing cheaper was found between {source} and {users}");
        for objection in objections.get(&op.loc).into_iter().flatten().take(MOST_OBJECTIONS) {
            reason.extend(["; ", objection]);
        }
        Kept { op, reason }
    });
    explained.collect()
}

/// `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `12:5, 14:5 and 3 more`, with at most `most` places.
pub(super) fn listed(places: &[Position], most: usize) -> String {
    let shown: Vec<_> =
        places.iter().take(most).map(|&place| line_and_column(Some(place))).collect();
    match places.len().saturating_sub(most) {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}

/// `12:5`, or `?`.
pub(super) fn line_and_column(place: Option<Position>) -> String {
    place.map_or("?".into(), |Position { line, column }| format!("{line}:{column}"))
}
