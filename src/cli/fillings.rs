//! `grid solve` for a program with `fill`: one solution, all of them, or their number.

use serde_json::json;

use super::args::SolveArguments;
use super::job::Job;
use super::status::Status;
use super::{batch, outbox};
use crate::analysis::Needs;
use crate::api::{Found, board_text};
use crate::ir::Program;
use crate::source::limits::TEXT_LENGTH;
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Given, Host, Machine};

/// The line between two solutions.
const BETWEEN: &str = "--\n";

/// Refuses the options that are only for programs with `fill`, or only for the others.
pub(super) fn check_options(arguments: &SolveArguments, program: &Program) -> Result<()> {
    let SolveArguments { unique, count, all, options, .. } = arguments;
    let flags = [("--unique", *unique), ("--count", *count), ("--all", *all)];
    let (message, help) = match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) if program.fills.is_empty() => (
            format!("`{flag}` is for logic puzzles, but this program has no `fill`"),
            "`--levels`, or `ways()` in a program, counts the cheapest ways to win by moves",
        ),
        _ if options.max_states.is_some() && !program.fills.is_empty() => (
            "`--max-states` limits a search through moves, but this program has a `fill`".into(),
            "`--limit` stops `--count` or `--all` at so many solutions",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::new(Code::Usage, message).with_help(help))
}

pub(super) fn status(found: &Found, must_be_unique: bool) -> Status {
    match found.count {
        0 => Status::NoSolution,
        2.. if must_be_unique => Status::SeveralSolutions,
        _ => Status::Done,
    }
}

pub(super) fn solve(
    job: &mut Job,
    arguments: &SolveArguments,
    (needs, given): (&Needs, &Given),
    line: Option<u64>,
) -> Result<Status> {
    let &SolveArguments { unique, count, all, limit, ref options, .. } = arguments;
    // The boards of `--all` are printed as they come, unless they must wait for a record.
    let (mut boards, mut bytes) = (vec![], 0);
    let search = |machine: &mut Machine| {
        machine.set_up(needs, given)?;
        let limit = if count || all { limit } else { Some(2) };
        let found = Found::search(machine, limit, |machine, board| {
            if !(all || unique || (!count && bytes == 0)) {
                return Ok(());
            }
            let (text, between) = (board_text(board)?, if bytes > 0 { BETWEEN } else { "" });
            bytes += text.len() + 1;
            if all && !options.json {
                return machine.write(&format!("{between}{text}\n"));
            }
            boards.push(text);
            TEXT_LENGTH.check(bytes, "the output").map(drop)
        })?;
        let remark =
            if (count || all) && found.count > 0 { None } else { found.remark(machine)? };
        if options.watch.is_on() {
            found.show(machine)?;
        }
        Ok((found, remark))
    };
    let (found, remark) = job.perform(search, |(found, _)| found.count > 0)?;

    if options.json {
        job.host.flush()?;
        let fields = json!({
            "program": arguments.program,
            "file": arguments.file.as_ref().map(|file| file.to_string_lossy()),
            "line": line,
            "found": found.count > 0,
            "count": found.count,
            "complete": found.is_complete,
            "boards": boards,
            "remark": remark.as_ref().map(Diagnostic::to_json),
            "output": null,
            "searches": job.searches(),
        });
        return outbox::release_in("solutions", fields).map(|()| status(&found, unique));
    }
    if count {
        job.host.write(&format!("{}\n", found.count))?;
    } else if found.count == 0 {
        job.say_no_solution()?;
    } else if !all {
        job.host.write(&(boards.join(&format!("\n{BETWEEN}")) + "\n"))?;
    }
    if let Some(remark) = remark {
        job.report(&if line.is_some() {
            batch::naming_its_run(remark, given, line)
        } else {
            remark
        })?;
    }
    Ok(status(&found, unique))
}
