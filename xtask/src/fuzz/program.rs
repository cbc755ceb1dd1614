//! A random program as a list of statements, and the smaller programs that shrinking tries.

use std::collections::BTreeSet;
use std::fmt;

/// A name, such as `%v3`, and its type.
pub type Typed = (String, String);

#[derive(Clone)]
pub struct Statement {
    /// The values that later statements may use.
    pub defines: Vec<Typed>,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Program {
    pub arguments: Vec<Typed>,
    pub statements: Vec<Statement>,
    pub results: Vec<Typed>,
}

/// The names that appear in `text`.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c != '%' && !c.is_alphanumeric()).filter(|word| word.starts_with('%'))
}

impl Program {
    /// This program without the statements and arguments that no result needs.
    fn pruned(&self) -> Self {
        let mut live: BTreeSet<&str> =
            self.results.iter().map(|result| result.0.as_str()).collect();
        let mut statements = Vec::new();
        for statement in self.statements.iter().rev() {
            if statement.defines.iter().any(|value| live.contains(value.0.as_str())) {
                live.extend(names(&statement.text));
                statements.insert(0, statement.clone());
            }
        }
        let arguments = self.arguments.iter().filter(|argument| live.contains(argument.0.as_str()));
        Self { arguments: arguments.cloned().collect(), statements, results: self.results.clone() }
    }

    /// Programs that return less, or that take a statement's values as arguments.
    fn simplifications(&self) -> impl Iterator<Item = Self> {
        let returning = |results: Vec<Typed>| Self { results, ..self.clone() };
        let values = self.statements.iter().flat_map(|statement| &statement.defines);
        let one_value = values.map(move |value| returning(vec![value.clone()]));
        let fewer_results = (0..self.results.len())
            .filter(|_| self.results.len() > 1)
            .map(move |at| returning([&self.results[..at], &self.results[at + 1..]].concat()));
        let more_arguments = (0..self.statements.len()).rev().map(|at| {
            let mut program = self.clone();
            program.arguments.extend(program.statements.remove(at).defines);
            program
        });
        one_value.chain(fewer_results).chain(more_arguments).map(|program| program.pruned())
    }

    /// A program of which no simplification still `fails`.
    pub fn shrink(mut self, fails: impl Fn(&Self) -> bool) -> Self {
        let size = |program: &Self| program.statements.len() + program.results.len();
        loop {
            let smaller =
                self.simplifications().find(|other| size(other) < size(&self) && fails(other));
            let Some(smaller) = smaller else { return self };
            self = smaller;
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments: Vec<_> =
            self.arguments.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
        let (names, types): (Vec<_>, Vec<_>) = self.results.iter().cloned().unzip();
        let types = types.join(", ");
        writeln!(f, "func.func @main({}) -> ({types}) {{", arguments.join(", "))?;
        for line in self.statements.iter().flat_map(|statement| statement.text.lines()) {
            writeln!(f, "  {line}")?;
        }
        writeln!(f, "  return {} : {types}\n}}", names.join(", "))
    }
}
