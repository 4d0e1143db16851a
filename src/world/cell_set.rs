//! What the manual calls `cells`, ready for tests in a loop.

use std::ops::RangeInclusive;

use super::{BYTE_HOLE, HOLE, List, Value};

/// A hole is in none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet {
    /// A bit for each of the values 0 to 255.
    small: [u64; 4],
    /// The other values, as sorted ranges that do not overlap.
    large: Vec<RangeInclusive<i64>>,
}

impl CellSet {
    /// Takes one cell value, or a list, set, range or text of them. `not CELLS` comes as a tuple,
    /// whose fields are all that it leaves out.
    pub fn of(cells: &Value) -> CellSet {
        let mut set = CellSet::default();
        if let Value::Int(cell @ 0..=255) = *cells {
            set.small[cell as usize / 64] = 1 << (cell % 64);
            return set;
        } else if !cells.is_tuple() {
            set.include(cells);
            return set;
        }
        cells.fields().iter().for_each(|cells| set.include(cells));
        set.complement()
    }

    fn complement(self) -> CellSet {
        let (mut large, mut next) = (vec![], Some(HOLE + 1));
        for range in self.large {
            large.extend(
                next.filter(|next| next < range.start()).map(|next| next..=range.start() - 1),
            );
            next = range.end().checked_add(1);
        }
        large.extend(next.map(|next| next..=i64::MAX));
        CellSet { small: self.small.map(|bits| !bits), large }
    }

    pub fn include(&mut self, cells: &Value) {
        match cells {
            Value::Int(cell) => self.include_range(*cell, *cell),
            Value::Set(set) => {
                set.keys().for_each(|cell| self.include_range(cell.int(), cell.int()))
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
            self.large.push(first.max(HOLE + 1)..=last);
        }
    }

    /// The one value in this that a grid of bytes can hold, if there is just one.
    pub fn only_byte(&self) -> Option<u8> {
        let count: u32 = self.small.iter().map(|bits| bits.count_ones()).sum();
        let word = self.small.iter().position(|&bits| bits != 0).filter(|_| count == 1)?;
        Some(64 * word as u8 + self.small[word].trailing_zeros() as u8)
            .filter(|&it| it != BYTE_HOLE)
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
