//! Where an entry's results and remarks go.

use std::io::{self, IsTerminal};

use crossterm::style::Stylize;

use crate::cli::console::{self, styled};
use crate::cli::host::ProcessHost;
use crate::render::{Colors, Room};
use crate::session::Audience;
use crate::source::{Diagnostic, Result, escape_lines};

/// Beside a board, the screen keeps the entry, its value, two lines under the board, and the prompt.
const OTHER_ROWS: usize = 5;

pub(super) type Output = ProcessHost;

impl Audience for Output {
    fn show(&mut self, text: &str) -> Result<()> {
        self.flush()?;
        console::print(text)
    }

    fn note(&mut self, remark: &str) {
        self.flush().ok();
        let colors = self.console.stderr_colors();
        console::note(&(styled(escape_lines(remark).dim(), colors) + "\n"));
    }

    fn report(&mut self, warning: &Diagnostic) {
        self.flush().ok();
        self.console.report(warning);
    }

    fn room(&self) -> Option<Room> {
        let colors = self.console.stdout_colors();
        if !io::stdout().is_terminal() && colors == Colors::Plain {
            return None;
        }
        let (columns, rows) = console::terminal_size();
        Some(Room::new(colors, columns, rows.saturating_sub(OTHER_ROWS).max(1)))
    }
}
