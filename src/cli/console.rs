//! Standard output for results, and standard error for all else.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anstream::AutoStream;
use anstream::stream::RawStream;
use clap::ColorChoice;
use crossterm::queue;
use crossterm::style::{Print, StyledContent};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};

use super::status::{Errors, Status};
use super::{files, json};
use crate::render::Colors;
use crate::source::{Code, Diagnostic, Result, escape_lines};

/// Whether a picture has standard output to itself, so that results go to standard error.
static IS_DIVERTED: AtomicBool = AtomicBool::new(false);

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// How the user wants to be told things.
#[derive(Clone, Copy, Debug)]
pub(super) struct Console {
    pub color: ColorChoice,
    /// Results and diagnostics go to standard output as JSON Lines.
    pub json: bool,
}

impl Console {
    pub fn stdout_colors(self) -> Colors {
        self.colors(io::stdout())
    }

    pub fn stderr_colors(self) -> Colors {
        self.colors(io::stderr())
    }

    fn colors(self, stream: impl RawStream) -> Colors {
        let is_wanted = match self.color {
            // As for `--help`: by the terminal, `TERM`, `NO_COLOR`, `CLICOLOR` and `CLICOLOR_FORCE`.
            ColorChoice::Auto => AutoStream::choice(&stream) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        match env::var("COLORTERM").unwrap_or_default().as_str() {
            _ if !is_wanted => Colors::Plain,
            "truecolor" | "24bit" => Colors::True,
            _ => Colors::Indexed,
        }
    }

    pub fn report(self, diagnostic: &Diagnostic) {
        if diagnostic.kind() == Code::ClosedPipe {
            return;
        }
        // An error in writing the JSON itself can only go to standard error.
        let is_unwritten = |error: Diagnostic| error.kind() != Code::ClosedPipe;
        if !self.json || print_json("diagnostic", diagnostic.to_json()).is_err_and(is_unwritten) {
            note(&diagnostic.report(self.stderr_colors() != Colors::Plain));
        }
    }

    /// Reports errors, and gives the status that they call for.
    pub fn conclude(self, errors: &Errors) -> Status {
        errors.0.iter().for_each(|error| self.report(error));
        errors.status()
    }
}

/// Writes a result, as it is.
pub(super) fn print(text: &str) -> Result<()> {
    let write = |out: &mut dyn Write| out.write_all(text.as_bytes()).and_then(|()| out.flush());
    if IS_DIVERTED.load(Relaxed) { write(&mut io::stderr()) } else { write(&mut io::stdout()) }
        .map_err(output_failure)
}

/// Writes a result that is a user's text. A terminal shows its control chars, and obeys only line
/// ends and tabs.
pub(super) fn print_text(text: &str) -> Result<()> {
    match IS_DIVERTED.load(Relaxed) && io::stderr().is_terminal() || io::stdout().is_terminal() {
        true => print(&text.split('\t').map(escape_lines).collect::<Vec<_>>().join("\t")),
        false => print(text),
    }
}

/// Writes a record of `--json`.
pub(super) fn print_json(kind: &str, fields: serde_json::Value) -> Result<()> {
    files::fill(io::stdout().lock(), |out| json::write(out, kind, fields)).map_err(output_failure)
}

pub(super) fn output_failure(error: io::Error) -> Diagnostic {
    HAS_FAILED.store(true, Relaxed);
    match error.kind() {
        io::ErrorKind::BrokenPipe => Diagnostic::new(Code::ClosedPipe, "the output was closed"),
        _ => files::failure("write the output", &error),
    }
}

/// Whether a result could not be written, so that no further work is of any use.
pub(super) fn cannot_write() -> bool {
    HAS_FAILED.load(Relaxed)
}

/// From now on, results go to standard error.
pub(super) fn give_up_standard_output() {
    IS_DIVERTED.store(true, Relaxed);
}

/// Writes to standard error. If that fails there is nobody left to tell.
pub(super) fn note(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

/// Whether the terminal obeys no escape codes.
pub(super) fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Whether [`screen`] is a terminal that can be drawn on.
pub(super) fn has_screen() -> bool {
    !is_dumb() && (io::stderr().is_terminal() || io::stdout().is_terminal())
}

/// Where to draw: standard error if it can be, so that results can be sent to a file.
pub(super) fn screen() -> Box<dyn Write> {
    match io::stdout().is_terminal() && !io::stderr().is_terminal() {
        true => Box::new(io::stdout().lock()),
        false => Box::new(io::stderr().lock()),
    }
}

/// Sends escape codes and text that the terminal is to show all at once.
pub(super) fn send_frame(screen: &mut dyn Write, codes: &str) -> io::Result<()> {
    let mut frame = vec![];
    queue!(frame, BeginSynchronizedUpdate, Print(codes), EndSynchronizedUpdate)?;
    screen.write_all(&frame).and_then(|()| screen.flush())
}

/// The columns and rows.
pub(super) fn terminal_size() -> (usize, usize) {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

/// The text in its style, or bare if there is no colour.
pub(super) fn styled(text: StyledContent<impl Display>, colors: Colors) -> String {
    // `--color always` outranks `NO_COLOR`, which crossterm would otherwise obey.
    crossterm::style::force_color_output(true);
    if colors == Colors::Plain { text.content().to_string() } else { text.to_string() }
}
