//! What `run`, `solve` and `generate` share: one piece of work on a machine, shown and explained.

use serde_json::{Value, json};

use super::args::WorkOptions;
use super::console::{self, Console};
use super::host::ProcessHost;
use super::load;
use super::status::Errors;
use super::watch::Watcher;
use crate::api;
use crate::ir::Program;
use crate::source::{Code, Diagnostic, Result, escape};
use crate::vm::{Host, Machine, SearchStats, Settings};

/// A program, and how the command line says to run and show it.
pub(super) struct Job<'a> {
    pub program: &'a Program,
    options: &'a WorkOptions,
    pub host: ProcessHost,
    /// The searches that the last task made.
    pub searches: Vec<SearchStats>,
}

/// Loads the program for all of a command's jobs, and warns of options that would do nothing.
pub(super) fn load(name: &str, options: &WorkOptions, console: Console) -> Result<Program, Errors> {
    let program = load::program(name)?;
    if options.watch.every.is_some() && !options.watch.shows_steps() {
        let warning =
            Diagnostic::new(Code::Unused, "`--every` does nothing, since no step is shown");
        console.report(&warning.with_help("add `--trace`, `--animate` or `--gif FILE`"));
    }
    Ok(program)
}

impl<'a> Job<'a> {
    /// The progress line counts seconds from now, so read the input first.
    pub fn new(program: &'a Program, options: &'a WorkOptions, console: Console) -> Job<'a> {
        let host = ProcessHost::watched(console, &options.watch);
        Job { program, options, host, searches: vec![] }
    }

    pub fn settings(&self) -> Settings {
        self.options.settings()
    }

    /// Shows a diagnostic, after all that has been printed.
    pub fn report(&mut self, diagnostic: &Diagnostic) -> Result<()> {
        let flushed = self.host.flush();
        self.host.console.report(diagnostic);
        flushed
    }

    pub fn say_no_solution(&mut self) -> Result<()> {
        self.host.write("no solution\n")?;
        self.host.flush()?;
        if self.options.watch.saves_files() {
            console::note("no picture is saved\n");
        }
        if self.program.win.is_none() {
            console::note("nothing wins, since the program has no `win when`\n");
        }
        Ok(())
    }

    /// The `searches` field of a `--json` record.
    pub fn searches(&self) -> Value {
        let fields = |search: &SearchStats| {
            let seconds = search.time.as_secs_f64();
            json!({ "states": search.states, "bytes": search.bytes, "seconds": seconds })
        };
        self.searches.iter().map(fields).collect()
    }

    /// Does `task` on a new machine, with the steps shown and the fast paths explained if so asked.
    /// Pictures are saved only of a result that `is_success`.
    pub fn perform<T>(
        &mut self,
        task: impl FnOnce(&mut Machine) -> Result<T>,
        is_success: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let (watch, settings) = (&self.options.watch, self.options.settings());
        let mut watcher = Watcher::new(watch, self.program, &mut self.host)?;
        let mut machine = api::machine(self.program, settings.clone(), &mut watcher);
        let result = task(&mut machine);
        let mut explanation = if self.options.explain { api::explain(&machine) } else { vec![] };
        if self.options.bytecode {
            explanation.extend(machine.listing().lines().map(String::from));
        }
        self.searches = machine.searches();
        let last =
            (watch.is_on() && result.as_ref().is_ok_and(is_success)).then(|| machine.scene());
        drop(machine);
        let saved = last.map_or(Ok(()), |last| watcher.finish(&last, settings.threads));
        let flushed = if explanation.is_empty() { Ok(()) } else { self.host.flush() };
        explanation.iter().for_each(|line| console::note(&format!("{}\n", escape(line))));
        result.and_then(|value| saved.and(flushed).map(|()| value))
    }
}
