//! `grid[int]`: rows of digits, or of numbers between separators.

use super::ints;
use super::{Read, Reading};
use crate::formats::integers::{OPENING, separates};
use crate::formats::scan::{Part, describe, margin, quote};
use crate::ir::CellType;
use crate::source::{Diagnostic, Result};
use crate::world::{Grid, Point};

const CLOSING: [char; 3] = [']', ')', '}'];
/// What people write for a cell with no number.
const BLANKS: [char; 7] = ['.', '_', '-', '?', '*', 'x', '·'];

impl<'a> Reading<'a> {
    pub(super) fn int_grid(&self) -> Read {
        let whole = self.block(false)?;
        // Excel names its separator in a first line such as `sep=;`.
        let (first, below) = (whole.first_line(), whole.from(whole.first_line().end() + 1));
        let named = first.part(first.text.trim_matches('"')).after("sep=");
        let named = named.filter(|separator| separator.text.len() == 1 && !below.is_blank());
        let block = if named.is_some() { below } else { whole };
        // Lines of separators below the table are only padding.
        let filled = block.part(block.text.trim_end_matches(separates));
        let block = block.until(block.line_at(filled.end()).end());
        let rows = block.lines().map(Part::trim);
        // In a list of lists, it is the brackets that end the rows.
        let mut letters = block.text.chars().filter(|letter| !letter.is_whitespace());
        let is_nested = (0..2).all(|_| letters.next().is_some_and(|c| OPENING.contains(&c)));
        if !is_nested {
            self.check_commas(block, named.is_some_and(|separator| separator.text != ","))?;
            self.check_delimited_cells(block)?;
        }
        let grid = match rows.clone().any(|row| row.text.contains(separates)) {
            true => self.numbers(block, is_nested)?,
            false => self.digits(rows)?,
        };
        Ok((grid.into(), whole.end()))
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

    fn numbers(&self, block: Part<'a>, is_nested: bool) -> Result<Grid> {
        let ends_row =
            move |letter| if is_nested { CLOSING.contains(&letter) } else { letter == '\n' };
        let rows = block.text.split(ends_row).map(move |row| block.part(row));
        let rows = rows
            .filter(|row| row.is_blank() && !is_nested || !row.text.chars().all(separates))
            .map(|row| row.part(row.text.trim_matches(separates)));
        let words = |row: Part<'a>| row.words(separates);
        self.check_digits_are_not_grouped(block)?;
        // A title or a slip explains more than the width that it leads to.
        let first_slip = || rows.clone().flat_map(words).find_map(|word| self.number(word).err());
        let size = self.even_size(rows.clone(), |row| words(row).count());
        let (width, height) = size.map_err(|ragged| first_slip().unwrap_or(ragged))?;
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
        self.check_cell_before(word)?;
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

    /// In `1,000;2` and `1,5 2,5`, a comma may be part of a number, since something else parts the
    /// cells. Spaces do not count where they only group the cells, as in `1,2,3 4,5,6`.
    fn check_commas(&self, block: Part, has_other_separator: bool) -> Result<()> {
        let may_mix = |row: &Part| has_other_separator || row.text.contains([';', '\t', ' ']);
        for row in block.lines().filter(|row| row.text.contains(',')).filter(may_mix) {
            let pairs = row.words(separates).zip(row.words(separates).skip(1));
            let gaps =
                pairs.map(|(a, b)| (row.from(a.end()).until(b.start).text, a.start..b.end()));
            let mut commas = gaps.clone().filter(|(gap, _)| *gap == ",");
            let Some((_, place)) = commas.next() else { continue };
            let mut others = gaps.filter(|(gap, _)| gap.trim_matches([';', '\t', ' ']).is_empty());
            if has_other_separator
                || others.clone().count() >= commas.count().max(1)
                || others.any(|(gap, _)| gap.contains([';', '\t']))
            {
                let found = quote(&self.source.text[place.clone()]);
                let message = format!("{found} may be one number or two");
                return Err(self.error(message, place, "a comma among other separators").with_help(
                    "write whole numbers without commas in them, and use one separator throughout",
                ));
            }
        }
        Ok(())
    }

    /// Finds what would shift the rest of a spreadsheet's row: an empty cell, or `5 000`.
    /// Separators to the right of the table and below it are only padding.
    fn check_delimited_cells(&self, block: Part) -> Result<()> {
        let has = |byte| memchr::memchr(byte, block.text.as_bytes()).is_some();
        let within_rows = |letter| block.lines().any(|row| row.text.trim().contains(letter));
        let only_indent = |byte| byte == b'\t' && !within_rows('\t') && within_rows(' ');
        let used = b",;\t".iter().copied().find(|&byte| has(byte) && !only_indent(byte));
        let Some(delimiter) = used.map(char::from) else { return Ok(()) };
        let indent = margin(block.lines(), &[' ', '\t']).len();
        let table = block.part(block.text.trim_end_matches(separates));
        let rows = block.lines().filter(|row| row.start < table.end() && !row.is_blank());
        let rows = rows.map(|row| row.from(row.start + indent));
        let filled = |row: Part| row.text.trim_end_matches(separates).split(delimiter).count();
        let width = rows.clone().map(filled).max().unwrap_or(0);
        // A first row of only tabs has been skipped as an empty line.
        let before = Part::whole(&self.source.text[..block.start]);
        let tabs = block.first_line().text.matches('\t').count();
        let is_row = |line: &Part| width > 1 && tabs > 0 && line.text == "\t".repeat(tabs);
        if let Some(row) = before.lines().next_back().filter(|row| is_row(row) && before.is_blank())
        {
            return Err(self.empty_cell(row.start));
        }
        for row in rows {
            for cell in row.text.split(delimiter).take(width).map(|cell| row.part(cell)) {
                if cell.is_blank() {
                    let is_last = cell.end() == row.end();
                    return Err(self.empty_cell(if is_last { cell.start - 1 } else { cell.end() }));
                } else if width > 1 && has_thousands(cell.text.trim()) {
                    let message =
                        format!("{} may be one number or several", quote(cell.text.trim()));
                    let help = "take the spaces out, or use one separator throughout";
                    return Err(self
                        .error(message, cell.bytes(), "digits in groups")
                        .with_help(help));
                }
            }
        }
        Ok(())
    }

    /// `016 400 000` may be three cells or nine. It is taken for three unless it looks like a Sudoku:
    /// with zeros in front, or with as many digits as rows, and either none twice in a row or each
    /// once in most rows. Tabs part cells more clearly, so with them only a 9 by 9 Sudoku is in doubt.
    fn check_digits_are_not_grouped(&self, block: Part<'a>) -> Result<()> {
        let groups = |row: Part<'a>| row.words(char::is_whitespace);
        let sizes = |row| groups(row).map(|group| group.text.len());
        let (first, rows) = (block.first_line(), block.lines().filter(|row| !row.is_blank()));
        let digits: usize = sizes(first).sum();
        let is_padded = |group: Part| group.text.len() > 2 && group.text.starts_with('0');
        let has_no_twins = |row: Part| ('1'..='9').all(|digit| row.text.matches(digit).count() < 2);
        let is_complete =
            |row: &Part| ('1'..='9').take(digits).all(|digit| row.text.contains(digit));
        let looks_like_sudoku = || {
            let is_square = digits <= 9 && rows.clone().count() == digits;
            let is_solved = is_square && 2 * rows.clone().filter(is_complete).count() > digits;
            let is_legal = is_square && rows.clone().all(has_no_twins);
            let has_padding = rows.clone().flat_map(groups).any(is_padded);
            match first.text.trim().contains('\t') {
                true => digits == 9 && (is_solved || is_legal && has_padding),
                false => is_solved || is_legal || has_padding,
            }
        };
        let is_like_first = |row: Part<'a>| {
            sizes(row).eq(sizes(first)) && groups(row).all(|group| ints::is_digits(group.text))
        };
        let is_ambiguous = sizes(first).all(|size| size > 1)
            && rows.clone().all(is_like_first)
            && looks_like_sudoku();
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

fn has_thousands(cell: &str) -> bool {
    cell.split_once(' ').is_some_and(|(first, rest)| {
        first.trim_start_matches('-').len() <= 3
            && rest.split(' ').all(|group| group.len() == 3 && ints::is_digits(group))
    })
}
