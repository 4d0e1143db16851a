//! `g[p]`, `g[p] == c` and `p in x`. Where `p` is an offset from the roamer, they ask only what is there.

use super::{FAILS, Held, Stop, Traced, Tracer};
use crate::ir::{CellType, Expr, ExprKind, Type, VOID};
use crate::pattern::CellTest;
use crate::solver::lookups::{Lookup, Test};
use crate::solver::questions::Question;
use crate::world::{Grid, HOLE, Value};

/// Hashing so many items takes as long as a step.
const ITEMS_PER_STEP: usize = 16;

/// What reading off a grid gives.
pub(super) fn off_the_grid(grid: &Grid) -> Traced<i64> {
    if grid.cell_type() == CellType::Char { Ok(VOID) } else { Err(FAILS) }
}

impl Tracer<'_> {
    pub(super) fn index(&mut self, whole: &Expr, key: &Expr) -> Traced<Value> {
        if self.names_board(whole) {
            let locus = self.unchanging(|tracer| tracer.locus(key))?;
            return self.board_at(locus).map(Value::from);
        }
        let (whole, key) = (self.value(whole)?, self.held(key)?);
        if !key.is_offset || !matches!(whole, Value::Grid(_)) {
            return whole.index(&key.exact()?)?.ok_or(FAILS);
        }
        let number = self.number_of(&whole)?;
        if self.grounds.lookups.cell_values(number).is_empty() {
            return Err(Stop::Particular);
        }
        let answer = self.look_into(number, &key, Test::Cell)?;
        match self.grounds.lookups.cell_values(number)[answer] {
            HOLE => off_the_grid(whole.grid()).map(Value::from),
            cell => Ok(cell.into()),
        }
    }

    /// `grid[at] == cell`, for a grid other than the board.
    pub(super) fn cell_equals(&mut self, grid: &Expr, at: &Expr, cell: &Expr) -> Traced<bool> {
        let (grid, at) = (self.value(grid)?, self.held(at)?);
        if !at.is_offset {
            return Ok(grid.grid().read(at.value.point())? == self.value(cell)?.int());
        }
        // Whether the read fails must be known before anything that follows it has an effect.
        let number = self.number_of(&grid)?;
        if grid.grid().cell_type() != CellType::Char
            && self.look_into(number, &at, Test::Contains)? == 0
        {
            return Err(FAILS);
        }
        let cell = self.value(cell)?.int();
        Ok(match self.look_into(number, &at, Test::Is(cell))? {
            Test::OFF_THE_GRID => cell == VOID,
            answer => answer == 1,
        })
    }

    pub(super) fn is_in(&mut self, item: &Expr, whole: &Expr) -> Traced<bool> {
        if self.names_board(whole) {
            let locus = self.locus(item)?;
            return self.is_on_board(locus);
        }
        let item = match &item.kind {
            ExprKind::Index(board, at) if item.ty == Type::Char && self.names_board(board) => {
                let locus = self.unchanging(|tracer| tracer.locus(at))?;
                if locus.is_offset && matches!(whole.ty, Type::Text | Type::List(_)) {
                    let cells = Value::List(self.value(whole)?.as_list());
                    let void = cells.contains(&VOID.into());
                    return self.cell_is(locus, &CellTest { void, ..CellTest::of(&cells) });
                }
                Value::from(self.board_at(locus)?).into()
            }
            _ => self.held(item)?,
        };
        let whole = self.value(whole)?;
        if !item.is_offset {
            return Ok(whole.contains(&item.value));
        }
        let number = self.number_of(&whole)?;
        Ok(self.look_into(number, &item, Test::Contains)? == 1)
    }

    fn number_of(&mut self, whole: &Value) -> Traced<usize> {
        let mut work = 0;
        let number = self.grounds.lookups.number_of(whole, &mut work);
        self.table_steps += work / ITEMS_PER_STEP;
        number.ok_or(Stop::Particular)
    }

    fn look_into(&mut self, whole: usize, at: &Held, test: Test) -> Traced<usize> {
        let lookup = self.grounds.lookups.add(Lookup { whole, offset: at.value.point(), test });
        self.ask(Question::Lookup(lookup))
    }
}
