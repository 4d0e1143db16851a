//! A line of styled terminal text.

use std::fmt::Write;

use crate::render::{Colors, Rgb};

/// Writes an escape code only where the style changes.
pub(crate) struct Pen {
    colors: Colors,
    line: String,
    ink: Option<Rgb>,
    paper: Option<Rgb>,
    bold: bool,
}

impl Pen {
    pub fn new(colors: Colors) -> Pen {
        Pen { colors, line: String::new(), ink: None, paper: None, bold: false }
    }

    /// `None` is the terminal's own colour, here and for [`Pen::paper`].
    pub fn ink(&mut self, ink: impl Into<Option<Rgb>>) -> &mut Pen {
        let ink = ink.into();
        if std::mem::replace(&mut self.ink, ink) != ink {
            self.select(38, ink);
        }
        self
    }

    pub fn paper(&mut self, paper: impl Into<Option<Rgb>>) -> &mut Pen {
        let paper = paper.into();
        if std::mem::replace(&mut self.paper, paper) != paper {
            self.select(48, paper);
        }
        self
    }

    pub fn bold(&mut self, bold: bool) -> &mut Pen {
        if std::mem::replace(&mut self.bold, bold) != bold && self.colors != Colors::Plain {
            self.line.push_str(if bold { "\x1b[1m" } else { "\x1b[22m" });
        }
        self
    }

    pub fn write(&mut self, text: &str) -> &mut Pen {
        self.line.push_str(text);
        self
    }

    pub fn spaces(&mut self, count: usize) -> &mut Pen {
        self.line.extend(std::iter::repeat_n(' ', count));
        self
    }

    /// The line, which leaves the terminal's style as it found it.
    pub fn finish(mut self) -> String {
        if self.colors == Colors::Plain {
            self.line.truncate(self.line.trim_end_matches(' ').len());
        } else if self.ink.is_some() || self.paper.is_some() || self.bold {
            self.line.push_str("\x1b[0m");
        }
        self.line
    }

    fn select(&mut self, layer: u8, color: Option<Rgb>) {
        // Writing to a string cannot fail.
        let _ = match (self.colors, color) {
            (Colors::Plain, _) => Ok(()),
            (_, None) => write!(self.line, "\x1b[{}m", layer + 1),
            (Colors::Indexed, Some(color)) => {
                write!(self.line, "\x1b[{layer};5;{}m", color.terminal_index())
            }
            (Colors::True, Some(Rgb([red, green, blue]))) => {
                write!(self.line, "\x1b[{layer};2;{red};{green};{blue}m")
            }
        };
    }
}
