//! `grid completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::args::Arguments;
use super::doc;
use crate::builtins::bundled::PROGRAMS;

pub(super) fn script(shell: Shell) -> String {
    let mut command = Arguments::command();
    command.build();
    let mut command = command.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        command.mut_args(|argument| with_choices(argument, &name, shell))
    });
    let mut script = vec![];
    clap_complete::generate(shell, &mut command, "grid", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// Offers the names that an argument may take. Only bash goes on to files where none of them fits.
fn with_choices(argument: Arg, command: &str, shell: Shell) -> Arg {
    let programs = PossibleValuesParser::new(PROGRAMS.iter().map(|(name, _)| *name));
    match (command, argument.get_id().as_str()) {
        ("doc", "name") => argument.value_parser(PossibleValuesParser::new(doc::names())),
        ("show", "program") | ("new", "from") => argument.value_parser(programs),
        (_, "program") if shell == Shell::Bash => argument.value_parser(programs),
        _ => argument,
    }
}
