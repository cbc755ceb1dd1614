//! Layouts: the ways in which packs and transposes arrange a tensor's elements.

use std::ops::Index;

use shirr_ir::{Attr, Type};
use smallvec::SmallVec;

use super::{Extent, Extents, Graph, Kind, NodeId, NodeIds};

/// A short list of dimensions.
pub type Dims = SmallVec<[usize; 6]>;

/// Names a layout in its graph. Equal layouts have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LayoutId(u32);

/// A dimension that is cut into pieces of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// The dimension of the plain tensor.
    pub dim: usize,
    /// The size of a piece.
    pub size: Extent,
    /// Whether the last piece may reach past the end.
    pub padded: bool,
}

impl Tile {
    /// A tile of a dimension whose extent is `extent`, which may be dynamic.
    pub fn new(dim: usize, size: i64, extent: i64) -> Self {
        Self {
            dim,
            size: Extent::Static(size),
            padded: size != 1 && (extent < 0 || extent % size != 0),
        }
    }
}

/// An arrangement of a tensor: its dimensions in some order, each counting tiles if it has them,
/// and then the tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The plain dimension at each outer position: `outer_dims_perm`, or a transpose's permutation.
    pub outer: Dims,
    /// The innermost dimensions, outermost first. No plain dimension has two.
    pub tiles: SmallVec<[Tile; 2]>,
}

impl Layout {
    /// The layout that only puts dimensions in this order.
    pub fn permutation(outer: impl IntoIterator<Item = usize>) -> Self {
        Self { outer: outer.into_iter().collect(), tiles: SmallVec::new() }
    }

    /// This layout, for a tensor whose tiles are all known to be whole.
    pub fn unpadded(&self) -> Self {
        let tiles = self.tiles.iter().map(|&tile| Tile { padded: false, ..tile }).collect();
        Self { outer: self.outer.clone(), tiles }
    }

    /// Whether it leaves a tensor as it is.
    pub fn is_identity(&self) -> bool {
        self.tiles.is_empty() && self.outer.is_sorted()
    }

    /// Whether a tensor in this layout may have elements that the plain one lacks.
    pub fn is_padded(&self) -> bool {
        self.tiles.iter().any(|tile| tile.padded)
    }

    /// The tile of a plain dimension.
    pub fn tile(&self, dim: usize) -> Option<Tile> {
        self.tiles.iter().copied().find(|tile| tile.dim == dim)
    }

    /// The outer position of a plain dimension.
    pub fn position(&self, dim: usize) -> usize {
        self.outer.iter().position(|&other| other == dim).expect("`outer` is a permutation")
    }

    /// The layout that undoes one without tiles.
    pub fn inverse(&self) -> Self {
        Self::permutation((0..self.outer.len()).map(|dim| self.position(dim)))
    }

    /// The one layout that transposing by `first` and then applying this one amounts to.
    pub fn after(&self, first: &Self) -> Self {
        Self {
            outer: self.outer.iter().map(|&dim| first.outer[dim]).collect(),
            tiles: self
                .tiles
                .iter()
                .map(|&tile| Tile { dim: first.outer[tile.dim], ..tile })
                .collect(),
        }
    }

    /// The nodes that give its dynamic tile sizes.
    pub fn dynamic_tiles(&self) -> impl Iterator<Item = NodeId> {
        self.tiles.iter().filter_map(|tile| tile.size.symbol())
    }

    /// For each dimension of a tensor in this layout, its position in the shape that has each
    /// tile straight after its own outer dimension, and so the plain tensor's order of elements.
    pub fn split_positions(&self) -> Dims {
        let start = |dim| dim + self.tiles.iter().filter(|tile| tile.dim < dim).count();
        let outer = self.outer.iter().map(|&dim| start(dim));
        outer.chain(self.tiles.iter().map(|tile| start(tile.dim) + 1)).collect()
    }

    /// Whether a tensor of the type `packed` in this layout has its elements in the plain order,
    /// because only dimensions of extent 1 have moved.
    pub fn keeps_order(&self, packed: Type) -> bool {
        let positions = self.split_positions().into_iter().zip(packed.shape());
        positions.filter(|&(_, &extent)| extent != 1).is_sorted()
    }

    /// Whether a reshape takes a tensor to and from this layout, in which its type is `packed`.
    pub fn is_reshape(&self, packed: Type) -> bool {
        !self.is_padded() && self.dynamic_tiles().next().is_none() && self.keeps_order(packed)
    }
}

impl Index<LayoutId> for Graph {
    type Output = Layout;

    #[inline]
    fn index(&self, id: LayoutId) -> &Layout {
        &self.tables.layouts[id.0 as usize]
    }
}

impl Graph {
    /// Adds `layout` to the tables, or finds its equal.
    pub fn intern_layout(&mut self, layout: Layout) -> LayoutId {
        LayoutId(self.tables.layouts.insert_full(layout).0 as u32)
    }

    /// The layout that leaves a tensor of this rank as it is.
    pub fn identity_layout(&mut self, rank: usize) -> LayoutId {
        self.intern_layout(Layout::permutation(0..rank))
    }

    /// The extents that `value` has in `layout`.
    pub fn extents_in(&mut self, value: NodeId, layout: LayoutId) -> Extents {
        let plain = self.extents(value);
        self.packed_extents(&plain, layout)
    }

    /// The extents that a tensor with the extents `plain` has in `layout`.
    pub fn packed_extents(&mut self, plain: &[Extent], layout: LayoutId) -> Extents {
        let mut packed = Extents::new();
        for position in 0..plain.len() {
            let dim = self[layout].outer[position];
            packed.push(match self[layout].tile(dim) {
                Some(tile) => self.ceil_div(plain[dim], tile.size),
                None => plain[dim],
            });
        }
        packed.extend(self[layout].tiles.iter().map(|tile| tile.size));
        packed
    }

    /// `source` in `layout`. Any padding holds the scalar `padding`, or else zero.
    pub fn pack(&mut self, source: NodeId, layout: LayoutId, padding: Option<NodeId>) -> NodeId {
        if self[layout].is_identity() {
            return source;
        }
        let element = self[source].ty.element();
        let mut sources = NodeIds::from_slice(&[source]);
        if self[layout].is_padded() {
            sources.push(padding.unwrap_or_else(|| self.constant(Attr::from_bits(element, 0))));
        }
        let packed = self.extents_in(source, layout);
        self.add_sized(Kind::Pack(layout), &sources, &packed, element)
    }

    /// The plain tensor with these extents that `source` holds in `layout`.
    pub fn unpack(&mut self, source: NodeId, layout: LayoutId, plain: &[Extent]) -> NodeId {
        if self[layout].tiles.is_empty() {
            let inverse = self.intern_layout(self[layout].inverse());
            return self.pack(source, inverse, None);
        }
        let sources: NodeIds = [source].into_iter().chain(self[layout].dynamic_tiles()).collect();
        self.add_sized(Kind::Unpack(layout), &sources, plain, self[source].ty.element())
    }
}
