//! Attributes and attribute dictionaries.

use std::hash::{Hash, Hasher};

use num_bigint::BigInt;
use smallvec::SmallVec;

use crate::intern::interned;
use crate::{
    AffineMap, DenseData, IntegerSet, Name, Parametric, Shape, Signedness, Type, TypeData,
};

/// A dialect's enumeration, written `#name<case>`.
#[derive(Debug)]
pub struct EnumDef {
    /// The dialect and mnemonic, such as `arith.fastmath`.
    pub name: &'static str,
    /// Each case's spelling and value.
    pub cases: &'static [(&'static str, u32)],
    /// If cases are bits that combine, what is printed between them.
    pub separator: Option<&'static str>,
    /// Whether it is printed `#dialect<mnemonic case>`.
    pub is_wrapped: bool,
}

impl EnumDef {
    /// An enumeration whose value is one of its cases.
    pub const fn new(name: &'static str, cases: &'static [(&'static str, u32)]) -> Self {
        Self { name, cases, separator: None, is_wrapped: false }
    }

    /// A set of bits. A case that equals the whole value, such as `none` or `fast`, prints alone.
    pub const fn flags(
        name: &'static str,
        cases: &'static [(&'static str, u32)],
        separator: &'static str,
    ) -> Self {
        Self { separator: Some(separator), ..Self::new(name, cases) }
    }

    /// This enumeration, printed `#dialect<mnemonic case>`.
    pub const fn wrapped(self) -> Self {
        Self { is_wrapped: true, ..self }
    }

    /// The value of the case spelled `keyword`.
    pub fn value(&self, keyword: &str) -> Option<u32> {
        self.cases.iter().find(|case| case.0 == keyword).map(|case| case.1)
    }

    /// All the spellings, between commas.
    pub(crate) fn keywords(&self) -> String {
        self.cases.iter().map(|case| case.0).collect::<Vec<_>>().join(", ")
    }

    /// The spelling of the case that equals `value`.
    pub fn keyword(&self, value: u32) -> Option<&'static str> {
        self.cases.iter().find(|case| case.1 == value).map(|case| case.0)
    }
}

impl PartialEq for EnumDef {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for EnumDef {}

impl Hash for EnumDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// A location written in the text, as `loc(..)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "variants and fields carry MLIR's names")]
pub enum Location {
    Unknown,
    /// `start` and `end` are a line and a column.
    File {
        file: Attr,
        start: (u32, u32),
        end: (u32, u32),
    },
    Named {
        name: Attr,
        child: Attr,
    },
    CallSite {
        callee: Attr,
        caller: Attr,
    },
    Fused {
        parts: Vec<Attr>,
        metadata: Option<Attr>,
    },
}

/// The structure of an [`Attr`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "variants and fields carry MLIR's names")]
pub enum AttrData {
    Unit,
    /// `value` is zero-extended for unsigned types and for `i1`, and sign-extended otherwise.
    Int {
        ty: Type,
        value: i128,
    },
    /// An integer that does not fit [`AttrData::Int`].
    BigInt {
        ty: Type,
        value: BigInt,
    },
    Float {
        ty: Type,
        bits: u128,
    },
    Str {
        bytes: SmallVec<[u8; 24]>,
        ty: Option<Type>,
    },
    Type(Type),
    Array(SmallVec<[Attr; 8]>),
    Dict(Dict),
    /// `@root::@nested`, outermost first.
    Symbol(SmallVec<[Name; 1]>),
    Map(AffineMap),
    Set(IntegerSet),
    /// `array<element: ..>`: integers by value, floats by their bits.
    DenseArray {
        element: Type,
        values: Shape,
    },
    /// `dense<..>`; read it through [`Module::elements`](crate::Module::elements).
    Dense {
        ty: Type,
        data: DenseData,
    },
    DenseStrings {
        ty: Type,
        values: Vec<Attr>,
    },
    /// `dense_resource<key>`; read it through [`Module::elements`](crate::Module::elements).
    Resource {
        ty: Type,
        key: Name,
    },
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    Strided {
        strides: Shape,
        offset: i64,
    },
    Location(Location),
    Distinct {
        id: u64,
        referent: Attr,
    },
    Enum {
        def: &'static EnumDef,
        value: u32,
    },
    /// `#name<..>` of a registered dialect, whose parameters that dialect interprets.
    Dialect {
        def: &'static Parametric,
        parameters: Vec<Attr>,
    },
    /// An attribute of an unknown dialect: all the text after `#`.
    Opaque {
        text: Name,
        ty: Option<Type>,
    },
}

interned! {
    /// An interned attribute. One that holds tensor data means something only in its own module.
    Attr(AttrData)
}

macro_rules! projections {
    ($($(#[$meta:meta])* $name:ident -> $ty:ty: $pattern:pat => $value:expr;)*) => {$(
        $(#[$meta])*
        #[inline]
        pub fn $name(self) -> Option<$ty> {
            match self.data() {
                $pattern => Some($value),
                _ => None,
            }
        }
    )*};
}

impl Attr {
    /// Interns an attribute.
    pub fn new(data: AttrData) -> Self {
        Self::intern_with(data, AttrData::eq, |data| data)
    }

    /// The attribute's structure.
    #[inline]
    pub fn data(self) -> &'static AttrData {
        self.value()
    }

    /// `unit`.
    pub fn unit() -> Self {
        Self::new(AttrData::Unit)
    }

    /// `true` or `false`.
    pub fn bool(value: bool) -> Self {
        Self::int(Type::bool(), value)
    }

    /// An integer, wrapped to the width of `ty`.
    pub fn int(ty: Type, value: impl Into<i128>) -> Self {
        let spare = 128_u32.saturating_sub(ty.width().unwrap_or(128));
        let top = value.into().unbounded_shl(spare);
        let value = if ty.is_bool() || ty.signedness() == Some(Signedness::Unsigned) {
            (top as u128).unbounded_shr(spare) as i128
        } else {
            top.unbounded_shr(spare)
        };
        Self::new(AttrData::Int { ty, value })
    }

    /// An `i64` integer.
    pub fn i64(value: i64) -> Self {
        Self::int(Type::int(64), value)
    }

    /// An integer or a float, from its bits.
    pub fn from_bits(ty: Type, bits: u128) -> Self {
        match ty.data() {
            TypeData::Float(_) => Self::new(AttrData::Float { ty, bits }),
            _ => Self::int(ty, bits as i128),
        }
    }

    /// A string.
    pub fn string(text: &str) -> Self {
        Self::bytes(text.as_bytes(), None)
    }

    /// A string of any bytes, with a type or without.
    pub fn bytes(bytes: &[u8], ty: Option<Type>) -> Self {
        let ty = ty.filter(|ty| *ty.data() != TypeData::None);
        Self::new(AttrData::Str { bytes: SmallVec::from_slice(bytes), ty })
    }

    /// A reference to a symbol in the nearest symbol table.
    pub fn symbol(name: &str) -> Self {
        Self::new(AttrData::Symbol([Name::new(name)].into()))
    }

    /// `[..]`.
    pub fn array(items: impl IntoIterator<Item = Attr>) -> Self {
        Self::new(AttrData::Array(items.into_iter().collect()))
    }

    /// `array<iN: ..>` for integers of `width` bits.
    pub fn int_array(width: u32, values: &[i64]) -> Self {
        Self::new(AttrData::DenseArray { element: Type::int(width), values: values.into() })
    }

    /// `dense<x>` with every element's bits equal to `bits`.
    pub fn splat(ty: Type, bits: u128) -> Self {
        let spare = 128_u32.saturating_sub(ty.element().width().unwrap_or(128));
        Self::new(AttrData::Dense {
            ty,
            data: DenseData::Splat(bits & u128::MAX.unbounded_shr(spare)),
        })
    }

    /// A case of an enumeration.
    pub fn case(def: &'static EnumDef, value: u32) -> Self {
        Self::new(AttrData::Enum { def, value })
    }

    projections! {
        /// An integer's value.
        as_i128 -> i128: &AttrData::Int { value, .. } => value;
        /// An integer's low 64 bits, as a signed value.
        as_int -> i64: &AttrData::Int { value, .. } => value as i64;
        /// Whether an integer is not zero.
        as_bool -> bool: &AttrData::Int { value, .. } => value != 0;
        /// A string's text, if it is UTF-8.
        as_str -> &'static str: AttrData::Str { bytes, .. } => str::from_utf8(bytes).ok()?;
        /// The type that a type attribute holds.
        as_type -> Type: &AttrData::Type(ty) => ty;
        /// The items of `[..]`.
        as_array -> &'static [Attr]: AttrData::Array(items) => items;
        /// The values of `array<..>`.
        as_ints -> &'static [i64]: AttrData::DenseArray { values, .. } => values;
        /// A dictionary.
        as_dict -> Dict: &AttrData::Dict(dict) => dict;
        /// An affine map.
        as_map -> AffineMap: &AttrData::Map(map) => map;
        /// The path of a symbol reference.
        as_symbol -> &'static [Name]: AttrData::Symbol(path) => path;
        /// A location.
        as_location -> &'static Location: AttrData::Location(location) => location;
        /// The value of an enumeration's case.
        as_case -> u32: &AttrData::Enum { value, .. } => value;
    }

    /// The bits of an integer, a float, or each element of a splat, zero-extended.
    pub fn as_bits(self) -> Option<u128> {
        match *self.data() {
            AttrData::Int { ty, value } => {
                Some(value as u128 & u128::MAX.unbounded_shr(128_u32.checked_sub(ty.width()?)?))
            }
            AttrData::Float { bits, .. } | AttrData::Dense { data: DenseData::Splat(bits), .. } => {
                Some(bits)
            }
            _ => None,
        }
    }

    /// The type of a typed attribute.
    pub fn ty(self) -> Option<Type> {
        match *self.data() {
            AttrData::Int { ty, .. }
            | AttrData::BigInt { ty, .. }
            | AttrData::Float { ty, .. }
            | AttrData::Dense { ty, .. }
            | AttrData::DenseStrings { ty, .. }
            | AttrData::Resource { ty, .. }
            | AttrData::Sparse { ty, .. } => Some(ty),
            AttrData::Str { ty, .. } | AttrData::Opaque { ty, .. } => ty,
            _ => None,
        }
    }
}

impl From<Type> for Attr {
    fn from(ty: Type) -> Self {
        Self::new(AttrData::Type(ty))
    }
}

impl From<AffineMap> for Attr {
    fn from(map: AffineMap) -> Self {
        Self::new(AttrData::Map(map))
    }
}

impl From<Location> for Attr {
    fn from(location: Location) -> Self {
        Self::new(AttrData::Location(location))
    }
}

impl From<Dict> for Attr {
    fn from(dict: Dict) -> Self {
        Self::new(AttrData::Dict(dict))
    }
}

interned! {
    /// An interned set of named attributes, sorted by name.
    Dict(Box<[(Name, Attr)]>)
}

impl Dict {
    /// Interns `entries`; of two with one name, the later wins.
    pub fn new(entries: impl IntoIterator<Item = (Name, Attr)>) -> Self {
        let mut entries: SmallVec<[_; 8]> = entries.into_iter().collect();
        entries.reverse();
        entries.sort_by_key(|entry| entry.0);
        entries.dedup_by_key(|entry| entry.0);
        Self::intern_with(entries.as_slice(), |dict, entries| **dict == **entries, Box::from)
    }

    /// The entries, sorted by name.
    #[inline]
    pub fn entries(self) -> &'static [(Name, Attr)] {
        self.value()
    }

    /// The attribute called `name`.
    #[inline]
    pub fn get(self, name: &str) -> Option<Attr> {
        self.entries().iter().find(|entry| entry.0.as_str() == name).map(|entry| entry.1)
    }

    /// This dictionary with `name` set to `value`.
    pub fn with(self, name: &str, value: Attr) -> Self {
        Self::new(self.entries().iter().copied().chain([(Name::new(name), value)]))
    }

    /// This dictionary without `name`.
    pub fn without(self, name: &str) -> Self {
        Self::new(self.entries().iter().copied().filter(|entry| entry.0.as_str() != name))
    }
}

impl Default for Dict {
    fn default() -> Self {
        static EMPTY: std::sync::LazyLock<Dict> = std::sync::LazyLock::new(|| Dict::new([]));
        *EMPTY
    }
}
