//! Contest puzzles beside CPython, PyPy, the interpreter and, for a few, plain Rust.
//!
//! Each folder of `benches/puzzles` is a batch, and each `NAME.grid` in it is a puzzle.
//! A puzzle has a peer in Rust if `NATIVE_PEERS` lists `BATCH/NAME`. Such a peer translates
//! `NAME.py`: the same method and data structures, from the standard library, with no tuning.

pub mod guard;
pub mod hike;
pub mod lights;
pub mod seating;

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use crate::NATIVE_PEERS;
use crate::harness::{Case, Job, Outcome, Row, Run, Suite, Target};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/puzzles");
const SEED: &str = "1";
const INTERPRETER_LIMIT: Duration = Duration::from_secs(10);

/// How many times as fast `grid` is as each Python, on one puzzle.
struct Speeds {
    cpython: f64,
    /// `None` if PyPy is not installed.
    pypy: Option<f64>,
}

pub fn run(suite: &mut Suite) {
    for batch in names_in(FOLDER, |path| path.is_dir().then_some(path.file_name()?)) {
        let names = names_in(&format!("{FOLDER}/{batch}"), |path| {
            path.file_stem().filter(|_| path.extension() == Some("grid".as_ref()))
        });
        let speeds: Vec<Speeds> = names
            .iter()
            .map(|name| format!("{batch}/{name}"))
            .filter_map(|puzzle| suite.case(&format!("puzzles/{puzzle}"), |c| contest(c, &puzzle)))
            .collect();
        if !speeds.is_empty() && speeds.len() == names.len() {
            suite.case(&format!("puzzles/{batch}/mean"), |case| means(case, &speeds));
        }
    }
}

/// The names that `name_of` gives to the entries of a folder, sorted.
fn names_in(folder: &str, name_of: fn(&Path) -> Option<&OsStr>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).expect("a folder of puzzles");
    let mut names: Vec<String> = entries
        .map(|entry| entry.expect("a readable folder").path())
        .filter_map(|path| Some(name_of(&path)?.to_str()?.to_owned()))
        .collect();
    names.sort();
    names
}

/// `puzzle` is `BATCH/NAME`.
fn contest(case: &mut Case, puzzle: &str) -> Outcome<Speeds> {
    let [program, script, generator] =
        ["grid", "py", "gen.py"].map(|ending| format!("{FOLDER}/{puzzle}.{ending}"));
    case.write("input", case.cpython(&generator, &[SEED])?.at_most(1).measure()?.stdout)?;
    let ours = case.grid(&["run", &program]).stdin("input").measure()?;
    let agreeing = |case: &Case, job: Job| -> Outcome<Run> {
        let peer = job.stdin("input").measure()?;
        case.agree(&ours.stdout, &peer.stdout).map(|()| peer)
    };

    let cpython = agreeing(case, case.cpython(&script, &[])?)?;
    case.report(Row::speed("beside CPython", &ours, &cpython).target(Target::AtLeast(1.0)));

    let pypy = case.optional(case.pypy(&script).and_then(|job| agreeing(case, job)))?;
    if let Some(pypy) = &pypy {
        case.report(Row::speed("beside PyPy", &ours, pypy));
    }

    let job = case.grid(&["run", &program, "--engine", "interp"]).label("--engine interp");
    if let Some(interpreter) = case.optional(agreeing(case, job.skip_after(INTERPRETER_LIMIT)))? {
        let row = Row::cost("beside the interpreter", &ours, &interpreter);
        case.report(row.target(Target::AtMost(1.1)));
    }

    if NATIVE_PEERS.iter().any(|&(name, _)| name == puzzle) {
        let rust = agreeing(case, case.native(puzzle, &[])?)?;
        let row = Row::cost("beside the same method in plain Rust", &ours, &rust);
        case.report(row.target(Target::AtMost(5.0)));
    }

    let speed = |peer: Run| peer.seconds / ours.seconds;
    Ok(Speeds { cpython: speed(cpython), pypy: pypy.map(speed) })
}

fn means(case: &mut Case, speeds: &[Speeds]) -> Outcome {
    let cpython: Vec<f64> = speeds.iter().map(|each| each.cpython).collect();
    let row = Row::mean_speed("geometric mean beside CPython", &cpython);
    case.report(row.target(Target::AtLeast(6.0)));
    if let Some(pypy) = speeds.iter().map(|each| each.pypy).collect::<Option<Vec<f64>>>() {
        let row = Row::mean_speed("geometric mean beside PyPy", &pypy);
        case.report(row.target(Target::AtLeast(3.0)));
    }
    Ok(())
}

/// Standard input, for the peers in Rust.
fn input() -> String {
    std::io::read_to_string(std::io::stdin()).expect("a text")
}
