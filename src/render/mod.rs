//! A position as terminal text, PNG or GIF. Touches neither the terminal nor files, and never
//! expands a board: the work is bounded by what is shown.
//!
//! A [`Theme`] says what things look like, and a [`Lattice`] at which *place* each cell is drawn.
//! `text` and `picture` share those, and know nothing of each other.

mod color;
mod extent;
mod lattice;
mod margins;
mod picture;
mod printable;
mod silhouette;
mod stock;
mod text;
mod theme;
mod wash;

pub(crate) use color::{Colors, Rgb};
pub(crate) use extent::middle;
use extent::{extent, union, widened};
use lattice::Lattice;
pub(crate) use picture::{Animation, write_png};
#[cfg(feature = "web")]
pub(crate) use picture::{Easel, Rectangle, Viewport};
pub(crate) use printable::printable;
pub(crate) use text::{Camera, Highlights, Pen, Room, board_text};
use theme::Theme;
