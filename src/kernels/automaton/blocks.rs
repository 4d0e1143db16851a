//! A *block* is a cell and its neighbours. These are the two whose counted cells can be summed in
//! registers, row by row.

use super::lanes::Lanes;
use super::table::{Counter, Table};

/// The counted cells in each cell's block, itself included, as sums of bit planes:
/// `ones + 2 * (twos + carry) + 4 * fours`.
#[derive(Clone, Copy)]
pub(super) struct Total<V> {
    pub ones: V,
    pub twos: V,
    pub carry: V,
    pub fours: V,
}

/// What a block keeps of one row, for the totals of that row and the two next to it.
pub(super) type Row<V> = [V; 3];

pub(super) trait Block {
    const NEIGHBOURS: &[(i8, i8)];

    /// From each cell's neighbour to the west, the cell, and its neighbour to the east.
    fn row<V: Lanes>(west: V, middle: V, east: V) -> Row<V>;

    /// Of the rows `now`, which lie between the rows `before` and `after`.
    fn total<V: Lanes>(before: Row<V>, now: Row<V>, after: Row<V>) -> Total<V>;

    /// Whether a table counts no other neighbours than this block's.
    fn serves(table: &Table) -> bool {
        table.counters.iter().all(|Counter { offsets, .. }| {
            offsets.len() == Self::NEIGHBOURS.len()
                && Self::NEIGHBOURS.iter().all(|offset| offsets.contains(offset))
        })
    }
}

/// Three by three.
pub(super) struct SquareBlock;

impl Block for SquareBlock {
    const NEIGHBOURS: &[(i8, i8)] =
        &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

    /// All three rows add the same sum, so only its ones and twos are read.
    #[inline(always)]
    fn row<V: Lanes>(west: V, middle: V, east: V) -> Row<V> {
        let (ones, twos) = V::add(west, middle, east);
        [ones, twos, middle]
    }

    #[inline(always)]
    fn total<V: Lanes>(before: Row<V>, now: Row<V>, after: Row<V>) -> Total<V> {
        let (ones, carry) = V::add(now[0].north(before[0]), now[0], now[0].south(after[0]));
        let (twos, fours) = V::add(now[1].north(before[1]), now[1], now[1].south(after[1]));
        Total { ones, twos, carry, fours }
    }
}

/// Three by three, less the northwest and southeast corners: a cell of a hex grid and its six.
pub(super) struct HexBlock;

impl Block for HexBlock {
    const NEIGHBOURS: &[(i8, i8)] = &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];

    #[inline(always)]
    fn row<V: Lanes>(west: V, middle: V, east: V) -> Row<V> {
        [west, middle, east]
    }

    /// Seven fits in three bits. With no carry, the compiler drops the logic for greater totals.
    #[inline(always)]
    fn total<V: Lanes>(before: Row<V>, [west, middle, east]: Row<V>, after: Row<V>) -> Total<V> {
        let upper = V::add(middle.north(before[1]), east.north(before[2]), west);
        let lower = V::add(west.south(after[0]), middle.south(after[1]), east);
        let (ones, carry) = V::add(upper.0, lower.0, middle);
        let (twos, fours) = V::add(upper.1, lower.1, carry);
        Total { ones, twos, carry: V::repeat(0), fours }
    }
}
