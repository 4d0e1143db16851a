//! `grid solve`. A program with `fill` goes on to `fillings`.

use serde_json::json;

use super::args::SolveArguments;
use super::console::Console;
use super::job::{self, Job};
use super::status::{Outcome, Status};
use super::{batch, fillings, outbox};
use crate::analysis::Needs;
use crate::source::{Code, Result};
use crate::vm::{Given, Host, Machine, Solution};

pub(super) fn solve(arguments: &SolveArguments, console: Console) -> Outcome {
    let SolveArguments { file, options, each_line, .. } = arguments;
    if *each_line {
        batch::refuse_pictures(options)?;
    }
    let program = &job::load(&arguments.program, options, console)?;
    fillings::check_options(arguments, program)?;
    let needs = Needs::of_play(program);
    let given =
        options.input.given(program, &needs, file.as_deref(), options.settings().threads)?;
    let mut job = Job::new(program, options, console);
    let solve_one = |job: &mut Job, given: &Given, line| match program.fills.is_empty() {
        true => find_moves(job, arguments, (&needs, given), line),
        false => fillings::solve(job, arguments, (&needs, given), line),
    };
    let Some(input) = given.input.as_ref().filter(|_| *each_line) else {
        let status = solve_one(&mut job, &given, None);
        let flushed = job.host.flush();
        return Ok(status.and_then(|status| flushed.map(|()| status))?);
    };

    let (mut lines, mut status) = (batch::lines(input, &given), Status::Done);
    while let Some((given, number)) = lines.next(&mut job.host)? {
        let outcome = solve_one(&mut job, &given, Some(number));
        if lines.passes_over(&outcome) {
            continue;
        }
        status = status.max(match outcome {
            Ok(status) => status,
            Err(error) if error.kind() == Code::ClosedPipe => return Ok(status),
            Err(error) if batch::is_fatal(&error) => {
                job.host.flush().ok();
                return Err(error.into());
            }
            Err(error) => {
                job.report(&batch::naming_its_run(error, &given, Some(number)))?;
                Status::Failed
            }
        });
    }
    job.host.flush()?;
    lines.lack_of_puzzles().map_or(Ok(status), |(error, _)| Err(error.into()))
}

fn find_moves(
    job: &mut Job,
    arguments: &SolveArguments,
    (needs, given): (&Needs, &Given),
    line: Option<u64>,
) -> Result<Status> {
    let watch = &arguments.options.watch;
    let search = |machine: &mut Machine| {
        machine.set_up(needs, given)?;
        let solution = machine.solve()?;
        if watch.is_on() {
            machine.start_watching()?;
            machine.play(&solution.moves.clone().into())?;
        }
        Ok(solution)
    };
    let Solution { found, cost, moves, .. } = job.perform(search, |solution| solution.found)?;
    if job.host.console.json {
        job.host.flush()?;
        let mut fields = json!({
            "program": arguments.program,
            "file": arguments.file.as_ref().map(|file| file.to_string_lossy()),
            "found": found,
            "cost": found.then_some(cost),
            "moves": found.then_some(moves),
            "output": null,
            "searches": job.searches(),
        });
        if let Some(number) = line {
            fields["line"] = number.into();
        }
        outbox::release_in("solution", fields)?;
    } else if found {
        job.host.write(&format!("{cost}\n{moves}\n"))?;
    } else {
        job.say_no_solution()?;
    }
    Ok(if found { Status::Done } else { Status::NoSolution })
}
