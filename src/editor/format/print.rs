//! Writes a layout as text, and notes where each token lands.

use super::layout::{Indent, Layout, STEP, Shape, Token, width};
use crate::source::Result;
use crate::source::limits::PROGRAM_SIZE;
use crate::syntax::Rule;

#[derive(Default)]
pub(super) struct Page {
    pub text: String,
    /// One for each token.
    pub places: Vec<Place>,
    line: usize,
    column: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    /// That of its line. The lines within a picture do not count, so what follows one goes on with
    /// the line on which it began.
    pub indent: usize,
    pub start: usize,
    /// The column after its first line, and after any comma that ends the line.
    pub end: usize,
}

pub(super) fn print(layout: &Layout) -> Result<Page> {
    let (mut page, mut indent) = (Page::default(), 0);
    for token in &layout.tokens {
        if token.starts_line {
            indent = match token.seam.indent {
                Indent::Margin => 0,
                Indent::From(other, steps) => page.places[other].indent + steps * STEP,
                Indent::Below(other) if layout.tokens[other].starts_line => {
                    page.places[other].indent
                }
                Indent::Below(other) => page.places[other].indent + STEP,
            };
            page.start_line(token, indent)?;
        } else {
            page.write(token.seam.glue);
        }
        page.token(&token.shape, indent)?;
    }
    Ok(page)
}

impl Page {
    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += width(text);
    }

    /// Ends the line, unless nothing has been written yet, and begins another with `text`.
    fn line(&mut self, indent: usize, text: &str) -> Result<()> {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        (self.line, self.column) = (self.line + 1, 0);
        if !text.is_empty() {
            self.write(&" ".repeat(indent));
            self.write(text);
        }
        PROGRAM_SIZE.check(self.text.len(), "this program, formatted,").map(drop)
    }

    fn start_line(&mut self, token: &Token, indent: usize) -> Result<()> {
        self.write(token.seam.line_end);
        if let Some(last) = self.places.last_mut() {
            last.end += token.seam.line_end.len();
        }
        if let Some(remark) = token.remark {
            self.write(" ");
            self.write(remark);
        }
        let closes =
            matches!(token.rule, Rule::CLOSE_PAREN | Rule::CLOSE_BRACKET | Rule::CLOSE_BRACE);
        for comment in &token.above {
            self.line(if closes { indent + STEP } else { indent }, comment)?;
        }
        self.line(0, "")?;
        self.write(&" ".repeat(indent));
        Ok(())
    }

    fn token(&mut self, shape: &Shape, indent: usize) -> Result<()> {
        const QUOTES: &str = "\"\"\"";
        let start = self.column;
        self.write(match shape {
            Shape::Plain(first) | Shape::Rows { first, .. } => first,
            Shape::Picture(_) => QUOTES,
        });
        // Rows are never broken, however long a comment makes them.
        let end = if let Shape::Rows { .. } = shape { start + 1 } else { self.column };
        self.places.push(Place { line: self.line, indent, start, end });
        match shape {
            Shape::Plain(text) => {
                if let Some((_, last)) = text.rsplit_once('\n') {
                    (self.line, self.column) = (self.line + 1, width(last));
                }
                Ok(())
            }
            Shape::Picture(rows) => {
                rows.iter().chain([&QUOTES]).try_for_each(|row| self.line(indent + STEP, row))
            }
            Shape::Rows { rest, hangs, .. } => {
                let margin = if *hangs { start } else { indent };
                rest.iter().try_for_each(|(inset, row)| self.line(margin + inset, row))
            }
        }
    }
}
