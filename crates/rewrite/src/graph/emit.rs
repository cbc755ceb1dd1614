//! Turning a graph back into ops.

use rustc_hash::FxHashMap;
use shirr_ir::{
    AffineExpr, AffineKind, AffineOp, Attr, Block, Builder, Dict, Module, Op, OpState, Shape, Size,
    Sizes, Slice, TypeData, Value,
};
use shirr_linalg::IteratorKind::{Parallel, Reduction};
use shirr_linalg::{Indexing, PackLayout};
use smallvec::SmallVec;

use super::{Graph, Ints, Kernel, Kind, LayoutId, NodeId, reshape_groups};

/// The scalar constants of a block, each made once and at its start.
struct Constants {
    known: FxHashMap<Attr, Value>,
    block: Block,
    last: Option<Op>,
}

impl Constants {
    fn get(&mut self, b: &mut Builder<'_>, value: Attr) -> Value {
        *self.known.entry(value).or_insert_with(|| {
            let loc = b.loc;
            let mut start = match self.last {
                Some(last) => Builder { loc, ..Builder::after(b.module, last) },
                None => Builder::at_start(b.module, self.block, loc),
            };
            let constant = shirr_arith::constant(&mut start, value);
            self.last = b.defining_op(constant);
            constant
        })
    }
}

impl Graph {
    /// Replaces the ops of `block`, which this tidy graph was imported from, by its own.
    pub fn emit(&self, module: &mut Module, block: Block) {
        let _span = tracing::debug_span!("emit").entered();
        if self.order.is_empty() {
            return;
        }
        for &id in &self.order {
            if let Kind::Opaque(op, _) = self[id].kind {
                module.detach(op);
            }
        }
        while let Some(op) = module.last_op(block) {
            module.erase(op);
        }
        let mut constants = Constants { known: self.outer_constants.clone(), block, last: None };
        let mut values = vec![None; self.capacity()];
        let default_spelling = module.default_spelling;
        let b = &mut Builder::at_end(module, block, self.loc);
        for &id in &self.order {
            let node = &self[id];
            let inputs =
                node.inputs.iter().map(|input| values[input.index()].expect("inputs come first"));
            let inputs: SmallVec<[Value; 8]> = inputs.collect();
            (b.loc, b.default_spelling) = (node.loc, node.spelling.unwrap_or(default_spelling));
            values[id.index()] = match node.kind {
                Kind::External(value) => Some(value),
                Kind::Opaque(op, _) => self.restore(b, op, &inputs),
                _ => Some(self.build_with(id, b, &inputs, &mut |b, value| constants.get(b, value))),
            };
        }
        module.default_spelling = default_spelling;

        // Not every op needs the sizes that its node has.
        let mut next = module.last_op(block).and_then(|terminator| module.prev_op(terminator));
        while let Some(op) = next {
            next = module.prev_op(op);
            if module.results(op).all(|result| !module.is_used(result)) && module.is_pure(op) {
                module.erase(op);
            }
        }
    }

    /// Puts back an op that stayed in the module, and gives its first result.
    fn restore(&self, b: &mut Builder<'_>, op: Op, inputs: &[Value]) -> Option<Value> {
        b.module.insert(b.point, op);
        let (operands, captures) = inputs.split_at(b.operands(op).len());
        for (position, &operand) in operands.iter().enumerate() {
            b.set_operand(op, position, operand);
        }
        for (&old, &new) in self.captured.get(&op).into_iter().flatten().zip(captures) {
            b.replace_uses(old, new);
        }
        b.results(op).next()
    }

    /// Builds the ops of the node `id` on values for its inputs, and gives its value. A node with
    /// several results stands for the first, both here and as the input of a [`Kind::Result`].
    ///
    /// # Panics
    ///
    /// If the node is external or opaque.
    pub fn build(&self, id: NodeId, b: &mut Builder<'_>, inputs: &[Value]) -> Value {
        self.build_with(id, b, inputs, &mut shirr_arith::constant)
    }

    fn build_with(
        &self,
        id: NodeId,
        b: &mut Builder<'_>,
        inputs: &[Value],
        constant: &mut MakeConstant<'_>,
    ) -> Value {
        let node = &self[id];
        let split = if node.kind.has_sizes() { node.sources().len() } else { inputs.len() };
        let (sources, sizes) = inputs.split_at(split);
        let fixed =
            |values: Ints| values.iter().map(|&value| Size::Static(value)).collect::<Sizes>();
        let value = match node.kind {
            Kind::Constant(value)
                if node.attrs.entries().is_empty()
                    && (!node.ty.is_tensor() || self.outer_constants.contains_key(&value)) =>
            {
                constant(b, value)
            }
            Kind::Constant(value) => shirr_arith::constant(b, value),
            Kind::Empty => shirr_tensor::empty(b, node.ty, sizes),
            Kind::Fill | Kind::Pack(_) | Kind::Unpack(_) => {
                let dest = shirr_tensor::empty(b, node.ty, sizes);
                self.build_into(id, b, sources, sizes, dest)
            }
            Kind::Kernel(kernel) => self.build_kernel(&self[kernel], b, inputs, constant),
            Kind::Reshape => self.build_reshape(id, b, sources[0], sizes),
            Kind::Pad { low, high } => {
                shirr_tensor::pad_to(b, node.ty, sources[0], &fixed(low), &fixed(high), sources[1])
            }
            Kind::Slice { offsets, strides } => {
                let sizes = Size::merge(node.ty.shape(), sizes);
                let slice = Slice { offsets: fixed(offsets), sizes, strides: fixed(strides) };
                shirr_tensor::extract_slice_to(b, node.ty, sources[0], &slice)
            }
            Kind::Concat(dim) => shirr_tensor::concat(b, node.ty, dim as usize, sources),
            Kind::Dim(dim) => {
                let position = constant(b, Attr::int(node.ty, dim));
                b.value(
                    OpState::new(&shirr_tensor::DIM)
                        .operands(&[inputs[0], position])
                        .result(node.ty),
                )
            }
            Kind::Size(expr) => build_size(b, expr, inputs, constant),
            Kind::Result(position) => {
                let op = b.defining_op(inputs[0]).expect("a tuple is an op's results");
                return b.results(op).get(position as usize);
            }
            Kind::Pure(def) => {
                let mut state = OpState::new(def).attrs(node.attrs);
                state.operands = inputs.into();
                return b.value(match node.ty.data() {
                    TypeData::Tuple(types) if types.len() > 1 => {
                        state.results(types.iter().copied())
                    }
                    _ => state.result(node.ty),
                });
            }
            Kind::External(_) | Kind::Opaque(..) | Kind::Carrier(..) => {
                panic!("{:?} has no op to build", node.kind)
            }
        };
        if let (Some(op), [_, ..]) = (b.defining_op(value), node.attrs.entries()) {
            // What was discardable on the old op may be named like an attribute of the new one.
            let attrs =
                Dict::new(node.attrs.entries().iter().chain(b.attrs(op).entries()).copied());
            b.set_attrs(op, attrs);
        }
        value
    }

    /// Builds a fill, pack, unpack or transpose into `dest`.
    fn build_into(
        &self,
        id: NodeId,
        b: &mut Builder<'_>,
        sources: &[Value],
        sizes: &[Value],
        dest: Value,
    ) -> Value {
        let (Kind::Pack(layout) | Kind::Unpack(layout)) = self[id].kind else {
            return shirr_linalg::fill(b, sources[0], dest);
        };
        let written = self.written_layout(layout);
        if matches!(self[id].kind, Kind::Unpack(_)) {
            shirr_linalg::unpack(b, sources[0], dest, &written, &sources[1..])
        } else if written.tiles.is_empty() {
            shirr_linalg::transpose(b, sources[0], dest, &written.outer_perm)
        } else {
            let tiles = &sizes[sizes.len() - self[layout].dynamic_tiles().count()..];
            shirr_linalg::pack(b, sources[0], dest, &written, tiles, sources.get(1).copied())
        }
    }

    fn written_layout(&self, layout: LayoutId) -> PackLayout {
        let layout = &self[layout];
        let outer = layout.outer.iter().filter(|_| !layout.outer.is_sorted());
        PackLayout {
            outer_perm: outer.map(|&dim| dim as i64).collect(),
            inner_dims: layout.tiles.iter().map(|tile| tile.dim as i64).collect(),
            tiles: layout.tiles.iter().map(|tile| tile.size.in_type()).collect(),
        }
    }

    fn build_kernel(
        &self,
        kernel: &Kernel,
        b: &mut Builder<'_>,
        inputs: &[Value],
        constant: &mut MakeConstant<'_>,
    ) -> Value {
        let (operands, captures) = inputs.split_at(kernel.maps.len());
        let (ins, outs) = operands.split_at(kernel.ins);
        let state = match kernel.named {
            Some(named) => {
                let results = outs.iter().map(|&out| b.ty(out));
                OpState::new(named.def)
                    .operands(ins)
                    .operands(outs)
                    .attrs(named.attrs)
                    .results(results)
            }
            None => {
                if let Some(turn) = self.transposition(kernel).filter(|turn| !turn.is_identity()) {
                    let permutation: Shape = turn.outer.iter().map(|&dim| dim as i64).collect();
                    let shape = permutation.iter().map(|&dim| b.ty(ins[0]).shape()[dim as usize]);
                    if shape.eq(b.ty(outs[0]).shape().iter().copied()) {
                        return shirr_linalg::transpose(b, ins[0], outs[0], &permutation);
                    }
                }
                let kinds = (0..kernel.loops())
                    .map(|dim| if kernel.is_reduction(dim) { Reduction } else { Parallel });
                let indexing = Indexing::new(&kernel.maps, &kinds.collect::<SmallVec<[_; 8]>>());
                shirr_linalg::generic_state(b, ins, outs, indexing)
            }
        };
        let region = self[kernel.body].emit_with(b, captures, &shirr_linalg::YIELD, constant);
        b.value(state.region(region))
    }

    /// A collapse to the groups that both sides have in common, and an expansion from there.
    fn build_reshape(
        &self,
        id: NodeId,
        b: &mut Builder<'_>,
        source: Value,
        sizes: &[Value],
    ) -> Value {
        let (from, to) = (self.known_extents(self[id].inputs[0]), self.known_extents(id));
        let groups = reshape_groups(&from, &to);
        let side =
            |side: usize| shirr_tensor::groups_of(groups.iter().map(|group| group[side].len()));
        let mut value = source;
        if groups.len() < from.len() {
            value = shirr_tensor::collapse_shape(b, value, &side(0));
        }
        if groups.len() < to.len() {
            value = shirr_tensor::expand_shape(
                b,
                value,
                &side(1),
                &Size::merge(self[id].ty.shape(), sizes),
            );
        }
        value
    }
}

/// Gives the value of a scalar constant.
type MakeConstant<'a> = dyn FnMut(&mut Builder<'_>, Attr) -> Value + 'a;

fn build_size(
    b: &mut Builder<'_>,
    expr: AffineExpr,
    symbols: &[Value],
    constant: &mut MakeConstant<'_>,
) -> Value {
    match expr.kind() {
        AffineKind::Symbol(position) | AffineKind::Dim(position) => symbols[position as usize],
        AffineKind::Constant(value) => constant(b, Attr::int(shirr_ir::Type::index(), value)),
        AffineKind::Binary(op, lhs, rhs) => {
            let [lhs, rhs] = [lhs, rhs].map(|side| build_size(b, side, symbols, constant));
            let def = match op {
                AffineOp::Add => &shirr_arith::ADDI,
                AffineOp::Mul => &shirr_arith::MULI,
                AffineOp::Mod => &shirr_arith::REMUI,
                AffineOp::FloorDiv => &shirr_arith::DIVUI,
                AffineOp::CeilDiv => &shirr_arith::CEILDIVUI,
            };
            shirr_arith::binary(b, def, lhs, rhs)
        }
    }
}
