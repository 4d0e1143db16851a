//! A position as terminal text, PNG or GIF. Touches neither the terminal nor files, and never
//! expands a board: the work is bounded by what is shown.
//!
//! A [`Theme`] says what things look like. Text is drawn through a [`Window`]; a picture is first a
//! sketch, which names a sprite for each place, and then pixels.

mod animation;
mod camera;
mod color;
mod extent;
mod layout;
mod lettering;
mod palette;
mod pen;
mod reel;
mod silhouette;
mod sketch;
mod sprite;
mod still;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod view;
mod window;

pub(crate) use animation::Animation;
pub(crate) use camera::Camera;
pub(crate) use color::{Colors, Rgb};
pub(crate) use extent::middle;
use extent::{extent, union, widened};
pub(crate) use pen::{Pen, printable};
pub(crate) use still::write_png;
pub(crate) use text::{Highlights, board_text};
use theme::Theme;
pub(crate) use window::Room;
use window::Window;
