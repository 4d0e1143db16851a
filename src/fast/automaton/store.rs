//! Moves a board into the kernel's store.

use hashbrown::HashMap;

use crate::kernels::automaton::{Field, MOST_STATES};
use crate::world::{BYTE_HOLE, Grid, HOLE, Point, Topology, widen};

/// Each value on a board with how many cells hold it, in order but for a plane's background, which
/// is first. Holes count as a value. `None` if there are more values than the kernel has states.
pub(super) fn census(board: &Grid) -> Option<Vec<(i64, u64)>> {
    let mut counts = HashMap::<i64, u64>::new();
    let mut tally = |cell, cells| {
        if cells > 0 && counts.len() <= MOST_STATES {
            *counts.entry(cell).or_default() += cells;
        }
    };
    if let Some(bytes) = board.bytes() {
        (0..=u8::MAX).zip(histogram(bytes)).for_each(|(byte, cells)| tally(widen(byte), cells));
    } else if let Some((field, palette)) = board.as_field() {
        let states = (0..=u8::MAX).zip(palette).skip(board.background().is_some().into());
        states.for_each(|(state, &cell)| {
            tally(cell, field.count(state).try_into().unwrap_or(u64::MAX))
        });
    } else if board.background().is_some() {
        board.for_each_live(|_, cell| tally(cell, 1));
    } else {
        let mut row = vec![0; board.width()];
        for y in 0..board.height() as i64 {
            board.read_row(Point::new(0, y), &mut row);
            row.chunk_by(i64::eq).for_each(|run| tally(run[0], run.len() as u64));
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable();
    counts.splice(..0, board.background().map(|background| (background, u64::MAX)));
    (counts.len() <= MOST_STATES).then_some(counts)
}

fn histogram(bytes: &[u8]) -> [u64; 256] {
    // Several tallies, so that a run of one value does not wait on one counter.
    let mut tallies = [[0u32; 256]; 4];
    for cells in bytes.chunks(tallies.len()) {
        tallies.iter_mut().zip(cells).for_each(|(tally, &byte)| tally[usize::from(byte)] += 1);
    }
    std::array::from_fn(|byte| tallies.iter().map(|tally| u64::from(tally[byte])).sum())
}

/// The cells of `board` as indexes into `palette`, which has all of its values.
pub(super) fn field_of(board: &Grid, palette: &[i64]) -> Field {
    let states: HashMap<i64, u8> = palette.iter().copied().zip(0..=u8::MAX).collect();
    if board.background().is_some() {
        let mut field = Field::plane(palette.len());
        board.for_each_live(|p, cell| field.set(p.x, p.y, states[&cell]));
        return field;
    }
    let (size, wraps) = ((board.width(), board.height()), board.topology() == Topology::Torus);
    let Some(bytes) = board.bytes() else {
        let mut cells = vec![0; size.0];
        return Field::from_rows(size, wraps, palette.len(), |y, row| {
            board.read_row(Point::new(0, y as i64), &mut cells);
            row.iter_mut().zip(&cells).for_each(|(state, cell)| *state = states[cell]);
        });
    };
    let mut of_byte = [0; 256];
    for (&cell, &state) in &states {
        let byte = if cell == HOLE { BYTE_HOLE } else { cell as u8 };
        if widen(byte) == cell {
            of_byte[usize::from(byte)] = state;
        }
    }
    Field::from_rows(size, wraps, palette.len(), |y, row| {
        let cells = row.iter_mut().zip(&bytes[y * size.0..]);
        cells.for_each(|(state, &byte)| *state = of_byte[usize::from(byte)]);
    })
}
