//! Texts, chars, pictures and numbers that are not well formed, and chars that have no meaning.

use super::{Kind, Site, Token, quote};
use crate::source::Diagnostic;

pub(super) const BRACES: &str = "in a text, `{…}` holds a value; for a brace itself, write `{{`";
const PICTURE: &str =
    "a picture's rows go between a line that ends in `\"\"\"` and one that begins with it";

pub(super) fn broken_text(site: &Site) -> Option<Diagnostic> {
    let opening = site.open_text()?;
    let rest = site.line_ahead();
    if site.innermost() == "\"" && rest.starts_with('}') && rest.contains('"') {
        return site.teach(site.found, "this `}` closes nothing", "for a brace, write `}}`");
    }
    if site.innermost() != "\"" && !rest.is_empty() {
        return None;
    }
    match site.open.iter().find(|open| open.bracket.start > opening.start) {
        Some(hole) => site.teach(hole.bracket, "this `{` is never closed", BRACES),
        None => unclosed_text(site, opening),
    }
}

fn unclosed_text(site: &Site, opening: Token) -> Option<Diagnostic> {
    let line = site.text[opening.start..].lines().next().unwrap_or("");
    let help = if line.contains("\\\"") {
        r#"`\"` is a quote within the text; for a backslash, write `\\`"#
    } else {
        "end it with `\"` on the same line; for several lines, write a picture in `\"\"\"`"
    };
    site.teach(opening, "this text is never closed", help)
}

/// Whether it is a picture that more lines could finish.
pub(super) fn is_open_picture(token: Token) -> bool {
    token.kind == Kind::Unclosed && after_opening_quotes(token) == Some("")
}

fn after_opening_quotes<'a>(picture: Token<'a>) -> Option<&'a str> {
    Some(picture.text.strip_prefix("\"\"\"")?.lines().next().unwrap_or("").trim())
}

pub(super) fn broken_token(site: &Site) -> Option<Diagnostic> {
    let found = site.found;
    if let Some(rest) = after_opening_quotes(found) {
        let quotes = Token { text: &found.text[..3], ..found };
        return match (rest, found.kind) {
            ("", Kind::Picture) => None,
            ("", _) => site.teach(quotes, "this picture is never closed", PICTURE),
            _ => site.teach(quotes, "a picture begins on the line after its quotes", PICTURE),
        };
    }
    match found.kind {
        Kind::Char | Kind::Unclosed => broken_char(site),
        Kind::Number => broken_number(site),
        Kind::Symbol => odd_symbol(site),
        Kind::OpenQuote if !site.line_ahead()[1..].replace("\\\"", "").contains('"') => {
            unclosed_text(site, found)
        }
        _ => None,
    }
}

fn broken_char(site: &Site) -> Option<Diagnostic> {
    let found = site.found;
    let inside = found.text[1..].strip_suffix('\'').unwrap_or_default();
    let first = |length| Token { text: &site.line_ahead()[..length], ..found };
    if site.line_ahead().starts_with("'''") {
        return site.teach(first(3), "a quote in a char needs a backslash", r"write `'\''`");
    }
    if found.text.starts_with(r"'\'") && found.text != r"'\''" {
        return site.teach(first(3), "a backslash in a char is doubled", r"write `'\\'`");
    }
    if found.kind == Kind::Unclosed {
        return site.teach(first(1), "this char is never closed", "a char is written like `'#'`");
    }
    let is_escape = inside.starts_with("\\u{") && inside.ends_with('}');
    match inside.strip_prefix('\\').unwrap_or(inside).chars().count() {
        0 => {
            site.teach(found, "a char cannot be empty", "a space is `' '`; an empty text is `\"\"`")
        }
        2.. if !is_escape => {
            let help = match inside.chars().find(|&char| matches!(char, '\u{fe0f}' | '\u{200d}')) {
                Some(_) => "this emoji is made of several chars; pick a simpler one".to_owned(),
                None => {
                    let text = quote(Token { text: inside, ..found });
                    format!("a text takes double quotes: `\"{text}\"`")
                }
            };
            site.teach(found, "single quotes hold exactly one char", help)
        }
        _ => None,
    }
}

fn broken_number(site: &Site) -> Option<Diagnostic> {
    let found = site.found;
    let rest = found.text.trim_start_matches(|char: char| char.is_ascii_digit() || char == '_');
    let help = match rest.chars().next()? {
        '.' => {
            let help = "all numbers are ints: count in smaller units, such as tenths";
            return site.teach(found, "there are no fractions", help);
        }
        'x' | 'b' | 'o' if found.text.starts_with('0') => "write it in decimal digits",
        'e' | 'E' if rest[1..].parse::<u8>().is_ok() => "write out the zeros, as in `1_000_000`",
        _ => "a name cannot begin with a digit; to multiply, write `2 * x`",
    };
    site.teach(found, format!("`{}` is not a number", quote(found)), help)
}

/// What word processors and web pages put in place of what was typed.
fn odd_symbol(site: &Site) -> Option<Diagnostic> {
    let symbol = site.found.text.chars().next()?;
    let plain = match symbol {
        '“' | '”' | '„' | '«' | '»' | '″' => {
            return site.teach(site.found, "this is a curly quote", "write a straight one: `\"`");
        }
        '‘' | '’' | '‚' | '´' | '′' => {
            return site.teach(site.found, "this is a curly quote", "write a straight one: `'`");
        }
        '→' | '⇒' | '⟶' => "->",
        '–' | '—' | '−' => "-",
        '×' | '·' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '…' => "..",
        '，' => ",",
        '；' => ";",
        '（' => "(",
        '）' => ")",
        _ if symbol.escape_debug().len() > 1 && symbol != '\\' => {
            let message = format!("there is an invisible char here, U+{:04X}", u32::from(symbol));
            return site.teach(site.found, message, "delete it");
        }
        _ => return None,
    };
    site.teach(site.found, format!("`{symbol}` is not `{plain}`"), format!("write `{plain}`"))
}
