//! Finding the name that a user probably meant.

/// The candidate that is nearest to `name`, if one is near enough to be a slip of the hand.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (name.len() / 3).clamp(1, 4);
    let similar = candidates.into_iter().filter(|own| own.len().abs_diff(name.len()) <= tolerance);
    let measured = similar.map(|own| (strsim::osa_distance(name, own), own));
    measured.filter(|own| own.0 <= tolerance).min_by_key(|own| own.0).map(|own| own.1)
}
