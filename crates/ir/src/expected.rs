//! Checking diagnostics against `expected-error` comments, as `--verify-diagnostics` does.

use regex_automata::nfa::thompson::pikevm::PikeVM;
use regex_automata::util::syntax;

use crate::{Diagnostic, Lines, Loc, Source};

const KINDS: [&str; 4] = ["error", "note", "warning", "remark"];

/// One `expected-kind @place {{text}}`.
struct Expectation<'a> {
    kind: &'static str,
    /// The line of the diagnostic, if it has a place.
    line: Option<usize>,
    text: &'a str,
    is_regex: bool,
    written_at: Loc,
}

impl Expectation<'_> {
    fn is_in(&self, message: &str) -> bool {
        if !self.is_regex {
            return message.contains(self.text);
        }
        let literal =
            |text: &str| text.bytes().map(|byte| format!("\\x{byte:02X}")).collect::<String>();
        let (mut pattern, mut rest) = (String::new(), self.text);
        while let Some((before, inside)) = rest.split_once("{{")
            && let Some((regex, after)) = inside.split_once("}}")
        {
            pattern += &format!("{}({regex})", literal(before));
            rest = after;
        }
        let bytewise = syntax::Config::new().unicode(false).utf8(false);
        let matcher = PikeVM::builder().syntax(bytewise).build(&(pattern + &literal(rest)));
        matcher.is_ok_and(|matcher| matcher.is_match(&mut matcher.create_cache(), message))
    }
}

/// Compares what happened with the `expected-*` comments of `source`, and gives the mismatches.
///
/// A comment may point at another line with `@+1`, `@-1`, `@above` or `@below`, or at none with
/// `@unknown`. With `-re` after its kind, its text may hold `{{regular expressions}}`. Notes need
/// not be expected, but one that is must be there.
pub fn check_expected(source: &Source, found: Option<&Diagnostic>) -> Vec<Diagnostic> {
    let lines = Lines::new(source);
    let mut expectations = expectations(source, &lines);
    let mut mismatches = Vec::new();
    let mut mismatch = |loc, message| mismatches.push(*Diagnostic::new(loc, message));

    for (kind, loc, message) in found.into_iter().flat_map(Diagnostic::messages) {
        let line = lines.position(loc).map(|position| position.line);
        let is_met = |expected: &Expectation| {
            expected.kind == kind && expected.line == line && expected.is_in(message)
        };
        match expectations.iter().position(is_met) {
            Some(position) => drop(expectations.remove(position)),
            None if kind == "note" => {}
            None => mismatch(loc, format!("unexpected {kind}: {message}")),
        }
    }
    for Expectation { kind, text, written_at, .. } in expectations {
        mismatch(written_at, format!("expected {kind} \"{text}\" was not produced"));
    }
    mismatches
}

fn expectations<'a>(source: &'a Source, lines: &Lines) -> Vec<Expectation<'a>> {
    let bytes = source.bytes();
    let mut found: Vec<(Expectation, &str)> = Vec::new();
    let mut resume = 0;
    for start in memchr::memmem::find_iter(bytes, "expected-") {
        if start < resume {
            continue;
        }
        resume =
            memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |length| start + length);
        let written_at = Loc::at(source.range.start + start);
        let line = lines.position(written_at).map(|position| position.line);
        found.extend(
            str::from_utf8(&bytes[start..resume])
                .ok()
                .and_then(|text| read(text, line, written_at)),
        );
    }

    // `@above` and `@below` pass over the lines that hold expectations themselves.
    let taken: Vec<usize> = found.iter().filter_map(|found| found.0.line).collect();
    let is_free = |line: &usize| taken.binary_search(line).is_err();
    let placed = found.into_iter().map(|(expectation, place)| {
        let own = expectation.line.unwrap_or_default();
        let line = match place {
            "" => Some(own),
            "above" => (0..own).rev().find(is_free),
            "below" => (own..).find(is_free),
            offset => offset.parse().ok().and_then(|offset| own.checked_add_signed(offset)),
        };
        Expectation { line, ..expectation }
    });
    placed.collect()
}

/// Reads the rest of a line from `expected-` on, and gives what follows its `@` too.
fn read(text: &str, line: Option<usize>, written_at: Loc) -> Option<(Expectation<'_>, &str)> {
    let (head, body) = text.trim_end().strip_prefix("expected-")?.split_once("{{")?;
    let (name, place) = head.split_once('@').unwrap_or((head, ""));
    let name = name.trim_end();
    let kind = KINDS.into_iter().find(|&kind| name.strip_suffix("-re").unwrap_or(name) == kind)?;
    let text = body.strip_suffix("}}")?;
    Some((Expectation { kind, line, text, is_regex: name != kind, written_at }, place.trim()))
}
