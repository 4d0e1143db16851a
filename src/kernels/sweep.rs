//! Replaces cells by patterns until nothing changes. It matches a *stretch* of 64 places in a row
//! at a time. A write *stirs* the stretches near it, and the next round looks only at those.

use std::ops::RangeInclusive;

use wide::u8x16;

use super::ones;
use crate::source::Result;

/// The byte of the margin around the board. Holes in the board must have the same byte.
const OUTSIDE: u8 = u8::MAX;
const STRETCH: usize = 64;

/// Cells to the right, and rows down.
pub(crate) type Offset = (i64, i64);

/// One pattern in one direction. Passes are tried in order, each at every place.
pub(crate) struct Pass {
    /// The first is at `(0, 0)`, and refuses [`OUTSIDE`].
    pub tests: Vec<(Offset, Vec<RangeInclusive<u8>>)>,
    /// A match is dropped if an earlier one of its round writes any of these cells.
    pub writes: Vec<(Offset, Source)>,
    pub right_to_left: bool,
    pub bottom_to_top: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Value(u8),
    Cell(Offset),
}

/// A pass with its offsets in bytes.
struct Laid {
    /// Each range as its first value and its span.
    tests: Vec<(isize, Vec<(u8, u8)>)>,
    /// Where to, and where from unless there is a value.
    writes: Vec<(isize, isize, Option<u8>)>,
    /// For each row, from a match to the first and last places whose tests it may change. These
    /// take in the match itself.
    stirs: Vec<(isize, isize)>,
    right_to_left: bool,
    bottom_to_top: bool,
}

/// A copy of a board, with a margin, in rows of whole stretches.
pub(crate) struct Sweep {
    size: (usize, usize),
    stride: usize,
    /// The byte of the cell `(0, 0)`.
    origin: usize,
    cells: Vec<u8>,
    passes: Vec<Laid>,
    /// For each row, from a cell to the first and last places that test it.
    watchers: Vec<(isize, isize)>,
    /// The stretches that may hold a match, and those that have been written.
    stirred: Stretches,
    written: Stretches,
    claimed: Vec<bool>,
}

/// Why [`Sweep::settle`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Settled,
    /// The board is very likely one that it was before.
    MayCycle,
}

/// A set of stretches, and the least and greatest of its words that may not be 0.
struct Stretches {
    words: Vec<u64>,
    used: (usize, usize),
}

impl Stretches {
    const NONE: (usize, usize) = (usize::MAX, 0);

    /// Adds those that hold any of these bytes, which lie within two stretches' length.
    #[inline]
    fn add(&mut self, first: usize, last: usize) {
        let (first, last) = (first / STRETCH, last / STRETCH);
        for stretch in [first, (first + last) / 2, last] {
            self.words[stretch / 64] |= 1 << (stretch % 64);
        }
        self.used = (self.used.0.min(first / 64), self.used.1.max(last / 64));
    }

    /// Empties the set into a list of first bytes, in order.
    fn drain_into(&mut self, starts: &mut Vec<usize>) {
        starts.clear();
        let (first, last) = std::mem::replace(&mut self.used, Stretches::NONE);
        for index in first..last + 1 {
            let word = std::mem::take(&mut self.words[index]);
            ones(word).for_each(|bit| starts.push((index * 64 + bit) * STRETCH));
        }
    }
}

impl Sweep {
    /// No offset may be further than `reach`, at most 16, in either direction. Its cells come by [`Sweep::load`].
    pub fn new(size: (usize, usize), passes: &[Pass], reach: usize) -> Sweep {
        let stride = (size.0 + reach).next_multiple_of(STRETCH);
        // A stirred place lies up to twice the reach off the board, and is tested a reach further.
        let origin = (3 * reach + 2) * stride;
        let length = 2 * origin + size.1 * stride;
        let bytes = |(x, y): Offset| y as isize * stride as isize + x as isize;
        let tested = || passes.iter().flat_map(|pass| &pass.tests).map(|(at, _)| *at);
        let watchers_of = |cells: &mut dyn Iterator<Item = Offset>| {
            let mut places: Vec<_> =
                cells.flat_map(|(x, y)| tested().map(move |at| (y - at.1, x - at.0))).collect();
            places.sort_unstable();
            let ends =
                |row: &[Offset]| [row[0], row[row.len() - 1]].map(|(y, x)| bytes((x, y))).into();
            places.chunk_by(|a, b| a.0 == b.0).map(ends).collect::<Vec<(isize, isize)>>()
        };
        let lay = |pass: &Pass| Laid {
            tests: Vec::from_iter(pass.tests.iter().map(|(at, ranges)| {
                (bytes(*at), ranges.iter().map(|it| (*it.start(), it.end() - it.start())).collect())
            })),
            writes: Vec::from_iter(pass.writes.iter().map(|&(to, source)| match source {
                Source::Value(value) => (bytes(to), 0, Some(value)),
                Source::Cell(from) => (bytes(to), bytes(from), None),
            })),
            stirs: watchers_of(&mut pass.writes.iter().map(|(to, _)| *to)),
            right_to_left: pass.right_to_left,
            bottom_to_top: pass.bottom_to_top,
        };
        let stretches =
            || Stretches { words: vec![0; length.div_ceil(STRETCH * 64)], used: Stretches::NONE };
        Sweep {
            size,
            stride,
            origin,
            cells: vec![OUTSIDE; length],
            passes: passes.iter().map(lay).collect(),
            watchers: watchers_of(&mut [(0, 0)].into_iter()),
            stirred: stretches(),
            written: stretches(),
            claimed: vec![false; length],
        }
    }

    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Takes every cell, row by row.
    pub fn load(&mut self, board: &[u8]) {
        for (y, row) in board.chunks(self.size.0.max(1)).enumerate() {
            let start = self.origin + y * self.stride;
            self.cells[start..][..row.len()].copy_from_slice(row);
            (start..start + row.len()).step_by(STRETCH).for_each(|at| self.stirred.add(at, at));
        }
    }

    pub fn set(&mut self, x: usize, y: usize, cell: u8) {
        let at = self.origin + y * self.stride + x;
        self.cells[at] = cell;
        for &(first, last) in &self.watchers {
            self.stirred.add(at.wrapping_add_signed(first), at.wrapping_add_signed(last));
        }
    }

    /// Gives the number of rounds that changed something. `poll` is told each round's work.
    pub fn settle(&mut self, mut poll: impl FnMut(usize) -> Result<()>) -> Result<(u64, Stop)> {
        let (mut stretches, mut ordered, mut pending) = (vec![], vec![], vec![]);
        let (mut rounds, mut fingerprint, mut checkpoint) = (0_u64, 0_u64, 0);
        loop {
            self.stirred.drain_into(&mut stretches);
            for pass in 0..self.passes.len() {
                self.put_in_order(pass, &stretches, &mut ordered);
                ordered.iter().for_each(|&start| self.take_matches(pass, start, &mut pending));
            }
            poll(stretches.len() + pending.len() / 2)?;
            let mut changed = false;
            for (at, value) in pending.drain(..) {
                let old = std::mem::replace(&mut self.cells[at], value);
                let gain = u64::from(value).wrapping_sub(old.into());
                fingerprint =
                    fingerprint.wrapping_add(gain.wrapping_mul((at as u64).wrapping_pow(3)));
                changed |= old != value;
                self.claimed[at] = false;
                self.written.words[at / STRETCH / 64] |= 1 << (at / STRETCH % 64);
            }
            if !changed {
                return Ok((rounds, Stop::Settled));
            }
            rounds += 1;
            if fingerprint == checkpoint {
                return Ok((rounds, Stop::MayCycle));
            }
            checkpoint = if rounds.is_power_of_two() { fingerprint } else { checkpoint };
        }
    }

    fn put_in_order(&self, pass: usize, stretches: &[usize], ordered: &mut Vec<usize>) {
        let Laid { right_to_left, bottom_to_top, .. } = self.passes[pass];
        stretches.clone_into(ordered);
        if bottom_to_top {
            ordered.reverse();
        }
        if right_to_left != bottom_to_top {
            let row = |start: &usize| *start as u32 / self.stride as u32;
            ordered.chunk_by_mut(|a, b| row(a) == row(b)).for_each(<[usize]>::reverse);
        }
    }

    #[inline]
    fn take_matches(&mut self, pass: usize, start: usize, pending: &mut Vec<(usize, u8)>) {
        let pass = &self.passes[pass];
        let mut matches = u64::MAX;
        for (offset, ranges) in &pass.tests {
            matches &=
                passing(&self.cells[start.wrapping_add_signed(*offset)..][..STRETCH], ranges);
            if matches == 0 {
                return;
            }
        }
        let first = start + matches.trailing_zeros() as usize;
        let last = start + matches.ilog2() as usize;
        for &(before, after) in &pass.stirs {
            self.stirred.add(first.wrapping_add_signed(before), last.wrapping_add_signed(after));
        }
        while matches != 0 {
            let bit = if pass.right_to_left { matches.ilog2() } else { matches.trailing_zeros() };
            matches ^= 1 << bit;
            let at = |offset: isize| (start + bit as usize).wrapping_add_signed(offset);
            if pass.writes.iter().all(|&(to, ..)| !self.claimed[at(to)]) {
                for &(to, from, value) in &pass.writes {
                    self.claimed[at(to)] = true;
                    pending.push((at(to), value.unwrap_or_else(|| self.cells[at(from)])));
                }
            }
        }
    }

    /// Gives the cells that now differ from `board`, which is as it was before settling.
    pub fn changes(&mut self, board: &[u8]) -> Vec<(usize, usize, u8)> {
        let (mut stretches, mut changes, (width, height)) = (vec![], vec![], self.size);
        self.written.used = (0, self.written.words.len() - 1);
        self.written.drain_into(&mut stretches);
        for start in stretches.into_iter().filter_map(|start| start.checked_sub(self.origin)) {
            let (left, y) = (start % self.stride, start / self.stride);
            if y < height && left < width {
                let before = &board[y * width..][left..width.min(left + STRETCH)];
                let now = &self.cells[self.origin + start..][..before.len()];
                if before != now {
                    let cells = (left..).zip(before.iter().zip(now));
                    let changed = cells.filter(|(_, (old, new))| old != new);
                    changes.extend(changed.map(|(x, (_, &new))| (x, y, new)));
                }
            }
        }
        changes
    }
}

/// A bit for each of a stretch's cells that is in one of the ranges.
#[inline]
fn passing(cells: &[u8], ranges: &[(u8, u8)]) -> u64 {
    let mut bits = 0;
    for &(first, span) in ranges {
        for (index, &lanes) in cells.as_chunks::<16>().0.iter().enumerate() {
            let above = u8x16::from_array(lanes) - u8x16::splat(first);
            bits |= u64::from(above.min(u8x16::splat(span)).simd_eq(above).to_bitmask())
                << (16 * index);
        }
    }
    bits
}
