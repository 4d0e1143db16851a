//! Many inputs in one command: the lines of `--each-line`, or several files.

use super::args::WorkOptions;
use super::console;
use super::host::ProcessHost;
use super::status::Status;
use crate::source::{Code, Diagnostic, Result, Source};
use crate::vm::{Given, Host, Progress};

pub(super) fn refuse_pictures(options: &WorkOptions) -> Result<()> {
    let message = "`--gif` and `--png` draw one run, not those of several files or lines";
    if options.watch.saves_files() { Err(Diagnostic::new(Code::Usage, message)) } else { Ok(()) }
}

/// The runs of `--each-line`.
pub(super) struct Lines<I> {
    lines: I,
    given: Given,
    done: u64,
    total: u64,
}

pub(super) fn lines(input: &Source, given: &Given) -> Lines<impl Iterator<Item = Source>> {
    let total = input.text.trim_end().lines().count();
    Lines { lines: input.lines().take(total), given: given.clone(), done: 0, total: total as u64 }
}

impl<I: Iterator<Item = Source>> Lines<I> {
    /// What the next run is given, and its line's number.
    pub fn next(&mut self, host: &mut ProcessHost) -> Result<Option<(&Given, u64)>> {
        let Some(line) = self.lines.next() else { return Ok(None) };
        (self.given.input, self.done) = (Some(line), self.done + 1);
        host.poll(Progress::Rounds { done: self.done, total: Some(self.total) })?;
        Ok(Some((&self.given, self.done)))
    }
}

/// Whether a run of `--each-line` failed only because its line is empty, a comment or a title.
pub(super) fn is_no_puzzle(error: &Diagnostic, given: &Given) -> bool {
    let is_empty = given.input.as_ref().is_some_and(|line| line.text.trim().is_empty());
    error.is_for_no_puzzle() || (is_empty && error.is_the_programs())
}

/// Whether it ends the whole command, and not just one run.
pub(super) fn is_fatal(error: &Diagnostic) -> bool {
    Status::of(error) != Status::Failed || console::cannot_write()
}

/// Among many runs, what points only into the program must say whose it is.
pub(super) fn naming_its_run(
    diagnostic: Diagnostic,
    given: &Given,
    line: Option<u64>,
) -> Diagnostic {
    let Some(input) = &given.input else { return diagnostic };
    if diagnostic.points_into(input) || Status::of(&diagnostic) != Status::Failed {
        return diagnostic;
    }
    let line = line.map(|number| format!("line {number} of ")).unwrap_or_default();
    diagnostic.with_note(format!("in the run for {line}`{}`", input.name))
}
