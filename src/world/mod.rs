//! Values, grids, pieces, the position and its journal.
