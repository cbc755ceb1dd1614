//! Rules as data. The rewriter, the prover and the rule reference all read these same values.

use std::fmt;

use shirr_scalar::{Flags, ScalarOp, ScalarType};

/// A named rewrite. Write rules with [`scalar_rules!`](crate::scalar_rules).
#[derive(Debug)]
pub struct Rule {
    /// Its name in traces, reports and the rule reference.
    pub name: &'static str,
    /// What it does, and why it holds.
    pub summary: &'static str,
    /// Its statements, in one list for each choice of the ops that it ranges over.
    pub family: &'static [&'static [Statement]],
}

impl Rule {
    /// All of its statements.
    pub fn statements(&self) -> impl Iterator<Item = &'static Statement> + use<> {
        self.family.iter().copied().flatten()
    }
}

/// How the two sides of a statement are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `==`: they agree on every input, in poison too, so an e-graph may merge them.
    Equal,
    /// `=>`: they agree wherever the left has a value, so the right may only replace the left.
    Refines,
}

/// One identity. It applies at every choice of types that makes it well typed.
#[derive(Debug)]
pub struct Statement {
    /// What it matches. A commutative op or a comparison also matches its mirror image.
    pub lhs: Term,
    /// How the sides are related.
    pub relation: Relation,
    /// What it builds. Its constant parts are folded.
    pub rhs: Term,
    /// Terms of type `i1` that the analyses must know to be true.
    pub conditions: &'static [Term],
}

impl Statement {
    /// Whether it builds several ops, and so pays only if those that it matched have no other use.
    pub fn is_speculative(&self) -> bool {
        self.rhs.op_count() > 1
    }
}

/// A word applied to operands.
#[derive(Debug)]
pub struct Term {
    /// The word.
    pub word: Word,
    /// Its operands.
    pub operands: &'static [Term],
}

/// An item of the [vocabulary](super::words).
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// How it is written.
    pub name: &'static str,
    /// What it stands for.
    pub meaning: Meaning,
}

/// The number of distinct variables that a statement can have.
pub const VARIABLES: usize = 9;

/// What a [`Word`] stands for.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// The variable with this number, which matches any value.
    Value(usize),
    /// The variable with this number, which matches only a constant.
    Constant(usize),
    /// This number, in whatever type its place has.
    Number(f64),
    /// This `i1`.
    Bool(bool),
    /// The bits that this gives for the type of its place.
    OfType(fn(ScalarType) -> u128),
    /// An op.
    Op(ScalarOp),
    /// Whichever cast takes its operand to the type of its place, if one is needed, where this op
    /// is the one that widens.
    Resize(ScalarOp),
    /// The bits of a float, as an integer.
    Bits,
    /// A property of its operand's type, as an `i32`.
    Measure(fn(ScalarType) -> u32),
    /// Its second operand, given the type of its first.
    Like,
    /// In a pattern: its second operand, to which it also binds the variable that is its first.
    Named,
    /// In a pattern: its operand, which is an op that must have these flags.
    Flagged(Flags),
    /// This term, whose first variables stand for the operands, which are variables too.
    Shorthand(&'static Term),
}

impl Term {
    /// Whether it has the same value on every run, once its constants are matched.
    fn is_constant(&self) -> bool {
        match self.word.meaning {
            Meaning::Value(_) => false,
            Meaning::Measure(_) => true,
            Meaning::Like => self.operands[1].is_constant(),
            _ => self.operands.iter().all(Self::is_constant),
        }
    }

    /// The most ops that building it leaves after folding.
    fn op_count(&self) -> usize {
        let is_op =
            matches!(self.word.meaning, Meaning::Op(_) | Meaning::Resize(_) | Meaning::Bits);
        let below: usize = self.operands.iter().map(Self::op_count).sum();
        if self.is_constant() { 0 } else { below + usize::from(is_op) }
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    before: &str,
    terms: &[Term],
    after: &str,
) -> fmt::Result {
    for (position, term) in terms.iter().enumerate() {
        write!(f, "{}{term}", if position == 0 { before } else { ", " })?;
    }
    f.write_str(if terms.is_empty() { "" } else { after })
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word.name)?;
        write_list(f, "(", self.operands, ")")
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = if self.relation == Relation::Equal { "==" } else { "=>" };
        write!(f, "{} {relation} {}", self.lhs, self.rhs)?;
        write_list(f, " if ", self.conditions, "")
    }
}

/// Writes a `&'static [Rule]` in the [vocabulary](crate::scalar::words), with no work at run time.
///
/// Each rule is a doc comment, a name, optionally the words that it ranges over, and statements.
///
/// ```
/// use shirr_rewrite::scalar::{Rule, Simplifier};
///
/// static MINE: &[Rule] = shirr_rewrite::scalar_rules! {
///     /// A value that is 0 or 1 counts its own bits.
///     count_one_bit {
///         ctpop(x) == x if ule(x, 1);
///     }
///     /// The greater and the lesser of two values are those two values.
///     both_extremes for (OP) in [(addi), (muli)] {
///         OP(minsi(x, y), maxsi(x, y)) == OP(x, y);
///     }
/// };
///
/// let mut simplifier = Simplifier::default();
/// simplifier.add_rules(MINE);
/// assert_eq!(MINE[1].statements().count(), 2);
/// ```
#[macro_export]
macro_rules! scalar_rules {
    (@rule $name:ident $summary:expr; $variables:tt [$($choice:tt),*] $statements:tt) => {
        $crate::scalar::Rule {
            name: stringify!($name),
            summary: $summary.trim_ascii(),
            family: &[$($crate::scalar_rules!(@choose $variables $choice $statements)),*],
        }
    };
    (@rule $name:ident $summary:expr; $statements:tt) => {
        $crate::scalar_rules!(@rule $name $summary; () [()] $statements)
    };
    (@choose ($($variable:ident),*) ($($word:ident),*) {$(
        $lhs:ident $operands:tt $relation:tt $rhs:tt $(($($built:tt)*))?
        $(if $($condition:ident $tested:tt),+)?;
    )*}) => {{
        $(use $crate::scalar::words::$word as $variable;)*
        &[$($crate::scalar::Statement {
            lhs: $crate::scalar_rules!(@term $lhs $operands),
            relation: $crate::scalar_rules!(@relation $relation),
            rhs: $crate::scalar_rules!(@term $rhs $(($($built)*))?),
            conditions: &[$($($crate::scalar_rules!(@term $condition $tested)),+)?],
        }),*]
    }};
    (@relation ==) => { $crate::scalar::Relation::Equal };
    (@relation =>) => { $crate::scalar::Relation::Refines };
    (@term $word:ident $(($($operand:tt $(($($inner:tt)*))?),*))?) => {
        $crate::scalar::Term {
            word: $word,
            operands: &[$($($crate::scalar_rules!(@term $operand $(($($inner)*))?)),*)?],
        }
    };
    (@term $number:literal) => {
        $crate::scalar::Term {
            word: $crate::scalar::Word {
                name: stringify!($number),
                meaning: $crate::scalar::Meaning::Number($number as f64),
            },
            operands: &[],
        }
    };
    ($(
        $(#[doc = $doc:literal])+
        $name:ident $(for $variables:tt in $choices:tt)? { $($statements:tt)* }
    )*) => {{
        use $crate::scalar::words::*;
        &[$($crate::scalar_rules!(
            @rule $name concat!($($doc),+); $($variables $choices)? { $($statements)* }
        )),*]
    }};
}
