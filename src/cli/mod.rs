//! The `grid` command, a file for each of its commands. Only this module touches the terminal,
//! files, the environment or the exit status.

mod alarm;
mod args;
mod catalog;
mod check;
mod console;
mod difference;
mod doc;
mod files;
mod host;
mod input;
mod json;
mod load;
mod new;
mod play;
mod progress;
mod repl;
mod run;
mod solve;
mod status;
mod test;
mod watch;

use std::process::ExitCode;

use args::{Arguments, Command, PlayArguments, ReplArguments};
use console::Console;
use input::Unasked;
use status::{Outcome, Status};

use crate::interp::Given;
use crate::plan::Needs;

/// The whole of the `grid` binary. It is no part of the library's promise.
pub fn main() -> ExitCode {
    alarm::catch_interrupts();
    let status = match Arguments::read(std::env::args_os().collect()) {
        Ok(Arguments { command, color }) => {
            let command = command.unwrap_or_else(|| Command::Repl(ReplArguments::default()));
            let console = Console { color, json: command.wants_json() };
            dispatch(command, console).unwrap_or_else(|errors| console.conclude(&errors))
        }
        Err(error) => {
            error.print().ok();
            if error.use_stderr() { Status::Usage } else { Status::Done }
        }
    };
    ExitCode::from(status as u8)
}

fn dispatch(command: Command, console: Console) -> Outcome {
    match command {
        Command::Run(arguments) => run::run(&arguments, console),
        Command::Repl(arguments) => repl::run(&arguments, console),
        Command::Check { programs, .. } => check::check(&programs, console),
        Command::Test(arguments) => test::test(&arguments, console),
        Command::Solve(arguments) => solve::solve(&arguments, console),
        Command::Play(arguments) => play(&arguments, console),
        Command::New { name, from } => new::new(&name, from.as_deref()),
        Command::List => catalog::list(console),
        Command::Show { program } => catalog::show(&program),
        Command::Doc { name } => Status::after(console::print(&doc::page(name.as_deref())?)),
        Command::Completions { shell } => Status::after(console::print(&args::completions(shell))),
    }
}

fn play(arguments: &PlayArguments, console: Console) -> Outcome {
    let PlayArguments { program, file, input } = arguments;
    let program = load::program(program)?;
    play::require_terminal()?;
    let given: Given =
        input.given(&program, &Needs::of_play(&program), file.as_deref(), Unasked::Example)?;
    let moves = play::play(&program, &input.settings(), &given, console.stdout_colors())?;
    Status::after(if moves.is_empty() { Ok(()) } else { console::print(&format!("{moves}\n")) })
}
