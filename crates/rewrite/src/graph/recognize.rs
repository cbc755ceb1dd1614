//! Which ops get the structured kinds. Each function gives `None` for an op that does not.

use shirr_ir::{DYNAMIC, Op, Shape, Size, Slice, Type};
use shirr_linalg::{IteratorKind, PackLayout, Structured};

use super::import::{Importer, is_plain};
use super::{
    Extent, Extents, Ints, Kernel, Kind, Layout, LayoutId, Named, NodeId, NodeIds, Tile,
    reshape_groups,
};
use crate::body::Body;

fn static_sizes(sizes: &[Size]) -> Option<Ints> {
    let values: Shape = sizes.iter().map(|size| size.extent()).collect();
    values.iter().all(|&value| value >= 0).then(|| Ints::new(&values))
}

impl Importer<'_> {
    pub(super) fn structured(
        &mut self,
        view: Structured<'_>,
        mut inputs: NodeIds,
    ) -> Option<NodeId> {
        let (module, op, ins) = (self.module, view.op, view.inputs().len());
        if view.outs().is_empty() || view.iterators().len() > Kernel::MAX_LOOPS / 2 {
            return None;
        }
        let element = |id: NodeId| self.graph[id].ty.element();
        if module.is(op, &shirr_linalg::FILL) && self.graph[inputs[0]].ty == element(inputs[1]) {
            let extents = self.graph.extents(inputs[1]);
            return Some(self.graph.fill(inputs[0], &extents));
        }
        let (body, captures) = Body::import(module, view.body())?;
        for position in ins..inputs.len() {
            let is_unread = !body.reads(position) && view.maps()[position].is_permutation();
            if is_unread && self.graph[inputs[position]].kind != Kind::Empty {
                let extents = self.graph.extents(inputs[position]);
                inputs[position] =
                    self.graph.empty(&extents, self.graph[inputs[position]].ty.element());
            }
        }
        inputs.extend(self.nodes(&captures)?);

        let def = module.def(op);
        let is_named = def != &shirr_linalg::GENERIC
            || ["doc", "library_call"].iter().any(|name| module.attrs(op).get(name).is_some());
        let named = is_named.then(|| {
            let discardable = module.discardable_attrs(op).entries().iter();
            let attrs =
                discardable.fold(module.attrs(op), |attrs, (name, _)| attrs.without(name.as_str()));
            Named { def, attrs }
        });
        let loops = view.iterators().iter().enumerate();
        let reductions =
            loops.map(|(dim, &kind)| u64::from(kind == IteratorKind::Reduction) << dim).sum();
        let body = self.graph.tables.bodies.intern(body);
        let kernel = Kernel { maps: view.maps().into(), ins, reductions, body, named };
        if let Some(turn) =
            self.graph.transposition(&kernel).filter(|_| self.graph[inputs[0]].ty.is_tensor())
        {
            let turn = self.graph.intern_layout(turn);
            let transposed = self.graph.pack(inputs[0], turn, None);
            let has_attrs = !module.discardable_attrs(op).entries().is_empty();
            if self.graph[transposed].ty == self.graph[inputs[1]].ty && !has_attrs {
                return Some(transposed);
            }
        }
        let kernel = self.graph.intern_kernel(kernel);
        Some(self.graph.apply(kernel, &inputs))
    }

    pub(super) fn tensor_op(&mut self, op: Op, operands: &[NodeId], ty: Type) -> Option<NodeId> {
        let module = self.module;
        match module.def(op).name {
            "tensor.empty" => Some(self.graph.add(Kind::Empty, operands, ty)),
            "tensor.dim" => {
                let position = shirr_tensor::Dim { module, op }.position()?;
                let extent = self.graph.extent(operands[0], position);
                Some(self.graph.extent_node(extent))
            }
            "tensor.cast" => Some(operands[0]),
            "tensor.collapse_shape" | "tensor.expand_shape" => self.reshape(op, operands, ty),
            "tensor.pad" => self.pad(op, operands[0], ty),
            "tensor.extract_slice" => self.slice(op, operands[0], ty),
            "tensor.concat" => self.concat(shirr_tensor::Concat { module, op }.dim(), operands, ty),
            "tensor.insert_slice" => self.inserted_parts(op, ty),
            "linalg.pack" => {
                let padding =
                    shirr_linalg::Pack { module, op }.padding_value().map(|_| operands[2]);
                let tiles = &operands[2 + usize::from(padding.is_some())..];
                let plain = self.graph.extents(operands[0]);
                let layout = self.layout(op, &plain, ty, tiles, padding.is_some())?;
                Some(self.graph.pack(operands[0], layout, padding))
            }
            "linalg.unpack" => {
                let (plain, packed) = (self.graph.extents(operands[1]), self.graph[operands[0]].ty);
                let layout = self.layout(op, &plain, packed, &operands[2..], true)?;
                Some(self.graph.unpack(operands[0], layout, &plain))
            }
            _ => None,
        }
    }

    /// The layout of a pack or unpack, if it alone gives a tensor of the extents `plain` the type
    /// `packed`.
    fn layout(
        &mut self,
        op: Op,
        plain: &[Extent],
        packed: Type,
        dynamic_tiles: &[NodeId],
        may_pad: bool,
    ) -> Option<LayoutId> {
        let written = PackLayout::of(self.module, op);
        let mut layout =
            Layout::permutation((0..plain.len()).map(|position| written.outer_dim(position)));
        let mut dynamic_tiles = dynamic_tiles.iter().copied();
        let in_type = &packed.shape()[plain.len()..];
        for ((&dim, &tile), &in_type) in written.inner_dims.iter().zip(&written.tiles).zip(in_type)
        {
            let (dim, symbol) =
                (dim as usize, if tile == DYNAMIC { dynamic_tiles.next() } else { None });
            let factor = self
                .graph
                .as_multiple(plain[dim])
                .map_or(plain[dim].in_type(), |(_, factor)| factor);
            let tile = match in_type {
                DYNAMIC => Tile { dim, size: Extent::Symbol(symbol?), padded: true },
                size => Tile::new(dim, size, factor),
            };
            layout.tiles.push(Tile { padded: tile.padded && may_pad, ..tile });
        }
        let layout = self.graph.intern_layout(layout);
        let extents = self.graph.packed_extents(plain, layout);
        extents
            .iter()
            .map(|extent| extent.in_type())
            .eq(packed.shape().iter().copied())
            .then_some(layout)
    }

    fn reshape(&mut self, op: Op, operands: &[NodeId], ty: Type) -> Option<NodeId> {
        let from = self.graph.extents(operands[0]);
        let mut to: Extents = ty.shape().iter().map(|&extent| Extent::Static(extent)).collect();
        // MLIR's verifier lets a tensor of any size pass for one of rank 0.
        let is_unit = |extent: &Extent| *extent == Extent::Static(1);
        if (from.is_empty() || to.is_empty()) && !from.iter().chain(&to).all(is_unit) {
            return None;
        }
        let is_dynamic = from.iter().any(|extent| extent.symbol().is_some());
        if is_dynamic {
            for (dim, group) in shirr_tensor::reassociation(self.module, op).iter().enumerate() {
                if from.len() > to.len() {
                    let extents = group.iter().map(|&at| from[at]);
                    to[dim] = extents.fold(Extent::Static(1), |a, b| self.graph.product(a, b));
                    continue;
                }
                let (dynamic, fixed): (Shape, Shape) = group
                    .iter()
                    .map(|&at| at as i64)
                    .partition(|&at| ty.shape()[at as usize] == DYNAMIC);
                let divisor =
                    Extent::Static(fixed.iter().map(|&at| ty.shape()[at as usize]).product());
                for &at in &dynamic {
                    to[at as usize] = match dynamic.len() {
                        1 => self.graph.ceil_div(from[dim], divisor),
                        _ => {
                            let sizes = shirr_tensor::ExpandShape { module: self.module, op }
                                .output_sizes();
                            Extent::Symbol(self.node(sizes[at as usize].value()?)?)
                        }
                    };
                }
            }
        }
        let has_type = to.iter().map(|extent| extent.in_type()).eq(ty.shape().iter().copied());
        let is_one_op = || {
            !is_dynamic || {
                let groups = reshape_groups(&from, &to);
                (0..2).any(|side| groups.iter().all(|group| group[side].len() == 1))
            }
        };
        (has_type && !to.contains(&Extent::Static(DYNAMIC)) && is_one_op())
            .then(|| self.graph.reshape(operands[0], &to))
    }

    fn pad(&mut self, op: Op, source: NodeId, ty: Type) -> Option<NodeId> {
        let view = shirr_tensor::Pad { module: self.module, op };
        let value = view.uniform_padding().filter(|_| self.module.attr(op, "nofold").is_none())?;
        let (low, high) = (static_sizes(&view.low_sizes())?, static_sizes(&view.high_sizes())?);
        let value = match self.module.constant(value).filter(|value| value.as_bits().is_some()) {
            Some(constant) => self.graph.constant(constant),
            None if self.module.defining_block(value) == self.module.body(op) => return None,
            None => self.node(value)?,
        };
        let mut extents = self.graph.extents(source);
        for (dim, extent) in extents.iter_mut().enumerate() {
            let margin =
                low[dim].checked_add(high[dim]).filter(|&margin| margin <= i64::from(u32::MAX))?;
            *extent = self.graph.sum(*extent, Extent::Static(margin));
        }
        if low.iter().chain(high.iter()).all(|&margin| margin == 0) {
            return Some(source);
        }
        Some(self.graph.add_sized(
            Kind::Pad { low, high },
            &[source, value],
            &extents,
            ty.element(),
        ))
    }

    fn slice(&mut self, op: Op, source: NodeId, ty: Type) -> Option<NodeId> {
        let slice = Slice::of(self.module, op);
        let (offsets, strides) = (static_sizes(&slice.offsets)?, static_sizes(&slice.strides)?);
        let extent = |size: &Size| match *size {
            Size::Static(extent) => Some(Extent::Static(extent)),
            Size::Dynamic(value) => self.node(value).map(Extent::Symbol),
        };
        let extents: Extents = slice.sizes.iter().map(extent).collect::<Option<_>>()?;
        if extents == self.graph.extents(source) && strides.iter().all(|&stride| stride == 1) {
            return Some(source);
        }
        Some(self.graph.add_sized(
            Kind::Slice { offsets, strides },
            &[source],
            &extents,
            ty.element(),
        ))
    }

    /// The concatenation that `op` completes, if it is the last of several insertions that fill a
    /// tensor in order along one dimension. TOSA's concatenation lowers to that.
    fn inserted_parts(&mut self, mut op: Op, ty: Type) -> Option<NodeId> {
        const MAX_PARTS: usize = 64;
        let module = self.module;
        let whole = self.node(module.operands(op)[1])?;
        let mut extents = self.graph.extents(whole);
        let axis =
            static_sizes(&Slice::of(module, op).offsets)?.iter().position(|&offset| offset > 0)?;
        let (mut parts, mut end) = (NodeIds::new(), ty.shape()[axis]);
        while end > 0 && parts.len() < MAX_PARTS {
            let slice = Slice::of(module, op);
            let (offsets, strides) = (static_sizes(&slice.offsets)?, static_sizes(&slice.strides)?);
            let part = self.node(module.operands(op)[0])?;
            extents[axis] = Extent::Static(end - offsets[axis]);
            let is_next = strides.iter().all(|&stride| stride == 1)
                && offsets.iter().enumerate().all(|(dim, &offset)| dim == axis || offset == 0)
                && is_plain(self.graph[part].ty)
                && self.graph.extents(part) == extents
                && module.discardable_attrs(op).entries().is_empty();
            is_next.then(|| parts.insert(0, part))?;
            end = offsets[axis];
            if end > 0 {
                let earlier = module.defining_op(module.operands(op)[1]);
                op = earlier.filter(|&op| module.is(op, &shirr_tensor::INSERT_SLICE))?;
            }
        }
        if end == 0 { self.concat(axis, &parts, ty) } else { None }
    }

    fn concat(&mut self, dim: usize, parts: &[NodeId], ty: Type) -> Option<NodeId> {
        let mut extents = self.graph.extents(parts[0]);
        let shape = self.graph[parts[0]].ty.shape();
        for &part in &parts[1..] {
            let others = self.graph[part].ty.shape().iter().zip(shape).enumerate();
            others
                .into_iter()
                .all(|(at, (ours, theirs))| at == dim || ours == theirs)
                .then_some(())?;
            let extent = self.graph.extent(part, dim);
            extents[dim] = self.graph.sum(extents[dim], extent);
        }
        Some(self.graph.add_sized(Kind::Concat(dim as u32), parts, &extents, ty.element()))
    }
}
