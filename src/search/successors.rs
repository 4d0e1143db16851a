//! The states that moves lead to, end to end in one buffer.

use std::iter::zip;

#[derive(Debug, Default)]
pub(crate) struct Successors {
    words: Vec<u64>,
    entries: Vec<Successor>,
}

#[derive(Clone, Copy, Debug)]
struct Successor {
    start: usize,
    end: usize,
    cost: i64,
}

impl Successors {
    /// Adds a copy of `state`, and gives it to be changed.
    #[inline]
    pub fn push(&mut self, state: &[u64], cost: i64) -> &mut [u64] {
        let start = self.words.len();
        match *state {
            [word] => self.words.push(word),
            [first, second] => self.words.extend([first, second]),
            _ => self.words.extend_from_slice(state),
        }
        self.entries.push(Successor { start, end: self.words.len(), cost });
        &mut self.words[start..]
    }

    /// Adds the state whose words are those of `state` plus `changes`, and gives it.
    #[inline(always)]
    pub fn push_sum(&mut self, state: &[u64], changes: &[u64], cost: i64) -> &[u64] {
        let start = self.words.len();
        match state {
            [word] => self.words.push(word.wrapping_add(changes[0])),
            _ => self.words.extend(zip(state, changes).map(|(word, by)| word.wrapping_add(*by))),
        }
        self.entries.push(Successor { start, end: self.words.len(), cost });
        &self.words[start..]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// A state and the cost of the move to it.
    #[inline]
    pub fn get(&self, index: usize) -> (&[u64], i64) {
        let Successor { start, end, cost } = self.entries[index];
        (&self.words[start..end], cost)
    }

    /// Those of all states, end to end.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn costs_from(&self, first: usize) -> impl Iterator<Item = i64> {
        self.entries[first..].iter().map(|entry| entry.cost)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&[u64], i64)> {
        self.entries.iter().map(|entry| (&self.words[entry.start..entry.end], entry.cost))
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if let Some(first_dropped) = self.entries.get(len) {
            self.words.truncate(first_dropped.start);
            self.entries.truncate(len);
        }
    }
}
