//! Standard output for results, and standard error for all else.

use std::borrow::Cow;
use std::env;
use std::io::{self, IsTerminal, Write};

use clap::ColorChoice;
use crossterm::style::ContentStyle;

use super::status::{Errors, Status};
use super::{files, json};
use crate::render::Colors;
use crate::source::{Code, Diagnostic, Result, escape};

/// How the user wants to be told things.
#[derive(Clone, Copy, Debug)]
pub(super) struct Console {
    pub color: ColorChoice,
    /// Results and diagnostics go to standard output as JSON Lines.
    pub json: bool,
}

impl Console {
    pub fn stdout_colors(self) -> Colors {
        self.colors(io::stdout().is_terminal())
    }

    pub fn stderr_colors(self) -> Colors {
        self.colors(io::stderr().is_terminal())
    }

    fn colors(self, is_terminal: bool) -> Colors {
        let variable = |name| env::var(name).unwrap_or_default();
        let is_wanted = match self.color {
            ColorChoice::Auto => {
                is_terminal && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
            }
            choice => choice == ColorChoice::Always,
        };
        match variable("COLORTERM").as_str() {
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
        if !self.json || json::print_diagnostic(diagnostic).is_err_and(|e| !is_closed_pipe(&e)) {
            note(&diagnostic.report(self.stderr_colors() != Colors::Plain));
        }
    }

    /// Reports errors, and gives the status that they call for.
    pub fn conclude(self, errors: &Errors) -> Status {
        errors.0.iter().for_each(|error| self.report(error));
        errors.0.first().map_or(Status::Failed, Status::of)
    }
}

fn is_closed_pipe(error: &Diagnostic) -> bool {
    error.kind() == Code::ClosedPipe
}

/// Writes to standard output, as it is.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Diagnostic::new(Code::ClosedPipe, "the output was closed"),
            _ => files::failure("write the output", &error),
        }
    })
}

/// Writes a user's text to standard output. A terminal shows its control chars, and obeys none.
pub(super) fn print_text(text: &str) -> Result<()> {
    if io::stdout().is_terminal() { print(&tamed(text)) } else { print(text) }
}

/// Writes to standard error. If that fails there is nobody left to tell.
pub(super) fn note(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub(super) fn styled(text: &str, style: ContentStyle, colors: Colors) -> String {
    // `--color always` outranks `NO_COLOR`, which crossterm would otherwise obey.
    crossterm::style::force_color_output(true);
    if colors == Colors::Plain { text.to_owned() } else { style.apply(text).to_string() }
}

/// `text` with its control chars escaped, but for line ends and tabs.
fn tamed(text: &str) -> String {
    let parts = text.split_inclusive(['\n', '\t']).flat_map(|part| {
        let body = part.trim_end_matches(['\n', '\t']);
        [escape(body), Cow::Borrowed(&part[body.len()..])]
    });
    parts.collect()
}
