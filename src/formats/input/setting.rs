//! The value of a `--set`: written as the input would be, or as a literal.

use super::Reader;
use super::literal::read_literal;
use crate::ir::{GlobalId, Input, InputForm, Program, Type};
use crate::source::{Diagnostic, FileId, Result, Source};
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
    let Some(input) = declared.or(bare_grid.as_ref()) else { return literal() };
    // Code is never taken for a row of cells, even if it cannot be read.
    let is_code = bare_grid.is_some()
        && text.split_once('(').is_some_and(|(function, _)| GRID_MAKERS.contains(&function.trim()));
    let is_literal = match input.form {
        InputForm::Int => false,
        InputForm::Ints => range.is_none() && text.contains(".."),
        InputForm::Line => true,
        InputForm::Text => text.starts_with('"'),
        InputForm::Lines | InputForm::Tuples(_) => text.starts_with('['),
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
