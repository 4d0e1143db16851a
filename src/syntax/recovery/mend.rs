//! Changes a broken declaration until the grammar takes it, and moves none of what stays.

use std::ops::Range;

use pest::error::{ErrorVariant, InputLocation};

use crate::source::FileId;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{Kind, tokens};
use crate::syntax::{STACK_BYTES, matches, parse};

/// Stands for a name or a value that is yet to be typed.
pub(crate) const MISSING: &str = "_missing_";

/// What is tried at the end of a declaration that stops short, in this order.
const ENDINGS: [&str; 13] =
    ["}", ")", "]", MISSING, "{", "->", "=", "in", "(", ":", "at", "when", "\"\""];

/// The most changes to one declaration, and the most text that is parsed to mend one file.
const MOST_CHANGES: usize = 40;
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Mender {
    bytes_parsed: usize,
}

/// Where the grammar stopped, and what would have let it go on.
pub(super) struct Stop {
    pub at: usize,
    pub expected: Vec<Rule>,
}

impl Mender {
    /// Gives a text that parses, and how many of its bytes stand where they do in `written`.
    pub fn mend(&mut self, written: &str) -> Option<(String, usize)> {
        let (mut text, mut kept) = (written.to_owned(), written.len());
        for _ in 0..MOST_CHANGES {
            if self.bytes_parsed > MOST_BYTES {
                break;
            }
            let at = match self.stop(&text) {
                Some(stop) if stop.at >= text.len() => {
                    text = format!("{text} {}", self.ending(&text, &stop.expected)?);
                    continue;
                }
                Some(stop) => stop.at,
                None => match parse(FileId::default(), &text) {
                    Ok(_) => return Some((text, kept)),
                    Err(error) => error.span()?.start as usize,
                },
            };
            if at >= kept {
                break;
            }
            text.truncate(kept);
            if !blank_line(&mut text, at) {
                text.truncate(at);
            }
            kept = end_of_code(&text);
            text.truncate(kept);
        }
        None
    }

    /// What takes a text that stops short one token nearer to its end.
    fn ending(&mut self, text: &str, expected: &[Rule]) -> Option<&'static str> {
        if expected.contains(&Rule::letters) {
            return Some("\"");
        }
        if expected.contains(&Rule::annotation) || expected.contains(&Rule::input_shape) {
            return Some("int");
        }
        ENDINGS.into_iter().find(|ending| {
            let longer = format!("{text} {ending}");
            self.stop(&longer).is_none_or(|stop| stop.at >= longer.len())
        })
    }

    /// `None` if the grammar takes the text.
    pub fn stop(&mut self, text: &str) -> Option<Stop> {
        self.bytes_parsed += text.len();
        let parse = || matches(Rule::program, text).err();
        let error = crate::source::with_stack(STACK_BYTES, STACK_BYTES, parse)?;
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let expected = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => vec![],
        };
        Some(Stop { at, expected })
    }
}

/// Blanks the line to blame for a stop `at` some byte, but for the braces that other lines match.
/// False if that changes nothing, or if it is the first line, which says what is declared.
pub(super) fn blank_line(text: &mut String, at: usize) -> bool {
    let Some(bytes) = line_to_blame(text, at) else { return false };
    let line = &text[bytes.clone()];
    let braces = |brace| {
        let all = tokens(line).filter(move |it| it.kind == Kind::Symbol && it.text == brace);
        all.map(|token| token.start).collect::<Vec<_>>()
    };
    let (opening, closing) = (braces("{"), braces("}"));
    let pairs = opening.len().min(closing.len());
    let mut blank = " ".repeat(line.len());
    for &at in opening[pairs..].iter().chain(&closing[pairs..]) {
        blank.replace_range(at..=at, &line[at..=at]);
    }
    let is_changed = blank != line;
    text.replace_range(bytes, &blank);
    is_changed
}

/// The line of the stop, unless a line above it has left a `(`, a `[` or a `.` open.
fn line_to_blame(text: &str, at: usize) -> Option<Range<usize>> {
    let (mut open, mut dot, mut first) = (vec![], None, None);
    let code = tokens(text).filter(|it| !matches!(it.kind, Kind::Comment | Kind::LineEnd));
    for (token, index) in code.take_while(|token| token.start < at).zip(0..) {
        first.get_or_insert(token.start);
        if token.opens() {
            open.push(token);
        } else if token.closes() {
            open.pop();
        }
        // A `.` takes the first word of the next line, and what follows that is refused.
        dot = if token.text == "." { Some((token.start, index)) } else { dot };
        dot = dot.filter(|&(_, its_index)| index - its_index <= 1);
    }
    let bracket = open.last().filter(|it| it.text != "{").map(|it| it.start);
    let culprit = dot.map(|(start, _)| start).or(bracket).unwrap_or(at);
    let start = text[..culprit].rfind('\n')? + 1;
    let end = text[start..].find('\n').map_or(text.len(), |length| start + length);
    (first? < start).then_some(start..end)
}

fn end_of_code(text: &str) -> usize {
    let code = tokens(text).filter(|it| !matches!(it.kind, Kind::Comment | Kind::LineEnd));
    code.last().map_or(0, |token| token.bytes().end)
}
