//! Takes a text apart by a template.
//!
//! Every step but a `text` hole takes one certain part, and gives nothing back. A `text` hole
//! grows until the steps after it fit, up to the next such hole. As with a glob's `*`, only the
//! last hole that was reached ever has to grow: what an earlier one could take, it can take too.

mod misfit;
#[cfg(test)]
mod tests;

use std::ops::Range;

use smallvec::SmallVec;

use super::integers::{OPENING, TYPESET_MINUS, parse, separates};
use crate::ir::{Hole, Template, TemplateStep as Step};
use crate::source::pace::{STEP, pace};
use crate::source::{Code, Result, limits};
use crate::world::{List, Point, Text, Value};
use misfit::Misfit;

/// The values of the holes that are kept.
pub(crate) type Values = SmallVec<[Value; 4]>;

/// The bytes that each hole takes, kept or not.
type Parts = SmallVec<[Range<usize>; 8]>;

const SPACES: [char; 2] = [' ', '\t'];

/// A text that does not fit is an error with this `code`.
pub(crate) fn take_apart(template: &Template, text: &Text, code: Code) -> Result<Values> {
    let mut parts = Parts::new();
    find_parts(&template.steps, text.as_str(), &mut parts)
        .map_err(|it| it.error(template, text, code))?;
    values(template, text, &parts, code)
}

/// `None` if the text does not fit. A number that is too large is an error all the same.
pub(crate) fn try_apart(template: &Template, text: &Text) -> Result<Option<Values>> {
    let mut parts = Parts::new();
    let fits = find_parts(&template.steps, text.as_str(), &mut parts).is_ok();
    fits.then(|| values(template, text, &parts, Code::Run)).transpose()
}

/// A `text` hole that may yet grow.
struct Open {
    step: usize,
    /// Its index among the parts.
    part: usize,
}

fn find_parts(steps: &[Step], text: &str, parts: &mut Parts) -> Result<(), Misfit> {
    let (mut index, mut at, mut open, mut furthest) = (0, 0, None, None::<Misfit>);
    loop {
        let rest = &text[at..];
        let taken = match steps.get(index) {
            Some(Step::Hole { takes: Hole::Text, .. }) => {
                open = Some(Open { step: index, part: parts.len() });
                Ok(next_chance(steps.get(index + 1), rest))
            }
            Some(step) => length(step, &steps[index + 1..], rest),
            None if spaces(rest) == rest.len() => return Ok(()),
            None => Err(spaces(rest)),
        };
        match taken {
            Ok(length) => {
                parts.extend(matches!(steps[index], Step::Hole { .. }).then_some(at..at + length));
                (index, at) = (index + 1, at + length);
            }
            Err(fitting) => {
                let misfit = Misfit { step: index, start: at, at: at + fitting };
                let misfit =
                    *furthest.insert(furthest.filter(|it| it.at >= misfit.at).unwrap_or(misfit));
                let Open { step, part } = *open.as_ref().ok_or(misfit)?;
                let end = parts[part].end;
                pace(STEP + at + fitting - end);
                let end = end + text[end..].chars().next().ok_or(misfit)?.len_utf8();
                (index, at) = (step + 1, end + next_chance(steps.get(step + 1), &text[end..]));
                parts.truncate(part + 1);
                parts[part].end = at;
            }
        }
    }
}

/// How much of `text` a `text` hole takes before `next` has a chance to fit.
fn next_chance(next: Option<&Step>, text: &str) -> usize {
    let found = match next {
        None => Some(text.trim_end_matches(SPACES).len()),
        Some(Step::Letters(letters)) => memchr::memchr(letters.as_bytes()[0], text.as_bytes()),
        Some(Step::Spaces(_)) => memchr::memchr2(b' ', b'\t', text.as_bytes()),
        Some(Step::LineEnd) => {
            text.find('\n').map(|end| text[..end].trim_end_matches(SPACES).len())
        }
        Some(Step::Hole { .. }) => Some(0),
    };
    found.unwrap_or(text.len())
}

/// How much of `text` a step takes; or, if it does not fit, how much does before that shows.
#[inline]
fn length(step: &Step, later: &[Step], text: &str) -> Result<usize, usize> {
    match step {
        Step::Letters(letters) if text.starts_with(&**letters) => Ok(letters.len()),
        Step::Letters(letters) => Err(text
            .chars()
            .zip(letters.chars())
            .take_while(|(a, b)| a == b)
            .map(|(a, _)| a.len_utf8())
            .sum()),
        // Editors trim the space before an empty list.
        Step::Spaces(_)
            if text.is_empty() && matches!(later, [Step::Hole { takes: Hole::Ints, .. }]) =>
        {
            Ok(0)
        }
        Step::Spaces(least) => {
            Some(spaces(text)).filter(|count| count >= least).ok_or(spaces(text))
        }
        Step::LineEnd => after_spaces('\n', text),
        Step::Hole { takes: Hole::Int, .. } => int_length(text).ok_or(0),
        Step::Hole { takes: Hole::Point, .. } => {
            let x = int_length(text).ok_or(0_usize)?;
            let comma = x + after_spaces(',', &text[x..]).map_err(|fitting| x + fitting)?;
            let y = comma + spaces(&text[comma..]);
            Ok(y + int_length(&text[y..]).ok_or(y)?)
        }
        Step::Hole { takes: Hole::Char, .. } => text.chars().next().map(char::len_utf8).ok_or(0),
        Step::Hole { takes: Hole::Word, .. } => {
            let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
            Some(end.unwrap_or(text.len())).filter(|&length| length > 0).ok_or(0)
        }
        Step::Hole { takes: Hole::Ints, .. } => {
            let end = ints_length(text, !later.contains(&Step::LineEnd));
            // As in an input, a line may end in separators.
            let after = text[end..].trim_start_matches([',', ';', ' ', '\t']);
            let ends_line = matches!(later, [] | [Step::LineEnd, ..])
                && (after.is_empty() || after.starts_with('\n'));
            Ok(if ends_line { text.len() - after.len() } else { end })
        }
        Step::Hole { takes: Hole::Text, .. } => unreachable!("its length depends on what follows"),
    }
}

fn spaces(text: &str) -> usize {
    text.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

fn after_spaces(letter: char, text: &str) -> Result<usize, usize> {
    let count = spaces(text);
    if text[count..].starts_with(letter) { Ok(count + 1) } else { Err(count) }
}

#[inline]
fn int_length(text: &str) -> Option<usize> {
    let digits = text.strip_prefix(['-', '+', TYPESET_MINUS]).unwrap_or(text);
    let count = digits.bytes().take_while(u8::is_ascii_digit).count();
    (count > 0).then_some(text.len() - digits.len() + count)
}

/// Up to the last int, or to the last bracket that closes one of the list's own. It does not pass an
/// empty cell, which would shift the ints after it.
fn ints_length(text: &str, crosses_lines: bool) -> usize {
    let (mut end, mut at, mut depth, mut is_line_empty, mut is_cell_empty) = (0, 0, 0, false, true);
    loop {
        if let Some(length) = int_length(&text[at..]) {
            pace(STEP);
            (at, end, is_line_empty, is_cell_empty) = (at + length, at + length, false, false);
        }
        let Some(letter) = text[at..].chars().next().filter(|&it| separates(it)) else {
            return end;
        };
        at += letter.len_utf8();
        match letter {
            '\n' if is_line_empty || !crosses_lines => return end,
            ',' | ';' if is_cell_empty => return end,
            ',' | ';' => is_cell_empty = true,
            ')' | ']' | '}' if depth == 0 => return end,
            ')' | ']' | '}' => (depth, end, is_cell_empty) = (depth - 1, at, false),
            _ => depth += usize::from(OPENING.contains(&letter)),
        }
        is_line_empty = letter == '\n' || (is_line_empty && letter.is_whitespace());
    }
}

fn values(template: &Template, text: &Text, parts: &Parts, code: Code) -> Result<Values> {
    let holes = template.steps.iter().filter_map(|step| match *step {
        Step::Hole { takes, is_kept } => Some(is_kept.then_some(takes)),
        _ => None,
    });
    let int = |word: &str| parse(word).map_err(|_| misfit::too_large(template, text, word, code));
    let mut values = Values::new();
    for (hole, bytes) in holes.zip(parts) {
        let part = &text.as_str()[bytes.clone()];
        values.push(match hole {
            None => continue,
            Some(Hole::Int) => int(part)?.into(),
            Some(Hole::Point) => {
                let (x, y) = part.split_once(',').expect("a point has a comma");
                Point::new(int(x.trim_ascii_end())?, int(y.trim_ascii_start())?).into()
            }
            Some(Hole::Char) => part.chars().next().expect("the hole took a char").into(),
            Some(Hole::Word | Hole::Text) => text.part(bytes.clone()).into(),
            Some(Hole::Ints) => {
                let words = part.split(separates).filter(|word| !word.is_empty());
                let ints = words.inspect(|_| pace(STEP)).map(int).collect::<Result<Vec<_>>>()?;
                limits::LIST_LENGTH.check(ints.len(), "this list")?;
                List::Ints(ints).into()
            }
        });
    }
    Ok(values)
}
