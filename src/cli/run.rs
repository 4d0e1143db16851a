//! `grid run`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::RunArguments;
use super::console::{self, Console};
use super::job::{self, Job};
use super::outbox;
use super::status::{Outcome, Status};
use crate::analysis::Needs;
use crate::api;
use crate::source::{Code, Diagnostic, Result, Source, escape};
use crate::vm::{Given, Host, Progress};

pub(super) fn run(arguments: &RunArguments, console: Console) -> Outcome {
    let RunArguments { files, each_line, options, .. } = arguments;
    let is_batch = files.len() > 1 || *each_line;
    if is_batch && options.watch.saves_files() {
        let message = "`--gif` and `--png` draw one run, not those of several files or lines";
        return Err(Diagnostic::new(Code::Usage, message).into());
    }
    let program = &job::load(&arguments.program, options, console)?;
    let (needs, mut has_failed) = (Needs::everything(program), false);
    // With no file, the one input comes from the options or from standard input.
    for index in 0..files.len().max(1) {
        let file = files.get(index).map(PathBuf::as_path);
        if files.len() > 1 && !console.json && io::stdout().is_terminal() {
            console::note(&format!("{}:\n", escape(&files[index].to_string_lossy())));
        }
        let given = options.input.given(program, &needs, file, options.settings().threads);
        let job = Job::new(program, options, console);
        let mut runs = Runs { job, arguments, file, is_batch, has_failed: &mut has_failed };
        match runs.run_all(given) {
            Err(error) if error.kind() == Code::ClosedPipe => break,
            outcome => outcome?,
        }
    }
    Ok(Status::done_if(!has_failed))
}

/// The runs for one file. A run that fails is reported; only what ends the command is an `Err`.
struct Runs<'a> {
    job: Job<'a>,
    arguments: &'a RunArguments,
    file: Option<&'a Path>,
    is_batch: bool,
    has_failed: &'a mut bool,
}

impl Runs<'_> {
    fn run_all(&mut self, given: Result<Given>) -> Result<()> {
        // A short run never polls, and would leave Ctrl-C unanswered.
        self.job.host.poll(Progress::Running)?;
        match given {
            Err(error) => self.conclude(Err(error), None)?,
            Ok(Given { input: Some(input), settings }) if self.arguments.each_line => {
                let count = input.text.trim_end().lines().count() as u64;
                let mut given = Given { input: None, settings };
                for (line, number) in input.lines().zip(1..=count) {
                    self.job.host.poll(Progress::Rounds { done: number, total: Some(count) })?;
                    given.input = Some(line);
                    self.run_once(&given, Some(number))?;
                }
            }
            Ok(given) => self.run_once(&given, None)?,
        }
        self.job.host.flush()
    }

    fn run_once(&mut self, given: &Given, line: Option<u64>) -> Result<()> {
        let mut result = self.job.perform(|machine| api::run(machine, given), |()| true);
        if let Some(input) = given.input.as_ref().filter(|_| self.is_batch) {
            result = result.map_err(|error| naming_its_run(error, input, line));
        }
        self.conclude(result, line)
    }

    fn conclude(&mut self, result: Result<()>, line: Option<u64>) -> Result<()> {
        let host = &mut self.job.host;
        let error = match result {
            Err(error) if Status::of(&error) != Status::Failed || console::cannot_write() => {
                host.flush().ok();
                return Err(error);
            }
            result => result.err(),
        };
        *self.has_failed |= error.is_some();
        if host.console.json {
            host.flush()?;
            let fields = json!({
                "program": self.arguments.program,
                "file": self.file.map(Path::to_string_lossy),
                "line": line,
                "ok": error.is_none(),
                "output": null,
                "error": error.as_ref().map(Diagnostic::to_json),
                "searches": self.job.searches(),
            });
            outbox::release_in("result", fields)?;
        } else if let Some(error) = error {
            let flushed = host.flush();
            host.console.report(&error);
            flushed?;
        }
        Ok(())
    }
}

/// Among many runs, an error that points only into the program must say whose it is.
fn naming_its_run(error: Diagnostic, input: &Source, line: Option<u64>) -> Diagnostic {
    if error.points_into(input) || Status::of(&error) != Status::Failed {
        return error;
    }
    let line = line.map(|number| format!("line {number} of ")).unwrap_or_default();
    error.with_note(format!("in the run for {line}`{}`", input.name))
}
