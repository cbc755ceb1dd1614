//! Type and attribute constraints that many dialects share, described in MLIR's words.

use crate::{Attr, AttrConstraint, AttrData, AttrForm, Type, TypeConstraint};

macro_rules! constants {
    ($kind:ty: $($name:ident = $make:ident($description:literal, $($argument:expr),+);)*) => {$(
        #[doc = concat!("Accepts: ", $description, ".")]
        pub const $name: $kind = <$kind>::$make($description, $($argument),+);
    )*};
}

constants! { TypeConstraint:
    ANY = new("any type", |_| true);
    INDEX = exactly("index", Type::is_index, Type::index);
    I1 = exactly("1-bit signless integer", Type::is_bool, Type::bool);
    I32 = exactly("32-bit signless integer", |ty| ty == Type::int(32), || Type::int(32));
    I64 = exactly("64-bit signless integer", |ty| ty == Type::int(64), || Type::int(64));
    SIGNLESS_INT = new("signless integer", Type::is_signless_int);
    INT_OR_INDEX = new("signless integer or index", |ty| ty.is_signless_int() || ty.is_index());
    FLOAT = new("floating-point", Type::is_float);
    TENSOR = new("tensor of any type values", Type::is_tensor);
    RANKED_TENSOR = new("ranked tensor of any type values", Type::is_ranked_tensor);
    STATIC_TENSOR = new("statically shaped tensor of any type values", |ty| {
        ty.is_tensor() && ty.has_static_shape()
    });
    MEMREF = new("memref of any type values", |ty| ty.is_memref() && ty.ranked_shape().is_some());
    ANY_MEMREF = new("ranked or unranked memref of any type values", Type::is_memref);
    SHAPED = new("shaped of any type values", Type::is_shaped);
}

constants! { AttrConstraint:
    ANY_ATTR = new("any attribute", |_| true);
    TYPED_ATTR = new("TypedAttr instance", |attr| attr.ty().is_some());
    UNIT_ATTR = of_form("unit attribute", AttrForm::Unit);
    BOOL_ATTR = of_form("bool attribute", AttrForm::Number(Type::bool));
    I32_ATTR = of_form("32-bit signless integer attribute", AttrForm::Number(|| Type::int(32)));
    I64_ATTR = of_form("64-bit signless integer attribute", AttrForm::Number(|| Type::int(64)));
    INDEX_ATTR = of_form("index attribute", AttrForm::Number(Type::index));
    I32_ARRAY = of_form("i32 dense array attribute", AttrForm::Ints(32));
    I64_ARRAY = of_form("i64 dense array attribute", AttrForm::Ints(64));
    STRING_ATTR = new("string attribute", |attr| matches!(attr.data(), AttrData::Str { .. }));
    SYMBOL_NAME = of_form("string attribute", AttrForm::SymbolName);
    SYMBOL_REF = new("symbol reference attribute", |attr| attr.as_symbol().is_some());
    FLAT_SYMBOL_REF = new("flat symbol reference attribute", |attr| {
        matches!(attr.as_symbol(), Some([_]))
    });
    TYPE_ATTR = new("any type attribute", |attr| attr.as_type().is_some());
    FUNCTION_TYPE_ATTR = new("type attribute of function type", |attr| {
        attr.as_type().and_then(Type::as_function).is_some()
    });
    MAP_ATTR = new("AffineMap attribute", |attr| attr.as_map().is_some());
    ARRAY_ATTR = new("array attribute", |attr| attr.as_array().is_some());
    MAP_ARRAY = new("AffineMap array attribute", |attr| is_array_of(attr, Attr::as_map));
    DICT_ARRAY = new("Array of dictionary attributes", |attr| is_array_of(attr, Attr::as_dict));
    ELEMENTS_ATTR = new("constant vector/tensor attribute", |attr| {
        use AttrData::{Dense, DenseStrings, Resource, Sparse};
        matches!(attr.data(), Dense { .. } | DenseStrings { .. } | Resource { .. } | Sparse { .. })
    });
}

/// Whether `attr` is an array, and `project` gives something for each of its items.
pub fn is_array_of<T>(attr: Attr, project: impl Fn(Attr) -> Option<T>) -> bool {
    attr.as_array().is_some_and(|items| items.iter().all(|&item| project(item).is_some()))
}
