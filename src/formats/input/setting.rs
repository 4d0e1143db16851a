//! The value of a `--set`: written as the input would be, or as a literal.

use super::Reader;
use super::literal::read_literal;
use crate::ir::{GlobalId, Input, InputForm, Program, Type};
use crate::source::{FileId, Result, Source};
use crate::world::{List, Value, to_text};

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
    let Some(input) = program.inputs.iter().find(|input| input.global == global) else {
        return match ty {
            Type::Grid(cells) if !text.starts_with("grid(") => as_input(&Input {
                global,
                form: InputForm::Grid(*cells),
                range: None,
                alphabet: None,
            }),
            _ => literal(),
        };
    };
    let is_literal = match input.form {
        InputForm::Int => false,
        InputForm::Ints => range.is_none() && text.contains(".."),
        InputForm::Line => true,
        InputForm::Text => text.starts_with('"'),
        InputForm::Lines | InputForm::Tuples(_) => text.starts_with('['),
        InputForm::Grid(_) => text.starts_with("grid("),
    };
    match is_literal.then(literal) {
        Some(Ok(value)) if input.alphabet.is_none() => Ok(value),
        // `of` still has its say. An error then has no place in the setting to point at.
        Some(Ok(value)) => {
            let mut reader = Reader::new(&Source::new(name, to_text(&value, ty)?), file);
            reader.read_part(name, input, None, true).or_else(|_| as_input(input))
        }
        _ => as_input(input),
    }
}
