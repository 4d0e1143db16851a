//! `fill`: the open cells, `put`, and solutions by trying every filling.

use std::rc::Rc;

use super::{Evaluator, Exit, Flow, NoAnswer, error, list};
use crate::world::{Grid, IntRange, List, Point, Value};

#[derive(Clone)]
pub(super) struct Fill {
    pub blank: i64,
    pub values: Vec<i64>,
}

impl Evaluator<'_> {
    pub(super) fn fills(&self) -> Vec<Fill> {
        let fill = |pair: &Value| {
            let mut values = vec![];
            for value in pair.field(1).items().map(|it| it.int()) {
                values.extend((!values.contains(&value)).then_some(value));
            }
            Fill { blank: pair.field(0).int(), values }
        };
        self.program.fills.iter().map(|id| fill(&self.position.globals[id.0])).collect()
    }

    /// In reading order.
    pub(super) fn blank_cells(&self) -> Vec<(Point, Fill)> {
        let (fills, board) = (self.fills(), &self.position.board);
        if fills.is_empty() {
            return vec![];
        }
        let fill_at = |p| fills.iter().find(|fill| fill.blank == board.get(p)).cloned();
        board.bounds().points().filter_map(|p| Some((p, fill_at(p)?))).collect()
    }

    /// "If the blank is not among the values, `won` is false while a blank is left."
    pub(super) fn has_a_blank_left(&self) -> bool {
        self.blank_cells().iter().any(|(_, fill)| !fill.values.contains(&fill.blank))
    }

    /// `put` is "for the cells that were open at the start", and "`v` may be the blank".
    pub(super) fn put_choices(&self, at: Option<Value>) -> Value {
        let Some(at) = at else { return list(self.open.iter().map(|&(p, _)| p.into())) };
        let fills = self.open.iter().filter(|(p, _)| *p == at.point());
        list(fills.flat_map(|(_, Fill { blank, values })| {
            values.iter().chain((!values.contains(blank)).then_some(blank)).map(|&it| it.into())
        }))
    }

    /// The won boards that `cells` can be filled to, the last cell varying fastest.
    fn won_boards(&mut self, cells: &[(Point, Fill)]) -> Flow<Vec<Rc<Grid>>> {
        let Some(((p, fill), rest)) = cells.split_first() else {
            return match self.meets_win() {
                Ok(is_won) => Ok(is_won.then(|| self.position.board.clone()).into_iter().collect()),
                Err(Exit::Error(_)) => Err(Exit::NoAnswer(NoAnswer::SearchMayFail)),
                Err(exit) => Err(exit),
            };
        };
        let mut boards = vec![];
        for &value in &fill.values {
            self.spend(1)?;
            boards.extend(self.suppose(|this| {
                Rc::make_mut(&mut this.position.board).write(*p, value)?;
                this.won_boards(rest)
            })?);
        }
        Ok(boards)
    }

    /// "Up to `limit` different won boards." Which they are is left open, so these are the first.
    pub(super) fn solutions(&mut self, limit: i64) -> Flow {
        let limit = usize::try_from(limit).map_err(|_| {
            error(format!("`solutions` needs a limit of 0 or more, but this is {limit}"))
        })?;
        let boards = if limit == 0 { vec![] } else { self.won_boards(&self.blank_cells())? };
        Ok(list(boards.into_iter().take(limit).map(Value::Grid)))
    }

    pub(super) fn guessing_order(&mut self) -> Flow<Vec<(Point, Fill)>> {
        let mut cells = self.shuffled(self.blank_cells())?;
        for (_, fill) in &mut cells {
            fill.values = self.shuffled(fill.values.clone())?;
        }
        Ok(cells)
    }

    /// "The first solution in a seeded order of cells and values."
    pub(super) fn guess(&mut self) -> Flow<bool> {
        let cells = self.guessing_order()?;
        let first = self.won_boards(&cells)?.into_iter().next();
        Ok(first.map(|board| self.position.board = board).is_some())
    }

    /// "Takes one out by `random` until none is left."
    fn shuffled<T>(&mut self, mut left: Vec<T>) -> Flow<Vec<T>> {
        let mut taken = vec![];
        while !left.is_empty() {
            let indices = List::Range(IntRange::new(0, left.len() as i64, false));
            taken.push(left.remove(self.random(&indices)?.int() as usize));
        }
        Ok(taken)
    }

    /// With no `main`, a run "prints a solution", and leaves it on the board.
    pub(super) fn solution_text(&mut self) -> Flow<String> {
        let Some(board) = self.won_boards(&self.blank_cells())?.into_iter().next() else {
            return Ok("no solution".into());
        };
        self.position.board = board;
        Ok(self.scene().text(self.scene().bounds())?)
    }
}
