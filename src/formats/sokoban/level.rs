//! One level: its run lengths expanded, its chars made the usual ones, and its pieces counted.

use std::ops::Range;
use std::rc::Rc;

use crate::formats::document::Document;
use crate::formats::scan::{Part, describe, quote};
use crate::ir::CellType;
use crate::source::limits::{GRID_CELLS, LEVELS, NESTING};
use crate::source::{Code, Diagnostic, Result, plural};
use crate::world::{Grid, Origin};

const CELLS: &str = "a level is drawn with `#@+$*.` and spaces";

/// The usual char for a cell, however it is spelled.
pub(super) fn cell(letter: char) -> Option<u8> {
    match letter {
        '#' | '@' | '+' | '$' | '*' | '.' | ' ' => Some(letter as u8),
        '-' | '_' => Some(b' '),
        'p' => Some(b'@'),
        'P' => Some(b'+'),
        'b' => Some(b'$'),
        'B' => Some(b'*'),
        _ => None,
    }
}

pub(super) fn is_player(letter: char) -> bool {
    matches!(cell(letter), Some(b'@' | b'+'))
}

pub(super) fn is_notation(letter: char) -> bool {
    matches!(letter, '0'..='9' | '(' | ')' | '|')
}

pub(super) struct Levels<'a> {
    file: Document<'a>,
    pub grids: Vec<Grid>,
    /// In all the grids, which share one limit, since a few bytes can spell a large one.
    cells: usize,
    /// Room for the cells of the level in hand.
    spare: Vec<u8>,
}

impl<'a> Levels<'a> {
    pub fn new(file: Document<'a>) -> Self {
        Levels { file, grids: vec![], cells: 0, spare: vec![] }
    }

    /// `place` stands for the whole level in errors. Only going over a limit is an error at once.
    pub fn add(&mut self, lines: &[Part], place: Range<usize>) -> Result<()> {
        let is_coded =
            lines.iter().any(|line| line.text.bytes().any(|byte| is_notation(byte.into())));
        let (mut cells, mut ends, mut fault) = (std::mem::take(&mut self.spare), vec![], None);
        cells.clear();
        for &line in lines {
            let start = cells.len();
            match self.expand(line, &mut cells) {
                Err(error) if error.kind() == Code::Limit => return Err(error),
                Err(error) => fault = fault.or(Some(error)),
                Ok(()) => {}
            }
            if !cells[start..].ends_with(b"|") {
                cells.push(b'|');
            }
            ends.extend((is_coded && lines.len() > 1).then(|| cells.len() - 1));
        }
        cells.pop();
        let rows = cells.split(|&cell| cell == b'|').map(<[u8]>::trim_ascii_end);

        let (width, height) = rows.clone().fold((1, 0), |(w, h), row| (row.len().max(w), h + 1));
        let blame = |error| self.file.blame(error, place.clone(), "this level");
        let area = Grid::checked_area(width, height).map_err(blame)?;
        self.cells = GRID_CELLS.check(self.cells + area, "this collection").map_err(blame)?;
        LEVELS.check(self.grids.len() + 1, "this collection")?;

        let mut padded = vec![b' '; area];
        for (padded, row) in padded.chunks_mut(width).zip(rows.clone()) {
            padded[..row.len()].copy_from_slice(row);
        }
        let mut grid = Grid::from_bytes(CellType::Char, width, height, padded);
        if is_coded {
            let widths = rows.take(lines.len()).map(<[u8]>::len);
            fault = fault.or_else(|| self.wrapped_row(lines, &cells, &ends, width));
            fault = fault.or_else(|| self.stray_digit(lines, widths));
        }
        match fault.or_else(|| self.check_pieces(&cells, lines, place).err()) {
            Some(fault) => grid = Grid::faulty(fault),
            None if is_coded => {}
            None => grid.origin = self.origin(lines),
        }
        self.grids.push(grid);
        self.spare = cells;
        Ok(())
    }

    /// Where `|` parts the rows, a line end without one may be a mail's, in the middle of a row. It
    /// ends the row only after a wall, and if the two parts would be too wide as one row.
    /// `ends` says where in `cells` each line ends.
    fn wrapped_row(
        &self,
        lines: &[Part],
        cells: &[u8],
        ends: &[usize],
        width: usize,
    ) -> Option<Diagnostic> {
        let has_rows = |line: &Part| line.text.trim_end_matches('|').contains('|');
        let is_cell = |cell: &&u8| **cell != b'|';
        let (pair, _) = lines.windows(2).zip(ends).find(|&(pair, &end)| {
            let before = cells[..end].iter().rev().take_while(is_cell);
            let joined = before.chain(cells[end..].iter().skip(1).take_while(is_cell));
            pair.iter().any(has_rows)
                && !pair[0].text.ends_with('|')
                && (!cells[..end].trim_ascii_end().ends_with(b"#") || joined.count() <= width)
        })?;
        let (_, place) = pair[0].chars().next_back()?;
        let fault =
            self.fault("has a line that may end inside a row", place, "does the row go on?");
        Some(
            fault.with_help("join this line and the next, or end it with `|` if the row ends here"),
        )
    }

    /// `3` shares a key with `#`, and `4` with `$`. A number is such a slip, and no run length, if the
    /// level spells out a wall that long, unless the run makes its row as wide as those beside it.
    /// Even then, no one writes `3###` for five walls.
    fn stray_digit(
        &self,
        lines: &[Part],
        widths: impl Iterator<Item = usize>,
    ) -> Option<Diagnostic> {
        if lines.iter().any(|line| line.text.contains('|')) {
            return None;
        }
        let widths: Vec<_> = widths.collect();
        let mut numbers = lines.iter().enumerate().filter_map(|(y, line)| {
            Some((y, line.words(|letter| !letter.is_ascii_digit()).next()?))
        });

        let walls = lines.iter().flat_map(|line| line.words(|letter| letter != '#'));
        let longest = walls.map(|wall| wall.text.len()).max().filter(|&length| length >= 3)?;
        let (_, slip) = numbers.find(|&(y, number)| {
            let beside = &widths[y.saturating_sub(1)..widths.len().min(y + 2)];
            let fits = beside.iter().all(|&width| width == widths[y]);
            let is_doubled =
                matches!(lines[y].from(number.end()).text.as_bytes(), [a, b, ..] if a == b);
            number.text.parse().is_ok_and(|count: usize| count <= longest)
                && (is_doubled || !fits || widths[y] == lines[y].text.len())
        })?;
        let what = format!("holds {} among rows that have no run lengths", quote(slip.text));
        Some(self.fault(&what, slip.bytes(), "not a cell").with_help(CELLS))
    }

    /// Where the rows stand in the input, if each cell is a char there.
    fn origin(&self, lines: &[Part]) -> Option<Rc<Origin>> {
        let whole = self.file.0.span_of(0..0)?;
        let start = |line: &Part| {
            let is_as_written = self.file.whole().text.get(line.bytes()) == Some(line.text);
            is_as_written.then(|| whole.start + line.start as u32)
        };
        let rows = lines.iter().map(start).collect::<Option<_>>()?;
        Some(Rc::new(Origin { file: whole.file, rows: Ok(rows), separated: false }))
    }

    /// Appends the cells of a line, with `|` between rows.
    fn expand(&self, line: Part, cells: &mut Vec<u8>) -> Result<()> {
        // Where each open group starts, and how often it stands.
        let mut groups = vec![];
        let mut count: Option<usize> = None;
        for (letter, place) in line.chars() {
            if let Some(digit) = letter.to_digit(10) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
                continue;
            }
            if let (None, Some(cell)) = (count, cell(letter)) {
                cells.push(cell);
                continue;
            }
            let blame = |error| self.file.blame(error, self.within(place.clone()), "here");
            let (start, times) = match (letter, count.take()) {
                (_, Some(0)) => return Err(self.fault("has a run of length 0", place, "no run")),
                ('(', times) => {
                    groups.push((cells.len(), times.unwrap_or(1)));
                    NESTING.check(groups.len(), "this group").map_err(blame)?;
                    continue;
                }
                (')', None) if let Some(group) = groups.pop() => group,
                (_, times) => {
                    let cell = cell(letter).or((letter == '|').then_some(b'|'));
                    cells.push(cell.ok_or_else(|| self.no_cell(letter, place.clone()))?);
                    (cells.len() - 1, times.unwrap_or(1))
                }
            };
            let end = (cells.len() - start).saturating_mul(times).saturating_add(start);
            GRID_CELLS.check(end, "this level").map_err(blame)?;
            if cells.len() == start + 1 {
                cells.resize(end, cells[start]);
            }
            while cells.len() < end {
                cells.extend_from_within(start..cells.len().min(start + end - cells.len()));
            }
        }
        match line.chars().next_back() {
            Some((digit, place)) if count.is_some() => Err(self.no_cell(digit, place)),
            _ if groups.is_empty() => Ok(()),
            _ => Err(self.fault("has a `(` that is not closed", line.bytes(), "in this row")),
        }
    }

    fn check_pieces(&self, cells: &[u8], lines: &[Part], place: Range<usize>) -> Result<()> {
        let (mut players, mut crates, mut goals) = (0, 0, 0);
        for &cell in cells.iter().filter(|&&cell| cell != b'#' && cell != b' ') {
            players += usize::from(matches!(cell, b'@' | b'+'));
            crates += usize::from(matches!(cell, b'$' | b'*'));
            goals += usize::from(matches!(cell, b'.' | b'*' | b'+'));
        }
        if players == 0 {
            let help = "the player is `@`, or `+` on a goal";
            return Err(self.fault("has no player", place, "this level").with_help(help));
        }
        if players > 1 {
            let letters = lines.iter().flat_map(|line| line.chars());
            let written = letters.filter(|&(letter, _)| is_player(letter)).take(2).last();
            let what = format!("has {players} players");
            return Err(self
                .fault(&what, written.map_or(place, |(_, place)| place), "one too many")
                .with_help("a level has one player, and an empty line parts two levels"));
        }
        if goals < crates {
            let (goals, crates) = (plural(goals, "goal"), plural(crates, "crate"));
            let what = format!("has too few goals: {goals} for {crates}");
            return Err(self.fault(&what, place, "this level"));
        }
        Ok(())
    }

    #[cold]
    fn no_cell(&self, letter: char, place: Range<usize>) -> Diagnostic {
        self.fault(&format!("holds {}, which is no cell", describe(letter)), place, "not a cell")
            .with_help(CELLS)
    }

    #[cold]
    fn fault(&self, what: &str, place: Range<usize>, label: &str) -> Diagnostic {
        self.file.error(format!("level {} {what}", self.grids.len() + 1), self.within(place), label)
    }

    /// Whole chars of the file, though the place may be from a line that entities made shorter.
    fn within(&self, place: Range<usize>) -> Range<usize> {
        let text = self.file.whole().text;
        text.floor_char_boundary(place.start)..text.ceil_char_boundary(place.end)
    }
}
