//! `!tosa.shape`, and the sets of tensor types that ops accept.

use shirr_ir::{
    Attr, Elements, FloatKind, Module, Parametric, Shape, Signedness, Type, TypeConstraint,
    TypeData, Value,
};

/// The most items of a shape that are ever read, so that a splat cannot ask for gigabytes.
pub(crate) const MAX_SHAPE_RANK: usize = 1 << 12;

pub(crate) static SHAPE_TYPE: Parametric = Parametric {
    alias_name: "",
    name: "tosa.shape",
    aliases: &[],
    parse: |parser| {
        parser.expect("<")?;
        let rank = parser.int()?;
        if !(0..=i64::from(i32::MAX)).contains(&rank) {
            return Err(parser.error(format_args!("invalid rank (must be >= 0): {rank}")));
        }
        parser.expect(">")?;
        Ok(vec![Attr::i64(rank)])
    },
    print: |printer, parameters| {
        printer.str("<").attr_without_type(parameters[0]).str(">");
    },
};

/// `!tosa.shape<rank>`.
pub fn shape_type(rank: usize) -> Type {
    Type::new(TypeData::Dialect { def: &SHAPE_TYPE, parameters: vec![Attr::i64(rank as i64)] })
}

/// The number of items in a `!tosa.shape` type.
pub fn shape_rank(ty: Type) -> Option<usize> {
    match ty.data() {
        TypeData::Dialect { def, parameters } if **def == SHAPE_TYPE => {
            parameters[0].as_int().map(|rank| rank as usize)
        }
        _ => None,
    }
}

/// The items of a value that a `tosa.const_shape` defines.
pub fn constant_shape(module: &Module, value: Value) -> Option<Shape> {
    let rank = shape_rank(module.ty(value)).filter(|&rank| rank <= MAX_SHAPE_RANK)?;
    let attr = module.constant(value)?;
    if rank == 0 {
        return Some(Shape::new());
    }
    attr.ty().filter(|ty| ty.element_count() == Some(rank as u64))?;
    Some(module.elements(attr)?.ints().collect())
}

/// The bits that every element of a constant tensor has, if it is a splat or has one element.
pub fn single_element(module: &Module, value: Value) -> Option<u128> {
    let attr = module.constant(value)?;
    attr.as_bits().or_else(|| {
        attr.ty().filter(|ty| ty.element_count() == Some(1))?;
        module.elements(attr).filter(Elements::is_splat).map(|elements| elements.bits(0))
    })
}

/// Whether TOSA's ops read the elements of `ty` as unsigned integers, which booleans are too.
pub fn is_unsigned(ty: Type) -> bool {
    ty.element().is_unsigned() || ty.element().is_bool()
}

fn opaque_text(ty: Type) -> Option<&'static str> {
    match ty.data() {
        TypeData::Opaque(text) => Some(text.as_str()),
        _ => None,
    }
}

/// The integer type that holds the values of a `!quant` type, which is kept as text.
pub(crate) fn quantized_storage(element: Type) -> Option<Type> {
    let parameters = opaque_text(element)?.strip_prefix("quant.")?.split_once('<')?.1.trim_start();
    let digits = parameters.trim_start_matches(['s', 'u', 'i']);
    let width = digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let signedness =
        if parameters.starts_with('u') { Signedness::Unsigned } else { Signedness::Signless };
    Some(Type::new(TypeData::Int { width, signedness }))
}

/// The element type of `ty`, or its storage type if it is quantised.
pub(crate) fn stored(ty: Type) -> Type {
    quantized_storage(ty.element()).unwrap_or(ty.element())
}

/// Whether `ty` is an integer type of this width and any signedness.
pub(crate) fn is_int_of(ty: Type, width: u32) -> bool {
    ty.is_int() && ty.width() == Some(width)
}

pub(crate) fn float_kind(ty: Type) -> Option<FloatKind> {
    ty.scalar()?.float()
}

pub(crate) fn is_signless_of(ty: Type, widths: &[u32]) -> bool {
    ty.is_signless_int() && ty.width().is_some_and(|width| widths.contains(&width))
}

fn is_int(ty: Type) -> bool {
    ty.is_signless_int() || ty.is_unsigned()
}

fn is_int_or_float(ty: Type) -> bool {
    ty.is_float() || is_int(ty)
}

fn is_mxint8(ty: Type) -> bool {
    opaque_text(ty) == Some("tosa.mxint8")
}

fn is_number(ty: Type) -> bool {
    let is_quantized =
        || matches!(quantized_storage(ty).and_then(Type::width), Some(4 | 8 | 16 | 32));
    is_int_or_float(ty) || is_quantized() || is_mxint8(ty)
}

fn is_block_data(ty: Type) -> bool {
    use FloatKind::{F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E4M3FN, F8E5M2};
    matches!(float_kind(ty), Some(F8E4M3FN | F8E5M2 | F4E2M1FN | F6E2M3FN | F6E3M2FN))
        || is_mxint8(ty)
}

fn is_block_scale(ty: Type) -> bool {
    float_kind(ty) == Some(FloatKind::F8E8M0FNU)
}

/// Whether `ty` is a tensor of such elements that is unranked, or has such a shape and is not empty.
fn is_tensor(ty: Type, element: impl Fn(Type) -> bool, shape: impl Fn(&[i64]) -> bool) -> bool {
    ty.is_tensor()
        && element(ty.element())
        && ty.ranked_shape().is_none_or(|extents| shape(extents) && !extents.contains(&0))
}

fn is_scalar_or_container(ty: Type, element: impl Fn(Type) -> bool) -> bool {
    element(ty)
        || (ty.is_vector() && ty.rank() > 0 && element(ty.element()))
        || is_tensor(ty, element, |_| true)
}

macro_rules! tensors {
    ($($name:ident = $element:expr, $shape:pat, $description:expr;)*) => {$(
        pub(crate) const $name: TypeConstraint = TypeConstraint::new($description, |ty| {
            is_tensor(ty, $element, |shape| matches!(shape, $shape))
        });
    )*};
}

/// LLVM's description of a set that has unranked and ranked members.
macro_rules! either {
    ($elements:literal, $ranked:literal) => {
        either!($elements, $ranked, $elements)
    };
    ($unranked_elements:literal, $ranked:literal, $ranked_elements:literal) => {
        concat!(
            "tosa-conformant unranked tensor of ",
            $unranked_elements,
            " values or ",
            $ranked,
            " tensor of ",
            $ranked_elements,
            " values"
        )
    };
}

tensors! {
    NUMBERS = is_number, _, "tosa-conformant tensor of number values";
    FLOATS = Type::is_float, _, "tosa-conformant tensor of floating-point values";
    BOOLS = Type::is_bool, _, "tosa-conformant tensor of 1-bit signless integer values";
    WORDS = |ty| is_signless_of(ty, &[32, 64]), _,
        "tosa-conformant tensor of 32-bit signless integer or 64-bit signless integer values";
    ARRAY = is_number, [_, ..], "tosa-conformant tensor of at least rank 1";
    RANK_1 = is_number, [_], "1-d tosa-conformant tensor";
    RANK_3 = is_number, [_, _, _], "3-d tosa-conformant tensor";
    RANK_4 = is_number, [_, _, _, _], "4-d tosa-conformant tensor";
    RANK_5 = is_number, [_, _, _, _, _], "5-d tosa-conformant tensor";
    ZERO_POINT = is_int_or_float, [1],
        either!("unsigned integer or signless integer or floating-point", "tosa-conformant scalar");
    ONE_NUMBER = is_number, [1], either!(
        "unsigned integer or signless integer or floating-point", "tosa-conformant scalar", "number"
    );
    ONE_I8 = |ty| is_signless_of(ty, &[8]), [1],
        either!("8-bit signless integer", "tosa-conformant scalar");
    ONE_I32 = |ty| is_signless_of(ty, &[32]), [1],
        either!("32-bit signless integer", "tosa-conformant scalar");
    INDICES = |ty| is_signless_of(ty, &[32, 64]), [_, _],
        either!("number", "2D", "32-bit signless integer or 64-bit signless integer");
    BLOCK_DATA = is_block_data, [_, ..], "tosa-conformant tensor of at least rank 1";
    BLOCK_SCALES = is_block_scale, [_, ..], "tosa-conformant tensor of at least rank 1";
    BLOCK_DATA_3 = is_block_data, [_, _, _], either!("micro-scaling format number", "3D");
    BLOCK_SCALES_3 = is_block_scale, [_, _, _], either!("micro-scaling format scale number", "3D");
}

pub(crate) const MULTIPLIERS: TypeConstraint = TypeConstraint::new(
    "1D tensor of 16-bit signless integer or 32-bit signless integer values",
    |ty| ty.is_tensor() && ty.rank() == 1 && is_signless_of(ty.element(), &[16, 32]),
);
pub(crate) const SHIFTS: TypeConstraint =
    TypeConstraint::new("1D tensor of 8-bit signless integer values", |ty| {
        ty.is_tensor() && ty.rank() == 1 && is_signless_of(ty.element(), &[8])
    });
pub(crate) const INT_LIKE: TypeConstraint =
    TypeConstraint::new("signless-integer-like", |ty| is_scalar_or_container(ty, is_int));
pub(crate) const I8_LIKE: TypeConstraint =
    TypeConstraint::new("signless-integer-8-bit-like", |ty| {
        is_scalar_or_container(ty, |element| is_signless_of(element, &[8]))
    });
pub(crate) const SHAPE: TypeConstraint =
    TypeConstraint::new("Shape with static rank and Index element type", |ty| {
        shape_rank(ty).is_some()
    });
pub(crate) const SHAPE_2: TypeConstraint =
    TypeConstraint::new("Tosa shape type of rank 2", |ty| shape_rank(ty) == Some(2));
pub(crate) const SHAPE_4: TypeConstraint =
    TypeConstraint::new("Tosa shape type of rank 4", |ty| shape_rank(ty) == Some(4));
