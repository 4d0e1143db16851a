//! `grid generate`.

use serde_json::json;

use super::args::{GenerateArguments, WatchOptions, WorkOptions};
use super::console::Console;
use super::input::InputOptions;
use super::job::Job;
use super::status::{Outcome, Status};
use super::{load, outbox};
use crate::analysis::Needs;
use crate::api::board_text;
use crate::ir::Program;
use crate::logic;
use crate::source::{Code, Diagnostic, Result, Source};
use crate::vm::{Given, Host, Machine};

pub(super) fn generate(arguments: &GenerateArguments, console: Console) -> Outcome {
    let program = &load::program(&arguments.program)?;
    if program.fills.is_empty() {
        let message = "`generate` makes logic puzzles, but this program has no `fill`";
        let help = "`grid doc fill` explains it; other programs can draw with `random` in `main`";
        return Err(Diagnostic::new(Code::Usage, message).with_help(help).into());
    }
    let needs = Needs::of_play(program);
    let given = given(arguments, program, &needs)?;
    let options = WorkOptions {
        explain: arguments.explain,
        input: arguments.input.clone(),
        watch: WatchOptions { png: arguments.png.clone(), ..WatchOptions::default() },
        ..WorkOptions::default()
    };
    let mut job = Job::new(program, &options, console);
    let make = |machine: &mut Machine| {
        machine.set_up(&needs, &given)?;
        let puzzle = logic::generate(machine).map_err(|it| it.with_sources(&machine.sources))?;
        puzzle.iter().for_each(|board| machine.start_from(board.clone()));
        puzzle.as_ref().map(board_text).transpose()
    };
    let puzzle = job.perform(make, Option::is_some);
    job.host.flush()?;
    let puzzle = puzzle?;
    if console.json {
        let fields = json!({
            "program": arguments.program,
            "file": arguments.file.as_ref().map(|file| file.to_string_lossy()),
            "seed": arguments.input.seed,
            "found": puzzle.is_some(),
            "board": puzzle,
            "output": null,
            "searches": job.searches(),
        });
        outbox::release_in("puzzle", fields)?;
    } else if let Some(board) = &puzzle {
        job.host.write(&format!("{board}\n"))?;
        job.host.flush()?;
    } else {
        job.say_no_solution()?;
    }
    Ok(if puzzle.is_some() { Status::Done } else { Status::NoSolution })
}

/// With no input, the first test comes before the first level.
fn given(arguments: &GenerateArguments, program: &Program, needs: &Needs) -> Result<Given> {
    let GenerateArguments { input, file, .. } = arguments;
    let given = input.given_or_own(program, needs, file.as_deref())?;
    let is_a_level = given.input.as_ref().is_some_and(Source::is_within_a_program);
    match is_a_level && input.level.is_none() && !program.tests.is_empty() {
        true => InputOptions { example: true, ..input.clone() }.stated(program, false),
        false => Ok(given),
    }
}
