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
    has_a_puzzle: bool,
    /// The error of the first line that was passed over, and its number.
    excuse: Option<(Diagnostic, u64)>,
}

pub(super) fn lines(input: &Source, given: &Given) -> Lines<impl Iterator<Item = Source>> {
    let total = input.text.trim_end().lines().count();
    let (lines, given) = (input.lines().take(total), given.clone());
    Lines { lines, given, done: 0, total: total as u64, has_a_puzzle: false, excuse: None }
}

impl<I: Iterator<Item = Source>> Lines<I> {
    /// What the next run is given, and its line's number.
    pub fn next(&mut self, host: &mut ProcessHost) -> Result<Option<(Given, u64)>> {
        let Some(line) = self.lines.next() else { return Ok(None) };
        (self.given.input, self.done) = (Some(line), self.done + 1);
        host.poll(self.progress())?;
        Ok(Some((self.given.clone(), self.done)))
    }

    pub fn progress(&self) -> Progress {
        Progress::Rounds { done: self.done, total: Some(self.total) }
    }

    /// Whether the last run failed only because its line is empty, a comment or a title.
    pub fn passes_over<T>(&mut self, outcome: &Result<T>) -> bool {
        let is_empty = self.given.input.as_ref().is_some_and(|line| line.text.trim().is_empty());
        let is_excuse =
            |it: &&Diagnostic| it.is_for_no_puzzle() || (is_empty && it.is_the_programs());
        let excuse = outcome.as_ref().err().filter(is_excuse);
        self.has_a_puzzle |= excuse.is_none();
        self.excuse = self.excuse.take().or(excuse.map(|error| (error.clone(), self.done)));
        excuse.is_some()
    }

    /// If every line was passed over: the error of the first, and its number.
    pub fn lack_of_puzzles(self) -> Option<(Diagnostic, u64)> {
        self.excuse.filter(|_| !self.has_a_puzzle)
    }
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
