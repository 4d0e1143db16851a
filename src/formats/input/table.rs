//! `grid[int]`: rows of digits, or of numbers between separators.

use super::ints::{self, separates};
use super::{Read, Reading};
use crate::formats::scan::{Part, describe, margin, quote};
use crate::ir::CellType;
use crate::source::{Diagnostic, Result};
use crate::world::{Grid, Point};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
/// What people write for a cell with no number.
const BLANKS: [char; 7] = ['.', '_', '-', '?', '*', 'x', '·'];

impl<'a> Reading<'a> {
    pub(super) fn int_grid(&self) -> Read {
        let block = self.block(false)?;
        let rows = block.lines().map(Part::trim);
        self.check_cells_are_filled(block)?;
        let grid = match rows.clone().any(|row| row.text.contains(separates)) {
            true => self.numbers(block)?,
            false => self.digits(rows)?,
        };
        Ok((grid.into(), block.end()))
    }

    fn digits(&self, rows: impl Iterator<Item = Part<'a>> + Clone) -> Result<Grid> {
        if let Some(error) = rows.clone().find_map(|row| self.first_non_digit(row)) {
            return Err(error);
        }
        let (width, height) = self.even_size(rows.clone(), |row| row.text.len())?;
        let mut bytes = Vec::with_capacity(Grid::checked_area(width, height)?);
        rows.clone().for_each(|row| bytes.extend(row.text.bytes().map(|digit| digit - b'0')));
        Ok(self.with_origin(Grid::from_bytes(CellType::Int, width, height, bytes), rows, false))
    }

    fn numbers(&self, block: Part<'a>) -> Result<Grid> {
        // In a list of lists, it is the brackets that end the rows.
        let mut letters = block.text.chars().filter(|letter| !letter.is_whitespace());
        let is_nested = (0..2).all(|_| letters.next().is_some_and(|c| OPENING.contains(&c)));
        let ends_row =
            move |letter| if is_nested { CLOSING.contains(&letter) } else { letter == '\n' };
        let rows = block.text.split(ends_row).map(move |row| block.part(row));
        let rows = rows
            .filter(|row| row.is_blank() && !is_nested || !row.text.chars().all(separates))
            .map(|row| row.part(row.text.trim_matches(separates)));
        let words = |row: Part<'a>| row.words(separates);
        self.check_digits_are_not_grouped(block)?;
        let (width, height) =
            self.even_size(rows.clone(), |row| words(row).count()).map_err(|ragged| {
                // A title or a slip explains more than the width that it leads to.
                rows.clone()
                    .flat_map(words)
                    .find_map(|word| self.number(word).err())
                    .unwrap_or(ragged)
            })?;
        let mut grid = Grid::filled(CellType::Int, width, height, 0)?;
        for (y, row) in (0..).zip(rows.clone()) {
            for (x, word) in (0..).zip(words(row)) {
                let cell = Grid::check_cell(CellType::Int, self.number(word)?);
                let cell = cell.map_err(|error| error.at(self.span(word.bytes())))?;
                grid.set(Point::new(x, y), cell);
            }
        }
        Ok(self.with_origin(grid, rows, true))
    }

    fn number(&self, word: Part) -> Result<i64> {
        self.any_int(word).map_err(|error| {
            let is_digits_and_blanks = word.text.split(BLANKS).all(ints::is_digits);
            self.first_non_digit(word).filter(|_| is_digits_and_blanks).unwrap_or(error)
        })
    }

    fn first_non_digit(&self, part: Part) -> Option<Diagnostic> {
        let (letter, place) = part.chars().find(|(letter, _)| !letter.is_ascii_digit())?;
        let message = format!("expected a digit in `{}`, found {}", self.name, describe(letter));
        let help = "a cell holds a whole number: write `0` for a blank";
        let error = self.error(message, place.clone(), "not a digit");
        let error = error.with_any_help(BLANKS.contains(&letter).then_some(help));
        Some(self.suspect_title(error, place.start))
    }

    /// A spreadsheet writes nothing for an empty cell, so skipping it would shift the rest of its
    /// row. One separator at the end of a row is only a habit.
    fn check_cells_are_filled(&self, block: Part) -> Result<()> {
        let has = |byte| memchr::memchr(byte, block.text.as_bytes()).is_some();
        let within_rows = |letter| block.lines().any(|row| row.text.trim().contains(letter));
        let only_indent = |byte| byte == b'\t' && !within_rows('\t') && within_rows(' ');
        let used = b",;\t".iter().copied().find(|&byte| has(byte) && !only_indent(byte));
        let Some(delimiter) = used.map(char::from) else { return Ok(()) };
        let indent = margin(block.lines(), &[' ', '\t']).len();
        let rows = block.lines().map(|row| row.trim_end().from(row.start + indent));
        let mut cells = rows.flat_map(|row| row.text.split_terminator(delimiter));
        match cells.find(|cell| cell.trim_start().is_empty()) {
            Some(empty) => Err(self.empty_cell(block.part(empty).end())),
            None => Ok(()),
        }
    }

    /// `016 400 000` may be three cells or nine. It is taken for three unless it looks like a Sudoku:
    /// with zeros in front, or with as many digits as rows and none higher than that.
    fn check_digits_are_not_grouped(&self, block: Part<'a>) -> Result<()> {
        let groups = |row: Part<'a>| row.words(|letter| letter == ' ');
        let sizes = |row| groups(row).map(|group| group.text.len());
        let (first, rows) = (block.first_line(), block.lines().filter(|row| !row.is_blank()));
        let digits: usize = sizes(first).sum();
        let is_padded = |group: Part| group.text.len() > 2 && group.text.starts_with('0');
        let is_square = || {
            let mut values = block.text.chars().filter_map(|letter| letter.to_digit(10));
            rows.clone().count() == digits && values.all(|value| value as usize <= digits)
        };
        let is_like_first = |row: Part<'a>| {
            sizes(row).eq(sizes(first)) && groups(row).all(|group| ints::is_digits(group.text))
        };
        let is_ambiguous = sizes(first).all(|size| size > 1)
            && rows.clone().all(is_like_first)
            && (is_square() || rows.clone().flat_map(groups).any(is_padded));
        if !is_ambiguous {
            return Ok(());
        }
        let (first, numbers) = (first.trim(), groups(first).count());
        let message = format!("{} may be {digits} digits or {numbers} numbers", quote(first.text));
        Err(self.error(message, first.bytes(), &format!("how wide is `{}`?", self.name)).with_help(
            "for a digit a cell, take the spaces out; for numbers, put commas between them",
        ))
    }
}
