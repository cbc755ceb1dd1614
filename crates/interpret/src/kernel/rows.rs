//! Running a body over a tile. Each value is a row with a lane for each of the tile's points.

use std::iter::zip;

use shirr_ir::Shape;
use shirr_scalar::{Operation, ScalarOp, Word};

use super::plan::{Access, Nest, Tile};
use super::program::{Instruction, Slot, Step, inherited_taint, own_taint};
use crate::error::Result;
use crate::tensor::{Buffer, Taint, Tensor, advance, dot, filled, with_words};

#[derive(Clone, Default)]
struct Row<W> {
    words: Vec<W>,
    /// One for each lane, or none if all are defined.
    taints: Vec<Taint>,
}

/// Where a tile's lanes lie, relative to its first: in runs of one length and stride.
struct Runs {
    starts: Vec<i64>,
    length: usize,
    stride: i64,
}

impl Runs {
    fn new(access: &Access, sizes: &[i64], row: usize) -> Self {
        let mut starts = vec![0];
        for dim in (0..sizes.len()).rev().filter(|&dim| dim != row) {
            for earlier in 0..starts.len() * (sizes[dim] - 1) as usize {
                starts.push(starts[earlier] + access.strides[dim]);
            }
        }
        Self { starts, length: sizes[row] as usize, stride: access.strides[row] }
    }

    fn gather<S: Copy, T: Copy>(&self, from: &[S], base: i64, lanes: &mut [T], f: impl Fn(S) -> T) {
        for (run, start) in zip(lanes.chunks_exact_mut(self.length), &self.starts) {
            let first = base + start;
            match self.stride {
                0 => run.fill(f(from[first as usize])),
                1 => zip(run, &from[first as usize..]).for_each(|(lane, &item)| *lane = f(item)),
                _ => zip(run, 0..)
                    .for_each(|(lane, at)| *lane = f(from[(first + at * self.stride) as usize])),
            }
        }
    }

    fn scatter<S: Copy, T>(&self, lanes: &[S], to: &mut [T], base: i64, f: impl Fn(S) -> T) {
        for (run, start) in zip(lanes.chunks_exact(self.length), &self.starts) {
            let first = base + start;
            match self.stride {
                1 => zip(run, &mut to[first as usize..]).for_each(|(&lane, item)| *item = f(lane)),
                _ => zip(run, 0..)
                    .for_each(|(&lane, at)| to[(first + at * self.stride) as usize] = f(lane)),
            }
        }
    }
}

fn convert<S: Word, T: Word>(word: S) -> T {
    T::low(word.into())
}

impl<W: Word> Row<W> {
    fn taint(&self, lane: usize) -> Taint {
        self.taints.get(lane).copied().unwrap_or_default()
    }

    fn taints_mut(&mut self) -> &mut [Taint] {
        self.taints.resize(self.words.len(), Taint::NONE);
        &mut self.taints
    }

    fn load(&mut self, buffer: &Buffer, runs: &Runs, base: i64) {
        with_words!(&buffer.words, words => runs.gather(words, base, &mut self.words, convert));
        self.taints.clear();
        if !buffer.taints.is_empty() {
            runs.gather(&buffer.taints, base, self.taints_mut(), |taint| taint);
            if !self.taints.iter().any(|taint| taint.is_set()) {
                self.taints.clear();
            }
        }
    }

    fn load_positions(&mut self, runs: &Runs, base: i64) {
        for (run, start) in zip(self.words.chunks_exact_mut(runs.length), &runs.starts) {
            for (lane, at) in zip(run, 0..) {
                *lane = W::low((base + start + at * runs.stride) as u128);
            }
        }
    }

    fn store(&mut self, buffer: &mut Buffer, runs: &Runs, base: i64) {
        with_words!(&mut buffer.words, words => runs.scatter(&self.words, words, base, convert));
        if !self.taints.is_empty() || !buffer.taints.is_empty() {
            runs.scatter(self.taints_mut(), buffer.taints_mut(), base, |taint| taint);
        }
    }

    fn apply(
        &mut self,
        operation: &Operation,
        operands: [&Self; 3],
        step: &Instruction,
    ) -> Result<()> {
        let mut tainted = operands.iter().filter(|operand| !operand.taints.is_empty());
        if operation.op != ScalarOp::Select && !operation.op.can_trap() {
            // Poison often flows through whole contractions, so this case runs by rows.
            for operand in tainted {
                zip(self.taints_mut(), &operand.taints).for_each(|(own, &new)| *own = own.or(new));
            }
        } else if tainted.next().is_some() {
            for (lane, taint) in self.taints_mut().iter_mut().enumerate() {
                let taints = operands.map(|operand| operand.taint(lane));
                *taint = inherited_taint(operation.op, operands[0].words[lane].into(), taints)?;
            }
        }
        let mut faults = Vec::new();
        let words = operands.map(|operand| operand.words.as_slice());
        W::eval_row(operation, words, &mut self.words, &mut |lane, why| faults.push((lane, why)));
        for (lane, why) in faults {
            self.taints_mut()[lane] = self.taint(lane).or(own_taint(why, step.origin)?);
        }
        Ok(())
    }

    fn extract(&mut self, tensor: &Tensor, indices: &[Slot], rows: &[Self]) -> Result<()> {
        let mut index = filled(indices.len(), 0);
        for lane in 0..self.words.len() {
            for (position, slot) in zip(&mut index, indices) {
                rows[slot.0].taint(lane).forbid("takes an index from")?;
                *position = rows[slot.0].words[lane].into() as i64;
            }
            let element = tensor.get(&index)?;
            self.words[lane] = W::low(element.bits);
            if element.taint.is_set() {
                self.taints_mut()[lane] = element.taint;
            }
        }
        Ok(())
    }
}

/// The state of a nest that is running.
struct Sweep<'a, W> {
    nest: &'a Nest<'a>,
    /// A row for each instruction.
    rows: Vec<Row<W>>,
    /// A row for each output, through which a yield reaches the next iteration's argument.
    carried: Vec<Row<W>>,
    /// The extents of the current tile, which are smaller at the edges.
    sizes: Shape,
    /// For each access, at those extents.
    runs: Vec<Runs>,
}

pub(super) fn sweep<W: Word>(nest: &Nest, tile: &Tile, targets: &mut [&mut Buffer]) -> Result<()> {
    let rows = vec![Row::<W>::default(); nest.program.instructions.len()];
    let carried = vec![Row::default(); targets.len()];
    let mut sweep = Sweep { nest, rows, carried, sizes: Shape::new(), runs: Vec::new() };
    let loops = 0..nest.extents.len();
    let tile_count = |dim: usize| (nest.extents[dim] + tile.sizes[dim] - 1) / tile.sizes[dim];
    let grid = |parallel: bool| -> Shape {
        let count = |dim| if nest.is_parallel[dim] == parallel { tile_count(dim) } else { 1 };
        loops.clone().map(count).collect()
    };
    let (tiles, reduction) = (grid(true), grid(false));
    let mut index = filled(loops.len(), 0);
    loop {
        let corner: Shape = zip(&index, &tile.sizes).map(|(at, size)| at * size).collect();
        let size = |dim: usize| tile.sizes[dim].min(nest.extents[dim] - corner[dim]);
        sweep.resize(loops.clone().map(size).collect(), tile.row);
        sweep.run_tile(&corner, &reduction, tile.holds_outputs, targets)?;
        if !advance(&mut index, &tiles) {
            return Ok(());
        }
    }
}

impl<W: Word> Sweep<'_, W> {
    fn resize(&mut self, sizes: Shape, row: usize) {
        if sizes == self.sizes {
            return;
        }
        let lanes = sizes.iter().product::<i64>() as usize;
        for (row, instruction) in zip(&mut self.rows, &self.nest.program.instructions) {
            let Step::Constant(element) = instruction.step else {
                row.words.resize(lanes, W::default());
                row.taints.clear();
                continue;
            };
            row.words.resize(lanes, W::low(element.bits));
            row.taints.resize(if element.taint.is_set() { lanes } else { 0 }, element.taint);
        }
        self.runs =
            self.nest.accesses.iter().map(|access| Runs::new(access, &sizes, row)).collect();
        self.sizes = sizes;
    }

    fn run_tile(
        &mut self,
        corner: &[i64],
        reduction: &[i64],
        holds_outputs: bool,
        targets: &mut [&mut Buffer],
    ) -> Result<()> {
        let Nest { program, loads, accesses, .. } = self.nest;
        let arguments =
            program.instructions.iter().take_while(|i| matches!(i.step, Step::Argument));
        let first_output = arguments.count() - targets.len();
        let origins: Shape = accesses.iter().map(|a| a.offset + dot(corner, &a.strides)).collect();
        let (mut index, mut bases) = (filled(reduction.len(), 0), origins.clone());
        let mut is_first = true;
        loop {
            for (at, base) in bases.iter_mut().enumerate() {
                *base = origins[at] + dot(&index, &accesses[at].strides);
            }
            for (at, load) in loads.iter().enumerate() {
                match &load.buffer {
                    Some(buffer) => self.rows[load.slot].load(buffer, &self.runs[at], bases[at]),
                    None => self.rows[load.slot].load_positions(&self.runs[at], bases[at]),
                }
            }
            for (output, target) in targets.iter().enumerate() {
                let (slot, at) = (first_output + output, loads.len() + output);
                if program.instructions[slot].is_used && (is_first || !holds_outputs) {
                    self.rows[slot].load(target, &self.runs[at], bases[at]);
                }
            }
            self.compute()?;
            let is_last = !advance(&mut index, reduction);
            if is_last || !holds_outputs {
                for (at, (slot, target)) in zip(loads.len().., zip(&program.yields, &mut *targets))
                {
                    self.rows[slot.0].store(target, &self.runs[at], bases[at]);
                }
            } else {
                self.carry(first_output);
            }
            if is_last {
                return Ok(());
            }
            is_first = false;
        }
    }

    fn compute(&mut self) -> Result<()> {
        for (slot, instruction) in self.nest.program.instructions.iter().enumerate() {
            let (earlier, rest) = self.rows.split_at_mut(slot);
            let row = &mut rest[0];
            let outcome = match &instruction.step {
                Step::Apply(operation, operands) => {
                    row.taints.clear();
                    row.apply(operation, operands.map(|slot| &earlier[slot.0]), instruction)
                }
                Step::Extract(tensor, indices) => {
                    row.taints.clear();
                    row.extract(tensor, indices, earlier)
                }
                Step::Argument | Step::Constant(_) | Step::Index(_) => continue,
            };
            outcome.map_err(|error| error.at(instruction.origin))?;
        }
        Ok(())
    }

    /// Makes the yields the outputs' arguments, all at once, since a yield may be an argument.
    fn carry(&mut self, first_output: usize) {
        for (carried, slot) in zip(&mut self.carried, &self.nest.program.yields) {
            carried.words.clone_from(&self.rows[slot.0].words);
            carried.taints.clone_from(&self.rows[slot.0].taints);
        }
        self.carried
            .swap_with_slice(&mut self.rows[first_output..][..self.nest.program.yields.len()]);
    }
}
