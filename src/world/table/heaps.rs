//! The least and the greatest of a table's keys, which make a set a priority queue.
//!
//! A scan is quickest for a few queries. After more, a binary heap is built. It hears of every key that
//! comes, but keeps one that goes until that reaches its top.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// So few keys are always scanned.
const FEW_KEYS: usize = 4;
/// Building a heap costs about as much as this many scans.
const SCANS_BEFORE_A_HEAP: u32 = 3;

#[derive(Debug)]
#[repr(transparent)] // Native code reads it as a word, which is 0 if there are none.
pub(super) struct Heaps<K>(OnceCell<Box<RefCell<Both<K>>>>);

#[derive(Debug)]
struct Both<K> {
    least: Heap<Reverse<K>>,
    greatest: Heap<K>,
}

#[derive(Debug)]
struct Heap<K> {
    /// Empty, or else has every key of the table.
    keys: BinaryHeap<K>,
    scans: u32,
}

impl<K: Ord + Clone> Heaps<K> {
    /// The least or the greatest of the table's `len` keys, which are listed only if needed.
    #[inline]
    pub fn end<I: Iterator<Item = K>>(
        &self,
        is_least: bool,
        len: usize,
        keys: impl FnOnce() -> I,
        is_there: impl Fn(&K) -> bool,
    ) -> Option<K> {
        if len <= FEW_KEYS && self.0.get().is_none() {
            return if is_least { keys().min() } else { keys().max() };
        }
        let new = || Box::new(RefCell::new(Both { least: Heap::new(), greatest: Heap::new() }));
        let mut both = self.0.get_or_init(new).borrow_mut();
        match is_least {
            true => both.least.top(|| keys().map(Reverse), |key| is_there(&key.0)).map(|it| it.0),
            false => both.greatest.top(keys, is_there),
        }
    }

    /// Due whenever a key is added. The table then has `len`.
    #[inline(always)]
    pub fn note_added(&mut self, key: impl FnOnce() -> K, len: usize) {
        if let Some(both) = self.0.get_mut() {
            both.get_mut().add(key(), len);
        }
    }

    /// Saves a look-up later, if the key is at the top.
    #[inline(always)]
    pub fn note_removed(&mut self, key: impl FnOnce() -> K) {
        if let Some(both) = self.0.get_mut() {
            both.get_mut().remove(key());
        }
    }

    #[cfg(test)]
    pub fn are_built(&self) -> bool {
        self.0.get().is_some_and(|both| !both.borrow().least.keys.is_empty())
    }
}

impl<K: Ord + Clone> Both<K> {
    #[inline(never)]
    fn add(&mut self, key: K, len: usize) {
        self.least.add(Reverse(key.clone()), len);
        self.greatest.add(key, len);
    }

    #[inline(never)]
    fn remove(&mut self, key: K) {
        if self.greatest.keys.peek() == Some(&key) {
            self.greatest.keys.pop();
        }
        if self.least.keys.peek() == Some(&Reverse(key)) {
            self.least.keys.pop();
        }
    }
}

impl<K: Ord + Clone> Heap<K> {
    fn new() -> Heap<K> {
        Heap { keys: BinaryHeap::new(), scans: 0 }
    }

    #[inline]
    fn top<I: Iterator<Item = K>>(
        &mut self,
        keys: impl FnOnce() -> I,
        is_there: impl Fn(&K) -> bool,
    ) -> Option<K> {
        if self.keys.is_empty() {
            if self.scans < SCANS_BEFORE_A_HEAP {
                self.scans += 1;
                return keys().max();
            }
            self.keys.extend(keys());
        }
        while !is_there(self.keys.peek()?) {
            self.keys.pop();
        }
        self.keys.peek().cloned()
    }

    #[inline]
    fn add(&mut self, key: K, len: usize) {
        if self.keys.len() > 2 * len + 32 {
            // Most of its keys are gone.
            *self = Heap::new();
        } else if !self.keys.is_empty() {
            self.keys.push(key);
        }
    }
}

impl<K> Default for Heaps<K> {
    fn default() -> Heaps<K> {
        Heaps(OnceCell::new())
    }
}

/// A clone starts with none: it is likely to be changed and never queried.
impl<K> Clone for Heaps<K> {
    fn clone(&self) -> Heaps<K> {
        Heaps::default()
    }
}
