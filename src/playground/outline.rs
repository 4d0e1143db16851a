//! What the page needs to know of a program to offer the right controls, and the bundled programs.

use std::time::Duration;

use serde_json::{Value, json};

use super::host::BrowserHost;
use super::work::{Errors, Work, settings_json};
use crate::analysis::Needs;
use crate::api;
use crate::builtins::bundled::PROGRAMS;
use crate::ir::{FunctionId, GlobalId, GlobalRole, Program, Type};
use crate::source::Result;
use crate::world::{self, List, to_text};

/// The time for working out the defaults and ranges of all the `param`s, which is running code.
const PATIENCE: Duration = Duration::from_millis(500);
/// A longer default is shown as it is written.
const LONGEST_DEFAULT: usize = 200;

pub(super) fn outline(work: &Work, host: &BrowserHost) -> Result<Value, Errors> {
    let program = &*work.compile()?;
    host.allow(PATIENCE);
    let settable = (0..program.globals.len()).map(GlobalId).filter(|&id| {
        matches!(program[id].role, GlobalRole::Param | GlobalRole::Input) && !program[id].replaced
    });
    let tests = program.tests.iter();
    let tests =
        tests.map(|it| json!({ "input": it.input, "settings": settings_json(&it.settings) }));
    let levels =
        program.levels.iter().map(|it| json!({ "title": it.title, "input": *it.input.text }));
    Ok(json!({
        "title": program.title,
        "about": program.doc,
        "kind": kind(program),
        "canSolve": program.win.is_some(),
        "isRandom": program.functions.iter().any(|function| function.effects.random),
        "settings": Value::from_iter(settable.map(|id| setting(program, id, work, host))),
        "tests": Value::from_iter(tests),
        "levels": Value::from_iter(levels),
    }))
}

pub(super) fn has_picture(program: &Program) -> bool {
    program.board.is_some() || !program.kinds.is_empty()
}

fn kind(program: &Program) -> &'static str {
    match () {
        () if !program.fills.is_empty() => "logic",
        () if !program.moves.is_empty() => "game",
        () if has_picture(program) => "show",
        () => "script",
    }
}

fn setting(program: &Program, id: GlobalId, work: &Work, host: &BrowserHost) -> Value {
    let global = &program[id];
    let evaluate = |function: FunctionId| -> Result<world::Value> {
        let mut host = host.muted();
        let mut machine = api::machine(program, work.settings(), &mut host);
        machine.set_up(&Needs::of(program, [function], false), &work.given(program)?)?;
        machine.call(function, &[])
    };
    let default = global.value.map(|function| {
        let text = evaluate(function).and_then(|value| to_text(&value, &global.ty)).ok();
        text.filter(|text| text.len() <= LONGEST_DEFAULT && !text.contains('\n'))
            .unwrap_or_else(|| program.sources.text(program[function].body.span).to_owned())
    });
    let range = global.range.filter(|_| global.role == GlobalRole::Param);
    let range = range.and_then(|range| match *evaluate(range).ok()?.as_list() {
        List::Range(range) => Some([range.start, range.end - 1].map(|end| end.to_string())),
        _ => None,
    });
    json!({
        "name": *global.name,
        "about": global.doc,
        "isParam": global.role == GlobalRole::Param,
        "type": match global.ty { Type::Int => "int", Type::Bool => "bool", _ => "other" },
        "default": default,
        "range": range,
    })
}

pub(super) fn examples() -> Value {
    PROGRAMS.iter().map(|(name, _)| *name).collect()
}

/// A bundled program, with its first test's input and settings.
pub(super) fn example(name: &str) -> Result<Value, Errors> {
    let text = api::bundled_source(name)?.text;
    let program = Work::read(&json!({ "program": *text })).compile()?;
    let test = program.tests.first();
    Ok(json!({
        "program": *text,
        "input": test.and_then(|test| test.input.as_deref()).unwrap_or_default(),
        "settings": settings_json(test.map_or(&[], |test| &test.settings)),
    }))
}
