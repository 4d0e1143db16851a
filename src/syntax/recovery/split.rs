//! Where each declaration of a broken text begins, judged by its brackets and its indentation.

use std::ops::Range;

use crate::syntax::tokens::{DECLARING, Kind, Token, tokens};

/// A line that has code.
struct Line<'a> {
    first: Token<'a>,
    second: Option<Token<'a>>,
    last: Token<'a>,
    indent: usize,
    /// The brackets opened before it, less those closed.
    depth: isize,
    /// The least depth from here to the end of the text.
    least_depth: isize,
}

/// The bytes of each declaration, from the comments above it to its last token.
pub(crate) fn declarations(text: &str) -> Vec<Range<usize>> {
    let lines = lines(text);
    let Some(mut head) = lines.first() else { return vec![] };
    let (mut all, mut start) = (vec![], 0);
    for [above, line] in lines.array_windows() {
        if begins_declaration(line, above, head) {
            let end = above.last.bytes().end;
            all.push(start..end);
            (start, head) = (text[end..].find('\n').map_or(end, |at| end + at + 1), line);
        }
    }
    all.extend(lines.last().map(|line| start..line.last.bytes().end));
    all
}

/// `head` is the first line of the declaration so far.
fn begins_declaration(line: &Line, above: &Line, head: &Line) -> bool {
    let is_keyword = DECLARING.contains(&line.first.text);
    let is_outdented = line.indent <= head.indent;
    // `score {` is a declaration, but `score + 1` may be the rest of the line above.
    let is_heading =
        line.second.is_some_and(|it| it.kind != Kind::Symbol || matches!(it.text, "{" | "=" | "("));
    let goes_on = matches!(above.last.text, "and" | "or" | "not" | "in")
        || (above.last.kind == Kind::Symbol && !above.last.closes() && above.last.text != ";");
    match () {
        () if line.first.kind != Kind::Word || line.first.text == "else" => false,
        // Within brackets, it is one only if they are never closed.
        () if line.depth > head.depth => {
            is_keyword && is_outdented && line.least_depth > head.depth
        }
        () if goes_on => is_keyword && is_outdented && is_heading,
        // An indented `let` before a `}` too many is in a body that lacks its `{`.
        () => is_outdented || (is_keyword && line.least_depth >= head.depth),
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut line_start, mut depth) = (Vec::<Line>::new(), Some(0), 0);
    for token in tokens(text).filter(|token| token.kind != Kind::Comment) {
        if token.kind == Kind::LineEnd {
            line_start = Some(token.start + 1);
        } else if let Some(start) = line_start.take() {
            let (first, last, indent) = (token, token, token.start - start);
            lines.push(Line { first, second: None, last, indent, depth, least_depth: depth });
        } else if let Some(line) = lines.last_mut() {
            (line.second, line.last) = (line.second.or(Some(token)), token);
        }
        depth += isize::from(token.opens()) - isize::from(token.closes());
    }
    for line in lines.iter_mut().rev() {
        depth = depth.min(line.depth);
        line.least_depth = depth;
    }
    lines
}
