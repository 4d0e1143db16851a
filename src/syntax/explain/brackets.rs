//! Brackets that do not pair up. Parsing stops well after such a slip, so we look back for its cause.

use super::{Kind, Site, Token, tokens};
use crate::source::{Code, Diagnostic};

pub(super) fn unmatched(site: &Site) -> Option<Diagnostic> {
    let found = site.found;
    let innermost = site.open.last().map(|open| open.bracket);
    let (opener, noticed) = match (first_abandoned(site), innermost) {
        (Some(abandoned), _) => abandoned,
        (None, Some(opener)) if found.kind == Kind::Nothing => (opener, found),
        (None, Some(opener)) if found.closes() && found.text != partner(opener) => (opener, found),
        (None, None) if found.closes() => {
            let message = format!("this `{}` closes nothing", found.text);
            return site.teach(found, message, "remove it, or look above for one too many");
        }
        _ => return None,
    };
    let error = Diagnostic::new(Code::Syntax, format!("this `{}` is never closed", opener.text));
    let error = error.label(site.span(opener), "opened here");
    let error = error.with_help(format!("add the `{}`", partner(opener)));
    Some(match noticed.kind {
        Kind::Nothing => error,
        _ => error.label(site.span(noticed), format!("expected `{}` before this", partner(opener))),
    })
}

fn partner(opener: Token) -> &'static str {
    match opener.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// Where closing brackets are too few, the indentation shows which is missing: gives the first bracket
/// that a line steps out of, and the start of that line.
fn first_abandoned<'a>(site: &Site<'a>) -> Option<(Token<'a>, Token<'a>)> {
    struct Opened<'a> {
        bracket: Token<'a>,
        indent: usize,
        /// Known from its first token. Code that is not indented shows nothing.
        is_indented: Option<bool>,
    }

    let code = || tokens(site.text).filter(|token| token.kind != Kind::Comment);
    if code().filter(Token::opens).count() <= code().filter(Token::closes).count() {
        return None;
    }
    let mut open: Vec<Opened> = vec![];
    let (mut line_start, mut indent) = (Some(0), 0);
    for token in code().take_while(|token| token.start <= site.found.start) {
        if token.kind == Kind::LineEnd {
            line_start = Some(token.start + 1);
            continue;
        }
        let starts_line = line_start.is_some();
        indent = line_start.take().map_or(indent, |start| token.start - start);
        if let Some(last) = open.last_mut() {
            let steps_out = indent < last.indent || (indent == last.indent && !token.closes());
            match (starts_line && steps_out, last.is_indented) {
                (true, Some(true)) => return Some((last.bracket, token)),
                (steps_out, None) => last.is_indented = Some(!steps_out),
                _ => {}
            }
        }
        if token.opens() {
            open.push(Opened { bracket: token, indent, is_indented: None });
        } else if token.closes() {
            indent = open.pop().map_or(indent, |closed| closed.indent);
        }
    }
    None
}
