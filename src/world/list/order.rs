//! Sorting lists, and their equality, order and hashing, none of which depends on how they are stored.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::{Items, List};
use crate::source::limits;
use crate::source::pace::{STEP, pace};

impl List {
    /// A comparison mostly ends early, so it counts for little.
    #[inline]
    fn pace_a_pass(&self) {
        pace(STEP + self.len().min(1 << 20));
    }

    /// The caller must check the length of a box.
    pub fn sort(&mut self) {
        match self {
            List::Ints(ints) => sort_by_key(ints, |&int| int),
            List::Points(points) => sort_by_key(points, |&point| point),
            List::Values(values) => values.sort_unstable_by(|a, b| {
                pace(STEP);
                a.cmp(b)
            }),
            List::Range(_) => {}
            List::Box(_) | List::Rest(_) => {
                *self = self.iter().collect();
                self.sort();
            }
        }
    }
}

/// As `sort_unstable_by_key`, but a long sort can be stopped.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    pace(size_of_val(items));
    match items.len() {
        ..0x10_0000 => items.sort_unstable_by_key(key),
        _ => items.sort_unstable_by_key(|item| {
            pace(1);
            key(item)
        }),
    }
}

impl Ord for List {
    fn cmp(&self, other: &List) -> Ordering {
        self.pace_a_pass();
        match (self.items(), other.items()) {
            (Items::Ints(a), Items::Ints(b)) => a.cmp(b),
            (Items::Points(a), Items::Points(b)) => a.cmp(b),
            (Items::Values(a), Items::Values(b)) => a.cmp(b),
            // A range may be too long to walk.
            (Items::Lazy(List::Range(a)), Items::Lazy(List::Range(b)))
                if !self.is_empty() && !other.is_empty() =>
            {
                (a.start, a.end).cmp(&(b.start, b.end))
            }
            (Items::Lazy(List::Box(a)), Items::Lazy(List::Box(b))) => a.compare(b),
            _ => self.iter().cmp(other.iter()),
        }
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &List) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.pace_a_pass();
        match (self.items(), other.items()) {
            (Items::Ints(a), Items::Ints(b)) => a == b,
            (Items::Values(a), Items::Values(b)) => a == b,
            _ => self.len() == other.len() && self.cmp(other).is_eq(),
        }
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pace_a_pass();
        self.len().hash(state);
        // Only a range or a box can be longer, and few share a length and a start.
        let hashed = if self.len() > limits::LIST_LENGTH.most { 1 } else { self.len() };
        match self.items() {
            Items::Ints(ints) => ints.iter().for_each(|int| int.hash(state)),
            Items::Points(points) => points.iter().for_each(|point| point.hash(state)),
            Items::Values(values) => values.iter().for_each(|value| value.hash(state)),
            Items::Lazy(_) => self.iter().take(hashed).for_each(|item| item.hash(state)),
        }
    }
}
