//! `line`, `[line]`, `text`, `[text]`, `text of` and templates. What is unchanged stays a slice of the input.

use std::ops::Range;

use super::{Read, Reading};
use crate::formats::scan::{Part, describe};
use crate::formats::template;
use crate::ir::Template;
use crate::source::{Code, Diagnostic, Result};
use crate::world::{List, Text, Value};

impl Reading<'_> {
    pub(super) fn line(&self) -> Read {
        let line = self.paragraph().next().ok_or_else(|| self.missing("a line"))?;
        Ok((self.slice(line), line.end()))
    }

    pub(super) fn lines(&self) -> Read {
        self.list_of_lines(|line| Ok(Some(self.slice(line))))
    }

    pub(super) fn text(&self) -> Read {
        let whole_lines = || self.rest.until(self.rest.line_at(self.rest.trim_end().end()).end());
        let value = match self.alphabet {
            Some(alphabet) => self.text_of(alphabet)?,
            None => self.slice(whole_lines()),
        };
        Ok((value, self.rest.end()))
    }

    /// A list of what `item` makes of each paragraph that is left.
    pub(super) fn paragraphs(&self, item: impl Fn(Part) -> Result<Value>) -> Read {
        let (mut list, mut rest) = (List::default(), self.rest);
        while let Some(paragraph) = first_paragraph(rest) {
            list.push(item(paragraph)?)?;
            rest = rest.from(paragraph.end());
        }
        Ok((list.into(), rest.end()))
    }

    pub(super) fn template(&self, template: &Template) -> Read {
        let part = match template.has_lines() {
            true => first_paragraph(self.rest).ok_or_else(|| self.missing("some lines"))?,
            false => self.paragraph().next().ok_or_else(|| self.missing("a line"))?,
        };
        Ok((self.record(template, part)?, part.end()))
    }

    pub(super) fn templates(&self, template: &Template) -> Read {
        match template.has_lines() {
            true => self.paragraphs(|paragraph| self.record(template, paragraph)),
            false => self.list_of_lines(|line| self.record(template, line).map(Some)),
        }
    }

    /// The holes' values as a tuple, or the only one.
    fn record(&self, template: &Template, part: Part) -> Result<Value> {
        let text = Text::of_input(self.source, self.file, part.bytes());
        let mut values = template::take_apart(template, &text, Code::Input)?;
        Ok(if values.len() == 1 { values.remove(0) } else { Value::tuple(&values[..]) })
    }

    pub(super) fn slice(&self, part: Part) -> Value {
        Text::of_input(self.source, self.file, part.bytes()).into()
    }

    fn text_of(&self, alphabet: &str) -> Result<Value> {
        let given = self.rest.trim();
        let mut letters: Vec<u8> = alphabet.bytes().filter(u8::is_ascii_graphic).collect();
        letters.sort_unstable();
        letters.dedup();
        if consists_of(given.text.as_bytes(), &letters) {
            return Ok(self.slice(given));
        }
        if let Some(text) = respell_ascii(given.text.as_bytes(), alphabet) {
            return Ok(text.into());
        }
        let kept = given.chars().filter(|&(c, _)| !c.is_whitespace() && !is_emoji_style(c));
        let respell = |(letter, place)| {
            spelling(letter, alphabet).ok_or_else(|| self.not_in_alphabet(letter, place, alphabet))
        };
        kept.map(respell).collect::<Result<String>>().map(Value::from)
    }

    #[cold]
    pub(super) fn not_in_alphabet(
        &self,
        letter: char,
        place: Range<usize>,
        alphabet: &str,
    ) -> Diagnostic {
        let (name, found, start) = (self.name, describe(letter), place.start);
        let message = format!("expected one of `{alphabet}` in `{name}`, found {found}");
        self.suspect_title(self.error(message, place, "not allowed here"), start)
    }

    /// Adds a hint to an error at the byte `at`, if that is in a first line of words.
    pub(super) fn suspect_title(&self, error: Diagnostic, at: usize) -> Diagnostic {
        let first = self.rest.first_line();
        let is_title = at < first.end()
            && !self.rest.from(first.end()).is_blank()
            && first.text.as_bytes().windows(3).any(|w| w.iter().all(u8::is_ascii_alphabetic));
        if is_title { error.with_help("if this line is a title, delete it") } else { error }
    }
}

/// The first lines that are not empty, up to the next that is.
fn first_paragraph(text: Part) -> Option<Part> {
    let mut lines =
        text.lines().skip_while(|line| line.is_blank()).take_while(|line| !line.is_blank());
    let first = lines.next()?;
    Some(text.from(first.start).until(lines.last().unwrap_or(first).end()))
}

/// The unseen chars that ask for the one before to be drawn as an emoji, or as text.
pub(super) fn is_emoji_style(letter: char) -> bool {
    matches!(letter, '\u{fe0e}' | '\u{fe0f}')
}

/// How `alphabet` spells a letter, which may be in the other case.
fn spelling(letter: char, alphabet: &str) -> Option<char> {
    let is_same_letter = |other: &char| other.to_lowercase().eq(letter.to_lowercase());
    if alphabet.contains(letter) { Some(letter) } else { alphabet.chars().find(is_same_letter) }
}

/// Counts each of the distinct `letters` in turn, since that runs as vector code.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn consists_of(bytes: &[u8], letters: &[u8]) -> bool {
    let (blocks, tail) = bytes.as_chunks::<128>();
    for block in blocks {
        let mut counts = [0; 128];
        for &letter in letters {
            counts.iter_mut().zip(block).for_each(|(n, &byte)| *n += u8::from(byte == letter));
        }
        if counts.iter().fold(1, |all, count| all & count) == 0 {
            return false;
        }
    }
    tail.iter().all(|byte| letters.contains(byte))
}

/// Drops white space and mends letter case by table; `None` if anything else is needed.
fn respell_ascii(bytes: &[u8], alphabet: &str) -> Option<String> {
    const DROPPED: u8 = 0;
    const NOT_UTF8: u8 = 0xff;
    let table: [u8; 256] = std::array::from_fn(|byte| match char::from(byte as u8) {
        '\u{80}'.. => NOT_UTF8,
        letter if letter.is_whitespace() => DROPPED,
        letter => spelling(letter, alphabet).filter(char::is_ascii).map_or(NOT_UTF8, |c| c as u8),
    });
    let (mut kept, mut length) = (vec![0; bytes.len()], 0);
    for &byte in bytes {
        kept[length] = table[usize::from(byte)];
        length += usize::from(table[usize::from(byte)] != DROPPED);
    }
    kept.truncate(length);
    String::from_utf8(kept).ok()
}
