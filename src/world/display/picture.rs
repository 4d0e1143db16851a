//! A grid as rows of text: side by side, or staggered if its cells have six sides.

use std::fmt::Write;

use super::to_char;
use crate::ir::CellType;
use crate::source::pace::pace;
use crate::source::{Result, limits};
use crate::world::{Bounds, Grid, HOLE, Point};

/// Appends the rows within `bounds`, with no last line end. `symbol` may draw over a cell.
pub(in crate::world) fn grid_text(
    text: &mut String,
    grid: &Grid,
    bounds: Bounds,
    symbol: &dyn Fn(Point) -> Option<char>,
) -> Result<()> {
    let picture = Picture::new(grid, bounds, symbol)?;
    if grid.is_hex() { picture.staggered(text) } else { picture.square(text) }
}

/// A part of a grid that is to be written as text.
pub(super) struct Picture<'a> {
    grid: &'a Grid,
    bounds: Bounds,
    symbol: &'a dyn Fn(Point) -> Option<char>,
    /// How many chars the widest cell takes.
    cell_width: usize,
}

impl<'a> Picture<'a> {
    pub fn new(
        grid: &'a Grid,
        bounds: Bounds,
        symbol: &'a dyn Fn(Point) -> Option<char>,
    ) -> Result<Self> {
        Grid::checked_area(bounds.width(), bounds.height())?;
        let mut cell_width = 1;
        if grid.cell_type() == CellType::Int {
            grid.for_each_within(bounds, |_, cell| {
                if !(0..10).contains(&cell) {
                    cell_width = cell_width.max(cell.to_string().len());
                }
            });
        }
        Ok(Picture { grid, bounds, symbol, cell_width })
    }

    pub fn square(&self, text: &mut String) -> Result<()> {
        let gap = usize::from(self.cell_width > 1);
        self.each_row(text, |text, start, row| {
            for (x, &cell) in (0..).zip(row) {
                let spaces = if x > 0 { gap } else { 0 };
                self.write_cell(text, spaces, start + Point::EAST * x, cell);
            }
        })
    }

    /// Each row starts half a cell further right. Holes add no spaces to the end of a row, nor to
    /// the start of all rows, so a hexagon stands against the margin.
    fn staggered(&self, text: &mut String) -> Result<()> {
        let half_cell = self.cell_width / 2 + 1;
        let column_of = |p: Point| {
            let Point { x, y } = p - self.bounds.min;
            (2 * x + y) as usize * half_cell
        };
        let mut margin = usize::MAX;
        self.grid.for_each_within(self.bounds, |p, _| margin = margin.min(column_of(p)));
        self.each_row(text, |text, start, row| {
            let mut column = margin;
            for (x, &cell) in (0..).zip(row).filter(|&(_, &cell)| cell != HOLE) {
                let p = start + Point::EAST * x;
                self.write_cell(text, column_of(p) - column, p, cell);
                column = column_of(p) + self.cell_width;
            }
        })
    }

    /// Gives `write` the first point and the cells of each row, and puts line ends between them.
    fn each_row(
        &self,
        text: &mut String,
        mut write: impl FnMut(&mut String, Point, &[i64]),
    ) -> Result<()> {
        let (Bounds { min, max }, mut row) = (self.bounds, vec![0; self.bounds.width()]);
        for start in (min.y..=max.y).map(|y| Point::new(min.x, y)) {
            limits::TEXT_LENGTH.check(text.len(), "this text")?;
            text.extend((start.y > min.y).then_some('\n'));
            self.grid.read_row(start, &mut row);
            write(text, start, &row);
        }
        Ok(())
    }

    #[inline]
    fn write_cell(&self, text: &mut String, spaces: usize, p: Point, cell: i64) {
        let width = self.cell_width;
        if spaces > 0 {
            pace(spaces);
            text.extend(std::iter::repeat_n(' ', spaces));
        }
        let letter = (self.symbol)(p).or(match self.grid.cell_type() {
            _ if cell == HOLE => Some(' '),
            CellType::Char => Some(to_char(cell)),
            CellType::Int => (width == 1).then(|| to_char(cell + '0' as i64)),
        });
        let _ = match letter {
            Some(letter) if width == 1 => text.write_char(letter),
            Some(letter) => write!(text, "{letter:>width$}"),
            None => write!(text, "{cell:>width$}"),
        };
    }
}
