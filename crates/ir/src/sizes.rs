//! Lists that mix integers and values, and the slices that three such lists describe.
//!
//! An op stores a list as an `array<i64>` with [`DYNAMIC`] in place of each operand.

use smallvec::SmallVec;

use crate::constraints::I64_ARRAY;
use crate::{Attr, AttrDef, DYNAMIC, Module, Op, OpState, Result, Shape, Type, Value, ensure};

/// An extent, offset or stride: an integer, or a value of type `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// Known now.
    Static(i64),
    /// Known at run time.
    Dynamic(Value),
}

/// One [`Size`] for each dimension.
pub type Sizes = SmallVec<[Size; 6]>;

impl Size {
    /// `value` as a size, which is static if `value` is a constant.
    pub fn of(module: &Module, value: Value) -> Self {
        let constant = module.constant(value).and_then(Attr::as_int);
        constant.filter(|&int| int != DYNAMIC).map_or(Self::Dynamic(value), Self::Static)
    }

    /// The integer, or [`DYNAMIC`].
    pub fn extent(self) -> i64 {
        match self {
            Self::Static(int) => int,
            Self::Dynamic(_) => DYNAMIC,
        }
    }

    /// The integer, if the size is static.
    pub fn known(self) -> Option<i64> {
        Some(self.extent()).filter(|&int| int != DYNAMIC)
    }

    /// The value, unless the size is static.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Static(_) => None,
            Self::Dynamic(value) => Some(value),
        }
    }

    /// The list that has the next of `values` in place of each [`DYNAMIC`].
    pub fn merge(ints: &[i64], values: &[Value]) -> Sizes {
        let mut values = values.iter().copied();
        let size = |&int: &i64| match int {
            DYNAMIC => Self::Dynamic(values.next().expect("a value for each dynamic entry")),
            _ => Self::Static(int),
        };
        ints.iter().map(size).collect()
    }

    /// The inverse of [`Self::merge`].
    pub fn split(sizes: &[Self]) -> (Shape, SmallVec<[Value; 4]>) {
        let ints = sizes.iter().map(|size| size.extent()).collect();
        (ints, sizes.iter().filter_map(|size| size.value()).collect())
    }
}

impl From<i64> for Size {
    fn from(int: i64) -> Self {
        Self::Static(int)
    }
}

impl From<Value> for Size {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl OpState {
    /// Adds a list: its values as one operand group, and its integers as the attribute `name`.
    pub fn sizes(self, name: &str, sizes: &[Size]) -> Self {
        let (ints, values) = Size::split(sizes);
        self.operands(&values).attr(name, Attr::int_array(64, &ints))
    }
}

/// How many entries of `ints` are [`DYNAMIC`].
pub fn count_dynamic(ints: &[i64]) -> usize {
    ints.iter().filter(|&&int| int == DYNAMIC).count()
}

/// Checks that a list has `rank` entries, and a value for each dynamic one. `what` names an entry.
pub fn verify_sizes(
    module: &Module,
    op: Op,
    what: &str,
    rank: usize,
    ints: &[i64],
    values: &[Value],
) -> Result<()> {
    ensure!(module, op, ints.len() == rank, "expected {rank} {what} values, got {}", ints.len());
    let dynamic = count_dynamic(ints);
    ensure!(module, op, values.len() == dynamic, "expected {dynamic} dynamic {what} values");
    Ok(())
}

/// Checks that `values` has one entry for each dynamic extent of `ty`.
pub fn verify_dynamic_sizes(module: &Module, op: Op, ty: Type, values: &[Value]) -> Result<()> {
    let (given, expected) = (values.len(), count_dynamic(ty.shape()));
    ensure!(
        module,
        op,
        given == expected,
        "incorrect number of dynamic sizes, has {given}, expected {expected}"
    );
    Ok(())
}

/// Whether two extents may be equal at run time.
pub fn extents_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether two types may have one shape at run time. Types that are not shaped agree.
pub fn shapes_agree(a: Type, b: Type) -> bool {
    match (a.ranked_shape(), b.ranked_shape()) {
        (Some(a), Some(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| extents_agree(a, b))
        }
        _ => a.is_shaped() == b.is_shaped(),
    }
}

/// A strided box within a tensor or buffer. An op holds one in the ports `offsets`, `sizes` and
/// `strides`, which come last, and in [`Slice::ATTRS`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    /// The first position along each dimension.
    pub offsets: Sizes,
    /// The number of positions.
    pub sizes: Sizes,
    /// The distance between positions.
    pub strides: Sizes,
}

impl Slice {
    /// `static_offsets`, `static_sizes` and `static_strides`.
    pub const ATTRS: &[AttrDef] = &[
        AttrDef::required("static_offsets", I64_ARRAY),
        AttrDef::required("static_sizes", I64_ARRAY),
        AttrDef::required("static_strides", I64_ARRAY),
    ];

    /// A slice whose strides are all 1.
    pub fn contiguous(offsets: Sizes, sizes: Sizes) -> Self {
        Self { strides: sizes.iter().map(|_| Size::Static(1)).collect(), offsets, sizes }
    }

    /// The slice of a verified op.
    pub fn of(module: &Module, op: Op) -> Self {
        let [offsets, sizes, strides] =
            Self::stored(module, op).map(|(ints, values)| Size::merge(ints, values));
        Self { offsets, sizes, strides }
    }

    fn stored(module: &Module, op: Op) -> [(&'static [i64], &[Value]); 3] {
        let first = module.def(op).operands.len() - 3;
        std::array::from_fn(|list| {
            (module.ints_attr(op, Self::ATTRS[list].name), module.operand_group(op, first + list))
        })
    }

    /// Adds the slice to an op whose other operands are there already.
    pub fn add_to(&self, state: OpState) -> OpState {
        let lists = Self::ATTRS.iter().zip([&self.offsets, &self.sizes, &self.strides]);
        lists.fold(state, |state, (attr, list)| state.sizes(attr.name, list))
    }

    /// The extents of the slice, with no dimension dropped.
    pub fn shape(&self) -> Shape {
        self.sizes.iter().map(|size| size.extent()).collect()
    }

    /// The dimensions of extent 1 to drop from `shape` to get `reduced`, if there are such.
    pub fn dropped_dims(shape: &[i64], reduced: &[i64]) -> Option<SmallVec<[usize; 4]>> {
        let mut kept = reduced.iter().peekable();
        let dropped: SmallVec<[usize; 4]> =
            (0..shape.len()).filter(|&dim| kept.next_if_eq(&&shape[dim]).is_none()).collect();
        (kept.peek().is_none() && dropped.iter().all(|&dim| shape[dim] == 1)).then_some(dropped)
    }

    /// Checks the three lists of `op` against the rank of what it slices, and gives the slice.
    pub fn verify(module: &Module, op: Op, rank: usize) -> Result<Self> {
        let lists = ["offset", "size", "stride"].into_iter().zip(Self::stored(module, op));
        for (what, (ints, values)) in lists {
            verify_sizes(module, op, what, rank, ints, values)?;
            let negative = ints.iter().find(|&&int| int < 0 && int != DYNAMIC);
            if let Some(int) = negative.filter(|_| what != "stride") {
                let message = format_args!("expected {what}s to be non-negative, but got {int}");
                return Err(module.error(op, message));
            }
        }
        Ok(Self::of(module, op))
    }

    /// Checks that `part` is the slice's type within `whole`, less some dimensions of extent 1.
    pub fn verify_part(&self, module: &Module, op: Op, whole: Type, part: Type) -> Result<()> {
        let shape = self.shape();
        ensure!(
            module,
            op,
            part.rank() <= shape.len(),
            "expected rank to be smaller or equal to the other rank. "
        );
        ensure!(
            module,
            op,
            Self::dropped_dims(&shape, part.shape()).is_some(),
            "expected type to be '{}' or a rank-reduced version. (size mismatch) ",
            whole.with_shape(&shape)
        );
        let element = whole.element();
        ensure!(module, op, part.element() == element, "expected element type to be '{element}'");
        Ok(())
    }

    /// Checks that the slice stays within `shape`, as far as both are static.
    pub fn verify_bounds(&self, module: &Module, op: Op, shape: &[i64]) -> Result<()> {
        for (dim, &extent) in shape.iter().enumerate().filter(|(_, extent)| **extent != DYNAMIC) {
            let Size::Static(offset) = self.offsets[dim] else { continue };
            ensure!(
                module,
                op,
                offset < extent,
                "offset {dim} is out-of-bounds: {offset} >= {extent}"
            );
            if let (Size::Static(size), Size::Static(stride)) = (self.sizes[dim], self.strides[dim])
            {
                let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
                ensure!(
                    module,
                    op,
                    last < i128::from(extent),
                    "slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
                );
            }
        }
        Ok(())
    }
}
