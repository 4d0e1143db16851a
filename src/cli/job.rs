//! What `grid run` and `grid solve` share: one piece of work on a machine, shown and explained.

use super::args::WorkOptions;
use super::console::{self, Console};
use super::host::{Pace, ProcessHost};
use super::watch::Watcher;
use crate::api;
use crate::ir::Program;
use crate::source::{Code, Diagnostic, Result, escape};
use crate::vm::{Machine, SearchStats, Settings};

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

impl<'a> Job<'a> {
    pub fn new(
        program: &'a Program,
        options: &'a WorkOptions,
        threads: Option<u64>,
        console: Console,
    ) -> Job<'a> {
        if options.watch.every.is_some() && !options.watch.shows_steps() {
            let warning =
                Diagnostic::new(Code::Unused, "`--every` does nothing, since no step is shown");
            console.report(&warning.with_help("add `--trace`, `--animate` or `--gif FILE`"));
        }
        let settings =
            Settings { threads: threads.map(|most| most as usize), ..options.settings() };
        Job { program, options, settings, console }
    }

    pub fn host(&self) -> ProcessHost {
        let watch = &self.options.watch;
        let pace = match () {
            () if self.console.json => Some(Pace::Kept),
            () if watch.animate => Some(Pace::Held),
            () => watch.trace.then_some(Pace::Immediate),
        };
        ProcessHost::with(pace, !watch.trace && !watch.animate)
    }

    /// Does `task` on a new machine, with the steps shown and the fast paths explained if so asked.
    /// Pictures are saved only of a result that `is_success`.
    pub fn perform<T>(
        &self,
        host: &mut ProcessHost,
        task: impl FnOnce(&mut Machine) -> Result<T>,
        is_success: impl FnOnce(&T) -> bool,
    ) -> Work<T> {
        let (mut explanation, mut searches) = (vec![], vec![]);
        let attempt = |machine: &mut Machine| {
            let result = task(machine);
            if self.options.explain {
                explanation = api::explain(machine);
            }
            searches = machine.searches();
            result
        };
        let mut result = match self.options.watch.is_on() {
            true => self.watched(host, attempt, is_success),
            false => attempt(&mut api::machine(self.program, self.settings.clone(), host)),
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
        is_success: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let mut watcher = Watcher::new(&self.options.watch, self.program, self.console, host)?;
        let mut machine = api::machine(self.program, self.settings.clone(), &mut watcher);
        let (value, last) = (task(&mut machine)?, machine.scene());
        drop(machine);
        if is_success(&value) {
            watcher.finish(&last, self.settings.threads)?;
        }
        Ok(value)
    }
}
