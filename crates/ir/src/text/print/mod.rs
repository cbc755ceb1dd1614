//! The printer.
//!
//! Aliases are defined above the ops that first use them, so the ops are written to a buffer and
//! the aliases are collected on the way. Weights never enter that buffer: it only notes where each
//! one goes.

mod affine;
mod aliases;
mod attrs;
mod dense;
mod file;
mod format;
mod names;
mod ops;
mod types;

use std::fmt::{self, Display};
use std::hash::Hash;
use std::io::Write;
use std::ops::Range;
use std::sync::LazyLock;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use file::{PrintOptions, print};
pub use ops::Show;

use super::parse::is_identifier;
use crate::{AffineExpr, AffineMap, Attr, Blob, Lines, Module, Name, Type};

const INDENT: usize = 2;

/// Where in the buffer each item was first written.
type Written<T> = FxHashMap<T, Range<usize>>;

/// Writes MLIR text. Dialects use it to write their ops, types and attributes. Methods chain.
pub struct Printer<'a> {
    /// The module being printed.
    pub module: &'a Module,
    options: PrintOptions,
    out: Vec<u8>,
    /// The blobs whose hex digits go at these places in `out`.
    splices: Vec<(usize, Blob)>,
    indent: usize,
    default_dialect: &'static str,
    names: names::ValueNames,
    aliases: aliases::Aliases,
    /// Whether the aliases at the end of the file are being written.
    is_writing_late: bool,
    lines: Option<Lines>,
    /// The resources and the distinct attributes, in the order of their first use.
    resources: IndexSet<Name, FxBuildHasher>,
    distinct: IndexSet<Attr, FxBuildHasher>,
    written_types: Written<Type>,
    written_attrs: Written<Attr>,
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module, options: PrintOptions) -> Self {
        Self {
            module,
            options,
            out: Vec::new(),
            splices: Vec::new(),
            indent: 0,
            default_dialect: "builtin",
            names: names::ValueNames::default(),
            aliases: aliases::Aliases::default(),
            is_writing_late: false,
            lines: None,
            resources: IndexSet::default(),
            distinct: IndexSet::default(),
            written_types: Written::default(),
            written_attrs: Written::default(),
        }
    }

    /// Text as it is.
    #[inline]
    pub fn str(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    /// Anything that displays.
    pub fn display(&mut self, item: impl Display) -> &mut Self {
        write!(self.out, "{item}").expect("writing to memory succeeds");
        self
    }

    /// An integer.
    #[inline]
    pub fn int(&mut self, value: i64) -> &mut Self {
        self.str(itoa::Buffer::new().format(value))
    }

    /// `[1, 2]`.
    pub fn ints(&mut self, values: &[i64]) -> &mut Self {
        self.str("[").list(values, |p, &value| p.int(value)).str("]")
    }

    /// A new line, at the op's indentation.
    #[inline]
    pub fn newline(&mut self) -> &mut Self {
        self.out.push(b'\n');
        self.out.resize(self.out.len() + self.indent, b' ');
        self
    }

    /// Runs `write` with new lines indented one level more.
    #[inline]
    pub fn indented(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.indent += INDENT;
        write(self).indent -= INDENT;
        self
    }

    /// Items between commas; `each` chains, as in `|p, x| p.int(x)`.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                self.str(", ");
            }
            each(self, item);
        }
        self
    }

    /// A quoted string.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.out.push(b'"');
        for &byte in bytes.as_ref() {
            match byte {
                b'\\' => self.out.extend_from_slice(b"\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => _ = self.display(format_args!("\\{byte:02X}")),
            }
        }
        self.str("\"")
    }

    /// An identifier, or a quoted string if `name` is not one.
    fn name(&mut self, name: &str) -> &mut Self {
        if is_identifier(name.as_bytes()) { self.str(name) } else { self.string(name) }
    }

    /// `@name`, quoted if it must be.
    pub fn symbol_name(&mut self, name: &str) -> &mut Self {
        self.str("@").name(name)
    }

    /// Runs `write`, or copies what it wrote for `key` before.
    #[inline]
    fn memoized<K: Copy + Eq + Hash>(
        &mut self,
        key: K,
        written: impl Fn(&mut Self) -> &mut Written<K>,
        write: impl FnOnce(&mut Self),
    ) -> &mut Self {
        if let Some(range) = written(self).get(&key).cloned() {
            self.out.extend_from_within(range);
            return self;
        }
        let (start, splices) = (self.out.len(), self.splices.len());
        write(self);
        if self.splices.len() == splices {
            let range = start..self.out.len();
            written(self).insert(key, range);
        }
        self
    }
}

impl Module {
    /// The text of an attribute on its own, with the elements that this module holds for it.
    pub fn show(&self, attr: Attr) -> String {
        self.snippet(|printer| printer.attr(attr))
    }

    fn snippet<'m>(
        &'m self,
        write: impl for<'p> FnOnce(&'p mut Printer<'m>) -> &'p mut Printer<'m>,
    ) -> String {
        let mut printer =
            Printer::new(self, PrintOptions { local_scope: true, ..PrintOptions::default() });
        let mut text = Vec::new();
        let length = write(&mut printer).out.len();
        printer.flush(0..length, &mut text).expect("writing to memory succeeds");
        String::from_utf8(text).expect("the printer escapes all that is not UTF-8")
    }
}

/// Prints what belongs to no module. The elements of a constant do, so they show as `...`.
static NO_MODULE: LazyLock<Module> = LazyLock::new(Module::new);

macro_rules! display_by {
    ($($ty:ty => $method:ident,)*) => {$(
        impl Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&NO_MODULE.snippet(|printer| printer.$method(*self)))
            }
        }
    )*};
}

display_by! {
    Type => ty,
    Attr => attr,
    AffineMap => affine_map,
    AffineExpr => affine_expr,
}
