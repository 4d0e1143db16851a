//! A range of ints, which is a list that is never stored.

use std::fmt;

/// From `start` up to, not including, `end`; wide enough to end after the largest int.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IntRange {
    pub start: i128,
    pub end: i128,
    /// Written with `..=`, which matters only to messages.
    pub inclusive: bool,
}

impl IntRange {
    pub fn new(start: i64, end: i64, inclusive: bool) -> IntRange {
        IntRange { start: start.into(), end: end as i128 + inclusive as i128, inclusive }
    }

    pub fn contains(&self, int: i64) -> bool {
        (self.start..self.end).contains(&int.into())
    }
}

impl fmt::Display for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.inclusive {
            true => write!(f, "{}..={}", self.start, self.end - 1),
            false => write!(f, "{}..{}", self.start, self.end),
        }
    }
}
