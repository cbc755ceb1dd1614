//! Extents as numbers or symbols, and the nodes that are built from them.
//!
//! An extent is traced back to where it enters the block, so equal extents tend to be one symbol
//! and asking for one keeps no tensor alive.

use shirr_ir::{AffineExpr, AffineKind, AffineOp, Attr, DYNAMIC, Shape, Type, count_dynamic};
use smallvec::SmallVec;

use super::{Graph, Ints, Kind, NodeId, NodeIds};

/// The extent of one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    /// A number in the type.
    Static(i64),
    /// `?` in the type, and at run time the value of this `index` node.
    Symbol(NodeId),
}

/// One extent for each dimension.
pub type Extents = SmallVec<[Extent; 6]>;

impl Extent {
    /// The extent as a type has it, which may be [`DYNAMIC`].
    #[inline]
    pub fn in_type(self) -> i64 {
        match self {
            Self::Static(extent) => extent,
            Self::Symbol(_) => DYNAMIC,
        }
    }

    /// The node of a dynamic extent.
    #[inline]
    pub fn symbol(self) -> Option<NodeId> {
        match self {
            Self::Static(_) => None,
            Self::Symbol(node) => Some(node),
        }
    }
}

impl Graph {
    /// One extent of a ranked tensor. It is static exactly if the type's is.
    pub fn extent(&mut self, id: NodeId, dim: usize) -> Extent {
        if self[id].ty.shape()[dim] != DYNAMIC {
            return Extent::Static(self[id].ty.shape()[dim]);
        }
        let symbol = match self.trace_extent(id, dim) {
            Ok(symbol) => symbol,
            Err(at) if self[at].ty.shape()[dim] == DYNAMIC => {
                self.add(Kind::Dim(dim as u32), &[at], Type::index())
            }
            Err(at) => self.extent_node(Extent::Static(self[at].ty.shape()[dim])),
        };
        if !self[id].kind.has_sizes() {
            self.traced_extents.insert((id, dim), symbol);
        }
        Extent::Symbol(self.resolve(symbol))
    }

    /// The node of a dynamic extent, or else the tensor that it comes from.
    fn trace_extent(&self, mut at: NodeId, dim: usize) -> Result<NodeId, NodeId> {
        while self[at].ty.shape()[dim] == DYNAMIC {
            if self[at].kind.has_sizes() {
                return Ok(self[at].sizes()[count_dynamic(&self[at].ty.shape()[..dim])]);
            }
            if let Some(&symbol) = self.traced_extents.get(&(at, dim)) {
                return Ok(symbol);
            }
            at = self.same_shape_input(at).ok_or(at)?;
        }
        Err(at)
    }

    /// [`Self::extents`] without adding nodes. A symbol that has no node yet is the tensor's id.
    pub(crate) fn known_extents(&self, id: NodeId) -> Extents {
        let extent = |(dim, &extent)| match extent {
            DYNAMIC => Extent::Symbol(self.resolve(self.trace_extent(id, dim).unwrap_or(id))),
            _ => Extent::Static(extent),
        };
        self[id].ty.shape().iter().enumerate().map(extent).collect()
    }

    /// An input whose extents are those of `id`, such as its destination.
    fn same_shape_input(&self, id: NodeId) -> Option<NodeId> {
        let (producer, position) = self.producer(id);
        let operand = match self[producer].kind {
            Kind::Kernel(kernel) => self[kernel].ins + position,
            Kind::Pure(def) if matches!(def.name, "tensor.cast" | "tensor.bitcast") => 0,
            Kind::Pure(def) if matches!(def.name, "tensor.insert" | "tensor.insert_slice") => 1,
            Kind::Carrier(..) => 0,
            _ => return None,
        };
        Some(self[producer].inputs[operand]).filter(|&input| self[input].ty.is_ranked_tensor())
    }

    /// All the extents of a ranked tensor; a scalar has none.
    pub fn extents(&mut self, id: NodeId) -> Extents {
        (0..self[id].ty.rank()).map(|dim| self.extent(id, dim)).collect()
    }

    /// An `index` node whose value is `extent`.
    pub fn extent_node(&mut self, extent: Extent) -> NodeId {
        match extent {
            Extent::Static(value) => self.constant(Attr::int(Type::index(), value)),
            Extent::Symbol(node) => node,
        }
    }

    /// `a + b`.
    pub fn sum(&mut self, a: Extent, b: Extent) -> Extent {
        self.combine(AffineOp::Add, a, b)
    }

    /// `a * b`.
    pub fn product(&mut self, a: Extent, b: Extent) -> Extent {
        self.combine(AffineOp::Mul, a, b)
    }

    /// `a / b`, rounded up.
    pub fn ceil_div(&mut self, a: Extent, b: Extent) -> Extent {
        self.combine(AffineOp::CeilDiv, a, b)
    }

    fn combine(&mut self, op: AffineOp, a: Extent, b: Extent) -> Extent {
        match (op, a, b) {
            (_, Extent::Static(a), Extent::Static(b)) => {
                return Extent::Static(op.apply(a, b).expect("extents are small and positive"));
            }
            (AffineOp::Add | AffineOp::Mul, Extent::Static(_), _) => return self.combine(op, b, a),
            (AffineOp::Add, _, Extent::Static(0))
            | (AffineOp::Mul | AffineOp::CeilDiv, _, Extent::Static(1)) => return a,
            (AffineOp::Mul | AffineOp::CeilDiv, _, Extent::Static(by)) => {
                // Reshapes multiply and divide by constants, and must arrive back at one symbol.
                if let Some((base, factor)) = self.as_multiple(a)
                    && (op == AffineOp::Mul || factor % by == 0)
                    && let Some(factor) = op.apply(factor, by)
                {
                    return self.product(Extent::Symbol(base), Extent::Static(factor));
                }
            }
            _ => {}
        }
        let mut symbols = NodeIds::new();
        let [a, b] = [a, b].map(|extent| match extent {
            Extent::Static(value) => AffineExpr::constant(value),
            Extent::Symbol(node) => {
                symbols.push(node);
                AffineExpr::symbol(symbols.len() - 1)
            }
        });
        Extent::Symbol(self.add(Kind::Size(AffineExpr::binary(op, a, b)), &symbols, Type::index()))
    }

    /// The symbol and the constant that `extent` is the product of, if it is such a product.
    pub fn as_multiple(&self, extent: Extent) -> Option<(NodeId, i64)> {
        let node = &self[extent.symbol()?];
        let Kind::Size(expr) = node.kind else { return None };
        let AffineKind::Binary(AffineOp::Mul, _, factor) = expr.kind() else { return None };
        Some((node.inputs[0], factor.as_constant()?))
    }

    /// Adds a node of a kind that has sizes, whose result has these extents and this element.
    pub fn add_sized(
        &mut self,
        kind: Kind,
        sources: &[NodeId],
        extents: &[Extent],
        element: Type,
    ) -> NodeId {
        let shape: Shape = extents.iter().map(|extent| extent.in_type()).collect();
        let mut inputs = NodeIds::from_slice(sources);
        inputs.extend(extents.iter().filter_map(|extent| extent.symbol()));
        self.add(kind, &inputs, Type::tensor(&shape, element))
    }

    /// A destination without contents.
    pub fn empty(&mut self, extents: &[Extent], element: Type) -> NodeId {
        self.add_sized(Kind::Empty, &[], extents, element)
    }

    /// A tensor whose every element is the scalar `value`.
    pub fn fill(&mut self, value: NodeId, extents: &[Extent]) -> NodeId {
        self.add_sized(Kind::Fill, &[value], extents, self[value].ty)
    }

    /// The first `extents` elements of `source` in each dimension.
    pub fn crop(&mut self, source: NodeId, extents: &[Extent]) -> NodeId {
        if self.extents(source)[..] == *extents {
            return source;
        }
        let [offsets, strides] = [0, 1].map(|each| Ints::new(&vec![each; extents.len()]));
        let element = self[source].ty.element();
        self.add_sized(Kind::Slice { offsets, strides }, &[source], extents, element)
    }

    /// `source` with other extents, of which some are dynamic exactly if some of its own are.
    /// It looks through reshapes, and remakes an empty or filled tensor in the new shape.
    pub fn reshape(&mut self, source: NodeId, extents: &[Extent]) -> NodeId {
        let mut source = self.resolve(source);
        if self.extents(source)[..] == *extents {
            return source;
        }
        let element = self[source].ty.element();
        match self[source].kind {
            _ if !self[source].attrs.entries().is_empty() => {}
            Kind::Empty => return self.empty(extents, element),
            Kind::Fill => return self.fill(self[source].inputs[0], extents),
            Kind::Reshape => source = self.resolve(self[source].inputs[0]),
            _ => {}
        }
        if self.extents(source)[..] == *extents {
            return source;
        }
        self.add_sized(Kind::Reshape, &[source], extents, element)
    }
}
