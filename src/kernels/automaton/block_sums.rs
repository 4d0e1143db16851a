//! Steps a window in one pass down its rows, summing each block in registers.

use std::marker::PhantomData;

use super::blocks::{Block, Row};
use super::fates::Fate;
use super::lanes::Lanes;
use super::window::{Change, Window};

/// Writes the window's next generation into the same rows of the strip `out`.
#[inline(always)]
pub(super) fn step<V: Lanes, B: Block, const DEPTH: usize>(
    fate: &impl Fate<DEPTH>,
    window: &Window,
    out: &mut [u64],
) -> Change {
    let Window { first, rows, pitch, .. } = *window;
    let ends =
        |out: &[u64], plane| (out[plane * pitch + first], out[plane * pitch + first + rows - 1]);
    let old_ends: [_; DEPTH] = std::array::from_fn(|plane| ends(out, plane));
    let (mut change, whole) = (Change::default(), rows - rows % V::ROWS);
    if whole > 0 {
        change.anywhere |= step_rows::<V, B, DEPTH>(fate, window, first, whole, out);
    }
    if whole < rows {
        change.anywhere |=
            step_rows::<u64, B, DEPTH>(fate, window, first + whole, rows - whole, out);
    }
    for (plane, (top, bottom)) in old_ends.into_iter().enumerate() {
        change.top |= top ^ ends(out, plane).0;
        change.bottom |= bottom ^ ends(out, plane).1;
    }
    change
}

/// Steps a whole number of registers of rows, and gives the columns in which `out` changed.
#[inline(always)]
fn step_rows<V: Lanes, B: Block, const DEPTH: usize>(
    fate: &impl Fate<DEPTH>,
    window: &Window,
    first: usize,
    rows: usize,
    out: &mut [u64],
) -> u64 {
    let (window, groups) = (Window { first, rows, ..*window }, rows / V::ROWS);
    let bands: [_; DEPTH] = std::array::from_fn(|plane| window.body(plane).map(V::groups));
    let mut planes = out.chunks_mut(window.pitch);
    let mut out: [_; DEPTH] = std::array::from_fn(|_| {
        V::groups_mut(&mut planes.next().expect("a strip has the rule's planes")[first..][..rows])
    });
    let above =
        sum_beyond::<V, B, DEPTH>(fate, std::array::from_fn(|plane| window.row_above(plane, 1)));
    let below =
        sum_beyond::<V, B, DEPTH>(fate, std::array::from_fn(|plane| window.row_below(plane, 1)));
    let mut descent = Descent {
        fate,
        block: PhantomData::<B>,
        bands,
        before: above,
        now: above,
        columns: V::repeat(window.columns),
        changed: V::repeat(0),
    };
    descent.now = descent.sum_across(0);
    for group in 1..groups {
        descent.finish(group - 1, descent.sum_across(group), &mut out);
    }
    descent.finish(groups - 1, below, &mut out);
    descent.changed.columns()
}

#[inline(always)]
fn sum_across<V: Lanes, B: Block>([west, middle, east]: [V; 3]) -> Row<V> {
    B::row(middle.west(west), middle, middle.east(east))
}

/// The sum of a row just outside the window, in every lane.
#[inline(always)]
fn sum_beyond<V: Lanes, B: Block, const DEPTH: usize>(
    fate: &impl Fate<DEPTH>,
    row: [[u64; 3]; DEPTH],
) -> Row<V> {
    let counted = |side: usize| fate.counted(row.map(|plane| plane[side]));
    let [a, b, c] = sum_across::<u64, B>([counted(0), counted(1), counted(2)]);
    [V::repeat(a), V::repeat(b), V::repeat(c)]
}

/// The state of the pass. It is a struct and not a closure, because a closure that is not inlined
/// is compiled without the vector instructions that its caller enables.
struct Descent<'a, F, B, V: Lanes, const DEPTH: usize> {
    fate: &'a F,
    block: PhantomData<B>,
    /// Each plane's west, middle and east strips.
    bands: [[&'a [V::Words]; 3]; DEPTH],
    before: Row<V>,
    now: Row<V>,
    columns: V,
    changed: V,
}

impl<F: Fate<DEPTH>, B: Block, V: Lanes, const DEPTH: usize> Descent<'_, F, B, V, DEPTH> {
    #[inline(always)]
    fn cells(&self, side: usize, group: usize) -> [V; DEPTH] {
        let mut cells = [self.columns; DEPTH];
        for (cells, band) in cells.iter_mut().zip(&self.bands) {
            *cells = V::load(&band[side][group]);
        }
        cells
    }

    #[inline(always)]
    fn sum_across(&self, group: usize) -> Row<V> {
        let (west, east) = (self.cells(0, group), self.cells(2, group));
        let middle = self.fate.counted(self.cells(1, group));
        sum_across::<V, B>([self.fate.counted(west), middle, self.fate.counted(east)])
    }

    /// Writes one group of rows, given the sum of the next, and moves down to that.
    #[inline(always)]
    fn finish(&mut self, group: usize, after: Row<V>, out: &mut [&mut [V::Words]; DEPTH]) {
        let next = self.fate.next(self.cells(1, group), B::total(self.before, self.now, after));
        for (&next, out) in next.iter().zip(out) {
            let next = next & self.columns;
            self.changed = self.changed | next ^ V::load(&out[group]);
            next.store(&mut out[group]);
        }
        (self.before, self.now) = (self.now, after);
    }
}
