//! Run, Solve and Test.

use std::rc::Rc;

use serde_json::{Value, json};

use super::film::{Film, Script, Seen};
use super::host::BrowserHost;
use super::outline::has_picture;
use super::stage::{Stage, nothing_to_show};
use super::work::{Errors, Work, error_json};
use crate::analysis::Needs;
use crate::api::{self, Found, TestRun, board_text};
use crate::ir::{Expected, Program};
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Machine, Settings, Solution};

/// A failed test shows no more of what it printed.
const LONGEST_OUTPUT: usize = 1 << 14;

/// A film of `main`, with nothing recorded yet.
fn film_of(work: &Work, needs: fn(&Program) -> Needs) -> Result<Film, Errors> {
    let program = work.compile()?;
    let (settings, given, needs) = (work.settings(), work.given(&program)?, needs(&program));
    let script = Rc::new(|machine: &mut Machine| api::run_main(machine).map(drop));
    Ok(Film { program, settings, given, needs, script, seen: Seen::default() })
}

/// A run that fails still has its steps up to the error.
pub(super) fn run(
    work: &Work,
    host: &mut BrowserHost,
    kept: &mut Option<Film>,
    stage: &mut Stage,
) -> Result<Value, Errors> {
    let film = kept.insert(film_of(work, Needs::everything)?);
    let (remark, error) = match film.record((0, true), host, api::run_main) {
        Ok(remark) => (remark, None),
        Err(error) => (None, Some(error)),
    };
    let [remark, error] = [remark, error].map(|it| it.as_ref().map(error_json));
    Ok(json!({ "film": film.put_on(stage), "remark": remark, "error": error }))
}

/// As `grid play` on a program without moves: `main` runs only as far as it is watched.
pub(super) fn watch(
    work: &Work,
    host: &BrowserHost,
    kept: &mut Option<Film>,
    stage: &mut Stage,
) -> Result<Value, Errors> {
    let film = kept.insert(film_of(work, Needs::everything)?);
    if !has_picture(&film.program) {
        return Err(nothing_to_show().into());
    }
    film.load(0, host)?;
    Ok(film.put_on(stage))
}

pub(super) fn solve(
    work: &Work,
    host: &mut BrowserHost,
    kept: &mut Option<Film>,
    stage: &mut Stage,
) -> Result<Value, Errors> {
    let film = kept.insert(film_of(work, Needs::of_play)?);
    let program = film.program.clone();
    if program.win.is_none() {
        let error =
            Diagnostic::new(Code::Usage, "nothing wins, since the program has no `win when`");
        return Err(error
            .with_help("say what the aim is, as in `win when board.count('x') == 0`")
            .into());
    }
    let search = if program.fills.is_empty() { find_moves } else { find_filling };
    let mut answer;
    (answer, film.script) = film.record((0, true), host, |machine| {
        let (answer, script) = search(machine)?;
        script(machine).map(|()| (answer, script))
    })?;
    answer["film"] = film.put_on(stage);
    Ok(answer)
}

fn find_moves(machine: &mut Machine) -> Result<(Value, Script)> {
    let Solution { found, cost, moves, calls } = machine.solve()?;
    let answer = json!({
        "kind": "moves",
        "found": found,
        "count": calls.len(),
        "cost": cost.to_string(),
        "moves": moves,
        "states": machine.searches().last().map_or(0, |search| search.states),
    });
    let script = move |machine: &mut Machine| {
        machine.start_watching()?;
        machine.play(&moves.clone().into()).map(drop)
    };
    Ok((answer, Rc::new(script)))
}

fn find_filling(machine: &mut Machine) -> Result<(Value, Script)> {
    let found = Found::search(machine, Some(2), |_, _| Ok(()))?;
    let boards = found.first_two.iter().map(board_text).collect::<Result<Vec<_>>>()?;
    let remark = found.remark(machine)?.as_ref().map(error_json);
    let answer = json!({ "kind": "filling", "boards": boards, "remark": remark });
    Ok((answer, Rc::new(move |machine| found.show(machine))))
}

/// Each test runs on both engines, as under `grid test`. Its verdict is told at once.
pub(super) fn test(work: &Work, host: &mut BrowserHost) -> Result<Value, Errors> {
    let program = &*work.compile()?;
    for (number, test) in (1..).zip(&program.tests) {
        let mut failure = Value::Null;
        for fast_paths in [true, false] {
            let run =
                TestRun::run(program, test, Settings { fast_paths, ..Settings::default() }, host)?;
            if !run.meets(&test.expected) {
                failure = json!({
                    "shortfall": run.shortfall(&test.expected),
                    "expected": if let Expected::Output(output) = &test.expected { Some(output) } else { None },
                    "output": run.output[..run.output.floor_char_boundary(LONGEST_OUTPUT)],
                    "error": run.error.as_ref().map(error_json),
                });
                break;
            }
        }
        let source = &program.sources[test.span.file];
        let (file, line) = (&*source.name, source.place(test.span.bytes().start).line);
        host.tell(&json!({ "test": { "number": number, "file": file, "line": line, "failure": failure } }));
    }
    Ok(program.tests.len().into())
}
