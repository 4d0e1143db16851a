//! Threads that work ahead on the lines of `--each-line`. They take the lines in turn, and what each
//! run printed or warned of is handed on in the order of the lines, as if one thread had done it all.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::job::Job;
use super::{batch, memory};
use crate::api;
use crate::source::{Diagnostic, Result, Source};
use crate::vm::{Given, Host, Machine, Progress, SearchStats};

/// How many lines a thread may be ahead.
const LEAD: usize = 256;
/// How often to look for Ctrl-C while waiting for a line, and at the memory in use while doing one.
const TICK: Duration = Duration::from_millis(20);
const STACK: usize = 8 << 20;

pub(super) struct Crew<T> {
    workers: Vec<Receiver<Run<T>>>,
    taken: usize,
}

struct Run<T> {
    outcome: Result<T>,
    output: String,
    warnings: Vec<Diagnostic>,
    searches: Vec<SearchStats>,
}

/// The host of one run on a worker.
struct Notes<'a> {
    output: String,
    warnings: Vec<Diagnostic>,
    is_dismissed: &'a AtomicBool,
    last_tick: Instant,
}

/// While `work` lasts, so many threads do `task` for each line of `input`. There is no crew for one
/// thread, or if the system refuses more.
pub(super) fn with<T: Send, R>(
    threads: usize,
    job: &mut Job,
    (input, given): (&Source, &Given),
    task: impl Fn(&mut Machine, &Given) -> Result<T> + Sync,
    work: impl FnOnce(&mut Job, Option<&mut Crew<T>>) -> R,
) -> R {
    if threads < 2 {
        return work(job, None);
    }
    let (program, settings, is_dismissed) = (job.program, job.settings(), AtomicBool::new(false));
    let run = |line: Source| {
        let mut notes = Notes {
            output: String::new(),
            warnings: vec![],
            is_dismissed: &is_dismissed,
            last_tick: Instant::now(),
        };
        let mut machine = api::machine(program, settings.clone(), &mut notes);
        let outcome = task(&mut machine, &Given { input: Some(line), ..given.clone() });
        let searches = machine.searches();
        drop(machine);
        Run { outcome, output: notes.output, warnings: notes.warnings, searches }
    };
    thread::scope(|scope| {
        let hire = |first| {
            let (sender, receiver) = mpsc::sync_channel(LEAD);
            let mut lines = input.lines().skip(first).step_by(threads);
            let run = &run;
            let shift = move || lines.all(|line| sender.send(run(line)).is_ok());
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, shift)
                .ok()
                .map(|_| receiver)
        };
        let workers = (0..threads).map(hire).collect::<Option<_>>();
        let result = work(job, workers.map(|workers| Crew { workers, taken: 0 }).as_mut());
        is_dismissed.store(true, Relaxed);
        result
    })
}

impl<T> Crew<T> {
    /// What [`Job::perform`] would give for the next line.
    pub fn next(&mut self, job: &mut Job, progress: &Progress) -> Result<T> {
        let worker = &self.workers[self.taken % self.workers.len()];
        self.taken += 1;
        let run = loop {
            match worker.recv_timeout(TICK) {
                Ok(run) => break run,
                // At the memory limit the worker stops its own line, and the others go on.
                Err(RecvTimeoutError::Timeout) => {
                    job.host
                        .poll(progress.clone())
                        .err()
                        .filter(batch::is_fatal)
                        .map_or(Ok(()), Err)?;
                }
                Err(RecvTimeoutError::Disconnected) => unreachable!("a worker does all its lines"),
            }
        };
        job.searches = run.searches;
        job.host.write(&run.output)?;
        run.warnings.into_iter().for_each(|warning| job.host.warn(warning));
        run.outcome
    }
}

impl Host for Notes<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.output.write(text)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    fn poll(&mut self, _: Progress) -> Result<()> {
        if self.is_dismissed.load(Relaxed) {
            return Err(Diagnostic::interrupted());
        } else if self.last_tick.elapsed() < TICK {
            return Ok(());
        }
        self.last_tick = Instant::now();
        memory::ask(0)
    }
}
