//! Which dimensions of a reshape's source become which of its result.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Extent, Graph, Kind};

/// Consecutive dimensions on each side of a reshape, which hold the same number of elements.
pub type Group = [Range<usize>; 2];

/// Splits a reshape into as many groups as its extents prove. There are none if a side has rank 0.
pub fn reshape_groups(from: &[Extent], to: &[Extent]) -> SmallVec<[Group; 6]> {
    let mut groups = SmallVec::<[Group; 6]>::new();
    if from.is_empty() || to.is_empty() {
        return groups;
    }
    // With unequal numbers of symbols, matching some could leave a group dynamic on one side only.
    let symbols = |side: &[Extent]| side.iter().filter_map(|extent| extent.symbol()).count();
    let match_symbols = symbols(from) == symbols(to);
    let (mut start, mut end) = ([0, 0], [from.len(), to.len()]);
    let rest = |start: [usize; 2], end: [usize; 2]| {
        [from[start[0]..end[0]].iter().copied(), to[start[1]..end[1]].iter().copied()]
    };
    while let Some([a, b]) = first_group(rest(start, end), match_symbols) {
        groups.push([start[0]..start[0] + a, start[1]..start[1] + b]);
        start = [start[0] + a, start[1] + b];
    }
    let middle = groups.len();
    while let Some([a, b]) = first_group(rest(start, end).map(Iterator::rev), match_symbols) {
        groups.insert(middle, [end[0] - a..end[0], end[1] - b..end[1]]);
        end = [end[0] - a, end[1] - b];
    }
    if start[0] < end[0] && start[1] < end[1] {
        groups.insert(middle, [start[0]..end[0], start[1]..end[1]]);
    } else if middle > 0 {
        (groups[middle - 1][0].end, groups[middle - 1][1].end) = end.into();
    } else {
        (groups[0][0].start, groups[0][1].start) = start.into();
    }
    groups
}

impl Graph {
    /// Makes each chain of reshapes one reshape, or none.
    pub fn merge_reshapes(&mut self) {
        for position in 0..self.order.len() {
            let id = self.order[position];
            if self[id].kind == Kind::Reshape && self[id].attrs.entries().is_empty() {
                self.loc = self[id].loc;
                let extents = self.extents(id);
                let merged = self.reshape(self[id].inputs[0], &extents);
                self.replace(id, merged);
            }
        }
        self.tidy();
    }
}

/// How many extents of each side make the shortest prefixes with provably equal products.
fn first_group(
    mut sides: [impl Iterator<Item = Extent>; 2],
    match_symbols: bool,
) -> Option<[usize; 2]> {
    let mut products = [sides[0].next()?, sides[1].next()?];
    let mut lengths = [1, 1];
    loop {
        let side = match products {
            [a, b] if a == b => return (match_symbols || a.symbol().is_none()).then_some(lengths),
            [Extent::Static(a), Extent::Static(b)] => usize::from(b < a),
            _ => products.iter().position(|&product| product == Extent::Static(1))?,
        };
        products[side] = match (products[side], sides[side].next()?) {
            (Extent::Static(1), next) => next,
            (Extent::Static(product), Extent::Static(next)) => Extent::Static(product * next),
            _ => return None,
        };
        lengths[side] += 1;
    }
}
