//! The text of a value: `2x2xi8=1,2,3,4`.

use std::fmt;
use std::str::FromStr;

use shirr_ir::{Shape, Signedness, Type, TypeData};
use shirr_scalar::FloatKind;

use super::{Tensor, checked_count, scalar_type};
use crate::error::{Error, Result, fault};

fn parse_type(name: &str) -> Option<Type> {
    if name == "index" {
        return Some(Type::index());
    }
    if let Some(kind) = FloatKind::from_name(name) {
        return Some(Type::float(kind));
    }
    let (signedness, width) = match name.split_once('i')? {
        ("", width) => (Signedness::Signless, width),
        ("s", width) => (Signedness::Signed, width),
        ("u", width) => (Signedness::Unsigned, width),
        _ => return None,
    };
    Some(Type::new(TypeData::Int { width: width.parse().ok()?, signedness }))
}

/// A signless integer may be written signed or unsigned.
fn parse_element(element: Type, text: &str) -> Option<u128> {
    let ty = element.scalar()?;
    if let Some(kind) = ty.float() {
        return kind.parse(text);
    }
    let largest = match element.signedness() {
        Some(Signedness::Signed) => ty.mask() >> 1,
        _ => ty.mask(),
    };
    match text.strip_prefix('-') {
        Some(digits) => {
            let magnitude = digits.parse::<u128>().ok()?;
            let fits = magnitude == 0 || (!element.is_unsigned() && magnitude <= ty.sign_bit());
            fits.then_some(magnitude.wrapping_neg())
        }
        None => text.parse().ok().filter(|&value| value <= largest),
    }
}

/// One element as text; `poison` if it is undefined.
pub(crate) fn show_element(element: Type, bits: Option<u128>) -> String {
    let (Some(ty), Some(bits)) = (element.scalar(), bits) else { return "poison".into() };
    match ty.float() {
        Some(kind) => kind.to_decimal(bits),
        None if element.is_unsigned() || element.is_bool() => bits.to_string(),
        None => ty.signed(bits).to_string(),
    }
}

impl FromStr for Tensor {
    type Err = Box<Error>;

    /// Reads `2x2xi8=1,2,3,4`, or `2x2xi8=1` for a splat.
    fn from_str(text: &str) -> Result<Self> {
        let Some((header, values)) = text.split_once('=') else {
            return Err(fault!(Input, "expected a value such as 2x2xi8=1,2,3,4, got '{text}'"));
        };
        let (mut shape, mut name) = (Shape::new(), header.trim());
        while let Some((extent, rest)) = name.split_once('x')
            && let Ok(extent) = extent.parse()
        {
            shape.push(extent);
            name = rest;
        }
        let element = parse_type(name)
            .filter(|&element| scalar_type(element).is_ok())
            .ok_or_else(|| fault!(Input, "expected an element type such as f32, got '{name}'"))?;
        let parse = |text: &str| {
            parse_element(element, text)
                .ok_or_else(|| fault!(Input, "expected a value of type {name}, got '{text}'"))
        };
        let items = values.split([',', ' ']).filter(|text| !text.is_empty());
        let bits = items.map(parse).collect::<Result<Vec<_>>>()?;
        match (checked_count(&shape)?, bits.len() as i64) {
            (_, 1) => Self::splat(element, &shape, bits[0]),
            (expected, found) if expected == found => Self::new(element, &shape, bits),
            (expected, found) => {
                Err(fault!(Input, "expected {expected} values for {header}, got {found}"))
            }
        }
    }
}

/// A splat with more elements than this is written as one value.
const LONGEST_SPLAT: i64 = 1 << 16;

impl fmt::Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().iter().try_for_each(|extent| write!(f, "{extent}x"))?;
        write!(f, "{}=", self.element)?;
        let is_short = self.layout.is_splat() && self.count() > LONGEST_SPLAT;
        for (position, bits) in self.bits().take(if is_short { 1 } else { usize::MAX }).enumerate()
        {
            let separator = if position == 0 { "" } else { "," };
            write!(f, "{separator}{}", show_element(self.element, bits))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
