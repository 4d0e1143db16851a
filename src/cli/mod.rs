//! The `grid` command, a file for each of its commands. Only this module touches the terminal,
//! files, the environment or the exit status.

mod alarm;
mod args;
mod catalog;
mod check;
mod completions;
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

use args::{Arguments, Command, ReplArguments};
use console::Console;
use status::{Outcome, Status};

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
        Command::Play(arguments) => play::play(&arguments, console),
        Command::New { name, from } => new::new(&name, from.as_deref()),
        Command::List => catalog::list(console),
        Command::Show { program } => catalog::show(&program),
        Command::Doc { name } => Status::after(console::print(&doc::page(name.as_deref())?)),
        Command::Completions { shell } => {
            Status::after(console::print(&completions::script(shell)))
        }
    }
}
