//! A rectangle of styled chars, which can be written in any order.

use unicode_width::UnicodeWidthChar;

use super::Pen;
use crate::render::{Colors, Rgb};

/// A column and a line. What is written outside a sheet is lost.
pub(super) type Spot = (isize, isize);

/// Stands in the second column of a wide char.
const COVERED: char = '\0';

/// `None` is the terminal's own colour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub ink: Option<Rgb>,
    pub paper: Option<Rgb>,
    pub bold: bool,
}

pub(super) struct Sheet {
    width: usize,
    rows: Vec<Vec<(char, Style)>>,
}

impl Sheet {
    pub fn new(width: usize, height: usize) -> Sheet {
        Sheet { width, rows: vec![vec![(' ', Style::default()); width]; height] }
    }

    /// `text` must be printable.
    pub fn write(&mut self, (mut column, line): Spot, text: &str, style: Style) {
        for letter in text.chars() {
            self.put((column, line), letter, style);
            column += letter.width().unwrap_or(1) as isize;
        }
    }

    pub fn put(&mut self, (column, line): Spot, letter: char, style: Style) {
        let (start, width) = (column as usize, letter.width().unwrap_or(1).max(1));
        let Some(row) = self.rows.get_mut(line as usize) else { return };
        if column < 0 || start + width > self.width {
            return;
        }
        // A wide char that is partly written over goes altogether.
        let lead = (0..=start).rfind(|&at| row[at].0 != COVERED).unwrap_or(0);
        let tail = (start + width..self.width).find(|&at| row[at].0 != COVERED);
        row[lead..tail.unwrap_or(self.width)].iter_mut().for_each(|(letter, _)| *letter = ' ');
        row[start..start + width].fill((COVERED, style));
        row[start].0 = letter;
    }

    pub fn style_at(&self, (column, line): Spot) -> Style {
        let glyph = self.rows.get(line as usize).and_then(|row| row.get(column as usize));
        glyph.map(|&(_, style)| style).unwrap_or_default()
    }

    pub fn lines(self, colors: Colors) -> Vec<String> {
        let line = |row: Vec<(char, Style)>| {
            let mut pen = Pen::new(colors);
            for (letter, style) in row.into_iter().filter(|&(letter, _)| letter != COVERED) {
                if letter != ' ' {
                    pen.ink(style.ink);
                }
                pen.paper(style.paper).bold(style.bold).write(letter.encode_utf8(&mut [0; 4]));
            }
            pen.finish()
        };
        self.rows.into_iter().map(line).collect()
    }
}
