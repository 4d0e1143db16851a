//! Keeps a user's text from steering the terminal that shows it.

use std::borrow::Cow;

/// Whether a terminal would obey `c`, or reorder or hide it, rather than show it.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

pub(super) fn push_escaped(text: &mut String, c: char) {
    match c {
        '\0' | '\t' | '\n' | '\r' => text.extend(c.escape_debug()),
        _ if is_hidden(c) => text.extend(c.escape_unicode()),
        _ => text.push(c),
    }
}

/// `text` on one line, with each control char written as its escape.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    text.chars().for_each(|c| push_escaped(&mut escaped, c));
    Cow::Owned(escaped)
}

/// As [`escape`], but line ends stay.
pub(crate) fn escape_lines(text: &str) -> String {
    text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
}
