//! `grid` and `grid of`, and what all grids share: where their rows are, and how wide.

use std::ops::Range;
use std::rc::Rc;

use super::texts::is_emoji_style;
use super::{Read, Reading};
use crate::formats::scan::{Part, describe, margin, takes_room};
use crate::ir::CellType;
use crate::source::{Diagnostic, Result, plural};
use crate::world::{Grid, Origin, Point};

impl<'a> Reading<'a> {
    pub(super) fn char_grid(&self) -> Read {
        let has_spaces = has_spaces(self.alphabet);
        let block = self.block(has_spaces)?;
        // Where a space is no cell, those around a row can only be layout.
        let margin = if has_spaces { 0 } else { margin(block.lines(), &[' ', '\t']).len() };
        let rows = block.lines().map(|row| match has_spaces {
            _ if row.is_blank() && row.text.contains(|c| c != ' ') => row.part(&row.text[..0]),
            true => row,
            false => row.trim_end().from(row.start + margin),
        });
        let is_plain: [bool; 256] = std::array::from_fn(|byte| {
            byte < 0x80 && self.check_cell(byte as u8 as char, 0..0).is_ok()
        });
        for row in rows.clone().filter(|row| !row.text.bytes().all(|b| is_plain[usize::from(b)])) {
            cells(row).try_for_each(|(letter, place)| self.check_cell(letter, place))?;
        }
        let size = match has_spaces {
            true => (rows.clone().map(width).max().unwrap_or(0), rows.clone().count()),
            false => self.even_size(rows.clone(), width)?,
        };
        let area = Grid::checked_area(size.0, size.1)?;
        let grid = if block.text.is_ascii() {
            let mut bytes = vec![b' '; area];
            for (cells, row) in bytes.chunks_mut(size.0.max(1)).zip(rows.clone()) {
                cells[..row.text.len()].copy_from_slice(row.text.as_bytes());
            }
            Grid::from_bytes(CellType::Char, size.0, size.1, bytes)
        } else {
            let mut grid = Grid::filled(CellType::Char, size.0, size.1, ' ' as i64)?;
            for (y, row) in (0..).zip(rows.clone()) {
                (0..).zip(cells(row)).for_each(|(x, (c, _))| grid.set(Point::new(x, y), c as i64));
            }
            grid
        };
        Ok((self.with_origin(grid, rows, false).into(), block.end()))
    }

    /// The lines of a grid, from its first row to its last.
    pub(super) fn block(&self, has_spaces: bool) -> Result<Part<'a>> {
        let mut lines = self.rest.lines();
        let mut last = lines.next().ok_or_else(|| self.missing("a grid"))?;
        for line in lines {
            let is_next = line.start == last.end() + 1;
            if !line.is_blank() || has_spaces && is_next && is_row_of_spaces(line, last) {
                last = line;
            } else if !self.is_last {
                break;
            }
        }
        Ok(self.rest.until(last.end()))
    }

    fn check_cell(&self, letter: char, place: Range<usize>) -> Result<()> {
        let is_emoji_part = matches!(letter, '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}');
        match self.alphabet {
            Some(alphabet) if alphabet.contains(letter) => Ok(()),
            _ if letter == '\t' => Err(self
                .error(format!("a row of `{}` holds a tab", self.name), place, "how wide is this?")
                .with_help("write one char for each cell, with spaces in place of tabs")),
            Some(alphabet) if letter == ' ' => Err(self
                .not_in_alphabet(letter, place, alphabet)
                .with_help("write one char for each cell, with nothing between them")),
            Some(alphabet) => Err(self.not_in_alphabet(letter, place, alphabet)),
            None if is_emoji_part || !takes_room(letter) => {
                let message = format!("{} is only part of a symbol", describe(letter));
                Err(self
                    .error(message, place, "not a cell by itself")
                    .with_help("a cell holds one char: use a symbol that is not made of several"))
            }
            None => Ok(()),
        }
    }

    /// The width and height of rows that must all be as wide.
    pub(super) fn even_size(
        &self,
        rows: impl Iterator<Item = Part<'a>> + Clone,
        width: impl Fn(Part<'a>) -> usize,
    ) -> Result<(usize, usize)> {
        // A majority vote, so that the odd row is blamed even if it is the first.
        let (mut usual, mut lead) = (0, 0);
        for width in rows.clone().map(&width).filter(|&width| width > 0) {
            usual = if lead == 0 { width } else { usual };
            lead += if width == usual { 1 } else { -1 };
        }
        let usual = if lead > 0 { usual } else { rows.clone().next().map_or(0, &width) };
        match rows.clone().enumerate().find(|&(_, row)| width(row) != usual) {
            Some((index, row)) => Err(self.ragged(index, row, width(row), usual)),
            None => Ok((usual, rows.count())),
        }
    }

    #[cold]
    fn ragged(&self, index: usize, row: Part, width: usize, usual: usize) -> Diagnostic {
        let (number, name, cells) = (index + 1, self.name, plural(width, "cell"));
        let message = format!("row {number} of `{name}` has {cells}, expected {usual}");
        let label = match width {
            0 => "an empty line inside the grid",
            _ if width < usual => "too short",
            _ => "too long",
        };
        self.error(message, row.bytes(), label).with_help("every row must be as wide as the others")
    }

    pub(super) fn with_origin(
        &self,
        mut grid: Grid,
        rows: impl Iterator<Item = Part<'a>>,
        separated: bool,
    ) -> Grid {
        let rows = rows.map(|row| row.start as u32).collect();
        grid.origin = Some(Rc::new(Origin { file: self.file, rows: Ok(rows), separated }));
        grid
    }
}

pub(super) fn has_spaces(alphabet: Option<&str>) -> bool {
    alphabet.is_none_or(|alphabet| alphabet.contains(' '))
}

/// A line of spaces is a row, and no empty line, if it is as wide as the row next to it.
fn is_row_of_spaces(line: Part, next_to: Part) -> bool {
    is_spaces(line) && line.text.len() == width(next_to)
}

fn is_spaces(line: Part) -> bool {
    !line.text.is_empty() && line.text.bytes().all(|byte| byte == b' ')
}

/// The byte at which a grid starts, given the `blank` lines that come first and the `rest`.
pub(super) fn first_row(blank: Part, rest: Part, is_last: bool) -> usize {
    let (below, lines) = (rest.first_line(), blank.lines());
    let mut spaces = lines.clone().skip_while(|&line| !is_spaces(line));
    // Spaces alone are a picture too, unless that leaves text unread or they seem a stray line.
    let alone = spaces.next().filter(|&first| {
        let is_apart = blank.text.ends_with("\n\n") && !is_last;
        let is_tall = spaces.next().is_some_and(|second| is_row_of_spaces(second, first));
        rest.text.is_empty() || is_apart && (is_tall || !rest.trim().lines().any(Part::is_blank))
    });
    let above = lines.rev().take_while(|&line| is_row_of_spaces(line, below)).last();
    alone.or(above).unwrap_or(rest).start
}

fn cells(row: Part) -> impl Iterator<Item = (char, Range<usize>)> {
    row.chars().filter(|&(letter, _)| !is_emoji_style(letter))
}

fn width(row: Part) -> usize {
    if row.text.is_ascii() { row.text.len() } else { cells(row).count() }
}
