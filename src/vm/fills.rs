//! `fill`: which cells are open, what `put` may write in them, and the way to the solver.

use std::rc::Rc;

use super::perform::draw_below;
use super::{Fill, Filler, Machine, MoveCall};
use crate::ir::{GlobalId, MoveId};
use crate::source::pace::{STEP, pace};
use crate::source::{Code, Diagnostic, Result};
use crate::world::{CellSet, Grid, List, Point, cell_literal};

impl Machine<'_> {
    /// In the order declared.
    pub fn fills(&self) -> Rc<[Fill]> {
        self.program.fills.iter().map(|&id| Fill::of(self.state.world.global(id))).collect()
    }

    /// The open cells in reading order, each with its index in [`Machine::fills`]. There are none
    /// until `start` has ended.
    pub fn open_at_start(&self) -> Vec<(Point, usize)> {
        let (fills, mut open) = (self.fills(), vec![]);
        let Some(givens) = &self.position().givens else { return open };
        givens.for_each_live(|p, cell| {
            pace(STEP);
            open.extend(fills.iter().position(|fill| fill.blank == cell).map(|index| (p, index)));
        });
        open
    }

    /// What `random(0..len)` would give.
    pub fn draw(&mut self, len: usize) -> usize {
        draw_below(&mut self.generator, len as u128) as usize
    }

    pub fn solutions(&mut self, limit: usize) -> Result<Vec<Rc<Grid>>> {
        self.ask_filler(|filler, machine| match limit {
            0 => Ok(vec![]),
            _ => filler.solutions(machine, limit),
        })
    }

    pub(super) fn guess(&mut self) -> Result<bool> {
        let solution = self.ask_filler(|filler, machine| filler.guess(machine))?;
        Ok(solution.map(|board| self.state.world.set_board(board)).is_some())
    }

    fn ask_filler<T>(
        &mut self,
        ask: impl FnOnce(&dyn Filler, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let filler = self.engines.filler.clone();
        let answer =
            self.check_fills().and_then(|()| self.unwatched(|machine| ask(&*filler, machine)));
        answer.map_err(|error| error.with_sources(&self.sources))
    }

    /// Makes the board this solution, cell by cell if someone is watching the steps.
    pub fn fill_in(&mut self, solution: Rc<Grid>) -> Result<()> {
        if self.state.meter.is_watched() {
            for (p, _) in self.open_at_start() {
                let args = vec![p.into(), solution.get(p).into()];
                self.make_move(&MoveCall { id: MoveId(0), args: args.into() })?;
            }
        }
        self.state.world.set_board(solution);
        Ok(())
    }

    /// Goes on as if the board had been this one after `start`.
    pub fn start_from(&mut self, givens: Rc<Grid>) {
        self.state.world.set_board(givens);
        self.state.world.define_givens();
    }

    /// Whether a cell holds a blank that is not among its values.
    pub(super) fn has_a_blank_left(&mut self) -> bool {
        if self.program.fills.is_empty() {
            return false;
        }
        self.state.reads.everything = true;
        self.program.fills.iter().any(|&id| {
            let [blank, values] = [0, 1].map(|part| self.state.world.global(id).field(part));
            !values.contains(&blank) && self.state.world.board().count(&CellSet::of(&blank)) > 0
        })
    }

    /// The open cells, or what the one `at` this point may hold.
    pub(super) fn put_choices(&self, at: Option<Point>) -> List {
        let Some(at) = at else {
            return List::Points(self.open_at_start().into_iter().map(|(p, _)| p).collect());
        };
        let (fills, given) = (self.fills(), self.position().givens.as_ref().map(|it| it.get(at)));
        let Some(fill) = fills.iter().find(|fill| Some(fill.blank) == given) else {
            return List::default();
        };
        let blank = (!fill.may_stay_blank()).then_some(fill.blank);
        List::Ints(fill.values.iter().copied().chain(blank).collect())
    }

    /// Due as soon as the constant of a `fill` has its value.
    pub(super) fn check_fill(&self, id: GlobalId) -> Result<()> {
        let program = self.program;
        let Some((cell_type, code)) = program.board.zip(program[id].value) else { return Ok(()) };
        Fill::check(self.state.world.global(id), cell_type)
            .map_err(|error| error.at(program[code].body.span))
    }

    /// Due when `start` has ended.
    pub(super) fn open_cells(&mut self) -> Result<()> {
        if !self.program.fills.is_empty() {
            self.check_fills()?;
            self.state.world.define_givens();
        }
        Ok(())
    }

    fn check_fills(&self) -> Result<()> {
        let (fills, board) = (self.fills(), self.state.world.board());
        let span = |index: usize| self.program[self.program.fills[index]].span;
        if board.background().is_some() {
            return Err(Fill::refusal_of_a_plane().at(span(0)));
        }
        for (index, fill) in fills.iter().enumerate() {
            if let Some(first) = fills[..index].iter().position(|it| it.blank == fill.blank) {
                let blank = cell_literal(board.cell_type(), fill.blank);
                let message = format!("two `fill`s have the blank {blank}");
                return Err(Diagnostic::new(Code::Declaration, message)
                    .label(span(index), "again")
                    .label(span(first), "first here")
                    .with_help(
                        "join their values; to replace a base's `fill`, write the blank as it does",
                    ));
            }
        }
        Ok(())
    }
}
