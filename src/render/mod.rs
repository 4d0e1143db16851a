//! A position as terminal text, PNG or GIF. Touches neither the terminal nor files, and never
//! expands a board: the work is bounded by what is shown.

mod color;
mod pen;
mod shape;
mod text;
mod theme;
mod window;

pub(crate) use color::{Colors, Rgb};
pub(crate) use pen::{Pen, printable};
pub(crate) use text::board_text;
pub(crate) use theme::Theme;
pub(crate) use window::{Room, Window};
