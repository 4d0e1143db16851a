//! `grid run`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::RunArguments;
use super::batch;
use super::console::{self, Console};
use super::job::{self, Job};
use super::outbox;
use super::status::{Outcome, Status};
use crate::analysis::Needs;
use crate::api;
use crate::source::{Code, Diagnostic, Result, escape};
use crate::vm::{Given, Host, Progress};

pub(super) fn run(arguments: &RunArguments, console: Console) -> Outcome {
    let RunArguments { files, each_line, options, .. } = arguments;
    let is_batch = files.len() > 1 || *each_line;
    if is_batch {
        batch::refuse_pictures(options)?;
    }
    let program = &job::load(&arguments.program, options, console)?;
    let (needs, mut has_failed) = (Needs::everything(program), false);
    let mut warned = Default::default();
    // With no file, the one input comes from the options or from standard input.
    for index in 0..files.len().max(1) {
        let file = files.get(index).map(PathBuf::as_path);
        if files.len() > 1 && !console.json && io::stdout().is_terminal() {
            console::note(&format!("{}:\n", escape(&files[index].to_string_lossy())));
        }
        let given = options.input.given(program, &needs, file, options.settings().threads);
        let mut job = Job::new(program, options, console);
        job.host.warned = warned;
        let mut runs = Runs { job, arguments, file, is_batch, has_failed: &mut has_failed };
        match runs.run_all(given) {
            Err(error) if error.kind() == Code::ClosedPipe => break,
            outcome => outcome?,
        }
        warned = runs.job.host.warned;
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
            Ok(ref given @ Given { input: Some(ref input), .. }) if self.arguments.each_line => {
                let (mut lines, is_logic) =
                    (batch::lines(input, given), !self.job.program.fills.is_empty());
                while let Some((given, number)) = lines.next(&mut self.job.host)? {
                    let result = self.run_once(&given, Some(number));
                    if !(is_logic && lines.passes_over(&result)) {
                        self.conclude(result, Some(number))?;
                    }
                }
                if let Some((error, number)) = lines.lack_of_puzzles() {
                    self.conclude(Err(error), Some(number))?;
                }
            }
            Ok(given) => {
                let result = self.run_once(&given, None);
                self.conclude(result, None)?;
            }
        }
        self.job.host.flush()
    }

    /// Gives the remark on a solution, if there is one.
    fn run_once(&mut self, given: &Given, line: Option<u64>) -> Result<Option<Diagnostic>> {
        let result = self.job.perform(|machine| api::run(machine, given), |_| true);
        let named = |it| if self.is_batch { batch::naming_its_run(it, given, line) } else { it };
        result.map(|remark| remark.map(named)).map_err(named)
    }

    fn conclude(&mut self, result: Result<Option<Diagnostic>>, line: Option<u64>) -> Result<()> {
        let host = &mut self.job.host;
        let (error, remark) = match result {
            Err(error) if batch::is_fatal(&error) => {
                host.flush().ok();
                return Err(error);
            }
            Err(error) => (Some(error), None),
            Ok(remark) => (None, remark),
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
        remark.map_or(Ok(()), |remark| self.job.report(&remark))
    }
}
