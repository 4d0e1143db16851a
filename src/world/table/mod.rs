//! Sets and maps. They are sorted only where their order can be seen.
//!
//! Keys that are scalars, points or packed tuples are stored as two words each. The first key of any
//! other sort moves all to a hash table of values.

mod combining;
mod dense;
mod flat;
mod heaps;
#[cfg(feature = "jit")]
mod layout;
mod span;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use rayon::iter::Either;

use self::flat::{Flat, rank};
use self::heaps::Heaps;
#[cfg(feature = "jit")]
pub(crate) use self::layout::TableLayout;
use super::{List, Nesting, Point, Value, sort_by_key};
use crate::source::pace::{STEP, pace};

pub(crate) type Set = Table<()>;
pub(crate) type Map = Table<Value>;

#[derive(Clone, Debug)]
#[repr(transparent)]
pub(crate) struct Table<V>(Keys<V>);

#[derive(Clone, Debug)]
#[repr(u8)]
enum Keys<V> {
    Flat(Flat<V>),
    Boxed(HashMap<Value, V>, Heaps<Value>),
}

impl<V> Default for Table<V> {
    fn default() -> Table<V> {
        Table(Keys::Flat(Flat::default()))
    }
}

impl<V: Clone + Default> Table<V> {
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Keys::Flat(flat) => flat.len(),
            Keys::Boxed(boxed, _) => boxed.len(),
        }
    }

    /// An array is always sorted.
    pub fn is_array(&self) -> bool {
        matches!(&self.0, Keys::Flat(flat) if flat.is_sorted())
    }

    #[inline]
    pub fn contains(&self, key: &Value) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub fn get(&self, key: &Value) -> Option<&V> {
        match &self.0 {
            Keys::Flat(flat) => flat.get(key.flat()?.1),
            Keys::Boxed(boxed, _) => boxed.get(key),
        }
    }

    /// As `get`, for a key as [`Value::flat`] gives it. So are the other `…_flat`.
    #[inline(always)]
    pub fn get_flat(&self, (nesting, words): (Nesting, Point)) -> Option<&V> {
        match &self.0 {
            Keys::Flat(flat) => flat.get(words),
            Keys::Boxed(..) => seldom(|| self.get(&nesting.value(words))),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, key: &Value) -> Option<&mut V> {
        match &mut self.0 {
            Keys::Flat(flat) => flat.get_mut(key.flat()?.1),
            Keys::Boxed(boxed, _) => boxed.get_mut(key),
        }
    }

    #[inline(always)]
    pub fn get_flat_mut(&mut self, (nesting, words): (Nesting, Point)) -> Option<&mut V> {
        match &mut self.0 {
            Keys::Flat(flat) => flat.get_mut(words),
            Keys::Boxed(boxed, _) => seldom(|| boxed.get_mut(&nesting.value(words))),
        }
    }

    /// Gives the item that the key had.
    pub fn put(&mut self, key: Value, item: V) -> Option<V> {
        let (boxed, heaps) = match &mut self.0 {
            Keys::Boxed(boxed, heaps) => (boxed, heaps),
            Keys::Flat(..) if let Some(key) = key.flat() => return self.put_flat(key, item),
            Keys::Flat(..) => {
                let boxed = self.iter().map(|(key, item)| (key, item.clone())).collect();
                self.0 = Keys::Boxed(boxed, Heaps::default());
                return self.put(key, item);
            }
        };
        let len = boxed.len();
        match boxed.entry(key) {
            Entry::Occupied(mut entry) => Some(entry.insert(item)),
            Entry::Vacant(entry) => {
                heaps.note_added(|| entry.key().clone(), len + 1);
                entry.insert(item);
                None
            }
        }
    }

    #[inline(always)]
    pub fn put_flat(&mut self, (nesting, words): (Nesting, Point), item: V) -> Option<V> {
        let Keys::Flat(flat) = &mut self.0 else {
            return seldom(|| self.put(nesting.value(words), item));
        };
        flat.nesting = nesting;
        flat.put(words, item)
    }

    /// Takes a key out, and gives its item.
    pub fn take(&mut self, key: &Value) -> Option<V> {
        match &mut self.0 {
            Keys::Flat(flat) => flat.take(key.flat()?.1),
            Keys::Boxed(boxed, heaps) => {
                boxed.remove(key).inspect(|_| heaps.note_removed(|| key.clone()))
            }
        }
    }

    #[inline(always)]
    pub fn take_flat(&mut self, (nesting, words): (Nesting, Point)) -> Option<V> {
        match &mut self.0 {
            Keys::Flat(flat) => flat.take(words),
            Keys::Boxed(..) => seldom(|| self.take(&nesting.value(words))),
        }
    }

    /// The least key or the greatest.
    pub fn end(&self, is_least: bool) -> Option<Value> {
        match &self.0 {
            Keys::Flat(flat) => Some(flat.nesting.value(flat.end(is_least)?)),
            Keys::Boxed(boxed, heaps) => {
                let is_there = |key: &Value| boxed.contains_key(key);
                heaps.end(is_least, boxed.len(), || boxed.keys().cloned(), is_there)
            }
        }
    }

    /// In no order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Value, &V)> {
        match &self.0 {
            Keys::Flat(flat) => {
                Either::Left(flat.iter().map(|(words, item)| (flat.nesting.value(words), item)))
            }
            Keys::Boxed(boxed, _) => Either::Right(boxed.iter().map(|(key, it)| (key.clone(), it))),
        }
    }

    /// In no order.
    pub fn keys(&self) -> impl Iterator<Item = Value> {
        self.iter().map(|(key, _)| key)
    }

    /// Least key first.
    pub fn sorted(&self) -> Vec<(Value, &V)> {
        pace(STEP * self.len());
        let mut entries = Vec::with_capacity(self.len());
        self.iter().for_each(|entry| entries.push(entry));
        match &self.0 {
            Keys::Flat(flat) if flat.is_sorted() => {}
            Keys::Flat(..) => sort_by_key(&mut entries, |it| it.0.flat().map(|key| rank(key.1))),
            Keys::Boxed(..) => entries.sort_unstable_by(|a, b| {
                pace(STEP);
                a.0.cmp(&b.0)
            }),
        }
        entries
    }

    /// The keys, least first if they are to be `sorted`.
    pub fn listed(&self, sorted: bool) -> List {
        let Keys::Flat(flat) = &self.0 else {
            let mut list: List = self.keys().collect();
            sorted.then(|| list.sort());
            return list;
        };
        pace(STEP * flat.len());
        if flat.nesting == Nesting::INT {
            let mut ints = List::Ints(flat.iter().map(|(words, _)| words.x).collect());
            (sorted && !flat.is_sorted()).then(|| ints.sort());
            return ints;
        }
        let mut keys: Vec<_> = flat.iter().map(|(words, _)| words).collect();
        if sorted && !flat.is_sorted() {
            sort_by_key(&mut keys, |&words| rank(words));
        }
        match flat.nesting {
            Nesting::POINT => List::Points(keys),
            nesting => {
                List::Values(keys.iter().map(|&words| Value::Packed(nesting, words)).collect())
            }
        }
    }
}

/// Keeps `work` out of its caller's code.
#[inline(never)]
fn seldom<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Set {
    /// The different items of a list that is short enough to be stored.
    pub fn of(list: &List) -> Set {
        let nothing = std::iter::repeat(());
        Table(Keys::Flat(match list {
            List::Points(points) => Flat::of(Nesting::POINT, points.iter().copied(), nothing),
            List::Ints(ints) => {
                Flat::of(Nesting::INT, ints.iter().map(|&x| Point::new(x, 0)), nothing)
            }
            _ => return list.iter().collect(),
        }))
    }

    /// Gives whether the item is new.
    pub fn insert(&mut self, item: Value) -> bool {
        self.put(item, ()).is_none()
    }

    pub fn remove(&mut self, item: &Value) -> bool {
        self.take(item).is_some()
    }
}

impl Map {
    pub fn of_points(keys: &[Point], items: impl Iterator<Item = Value>) -> Map {
        Table(Keys::Flat(Flat::of(Nesting::POINT, keys.iter().copied(), items)))
    }

    /// The keys, least first if they are to be `sorted`, and their values.
    pub fn unzipped(&self, sorted: bool) -> (List, List) {
        if !sorted || self.is_array() {
            return (self.listed(sorted), self.values(sorted));
        }
        let entries = self.sorted();
        (List::cloned(entries.iter().map(|it| &it.0)), List::cloned(entries.iter().map(|it| it.1)))
    }

    /// The values, in the order in which [`Table::listed`] gives their keys.
    pub fn values(&self, sorted: bool) -> List {
        match &self.0 {
            Keys::Flat(flat) if !sorted || flat.is_sorted() => {
                List::cloned(flat.iter().map(|(_, item)| item))
            }
            Keys::Boxed(boxed, _) if !sorted => List::cloned(boxed.values()),
            _ => List::cloned(self.sorted().into_iter().map(|(_, item)| item)),
        }
    }

    /// Gives the value that the key had.
    pub fn insert(&mut self, key: Value, item: Value) -> Option<Value> {
        self.put(key, item)
    }

    pub fn remove(&mut self, key: &Value) -> Option<Value> {
        self.take(key)
    }
}

impl FromIterator<Value> for Set {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Set {
        items.into_iter().map(|item| (item, ())).collect()
    }
}

impl<V: Clone + Default> FromIterator<(Value, V)> for Table<V> {
    fn from_iter<I: IntoIterator<Item = (Value, V)>>(entries: I) -> Table<V> {
        let mut table = Table::default();
        entries.into_iter().for_each(|(key, item)| {
            pace(2 * size_of::<(Value, V)>());
            table.put(key, item);
        });
        table
    }
}

impl<V: Clone + Default + Eq> PartialEq for Table<V> {
    fn eq(&self, other: &Table<V>) -> bool {
        pace(STEP * self.len());
        self.len() == other.len()
            && match (&self.0, &other.0) {
                (Keys::Flat(a), Keys::Flat(b)) => a.iter().all(|(key, it)| b.get(key) == Some(it)),
                _ => self.iter().all(|(key, item)| other.get(&key) == Some(item)),
            }
    }
}

impl<V: Clone + Default + Eq> Eq for Table<V> {}

impl<V: Clone + Default + Ord> Ord for Table<V> {
    fn cmp(&self, other: &Table<V>) -> Ordering {
        self.sorted().cmp(&other.sorted())
    }
}

impl<V: Clone + Default + Ord> PartialOrd for Table<V> {
    fn partial_cmp(&self, other: &Table<V>) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<V: Clone + Default + Hash> Hash for Table<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A sum does not depend on the table's order.
        let sum = || {
            pace(STEP * self.len());
            let mut sum = 0_u64;
            self.iter().for_each(|it| sum = sum.wrapping_add(FixedState::default().hash_one(it)));
            sum
        };
        state.write_u64(match &self.0 {
            Keys::Flat(flat) if size_of::<V>() == 0 => flat.hash_of_keys(sum),
            _ => sum(),
        });
    }
}
