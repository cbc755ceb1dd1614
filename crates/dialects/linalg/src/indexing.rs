//! The loops of a structured op, and how they index its operands.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use shirr_ir::{AffineMap, Attr, Dict, EnumDef, Name, SEGMENT_SIZES};
use smallvec::{SmallVec, smallvec};

pub(crate) const INDEXING_MAPS: &str = "indexing_maps";
pub(crate) const ITERATOR_TYPES: &str = "iterator_types";

pub(crate) static ITERATOR_TYPE: EnumDef =
    EnumDef::new("linalg.iterator_type", &[("parallel", 0), ("reduction", 1)]);

pub(crate) type Maps = SmallVec<[AffineMap; 8]>;
pub(crate) type Iterators = SmallVec<[IteratorKind; 16]>;

/// What the trips of one loop have to do with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IteratorKind {
    /// They are independent.
    Parallel,
    /// They accumulate into the same elements, in order.
    Reduction,
}

impl IteratorKind {
    pub(crate) fn reduction_if(condition: bool) -> Self {
        if condition { Self::Reduction } else { Self::Parallel }
    }
}

struct IndexingData {
    maps: Box<[AffineMap]>,
    iterators: Box<[IteratorKind]>,
    attrs: Dict,
}

/// An interned pair: a map for each operand, inputs first, and a kind for each loop.
#[derive(Clone, Copy)]
pub struct Indexing(&'static IndexingData);

impl Indexing {
    /// Interns maps and iterator kinds.
    pub fn new(maps: &[AffineMap], iterators: &[IteratorKind]) -> Self {
        type Known<'a> = FxHashMap<(&'a [AffineMap], &'a [IteratorKind]), Indexing>;
        thread_local!(static KNOWN: RefCell<Known<'static>> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            if let Some(&found) = (known as &Known<'_>).get(&(maps, iterators)) {
                return found;
            }
            let kinds = iterators.iter().map(|&kind| Attr::case(&ITERATOR_TYPE, kind as u32));
            let attrs = Dict::new([
                (Name::new(INDEXING_MAPS), maps_attr(maps)),
                (Name::new(ITERATOR_TYPES), Attr::array(kinds)),
                (Name::new(SEGMENT_SIZES), Attr::int_array(32, &[maps.len() as i64 - 1, 1])),
            ]);
            let data = IndexingData { maps: maps.into(), iterators: iterators.into(), attrs };
            let new = Self(Box::leak(Box::new(data)));
            known.insert((new.maps(), new.iterators()), new);
            new
        })
    }

    /// Only parallel loops, as many as the maps have dimensions.
    pub fn parallel(maps: &[AffineMap]) -> Self {
        let loops = maps.last().map_or(0, |map| map.dims());
        Self::new(maps, &Iterators::from_elem(IteratorKind::Parallel, loops))
    }

    /// Parallel loops with the identity map for each of `operands`.
    pub fn elementwise(rank: usize, operands: usize) -> Self {
        let maps: Maps = smallvec![AffineMap::identity(rank); operands];
        Self::parallel(&maps)
    }

    /// The loops that the last map leaves out are reductions, and the others parallel.
    pub fn reducing(maps: &[AffineMap]) -> Self {
        let Some(out) = maps.last() else { return Self::new(&[], &[]) };
        let is_kept = |dim| out.results().iter().any(|result| result.uses_dim(dim));
        let kinds = (0..out.dims()).map(|dim| IteratorKind::reduction_if(!is_kept(dim)));
        Self::new(maps, &kinds.collect::<Iterators>())
    }

    /// The map from the loops to each operand's indices.
    #[inline]
    pub fn maps(self) -> &'static [AffineMap] {
        &self.0.maps
    }

    /// The kind of each loop, outermost first.
    #[inline]
    pub fn iterators(self) -> &'static [IteratorKind] {
        &self.0.iterators
    }

    /// The number of loops.
    #[inline]
    pub fn loops(self) -> usize {
        self.iterators().len()
    }

    /// Whether no loop is a reduction.
    pub fn is_parallel(self) -> bool {
        !self.iterators().contains(&IteratorKind::Reduction)
    }

    /// Each operand dimension that a bare loop indexes, as `(loop, operand, dimension)`.
    pub fn direct_uses(self) -> impl DoubleEndedIterator<Item = (usize, usize, usize)> {
        self.maps().iter().enumerate().flat_map(|(operand, map)| {
            let results = map.results().iter().enumerate();
            results.filter_map(move |(dim, result)| Some((result.as_dim()?, operand, dim)))
        })
    }

    /// All the attributes of a `linalg.generic` with this indexing and one `outs` operand.
    pub(crate) fn generic_attrs(self) -> Dict {
        self.0.attrs
    }
}

// Each thread has a table of its own, so identity is that of the attributes, which all share.
impl PartialEq for Indexing {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.attrs == other.0.attrs
    }
}

impl Eq for Indexing {}

impl Hash for Indexing {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.attrs.hash(state);
    }
}

impl fmt::Debug for Indexing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} over {:?}", maps_attr(self.maps()), self.iterators())
    }
}

pub(crate) fn maps_attr(maps: &[AffineMap]) -> Attr {
    Attr::array(maps.iter().map(|&map| map.into()))
}

/// The maps in an array attribute; none if it is absent.
pub(crate) fn maps_in(attr: Option<Attr>) -> Maps {
    let items = attr.and_then(Attr::as_array).unwrap_or_default();
    items.iter().filter_map(|item| item.as_map()).collect()
}
