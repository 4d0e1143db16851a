//! A position as lines for a terminal.
//!
//! A [`Window`] picks the places that show and their size, and its `Plan` says which columns and
//! lines each takes. They are drawn on a `Sheet` of chars: as text if they are one line high, and
//! as a `Mosaic` of block chars if larger. Marks go on last.

mod camera;
mod cells;
mod drawing;
mod layers;
mod mosaic;
mod pen;
mod plan;
mod room;
mod ruling;
mod sheet;
#[cfg(test)]
mod tests;
mod window;
mod writing;

pub(crate) use camera::Camera;
pub(crate) use layers::Highlights;
pub(crate) use pen::Pen;
use plan::Allowance;
pub(crate) use room::Room;
use window::Window;

use super::{Lattice, Theme, extent};
use crate::ir::Program;
use crate::world::{Point, Scene};

/// The board with its pieces, each line ended. If it does not fit, it is cut to the part around
/// the first of the `chosen` cells, and a last line says so.
pub(crate) fn board_text(program: &Program, scene: &Scene, room: Room, chosen: &[Point]) -> String {
    let mut theme = Theme::new(program, scene);
    let whole = if scene.board.is_hex() { extent(scene) } else { scene.bounds() };
    let room = Room { has_brackets: !chosen.is_empty(), ..room };
    let focus = chosen.first().map(|&cell| Lattice::of(&scene.board).place(cell));
    let window = Window::fit(&theme, scene, &Allowance::of(scene), whole, room, focus, None);
    let lines = window.lines(&mut theme, scene, Highlights { chosen, lit: &[] });
    lines.into_iter().chain(window.left_out(scene, whole)).map(|line| line + "\n").collect()
}
