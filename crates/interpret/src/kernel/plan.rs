//! Choosing how to run a loop nest: which points form a tile, and which loop its rows follow.
//!
//! A tile spans only parallel loops. The others run inside it in their own order, so each output
//! element sees its reduction exactly as written.

use std::sync::Arc;

use shirr_ir::Shape;
use shirr_scalar::ScalarType;

use super::program::{Program, Step};
use super::rows::sweep;
use crate::error::{Result, fault};
use crate::tensor::{Buffer, Layout, MAX_ELEMENTS, filled};

/// The most points that one op may visit, once splats are discounted.
const MAX_POINTS: i64 = 1 << 36;
/// The most points that may contribute to one output element.
const MAX_REDUCTION: i64 = 1 << 28;
/// The words in all of a body's rows, so that they stay in the first-level cache.
const WORDS_IN_CACHE: i64 = 6144;
/// The length of a row that some operand reads across the grain. The tile then has room for the
/// loop along which that operand is contiguous.
const STRIDED_ROW: i64 = 32;
/// An input whose elements are each read this often is worth copying into row order first.
const REUSE_TO_REPACK: i64 = 8;

/// A position as a function of the loops.
#[derive(Clone, Debug)]
pub(super) struct Access {
    pub(super) offset: i64,
    pub(super) strides: Shape,
}

impl Access {
    pub(super) fn of(layout: &Layout) -> Self {
        Self { offset: layout.offset, strides: layout.strides.clone() }
    }
}

/// A step that gets its values from an access.
pub(super) struct Load {
    pub(super) slot: usize,
    /// Without a buffer, the position itself is the value: that is `linalg.index`.
    pub(super) buffer: Option<Arc<Buffer>>,
}

/// A loop nest whose accesses are known to be in bounds.
pub(super) struct Nest<'a> {
    pub(super) program: &'a Program,
    pub(super) extents: Shape,
    pub(super) is_parallel: Vec<bool>,
    pub(super) loads: Vec<Load>,
    /// One for each load, and then one for each output.
    pub(super) accesses: Vec<Access>,
}

/// The points that run together.
pub(super) struct Tile {
    /// The extent along each loop.
    pub(super) sizes: Shape,
    /// The loop that consecutive lanes follow.
    pub(super) row: usize,
    /// Whether each output element stays in its lane through the whole reduction.
    pub(super) holds_outputs: bool,
}

impl<'a> Nest<'a> {
    pub(super) fn new(program: &'a Program, extents: &[i64]) -> Self {
        let is_parallel = vec![true; extents.len()];
        let (loads, accesses) = (Vec::new(), Vec::new());
        let mut nest = Self { program, extents: extents.into(), is_parallel, loads, accesses };
        for (slot, instruction) in program.instructions.iter().enumerate() {
            if let (Step::Index(dim), true) = (&instruction.step, instruction.is_used) {
                let strides = (0..extents.len()).map(|at| i64::from(at == *dim)).collect();
                nest.loads.push(Load { slot, buffer: None });
                nest.accesses.push(Access { offset: 0, strides });
            }
        }
        nest
    }

    /// Adds an input. All inputs come before any output.
    pub(super) fn read(&mut self, slot: usize, buffer: &Arc<Buffer>, access: Access) {
        self.loads.push(Load { slot, buffer: Some(buffer.clone()) });
        self.accesses.push(access);
    }

    /// Adds an output.
    pub(super) fn write(&mut self, access: Access) {
        self.accesses.push(access);
    }

    pub(super) fn run(mut self, targets: &mut [&mut Buffer]) -> Result<()> {
        let (points, reduced) = (self.points(|_| true), self.points(|dim| !self.is_parallel[dim]));
        for (count, limit) in [(points, MAX_POINTS), (reduced, MAX_REDUCTION)] {
            if count > limit {
                return Err(fault!(Limit, "needs {count} iterations; the limit is {limit}"));
            }
        }
        if points == 0 {
            return Ok(());
        }
        // A last loop of extent 1 is the row of a nest that has no other parallel loop.
        self.extents.push(1);
        self.is_parallel.push(true);
        self.accesses.iter_mut().for_each(|access| access.strides.push(0));
        self.merge_loops();
        let tile = self.tile()?;
        match self.program.instructions.iter().map(|step| step.ty.width()).max() {
            None | Some(0..=32) => sweep::<u32>(&self, &tile, targets),
            Some(33..=64) => sweep::<u64>(&self, &tile, targets),
            Some(_) => sweep::<u128>(&self, &tile, targets),
        }?;
        // Scanning costs no more than the sweep did.
        let mostly_written = targets.iter_mut().filter(|target| target.len() as i64 <= points * 4);
        mostly_written.for_each(|target| target.forget_clear_taints());
        Ok(())
    }

    /// The product of the extents of the loops that `counts` holds for.
    fn points(&self, counts: impl Fn(usize) -> bool) -> i64 {
        (0..self.extents.len()).filter(|&dim| counts(dim)).map(|dim| self.extents[dim]).product()
    }

    fn long_parallel_loops(&self) -> Vec<usize> {
        (0..self.extents.len()).filter(|&d| self.is_parallel[d] && self.extents[d] > 1).collect()
    }

    /// Joins neighbouring parallel loops that every access walks as one.
    fn merge_loops(&mut self) {
        for pair in self.long_parallel_loops().windows(2) {
            let (outer, inner, extent) = (pair[0], pair[1], self.extents[pair[1]]);
            if self.accesses.iter().all(|a| a.strides[outer] == a.strides[inner] * extent) {
                self.extents[inner] *= std::mem::replace(&mut self.extents[outer], 1);
            }
        }
    }

    fn is_strided(&self, access: usize, dim: usize) -> bool {
        !matches!(self.accesses[access].strides[dim], 0 | 1)
    }

    fn can_repack(&self, access: usize) -> bool {
        let varies = |dim: usize| self.accesses[access].strides[dim] != 0;
        self.loads.get(access).is_some_and(|load| load.buffer.is_some())
            && self.points(|dim| !varies(dim)) >= REUSE_TO_REPACK
            && self.points(varies) <= MAX_ELEMENTS / 4
    }

    fn tile(&mut self) -> Result<Tile> {
        let reductions = || (0..self.extents.len()).filter(|&dim| !self.is_parallel[dim]);
        let is_fixed = |output: &Access| reductions().all(|dim| output.strides[dim] == 0);
        let holds_outputs = self.accesses[self.loads.len()..].iter().all(is_fixed);
        let is_amortised = holds_outputs && self.points(|dim| !self.is_parallel[dim]) >= 4;
        let hot = 0..if is_amortised { self.loads.len() } else { self.accesses.len() };

        // Roughly the cycles that 64 points spend on moving data, with rows along `dim`.
        let cost = |dim: usize| -> i64 {
            let is_slow =
                |&access: &usize| self.is_strided(access, dim) && !self.can_repack(access);
            let row_starts = 8 * 64 / self.extents[dim].min(64);
            64 * hot.clone().filter(is_slow).count() as i64 + row_starts * hot.len() as i64
        };
        let mut loops = self.long_parallel_loops();
        let row = loops.iter().copied().rev().min_by_key(|&dim| cost(dim));
        let row = row.unwrap_or(self.extents.len() - 1);
        for access in hot.clone() {
            if self.is_strided(access, row) && self.can_repack(access) {
                self.repack(access, row)?;
            }
        }

        let mut room = (WORDS_IN_CACHE / self.program.instructions.len() as i64).clamp(256, 1024);
        let is_strided = hot.clone().any(|access| self.is_strided(access, row));
        let mut sizes = filled(self.extents.len(), 1);
        sizes[row] =
            self.extents[row].min(if is_strided && loops.len() > 1 { STRIDED_ROW } else { room });
        room /= sizes[row];
        let strides =
            |dim: usize| self.accesses.iter().map(move |access| access.strides[dim].abs());
        loops.sort_by_key(|&dim| strides(dim).filter(|&stride| stride != 0).min());
        for dim in loops.into_iter().filter(|&dim| dim != row) {
            sizes[dim] = self.extents[dim].min(room);
            room /= sizes[dim];
        }
        Ok(Tile { sizes, row, holds_outputs })
    }

    /// Replaces an input by a copy that is contiguous along `row`.
    fn repack(&mut self, load: usize, row: usize) -> Result<()> {
        let Some(source) = &self.loads[load].buffer else { return Ok(()) };
        let old = &self.accesses[load];
        let (mut extents, mut count) = (filled(self.extents.len(), 1), 1);
        let mut new = Access { offset: 0, strides: filled(extents.len(), 0) };
        let outer = (0..extents.len()).rev().filter(|&dim| dim != row && old.strides[dim] != 0);
        for dim in std::iter::once(row).chain(outer) {
            (extents[dim], new.strides[dim]) = (self.extents[dim], count);
            count *= extents[dim];
        }
        let mut packed = Buffer::zeroed(source.width(), count)?;
        copy(&extents, source, old.clone(), &mut packed, new.clone())?;
        (self.loads[load].buffer, self.accesses[load]) = (Some(Arc::new(packed)), new);
        Ok(())
    }
}

/// Moves the elements that one access reaches to where another does.
pub(super) fn copy(
    extents: &[i64],
    source: &Arc<Buffer>,
    from: Access,
    target: &mut Buffer,
    to: Access,
) -> Result<()> {
    let program = Program::new([ScalarType::Int(source.width()); 2]);
    let value = program.argument(0);
    let program = program.finish(&[value]);
    let mut nest = Nest::new(&program, extents);
    nest.read(0, source, from);
    nest.write(to);
    nest.run(&mut [target])
}
