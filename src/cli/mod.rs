//! The `grid` command, a file for each of its commands. Only this module touches the terminal,
//! files, the environment or the exit status.

mod alarm;
mod args;
mod batch;
mod changes;
mod check;
mod completions;
mod console;
mod crew;
mod difference;
mod doc;
mod ending;
mod files;
mod fillings;
mod fmt;
mod generate;
mod host;
mod input;
mod job;
mod json;
mod levels;
mod list;
mod load;
mod lsp;
mod memory;
mod new;
mod outbox;
mod play;
mod progress;
mod repl;
mod rerun;
mod run;
#[cfg(unix)]
mod signals;
mod solve;
mod status;
mod test;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use args::{Arguments, Command, ReplArguments};
use clap::ColorChoice;
use console::Console;
pub use ending::out_of_memory;
use ending::{Cause, Duty};
use status::{Outcome, Status};

use crate::source::{Code, Diagnostic};

/// The whole of the `grid` binary. It is no part of the library's promise.
pub fn main() -> ExitCode {
    // A Windows console obeys escape codes only once it is asked to.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    let status = match Arguments::read(std::env::args_os().collect()) {
        Ok(Arguments { command, color }) => {
            let command = command.unwrap_or_else(|| Command::Repl(ReplArguments::default()));
            let console = Console { color, json: command.wants_json() };
            run_command(command, console)
        }
        Err(mistake) if mistake.use_stderr() => {
            mistake.print().ok();
            Status::Usage
        }
        Err(help) => match help.print().and_then(|()| io::stdout().flush()) {
            Ok(()) => Status::Done,
            Err(error) => {
                let console = Console { color: ColorChoice::Auto, json: false };
                console.conclude(&console::output_failure(error).into())
            }
        },
    };
    ExitCode::from(status as u8)
}

fn run_command(command: Command, console: Console) -> Status {
    let _deliver = Duty::new(move |cause| outbox::deliver(console, cause));
    let is_session = matches!(command, Command::Repl(_));
    alarm::catch_interrupts(is_session);
    let status = match start(&command, console) {
        Err(errors) if errors.status() == Status::Interrupted => ending::now(Cause::CtrlC),
        outcome => outcome.unwrap_or_else(|errors| console.conclude(&errors)),
    };
    // A Ctrl-C that came too late to stop the work still stops the script that started it.
    if alarm::is_ringing() && !is_session { ending::now(Cause::CtrlC) } else { status }
}

fn start(command: &Command, console: Console) -> Outcome {
    match command.watches_a_file() {
        None => return dispatch(command, console),
        Some(true) => changes::start()?,
        Some(false) => {
            let help = "name a program's file or an input file; `grid new` starts one";
            let error = Diagnostic::new(Code::Usage, "`--watch` has no file to watch");
            return Err(error.with_help(help).into());
        }
    }
    match command {
        // A game goes on through a change, so it sees to that itself.
        Command::Play(_) => dispatch(command, console),
        _ => rerun::on_every_change(console, || dispatch(command, console)),
    }
}

fn dispatch(command: &Command, console: Console) -> Outcome {
    match command {
        Command::Run(arguments) => return run::run(arguments, console),
        Command::Repl(arguments) => return repl::run(arguments, console),
        Command::Check { programs, .. } => return Ok(check::check(programs, console)),
        Command::Test(arguments) => return test::test(arguments, console),
        Command::Fmt(arguments) => return fmt::fmt(arguments, console),
        Command::Solve(arguments) if arguments.levels => return levels::solve(arguments, console),
        Command::Solve(arguments) => return solve::solve(arguments, console),
        Command::Generate(arguments) => return generate::generate(arguments, console),
        Command::Lsp(arguments) => return lsp::lsp(arguments, console),
        Command::Play(arguments) => play::play(arguments, console)?,
        Command::New { name, from } => new::new(name, from.as_deref())?,
        Command::List => console::print(&list::list(console.stdout_colors()))?,
        Command::Show { program } => console::print_text(&load::source(program)?.text)?,
        Command::Doc { name } => console::print(&doc::page(name.as_deref())?)?,
        Command::Completions { shell } => console::print(&completions::script(*shell))?,
    }
    Ok(Status::Done)
}
