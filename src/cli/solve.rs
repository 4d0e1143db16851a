//! `grid solve`.

use serde_json::json;

use super::args::SolveArguments;
use super::console::{self, Console};
use super::job::{self, Job};
use super::outbox;
use super::status::{Outcome, Status};
use crate::analysis::Needs;
use crate::vm::{Machine, Solution};

pub(super) fn solve(arguments: &SolveArguments, console: Console) -> Outcome {
    let SolveArguments { file, options, .. } = arguments;
    let program = &job::load(&arguments.program, options, console)?;
    let needs = Needs::of_play(program);
    let given =
        options.input.given(program, &needs, file.as_deref(), options.settings().threads)?;
    let mut job = Job::new(program, options, console);
    let search = |machine: &mut Machine| {
        machine.set_up(&needs, &given)?;
        let solution = machine.solve()?;
        if options.watch.is_on() {
            machine.start_watching()?;
            machine.play(&solution.moves.clone().into())?;
        }
        Ok(solution)
    };
    let outcome = job.perform(search, |solution| solution.found);
    job.host.flush()?;

    let Solution { found, cost, moves, .. } = outcome?;
    if console.json {
        let fields = json!({
            "program": arguments.program,
            "file": file.as_ref().map(|file| file.to_string_lossy()),
            "found": found,
            "cost": found.then_some(cost),
            "moves": found.then_some(moves),
            "output": null,
            "searches": job.searches(),
        });
        outbox::release_in("solution", fields)?;
    } else if found {
        console::print_text(&format!("{cost}\n{moves}\n"))?;
    } else {
        console::print("no solution\n")?;
        if options.watch.saves_files() {
            console::note("no picture is saved\n");
        }
        if program.win.is_none() {
            console::note("nothing wins, since the program has no `win when`\n");
        }
    }
    Ok(if found { Status::Done } else { Status::NoSolution })
}
