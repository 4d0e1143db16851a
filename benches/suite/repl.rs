//! How soon the REPL answers, with the largest bundled program loaded.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::harness::{Case, Outcome, Problem, Row, Suite, Target};

const SECONDS: Target = Target::AtMost(0.020);
const ROUNDS: usize = 21;

/// What each does, and its text.
const ENTRIES: [(&str, &str); 4] = [
    ("an expression", "board.count(board[(0, 0)])"),
    ("a change to the position", "(board[(0, 0)], board[(1, 1)]) = (board[(1, 1)], board[(0, 0)])"),
    ("a declaration", "fn cells() -> int { board.width() * board.height() }"),
    ("starting again", ":reset"),
];

pub fn run(suite: &mut Suite) {
    suite.case("repl/start", |case| {
        case.write("entries", "1 + 1\n")?;
        let empty = case.grid(&["repl"]).stdin("entries").measure()?;
        case.agree(empty.stdout.as_str(), "2\n")?;
        case.report(Row::time("start, one entry and exit", &empty).target(SECONDS));

        let name = largest_program(case)?;
        let loaded = case.grid(&["repl", &name, "--example"]).stdin("entries").measure()?;
        case.agree(loaded.stdout.lines().last(), Some("2"))?;
        case.report(Row::time(&format!("the same with {name} loaded"), &loaded).target(SECONDS));
        Ok(())
    });
    suite.case("repl/entry", |case| {
        let name = largest_program(case)?;
        for (what, entry) in ENTRIES {
            let seconds = median_round_trip(case, &name, entry)?;
            case.report(Row::seconds(&format!("{name}: {what}"), seconds).target(SECONDS));
        }
        Ok(())
    });
}

pub fn largest_program(case: &Case) -> Outcome<String> {
    let output =
        |args: &[&str]| Command::new(case.binary()).args(args).output().map(|it| it.stdout);
    let mut largest = (0, String::new());
    for line in String::from_utf8(output(&["list"])?)?.lines() {
        let name = line.split(' ').next().unwrap_or_default();
        largest = largest.max((output(&["show", name])?.len(), name.to_owned()));
    }
    Ok(largest.1)
}

/// From writing an entry into the pipe to reading its answer.
fn median_round_trip(case: &Case, program: &str, entry: &str) -> Outcome<f64> {
    let mut command = Command::new(case.binary());
    command.args(["repl", program, "--example"]).stderr(Stdio::null());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut keyboard, screen) =
        child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let (mut lines, mut times) = (BufReader::new(screen).lines().map_while(Result::ok), vec![]);
    for _ in 0..ROUNDS {
        let started = Instant::now();
        // The answer to a command that does no work marks the end of the entry's.
        keyboard.write_all(format!("{entry}\n:help quit\n").as_bytes())?;
        lines.find(|line| line.starts_with(":quit"));
        times.push(started.elapsed().as_secs_f64());
    }
    drop(keyboard);
    if !child.wait()?.success() {
        return Err(Problem::Failed(format!("the entry `{entry}` failed")));
    }
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}
