//! Values on the command line and in files: NumPy's `.npy` format, or the text `2x2xi8=1,2,3,4`.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use shirr::interpret::Tensor;
use shirr::ir::{FloatKind, Shape, Signedness, Type, TypeData};

use crate::{Failure, files};

/// The value of an `--input` flag.
#[derive(Clone)]
pub(super) enum Input {
    Literal(Tensor),
    File(PathBuf),
}

impl Input {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        match text.strip_prefix('@') {
            Some(path) => Ok(Self::File(path.into())),
            None if is_npy(Path::new(text)) => Err(format!("to read a file, write @{text}")),
            None => text.parse().map(Self::Literal).map_err(|error| error.to_string()),
        }
    }

    pub(super) fn load(&self) -> Result<Tensor, Failure> {
        let path = match self {
            Self::Literal(tensor) => return Ok(tensor.clone()),
            Self::File(path) => path,
        };
        let contents = files::read(path)?;
        let decode = if is_npy(path) { from_npy } else { from_text };
        decode(contents.bytes())
            .map_err(|error| Failure::file("read", path)(io::Error::other(error)))
    }
}

pub(super) fn parse_destination(text: &str) -> Result<PathBuf, &'static str> {
    let path = text.strip_prefix('@').or((text == "-").then_some(text));
    path.map(PathBuf::from).ok_or("expected @FILE or -")
}

/// Writes a tensor in the format that the path's extension names.
pub(super) fn save(tensor: &Tensor, path: &Path) -> Result<(), Failure> {
    let failed = Failure::file("write", path);
    if is_npy(path) {
        return files::write_all(
            path,
            to_npy(tensor).map_err(|error| failed(io::Error::other(error)))?,
        );
    }
    files::write(path, |out| writeln!(out, "{tensor}").map_err(&failed))
}

/// The extension of a format that can hold `tensor`.
pub(super) fn extension_for(tensor: &Tensor) -> &'static str {
    if numpy_type(tensor.element_type()).is_some() { "npy" } else { "txt" }
}

fn is_npy(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "npy")
}

type Converted<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn from_text(bytes: &[u8]) -> Converted<Tensor> {
    Ok(str::from_utf8(bytes)?.trim().parse::<Tensor>()?)
}

fn from_npy(mut bytes: &[u8]) -> Converted<Tensor> {
    let header = NpyHeader::from_reader(&mut bytes)?;
    let unknown = || format!("NumPy's type {} has no counterpart", header.dtype().descr());
    let DType::Plain(dtype) = header.dtype() else { return Err(unknown().into()) };
    let size = dtype.size_field() as usize;
    let int = |signedness| Type::new(TypeData::Int { width: 8 * size as u32, signedness });
    let element = match (dtype.type_char(), size) {
        (TypeChar::Bool, 1) => Type::bool(),
        (TypeChar::Int, 1..=8) => int(Signedness::Signless),
        (TypeChar::Uint, 1..=8) => int(Signedness::Unsigned),
        (TypeChar::Float, 2) => Type::float(FloatKind::F16),
        (TypeChar::Float, 4) => Type::float(FloatKind::F32),
        (TypeChar::Float, 8) => Type::float(FloatKind::F64),
        _ => return Err(unknown().into()),
    };
    let mut data = bytes.to_vec();
    if dtype.endianness() == Endianness::Big {
        data.chunks_mut(size).for_each(<[u8]>::reverse);
    }
    let shape: Shape = header.shape().iter().map(|&extent| extent as i64).collect();
    let mut order: Shape = (0..shape.len() as i64).collect();
    if header.order() == Order::Fortran {
        order.reverse();
    }
    let stored: Shape = order.iter().map(|&dim| shape[dim as usize]).collect();
    Ok(Tensor::from_bytes(element, &stored, &data)?.transpose(&order)?)
}

fn numpy_type(element: Type) -> Option<String> {
    let letter = match (element.data(), element.width()?) {
        (TypeData::Float(FloatKind::F16 | FloatKind::F32 | FloatKind::F64), _) => 'f',
        (TypeData::Float(_), _) => return None,
        (_, 1) => return Some("|b1".into()),
        (_, 8 | 16 | 32 | 64) if element.is_unsigned() => 'u',
        (_, 8 | 16 | 32 | 64) => 'i',
        _ => return None,
    };
    Some(format!("<{letter}{}", element.width()? / 8))
}

/// `npyz` writes only Rust's own element types, which leaves out `f16`.
fn to_npy(tensor: &Tensor) -> Converted<Vec<u8>> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    const ALIGNMENT: usize = 64;
    let element = tensor.element_type();
    let descr = numpy_type(element)
        .ok_or_else(|| format!("NumPy has no type {element}; name a .txt file instead"))?;
    let shape: String = tensor.shape().iter().map(|extent| format!("{extent},")).collect();
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({shape})}}");
    let prefix = MAGIC.len() + size_of::<u16>();
    let width = (prefix + header.len() + 1).next_multiple_of(ALIGNMENT) - prefix - 1;
    let header = format!("{header:width$}\n");
    let length = u16::try_from(header.len())?.to_le_bytes();
    Ok([MAGIC, &length, header.as_bytes(), &tensor.to_bytes()?].concat())
}
