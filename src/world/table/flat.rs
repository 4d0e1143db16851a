//! A table whose keys are two words each: see [`Value::flat`](crate::world::Value::flat). It is a hash
//! table or, while its keys lie close together, an array.

use std::cell::Cell;

use hashbrown::HashMap;
use rayon::iter::Either;

use super::dense::Dense;
use super::heaps::Heaps;
use super::span::Span;
use crate::source::pace::{STEP, pace};
use crate::world::{Nesting, Point};

/// After so many keys have come, a hash table first looks at whether an array would do.
const FIRST_REVIEW: usize = 14;
const SEARCHES_FOR_A_USE: usize = 16;
const MOST_EARNED_PLACES: usize = 1 << 21;

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Flat<V> {
    /// That of the last key that came.
    pub nesting: Nesting,
    pub store: Store<V>,
    /// How many keys have ever come, and how many have been looked for in the hash table.
    pub arrivals: usize,
    searches: Cell<usize>,
    /// At what [`Flat::uses`] the hash table is next reviewed.
    review: usize,
    pub heaps: Heaps<i128>,
    /// The last hash that was asked for, and how many keys had come or gone by then.
    hash: Cell<(u64, usize)>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Store<V> {
    Dense(Box<Dense<V>>),
    Hashed(HashMap<Point, V>),
}

/// An int with the order of points, which is compared without a branch.
#[inline(always)]
pub(super) fn rank(key: Point) -> i128 {
    i128::from(key.x) << 64 | i128::from((key.y ^ i64::MIN) as u64)
}

#[inline(always)]
fn ranked(rank: i128) -> Point {
    Point::new((rank >> 64) as i64, rank as i64 ^ i64::MIN)
}

impl<V> Default for Flat<V> {
    fn default() -> Flat<V> {
        let store = Store::Hashed(HashMap::new());
        Flat {
            nesting: Nesting::INT,
            store,
            arrivals: 0,
            searches: Cell::new(0),
            review: FIRST_REVIEW,
            heaps: Heaps::default(),
            hash: Cell::default(),
        }
    }
}

impl<V: Clone + Default> Flat<V> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        match &self.store {
            Store::Dense(dense) => dense.len,
            Store::Hashed(hashed) => hashed.len(),
        }
    }

    /// Whether [`Flat::iter`] gives the least key first.
    pub fn is_sorted(&self) -> bool {
        matches!(self.store, Store::Dense(_))
    }

    #[inline(always)]
    pub fn get(&self, key: Point) -> Option<&V> {
        match &self.store {
            Store::Dense(dense) => dense.get(key),
            Store::Hashed(hashed) => {
                self.searches.set(self.searches.get().wrapping_add(1));
                hashed.get(&key)
            }
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: Point) -> Option<&mut V> {
        if !self.is_sorted() {
            *self.searches.get_mut() = self.searches.get().wrapping_add(1);
            if self.uses() >= self.review {
                self.review_without_a_new_key();
            }
        }
        match &mut self.store {
            Store::Dense(dense) => dense.get_mut(key),
            Store::Hashed(hashed) => hashed.get_mut(&key),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, key: Point, item: V) -> Option<V> {
        let old = match &mut self.store {
            Store::Dense(dense) if let Some(place) = dense.span.place_of(key) => {
                dense.put(place, item)
            }
            _ => self.put_elsewhere(key, item),
        };
        if old.is_none() {
            self.arrivals += 1;
            let len = self.len();
            self.heaps.note_added(|| rank(key), len);
        }
        old
    }

    #[inline(never)]
    fn put_elsewhere(&mut self, key: Point, item: V) -> Option<V> {
        if self.is_sorted() || self.uses() >= self.review {
            self.rearrange(key);
        } else if self.arrivals == 0 {
            self.store = Store::suiting(self.nesting, [key].into_iter());
        }
        self.store.put(key, item)
    }

    #[inline(always)]
    pub fn take(&mut self, key: Point) -> Option<V> {
        let old = match &mut self.store {
            Store::Dense(dense) => dense.take(key),
            Store::Hashed(hashed) => hashed.remove(&key),
        };
        old.inspect(|_| self.heaps.note_removed(|| rank(key)))
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Point, &V)> + Clone {
        match &self.store {
            Store::Dense(dense) => Either::Left(dense.iter()),
            Store::Hashed(hashed) => Either::Right(hashed.iter().map(|(&key, item)| (key, item))),
        }
    }

    #[inline]
    pub fn end(&self, is_least: bool) -> Option<Point> {
        let keys = || self.iter().map(|(key, _)| rank(key));
        let is_there = |&rank: &i128| self.get(ranked(rank)).is_some();
        self.heaps.end(is_least, self.len(), keys, is_there).map(ranked)
    }

    /// What `work_out` gives, which is 0 for no keys. It is asked only if the keys have changed.
    #[inline]
    pub fn hash_of_keys(&self, work_out: impl FnOnce() -> u64) -> u64 {
        let changes = 2 * self.arrivals - self.len();
        if self.hash.get().1 != changes {
            self.hash.set((work_out(), changes));
        }
        self.hash.get().0
    }

    /// The table of these keys and items. Of two with one key, the later counts.
    #[inline]
    pub fn of(
        nesting: Nesting,
        keys: impl ExactSizeIterator<Item = Point> + Clone,
        items: impl Iterator<Item = V>,
    ) -> Flat<V> {
        pace(size_of::<(Point, V)>() * keys.len());
        let mut store = Store::suiting(nesting, keys.clone());
        keys.zip(items).for_each(|(key, item)| {
            pace(STEP);
            store.put(key, item);
        });
        Flat::holding(nesting, store)
    }

    #[inline]
    pub fn holding(nesting: Nesting, store: Store<V>) -> Flat<V> {
        let mut flat = Flat { nesting, store, ..Flat::default() };
        (flat.arrivals, flat.review) = (flat.len(), FIRST_REVIEW.max(2 * flat.len()));
        flat
    }

    #[cold]
    fn review_without_a_new_key(&mut self) {
        let known = self.iter().next().map(|(key, _)| key);
        known.into_iter().for_each(|key| self.rearrange(key));
    }

    /// Moves to the store that suits the keys and one more. A box grows by half, and reviews come twice
    /// as far apart each time, so this costs a constant for each key that comes.
    #[cold]
    fn rearrange(&mut self, key: Point) {
        self.review = FIRST_REVIEW.max(self.uses().saturating_mul(2));
        let (most, mut span) = (self.most_places(), Span::at(self.nesting, key));
        let fits = match &self.store {
            Store::Dense(dense) => {
                span = dense.span.clone();
                span.include(key, true);
                span.places() <= most
            }
            Store::Hashed(hashed) => hashed.keys().all(|&key| {
                span.include(key, false);
                span.places() <= most
            }),
        };
        let mut store = match &self.store {
            _ if fits => Store::Dense(Dense::new(span).into()),
            Store::Dense(dense) => Store::Hashed(HashMap::with_capacity(dense.len + 1)),
            Store::Hashed(_) => return,
        };
        self.iter().for_each(|(key, item)| _ = store.put(key, item.clone()));
        self.store = store;
    }

    #[inline]
    fn uses(&self) -> usize {
        self.arrivals + self.searches.get() / SEARCHES_FOR_A_USE
    }

    /// How large an array may be: about as the hash table, or a few pages if keys keep coming. That of
    /// a map may be some times larger, once hashing has cost as much as making it would.
    fn most_places(&self) -> usize {
        let (len, earned) = (self.len(), 16 * self.arrivals.min(1 << 12));
        if size_of::<V>() == 0 {
            return len.saturating_mul(256).max(earned);
        }
        (8 * len).max((64 * len).min(self.searches.get() / 2).min(MOST_EARNED_PLACES))
    }
}

impl<V: Clone + Default> Store<V> {
    /// An empty one that suits these keys, some of which may be the same.
    #[inline]
    fn suiting(nesting: Nesting, keys: impl ExactSizeIterator<Item = Point> + Clone) -> Store<V> {
        let (count, is_set) = (keys.len(), size_of::<V>() == 0);
        let most = if is_set { 64 } else { 8 } * count;
        match Span::around(nesting, keys) {
            None => Store::Hashed(HashMap::new()),
            // With the same box, two sets can be joined a word at a time.
            Some(span) if is_set && span.is_of_small_ints(nesting) => {
                Store::Dense(Dense::new(Span::of_small_ints()).into())
            }
            Some(span) if count > FIRST_REVIEW / 2 && span.places() <= most => {
                Store::Dense(Dense::new(span).into())
            }
            Some(_) => {
                Store::Hashed(HashMap::with_capacity(count.clamp(FIRST_REVIEW / 2, 1 << 12)))
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, key: Point, item: V) -> Option<V> {
        match self {
            Store::Dense(dense) => {
                dense.put(dense.span.place_of(key).expect("room was made"), item)
            }
            Store::Hashed(hashed) => hashed.insert(key, item),
        }
    }
}
