//! One level: its run lengths expanded, its chars made the usual ones, and its pieces counted.

use std::ops::Range;
use std::rc::Rc;

use crate::formats::document::Document;
use crate::formats::scan::{Part, describe};
use crate::ir::CellType;
use crate::source::limits::{GRID_CELLS, LEVELS, NESTING};
use crate::source::{Diagnostic, Result, plural};
use crate::world::{Grid, Origin};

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

/// A line of a level. One from XML starts where its text does, but may have held entities.
pub(super) type Line<'a> = Part<'a>;

pub(super) struct Levels<'a> {
    file: Document<'a>,
    pub grids: Vec<Grid>,
    /// In all the grids, which share one limit, since a few bytes can spell a large one.
    cells: usize,
}

impl<'a> Levels<'a> {
    pub fn new(file: Document<'a>) -> Self {
        Levels { file, grids: vec![], cells: 0 }
    }

    /// `place` stands for the whole level in errors.
    pub fn add(&mut self, lines: &[Line], place: Range<usize>) -> Result<()> {
        let mut cells = vec![];
        for &line in lines {
            self.expand(line, &mut cells)?;
            if cells.last() != Some(&b'|') {
                cells.push(b'|');
            }
        }
        self.check_pieces(&cells, lines, place.clone())?;
        let rows = cells[..cells.len() - 1].split(|&cell| cell == b'|').map(<[u8]>::trim_ascii_end);
        let (width, height) = rows.clone().fold((0, 0), |(w, h), row| (row.len().max(w), h + 1));
        let blame = |error| self.file.blame(error, place.clone(), "this level");
        let area = Grid::checked_area(width, height).map_err(blame)?;
        self.cells = GRID_CELLS.check(self.cells + area, "this collection").map_err(blame)?;
        LEVELS.check(self.grids.len() + 1, "this collection")?;

        let mut padded = vec![b' '; area];
        for (padded, row) in padded.chunks_mut(width).zip(rows) {
            padded[..row.len()].copy_from_slice(row);
        }
        let mut grid = Grid::from_bytes(CellType::Char, width, height, padded);
        grid.origin = self.origin(lines);
        self.grids.push(grid);
        Ok(())
    }

    /// Where the rows stand in the input, if each cell is a char there.
    fn origin(&self, lines: &[Line]) -> Option<Rc<Origin>> {
        let whole = self.file.0.span_of(0..0)?;
        let start = |line: &Line| {
            let is_as_written = self.file.whole().text.get(line.bytes()) == Some(line.text);
            (is_as_written && !line.text.contains(is_notation))
                .then(|| whole.start + line.start as u32)
        };
        let rows = lines.iter().map(start).collect::<Option<_>>()?;
        Some(Rc::new(Origin { file: whole.file, rows, separated: false }))
    }

    /// Appends the cells of a line, with `|` between rows.
    fn expand(&self, line: Line, cells: &mut Vec<u8>) -> Result<()> {
        // Where each open group starts, and how often it stands.
        let mut groups = vec![];
        let mut count: Option<usize> = None;
        for (letter, place) in line.chars() {
            if let Some(digit) = letter.to_digit(10) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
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
            while cells.len() < end {
                cells.extend_from_within(start..cells.len().min(start + end - cells.len()));
            }
        }
        match (count, groups.is_empty()) {
            (None, true) => Ok(()),
            (None, false) => {
                Err(self.fault("has a `(` that is not closed", line.bytes(), "in this row"))
            }
            (Some(_), _) => {
                Err(self.fault("has a count of nothing", line.bytes(), "at this row's end"))
            }
        }
    }

    fn check_pieces(&self, cells: &[u8], lines: &[Line], place: Range<usize>) -> Result<()> {
        let count = |a, b| memchr::memchr2_iter(a, b, cells).count();
        let (players, crates) = (count(b'@', b'+'), count(b'$', b'*'));
        let goals = count(b'.', b'*') + count(b'+', b'+');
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
            .with_help("a level is drawn with `#@+$*.` and spaces")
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
