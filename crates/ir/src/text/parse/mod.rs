//! The parser. It works on bytes without a token stream, and always rests on the next token.

mod affine;
mod attrs;
mod dense;
mod extended;
mod file;
mod format;
mod location;
mod numbers;
mod ops;
mod regions;
mod tokens;
mod types;
mod values;

use std::fmt::Display;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use file::{ParseOptions, parse};
pub(super) use tokens::is_identifier;
pub use values::{Argument, Operand, Operands};

use crate::{Attr, Block, Builder, Diagnostic, Dict, Loc, Module, OpDef, Registry, Result, Type};

/// A list of types.
pub type Types = SmallVec<[Type; 8]>;

/// Texts that were read before, and what they meant.
type Memo<'a, T> = FxHashMap<&'a [u8], T>;

/// The op that is being read.
#[derive(Clone, Copy)]
struct Current {
    /// Its definition, if it is in custom form.
    custom: Option<&'static OpDef>,
    loc: Loc,
    /// The block that it will end up in.
    block: Block,
    default_dialect: &'static str,
}

/// Reads MLIR text. Dialects use it to read their ops, types and attributes.
///
/// Each method reads one piece of syntax, and fails with a located error if that is not next.
pub struct Parser<'a> {
    /// The module being built.
    pub module: &'a mut Module,
    /// The dialects in use.
    pub registry: &'a Registry,
    options: ParseOptions,
    /// The file, up to the end of the part being read.
    text: &'a [u8],
    /// Where the next token starts.
    at: usize,
    /// Where the last token ended.
    last_end: usize,
    current: Current,
    values: values::Scopes<'a>,
    labels: Vec<regions::Labels<'a>>,
    aliases: extended::Aliases<'a>,
    late_locations: Vec<location::LateLocation<'a>>,
    distinct: FxHashMap<u64, Attr>,
    has_reserved: bool,
    /// Whether the last hex string had a lower-case digit.
    has_lower_hex: bool,
    /// How many types and attributes are open, and the most that were.
    depth: u32,
    deepest: u32,
    type_memo: Memo<'a, Type>,
    attr_memo: Memo<'a, Attr>,
    dict_memo: Memo<'a, Dict>,
}

impl<'a> Parser<'a> {
    /// The place of the next token.
    #[inline]
    pub fn loc(&self) -> Loc {
        Loc::at(self.at)
    }

    /// The place of the op being read.
    pub fn op_loc(&self) -> Loc {
        self.current.loc
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Box<Diagnostic> {
        self.error_at(self.loc(), message)
    }

    /// An error at `loc`, which names the op if one is being read in custom form.
    #[cold]
    pub fn error_at(&self, loc: Loc, message: impl Display) -> Box<Diagnostic> {
        match self.current.custom {
            Some(def) => Diagnostic::new(loc, format_args!("custom op '{}' {message}", def.name)),
            None => Diagnostic::new(loc, message),
        }
    }

    /// A builder whose ops go just before the op being read, at its location. Its `region` makes
    /// the bodies that a syntax leaves implicit.
    pub fn builder(&mut self) -> Builder<'_> {
        Builder::at_end(self.module, self.current.block, self.current.loc)
    }

    /// Runs `read` one level further inside types and attributes.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(1)?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Records that something `levels` deep stands here.
    fn reach(&mut self, levels: u32) -> Result<()> {
        let limit = crate::limits::ATTRIBUTE_DEPTH;
        self.deepest = self.deepest.max(self.depth + levels);
        if self.depth + levels > limit {
            fail!(self.loc(), "types and attributes nest more than {limit} deep");
        }
        Ok(())
    }

    /// Runs `read`, unless the same text up to the byte `close` was read before. Programs repeat a
    /// few types and attributes many times, and one look-up is much cheaper than reading them.
    #[inline]
    fn memoized<T: Copy>(
        &mut self,
        close: u8,
        memo: impl Fn(&mut Self) -> &mut Memo<'a, T>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        const LONGEST: usize = 1024;
        let rest = self.rest();
        let end = memchr::memchr(close, &rest[..rest.len().min(LONGEST)]);
        // What is nested has to count its levels.
        let Some(end) = end.filter(|_| self.depth == 0) else { return self.nested(read) };
        let key = &rest[..=end];
        if let Some(&known) = memo(self).get(key) {
            self.advance(key.len());
            return Ok(known);
        }
        let (start, expanded) = (self.at, self.aliases.expanded);
        let value = self.nested(read)?;
        if self.last_end == start + key.len() && self.aliases.expanded - expanded < LONGEST {
            memo(self).insert(key, value);
        }
        Ok(value)
    }
}

/// Returns an error at a place: `fail!(loc, "..", ..)`.
macro_rules! fail {
    ($loc:expr, $($message:tt)+) => {
        return Err($crate::Diagnostic::new($loc, format_args!($($message)+)))
    };
}

use fail;
