//! The layout that `linalg.pack` makes and `linalg.unpack` undoes.

use shirr_ir::{Attr, DYNAMIC, Dict, Module, Name, Op, Shape, extents_agree};
use smallvec::{SmallVec, smallvec};

pub(crate) const OUTER_PERM: &str = "outer_dims_perm";
pub(crate) const INNER_DIMS: &str = "inner_dims_pos";
pub(crate) const TILES: &str = "static_inner_tiles";

/// How a tensor is cut into tiles. A packed tensor has one outer dimension for each of the plain
/// tensor's, which counts tiles, and then one inner dimension for each tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PackLayout {
    /// For each outer dimension, the plain dimension that it runs along; empty for the identity.
    pub outer_perm: Shape,
    /// For each inner dimension, the plain dimension that it is cut from.
    pub inner_dims: Shape,
    /// The extent of each inner dimension; [`DYNAMIC`] where an operand gives it.
    pub tiles: Shape,
}

impl PackLayout {
    /// The layout of a pack or an unpack. Equal layouts compare equal, however they were written.
    pub fn of(module: &Module, op: Op) -> Self {
        let outer_perm = module.ints_attr(op, OUTER_PERM);
        let is_identity = outer_perm.iter().copied().eq(0..outer_perm.len() as i64);
        Self {
            outer_perm: if is_identity { Shape::new() } else { outer_perm.into() },
            inner_dims: module.ints_attr(op, INNER_DIMS).into(),
            tiles: module.ints_attr(op, TILES).into(),
        }
    }

    /// The attributes of an op with this layout.
    pub fn attrs(&self) -> Dict {
        let outer = (!self.outer_perm.is_empty()).then_some((OUTER_PERM, &self.outer_perm));
        let lists = outer.into_iter().chain([(INNER_DIMS, &self.inner_dims), (TILES, &self.tiles)]);
        Dict::new(lists.map(|(name, values)| (Name::new(name), Attr::int_array(64, values))))
    }

    /// The plain dimension that the outer dimension at `position` runs along.
    pub fn outer_dim(&self, position: usize) -> usize {
        self.outer_perm.get(position).map_or(position, |&dim| dim as usize)
    }

    /// The position of the outer dimension that runs along the plain dimension `dim`.
    pub fn outer_position(&self, dim: usize) -> usize {
        self.outer_perm.iter().position(|&outer| outer == dim as i64).unwrap_or(dim)
    }

    /// The position among the tiles of the one that cuts the plain dimension `dim`.
    pub fn tile_position(&self, dim: usize) -> Option<usize> {
        self.inner_dims.iter().position(|&inner| inner == dim as i64)
    }

    /// The extent of the tile that cuts the plain dimension `dim`.
    pub fn tile_of(&self, dim: usize) -> Option<i64> {
        Some(self.tiles[self.tile_position(dim)?])
    }

    /// The shape of a tensor of shape `plain`, once it is packed.
    pub fn packed_shape(&self, plain: &[i64]) -> Shape {
        let outer = (0..plain.len()).map(|position| {
            let dim = self.outer_dim(position);
            match (plain[dim], self.tile_of(dim)) {
                (extent, None) => extent,
                (DYNAMIC, _) | (_, Some(DYNAMIC)) => DYNAMIC,
                (extent, Some(tile)) => (extent as u64).div_ceil(tile as u64) as i64,
            }
        });
        outer.chain(self.tiles.iter().copied()).collect()
    }

    /// Whether some tile may reach past the end of a tensor of shape `plain`.
    pub fn is_padded(&self, plain: &[i64]) -> bool {
        self.inner_dims.iter().zip(&self.tiles).any(|(&dim, &tile)| {
            let extent = plain[dim as usize];
            tile != 1 && (tile == DYNAMIC || extent == DYNAMIC || extent % tile != 0)
        })
    }
}

/// Whether `dims` are different dimensions of a shape of rank `rank`.
pub fn are_distinct_dims(dims: &[i64], rank: usize) -> bool {
    let mut seen: SmallVec<[bool; 16]> = smallvec![false; rank];
    dims.iter().all(|&dim| seen.get_mut(dim as usize).is_some_and(|s| !std::mem::replace(s, true)))
}

/// The inverse of a permutation.
pub fn invert(permutation: &[i64]) -> Shape {
    let mut inverse: Shape = smallvec![0; permutation.len()];
    for (position, &dim) in (0..).zip(permutation) {
        inverse[dim as usize] = position;
    }
    inverse
}

/// Whether two shapes can be the same at run time.
pub(crate) fn are_compatible(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| extents_agree(a, b))
}
