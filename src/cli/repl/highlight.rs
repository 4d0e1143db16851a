//! Code in colour.

use crossterm::style::{StyledContent, Stylize};

use crate::cli::console::styled;
use crate::render::Colors;
use crate::syntax::tokens::{Kind, Token, is_keyword, tokens};

/// Code, with only escape codes added.
pub(super) fn highlighted(text: &str, colors: Colors) -> String {
    let (mut shown, mut end, mut previous) = (String::new(), 0, "");
    let mut all = tokens(text).peekable();
    while let Some(token) = all.next() {
        shown.push_str(&text[end..token.start]);
        let is_call =
            all.peek().is_some_and(|next| next.text == "(" && next.start == token.bytes().end);
        shown.push_str(&styled(style(token, previous, is_call), colors));
        (end, previous) = (token.bytes().end, token.text);
    }
    shown + &text[end..]
}

/// Uses the terminal's own colours, which suit its background.
fn style<'a>(token: Token<'a>, previous: &str, is_call: bool) -> StyledContent<&'a str> {
    let plain = token.text.stylize();
    match token.kind {
        Kind::Word if is_call || matches!(previous, "rule" | "move" | "fn") => plain.dark_cyan(),
        Kind::Word if is_keyword(token.text) && previous != "." => plain.dark_magenta(),
        Kind::Symbol if token.text == "->" => plain.dark_magenta(),
        Kind::Number => plain.dark_yellow(),
        Kind::Char | Kind::OpenQuote | Kind::Letters | Kind::CloseQuote => plain.dark_green(),
        Kind::Picture | Kind::Unclosed => plain.dark_green(),
        Kind::Comment => plain.dim(),
        _ => plain,
    }
}
