//! Settles a rule such as `"O." -> ".O"` in one pass: each mover goes straight to where it will
//! rest, and the number of rounds follows from the distances.

use std::hint::select_unpredictable;

use super::sweep::{Offset, Pass, Source};

pub(crate) struct Slide {
    way: Offset,
    is_mover: [bool; 256],
    /// The value that movers change places with.
    gap: u8,
}

impl Slide {
    /// `None` unless the passes come to that, along a row or a column.
    pub fn of(passes: &[Pass]) -> Option<Slide> {
        let [Pass { tests, writes, .. }] = passes else { return None };
        let ([(_, movers), (way, gaps)], &[((0, 0), behind), (to, ahead)]) =
            (&tests[..], &writes[..])
        else {
            return None;
        };
        let is_mover: [bool; 256] =
            std::array::from_fn(|byte| movers.iter().any(|it| it.contains(&(byte as u8))));
        let gap = *gaps.first()?.start();
        let copies = |source, from: Offset, tested: &[_]| match source {
            Source::Value(value) => *tested == [value..=value],
            Source::Cell(cell) => cell == from,
        };
        let fits = to == *way
            && way.0.abs() + way.1.abs() == 1
            && *gaps == [gap..=gap]
            && !is_mover[usize::from(gap)]
            && copies(behind, *way, gaps)
            && copies(ahead, (0, 0), movers);
        fits.then_some(Slide { way: *way, is_mover, gap })
    }

    /// Settles rows of `width` cells. Gives the number of rounds that would have changed something.
    pub fn settle(&self, cells: &mut [u8], width: usize) -> u64 {
        let height = cells.len() / width;
        // Each lane is walked from the end that its movers go to.
        let (lanes, pitch, length, step) = match self.way {
            (0, dy) => (width, 1, height, -dy as isize * width as isize),
            (dx, _) => (height, width, width, -dx as isize),
        };
        let mut rounds = 0;
        for lane in 0..lanes {
            let first =
                lane * pitch + if step < 0 { (length - 1) * step.unsigned_abs() } else { 0 };
            let at = |index: usize| first.wrapping_add_signed(index as isize * step);
            // Where the next mover will rest, and the round in which the last one came to rest.
            let (mut free, mut arrival) = (0, 0);
            for index in 0..length {
                let cell = std::mem::replace(&mut cells[at(index)], self.gap);
                let is_mover = self.is_mover[usize::from(cell)];
                cells[at(select_unpredictable(is_mover, free, index))] = cell;
                // A mover takes a round a cell, and cannot arrive as soon as the one ahead of it.
                let later = (index - free).max(arrival + 1);
                arrival = select_unpredictable(is_mover & (index > free), later, arrival);
                rounds = rounds.max(arrival);
                let is_wall = !is_mover & (cell != self.gap);
                arrival = select_unpredictable(is_wall, 0, arrival);
                free = select_unpredictable(is_wall, index + 1, free + usize::from(is_mover));
            }
        }
        rounds as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::sweep::Sweep;

    #[test]
    fn it_ends_as_the_sweep_does_after_as_many_rounds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for way in [(1, 0), (-1, 0), (0, 1), (0, -1)].repeat(50) {
            let passes = [Pass {
                tests: vec![((0, 0), vec![b'a'..=b'b']), (way, vec![b'.'..=b'.'])],
                writes: vec![((0, 0), Source::Value(b'.')), (way, Source::Cell((0, 0)))],
                right_to_left: way.0 < 0,
                bottom_to_top: way.1 < 0,
            }];
            let (width, height) = (rng.usize(1..20), rng.usize(1..20));
            let mut cells: Vec<_> =
                (0..width * height).map(|_| b".....aaabb#\xff"[rng.usize(..12)]).collect();
            let (mut sweep, mut due) = (Sweep::new((width, height), &passes, 1), cells.clone());
            sweep.load(&cells);
            let (rounds, _) = sweep.settle(|_| Ok(())).unwrap();
            sweep.changes(&cells).into_iter().for_each(|(x, y, cell)| due[y * width + x] = cell);
            assert_eq!(
                (Slide::of(&passes).unwrap().settle(&mut cells, width), cells),
                (rounds, due)
            );
        }
    }
}
