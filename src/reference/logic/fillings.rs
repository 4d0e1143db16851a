//! Every way to fill a puzzle's open cells, with what the reference makes of each.

use std::rc::Rc;

use crate::ir::{FunctionId, Program};
use crate::reference::filling::Fill;
use crate::reference::{Evaluator, Exit, Terms};
use crate::world::{Grid, Point};

/// For all fillings of one puzzle together.
const WORK: usize = 600_000;
const MOST_FILLINGS: usize = 800;

/// A cell, and the value in it.
pub(super) type Entry = (Point, i64);

pub(super) struct Filling {
    pub board: Rc<Grid>,
    /// What each `part_N` of the condition gives, or the message of its error.
    pub parts: Vec<Result<bool, String>>,
}

impl Filling {
    pub fn is_solution(&self) -> bool {
        self.parts.iter().all(|part| *part == Ok(true))
    }

    /// The error that reading the whole condition ends in.
    pub fn error(&self) -> Option<&String> {
        self.parts.iter().find(|part| **part != Ok(true))?.as_ref().err()
    }

    pub fn has(&self, entries: &[Entry]) -> bool {
        entries.iter().all(|&(cell, value)| self.board.get(cell) == value)
    }
}

pub(super) struct Fillings {
    /// In reading order.
    pub open: Vec<(Point, Fill)>,
    /// The order in which `guess` takes the cells and their values.
    pub guessing_order: Vec<(Point, Fill)>,
    pub all: Vec<Filling>,
}

/// Which cells are filled.
#[derive(Clone, Copy)]
pub(super) enum Opening {
    Blanks,
    /// As `generate` opens a board: the givens too.
    BlanksAndValues,
}

impl Fillings {
    /// `None` if the puzzle cannot be set up, or is too much work.
    pub fn of(program: &Program, seed: u64, opening: Opening) -> Option<Fillings> {
        let terms = Terms { seed, work: WORK, ..Terms::default() };
        let mut evaluator = Evaluator::new(program, &terms);
        evaluator.run().ok()?;
        if let Opening::BlanksAndValues = opening {
            let fills = evaluator.fills();
            let board = Rc::make_mut(&mut evaluator.position.board);
            for cell in board.bounds().points() {
                if let Some(fill) = fills.iter().find(|it| it.values.contains(&board.get(cell))) {
                    board.write(cell, fill.blank).ok()?;
                }
            }
        }
        let (open, guessing_order) = (evaluator.blank_cells(), evaluator.guessing_order().ok()?);
        let count: usize = open.iter().map(|(_, fill)| fill.values.len()).product();
        if count > MOST_FILLINGS {
            return None;
        }

        let (start, parts, mut all) = (evaluator.position.clone(), parts(program), vec![]);
        for mut number in 0..count {
            let mut position = start.clone();
            for (cell, Fill { values, .. }) in &open {
                Rc::make_mut(&mut position.board)
                    .write(*cell, values[number % values.len()])
                    .ok()?;
                number /= values.len();
            }
            let read = |&part: &FunctionId| {
                evaluator.position = position.clone();
                match evaluator.call(part, &[]) {
                    Ok(value) => Some(Ok(value.int() != 0)),
                    Err(Exit::Error(error)) => Some(Err(error.message().to_owned())),
                    Err(_) => None,
                }
            };
            let parts = parts.iter().map(read).collect::<Option<_>>()?;
            all.push(Filling { board: position.board, parts });
        }
        Some(Fillings { open, guessing_order, all })
    }

    pub fn solutions(&self) -> impl Iterator<Item = &Filling> {
        self.all.iter().filter(|filling| filling.is_solution())
    }

    pub fn solutions_with(&self, entries: &[Entry]) -> Vec<&Filling> {
        self.solutions().filter(|filling| filling.has(entries)).collect()
    }
}

/// The functions `part_1`, `part_2` and so on, whose `and` is the condition.
pub(super) fn parts(program: &Program) -> Vec<FunctionId> {
    let named = |n| program.functions.iter().position(|it| *it.name == format!("part_{n}"));
    (1..).map_while(named).map(FunctionId).collect()
}
