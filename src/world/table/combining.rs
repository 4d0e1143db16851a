//! Making one set of two. Keys that are words stay words throughout.

use smallvec::SmallVec;

use super::flat::{Flat, Store};
use super::{Keys, Set, Table};
use crate::source::pace::{STEP, pace};
use crate::world::Point;

impl Set {
    pub fn union(&self, other: &Set) -> Set {
        self.bitwise(other, |a, b| a | b).unwrap_or_else(|| {
            let (few, many) = by_size(self, other);
            pace(STEP * many.len());
            let mut union = many.clone();
            match &few.0 {
                Keys::Flat(few) => few.iter().for_each(|(key, _)| {
                    pace(STEP);
                    union.put_flat((few.nesting, key), ());
                }),
                Keys::Boxed(few, _) => few.keys().for_each(|key| {
                    pace(STEP);
                    union.insert(key.clone());
                }),
            }
            union
        })
    }

    pub fn intersection(&self, other: &Set) -> Set {
        let (few, many) = by_size(self, other);
        self.bitwise(other, |a, b| a & b).unwrap_or_else(|| few.sifted(many, true))
    }

    pub fn difference(&self, other: &Set) -> Set {
        self.bitwise(other, |a, b| a & !b).unwrap_or_else(|| self.sifted(other, false))
    }

    /// How many items are in both.
    #[inline]
    pub fn overlap(&self, other: &Set) -> usize {
        let (few, many) = by_size(self, other);
        match (&few.0, &many.0) {
            (Keys::Flat(few), Keys::Flat(many)) => {
                few.iter().filter(|&(key, _)| many.get(key).is_some()).count()
            }
            _ => few.keys().filter(|key| many.contains(key)).count(),
        }
    }

    /// The items that are `shared` with `other`, or else those that are not.
    fn sifted(&self, other: &Set, shared: bool) -> Set {
        let Keys::Flat(flat) = &self.0 else {
            return self.keys().filter(|key| other.contains(key) == shared).collect();
        };
        pace(STEP * flat.len());
        let mut kept = SmallVec::<[Point; 32]>::new();
        flat.iter().for_each(|(key, _)| {
            if other.get_flat((flat.nesting, key)).is_some() == shared {
                kept.push(key);
            }
        });
        Table(Keys::Flat(Flat::of(flat.nesting, kept.iter().copied(), std::iter::repeat(()))))
    }

    /// A word at a time, if both are small arrays with the same box.
    #[inline]
    pub(super) fn bitwise(&self, other: &Set, join: impl Fn(u64, u64) -> u64) -> Option<Set> {
        let (Keys::Flat(a), Keys::Flat(b)) = (&self.0, &other.0) else { return None };
        let (Store::Dense(first), Store::Dense(second)) = (&a.store, &b.store) else { return None };
        let store = Store::Dense(first.combined(second, join)?.into());
        Some(Table(Keys::Flat(Flat::holding(a.nesting, store))))
    }
}

/// The smaller first.
#[inline]
fn by_size<'s>(a: &'s Set, b: &'s Set) -> (&'s Set, &'s Set) {
    if a.len() <= b.len() { (a, b) } else { (b, a) }
}
