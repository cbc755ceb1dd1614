//! MLIR text, in and out.

pub mod float;
mod foreign;
mod format;
mod parse;
mod print;

pub use format::FormatError;
pub(crate) use format::{Group, port_named};
pub use parse::{Argument, Operand, Operands, ParseOptions, Parser, Types, parse};
pub use print::{PrintOptions, Printer, Show, print};

use crate::{Op, ParseFn, Spelling};

/// The key under which an unregistered op keeps its `<..>`. No attribute can have an empty name.
const PROPERTIES: &str = "";

/// How an op is written after its name.
///
/// # Formats
///
/// A format is a string in MLIR's declarative notation, and spaces itself as MLIR's does.
///
/// | Element | Meaning |
/// |---|---|
/// | `` `to` ``, `` `(` `` | A keyword or punctuation |
/// | ``` `` ```, `` ` ` ``, `` `\n` `` | No space, a space, a new line |
/// | `$name` | An operand port, region, successor, or attribute in its [`AttrForm`](crate::AttrForm) |
/// | `operands` | All operands |
/// | `type(x)` | The types of `$port`, `operands` or `results` |
/// | `functional-type(x, y)` | `(types of x) -> types of y` |
/// | `qualified($name)` | An attribute in full; types are always written in full |
/// | `attr-dict`, `attr-dict-with-keyword` | The attributes that nothing else writes, less defaults |
/// | `attr-dict-with-bare-enums` | The same, with enumerations written `{mode = CASE}` |
/// | `( .. $anchor^ .. )?`, `( .. ) : ( .. )?` | Written if the anchor is present and not its default |
/// | ``oilist(`a` $x \| `b` $y)`` | Optional clauses, read in any order |
/// | `custom<DynamicIndexList>($values, $array)` | `[1, %x]` |
/// | `custom<Name>($attribute)` | One of the op's [`Directive`](crate::Directive)s |
///
/// Types that a format leaves out come from the op's [`TypeRule`](crate::TypeRule)s, or from a
/// port's constraint if that has one member.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// Only in generic form.
    Generic,
    /// By a format.
    Format(&'static str),
    /// By a format for each spelling. The first that reads the text sets the op's spelling, so they
    /// must differ before any region. A spelling that has no format prints by the first,
    /// and an empty format stands for the generic form.
    Spelled(&'static [(Spelling, &'static str)]),
    /// By a pair of functions.
    Custom {
        /// Reads the op. It may change `state.def` and `state.spelling`.
        parse: ParseFn,
        /// Writes a verified op, starting with the space after its name.
        print: fn(&mut Printer<'_>, Op),
    },
}
