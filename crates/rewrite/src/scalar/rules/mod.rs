//! The built-in scalar rules. `cargo xtask prove` checks each statement as it is written here.
//!
//! No rule is needed where the analyses find the result to be one constant, as in `muli(x, 0)`.

mod bits;
mod casts;
mod clamps;
mod compares;
mod floats;
mod integers;
mod selects;

use super::Rule;

/// The rules, by subject. Of two that apply to one op, the earlier is used.
pub static GROUPS: &[(&str, &[Rule])] = &[
    ("Integer algebra", integers::RULES),
    ("Bits and shifts", bits::RULES),
    ("Comparisons", compares::RULES),
    ("Selects", selects::RULES),
    ("Clamps", clamps::RULES),
    ("Casts", casts::RULES),
    ("Float algebra", floats::RULES),
];

/// Every built-in rule.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    GROUPS.iter().flat_map(|group| group.1)
}
