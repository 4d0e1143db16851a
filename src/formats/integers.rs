//! Integers as people write them in files, and what stands between them.

use std::num::IntErrorKind;

pub(crate) const TYPESET_MINUS: char = '\u{2212}';
pub(super) const OPENING: [char; 3] = ['[', '(', '{'];

#[inline]
pub(super) fn separates(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}')
}

/// A spreadsheet may put quotes around any cell.
pub(super) fn unquoted(word: &str) -> &str {
    word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word)
}

/// Digits, maybe grouped with `_`, after a sign as it is typed or typeset. A number that is too
/// large is a `PosOverflow` whatever its sign.
pub(super) fn parse(word: &str) -> Result<i64, IntErrorKind> {
    let word = unquoted(word);
    let (sign, digits) = match word.strip_prefix(['-', TYPESET_MINUS]) {
        Some(digits) => (-1, digits),
        None => (1, word.strip_prefix('+').unwrap_or(word)),
    };
    let ([b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9']) = digits.as_bytes() else {
        return Err(IntErrorKind::InvalidDigit);
    };
    let mut int = Some(0_i64);
    for byte in digits.bytes().filter(|&byte| byte != b'_') {
        if !byte.is_ascii_digit() {
            return Err(IntErrorKind::InvalidDigit);
        }
        int = int.and_then(|int| int.checked_mul(10)?.checked_add(sign * i64::from(byte - b'0')));
    }
    int.ok_or(IntErrorKind::PosOverflow)
}
