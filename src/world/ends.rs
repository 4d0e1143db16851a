//! The least and the greatest of a changing collection of keys, such as a set's items. A linear
//! scan is quickest for a few queries; after more, a sorted index is built and kept up to date.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

/// Building the index costs about as much as this many scans.
const SCANS_BEFORE_AN_INDEX: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Ends<K> {
    /// How often each key is there.
    index: OnceCell<BTreeMap<K, usize>>,
    /// With no index, the scans so far. With one, the changes left before it is dropped as unused.
    count: Cell<usize>,
}

impl<K: Ord + Clone + Default> Ends<K> {
    /// The least or the greatest of the collection's `len` keys, which are read only if needed.
    pub fn of(&self, len: usize, keys: impl Iterator<Item = K>, is_least: bool) -> Option<K> {
        if self.index.get().is_none()
            && self.count.replace(self.count.get() + 1) < SCANS_BEFORE_AN_INDEX
        {
            return if is_least { keys.min() } else { keys.max() };
        }
        self.count.set(len + 1);
        let index = self.index.get_or_init(|| {
            let mut index = BTreeMap::new();
            keys.for_each(|key| *index.entry(key).or_default() += 1);
            index
        });
        if is_least { index.keys().next() } else { index.keys().next_back() }.cloned()
    }

    /// Must be called whenever a key is added or removed.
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

/// A clone starts with no index: it is likely to be changed and never queried.
impl<K: Default> Clone for Ends<K> {
    fn clone(&self) -> Ends<K> {
        Ends::default()
    }
}
