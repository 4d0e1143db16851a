//! Where a pattern is painted. It takes Golly's coordinates, in which a board's middle is `(0, 0)`.

use std::ops::Range;

use super::rule::{Board, LifeRule};
use crate::ir::CellType;
use crate::kernels::automaton::Field;
use crate::source::limits::{GRID_CELLS, PATTERN_MEMORY, PATTERN_REACH};
use crate::source::{Code, Diagnostic, Result};
use crate::world::{Grid, Topology};

/// The most cells that are painted between two looks at the memory that they take.
const STRETCH: i64 = 1 << 16;

pub(super) struct Canvas {
    pub field: Field,
    pub rule: LifeRule,
    /// Where Golly's `(0, 0)` is on the field.
    origin: (i64, i64),
    /// The first column and row that may be painted, and those after the last.
    corners: [(i64, i64); 2],
    /// The cells painted by runs of 64 or more. A few bytes can spell very many, hence a limit.
    in_long_runs: i64,
}

impl Canvas {
    pub fn new(rule: LifeRule) -> Canvas {
        let reach = PATTERN_REACH.most as i64;
        let (field, origin, corners) = match rule.board {
            None => (Field::plane(rule.states), (0, 0), [(-reach, -reach), (reach, reach)]),
            Some(Board { width, height, wraps }) => {
                let (x, y) = (width as i64 / 2, height as i64 / 2);
                let corners = [(-x, -y), (width as i64 - x, height as i64 - y)];
                (Field::bounded(width, height, wraps, rule.states), (x, y), corners)
            }
        };
        Canvas { field, rule, origin, corners, in_long_runs: 0 }
    }

    /// An empty canvas for some rows of this bounded one.
    pub fn band(&self, rows: Range<i64>) -> Canvas {
        let [(left, _), (right, _)] = self.corners;
        let (width, height) = ((right - left) as usize, (rows.end - rows.start) as usize);
        Canvas {
            field: Field::bounded(width, height, false, self.rule.states),
            rule: self.rule,
            origin: (self.origin.0, -rows.start),
            corners: [(left, rows.start), (right, rows.end)],
            in_long_runs: 0,
        }
    }

    /// Takes in the rows of a [`Canvas::band`].
    pub fn paste(&mut self, band: &Canvas) {
        self.field.paste_rows((self.origin.1 - band.origin.1) as usize, &band.field);
    }

    /// Whether `length` cells from `(x, y)` on can be painted.
    #[inline]
    pub fn holds(&self, (x, y): (i64, i64), length: i64) -> bool {
        let [(left, top), (right, bottom)] = self.corners;
        (top..bottom).contains(&y) && x >= left && x.saturating_add(length) <= right
    }

    /// Paints `length` cells from `(x, y)` eastward. The caller says where an error is.
    #[inline]
    pub fn run(&mut self, (x, y): (i64, i64), length: i64, state: usize) -> Result<()> {
        self.rule.check_state(state)?;
        if !self.holds((x, y), length) {
            return Err(self.outside());
        }
        if length >= 64 {
            self.in_long_runs = self.in_long_runs.saturating_add(length);
            GRID_CELLS.check(self.in_long_runs, "this pattern")?;
        }
        let (mut x, y, mut left) = (x + self.origin.0, y + self.origin.1, length);
        while left > 0 {
            self.field.set_run(x, y, left.min(STRETCH) as usize, state as u8);
            self.check_memory()?;
            (x, left) = (x + STRETCH, left - STRETCH);
        }
        Ok(())
    }

    /// Brings `(x + n, y)` to life for each bit `n` of `cells`, all of which the canvas holds.
    #[inline]
    pub fn bits(&mut self, (x, y): (i64, i64), cells: u64) {
        self.field.set_bits(x + self.origin.0, y + self.origin.1, cells);
    }

    #[inline]
    pub fn check_memory(&self) -> Result<()> {
        PATTERN_MEMORY.check(self.field.bytes(), "this pattern").map(drop)
    }

    #[cold]
    fn outside(&self) -> Diagnostic {
        let Some(Board { width, height, .. }) = self.rule.board else {
            return PATTERN_REACH.refusal("this cell");
        };
        let message = format!("the pattern does not fit the {width} x {height} board of its rule");
        Diagnostic::new(Code::Input, message)
            .with_help(format!("make the size in `{}` larger, or leave it out", self.rule))
    }

    /// Puts the cells of a plane on the rule's board, if it has one, moved by `shift`.
    pub fn from_plane(plane: Field, rule: LifeRule, shift: (i64, i64)) -> Result<Canvas> {
        let mut canvas = Canvas::new(rule);
        if rule.board.is_none() {
            return Ok(Canvas { field: plane, ..canvas });
        }
        for (x, y, state) in plane.live_cells() {
            canvas.run((x + shift.0, y + shift.1), 1, state.into())?;
        }
        Ok(canvas)
    }

    pub fn finish(self) -> (Grid, LifeRule) {
        let (topology, size) = match self.rule.board {
            Some(Board { width, height, wraps: true }) => (Topology::Torus, (width, height)),
            Some(Board { width, height, wraps: false }) => (Topology::Edges, (width, height)),
            None => (Topology::Plane { background: 0 }, (0, 0)),
        };
        let palette = (0..self.rule.states as i64).collect();
        (Grid::from_field(CellType::Int, topology, size, self.field, palette), self.rule)
    }
}
