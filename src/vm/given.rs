//! The first value of a global: from a setting, from the input, or as it is declared.

use super::Machine;
use crate::formats::input::{Reader, check_default, read_setting};
use crate::ir::{GlobalId, GlobalRole};
use crate::source::pace::stoppable;
use crate::source::{Code, Diagnostic, Result, Source, closest};
use crate::world::Value;

pub(super) fn settable(machine: &Machine, name: &str) -> Result<GlobalId> {
    let is_settable = |role| matches!(role, GlobalRole::Param | GlobalRole::Input);
    let found = machine.program.global_named(name);
    if let Some(id) = found.filter(|&id| is_settable(machine.program[id].role)) {
        return Ok(id);
    }
    let globals = machine.program.globals.iter().filter(|it| !it.replaced && is_settable(it.role));
    let names: Vec<&str> = globals.map(|global| &*global.name).collect();
    let help = match (found, closest(name, names.iter().copied())) {
        (Some(_), _) => format!("declare `{name}` with `param` to make it a setting"),
        (_, Some(close)) => format!("did you mean `{close}`?"),
        _ if names.is_empty() => "the program has none".into(),
        _ => format!("the program has `{}`", names.join("`, `")),
    };
    let message = format!("no param or input is named `{name}`");
    Err(Diagnostic::new(Code::Usage, message).with_help(help))
}

pub(super) fn first_value(
    machine: &mut Machine,
    id: GlobalId,
    set: Option<&String>,
    reader: &mut Reader,
) -> Result<Value> {
    let program = machine.program;
    let input = program.inputs.iter().find(|input| input.global == id);
    let range = program[id].range.map(|range| machine.call(range, &[]));
    let range = range.transpose()?.map(|range| range.as_list());
    if let Some(text) = set {
        let source = Source::new(&format!("--set {}", program[id].name), text);
        let file = machine.sources.add(source.clone());
        return read_setting(program, id, &source, file, range.as_deref());
    }
    let read = input
        .map(|input| stoppable(|| reader.read(program, input, range.as_deref())))
        .transpose()?;
    match (read.flatten(), program[id].value) {
        (Some(value), _) => Ok(value),
        (None, Some(function)) => {
            check_default(program, id, machine.call(function, &[])?, range.as_deref())
        }
        (None, None) => unreachable!("only an input with a default may be missing"),
    }
}
