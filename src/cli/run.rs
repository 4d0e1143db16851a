//! `grid run`, and the part of it that `grid solve` shares.

use std::io::{self, IsTerminal};
use std::path::Path;

use serde_json::json;

use super::args::{RunArguments, WorkOptions};
use super::console::{self, Console};
use super::host::ProcessHost;
use super::input::{InputOptions, Unasked};
use super::status::{Outcome, Status};
use super::watch::Watcher;
use super::{json, load};
use crate::analysis::Needs;
use crate::api;
use crate::ir::Program;
use crate::source::{Code, Diagnostic, Result, Source, escape};
use crate::vm::{Given, Host, Machine, Progress, SearchStats, Settings};

pub(super) fn run(arguments: &RunArguments, console: Console) -> Outcome {
    let RunArguments { files, each_line, options, threads, .. } = arguments;
    let is_batch = files.len() > 1 || *each_line;
    if is_batch && options.watch.saves_files() {
        let message = "`--gif` and `--png` draw one run, not those of several files or lines";
        return Err(Diagnostic::new(Code::Usage, message).into());
    }
    let program = &load::program(&arguments.program)?;
    let settings = Settings { threads: threads.map(|most| most as usize), ..options.settings() };
    let job = Job { program, options, settings, console };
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
            Err(error) => self.conclude(Work::failed(error), origin, &mut host)?,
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
        let mut work = self.job.perform(host, |machine| api::run(machine, given));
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
                "output": host.take_output(),
                "error": error.as_ref().map(Diagnostic::to_json),
                "searches": json::searches(&work.searches),
            });
            json::print("result", fields)?;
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

/// A program, and how the command line says to run and show it.
pub(super) struct Job<'a> {
    pub program: &'a Program,
    pub options: &'a WorkOptions,
    pub settings: Settings,
    pub console: Console,
}

/// What came of a job.
pub(super) struct Work<T> {
    pub result: Result<T>,
    pub searches: Vec<SearchStats>,
}

impl<T> Work<T> {
    fn failed(error: Diagnostic) -> Work<T> {
        Work { result: Err(error), searches: vec![] }
    }
}

impl Job<'_> {
    pub fn host(&self) -> ProcessHost {
        let (host, watch) = (ProcessHost::new(), &self.options.watch);
        let host = if watch.trace || watch.animate { host.beside_steps() } else { host };
        if self.console.json { host.keeping_output() } else { host }
    }

    /// Does `task` on a new machine, with the steps shown and the fast paths explained if so asked.
    pub fn perform<T>(
        &self,
        host: &mut ProcessHost,
        task: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Work<T> {
        let (mut explanation, mut searches) = (vec![], vec![]);
        let attempt = |machine: &mut Machine| {
            let result = task(machine);
            if self.options.explain {
                explanation = crate::api::explain(machine);
            }
            if self.options.bytecode {
                explanation.extend(machine.listing().lines().map(String::from));
            }
            searches = machine.searches();
            result
        };
        let mut result = match self.options.watch.is_on() {
            true => self.watched(host, attempt),
            false => attempt(&mut crate::api::machine(self.program, self.settings.clone(), host)),
        };
        if !explanation.is_empty() {
            let flushed = host.flush();
            explanation.iter().for_each(|line| console::note(&format!("{}\n", escape(line))));
            result = result.and_then(|value| flushed.map(|()| value));
        }
        Work { result, searches }
    }

    fn watched<T>(
        &self,
        host: &mut ProcessHost,
        task: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let colors = self.console.stderr_colors();
        let mut watcher = Watcher::new(&self.options.watch, self.program, colors, host)?;
        let mut machine = crate::api::machine(self.program, self.settings.clone(), &mut watcher);
        let result = task(&mut machine);
        let last = result.is_ok().then(|| machine.scene());
        drop(machine);
        let finished = watcher.finish(last.as_ref());
        result.and_then(|value| finished.map(|()| value))
    }
}
