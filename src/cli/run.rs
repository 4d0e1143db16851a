//! `grid run`.

use std::io::{self, IsTerminal};
use std::path::Path;

use serde_json::json;

use super::args::RunArguments;
use super::console::{self, Console};
use super::host::ProcessHost;
use super::input::{InputOptions, Unasked};
use super::job::{Job, Work};
use super::status::{Outcome, Status};
use super::{json, load, outbox};
use crate::analysis::Needs;
use crate::api;
use crate::source::{Code, Diagnostic, Result, Source, escape};
use crate::vm::{Given, Host, Progress};

pub(super) fn run(arguments: &RunArguments, console: Console) -> Outcome {
    let RunArguments { files, each_line, options, threads, .. } = arguments;
    let is_batch = files.len() > 1 || *each_line;
    if is_batch && options.watch.saves_files() {
        let message = "`--gif` and `--png` draw one run, not those of several files or lines";
        return Err(Diagnostic::new(Code::Usage, message).into());
    }
    let program = &load::program(&arguments.program)?;
    let job = Job::new(program, options, *threads, console);
    let mut batch = Batch { job, arguments, is_batch, has_failed: false };
    let outcome = match files.is_empty() {
        true => batch.run_file(None),
        false => files.iter().try_for_each(|file| batch.run_file(Some(file))),
    };
    match outcome {
        Err(error) if error.kind() != Code::ClosedPipe => Err(error.into()),
        _ => Ok(Status::done_if(!batch.has_failed)),
    }
}

/// The runs of one command. Its methods fail only with what must end them all.
struct Batch<'a> {
    job: Job<'a>,
    arguments: &'a RunArguments,
    is_batch: bool,
    has_failed: bool,
}

/// Which run of a batch this is.
#[derive(Clone, Copy)]
struct Origin<'a> {
    file: Option<&'a Path>,
    line: Option<usize>,
}

impl Batch<'_> {
    fn run_file(&mut self, file: Option<&Path>) -> Result<()> {
        let Job { program, options, console, .. } = self.job;
        if self.arguments.files.len() > 1 && !console.json && io::stdout().is_terminal() {
            let name = file.unwrap_or(Path::new("")).to_string_lossy();
            console::note(&format!("{}:\n", escape(&name)));
        }
        let origin = Origin { file, line: None };
        let input = InputOptions { threads: self.job.settings.threads, ..options.input.clone() };
        let given = input.given(program, &Needs::everything(program), file, Unasked::Keyboard);
        let mut host = self.job.host();
        // A short run never polls, and would leave Ctrl-C unanswered.
        host.poll(Progress::Running)?;
        match given {
            Err(error) => {
                self.conclude(Work { result: Err(error), searches: vec![] }, origin, &mut host)?
            }
            Ok(Given { input: Some(input), settings }) if self.arguments.each_line => {
                let count = input.text.trim_end().lines().count();
                let mut given = Given { input: None, settings };
                for (line, number) in input.lines().zip(1..=count) {
                    host.poll(Progress::Rounds { done: number as u64, total: Some(count as u64) })?;
                    given.input = Some(line);
                    self.run_once(&given, Origin { file, line: Some(number) }, &mut host)?;
                }
            }
            Ok(given) => self.run_once(&given, origin, &mut host)?,
        }
        host.flush()
    }

    fn run_once(&mut self, given: &Given, origin: Origin, host: &mut ProcessHost) -> Result<()> {
        let mut work = self.job.perform(host, |machine| api::run(machine, given), |()| true);
        if let Some(input) = given.input.as_ref().filter(|_| self.is_batch) {
            work.result = work.result.map_err(|error| naming_its_run(error, input, origin));
        }
        self.conclude(work, origin, host)
    }

    fn conclude(&mut self, work: Work<()>, origin: Origin, host: &mut ProcessHost) -> Result<()> {
        let error = match work.result {
            Err(error) if Status::of(&error) != Status::Failed || host.cannot_write() => {
                host.flush().ok();
                return Err(error);
            }
            result => result.err(),
        };
        self.has_failed |= error.is_some();
        if self.job.console.json {
            host.flush()?;
            let fields = json!({
                "program": self.arguments.program,
                "file": origin.file.map(Path::to_string_lossy),
                "line": origin.line,
                "ok": error.is_none(),
                "output": null,
                "error": error.as_ref().map(Diagnostic::to_json),
                "searches": json::searches(&work.searches),
            });
            outbox::release_in("result", fields)?;
        } else if let Some(error) = error {
            let flushed = host.flush();
            self.job.console.report(&error);
            flushed?;
        }
        Ok(())
    }
}

/// Among many runs, an error that points only into the program must say whose it is.
fn naming_its_run(error: Diagnostic, input: &Source, origin: Origin) -> Diagnostic {
    if error.points_into(input) || Status::of(&error) != Status::Failed {
        return error;
    }
    let line = origin.line.map(|number| format!("line {number} of ")).unwrap_or_default();
    error.with_note(format!("in the run for {line}`{}`", input.name))
}
