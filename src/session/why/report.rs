//! What `:why` found, on the board and in words.

use unicode_width::UnicodeWidthStr;

use super::{Findings, Miss};
use crate::ir::Arm;
use crate::render::{Room, board_text, printable};
use crate::source::{Span, escape, plural};
use crate::vm::{Claim, Fate, TriedMatch};
use crate::world::{Point, Position, Scene, cell_literal};

/// The most matches that are listed for one arm.
const MOST_LISTED: usize = 8;
/// The columns between two boards.
const GAP: usize = 4;

impl Findings<'_> {
    /// A board for each fate, with the cells of its matches marked: side by side where they fit.
    pub fn boards(&self, scene: &Scene, room: Room) -> String {
        let of_fate = |word: &'static str| {
            let matches: Vec<_> =
                self.verdicts.iter().filter(|it| fate_word(&it.fate) == word).collect();
            let cells = matches.iter().flat_map(|verdict| verdict.cells.iter().copied());
            (format!("{} {word}", matches.len()), cells.collect::<Vec<Point>>())
        };
        let mut markings = Vec::from(["taken", "dropped", "refused"].map(of_fate));
        if self.verdicts.is_empty() {
            let cells = self.misses.iter().flatten().flat_map(|miss| match miss {
                Miss::First(_) => vec![],
                Miss::Near { start, cell, .. } => [&start.cells[..], &[*cell]].concat(),
            });
            markings.push(("no match; the nearest".to_owned(), cells.collect()));
        }
        markings.retain(|(_, cells)| !cells.is_empty());

        let boards = markings.into_iter().map(|(caption, cells)| {
            format!("{caption}\n{}", board_text(self.program, scene, room, &cells))
        });
        side_by_side(boards, room.columns)
    }

    /// Each arm, and under it its matches.
    pub fn list(&self, columns: usize) -> String {
        let mut text = String::new();
        for (index, arm) in self.arms.iter().enumerate() {
            let heading = format!("arm {}: {}", index + 1, self.code(arm.span));
            let matches: Vec<_> = self.verdicts.iter().filter(|it| it.arm == index).collect();
            let mut lines: Vec<_> =
                matches.iter().take(MOST_LISTED).map(|it| self.verdict(it)).collect();
            if matches.len() > MOST_LISTED {
                lines.push(format!("and {}", plural(matches.len() - MOST_LISTED, "other")));
            } else if matches.is_empty() {
                lines.push(self.no_match(arm, self.misses[index].as_ref()));
            }
            text += &format!("{}\n  {}\n", printable(&heading, columns), lines.join("\n  "));
        }
        text
    }

    fn verdict(&self, verdict: &TriedMatch) -> String {
        let reason = match verdict.fate {
            Fate::Taken => String::new(),
            Fate::Refused => ": its guard is false".to_owned(),
            Fate::Dropped { by, claim } => {
                let claimed = match claim {
                    Claim::Cell(cell) => format!("the cell {cell}"),
                    Claim::Piece(kind, slot) => {
                        let pos = self.position.pieces[kind.0].pos(slot);
                        format!("the {} at {pos}", self.program[kind].name)
                    }
                };
                let first = &self.verdicts[by];
                format!(": arm {} {} claimed {claimed}", first.arm + 1, place(first))
            }
        };
        format!("{} {}{reason}", fate_word(&verdict.fate), place(verdict))
    }

    fn no_match(&self, arm: &Arm, miss: Option<&Miss>) -> String {
        match miss {
            None => "no match".to_owned(),
            Some(Miss::First(element)) => {
                let at = arm.pattern.at.as_ref().map(|at| format!(" at `{}`", self.code(at.span)));
                format!(
                    "no match: nothing{} fits `{}`",
                    at.unwrap_or_default(),
                    self.code(*element)
                )
            }
            Some(Miss::Near { start, element, cell }) => {
                let (going, element, found) =
                    (going(start.way), self.code(*element), self.content(*cell));
                format!("no match: from {}{going}, `{element}` meets {found} at {cell}", start.here)
            }
        }
    }

    /// What is at a place, as an element that would fit it.
    fn content(&self, cell: Point) -> String {
        let Position { board, pieces, .. } = self.position;
        let ground = cell_literal(board.cell_type(), board.get(cell));
        let kinds = self.program.kinds.iter().zip(pieces);
        let there = kinds.filter(|(_, pieces)| pieces.slots().any(|slot| pieces.pos(slot) == cell));
        let names: Vec<&str> = there.map(|(kind, _)| &*kind.name).collect();
        if names.is_empty() { ground } else { format!("{} on {ground}", names.join(" and ")) }
    }

    /// The code at `span`, on one line.
    fn code(&self, span: Span) -> String {
        let lines: Vec<&str> = self.program.sources.text(span).lines().map(str::trim).collect();
        escape(&lines.join(" ")).into_owned()
    }
}

fn fate_word(fate: &Fate) -> &'static str {
    match fate {
        Fate::Taken => "taken",
        Fate::Dropped { .. } => "dropped",
        Fate::Refused => "refused",
    }
}

fn place(verdict: &TriedMatch) -> String {
    let going = if verdict.cells.len() > 1 { going(verdict.way) } else { String::new() };
    format!("at {}{going}", verdict.here)
}

fn going(way: Point) -> String {
    format!(" going {}", way.direction_name().map_or_else(|| way.to_string(), str::to_owned))
}

/// Blocks of lines, as many in a row as fit.
fn side_by_side(blocks: impl Iterator<Item = String>, columns: usize) -> String {
    let (mut rows, mut used) = (Vec::<Vec<String>>::new(), usize::MAX);
    for block in blocks {
        let width = block.lines().map(visible_width).max().unwrap_or(0);
        if used.saturating_add(GAP + width) > columns {
            rows.push(block.lines().map(str::to_owned).collect());
            used = width;
        } else if let Some(row) = rows.last_mut() {
            row.resize(row.len().max(block.lines().count()), String::new());
            for (joined, line) in row.iter_mut().zip(block.lines()) {
                *joined += &(" ".repeat(used + GAP - visible_width(joined)) + line);
            }
            used += GAP + width;
        }
    }
    rows.concat().into_iter().map(|line| line + "\n").collect()
}

/// Less its colour codes.
fn visible_width(line: &str) -> usize {
    let mut parts = line.split('\x1b');
    let first = parts.next().map_or(0, str::width);
    first
        + parts.filter_map(|part| part.split_once('m')).map(|(_, text)| text.width()).sum::<usize>()
}
