//! The store of an automaton's cells, whichever form they are in.

use std::sync::OnceLock;

use rayon::iter::Either::{Left, Right};

use super::board::Board;
use super::strips::{WORD, depth_for, low_bits, pieces};
use super::tiles::Tiles;
use super::tree::Tree;
use super::{Corners, LiveCell};

/// Cells as states: a bounded board, or an unbounded plane whose background is state 0.
///
/// A bounded field runs from `(0, 0)`. Beyond its edges, also a torus's, a read gives 0 and a write
/// is dropped. Any state may be written; `states` only saves making room for it later.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(super) form: Form,
    /// A plane's bounds, cached because a program may ask for them at every cell.
    known_bounds: OnceLock<Option<Corners>>,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Board(Board),
    Tiles(Tiles),
    /// A plane that HashLife has run, or that was read as a quadtree.
    Tree(Tree),
}

impl Field {
    pub(super) fn of(form: Form) -> Field {
        Field { form, known_bounds: OnceLock::new() }
    }

    pub fn bounded(width: usize, height: usize, wraps: bool, states: usize) -> Field {
        Field::of(Form::Board(Board::new(width, height, wraps, depth_for(states))))
    }

    /// A bounded field whose states, all below `states`, are written by `fill` a row at a time.
    pub fn from_rows(
        (width, height): (usize, usize),
        wraps: bool,
        states: usize,
        mut fill: impl FnMut(usize, &mut [u8]),
    ) -> Field {
        let mut board = Board::new(width, height, wraps, depth_for(states));
        let mut row = vec![[0; WORD]; width.div_ceil(WORD)];
        for y in 0..height {
            fill(y, &mut row.as_flattened_mut()[..width]);
            row.iter().enumerate().for_each(|(strip, states)| board.cells.write(strip, y, states));
        }
        Field::of(Form::Board(board))
    }

    pub fn plane(states: usize) -> Field {
        Field::of(Form::Tiles(Tiles::new(depth_for(states))))
    }

    /// About the memory that [`Field::bounded`] takes. A narrow board wastes most of each word.
    pub fn bounded_bytes(width: usize, height: usize, states: usize) -> usize {
        width.div_ceil(64).saturating_mul(height).saturating_mul(8 * depth_for(states))
    }

    /// About the memory that the cells take. A plane grows with what is written on it.
    pub fn bytes(&self) -> usize {
        match &self.form {
            Form::Board(board) => size_of_val(&board.cells.words[..]),
            Form::Tiles(tiles) => size_of_val(&tiles.cells.words[..]),
            Form::Tree(tree) => tree.nodes.bytes(),
        }
    }

    #[inline]
    pub fn get(&self, x: i64, y: i64) -> u8 {
        match &self.form {
            Form::Board(board) => board.get(x, y),
            Form::Tiles(tiles) => tiles.get(x, y),
            Form::Tree(tree) => tree.get(x, y),
        }
    }

    #[inline]
    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        self.paint(x >> 6, y, 1 << (x & 63), state);
    }

    /// Sets `length` cells from `(x, y)` eastward.
    #[inline]
    pub fn set_run(&mut self, x: i64, y: i64, length: usize, state: u8) {
        let masks = pieces(x, length).map(|(column, bit, count)| (column, low_bits(count) << bit));
        match &mut self.form {
            // The form is asked once for a run, since a dense file is mostly long runs.
            Form::Board(board) => {
                masks.for_each(|(strip, mask)| board.paint(strip, y, mask, state))
            }
            _ => masks.for_each(|(column, mask)| self.paint(column, y, mask, state)),
        }
    }

    /// Gives state 1 to `(x + n, y)` for each bit `n` that is set in `cells`: the fastest way in.
    #[inline]
    pub fn set_bits(&mut self, x: i64, y: i64, cells: u64) {
        let (column, bit) = (x >> 6, (x & 63) as u32);
        self.paint(column, y, cells << bit, 1);
        if bit > 0 {
            self.paint(column + 1, y, cells >> (64 - bit), 1);
        }
    }

    /// Replaces the rows of a bounded field, from `top` on, with one of the same width and states.
    pub fn paste_rows(&mut self, top: usize, band: &Field) {
        let (Form::Board(board), Form::Board(band)) = (&mut self.form, &band.form) else {
            unreachable!("a plane has no whole rows")
        };
        board.past.rule = 0;
        let planes = board.cells.words.chunks_mut(board.cells.pitch);
        for (plane, rows) in planes.zip(band.cells.words.chunks(band.cells.pitch)) {
            plane[top..board.height][..band.height].copy_from_slice(&rows[..band.height]);
        }
    }

    #[inline]
    fn paint(&mut self, column: i64, y: i64, mask: u64, state: u8) {
        match &mut self.form {
            Form::Board(board) => return board.paint(column, y, mask, state),
            Form::Tiles(tiles) => tiles.paint(column, y, mask, state),
            Form::Tree(tree) => tree.paint(column, y, mask, state),
        }
        // A write strictly inside the cached bounds cannot move them.
        if let Some(&Some(((left, top), (right, bottom)))) = self.known_bounds.get()
            && let Some(west) = column.checked_mul(WORD as i64).filter(|_| mask != 0)
        {
            let (first, last) =
                (west + i64::from(mask.trailing_zeros()), west + i64::from(mask.ilog2()));
            if left < first && last < right && top < y && y < bottom {
                return;
            }
        }
        self.forget_bounds();
    }

    #[inline]
    pub(super) fn forget_bounds(&mut self) {
        self.known_bounds.take();
    }

    /// How many cells hold `state`. On a plane, `state` must not be 0.
    pub fn count(&self, state: u8) -> u128 {
        match &self.form {
            Form::Board(board) => board.count(state).into(),
            Form::Tiles(tiles) => tiles.cells.count(state).into(),
            Form::Tree(tree) => tree.count(state),
        }
    }

    /// The box around the cells that are not 0.
    pub fn bounds(&self) -> Option<Corners> {
        match &self.form {
            Form::Board(board) => board.bounds(),
            Form::Tiles(tiles) => *self.known_bounds.get_or_init(|| tiles.bounds()),
            Form::Tree(tree) => *self.known_bounds.get_or_init(|| tree.bounds()),
        }
    }

    /// Reads the cells from `(x, y)` eastward.
    pub fn read_row(&self, x: i64, y: i64, out: &mut [u8]) {
        match &self.form {
            Form::Board(board) => board.read_row(x, y, out),
            Form::Tiles(tiles) => tiles.read_row(x, y, out),
            Form::Tree(tree) => tree.read_row(x, y, out),
        }
    }

    /// The cells that are not 0, in no set order.
    pub fn live_cells(&self) -> impl Iterator<Item = LiveCell> {
        match &self.form {
            Form::Board(board) => Left(Left(board.live_cells())),
            Form::Tiles(tiles) => Left(Right(tiles.live_cells())),
            Form::Tree(tree) => Right(tree.live_cells()),
        }
    }

    /// Visits the cells that hold one of `states`, none of which is 0, in no set order.
    pub fn for_each_holding(&self, states: &[u8], mut visit: impl FnMut(i64, i64)) {
        match &self.form {
            Form::Tiles(tiles) => {
                states.iter().for_each(|&it| tiles.for_each_holding(it, &mut visit))
            }
            _ => {
                let holding = self.live_cells().filter(|(.., state)| states.contains(state));
                holding.for_each(|(x, y, _)| visit(x, y));
            }
        }
    }

    /// Whether both have the same states at the same points.
    pub fn same_cells(&self, other: &Field) -> bool {
        match (&self.form, &other.form) {
            (Form::Board(a), Form::Board(b)) if (a.width, a.height) == (b.width, b.height) => {
                a.same_cells(b)
            }
            (Form::Tiles(a), Form::Tiles(b)) => a.same_cells(b),
            (Form::Tree(a), Form::Tree(b)) if a.centre == b.centre => a.same_cells(b),
            // A tree may hold more cells than could be visited, so what is cheap comes first.
            _ => {
                self.bounds() == other.bounds()
                    && self.count_live() == other.count_live()
                    && self.live_cells().all(|(x, y, state)| other.get(x, y) == state)
            }
        }
    }

    /// How many cells there is room for, unless they are in a tree. Unlike a count, it takes no time.
    pub fn room(&self) -> Option<usize> {
        (!matches!(self.form, Form::Tree(_))).then(|| self.bytes() * 8)
    }

    /// How many cells are not 0.
    pub fn count_live(&self) -> u128 {
        match &self.form {
            Form::Board(board) => board.cells.count_live().into(),
            Form::Tiles(tiles) => tiles.cells.count_live().into(),
            Form::Tree(tree) => tree.count_live(),
        }
    }
}
