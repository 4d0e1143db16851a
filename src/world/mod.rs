//! Values, grids, pieces, the position and its journal.
pub(crate) struct Value;
