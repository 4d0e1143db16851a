//! `grid solve` for a program with `fill`: one solution, all of them, or their number.

use serde_json::json;

use super::args::SolveArguments;
use super::job::Job;
use super::status::Status;
use super::{batch, outbox};
use crate::api::{Found, board_text};
use crate::ir::Program;
use crate::source::limits::TEXT_LENGTH;
use crate::source::threads::thread_count;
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

pub(super) fn status(count: u64, must_be_unique: bool) -> Status {
    match count {
        0 => Status::NoSolution,
        2.. if must_be_unique => Status::SeveralSolutions,
        _ => Status::Done,
    }
}

/// How many threads can share the lines of `--each-line`. What is shown as it happens needs just one.
pub(super) fn threads(SolveArguments { all, options, .. }: &SolveArguments) -> usize {
    let is_shown = *all || options.watch.is_on() || options.explain || options.bytecode;
    if is_shown { 1 } else { thread_count(options.settings().threads) }
}

pub(super) struct Answer {
    pub count: u64,
    is_complete: bool,
    /// Those that are still to be printed.
    boards: Vec<String>,
    remark: Option<Diagnostic>,
}

/// The boards of `--all` are printed as they come, unless they must wait for a record of `--json`.
pub(super) fn search(machine: &mut Machine, arguments: &SolveArguments) -> Result<Answer> {
    let &SolveArguments { unique, count, all, limit, ref options, .. } = arguments;
    let (mut boards, mut bytes) = (vec![], 0_usize);
    let limit = if count || all { limit } else { Some(2) };
    let found = Found::search(machine, limit, |machine, board| {
        let is_first = bytes == 0;
        if count || !(is_first || all || unique) {
            return Ok(());
        }
        let text = board_text(board)?;
        bytes = bytes.saturating_add(text.len() + 1);
        if all && !options.json {
            return machine.write(&format!("{}{text}\n", if is_first { "" } else { BETWEEN }));
        }
        boards.push(text);
        TEXT_LENGTH.check(bytes, "the output").map(drop)
    })?;
    let remark = if (count || all) && found.count > 0 { None } else { found.remark(machine)? };
    if options.watch.is_on() {
        found.show(machine)?;
    }
    Ok(Answer { count: found.count, is_complete: found.is_complete, boards, remark })
}

/// `line` is that of `--each-line`, which was `given` as the input.
pub(super) fn tell(
    job: &mut Job,
    arguments: &SolveArguments,
    Answer { count, is_complete, boards, remark }: Answer,
    (given, line): (&Given, Option<u64>),
) -> Result<Status> {
    let status = status(count, arguments.unique);
    if arguments.options.json {
        job.host.flush()?;
        let fields = json!({
            "program": arguments.program,
            "file": arguments.file.as_ref().map(|file| file.to_string_lossy()),
            "line": line,
            "found": count > 0,
            "count": count,
            "complete": is_complete,
            "boards": boards,
            "remark": remark.as_ref().map(Diagnostic::to_json),
            "output": null,
            "searches": job.searches(),
        });
        return outbox::release_in("solutions", fields).map(|()| status);
    }
    if arguments.count {
        job.host.write(&format!("{count}\n"))?;
    } else if count == 0 {
        job.say_no_solution()?;
    } else if !arguments.all {
        job.host.write(&(boards.join(&format!("\n{BETWEEN}")) + "\n"))?;
    }
    let named = |it| if line.is_some() { batch::naming_its_run(it, given, line) } else { it };
    remark.map_or(Ok(()), |remark| job.report(&named(remark))).map(|()| status)
}
