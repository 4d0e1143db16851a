//! What is drawn rather than written, and so may only be moved as a whole.

use std::ops::Range;

use super::layout::{STEP, Shape, width};
use crate::syntax::plain_space;

/// A `"""` text.
pub(super) fn picture(written: &str) -> Shape<'_> {
    let mut lines: Vec<_> = written.split('\n').skip(1).collect();
    let indent = lines.pop().unwrap_or_default().trim_end_matches('"');
    let rows = lines.into_iter().map(|line| {
        let mut row = line.trim_end_matches('\r').chars();
        let is_indented =
            indent.chars().all(|it| row.next().map(plain_space) == Some(plain_space(it)));
        // Only an empty row parses without the indentation.
        if is_indented { row.as_str() } else { "" }
    });
    Shape::Picture(rows.collect())
}

/// A pattern or replacement of several rows, at these `bytes`, if it takes several lines.
pub(super) fn rows(source: &str, bytes: Range<usize>) -> Option<Shape<'_>> {
    let written = &source[bytes.clone()];
    // The lines of a `"""` text cannot be moved one by one.
    let (first, rest) = written.split_once('\n').filter(|_| !written.contains("\"\"\""))?;
    let hangs = first.split("//").next().is_some_and(|code| code.trim() != "[");
    let lines = rest.split('\n').map(|line| {
        let row = line.trim_start();
        (width(&line[..line.len() - row.len()]), row.trim_end())
    });
    let is_row = |text: &str| !matches!(text, "" | "]");
    let leftmost = lines.clone().filter(|(_, text)| is_row(text)).map(|(column, _)| column).min();
    let leftmost = leftmost.unwrap_or_default();
    let inset = if hangs {
        let bracket = width(source[..bytes.start].rsplit('\n').next().unwrap_or_default());
        leftmost.saturating_sub(bracket).max(1)
    } else {
        STEP
    };
    let rest = lines.map(|(at, text)| (if is_row(text) { at - leftmost + inset } else { 0 }, text));
    Some(Shape::Rows { first: first.trim_end(), rest: rest.collect(), hangs })
}
