//! `--trace`: the position after each step, as text.

use crate::cli::console::terminal_size;
use crate::ir::Program;
use crate::render::{Colors, Room, board_text};
use crate::source::escape_lines;
use crate::world::Scene;

/// A wider or higher board is cut.
const LONGEST_SIDE: usize = 1000;

/// So many pieces off the board are named.
const NAMED_PIECES: usize = 8;

/// A heading, the board as the program would print it, and the pieces that it does not show.
pub(super) fn entry(program: &Program, scene: &Scene, number: u64, colors: Colors) -> String {
    let bounds = scene.bounds();
    let is_whole = colors == Colors::Plain && bounds.width().max(bounds.height()) <= LONGEST_SIDE;
    let board = match is_whole.then(|| scene.text(bounds)) {
        Some(Ok(text)) => escape_lines(&text) + "\n",
        _ => {
            let columns = if colors == Colors::Plain { LONGEST_SIDE } else { terminal_size().0 };
            board_text(program, scene, Room::new(colors, columns, LONGEST_SIDE), &[])
        }
    };
    let mut entry = format!("step {number}\n{board}");
    let mut strays = scene.figures.iter().filter(|figure| !scene.board.contains(figure.pos));
    for figure in strays.by_ref().take(NAMED_PIECES) {
        entry += &format!("{} is off the board at {}\n", program[figure.kind].name, figure.pos);
    }
    if let more @ 1.. = strays.count() {
        entry += &format!("and {more} more\n");
    }
    entry + "\n"
}
