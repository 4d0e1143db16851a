//! The cells written lately, so that a cache derived from the board can be updated instead of
//! rebuilt. Unlike the journal, the log also lists what a rollback writes.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Point;

/// Numbers the logs, so that a cursor into one is never taken for a cursor into another.
static LOGS_MADE: AtomicU64 = AtomicU64::new(0);

/// How far a reader has got. The default is older than any log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LogCursor {
    log: u64,
    writes: u64,
}

#[derive(Clone, Debug)]
pub(super) struct ChangeLog {
    number: u64,
    /// The cursor of `cells[0]`.
    first: u64,
    cells: Vec<Point>,
    capacity: usize,
}

impl ChangeLog {
    pub fn new() -> ChangeLog {
        let number = LOGS_MADE.fetch_add(1, Ordering::Relaxed);
        ChangeLog { number, first: 1, cells: vec![], capacity: 0 }
    }

    /// Invalidates every cursor, for a board of so many `cells`. A reader that is `cells / 4`
    /// writes behind might as well start afresh, so the log need not reach further back.
    pub fn restart(&mut self, cells: usize) {
        self.first += self.cells.len() as u64 + 1;
        self.cells.clear();
        self.capacity = (cells / 2).clamp(1 << 8, 1 << 22);
    }

    #[inline]
    pub fn record(&mut self, p: Point) {
        if self.cells.len() >= self.capacity {
            self.forget_older_half();
        }
        self.cells.push(p);
    }

    #[cold]
    fn forget_older_half(&mut self) {
        let half = self.cells.len() / 2;
        self.cells.drain(..half);
        self.first += half as u64;
    }

    #[inline]
    pub fn cursor(&self) -> LogCursor {
        LogCursor { log: self.number, writes: self.first + self.cells.len() as u64 }
    }

    /// `None` if the log no longer reaches back so far.
    #[inline]
    pub fn since(&self, cursor: LogCursor) -> Option<&[Point]> {
        let index = cursor.writes.checked_sub(self.first).filter(|_| cursor.log == self.number)?;
        self.cells.get(index as usize..)
    }
}
