//! The report as plain text, which lists only the most telling entries.

use std::fmt::{self, Display, Formatter};

use super::digest::{Digest, Kept, RuleUses, grouped, line_and_column, listed};

const MOST_PLACES: usize = 4;
const MOST_CONVERSIONS: usize = 20;

pub(super) struct Text<'r>(pub(super) Digest<'r>);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let digest = &self.0;
        writeln!(f, "Optimisation report for {}", digest.file)?;
        for (label, value) in digest.facts() {
            writeln!(f, "  {label:<22} {value}")?;
        }

        writeln!(f, "\nRules used{}", if digest.rules.is_empty() { ": none" } else { "" })?;
        let width = digest.rules.iter().map(|uses| uses.rule.len()).max().unwrap_or(0);
        for RuleUses { rule, count, places } in &digest.rules {
            let line = format!("  {count:>6}  {rule:<width$}  {}", listed(places, MOST_PLACES));
            writeln!(f, "{}", line.trim_end())?;
        }

        writeln!(f, "\nConversions kept{}", if digest.kept.is_empty() { ": none" } else { "" })?;
        for Kept { op, reason } in digest.kept.iter().take(MOST_CONVERSIONS) {
            let (place, cost) = (line_and_column(digest.position(op.loc)), grouped(op.cost));
            writeln!(f, "  {}:{place}: {} to {}, cost {cost}", digest.file, op.name, op.ty)?;
            writeln!(f, "      {reason}")?;
        }
        match digest.kept.len().saturating_sub(MOST_CONVERSIONS) {
            0 => Ok(()),
            rest => writeln!(f, "  and {rest} more, which the JSON and HTML forms list"),
        }
    }
}
