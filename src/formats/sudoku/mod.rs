//! Sudoku files. [`line`] tells cells from all else, and here the rows are gathered into puzzles.

mod line;

use self::line::{Line, MOST_CELLS, is_blank};
use super::document::Document;
use super::scan::{Part, quote};
use crate::ir::CellType;
use crate::source::limits::LEVELS;
use crate::source::{Diagnostic, Result, plural};
use crate::world::{Grid, Text};

const SIZES: [usize; 5] = [4, 6, 9, 16, 25];
const SHAPE: &str = "a Sudoku is 81 cells on a line or 9 rows of 9, with `.` or `0` for a blank";

struct Row<'a> {
    line: Part<'a>,
    cells: Vec<Part<'a>>,
    follows_a_gap: bool,
}

struct Puzzles<'a> {
    file: Document<'a>,
    grids: Vec<Grid>,
    /// Those that are in no puzzle yet.
    rows: Vec<Row<'a>>,
}

pub(crate) fn read_sudoku(text: &Text) -> Result<Vec<Grid>> {
    let mut puzzles = Puzzles { file: Document(text), grids: vec![], rows: vec![] };
    let (mut follows_a_gap, mut is_skipping) = (true, false);
    for line in puzzles.file.whole().lines() {
        // An `.sdk` file may go on with sections for a game in progress.
        if let Some(section) = section(line.text) {
            is_skipping = ["state", "pencilmarks", "colours", "colors"].contains(&&*section);
        }
        match if is_skipping { Line::Title } else { line::read(line) } {
            Line::Ignored => {}
            Line::Empty => follows_a_gap = true,
            Line::Title => {
                puzzles.finish(Some(line))?;
                follows_a_gap = true;
            }
            Line::Cells(cells) => {
                puzzles.add(Row { line, cells, follows_a_gap })?;
                follows_a_gap = false;
            }
        }
    }
    puzzles.finish(None)?;
    if puzzles.grids.is_empty() {
        let error = Diagnostic::for_no_puzzle("there is no Sudoku in the input").with_help(SHAPE);
        let first = puzzles.file.whole().trim().first_line();
        return Err(match first.is_blank() {
            true => error,
            false => puzzles.file.blame(error, first.bytes(), "not cells"),
        });
    }
    Ok(puzzles.grids)
}

/// The `puzzle` of `[Puzzle]`.
fn section(line: &str) -> Option<String> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    name.chars().all(char::is_alphabetic).then(|| name.to_lowercase())
}

impl Row<'_> {
    /// Empty fields at its end may be cells, or lie to the right of the table.
    fn fits(&self, count: usize) -> bool {
        self.cells.get(count..).is_some_and(|rest| rest.iter().all(|cell| cell.text.is_empty()))
    }

    fn is_void(&self) -> bool {
        self.fits(0)
    }

    /// The size of the puzzle, if this is all of one. Sixteen cells may also be a row.
    fn whole_size(&self) -> Option<usize> {
        let is_whole = |size: &usize| self.fits(size * size) && self.cells.len() <= size * size + 1;
        SIZES.into_iter().find(is_whole).filter(|_| !self.is_void())
    }

    /// Whether it could be part of a puzzle of 4 by 4.
    fn is_small(&self) -> bool {
        let is_small = |it: char| is_blank(it) || ('1'..='4').contains(&it);
        self.cells
            .iter()
            .all(|cell| cell.text.chars().count() <= 1 && cell.text.chars().all(is_small))
    }

    /// As in `12.` above a puzzle.
    fn is_a_number(&self) -> bool {
        self.cells.len() < SIZES[0]
            && self.line.text.trim_start().starts_with(|it: char| it.is_ascii_digit())
    }
}

impl<'a> Puzzles<'a> {
    fn add(&mut self, row: Row<'a>) -> Result<()> {
        if matches!(&self.rows[..], [only] if only.is_a_number()) && !row.is_a_number() {
            self.rows.clear();
        }
        if let Some(size) = row.whole_size().filter(|&size| size > 4) {
            self.finish(None)?;
            return self.push(size, &row.cells[..size * size]);
        }
        self.rows.push(row);
        // The longest puzzle has ended by now, so the rows need not pile up.
        if self.rows.len() > 2 * SIZES[4] { self.take_one(None) } else { Ok(()) }
    }

    /// Makes puzzles of all the rows so far. `title` is the line that ends them, if one does.
    fn finish(&mut self, title: Option<Part>) -> Result<()> {
        while !self.rows.is_empty() {
            self.take_one(title)?;
        }
        Ok(())
    }

    fn take_one(&mut self, title: Option<Part>) -> Result<()> {
        let rows = std::mem::take(&mut self.rows);
        let used = if self.is_filler(&rows) {
            1
        } else if is_small_puzzle(&rows) {
            self.push(4, &rows[0].cells[..16]).map(|()| 1)?
        } else {
            let size = self.check_shape(&rows, title)?;
            let cells = rows[..size].iter().flat_map(|row| &row.cells[..size]);
            self.push(size, &cells.copied().collect::<Vec<_>>()).map(|()| size)?
        };
        self.rows = rows;
        self.rows.drain(..used);
        Ok(())
    }

    /// Whether the first of `rows` only numbers a puzzle, or is an empty line of a spreadsheet.
    fn is_filler(&self, rows: &[Row]) -> bool {
        let block = &rows[..1 + rows[1..].iter().take_while(|row| !row.follows_a_gap).count()];
        if !rows[0].is_void() {
            return rows[0].is_a_number() && rows.get(1).is_some_and(|next| !next.is_a_number());
        }
        let is_ragged = |size| block.len() > size && !block.len().is_multiple_of(size);
        match block.iter().all(Row::is_void) {
            true => !self.grids.is_empty() || rows.len() < SIZES[0],
            false => !block[block.len() - 1].is_void() && likely_size(block).is_some_and(is_ragged),
        }
    }

    /// Gives the size of the puzzle that `rows` begin with, if no row or cell of it is missing.
    fn check_shape(&self, rows: &[Row], title: Option<Part>) -> Result<usize> {
        let Some(size) = likely_size(rows) else {
            let is_long = rows[0].cells.len() > 40;
            let wanted = if is_long { "81 cells on this line" } else { "9 cells in this row" };
            return Err(self.wrong_count(&rows[0], wanted));
        };
        let own = &rows[..own_rows(rows, size)];
        if let Some(row) = own.iter().find(|row| !row.fits(size)) {
            return Err(self.wrong_count(row, &format!("{size} cells in this row")));
        }
        let (count, first, last) = (own.len(), &own[0], &own[own.len() - 1]);
        let error = match title.filter(|title| title.start == last.line.end() + 1) {
            _ if count == size => return Ok(size),
            _ if !first.follows_a_gap && count < size / 2 && !self.grids.is_empty() => {
                let message = format!("puzzle {} has more than {size} rows", self.grids.len());
                self.file.error(message, first.line.bytes(), "one too many")
            }
            Some(title) => {
                self.file.expected(&format!("row {} of {size}", count + 1), title, "not cells")
            }
            None => {
                let (number, found) = (self.grids.len() + 1, plural(count, "row"));
                let message =
                    format!("puzzle {number} has {found} of {size} cells, but needs {size}");
                self.file.error(message, last.line.bytes(), "its last row")
            }
        };
        Err(error.with_help(SHAPE))
    }

    fn wrong_count(&self, row: &Row, wanted: &str) -> Diagnostic {
        let found = match row.cells.len() {
            MOST_CELLS => "thousands".to_owned(),
            count => count.to_string(),
        };
        let message = format!("expected {wanted}, found {found}");
        self.file.error(message, row.line.bytes(), &format!("{found} here")).with_help(SHAPE)
    }

    fn push(&mut self, size: usize, cells: &[Part]) -> Result<()> {
        LEVELS.check(self.grids.len() + 1, "this collection")?;
        let has = |text: &str| cells.iter().any(|cell| cell.text == text);
        // Hexadecimal puzzles count from 0, and so need another blank.
        let is_hex = size == 16 && has("0") && [".", "_", "*", ""].into_iter().any(has);
        let read = |cell: &Part| {
            value(cell.text, size, is_hex).ok_or_else(|| {
                let message =
                    format!("{} is no cell of a {size} x {size} Sudoku", quote(cell.text));
                let help = format!(
                    "a cell is a number from 1 to {size}, or `.`, `0`, `_` or `*` for a blank"
                );
                self.file.error(message, cell.bytes(), "not a cell").with_help(help)
            })
        };
        let bytes = cells.iter().map(read).collect::<Result<_>>()?;
        self.grids.push(Grid::from_bytes(CellType::Char, size, size, bytes));
        Ok(())
    }
}

/// The size that most of the first rows have.
fn likely_size(rows: &[Row]) -> Option<usize> {
    let votes = |size: usize| {
        let (near, is_exact) = (rows.iter().take(size), |row: &&Row| row.cells.len() == size);
        let fits = |row: &&Row| is_exact(row) || (row.fits(size) && !row.is_void());
        (near.clone().filter(fits).count(), near.filter(is_exact).count())
    };
    SIZES.into_iter().max_by_key(|&size| votes(size)).filter(|&size| votes(size).0 > 0)
}

/// How many of `rows` belong to the first puzzle. An empty line within a band of boxes ends it early,
/// unless there is another where it should end.
fn own_rows(rows: &[Row], size: usize) -> usize {
    let most = rows.len().min(size);
    let is_within_a_band = |count: usize| !count.is_multiple_of(size.isqrt()) && 2 * count != size;
    match rows.get(size).is_none_or(|next| next.follows_a_gap) {
        true => most,
        false => {
            (1..most).find(|&it| rows[it].follows_a_gap && is_within_a_band(it)).unwrap_or(most)
        }
    }
}

/// Whether the first row is a whole puzzle of 4 by 4, and not a row of one of 16 by 16. Sixteen lines
/// of only blanks are the large one.
fn is_small_puzzle(rows: &[Row]) -> bool {
    let mut cells = rows.iter().flat_map(|row| &row.cells);
    rows[0].whole_size() == Some(4)
        && rows.iter().take(16).all(Row::is_small)
        && !(rows.len() == 16 && cells.all(|cell| cell.text.chars().all(is_blank)))
}

/// The char for a cell: `.`, a digit, or a capital from `A` for 10.
fn value(cell: &str, size: usize, is_hex: bool) -> Option<u8> {
    let number = match *cell.as_bytes() {
        [b'0'] if is_hex => return Some(b'0'),
        _ if cell.chars().all(is_blank) => return Some(b'.'),
        [b'-'] => return Some(b'.'),
        [b'x' | b'X'] if size < 25 => return Some(b'.'),
        [letter] if letter.is_ascii_alphabetic() => {
            let capital = letter.to_ascii_uppercase();
            return (size > 9 && usize::from(capital - b'A') < size).then_some(capital);
        }
        _ => cell.parse().ok().filter(|&number| number as usize <= size)?,
    };
    char::from_digit(number, 36).map(|digit| digit.to_ascii_uppercase() as u8)
}
