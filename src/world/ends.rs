//! The least and the greatest of keys that come and go, such as a set's items. Looking through them
//! all is quickest once, but not after every change, so whoever keeps asking gets a sorted index.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

/// Making the index costs about as much as so many looks.
const LOOKS_BEFORE_AN_INDEX: usize = 16;

#[derive(Debug)]
pub(super) struct Ends<K> {
    /// How often each key is there.
    index: OnceCell<BTreeMap<K, usize>>,
    /// With no index, the looks so far. With one, the changes that it is still kept for.
    count: Cell<usize>,
}

impl<K: Ord + Clone> Ends<K> {
    pub fn of<I: Iterator<Item = K>>(
        &self,
        len: usize,
        keys: impl Fn() -> I,
        is_least: bool,
    ) -> Option<K> {
        if self.index.get().is_none()
            && self.count.replace(self.count.get() + 1) < LOOKS_BEFORE_AN_INDEX
        {
            return if is_least { keys().min() } else { keys().max() };
        }
        self.count.set(len + 1);
        let mut sorted = self
            .index
            .get_or_init(|| {
                let mut index = BTreeMap::new();
                keys().for_each(|key| *index.entry(key).or_default() += 1);
                index
            })
            .keys();
        if is_least { sorted.next() } else { sorted.next_back() }.cloned()
    }

    /// Due whenever a key has come or gone.
    #[inline]
    pub fn note(&mut self, key: impl FnOnce() -> K, has_come: bool) {
        if self.index.get().is_some() {
            self.update(key(), has_come);
        }
    }

    #[inline(never)]
    fn update(&mut self, key: K, has_come: bool) {
        let Some(index) = self.index.get_mut() else { return };
        match index.entry(key.clone()).or_default() {
            count if has_come => *count += 1,
            1 => _ = index.remove(&key),
            count => *count -= 1,
        }
        *self.count.get_mut() -= 1;
        if self.count.get() == 0 {
            *self = Ends::default();
        }
    }
}

impl<K> Default for Ends<K> {
    fn default() -> Ends<K> {
        Ends { index: OnceCell::new(), count: Cell::new(0) }
    }
}

/// A copy is likely to be changed and never asked.
impl<K> Clone for Ends<K> {
    fn clone(&self) -> Ends<K> {
        Ends::default()
    }
}
