//! The library: compile a program, and run it on input with options. Whatever is `pub` here is a
//! promise. The command line and the REPL share the rest.

mod bundled;
mod explain;
mod filling;
mod options;
mod test_run;

use std::rc::Rc;

pub(crate) use bundled::{BundledOnly, bundled_source, is_path};
pub(crate) use explain::explain;
pub(crate) use filling::{Found, board_text};
pub use options::{Engine, Options};
pub(crate) use test_run::{TestRun, comparable};

use crate::analysis::Needs;
use crate::check::Checked;
use crate::logic::Logic;
use crate::solver::{Searches, Tuning};
use crate::source::{Diagnostic, Result, Source};
use crate::vm::{Given, Host, Machine, Settings};
use crate::{fast, formats, ir};

/// A program that has passed the checker. It can be run any number of times, from any thread.
#[derive(Clone, Debug)]
pub struct Program(ir::Program);

impl Program {
    /// Compiles `text`, which diagnostics call `name`. It may extend a bundled program, but no file.
    ///
    /// # Errors
    /// The program's first error; [`check`] gives them all.
    pub fn compile(name: &str, text: &str) -> Result<Program> {
        Program::of(formats::decode(name, text.into())?)
    }

    /// One of the programs that `grid list` shows.
    ///
    /// # Errors
    /// If none has this name.
    pub fn bundled(name: &str) -> Result<Program> {
        Program::of(bundled_source(name)?)
    }

    fn of(source: Source) -> Result<Program> {
        let Checked { program, diagnostics, .. } = crate::check::compile(source, &BundledOnly);
        program.map(Program).ok_or_else(|| {
            let mut errors = diagnostics.into_iter().filter(|each| !each.is_warning());
            errors.next().expect("the checker gives a program or an error")
        })
    }

    /// Does what `grid run` does, and gives what the program printed. The input is text, or the
    /// bytes of a file as it was saved.
    ///
    /// # Errors
    /// A mistake in the input or the options, an error while running, or the program's own `fail`.
    pub fn run(&self, input: impl Into<Vec<u8>>, options: &Options) -> Result<String> {
        let input = Some(formats::decode("input", input.into())?);
        let given = Given { input, settings: options.values.clone() };
        let mut output = String::new();
        run(&mut machine(&self.0, options.settings.clone(), &mut output), &given)?;
        Ok(output)
    }
}

/// What `grid check` reports: the first syntax error, or else every error and warning.
pub fn check(name: &str, text: &str) -> Vec<Diagnostic> {
    match formats::decode(name, text.into()) {
        Ok(source) => crate::check::compile(source, &BundledOnly).diagnostics,
        Err(error) => vec![error],
    }
}

/// A whole run: the input, the starting position, then [`run_main`].
pub(crate) fn run(machine: &mut Machine, given: &Given) -> Result<Option<Diagnostic>> {
    machine.set_up(&Needs::everything(machine.program), given)?;
    run_main(machine)
}

/// `main`, or what stands in for it. Where that is to print a solution, it may give a remark: that
/// there are others, or why there is none.
pub(crate) fn run_main(machine: &mut Machine) -> Result<Option<Diagnostic>> {
    if machine.program.main.is_some() || machine.program.fills.is_empty() {
        return machine.run_main().map(|()| None);
    }
    print_solution(machine)
}

/// Prints a way to fill the board and makes that the board, or prints `no solution`.
pub(crate) fn print_solution(machine: &mut Machine) -> Result<Option<Diagnostic>> {
    let found = Found::search(machine, Some(2), |_, _| Ok(()))?;
    let remark = found.remark(machine)?;
    found.show(machine)?;
    let shown = found.first_two.first().map_or(Ok("no solution".into()), board_text)?;
    machine.write(&(shown + "\n")).map(|()| remark)
}

/// A machine with every engine that the settings allow.
pub(crate) fn machine<'a>(
    program: &'a ir::Program,
    settings: Settings,
    host: &'a mut dyn Host,
) -> Machine<'a> {
    let fast_paths =
        if settings.fast_paths { fast::all(program, settings.threads) } else { vec![] };
    let solver = Rc::new(Searches::new(Tuning::new(settings.fast_paths)));
    Machine::new(program, settings, host, fast_paths, solver, Rc::new(Logic))
}

#[cfg(test)]
#[track_caller]
pub(crate) fn compiled(text: &str) -> ir::Program {
    match Program::compile("test.grid", text) {
        Ok(program) => program.0,
        Err(error) => panic!("{}\n{text}", error.report(false)),
    }
}
