//! Where a buffer's elements lie.

use shirr_ir::{
    AffineExpr, AffineKind, AffineOp, Attr, AttrData, DYNAMIC, Shape, Size, Slice, Type, TypeData,
};

/// The layout `offset + sum(index * stride)`, in elements. Any part may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strides {
    /// The position of the first element.
    pub offset: i64,
    /// The distance between neighbours along each dimension.
    pub strides: Shape,
}

/// The layout and the memory space of a memref type.
pub(crate) fn placement(ty: Type) -> (Option<Attr>, Option<Attr>) {
    match *ty.data() {
        TypeData::MemRef { layout, space, .. } => (layout, space),
        _ => (None, None),
    }
}

fn sum(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// `DYNAMIC` times anything but 0 or 1 overflows, and so stays dynamic.
fn product(a: i64, b: i64) -> i64 {
    a.checked_mul(b).unwrap_or(DYNAMIC)
}

impl Strides {
    /// The layout of a ranked memref type, unless it is not strided.
    pub fn of(ty: Type) -> Option<Self> {
        let shape = ty.ranked_shape()?;
        let mut layout = Self { offset: 0, strides: Shape::from_elem(0, shape.len()) };
        match placement(ty).0.map(Attr::data) {
            None => {
                let mut next = 1;
                for (stride, &extent) in layout.strides.iter_mut().zip(shape).rev() {
                    *stride = next;
                    next = if extent > 0 { product(next, extent) } else { DYNAMIC };
                }
            }
            Some(AttrData::Strided { strides, offset }) => {
                layout = Self { offset: *offset, strides: strides.clone() };
            }
            Some(AttrData::Map(map)) if map.results().len() == 1 => {
                layout.add_terms(map.results()[0], 1)?;
            }
            Some(_) => return None,
        }
        Some(layout)
    }

    /// Adds `factor * expr`, unless `expr` is not linear.
    fn add_terms(&mut self, expr: AffineExpr, factor: i64) -> Option<()> {
        let value = |expr: AffineExpr| expr.as_constant().unwrap_or(DYNAMIC);
        match expr.kind() {
            AffineKind::Binary(AffineOp::Add, a, b) => {
                self.add_terms(a, factor)?;
                self.add_terms(b, factor)?;
            }
            AffineKind::Binary(AffineOp::Mul, a, b) => {
                let varies = (0..self.strides.len()).any(|dim| b.uses_dim(dim));
                let (term, scale) = if varies { (b, a) } else { (a, b) };
                self.add_terms(term, product(factor, value(scale)))?;
            }
            AffineKind::Binary(..) => return None,
            _ => match expr.as_dim() {
                Some(dim) => self.strides[dim] = sum(*self.strides.get(dim)?, factor),
                None => self.offset = sum(self.offset, product(factor, value(expr))),
            },
        }
        Some(())
    }

    /// The layout of a box within this one, with every dimension kept.
    pub fn slice(&self, slice: &Slice) -> Self {
        let scaled = |sizes: &[Size]| -> Shape {
            sizes.iter().zip(&self.strides).map(|(size, &by)| product(size.extent(), by)).collect()
        };
        let offset = scaled(&slice.offsets).into_iter().fold(self.offset, sum);
        Self { offset, strides: scaled(&slice.strides) }
    }
}
