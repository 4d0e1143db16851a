//! Sets and maps: hash tables, sorted only where their order can be seen.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;

use foldhash::fast::FixedState;
use hashbrown::hash_map::EntryRef;
use hashbrown::hash_set::Entry;
use hashbrown::{Equivalent, HashMap, HashSet};

use super::ends::Ends;
use super::{List, Point, Value, sort_by_key};
use crate::source::pace::{STEP, pace};

#[derive(Clone, Debug, Default)]
pub(crate) struct Set(HashSet<Value>, Ends<Value>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Map(HashMap<Value, Value>, Ends<Value>);

/// A scalar or a point, which can be looked up without making a `Value`, since both hash alike.
pub(crate) trait PlainKey: Copy + Hash + Equivalent<Value> + Into<Value> {}

impl PlainKey for i64 {}
impl PlainKey for Point {}

impl Equivalent<Value> for i64 {
    #[inline]
    fn equivalent(&self, value: &Value) -> bool {
        matches!(value, Value::Int(int) if int == self)
    }
}

impl Equivalent<Value> for Point {
    #[inline]
    fn equivalent(&self, value: &Value) -> bool {
        matches!(value, Value::Point(point) if point == self)
    }
}

impl Set {
    pub fn with_capacity(items: usize) -> Set {
        Set(HashSet::with_capacity(items), Ends::default())
    }

    /// Gives whether the item is new.
    #[inline]
    pub fn add(&mut self, item: impl PlainKey) -> bool {
        let before = self.len();
        self.0.get_or_insert_with(&item, |&item| item.into());
        if self.len() > before {
            self.1.note(|| item.into(), true);
        }
        self.len() > before
    }

    pub fn insert(&mut self, item: Value) -> bool {
        let Entry::Vacant(entry) = self.0.entry(item) else { return false };
        self.1.note(|| entry.get().clone(), true);
        entry.insert();
        true
    }

    pub fn remove(&mut self, item: &Value) -> bool {
        self.0.take(item).map(|item| self.1.note(|| item, false)).is_some()
    }

    /// The least item or the greatest.
    pub fn end(&self, is_least: bool) -> Option<Value> {
        self.1.of(self.len(), self.iter().cloned(), is_least)
    }

    pub fn sorted(&self) -> List {
        sorted(self.iter())
    }
}

impl Map {
    #[inline]
    pub fn store(&mut self, key: impl PlainKey, item: Value) {
        match self.0.entry_ref(&key) {
            EntryRef::Occupied(entry) => entry.into_mut().replace_by(item),
            EntryRef::Vacant(entry) => {
                entry.insert_with_key(key.into(), item);
                self.1.note(|| key.into(), true);
            }
        }
    }

    /// Gives the value that the key had.
    pub fn insert(&mut self, key: Value, item: Value) -> Option<Value> {
        self.0.insert(key.clone(), item).or_else(|| {
            self.1.note(|| key, true);
            None
        })
    }

    pub fn remove(&mut self, key: &Value) -> Option<Value> {
        self.0.remove(key).inspect(|_| self.1.note(|| key.clone(), false))
    }

    pub fn get_mut(&mut self, key: &Value) -> Option<&mut Value> {
        self.0.get_mut(key)
    }

    /// The least key or the greatest.
    pub fn end(&self, is_least: bool) -> Option<Value> {
        self.1.of(self.len(), self.keys().cloned(), is_least)
    }

    pub fn sorted_keys(&self) -> List {
        sorted(self.keys())
    }

    pub fn sorted(&self) -> Vec<(&Value, &Value)> {
        let mut entries: Vec<_> = self.iter().collect();
        sort_by_key(&mut entries, |&(key, _)| key);
        entries
    }
}

fn sorted<'a>(values: impl Iterator<Item = &'a Value>) -> List {
    let mut list: List = values.cloned().collect();
    list.sort();
    list
}

macro_rules! tables {
    ($($name:ident($table:ty) of $item:ty;)*) => {$(
        impl Deref for $name {
            type Target = $table;

            fn deref(&self) -> &$table {
                &self.0
            }
        }

        impl FromIterator<$item> for $name {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> $name {
                let items = items.into_iter();
                pace(items.size_hint().0 * 2 * size_of::<$item>());
                $name(items.inspect(|_| pace(STEP)).collect(), Ends::default())
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &$name) -> bool {
                pace(STEP * self.len());
                self.0 == other.0
            }
        }

        impl Eq for $name {}

        impl Ord for $name {
            fn cmp(&self, other: &$name) -> Ordering {
                self.sorted().cmp(&other.sorted())
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &$name) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                // A sum does not depend on the table's order.
                pace(STEP * self.len());
                let hashes = self.iter().map(|item| FixedState::default().hash_one(item));
                state.write_u64(hashes.fold(0, u64::wrapping_add));
            }
        }
    )*};
}

tables! {
    Set(HashSet<Value>) of Value;
    Map(HashMap<Value, Value>) of (Value, Value);
}
