//! A kernel as loops that step through flat buffers, where splitting and merging are arithmetic.

use shirr_ir::{AffineExpr, AffineKind, AffineMap, AffineOp, DYNAMIC, Elements, Type};
use shirr_scalar::ScalarOp;
use smallvec::SmallVec;

use crate::body::{self, Body};
use crate::cost::{MAX_COST, NOMINAL_EXTENT, count};
use crate::graph::{Graph, NodeId};

/// Searching for a schedule is not worth its time beyond this many operands.
const MAX_OPERANDS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The one loop whose extent is dynamic. It is parallel, and leads each operand that it is in.
    Batch,
    Parallel,
    Reduction,
    /// A reduction whose trips are written out one after another in the body.
    Unrolled,
}

#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub extent: i64,
    pub role: Role,
    /// For each operand, the elements between one trip and the next.
    pub strides: SmallVec<[i64; 6]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Operand {
    /// Its elements, or those in one batch entry.
    pub size: i64,
    /// The position of the element that the first trip uses.
    pub offset: i64,
    /// The size of an element, or 0 if the operand is a scalar or is not touched.
    pub element_bytes: i64,
    /// Each run of so many elements is laid down so many times; see [`Nest::lengthen_rows`].
    pub repeat: Option<(i64, i64)>,
}

/// What the estimate needs to know of a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub ops: f64,
    pub weighted_ops: f64,
    /// The widest value, which decides how many lanes a vector has.
    pub widest_bytes: u32,
    /// Whether it has neither library calls nor accesses of its own.
    pub can_vectorise: bool,
    /// The latency from the accumulator to the yield, in float additions.
    pub chain: f64,
}

/// Loops of extent 1 are left out.
#[derive(Clone, Debug)]
pub(super) struct Nest {
    /// Outermost first.
    pub loops: SmallVec<[Loop; 8]>,
    /// The `ins`, then the `outs`.
    pub operands: SmallVec<[Operand; 6]>,
    pub ins: usize,
    pub body: Profile,
}

impl Loop {
    pub fn is_reduction(&self) -> bool {
        matches!(self.role, Role::Reduction | Role::Unrolled)
    }

    /// Whether this loop goes on, in `operand`, just where `inner` ends.
    fn continues(&self, inner: &Self, operand: usize) -> bool {
        self.strides[operand] == inner.strides[operand] * inner.extent
    }
}

impl Nest {
    /// The nest of a kernel node whose accesses are linear, and whose parallel loops are exactly
    /// those that index its results.
    pub fn of(graph: &Graph, id: NodeId) -> Option<Self> {
        let kernel = graph.kernel(id).filter(|kernel| kernel.maps.len() <= MAX_OPERANDS)?;
        let (body, extents) = (&graph[kernel.body], graph.loop_shape(id));
        let dynamic = extents.iter().filter(|&&extent| extent == DYNAMIC).count();
        if body.uses_index() || dynamic > 1 || count(&extents) >= MAX_COST {
            return None;
        }
        let new_loop = |(dim, &extent): (usize, &i64)| {
            let (extent, role) = match (extent, kernel.is_reduction(dim)) {
                (DYNAMIC, true) => return None,
                (DYNAMIC, false) => (NOMINAL_EXTENT as i64, Role::Batch),
                (_, true) => (extent, Role::Reduction),
                (_, false) => (extent, Role::Parallel),
            };
            Some(Loop { extent, role, strides: SmallVec::from_elem(0, kernel.maps.len()) })
        };
        let mut nest = Self {
            loops: extents.iter().enumerate().map(new_loop).collect::<Option<_>>()?,
            operands: SmallVec::new(),
            ins: kernel.ins,
            body: Profile::of(body),
        };
        for (position, (&map, &input)) in kernel.maps.iter().zip(&graph[id].inputs).enumerate() {
            nest.add_operand(map, graph[input].ty, position >= kernel.ins || body.reads(position))?;
        }
        nest.loops.retain(|l| l.extent > 1);
        let is_result = |out| {
            nest.is_covered(out)
                && nest.loops.iter().all(|l| l.is_reduction() == (l.strides[out] == 0))
        };
        (nest.ins..nest.operands.len()).all(is_result).then_some(nest)
    }

    fn add_operand(&mut self, map: AffineMap, ty: Type, is_touched: bool) -> Option<()> {
        let position = self.operands.len();
        let mut operand = Operand { size: 1, offset: 0, element_bytes: 0, repeat: None };
        if is_touched && ty.is_tensor() {
            operand.element_bytes = Elements::stride(ty.element())? as i64;
            let mut is_past_batch = false;
            for (&expr, &extent) in map.results().iter().zip(ty.shape()).rev() {
                let is_batch = |dim: usize| self.loops[dim].role == Role::Batch;
                let uses_batch = (0..map.dims()).any(|dim| is_batch(dim) && expr.uses_dim(dim));
                let is_plain = !uses_batch && extent != DYNAMIC && (extent == 1 || !is_past_batch);
                let is_batch =
                    extent == DYNAMIC && !is_past_batch && expr.as_dim().is_some_and(is_batch);
                if !is_plain && !is_batch {
                    return None;
                }
                self.add_terms(expr, operand.size, position, &mut operand.offset)?;
                is_past_batch |= is_batch;
                operand.size =
                    operand.size.checked_mul(extent.max(1)).filter(|&n| n < MAX_COST as i64)?;
            }
        }
        self.operands.push(operand);
        Some(())
    }

    fn add_terms(
        &mut self,
        expr: AffineExpr,
        scale: i64,
        operand: usize,
        offset: &mut i64,
    ) -> Option<()> {
        let scaled = |by: i64| scale.checked_mul(by).filter(|n| (0..MAX_COST as i64).contains(n));
        match expr.kind() {
            AffineKind::Dim(dim) => self.loops[dim as usize].strides[operand] += scale,
            AffineKind::Constant(value) => *offset += scaled(value)?,
            AffineKind::Binary(AffineOp::Add, a, b) => {
                self.add_terms(a, scale, operand, offset)?;
                self.add_terms(b, scale, operand, offset)?;
            }
            AffineKind::Binary(AffineOp::Mul, a, b) => {
                self.add_terms(a, scaled(b.as_constant()?)?, operand, offset)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// The loops that step through `operand`, with the shortest stride first.
    pub fn loops_of(&self, operand: usize) -> SmallVec<[usize; 8]> {
        let mut loops: SmallVec<[usize; 8]> =
            (0..self.loops.len()).filter(|&at| self.loops[at].strides[operand] != 0).collect();
        loops.sort_by_key(|&at| {
            (self.loops[at].role == Role::Batch, self.loops[at].strides[operand])
        });
        loops
    }

    /// Whether the loops visit each element of `operand` once, so that they can be its dimensions.
    pub fn is_covered(&self, operand: usize) -> bool {
        let loops = self.loops_of(operand).into_iter().map(|at| &self.loops[at]);
        let size = loops
            .filter(|l| l.role != Role::Batch)
            .try_fold(1, |size, l| (l.strides[operand] == size).then(|| size * l.extent));
        size == Some(self.operands[operand].size)
    }

    /// Makes the loop at `at` two, of which the inner has `inner` trips; `inner` divides its extent.
    /// Gives the inner one's position.
    pub fn split(&mut self, at: usize, inner: i64) -> usize {
        if inner == self.loops[at].extent {
            return at;
        }
        self.loops.insert(at + 1, Loop { extent: inner, ..self.loops[at].clone() });
        self.loops[at].extent /= inner;
        self.loops[at].strides.iter_mut().for_each(|stride| *stride *= inner);
        at + 1
    }

    /// Makes one loop of each pair of neighbours that run on through every operand.
    pub fn merge(&mut self) {
        for at in (1..self.loops.len()).rev() {
            let (outer, inner) = (&self.loops[at - 1], &self.loops[at]);
            if outer.role == inner.role
                && (0..self.operands.len()).all(|o| outer.continues(inner, o))
            {
                let outer = self.loops.remove(at - 1);
                self.loops[at - 1].extent *= outer.extent;
            }
        }
    }

    /// This nest with `times` trips of the loop at `at - 1` merged into the loop at `at`, which a
    /// small operand that is broadcast along the former prevents. That operand is repeated.
    pub fn lengthen_rows(&self, at: usize, times: i64, most_bytes: i64) -> Option<Self> {
        let mut nest = self.clone();
        let outer = nest.split(at - 1, times);
        let run = self.loops[at].extent;
        for (position, operand) in nest.operands.iter_mut().enumerate() {
            if nest.loops[outer].continues(&nest.loops[outer + 1], position) {
                continue;
            }
            let is_row =
                self.loops[at - 1].strides[position] == 0 && self.loops[at].strides[position] == 1;
            let is_batched =
                self.loops.iter().any(|l| l.role == Role::Batch && l.strides[position] != 0);
            let is_small = operand.size * times * operand.element_bytes <= most_bytes
                && operand.size * times < self.operands[self.ins].size;
            if position >= self.ins
                || !is_row
                || is_batched
                || !is_small
                || !self.is_covered(position)
            {
                return None;
            }
            (operand.size, operand.repeat) = (operand.size * times, Some((run, times)));
            nest.loops.iter_mut().for_each(|l| l.strides[position] *= times);
            nest.loops[outer + 1].strides[position] = 1;
        }
        nest.loops.remove(outer);
        nest.loops[outer].extent *= times;
        Some(nest)
    }
}

impl Profile {
    fn of(body: &Body) -> Self {
        /// Ops of this weight and above are calls into the maths library.
        const CALL: u32 = 16;
        let insts = || body.insts().iter();
        let is_inline =
            |kind: body::Kind| !matches!(kind, body::Kind::Other(..)) && kind.cost() < CALL;
        let chain = body.yields().iter().map(|&value| match body[value].kind {
            body::Kind::Scalar(ScalarOp::MaximumF | ScalarOp::MinimumF, _) => 2.0,
            _ if body[value].ty.is_float() => 1.0,
            _ => 0.5,
        });
        Self {
            ops: body.op_count() as f64,
            weighted_ops: body.cost() as f64,
            widest_bytes: insts()
                .filter_map(|inst| inst.ty.width())
                .max()
                .unwrap_or(8)
                .div_ceil(8)
                .max(1),
            can_vectorise: insts().all(|inst| is_inline(inst.kind)),
            chain: chain.fold(0.0, f64::max),
        }
    }
}
