//! `--animate`: each step drawn over the one before, on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::cursor::MoveToPreviousLine;
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};

use crate::cli::console;
use crate::ir::Program;
use crate::render::{Camera, Colors, Marks, Room, printable};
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
    pub fn new(colors: Colors) -> Result<Flipbook> {
        if !io::stderr().is_terminal() {
            let error = Diagnostic::new(Code::Usage, "`--animate` needs a terminal");
            return Err(error.with_help("`--trace` prints the steps, and `--gif` saves them"));
        }
        Ok(Flipbook { colors, camera: None, height: 0, frames: 0, next_frame: Instant::now() })
    }

    pub fn show(&mut self, program: &Program, scene: &Scene, caption: &str) -> io::Result<()> {
        let (columns, rows) = console::terminal_size();
        let room = Room::new(self.colors, columns.saturating_sub(1), rows.saturating_sub(4));
        let room = Room { largest: 2, may_shrink: true, ..room };
        let camera = self.camera.get_or_insert_with(|| Camera::new(program, scene));
        let (mut lines, _) = camera.lines(scene, room, Marks::default());
        let left_out = camera.left_out().map(|part| format!(", {part}")).unwrap_or_default();
        lines.push(printable(&format!("{caption}{left_out}"), room.columns));

        // A dumb terminal gets each frame below the one before.
        let height = if console::is_dumb() { 0 } else { lines.len() as u16 };
        let frame = match height {
            0 => (lines.join("\n") + "\n\n").into_bytes(),
            _ => self.over_the_last(&lines)?,
        };
        std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        let time = (FIRST_FRAME * GATHERING / (GATHERING + self.frames)).max(SHORTEST_FRAME);
        (self.height, self.frames) = (height, self.frames + 1);
        self.next_frame = Instant::now() + time;
        io::stderr().write_all(&frame)
    }

    fn over_the_last(&self, lines: &[String]) -> io::Result<Vec<u8>> {
        let mut frame = vec![];
        queue!(frame, BeginSynchronizedUpdate)?;
        if self.height > 0 {
            queue!(frame, MoveToPreviousLine(self.height))?;
        }
        for line in lines {
            queue!(frame, Print(line), Clear(ClearType::UntilNewLine), Print("\n"))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown), EndSynchronizedUpdate).map(|()| frame)
    }

    /// Takes the frame away, so that something else can be printed in its place.
    pub fn erase(&mut self) -> io::Result<()> {
        match std::mem::take(&mut self.height) {
            0 => Ok(()),
            height => {
                queue!(io::stderr(), MoveToPreviousLine(height), Clear(ClearType::FromCursorDown))
            }
        }
    }
}
