//! Notes what code reads, while it is run only to learn what it depends on.

use std::rc::Rc;

use hashbrown::HashSet;

use crate::ir::KindId;
use crate::source::{Diagnostic, Result};
use crate::world::{Grid, Point};

#[derive(Default)]
pub(in crate::vm) struct Reads {
    /// While this is on, every look at a cell is noted, and no fast path is offered anything.
    pub is_on: bool,
    /// What a fast path's probe has read.
    pub cells: Vec<Point>,
    /// Whether it read the board in a way that may depend on any cell.
    pub everything: bool,
    /// While a probe asks about one piece, patterns see no other of its kind.
    pub solo: Option<(KindId, u32)>,
    /// If there is one, it takes the notes instead.
    pub trial: Option<Trial>,
}

/// A try of an arm on a plane's pure background: see `vm::plane`.
#[derive(Default)]
pub(in crate::vm) struct Trial {
    pub at: Point,
    /// From there to each cell of the board that was read.
    pub offsets: HashSet<Point>,
    /// Each grid that was read as a value, at what offset, and how far around that.
    pub grids: Vec<(Rc<Grid>, Point, i64)>,
    /// The answers to give where the guard depends on its place, and how many have been asked for.
    pub guesses: Vec<bool>,
    pub guessed: usize,
}

impl Reads {
    #[inline(always)]
    pub fn note(&mut self, cell: Point) {
        if self.is_on {
            self.push(cell);
        }
    }

    #[cold]
    fn push(&mut self, cell: Point) {
        const MOST_NOTED: usize = 1 << 20;
        match &mut self.trial {
            Some(trial) => trial.offsets.extend(trial.offset_of(cell)),
            None if self.cells.len() < MOST_NOTED => self.cells.push(cell),
            None => self.everything = true,
        }
    }
}

impl Trial {
    /// From a plane's live cells to the place of a trial. No line of the compass joins the two.
    pub const FAR: Point = Point::new(1 << 41, 1 << 42);

    /// `None` for a cell that is not near, and so is the same wherever `here` is.
    pub fn offset_of(&self, cell: Point) -> Option<Point> {
        Some(cell - self.at).filter(|offset| offset.reach() < Trial::FAR.x as u64 / 2)
    }

    #[cold]
    pub fn note_grid(&mut self, grid: &Rc<Grid>, at: Point, margin: i64) {
        let Some(offset) = self.offset_of(at) else { return };
        let is_it = |it: &(_, _, _)| Rc::ptr_eq(&it.0, grid) && (it.1, it.2) == (offset, margin);
        if !self.grids.iter().any(is_it) {
            self.grids.push((grid.clone(), offset, margin));
        }
    }

    /// Fails after many, since a loop or a recursion that only a guess can end would go on for ever.
    pub fn guess(&mut self) -> Result<bool> {
        const MOST_IN_A_RUN: usize = 1000;
        self.guessed += 1;
        self.guesses.resize(self.guesses.len().max(self.guessed), false);
        let guess = (self.guessed <= MOST_IN_A_RUN).then(|| self.guesses[self.guessed - 1]);
        guess.ok_or_else(|| Diagnostic::run("too many conditions depend on the place"))
    }
}
