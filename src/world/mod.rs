//! Values, grids, pieces, the position and its journal. Knows nothing of how code is run.
//!
//! A [`Position`] is all that a program can change: the board, the pieces and the `var`s. A
//! [`World`] wraps one, and records each change in a journal so that it can be rolled back.

#[warn(clippy::cast_possible_truncation)]
pub(crate) mod arithmetic;
mod cell_set;
mod change_log;
mod directions;
mod display;
mod edit;
mod ends;
mod fill;
mod grid;
mod history;
mod identity;
mod journal;
mod legend;
#[warn(clippy::cast_possible_truncation)]
mod list;
mod marks;
mod occupancy;
mod packed;
mod pieces;
mod point;
#[warn(clippy::cast_possible_truncation)]
mod point_box;
mod position;
mod scene;
mod sparse;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub(crate) use cell_set::CellSet;
pub(crate) use change_log::LogCursor;
pub(crate) use directions::Directions;
pub(crate) use display::{Printer, cell_literal, literal, to_char, to_text};
pub(crate) use edit::{Edit, no_least_to_pop, nothing_to_pop};
pub(crate) use fill::{Fill, Givens};
pub(crate) use grid::{BYTE_HOLE, Grid, HOLE, Origin, Topology, Wrapping, widen};
#[cfg(feature = "jit")]
pub(crate) use grid::{GridLayout, offset_in};
pub(crate) use history::{Past, has_changed};
pub(crate) use journal::{Change, Mark};
pub(crate) use legend::{Legend, LegendEntry};
pub(crate) use list::{IntRange, Items, List, Part, sort_by_key};
pub(crate) use marks::{Marks, Side};
#[cfg(feature = "jit")]
pub(crate) use packed::Lane;
pub(crate) use packed::Nesting;
pub(crate) use pieces::{Piece, PieceState, Pieces};
pub(crate) use point::{Bounds, Point};
pub(crate) use point_box::PointBox;
pub(crate) use position::{Fingerprint, Holder, Position, World};
pub(crate) use scene::{Annotations, Figure, Scene, glyph};
#[cfg(feature = "jit")]
pub(crate) use table::TableLayout;
pub(crate) use table::{Map, Set};
pub(crate) use text::Text;
pub(crate) use value::{Value, checked_index, wrong_length};

/// As `push`, but builds the item directly in the vector. Building it on the stack and copying it
/// loads in wide words what was stored in narrow ones, which defeats store forwarding.
#[inline(always)]
pub(crate) fn push_in_place<T>(items: &mut Vec<T>, make: impl FnOnce() -> T) {
    if items.len() < items.capacity() {
        return items.push(make());
    }
    std::hint::cold_path();
    items.extend(std::iter::once_with(make));
}
