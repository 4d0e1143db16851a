//! Cellular automata from a table. Cells are states from 0 to 255, held as bit planes.
//!
//! A [`Table`] is compiled to a [`Rule`]: boolean logic that steps an upright strip of 64 columns.
//! A bounded board, the tiles of a plane and the leaves of HashLife are all stepped as such strips.
//! A [`Runner`] takes a [`Field`] through the generations, in whichever form suits the run.

mod block_sums;
mod blocks;
mod board;
mod board_step;
mod circuit;
mod fates;
mod field;
mod gates;
mod hashlife;
mod lanes;
mod plane_run;
mod quadtree;
mod rule;
mod run;
mod slabs;
mod squares;
mod strips;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod tiles;
mod tiles_step;
mod tree;
mod window;

pub(crate) use field::Field;
pub(crate) use rule::Rule;
pub(crate) use run::{Halt, RunEnd, Runner};
pub(crate) use squares::{Square, Squares};
pub(crate) use table::{Counter, Entry, MOST_REACH, MOST_STATES, Table};
pub(crate) use threads::Means;

/// The least and the greatest corner of a box, both inside it.
pub(crate) type Corners<T = i64> = ((T, T), (T, T));

/// The `x`, `y` and state of a cell that is *live*: its state is not 0.
pub(crate) type LiveCell = (i64, i64, u8);
