//! Runs one program on the reference and on both engines, and judges what they did.

use std::fmt::Write;
use std::rc::Rc;

use crate::ir::{GlobalRole, KindId, Program};
use crate::reference::position::{Contents, Piece, vars};
use crate::reference::{self, NoAnswer, Outcome, Terms};
use crate::solver::{Searches, Tuning};
use crate::source::{Code, Diagnostic, Result, Span};
use crate::vm::{Given, Host, Machine, Progress, Settings};
use crate::world::{Position, literal};
use crate::{api, fast};

/// The reference gives up after this much work: under a second in a debug build.
const WORK: usize = 1_000_000;
const MOST_STATES: u64 = 3000;
/// An engine is stopped after so many polls. It gets far more if the reference has shown that the
/// program ends, since being stopped then counts as a hang.
const POLLS: usize = 300;
const POLLS_BEFORE_A_HANG: usize = 30_000;

/// How a program ended, where nothing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Finished,
    /// All three met the same error, such as a piece that is used after it was removed.
    Failed,
    /// The engines could only be compared with each other.
    NoAnswer(NoAnswer),
    /// The engines need not reach a limit alike.
    AtALimit,
}

pub(super) struct Verdict {
    /// An error says what went wrong.
    pub end: Result<End, String>,
    /// What `--explain` says of the run with fast paths.
    pub explanation: Vec<String>,
}

pub(super) fn judge(program: &Program, seed: u64) -> Verdict {
    // What a program may declare, so that the reference can run it too.
    let declares = |name| program.global_named(name).is_some();
    let settings = Vec::from_iter(declares("laps").then(|| ("laps".into(), "2".into())));
    let sight = if declares("far") { 24 } else { 5 };
    let due =
        reference::run(program, &Terms { settings, seed, work: WORK, sight, ..Terms::default() });

    let polls = if due.is_ok() { POLLS_BEFORE_A_HANG } else { POLLS };
    let (plain, _) = run_engine(program, seed, false, polls);
    // With nothing to compare it to, a kernel need not run on: it does far more between polls.
    let is_stopped = plain.error.as_ref().is_some_and(|error| error.kind() == Code::Interrupted);
    let polls = if due.is_err() && is_stopped { 2 } else { polls };
    let (fast, explanation) = run_engine(program, seed, true, polls);
    Verdict { end: compare(program, due, [fast, plain]), explanation }
}

fn compare(
    program: &Program,
    due: Result<Outcome, NoAnswer>,
    engines: [Outcome; 2],
) -> Result<End, String> {
    let errors = || engines.iter().filter_map(|outcome| outcome.error.as_ref());
    let all_errors = errors().chain(due.iter().filter_map(|outcome| outcome.error.as_ref()));
    if let Some(broken) = all_errors.map(Diagnostic::message).find(|it| it.starts_with("BROKEN")) {
        let by_reference = due.iter().flat_map(|it| &it.error).any(|it| it.message() == broken);
        return Err(format!(
            "{broken}{}",
            if by_reference { ", on the reference too" } else { "" }
        ));
    }
    if errors().any(|error| error.kind() == Code::Limit) {
        return Ok(End::AtALimit);
    }
    let due = match due {
        Ok(due) => due,
        Err(reason) => {
            let is_stopped = errors().any(|error| error.kind() == Code::Interrupted);
            if reason == NoAnswer::TooMuchWork && !is_stopped {
                engines_agree(program, &engines, errors().count() == 0)?;
            }
            return Ok(End::NoAnswer(reason));
        }
    };
    for (name, outcome) in ["with fast paths", "without fast paths"].iter().zip(&engines) {
        agree(program, &due, outcome).map_err(|how| format!("{name}, {how}"))?;
    }
    engines_agree(program, &engines, due.position.is_some())?;
    Ok(if due.error.is_some() { End::Failed } else { End::Finished })
}

/// The engines also word the whole of an error alike, with its help and its chain of calls.
fn engines_agree(
    program: &Program,
    [fast, plain]: &[Outcome; 2],
    in_position: bool,
) -> Result<(), String> {
    let report = |outcome: &Outcome| outcome.error.iter().map(|it| it.report(false)).collect();
    let due = Outcome {
        output: plain.output.clone(),
        error: plain.error.clone(),
        position: plain.position.clone().filter(|_| in_position),
    };
    let agreement =
        agree(program, &due, fast).and_then(|()| same("report", report(plain), report(fast)));
    agreement.map_err(|how| format!("between the engines, {how}"))
}

fn agree(program: &Program, due: &Outcome, given: &Outcome) -> Result<(), String> {
    let error = |outcome: &Outcome| describe_error(program, outcome.error.as_ref());
    let errors = same("error", error(due), error(given));
    // An output that stops short is explained best by the error that stopped it.
    if due.output.starts_with(&given.output) || given.output.starts_with(&due.output) {
        errors.clone()?;
    }
    same("output", due.output.clone(), given.output.clone())?;
    errors?;
    match (&due.position, &given.position) {
        (Some(due), Some(given)) if due != given => {
            same("position", describe(program, due), describe(program, given))?;
            Err(format!("the position differs:\n  due   {due:?}\n  given {given:?}"))
        }
        _ => Ok(()),
    }
}

/// Shows the first line that differs.
fn same(what: &str, due: String, given: String) -> Result<(), String> {
    let lines = |text| str::split(text, '\n').chain(["(the end)"]);
    match (1..).zip(lines(&due).zip(lines(&given))).find(|(_, (due, given))| due != given) {
        None => Ok(()),
        Some((line, (due, given))) => {
            Err(format!("the {what} differs in line {line}:\n  due   {due}\n  given {given}"))
        }
    }
}

fn describe_error(program: &Program, error: Option<&Diagnostic>) -> String {
    let place = |span: Span| match program.sources.get(span.file) {
        Some(source) => {
            let (place, text) = (source.place(span.start as usize), program.sources.text(span));
            format!(" at {}:{} {text:?}", place.line, place.column)
        }
        None => " in the input".into(),
    };
    error.map_or("no error".into(), |error| {
        format!(
            "{}: {:?}{}",
            error.code(),
            error.message(),
            error.span().map(place).unwrap_or_default()
        )
    })
}

fn describe(program: &Program, Contents { board, pieces, vars }: &Contents) -> String {
    let mut text = format!("{:?} {:?} {}\n", board.topology(), board.bounds(), board.is_hex());
    board.for_each_live(|p, cell| _ = writeln!(text, "{cell} at {p}"));
    for Piece { kind, pos, dir, fields } in pieces {
        _ = writeln!(text, "{} at {pos} facing {dir} with {fields:?}", program[*kind].name);
    }
    let declared = program.globals.iter().filter(|it| it.role == GlobalRole::Var);
    for (global, value) in declared.zip(vars) {
        _ = writeln!(text, "{} = {}", global.name, literal(value, &global.ty).unwrap_or_default());
    }
    text
}

fn run_engine(
    program: &Program,
    seed: u64,
    fast_paths: bool,
    polls: usize,
) -> (Outcome, Vec<String>) {
    let settings = Settings {
        fast_paths,
        seed,
        threads: Some(1),
        max_states: Some(MOST_STATES),
        compiles_at_once: true,
    };
    let mut host = Impatient { output: String::new(), polls };
    let paths = if fast_paths { fast::all(program, settings.threads) } else { vec![] };
    let solver = Rc::new(Searches::new(tuning(fast_paths, seed)));
    let mut machine =
        Machine::new(program, settings, &mut host, paths, solver, Rc::new(crate::logic::Logic));
    let error = api::run(&mut machine, &Given::default()).err();
    let (position, explanation) = (contents(program, machine.position()), api::explain(&machine));
    drop(machine);
    (Outcome { output: host.output, error, position: Some(position) }, explanation)
}

/// These puzzles are too small for some of the solver's shortcuts, so those are made to set in at once.
fn tuning(fast_paths: bool, seed: u64) -> Tuning {
    let usual = Tuning::new(fast_paths);
    match seed % 5 {
        0 | 1 if fast_paths => Tuning { roaming_from: 0, eager: true, ..usual },
        2 if fast_paths => Tuning { eager: true, ..usual },
        3 if fast_paths => Tuning { grant: 0, ..usual },
        _ => usual,
    }
}

/// An engine's position, in the reference's terms.
fn contents(program: &Program, position: &Position) -> Contents {
    let mut pieces = vec![];
    for (kind, all) in position.pieces.iter().enumerate() {
        pieces.extend(all.sorted_slots().into_iter().map(|slot| all.state(slot)).map(|it| Piece {
            kind: KindId(kind),
            pos: it.pos,
            dir: it.dir,
            fields: it.fields,
        }));
    }
    Contents { board: position.board.clone(), pieces, vars: vars(program, &position.globals) }
}

/// Keeps the output, and stops a run that goes on for too long.
struct Impatient {
    output: String,
    polls: usize,
}

impl Host for Impatient {
    fn write(&mut self, text: &str) -> Result<()> {
        self.output.write(text)
    }

    fn poll(&mut self, _: Progress) -> Result<()> {
        self.polls = self.polls.checked_sub(1).ok_or_else(Diagnostic::interrupted)?;
        Ok(())
    }
}
