//! `grid solve`. A program with `fill` goes on to `fillings`.

use serde_json::json;

use super::args::SolveArguments;
use super::console::Console;
use super::job::{self, Job};
use super::status::{Outcome, Status};
use super::{batch, crew, fillings, outbox};
use crate::analysis::Needs;
use crate::source::{Code, Result, Source};
use crate::vm::{Given, Host, Machine, Progress, Solution};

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
    let fill = |machine: &mut Machine, given: &Given| {
        machine.set_up(&needs, given)?;
        fillings::search(machine, arguments)
    };
    let solve_one = |job: &mut Job, given: &Given, line| {
        if program.fills.is_empty() {
            return find_moves(job, arguments, (&needs, given), line);
        }
        let answer = job.perform(|machine| fill(machine, given), |answer| answer.count > 0)?;
        fillings::tell(job, arguments, answer, (given, line))
    };
    let status = match given.input.as_ref().filter(|_| *each_line) {
        None => solve_one(&mut job, &given, None),
        Some(input) => {
            // One search through moves may take most of the memory there is.
            let threads = if program.fills.is_empty() { 1 } else { fillings::threads(arguments) };
            crew::with(threads, &mut job, (input, &given), fill, |job, mut crew| {
                solve_lines(job, input, &given, |job, given, line, progress| match &mut crew {
                    None => solve_one(job, given, Some(line)),
                    Some(crew) => {
                        let answer = crew.next(job, progress)?;
                        fillings::tell(job, arguments, answer, (given, Some(line)))
                    }
                })
            })
        }
    };
    let flushed = job.host.flush();
    Ok(status.and_then(|status| flushed.map(|()| status))?)
}

/// Gives the greatest status. A line that fails is reported; only what ends the command is an `Err`.
fn solve_lines(
    job: &mut Job,
    input: &Source,
    given: &Given,
    mut solve: impl FnMut(&mut Job, &Given, u64, &Progress) -> Result<Status>,
) -> Result<Status> {
    let (mut lines, mut status) = (batch::lines(input, given), Status::Done);
    while let Some((given, number)) = lines.next(&mut job.host)? {
        let outcome = solve(job, &given, number, &lines.progress());
        if lines.passes_over(&outcome) {
            continue;
        }
        status = status.max(match outcome {
            Ok(status) => status,
            Err(error) if error.kind() == Code::ClosedPipe => return Ok(status),
            Err(error) if batch::is_fatal(&error) => return Err(error),
            Err(error) => {
                job.report(&batch::naming_its_run(error, &given, Some(number)))?;
                Status::Failed
            }
        });
    }
    lines.lack_of_puzzles().map_or(Ok(status), |(error, _)| Err(error))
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
