//! Users' text, made safe to draw.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Appends a char, as its escape if it would steer the terminal or take no room.
pub(super) fn push_printable(text: &mut String, letter: char) {
    match letter {
        '\0' | '\t' | '\n' | '\r' => text.extend(letter.escape_debug()),
        '\u{2028}' | '\u{2029}' => text.extend(letter.escape_unicode()),
        _ if letter.width().unwrap_or(0) == 0 => text.extend(letter.escape_unicode()),
        _ => text.push(letter),
    }
}

/// A user's text, made safe to show on one line, and cut to at most so many columns.
pub(crate) fn printable(text: &str, columns: usize) -> String {
    let mut shown = String::new();
    for letter in text.chars().take(columns + 1) {
        push_printable(&mut shown, letter);
    }
    if shown.width() > columns {
        while shown.width() >= columns && shown.pop().is_some() {}
        shown.extend((columns > 0).then_some('…'));
    }
    shown
}
