//! Integer and float literals, and what they mean for each type.

use num_bigint::{BigInt, BigUint, Sign};

use super::tokens::{ascii, prefix};
use super::{Parser, fail};
use crate::{
    Attr, AttrData, DYNAMIC, FloatKind, Loc, Result, Shape, Signedness, Type, TypeData, limits,
};

/// A literal, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub loc: Loc,
    pub is_negative: bool,
    pub is_float: bool,
    radix: u32,
    digits: &'a str,
}

/// An integer that is in range for its type.
pub(super) enum Integer {
    /// The value, or for a type of up to 128 bits anything that wraps to it.
    Small(i128),
    Big(BigInt),
}

impl Number<'_> {
    /// The value without its sign, if it is an integer that fits `T`.
    pub fn magnitude<T: TryFrom<u128>>(self) -> Option<T> {
        u128::from_str_radix(self.digits, self.radix).ok()?.try_into().ok()
    }

    /// The bits of the float that the literal stands for.
    pub fn float(self, kind: FloatKind) -> Result<u128> {
        if self.is_float {
            let value: f64 = self.digits.parse().expect("the lexer accepts only Rust's floats");
            return Ok(kind.from_f64(if self.is_negative { -value } else { value }));
        }
        if self.radix != 16 {
            let message = "unexpected decimal integer literal for a floating point value";
            let error = crate::Diagnostic::new(self.loc, message);
            return Err(error.note(self.loc, "add a trailing dot to make the literal a float"));
        }
        if self.is_negative {
            fail!(self.loc, "hexadecimal float literal should not have a leading minus");
        }
        match self.magnitude::<u128>() {
            Some(bits) if bits.unbounded_shr(kind.width()) == 0 => Ok(bits),
            _ => fail!(self.loc, "hexadecimal float constant out of range for type"),
        }
    }

    /// The integer that the literal stands for in `ty`, an integer or index type.
    pub fn integer(self, ty: Type) -> Result<Integer> {
        if self.is_float {
            fail!(self.loc, "expected integer elements, but parsed floating-point");
        }
        if self.is_negative && ty.is_unsigned() {
            fail!(self.loc, "negative integer literal not valid for unsigned integer type");
        }
        let width = u64::from(ty.width().expect("an integer or index type"));
        let is_signed = ty.is_index() || ty.signedness() == Some(Signedness::Signed);
        // A negative value needs as many bits as its complement, and one for the sign.
        let sign_bits = u64::from(self.is_negative || is_signed && width > 0);
        if let Some(magnitude) = self.magnitude::<u128>().filter(|_| width <= 128) {
            let top = magnitude.checked_sub(self.is_negative.into());
            if top.is_some_and(|top| u64::from(128 - top.leading_zeros()) + sign_bits <= width) {
                let value = magnitude as i128;
                return Ok(Integer::Small(if self.is_negative {
                    value.wrapping_neg()
                } else {
                    value
                }));
            }
        } else if width > 128 {
            if self.digits.len() > limits::INTEGER_DIGITS {
                fail!(self.loc, "integer literal has more than {} digits", limits::INTEGER_DIGITS);
            }
            let magnitude = BigUint::parse_bytes(self.digits.as_bytes(), self.radix);
            let sign = if self.is_negative { Sign::Minus } else { Sign::Plus };
            let mut value = BigInt::from_biguint(sign, magnitude.expect("the digits are valid"));
            if (&value + u8::from(self.is_negative)).bits() + sign_bits <= width {
                if !ty.is_unsigned() && value.bits() == width && !self.is_negative {
                    value -= BigInt::from(1) << width;
                }
                return Ok(i128::try_from(&value).map_or(Integer::Big(value), Integer::Small));
            }
        }
        fail!(self.loc, "integer constant out of range for attribute")
    }
}

impl<'a> Parser<'a> {
    /// Whether a number is next.
    pub(super) fn at_number(&self) -> bool {
        self.peek().is_ascii_digit() || self.at("-")
    }

    /// An integer or float literal, with its sign.
    pub(super) fn number(&mut self) -> Result<Number<'a>> {
        let is_negative = self.eat("-");
        let (rest, loc) = (self.rest(), self.loc());
        if let [b'0', b'x', first, ..] = rest
            && first.is_ascii_hexdigit()
        {
            let digits = ascii(prefix(&rest[2..], |byte| byte.is_ascii_hexdigit()));
            self.advance(2 + digits.len());
            return Ok(Number { loc, is_negative, is_float: false, radix: 16, digits });
        }
        let digits_from = |at: usize| at + prefix(&rest[at..], |b| b.is_ascii_digit()).len();
        let mut end = digits_from(0);
        if end == 0 {
            return Err(self.expected("constant integer or floating point value"));
        }
        let is_float = self.byte(end) == b'.';
        if is_float {
            end = digits_from(end + 1);
            if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
                rest[end..]
            {
                end = digits_from(end + 2);
            }
        }
        self.advance(end);
        Ok(Number { loc, is_negative, is_float, radix: 10, digits: ascii(&rest[..end]) })
    }

    /// An integer, with its sign.
    pub fn int(&mut self) -> Result<i64> {
        let loc = self.loc();
        let number = if self.at_number() { Some(self.number()?) } else { None };
        let Some(number) = number.filter(|number| !number.is_float) else {
            return Err(self.error_at(loc, "expected integer value"));
        };
        let signed = |value: i128| if number.is_negative { -value } else { value };
        let value = number.magnitude().and_then(|value| signed(value).try_into().ok());
        value.ok_or_else(|| self.error_at(loc, "integer value too large"))
    }

    /// `[1, 2]`.
    pub fn ints(&mut self) -> Result<Shape> {
        Ok(Shape::from_slice(&self.list("[", "]", Self::int)?))
    }

    /// An integer, or `?` for [`DYNAMIC`].
    pub(super) fn int_or_dynamic(&mut self) -> Result<i64> {
        if self.eat("?") { Ok(DYNAMIC) } else { self.int() }
    }

    /// A number, and `: type` unless `ty` is given.
    pub(super) fn number_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let number = self.number()?;
        let ty = match self.attr_type(ty)? {
            Some(ty) => ty,
            None if number.is_float => Type::float(FloatKind::F64),
            None => Type::int(64),
        };
        match *ty.data() {
            TypeData::Float(kind) => Ok(Attr::from_bits(ty, number.float(kind)?)),
            _ if number.is_float => {
                fail!(number.loc, "floating point value not valid for specified type")
            }
            TypeData::Int { .. } | TypeData::Index => Ok(match number.integer(ty)? {
                Integer::Small(value) => Attr::int(ty, value),
                Integer::Big(value) => Attr::new(AttrData::BigInt { ty, value }),
            }),
            _ => fail!(number.loc, "integer literal not valid for specified type"),
        }
    }
}
