//! The builtin types, and dialect types kept as text.

use shirr_scalar::{FloatKind, ScalarType};
use smallvec::SmallVec;

use crate::intern::interned;
use crate::{Attr, Name, Parametric};

/// An extent, offset or stride known only at run time; `?` in the text.
pub const DYNAMIC: i64 = i64::MIN;

/// The extents of a shaped type, or any other short list with one integer per dimension.
pub type Shape = SmallVec<[i64; 6]>;

/// What an integer type says about its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i8`
    Signless,
    /// `si8`
    Signed,
    /// `ui8`
    Unsigned,
}

/// The structure of a [`Type`]. An absent `shape` means that the type is unranked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "variants and fields carry MLIR's names")]
pub enum TypeData {
    Int {
        width: u32,
        signedness: Signedness,
    },
    Index,
    Float(FloatKind),
    None,
    Complex(Type),
    Tuple(Vec<Type>),
    Function {
        inputs: Vec<Type>,
        results: Vec<Type>,
    },
    Tensor {
        shape: Option<Shape>,
        element: Type,
        encoding: Option<Attr>,
    },
    MemRef {
        shape: Option<Shape>,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    /// Bit `i` of `scalable` is set if dimension `i` is scalable.
    Vector {
        shape: Shape,
        element: Type,
        scalable: u64,
    },
    /// `!name<..>` of a registered dialect, whose parameters that dialect interprets.
    Dialect {
        def: &'static Parametric,
        parameters: Vec<Attr>,
    },
    /// A type of an unknown dialect: all the text after `!`.
    Opaque(Name),
}

interned! {
    /// An interned type.
    Type(TypeData)
}

impl Type {
    /// Interns a type.
    pub fn new(data: TypeData) -> Self {
        Self::intern_with(data, TypeData::eq, |data| data)
    }

    /// The type's structure.
    #[inline]
    pub fn data(self) -> &'static TypeData {
        self.value()
    }

    /// A signless integer type.
    pub fn int(width: u32) -> Self {
        Self::new(TypeData::Int { width, signedness: Signedness::Signless })
    }

    /// `i1`.
    pub fn bool() -> Self {
        Self::int(1)
    }

    /// `index`.
    pub fn index() -> Self {
        Self::new(TypeData::Index)
    }

    /// A float type.
    pub fn float(kind: FloatKind) -> Self {
        Self::new(TypeData::Float(kind))
    }

    /// A ranked tensor type without an encoding.
    pub fn tensor(shape: &[i64], element: Type) -> Self {
        Self::new(TypeData::Tensor { shape: Some(shape.into()), element, encoding: None })
    }

    /// A ranked memref type with the identity layout.
    pub fn memref(shape: &[i64], element: Type) -> Self {
        let shape = Some(shape.into());
        Self::new(TypeData::MemRef { shape, element, layout: None, space: None })
    }

    /// A function type.
    pub fn function(inputs: &[Type], results: &[Type]) -> Self {
        Self::new(TypeData::Function { inputs: inputs.into(), results: results.into() })
    }

    /// The inputs and results of a function type.
    pub fn as_function(self) -> Option<(&'static [Type], &'static [Type])> {
        match self.data() {
            TypeData::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The type that arithmetic on this integer, index or float type runs on.
    #[inline]
    pub fn scalar(self) -> Option<ScalarType> {
        match *self.data() {
            TypeData::Int { width, .. } => Some(ScalarType::Int(width)),
            TypeData::Index => Some(ScalarType::Index),
            TypeData::Float(kind) => Some(ScalarType::Float(kind)),
            _ => None,
        }
    }

    /// The width in bits of an integer, index or float type.
    #[inline]
    pub fn width(self) -> Option<u32> {
        self.scalar().map(ScalarType::width)
    }

    /// The signedness of an integer type.
    #[inline]
    pub fn signedness(self) -> Option<Signedness> {
        match *self.data() {
            TypeData::Int { signedness, .. } => Some(signedness),
            _ => None,
        }
    }

    /// Whether this is an integer type of any signedness; `index` is not.
    #[inline]
    pub fn is_int(self) -> bool {
        self.signedness().is_some()
    }

    /// Whether this is a signless integer type.
    #[inline]
    pub fn is_signless_int(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    /// Whether this is an unsigned integer type.
    #[inline]
    pub fn is_unsigned(self) -> bool {
        self.signedness() == Some(Signedness::Unsigned)
    }

    /// Whether this is `i1`.
    #[inline]
    pub fn is_bool(self) -> bool {
        matches!(self.data(), TypeData::Int { width: 1, signedness: Signedness::Signless })
    }

    /// Whether this is `index`.
    #[inline]
    pub fn is_index(self) -> bool {
        matches!(self.data(), TypeData::Index)
    }

    /// Whether this is a float type.
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self.data(), TypeData::Float(_))
    }

    /// Whether this is a tensor type, ranked or not.
    #[inline]
    pub fn is_tensor(self) -> bool {
        matches!(self.data(), TypeData::Tensor { .. })
    }

    /// Whether this is a ranked tensor type.
    #[inline]
    pub fn is_ranked_tensor(self) -> bool {
        matches!(self.data(), TypeData::Tensor { shape: Some(_), .. })
    }

    /// Whether this is a memref type, ranked or not.
    #[inline]
    pub fn is_memref(self) -> bool {
        matches!(self.data(), TypeData::MemRef { .. })
    }

    /// Whether this is a vector type.
    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.data(), TypeData::Vector { .. })
    }

    /// Whether this is a tensor, memref or vector type.
    #[inline]
    pub fn is_shaped(self) -> bool {
        self.is_tensor() || self.is_memref() || self.is_vector()
    }

    /// The extents of a ranked shaped type.
    #[inline]
    pub fn ranked_shape(self) -> Option<&'static [i64]> {
        match self.data() {
            TypeData::Tensor { shape, .. } | TypeData::MemRef { shape, .. } => shape.as_deref(),
            TypeData::Vector { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// The extents; empty for scalars and for unranked types.
    #[inline]
    pub fn shape(self) -> &'static [i64] {
        self.ranked_shape().unwrap_or_default()
    }

    /// The number of extents; 0 for scalars and for unranked types.
    #[inline]
    pub fn rank(self) -> usize {
        self.shape().len()
    }

    /// Whether this is a ranked shaped type with no dynamic extent.
    pub fn has_static_shape(self) -> bool {
        self.ranked_shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The number of elements of a static shape, unless it overflows `i64`.
    pub fn element_count(self) -> Option<u64> {
        let shape = self.ranked_shape().filter(|shape| !shape.contains(&DYNAMIC))?;
        if shape.contains(&0) {
            return Some(0);
        }
        shape.iter().try_fold(1_i64, |count, &extent| count.checked_mul(extent)).map(|n| n as u64)
    }

    /// The element type of a shaped type; any other type is its own element.
    #[inline]
    pub fn element(self) -> Type {
        match *self.data() {
            TypeData::Tensor { element, .. }
            | TypeData::MemRef { element, .. }
            | TypeData::Vector { element, .. } => element,
            _ => self,
        }
    }

    /// A tensor type's encoding.
    pub fn encoding(self) -> Option<Attr> {
        match *self.data() {
            TypeData::Tensor { encoding, .. } => encoding,
            _ => None,
        }
    }

    /// The same container around another element; for a type that is not shaped, `new` itself.
    pub fn with_element(self, new: Type) -> Type {
        if self.element() == new {
            return self;
        }
        let mut data = self.data().clone();
        match &mut data {
            TypeData::Tensor { element, .. }
            | TypeData::MemRef { element, .. }
            | TypeData::Vector { element, .. } => *element = new,
            _ => return new,
        }
        Self::new(data)
    }

    /// The same container with other extents; a type that is not shaped becomes a tensor.
    pub fn with_shape(self, new: &[i64]) -> Type {
        let mut data = self.data().clone();
        match &mut data {
            TypeData::Tensor { shape, .. } | TypeData::MemRef { shape, .. } => {
                *shape = Some(new.into());
            }
            TypeData::Vector { shape, .. } => *shape = new.into(),
            _ => return Self::tensor(new, self),
        }
        Self::new(data)
    }

    /// This type with a signed or unsigned element made signless.
    pub fn signless(self) -> Type {
        match *self.element().data() {
            TypeData::Int { width, signedness } if signedness != Signedness::Signless => {
                self.with_element(Self::int(width))
            }
            _ => self,
        }
    }
}

impl From<ScalarType> for Type {
    fn from(scalar: ScalarType) -> Self {
        match scalar {
            ScalarType::Int(width) => Self::int(width),
            ScalarType::Index => Self::index(),
            ScalarType::Float(kind) => Self::float(kind),
        }
    }
}
