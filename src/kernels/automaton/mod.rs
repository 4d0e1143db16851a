//! Cellular automata from a table. Cells are states from 0 to 255, held as bit planes.

mod board;
mod field;
mod strips;
mod tiles;

pub(crate) use field::Field;

/// The least and the greatest corner of a box, both inside it.
pub(crate) type Bounds = ((i64, i64), (i64, i64));
