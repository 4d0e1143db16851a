//! `grid repl`: reads entries from a terminal or a pipe, and hands them to a session.

mod commands;
mod complete;
mod editor;
mod highlight;
mod loading;
mod output;
mod save;
mod script;
mod slips;
mod words;

use std::collections::HashMap;
use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;
use std::rc::Rc;

use super::alarm::Alarm;
use super::args::ReplArguments;
use super::console::{self, Console};
use super::load::Files;
use super::status::{Errors, Outcome, Status};
use crate::session::{Outlook, Refusal, Workspace};
use crate::source::{Code, Diagnostic};
use editor::Editor;
use output::Output;
use script::Script;

const GREETING: &str = concat!(
    "grid ",
    env!("CARGO_PKG_VERSION"),
    ". Type an expression, a rule or any other declaration; Tab completes.\n"
);
const FIRST_STEP: &str = "Try `:load sokoban --example`, or `:help`. Ctrl-D leaves.\n";

struct Repl {
    workspace: Workspace,
    console: Console,
    /// The input files that have been read, for `:reload` to read again.
    input_files: Vec<PathBuf>,
    /// The files that `:save` wrote, with what it wrote.
    saved: HashMap<PathBuf, String>,
    is_interactive: bool,
    has_failed: bool,
    is_over: bool,
}

pub(super) fn run(arguments: &ReplArguments, console: Console) -> Outcome {
    let workspace = Workspace::new(Rc::new(Files), arguments.input.settings());
    let (input_files, saved) = Default::default();
    let (is_interactive, has_failed, is_over) = (io::stdin().is_terminal(), false, false);
    let mut repl =
        Repl { workspace, console, input_files, saved, is_interactive, has_failed, is_over };
    if is_interactive {
        console::note(GREETING);
        if arguments.program.is_none() {
            console::note(FIRST_STEP);
        }
    }
    repl.with_output(|repl, output| repl.begin(arguments, output))?;
    if is_interactive {
        repl.converse()?;
        return Ok(Status::Done);
    }
    repl.follow(Script::new(io::stdin().lock()));
    Ok(Status::done_if(!repl.has_failed))
}

impl Repl {
    fn converse(&mut self) -> Result<(), Diagnostic> {
        let mut editor = Editor::new(self.console)?;
        let mut alarm = Alarm::new();
        while !self.is_over {
            let Some(text) = editor.read(&self.workspace)? else { break };
            // A Ctrl-C that came too late for the last entry is not meant for this one.
            alarm.check().ok();
            match script::mixes_commands(&text) {
                true => self.follow(Script::new(text.as_bytes())),
                false => self.take(&text),
            }
        }
        Ok(())
    }

    /// A program's declarations come in any order, so one that uses a later name waits for it.
    fn follow(&mut self, mut script: Script<impl BufRead>) {
        let mut waiting: Vec<String> = vec![];
        while !self.is_over {
            let entry = match script.next() {
                Some(Ok(entry)) => entry,
                Some(Err(error)) => {
                    self.fail(error.into());
                    continue;
                }
                None => break,
            };
            waiting.push(entry);
            match self.workspace.outlook(&waiting.join("\n")) {
                Outlook::Sound => self.take(&std::mem::take(&mut waiting).join("\n")),
                Outlook::LacksNames => {}
                Outlook::Other => waiting.drain(..).for_each(|entry| self.take(&entry)),
            }
        }
        waiting.iter().for_each(|entry| self.take(entry));
    }

    fn take(&mut self, entry: &str) {
        if self.is_over || entry.trim().is_empty() {
            return;
        }
        let outcome = self.with_output(|repl, output| match commands::split(entry) {
            Some((name, argument)) => repl.command(name, argument, output),
            None => repl.workspace.enter(entry, output).map_err(|refusal| {
                let meant = slips::meant(entry, &refusal.0[0], repl.workspace.program());
                meant.map_or(refusal.into(), Errors::from)
            }),
        });
        if let Err(errors) = outcome {
            self.fail(errors);
        }
    }

    fn with_output(
        &mut self,
        work: impl FnOnce(&mut Repl, &mut Output) -> Result<(), Errors>,
    ) -> Result<(), Errors> {
        let mut output = Output::new(self.console);
        let outcome = work(self, &mut output);
        let flushed = output.flush();
        self.is_over |= console::cannot_write();
        outcome.and(flushed.map_err(Errors::from))
    }

    fn fail(&mut self, Errors(errors): Errors) {
        for error in errors {
            match error.kind() {
                Code::ClosedPipe => return self.is_over = true,
                Code::Interrupted => {
                    // The terminal has echoed `^C`.
                    console::note(if io::stderr().is_terminal() { "\r" } else { "" });
                    console::note("interrupted; nothing has changed\n");
                }
                _ => self.console.report(&error),
            }
        }
        self.has_failed = true;
    }
}

impl From<Refusal> for Errors {
    fn from(refusal: Refusal) -> Errors {
        Errors(refusal.0)
    }
}

fn usage(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Usage, message)
}
