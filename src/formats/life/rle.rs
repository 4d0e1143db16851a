//! The runs of an RLE file.

use super::FORMATS;
use super::bands;
use super::canvas::Canvas;
use super::dense::{self, BLOCK};
use super::header::Header;
use crate::formats::document::Document;
use crate::source::Result;

/// The states that one capital letter can name. A small letter before it counts such sets.
pub(super) const CAPITALS: usize = 24;

const RUNS: &str = "in RLE, `b` is dead, `o` is alive, `$` ends a row, `!` ends the pattern \
                    and `#` starts a line of comment";

/// A reader of runs, and what it has painted.
pub(super) struct Runs<'a> {
    pub file: Document<'a>,
    /// The file's text, or a respelling of it as RLE with each run at the same place.
    pub bytes: &'a [u8],
    /// The next byte to read, which is never inside a run.
    pub at: usize,
    pub canvas: Canvas,
    /// The column in which each row starts.
    pub left: i64,
    /// The next cell. It stops at the largest int, which no canvas holds.
    pub pen: (i64, i64),
}

pub(super) fn read(file: Document, header: Header, threads: Option<usize>) -> Result<Canvas> {
    let rule = header.rule(file)?;
    let mut runs = Runs::new(file, header.end, header.corner(file, &rule)?, Canvas::new(rule));
    bands::paint(&mut runs, threads);
    Ok(runs.paint()?.canvas)
}

impl<'a> Runs<'a> {
    /// At the byte `at`, where the row at `pen` starts.
    pub fn new(file: Document<'a>, at: usize, pen: (i64, i64), canvas: Canvas) -> Self {
        Runs { file, bytes: file.whole().text.as_bytes(), at, canvas, left: pen.0, pen }
    }

    /// Paints all the runs that are left.
    pub fn paint(mut self) -> Result<Self> {
        while self.at < self.bytes.len() {
            self.at = dense::paint(self.bytes, self.at, &mut self.pen, &mut self.canvas)?;
            let next_try = self.at + BLOCK;
            while self.at < next_try.min(self.bytes.len()) {
                self.read_one()?;
            }
        }
        Ok(self)
    }

    /// The next byte that is not white space. Some writers break their lines even inside a run.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        while self.bytes.get(self.at)?.is_ascii_whitespace() {
            self.at += 1;
        }
        Some(self.bytes[self.at])
    }

    #[inline]
    fn read_one(&mut self) -> Result<()> {
        let Some(first) = self.peek() else { return Ok(()) };
        let start = self.at;
        let count = if first.is_ascii_digit() { self.count()? } else { 1 };
        let tag = self.bytes[self.at];
        self.at += 1;
        let state = match tag {
            b'b' | b'.' => 0,
            b'o' => 1,
            b'A'..=b'X' => usize::from(tag - b'A') + 1,
            b'p'..=b'z' => self.high_state(tag),
            _ => return self.read_mark(tag, count),
        };
        if state != 0 {
            let painted = self.canvas.run(self.pen, count, state);
            painted.map_err(|error| self.file.blame(error, start..self.at, "this run"))?;
        }
        self.pen.0 = self.pen.0.saturating_add(count);
        Ok(())
    }

    /// Stops at what is counted.
    #[inline]
    fn count(&mut self) -> Result<i64> {
        let (start, mut end, mut count) = (self.at, self.at, 0i64);
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            if self.at > end && self.bytes[end] != b'\n' {
                let message = "expected a run of cells, found two numbers";
                let both = start..self.at + 1;
                return Err(self.file.error(message, both, "not RLE").with_help(FORMATS));
            }
            count = count.saturating_mul(10).saturating_add((digit - b'0').into());
            self.at += 1;
            end = self.at;
        }
        let message = match self.peek() {
            None => "the pattern ends in the middle of a run",
            Some(_) if count == 0 => "a run cannot have a length of 0",
            Some(_) => return Ok(count),
        };
        Err(self.file.error(message, start..end, "this count").with_help(FORMATS))
    }

    /// Without a capital after it, old files use such a letter to mark some of the live cells.
    fn high_state(&mut self, prefix: u8) -> usize {
        let Some(capital @ b'A'..=b'X') = self.peek() else { return 1 };
        self.at += 1;
        usize::from(prefix - b'o') * CAPITALS + usize::from(capital - b'A') + 1
    }

    fn read_mark(&mut self, mark: u8, count: i64) -> Result<()> {
        match mark {
            b'$' => self.pen = (self.left, self.pen.1.saturating_add(count)),
            b'!' => self.at = self.bytes.len(),
            b'#' if self.file.whole().line_at(self.at).trim().start == self.at - 1 => {
                self.at = self.file.whole().from(self.at).first_line().end();
            }
            _ => {
                let error = self.file.expected_at("a run of cells", self.at - 1, "not RLE");
                return Err(error.with_help(RUNS));
            }
        }
        Ok(())
    }
}
