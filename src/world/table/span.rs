//! A box of keys, with an axis for each leaf. Its places are numbered in the order of the keys.

use crate::world::{Nesting, Point};

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Axis {
    pub first: i64,
    pub length: u64,
}

#[derive(Clone, Debug)]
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

    /// The inverse of `place_of`.
    #[inline]
    pub fn key_at(&self, place: usize) -> Point {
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
