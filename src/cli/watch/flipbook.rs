//! `--animate`: each step drawn over the one before, on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::cursor::MoveToPreviousLine;
use crossterm::terminal::{Clear, ClearType};

use crate::cli::console::{self, Console};
use crate::ir::Program;
use crate::render::{Camera, Colors, Highlights, Room, printable};
use crate::source::{Code, Diagnostic, Result};
use crate::world::Scene;

/// The first frames are slow enough to follow one by one, and a long run gathers speed.
const FIRST_FRAME: Duration = Duration::from_millis(250);
const SHORTEST_FRAME: Duration = Duration::from_millis(16);
/// After so many frames it runs twice as fast as at first.
const GATHERING: u32 = 12;

pub(super) struct Flipbook {
    colors: Colors,
    camera: Option<Camera>,
    /// How many lines above the cursor are the last frame.
    height: u16,
    frames: u32,
    next_frame: Instant,
}

impl Flipbook {
    pub fn new(console: Console) -> Result<Flipbook> {
        if !io::stderr().is_terminal() {
            let error = Diagnostic::new(Code::Usage, "`--animate` needs a terminal");
            return Err(error.with_help("`--trace` prints the steps, and `--gif` saves them"));
        }
        let colors = console.stderr_colors();
        Ok(Flipbook { colors, camera: None, height: 0, frames: 0, next_frame: Instant::now() })
    }

    pub fn show(&mut self, program: &Program, scene: &Scene, caption: &str) -> io::Result<()> {
        let (columns, rows) = console::terminal_size();
        let room = Room::new(self.colors, columns.saturating_sub(1), rows.saturating_sub(4));
        let room = Room { largest: 2, may_shrink: true, ..room };
        let camera = self.camera.get_or_insert_with(|| Camera::new(program, scene));
        let (mut lines, _) = camera.lines(scene, room, Highlights::default());
        let left_out = camera.left_out().map(|part| format!(", {part}")).unwrap_or_default();
        lines.push(printable(&format!("{caption}{left_out}"), room.columns));

        std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        let time = (FIRST_FRAME * GATHERING / (GATHERING + self.frames)).max(SHORTEST_FRAME);
        (self.next_frame, self.frames) = (Instant::now() + time, self.frames + 1);
        if console::is_dumb() {
            return writeln!(io::stderr(), "{}\n", lines.join("\n"));
        }
        let end = format!("{}\n", Clear(ClearType::UntilNewLine));
        self.draw_over(&(lines.join(&end) + &end), lines.len() as u16)
    }

    /// Puts `text`, of so many lines, in the place of the last frame.
    fn draw_over(&mut self, text: &str, height: u16) -> io::Result<()> {
        let back = match std::mem::replace(&mut self.height, height) {
            0 => String::new(),
            lines => MoveToPreviousLine(lines).to_string(),
        };
        let codes = format!("{back}{text}{}", Clear(ClearType::FromCursorDown));
        console::send_frame(&mut io::stderr(), &codes)
    }

    /// Takes the frame away, so that something else can be printed in its place.
    pub fn erase(&mut self) -> io::Result<()> {
        if self.height == 0 { Ok(()) } else { self.draw_over("", 0) }
    }
}
