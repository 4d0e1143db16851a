//! Sets and maps: hash tables, sorted only where their order can be seen.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Deref, DerefMut, RangeInclusive};

use foldhash::fast::FixedState;
use hashbrown::hash_map::EntryRef;
use hashbrown::{Equivalent, HashMap, HashSet};

use super::{List, Point, Value};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Set(HashSet<Value>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Map(HashMap<Value, Value>);

/// A scalar or a point, which is looked up as it is. It hashes as its `Value` does.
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
    /// Gives whether the item is new.
    #[inline]
    pub fn add(&mut self, item: impl PlainKey) -> bool {
        let before = self.len();
        self.0.get_or_insert_with(&item, |&item| item.into());
        self.len() > before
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
            EntryRef::Vacant(entry) => _ = entry.insert_with_key(key.into(), item),
        }
    }

    pub fn sorted_keys(&self) -> List {
        sorted(self.keys())
    }

    pub fn sorted(&self) -> Vec<(&Value, &Value)> {
        let mut entries: Vec<_> = self.iter().collect();
        entries.sort_unstable_by_key(|&(key, _)| key);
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

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $table {
                &mut self.0
            }
        }

        impl FromIterator<$item> for $name {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> $name {
                $name(items.into_iter().collect())
            }
        }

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

/// What the manual calls `cells`: one cell value, or a list, set or range of them, ready for tests
/// in a loop. A hole is in none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet {
    /// A bit for each of the values 0 to 255.
    small: [u64; 4],
    /// The others, sorted and apart.
    large: Vec<RangeInclusive<i64>>,
}

impl CellSet {
    pub fn of(cells: &Value) -> CellSet {
        let mut set = CellSet::default();
        set.include(cells);
        set
    }

    pub fn include(&mut self, cells: &Value) {
        match cells {
            Value::Int(cell) => self.include_range(*cell, *cell),
            Value::Set(set) => {
                set.iter().for_each(|cell| self.include_range(cell.int(), cell.int()))
            }
            _ => match &*cells.as_list() {
                List::Range(range) if range.start < range.end => {
                    self.include_range(range.start as i64, (range.end - 1) as i64);
                }
                list => list.iter().for_each(|cell| self.include_range(cell.int(), cell.int())),
            },
        }
        self.large.sort_unstable_by_key(|range| *range.start());
        self.large.dedup_by(|later, earlier| {
            let overlaps = later.start() <= earlier.end();
            if overlaps {
                *earlier = *earlier.start()..=*earlier.end().max(later.end());
            }
            overlaps
        });
    }

    fn include_range(&mut self, first: i64, last: i64) {
        for cell in first.max(0)..=last.min(255) {
            self.small[cell as usize / 64] |= 1 << (cell % 64);
        }
        if first < 0 || last > 255 {
            self.large.push(first.max(super::HOLE + 1)..=last);
        }
    }

    #[inline(always)]
    pub fn contains(&self, cell: i64) -> bool {
        match u8::try_from(cell) {
            Ok(byte) => self.small[byte as usize / 64] >> (byte % 64) & 1 != 0,
            Err(_) => self.contains_large(cell),
        }
    }

    #[inline(never)]
    fn contains_large(&self, cell: i64) -> bool {
        let next = self.large.partition_point(|range| *range.end() < cell);
        self.large.get(next).is_some_and(|range| range.contains(&cell))
    }
}
