//! The value of a `--set`: written as the input would be, or as a literal. And a `param`'s range.

use super::Reader;
use super::ints::shown_range;
use super::literal::read_literal;
use crate::ir::{GlobalId, GlobalRole, Input, InputForm, Program, Type};
use crate::source::{Code, Diagnostic, FileId, Result, Source, Span};
use crate::world::{List, Value, to_text};

const GRID_MAKERS: [&str; 5] = ["grid", "filled", "boxed", "torus", "plane"];

pub(crate) fn read_setting(
    program: &Program,
    global: GlobalId,
    source: &Source,
    file: FileId,
    range: Option<&List>,
) -> Result<Value> {
    let (name, ty, text) = (&program[global].name, &program[global].ty, source.text.as_str());
    let literal = || read_literal(name, ty, text, file);
    let as_input = |input: &Input| {
        let mut reader = Reader::new(source, file);
        let value = reader.read_part(name, input, range, true)?;
        reader.finish().map(|()| value)
    };
    let bare_grid = match ty {
        Type::Grid(cells) => Some(Input { global, form: InputForm::Grid(*cells), alphabet: None }),
        _ => None,
    };
    let declared = program.inputs.iter().find(|input| input.global == global);
    let Some(input) = declared.or(bare_grid.as_ref()) else {
        return in_range(program, global, literal()?, range, Span::new(file, 0..text.len()));
    };
    // Code is never taken for a row of cells, even if it cannot be read.
    let is_code = bare_grid.is_some()
        && text.split_once('(').is_some_and(|(function, _)| GRID_MAKERS.contains(&function.trim()));
    let is_literal = match input.form {
        InputForm::Int => false,
        InputForm::Ints => range.is_none() && text.contains(".."),
        InputForm::Line => true,
        InputForm::Text => text.starts_with('"'),
        InputForm::Lines
        | InputForm::Tuples(_)
        | InputForm::Paragraphs
        | InputForm::Templates(_) => text.starts_with('['),
        InputForm::Template(_) => as_input(input).is_err(),
        InputForm::Grid(_) => is_code || text.starts_with("[\""),
    };
    match (is_literal.then(literal), input.alphabet.as_deref()) {
        (Some(Ok(value)), None) => Ok(value),
        (Some(Ok(value)), Some(alphabet)) => {
            let written = to_text(&value, ty)?;
            if is_code && written.chars().all(|c| c == '\n' || alphabet.contains(c)) {
                return Ok(value);
            }
            // The alphabet still applies. An error then has no place in the setting to point at.
            let mut reader = Reader::new(&Source::new(name, written), file);
            reader.read_part(name, input, None, true).or_else(|error| match is_code {
                true => Err(Diagnostic::new(error.kind(), error.message())),
                false => as_input(input),
            })
        }
        (Some(Err(error)), _) if is_code => Err(error
            .with_help(r#"write the rows themselves, or a literal such as `grid(["ab", "cd"])`"#)),
        _ => as_input(input),
    }
}

/// The declared value of a global, unless that is a `param` and outside its range.
pub(crate) fn check_default(
    program: &Program,
    global: GlobalId,
    value: Value,
    range: Option<&List>,
) -> Result<Value> {
    let (Some(function), GlobalRole::Param) = (program[global].value, program[global].role) else {
        return Ok(value);
    };
    in_range(program, global, value, range, program[function].body.span).map_err(|error| {
        error.with_help(format!("change the default, or give `--set {}=…`", program[global].name))
    })
}

fn in_range(
    program: &Program,
    param: GlobalId,
    value: Value,
    range: Option<&List>,
    written: Span,
) -> Result<Value> {
    let Some(range) = range.filter(|range| !range.contains(&value)) else { return Ok(value) };
    let (name, int, shown) = (&program[param].name, value.int(), shown_range(range)?);
    let fault = match program.level_param() == Some(param) {
        true => format!("there is no level {int}"),
        false => format!("{int} is out of range"),
    };
    let error = Diagnostic::new(Code::Input, format!("{fault}: `{name}` must be in {shown}"));
    Err(error.label(written, format!("not in {shown}")))
}
