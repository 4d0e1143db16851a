//! A box of keys, with an axis for each leaf. Its places are numbered in the order of the keys.

use crate::world::{Nesting, Point};

/// Enough for the chars of ASCII and Latin-1, and for most indices.
const SMALL_INTS: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Axis {
    pub first: i64,
    pub length: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Span {
    /// An int counts as a point.
    nesting: Nesting,
    /// As many are in use as there are leaves.
    pub axes: [Axis; Nesting::MOST_LEAVES],
}

impl Span {
    /// Of one key.
    pub fn at(nesting: Nesting, key: Point) -> Span {
        let nesting = if nesting == Nesting::INT { Nesting::POINT } else { nesting };
        let first = |leaf: usize| nesting.lanes().get(leaf).map_or(0, |lane| lane.read(key));
        Span { nesting, axes: std::array::from_fn(|leaf| Axis { first: first(leaf), length: 1 }) }
    }

    /// The least box around some keys, if there are any.
    pub fn around(nesting: Nesting, keys: impl Iterator<Item = Point> + Clone) -> Option<Span> {
        let first = keys.clone().next()?;
        let mut span = Span::at(nesting, first);
        if nesting.leaves() > 2 {
            keys.for_each(|key| span.include(key, false));
            return Some(span);
        }
        let (min, max) = keys.fold((first, first), |(min, max), Point { x, y }| {
            (Point::new(min.x.min(x), min.y.min(y)), Point::new(max.x.max(x), max.y.max(y)))
        });
        for (axis, (first, last)) in span.axes.iter_mut().zip([(min.x, max.x), (min.y, max.y)]) {
            *axis = Axis { first, length: last.abs_diff(first).saturating_add(1) };
        }
        Some(span)
    }

    /// Whether this is a box of ints that [`Span::of_small_ints`] would hold.
    pub fn is_of_small_ints(&self, nesting: Nesting) -> bool {
        let Axis { first, length } = self.axes[0];
        nesting == Nesting::INT && first >= 0 && length.saturating_add(first as u64) <= SMALL_INTS
    }

    pub fn of_small_ints() -> Span {
        let mut span = Span::at(Nesting::INT, Point::ZERO);
        span.axes[0].length = SMALL_INTS;
        span
    }

    /// Grows to hold `key`. With `room`, an axis that has to grow gains half as much again.
    pub fn include(&mut self, key: Point, room: bool) {
        for (axis, lane) in self.axes.iter_mut().zip(self.nesting.lanes()) {
            let (at, first) = (lane.read(key), axis.first);
            let last = first.saturating_add_unsigned(axis.length - 1);
            let spare = if room { axis.length / 2 } else { 0 };
            let first = if at < first { at.saturating_sub_unsigned(spare) } else { first };
            let last = if at > last { at.saturating_add_unsigned(spare) } else { last };
            *axis = Axis { first, length: last.abs_diff(first).saturating_add(1) };
        }
    }

    pub fn places(&self) -> usize {
        let places =
            self.axes.iter().fold(1_u64, |places, axis| places.saturating_mul(axis.length));
        places.try_into().unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub fn place_of(&self, key: Point) -> Option<usize> {
        let step = |place: u64, axis: &Axis, at: i64| {
            let offset = at.wrapping_sub(axis.first) as u64;
            (offset < axis.length).then(|| place * axis.length + offset)
        };
        let place = if self.nesting == Nesting::POINT {
            step(step(0, &self.axes[0], key.x)?, &self.axes[1], key.y)
        } else {
            let mut leaves = self.axes.iter().zip(self.nesting.lanes());
            leaves.try_fold(0, |place, (axis, lane)| step(place, axis, lane.read(key)))
        };
        place.map(|place| place as usize)
    }

    /// The key at a place, and a stretch of places from there on in which each key is a step from the
    /// last: the place after the stretch, and the step.
    #[inline(never)]
    pub fn stretch_from(&self, place: usize) -> (Point, usize, Point) {
        match self.axes[self.nesting.leaves() - 1].length as usize {
            1 if self.nesting == Nesting::POINT => (
                Point::new(self.axes[0].first + place as i64, self.axes[1].first),
                usize::MAX,
                Point::EAST,
            ),
            // The last leaf lies in the lowest bits of the second word.
            length => (self.key_at(place), place - place % length + length, Point::SOUTH),
        }
    }

    /// The inverse of `place_of`.
    #[inline]
    fn key_at(&self, place: usize) -> Point {
        let (mut leaves, mut rest) = ([0; Nesting::MOST_LEAVES], place as u64);
        for leaf in (1..self.nesting.leaves()).rev() {
            let Axis { first, length } = self.axes[leaf];
            (leaves[leaf], rest) = (first + (rest % length) as i64, rest / length);
        }
        leaves[0] = self.axes[0].first + rest as i64;
        match self.nesting {
            Nesting::POINT => Point::new(leaves[0], leaves[1]),
            nesting => nesting.pack(|leaf| leaves[leaf]).expect("the key came packed"),
        }
    }
}
