//! Wording that many messages share.

/// The candidate that `name` is most likely a slip for, if any is near enough.
pub(crate) fn closest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing takes the square of the length, and nobody mistypes a name this long.
    if name.len() > 100 {
        return None;
    }
    let wanted = name.to_lowercase();
    let allowed = (wanted.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < wanted.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// `1 cell`, `3 cells`.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// The code that a help line of the form "did you mean …?" offers.
pub(crate) fn what_was_meant(help: &str) -> Option<&str> {
    Some(help.strip_prefix("did you mean ")?.strip_suffix('?')?.trim_matches('`'))
}

/// "a, b and c".
pub(crate) fn joined(items: &[String], conjunction: &str) -> String {
    match items {
        [before @ .., last] if !before.is_empty() => {
            format!("{} {conjunction} {last}", before.join(", "))
        }
        _ => items.concat(),
    }
}
