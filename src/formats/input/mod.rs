//! Reads the input, in which each `input` declaration takes one *part*, and the values of `--set`.

mod grids;
mod ints;
mod literal;
mod setting;
mod table;
mod texts;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use literal::read_literal;
pub(crate) use setting::{check_default, read_setting};

use super::integers::separates;
use super::scan::{Part, quote};
use crate::ir::{CellType, Input, InputForm, Program};
use crate::source::{Code, Diagnostic, FileId, Result, Source, Span};
use crate::world::{List, Value};

/// An input, and how far it has been read.
pub(crate) struct Reader {
    source: Source,
    file: FileId,
    /// How many bytes have been read.
    read: usize,
    /// The name and form of the part read last, which explain what is left over.
    previous: Option<(Arc<str>, InputForm)>,
}

/// One part being read: what is wanted, and the text that it starts.
struct Reading<'a> {
    source: &'a Source,
    file: FileId,
    name: &'a str,
    range: Option<&'a List>,
    alphabet: Option<&'a str>,
    is_last: bool,
    /// From the start of the part's first line, or from the middle of one.
    rest: Part<'a>,
}

/// A part's value, and the byte at which the next part starts.
type Read = Result<(Value, usize)>;

impl Reader {
    pub fn new(source: &Source, file: FileId) -> Reader {
        Reader { source: source.clone(), file, read: 0, previous: None }
    }

    /// The next part; `None` if it is missing and `input` has a default.
    pub fn read(
        &mut self,
        program: &Program,
        input: &Input,
        range: Option<&List>,
    ) -> Result<Option<Value>> {
        let global = &program[input.global];
        let is_last = program.inputs.last().is_some_and(|last| last.global == input.global);
        if global.value.is_some() && self.lacks(input, is_last) {
            return Ok(None);
        }
        let value = self.read_part(&global.name, input, range, is_last);
        let value = value.map_err(|error| self.blame_previous(error, input));
        value.map(Some).map_err(|error| error.or_at(global.span))
    }

    pub fn bytes_read(&self) -> usize {
        self.read
    }

    /// Refuses input that no part has read.
    pub fn finish(&self) -> Result<()> {
        let rest = self.rest();
        let left = match &self.previous {
            Some((_, InputForm::Int)) => rest.part(rest.text.trim_start_matches(separates)),
            _ => rest.trim(),
        };
        if left.text.is_empty() {
            return Ok(());
        }
        let line = left.first_line().trim_end();
        let help = match &self.previous {
            None => "the program declares no `input`".into(),
            Some((name, InputForm::Int)) => format!("the last input, `{name}`, is one integer"),
            Some((name, InputForm::Line)) => format!("the last input, `{name}`, is one line"),
            Some((name, InputForm::Template(it))) if !it.has_lines() => {
                format!("the last input, `{name}`, is one line: a template in `[ ]` reads many")
            }
            Some((name, _)) => format!("the last input, `{name}`, ends at the first empty line"),
        };
        Err(Diagnostic::new(Code::Input, format!("input is left over: {}", quote(line.text)))
            .label(Span::new(self.file, line.bytes()), "nothing reads this")
            .with_help(help))
    }

    fn read_part(
        &mut self,
        name: &Arc<str>,
        input: &Input,
        range: Option<&List>,
        is_last: bool,
    ) -> Result<Value> {
        let (source, file, alphabet) = (&self.source, self.file, input.alphabet.as_deref());
        let rest = self.rest_for(input, is_last);
        let reading = Reading { source, file, name, range, alphabet, is_last, rest };
        let (value, end) = match &input.form {
            InputForm::Int => reading.int(),
            InputForm::Ints => reading.ints(),
            InputForm::Line => reading.line(),
            InputForm::Lines => reading.lines(),
            InputForm::Tuples(fields) => reading.tuples(fields),
            InputForm::Text => reading.text(),
            InputForm::Paragraphs => reading.paragraphs(|paragraph| Ok(reading.slice(paragraph))),
            InputForm::Template(template) => reading.template(template),
            InputForm::Templates(template) => reading.templates(template),
            InputForm::Grid(CellType::Char) => reading.char_grid(),
            InputForm::Grid(CellType::Int) => reading.int_grid(),
        }?;
        self.read = end;
        self.previous = Some((name.clone(), input.form.clone()));
        Ok(value)
    }

    /// An input that is missing may have been swallowed by the one before it.
    fn blame_previous(&self, error: Diagnostic, input: &Input) -> Diagnostic {
        let Some((name, form)) = self.previous.as_ref().filter(|_| self.lacks(input, false)) else {
            return error;
        };
        let what = match form {
            InputForm::Grid(_) => "rows",
            InputForm::Ints => "integers",
            InputForm::Lines | InputForm::Tuples(_) | InputForm::Templates(_) => "lines",
            _ => return error,
        };
        error.with_help(format!(
            "`{name}` reads {what} up to an empty line, so it has taken all that was left: put an \
             empty line after it, or read `[line]` and take the last with `last(…)`"
        ))
    }

    fn lacks(&self, input: &Input, is_last: bool) -> bool {
        match input.form {
            InputForm::Int => self.rest().text.chars().all(separates),
            _ => self.rest_for(input, is_last).text.is_empty(),
        }
    }

    /// As [`Reader::rest`], but with the rows of spaces that a grid may start with.
    fn rest_for(&self, input: &Input, is_last: bool) -> Part<'_> {
        let (whole, rest) = (Part::whole(&self.source.text), self.rest());
        if input.form != InputForm::Grid(CellType::Char)
            || !grids::has_spaces(input.alphabet.as_deref())
        {
            return rest;
        }
        // The line in which the last part ended is no row, nor is the empty line that ended it.
        let ended = match self.previous {
            None => 0,
            Some((_, InputForm::Int | InputForm::Ints | InputForm::Line)) => 1,
            Some((_, InputForm::Template(ref it))) if !it.has_lines() => 1,
            Some(_) => 2,
        };
        let mut lines = whole.until(rest.start).from(self.read).lines();
        let blank = whole.until(rest.start).from(lines.nth(ended).unwrap_or(rest).start);
        whole.from(grids::first_row(blank, rest, is_last))
    }

    /// What is unread, less the empty lines that it starts with.
    fn rest(&self) -> Part<'_> {
        let unread = Part::whole(&self.source.text).from(self.read);
        let first = unread.part(unread.text.trim_start());
        if first.text.is_empty() { first } else { unread.lines_from(first.start) }
    }
}

impl<'a> Reading<'a> {
    /// The lines up to the next empty one.
    fn paragraph(&self) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        self.rest.lines().take_while(|line| !line.is_blank())
    }

    /// A list of what `item` makes of each line of the paragraph; it may skip a line.
    fn list_of_lines(&self, item: impl Fn(Part) -> Result<Option<Value>>) -> Read {
        let (mut list, mut end) = (List::default(), self.rest.start);
        for line in self.paragraph() {
            if let Some(value) = item(line)? {
                list.push(value)?;
            }
            end = line.end();
        }
        Ok((list.into(), end))
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    #[cold]
    fn error(&self, message: String, bytes: Range<usize>, label: &str) -> Diagnostic {
        Diagnostic::new(Code::Input, message).label(self.span(bytes), label)
    }

    /// Points at the end of the input, if there is any.
    #[cold]
    fn missing(&self, what: &str) -> Diagnostic {
        let message = format!("the input `{}` is missing: expected {what}", self.name);
        let error = Diagnostic::new(Code::Input, message);
        match Part::whole(self.source.text.trim_end()).chars().next_back() {
            Some((_, last)) => error.label(self.span(last), "the input ends here"),
            None => error.with_help("the input is empty"),
        }
    }
}
