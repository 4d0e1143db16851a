//! `int`, `[int]` and lists of tuples: words between separators.

use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use super::{Read, Reading};
use crate::formats::integers::{OPENING, parse, separates, unquoted};
use crate::formats::scan::{Part, bits, quote};
use crate::ir::{InputField, Type};
use crate::source::pace::{STEP, pace};
use crate::source::{Diagnostic, Result, limits, plural};
use crate::world::{List, Value, literal};

pub(super) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Reading<'_> {
    pub(super) fn int(&self) -> Read {
        let Some(word) = self.rest.words(separates).next() else {
            return Err(self.missing("an integer"));
        };
        let after = self.rest.from(word.end());
        let within_line = |letter| letter != '\n' && separates(letter);
        let mut next = after.text.trim_start_matches(within_line);
        if !next.is_empty() && !next.starts_with('\n') {
            // An opening bracket belongs to the part that follows.
            next = after.text.trim_start_matches(|c| within_line(c) && !OPENING.contains(&c));
        }
        Ok((self.int_in_range(word)?.into(), after.part(next).start))
    }

    pub(super) fn ints(&self) -> Read {
        let allowed = match self.range {
            None => Some(i64::MIN..=i64::MAX),
            Some(list @ List::Range(range)) if !list.is_empty() => {
                Some(range.start as i64..=(range.end - 1) as i64)
            }
            Some(_) => None,
        };
        // Room for as many as there could be: what is never written costs no memory.
        let most = (self.rest.text.len() / 2 + 1).min(limits::LIST_LENGTH.most + BLOCK);
        let mut ints = Vec::with_capacity(if self.is_last { most } else { 0 });
        let (mut rest, mut next_try) = (self.rest, self.rest.start + 1);
        loop {
            if let Some(allowed) = allowed.as_ref().filter(|_| rest.start >= next_try) {
                rest = rest.from(rest.start + plain_ints(rest.text.as_bytes(), allowed, &mut ints));
                next_try = rest.start + BLOCK;
            }
            limits::LIST_LENGTH.check(ints.len(), "this list")?;
            let Some(word) = next_in_paragraph(&mut rest) else { break };
            ints.push(self.int_in_range(word)?);
        }
        Ok((List::Ints(ints).into(), rest.start))
    }

    pub(super) fn tuples(&self, fields: &[InputField]) -> Read {
        self.list_of_lines(|line| match line.text.chars().all(separates) {
            true => Ok(None),
            false => self.tuple(line, fields).map(Some),
        })
    }

    fn tuple(&self, line: Part, fields: &[InputField]) -> Result<Value> {
        let miscounted = |place: Part, label| {
            let (wanted, found) = (plural(fields.len(), "field"), line.words(separates).count());
            let message = format!("expected {wanted} in a line of `{}`, found {found}", self.name);
            self.error(message, place.bytes(), label)
        };
        let (mut values, mut rest) = (Vec::with_capacity(fields.len()), line);
        for (index, field) in fields.iter().enumerate() {
            let next = rest.words(separates).next();
            let mut word = next.ok_or_else(|| miscounted(line, "too few fields"))?;
            self.check_cell_before(word)?;
            values.push(match field {
                InputField::Int => self.any_int(word)?.into(),
                InputField::Word => self.slice(word),
                InputField::Char if let Ok(letter) = unquoted(word.text).parse::<char>() => {
                    letter.into()
                }
                InputField::Char => {
                    let mut letters = word.text.chars();
                    let letter = letters.next().expect("a word is not empty");
                    // `R5` can only be a char and an int.
                    let joins_int = fields.get(index + 1) == Some(&InputField::Int)
                        && !letter.is_ascii_digit()
                        && parse(letters.as_str()).is_ok();
                    if !joins_int {
                        let message = format!("expected one char, found {}", quote(word.text));
                        return Err(self.error(message, word.bytes(), "more than one char"));
                    }
                    word = word.part(&word.text[..letter.len_utf8()]);
                    letter.into()
                }
            });
            rest = rest.from(word.end());
        }
        match rest.words(separates).next() {
            Some(extra) => Err(miscounted(extra, "one too many")),
            None => Ok(Value::tuple(values)),
        }
    }

    /// Refuses `1,,3` and `,2,3`, in which a spreadsheet left a cell empty. At the end of a line,
    /// such cells only pad a short row; and a list in brackets may start its lines with commas.
    #[inline]
    pub(super) fn check_cell_before(&self, word: Part) -> Result<()> {
        let bytes = self.source.text.as_bytes();
        let last_before = |end: usize| bytes[..end].iter().rposition(|&byte| byte != b' ');
        let Some(separator) =
            last_before(word.start).filter(|&at| matches!(bytes[at], b',' | b';'))
        else {
            return Ok(());
        };
        match last_before(separator).map(|at| bytes[at]) {
            Some(b'\n') if self.rest.text.trim_start().starts_with(OPENING) => Ok(()),
            None | Some(b',' | b';' | b'\n') => Err(self.empty_cell(separator)),
            Some(_) => Ok(()),
        }
    }

    /// `at` is a separator next to the cell.
    #[cold]
    pub(super) fn empty_cell(&self, at: usize) -> Diagnostic {
        let message = format!("a cell of `{}` is empty", self.name);
        let error = self.error(message, at..at + 1, "no number by this separator");
        let help = "write `0` for a blank, and one separator between two numbers";
        self.suspect_title(error.with_help(help), at)
    }

    pub(super) fn any_int(&self, word: Part) -> Result<i64> {
        parse(word.text).map_err(|why| self.not_an_int(word, why))
    }

    #[cold]
    fn not_an_int(&self, word: Part, why: IntErrorKind) -> Diagnostic {
        let (name, found) = (self.name, quote(word.text));
        if why == IntErrorKind::PosOverflow {
            let message = format!("{found} is too large for an integer");
            return self.error(message, word.bytes(), "more than 64 bits");
        }
        let message = format!("expected an integer for `{name}`, found {found}");
        let error = self.error(message, word.bytes(), "not an integer");
        match word.text.parse::<f64>() {
            Ok(number) if number.is_finite() => error.with_help("write a whole number, in digits"),
            _ => self.suspect_title(error, word.start),
        }
    }

    fn int_in_range(&self, word: Part) -> Result<i64> {
        self.check_cell_before(word)?;
        let int = self.any_int(word)?;
        let Some(range) = self.range.filter(|range| !range.contains(&int.into())) else {
            return Ok(int);
        };
        let shown = shown_range(range)?;
        let message = format!("{int} is out of range: `{}` must be in {shown}", self.name);
        Err(self.error(message, word.bytes(), &format!("not in {shown}")))
    }
}

pub(super) fn shown_range(range: &List) -> Result<String> {
    match range {
        List::Range(range) => Ok(range.to_string()),
        list => literal(&list.clone().into(), &Type::list(Type::Int)),
    }
}

/// Takes the next word, unless an empty line comes first.
fn next_in_paragraph<'a>(rest: &mut Part<'a>) -> Option<Part<'a>> {
    let mut is_line_empty = false;
    for (letter, place) in rest.chars() {
        if !separates(letter) {
            let word = rest.from(place.start);
            // Digits need no decoding.
            let plain =
                word.text.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'-').count();
            let end =
                word.text[plain..].find(separates).map_or(word.text.len(), |more| plain + more);
            let word = word.part(&word.text[..end]);
            pace(STEP);
            *rest = rest.from(word.end());
            return Some(word);
        }
        if letter == '\n' && is_line_empty {
            *rest = rest.from(place.start);
            return None;
        }
        is_line_empty = letter == '\n' || is_line_empty && letter.is_whitespace();
    }
    *rest = rest.from(rest.end());
    None
}

const BLOCK: usize = 64;

/// Reads short unsigned ints a block at a time, with no branch on a number's length. It stops at
/// the end of a number, before any block that holds something else, an empty cell or maybe an empty
/// line, and gives the bytes read.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn plain_ints(bytes: &[u8], allowed: &RangeInclusive<i64>, ints: &mut Vec<i64>) -> usize {
    let mut done = 0;
    while let Some(window) = bytes[done..].first_chunk::<{ BLOCK + 8 }>()
        && let Some(block) = window.first_chunk()
        && ints.len() <= limits::LIST_LENGTH.most
    {
        let digits = bits(block, |byte| byte.is_ascii_digit());
        let line_ends = bits(block, |byte| byte == b'\n');
        let spaces = bits(block, |byte| (byte == b' ') | (byte == b'\t'));
        let commas = bits(block, |byte| (byte == b',') | (byte == b';'));
        // The carry runs from each comma through the spaces after it.
        let after_commas = spaces.wrapping_add(commas << 1);
        let five_in_a_row = (1..5).fold(digits, |run, shift| run & digits >> shift);
        let is_plain = digits | line_ends | spaces | commas == u64::MAX
            && after_commas & commas == 0
            && line_ends << 1 & !digits == 0
            && five_in_a_row & five_in_a_row >> 4 == 0;
        let (mut starts, mut ends) = (digits & !(digits << 1), !digits & digits << 1);
        if !is_plain || ends == 0 {
            break;
        }
        let (before, length) = (ints.len(), ends.ilog2() as usize);
        ints.extend((0..ends.count_ones()).map(|_| {
            let (start, end) = (starts.trailing_zeros() as usize % BLOCK, ends.trailing_zeros());
            (starts, ends) = (starts & (starts - 1), ends & (ends - 1));
            let eight = window[start..].first_chunk().copied().unwrap_or_default();
            eight_digits(u64::from_le_bytes(eight) << (64 - 8 * (end - start as u32)))
        }));
        let is_outside = |int| (int < *allowed.start()) | (int > *allowed.end());
        if ints[before..].iter().fold(false, |outside, &int| outside | is_outside(int)) {
            ints.truncate(before);
            break;
        }
        done += length;
    }
    done
}

/// The number that eight digits spell, the first in the lowest byte. A zero byte counts as `0`.
#[inline(always)]
fn eight_digits(digits: u64) -> i64 {
    let pairs = (digits & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    ((fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}
