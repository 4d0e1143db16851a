//! What every reader needs: lines with their places, and a piece of the input to quote.

use std::ops::Range;

use crate::source::pace::{STEP, pace};

/// A line without its line end, or any other part of a text, and the byte at which it starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Part<'a> {
    pub fn whole(text: &'a str) -> Self {
        Part { start: 0, text }
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn bytes(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The place of `inner`, which is a slice of this part's text.
    #[inline]
    pub fn part(self, inner: &'a str) -> Self {
        let offset = inner.as_ptr().addr() - self.text.as_ptr().addr();
        Part { start: self.start + offset, text: inner }
    }

    /// What is left from the byte `start` of the whole text on.
    #[inline]
    pub fn from(self, start: usize) -> Self {
        self.part(&self.text[(start - self.start).min(self.text.len())..])
    }

    /// What comes before the byte `end` of the whole text.
    pub fn until(self, end: usize) -> Self {
        self.part(&self.text[..end - self.start])
    }

    pub fn trim(self) -> Self {
        self.part(self.text.trim())
    }

    pub fn trim_end(self) -> Self {
        self.part(self.text.trim_end())
    }

    pub fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }

    #[inline]
    pub fn first_line(self) -> Self {
        let end = memchr::memchr(b'\n', self.text.as_bytes());
        self.part(&self.text[..end.unwrap_or(self.text.len())])
    }

    /// The line that holds the byte `at` of the whole text.
    pub fn line_at(self, at: usize) -> Self {
        self.lines_from(at).first_line()
    }

    /// All from the start of the line that holds the byte `at`.
    pub fn lines_from(self, at: usize) -> Self {
        let before = memchr::memrchr(b'\n', &self.text.as_bytes()[..at - self.start]);
        self.from(self.start + before.map_or(0, |end| end + 1))
    }

    /// What follows `prefix`, which may be in either letter case.
    pub fn after(self, prefix: &str) -> Option<Self> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then(|| self.part(rest))
    }

    pub fn lines(self) -> Lines<'a> {
        Lines(self)
    }

    /// The runs of chars between separators.
    pub fn words(self, separates: fn(char) -> bool) -> impl Iterator<Item = Part<'a>> + Clone {
        self.text
            .split(separates)
            .filter(|word| !word.is_empty())
            .inspect(|_| pace(STEP))
            .map(move |word| self.part(word))
    }

    /// Each char, with its place.
    pub fn chars(self) -> impl DoubleEndedIterator<Item = (char, Range<usize>)> + Clone {
        let place = move |at: usize, c: char| self.start + at..self.start + at + c.len_utf8();
        self.text.char_indices().map(move |(at, c)| (c, place(at, c)))
    }
}

/// The lines that are left. On short lines, `str::lines` takes several times as long.
#[derive(Clone)]
pub(super) struct Lines<'a>(Part<'a>);

impl<'a> Iterator for Lines<'a> {
    type Item = Part<'a>;

    #[inline]
    fn next(&mut self) -> Option<Part<'a>> {
        let line = (!self.0.text.is_empty()).then(|| self.0.first_line())?;
        pace(STEP + line.text.len());
        self.0 = self.0.from(line.end() + 1);
        Some(line)
    }
}

impl DoubleEndedIterator for Lines<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let line = self.0.line_at(self.0.start + self.0.text.len().checked_sub(1)?);
        self.0 = self.0.until(line.start);
        Some(line)
    }
}

/// The run of such chars that all the lines start with. Lines of nothing else do not count.
pub(super) fn margin<'a>(lines: impl Iterator<Item = Part<'a>>, letters: &[char]) -> &'a str {
    let own =
        lines.filter_map(|line| Some(&line.text[..line.text.find(|c| !letters.contains(&c))?]));
    let shared =
        |a: &'a str, b: &'a str| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()];
    own.reduce(shared).unwrap_or_default()
}

/// The start of a text, in backticks, for a message.
pub(super) fn quote(text: &str) -> String {
    const MOST: usize = 30;
    match text.char_indices().nth(MOST) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// A char for a message; by name or number where it could not be seen.
pub(super) fn describe(letter: char) -> String {
    match letter {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        _ if letter.is_whitespace() || !takes_room(letter) || letter.is_control() => {
            format!("the char U+{:04X}", letter as u32)
        }
        _ => format!("`{letter}`"),
    }
}

/// False for accents, joiners and other chars that only change the one before.
pub(super) fn takes_room(letter: char) -> bool {
    unicode_width::UnicodeWidthChar::width(letter) != Some(0)
}

/// Bit `n` tells whether `test` holds for byte `n`. The compiler makes vector code of this.
#[inline(always)]
pub(super) fn bits(block: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
    // The product moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 64];
    flags.iter_mut().zip(block).for_each(|(flag, &byte)| *flag = u8::from(test(byte)));
    let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    eights.rev().fold(0, |bits, eight| bits << 8 | eight.wrapping_mul(GATHER) >> 56)
}
