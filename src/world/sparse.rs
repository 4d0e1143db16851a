//! The cells of a plane: small square patches, kept only where something is not background.

use std::cell::Cell;
use std::hint::select_unpredictable;

use hashbrown::HashMap;

use super::ends::Ends;
use super::{Bounds, Point};
use crate::source::pace::pace;

const SHIFT: u32 = 3;
const SIDE: usize = 1 << SHIFT;

#[derive(Clone, Debug)]
pub(super) struct Sparse {
    background: i64,
    patches: HashMap<Point, Patch>,
    /// The live cells whose values no byte holds.
    wide: HashMap<Point, i64>,
    live: usize,
    /// A cache of the box around the live cells, dropped when a cell on its edge is cleared.
    bounds: Cell<Option<Bounds>>,
    /// For measuring that box again: the extremes of the live cells' `x`, and of their `y`.
    ends: [Ends<i64>; 2],
}

#[derive(Clone, Debug, PartialEq)]
struct Patch {
    /// A bit for each cell that is not background.
    live: u64,
    /// The value of each of those, or [`WIDE`]. The others are 0.
    cells: [u8; SIDE * SIDE],
}

const WIDE: u8 = u8::MAX;

#[inline]
fn locate(p: Point) -> (Point, usize) {
    let within = (p.y as usize % SIDE) * SIDE + p.x as usize % SIDE;
    (Point::new(p.x >> SHIFT, p.y >> SHIFT), within)
}

impl Sparse {
    pub fn new(background: i64) -> Sparse {
        let (patches, wide, bounds, ends) = Default::default();
        Sparse { background, patches, wide, live: 0, bounds, ends }
    }

    #[inline]
    pub fn get(&self, p: Point) -> i64 {
        let (key, within) = locate(p);
        self.patches.get(&key).map_or(self.background, |patch| self.cell_of(patch, within, p))
    }

    #[inline(always)]
    fn cell_of(&self, patch: &Patch, within: usize, p: Point) -> i64 {
        match patch.cells[within] {
            WIDE => self.wide[&p],
            byte => {
                select_unpredictable(patch.live >> within & 1 != 0, byte.into(), self.background)
            }
        }
    }

    pub fn set(&mut self, p: Point, cell: i64) {
        let ((key, within), is_live) = (locate(p), cell != self.background);
        let blank = || {
            pace(2 * size_of::<(Point, Patch)>());
            Patch { live: 0, cells: [0; SIDE * SIDE] }
        };
        let byte = if is_live { u8::try_from(cell).unwrap_or(WIDE) } else { 0 };
        if byte == WIDE {
            pace(2 * size_of::<(Point, i64)>());
        }
        let patch = self.patches.entry(key).or_insert_with(blank);
        let was_live = patch.live >> within & 1 != 0;
        match (std::mem::replace(&mut patch.cells[within], byte), byte) {
            (_, WIDE) => _ = self.wide.insert(p, cell),
            (WIDE, _) => _ = self.wide.remove(&p),
            _ => {}
        }
        patch.live ^= u64::from(was_live != is_live) << within;
        self.live = self.live + usize::from(is_live) - usize::from(was_live);
        if patch.live == 0 {
            self.patches.remove(&key);
        }
        if was_live != is_live {
            self.ends[0].note(|| p.x, is_live);
            self.ends[1].note(|| p.y, is_live);
        }
        let bounds = self.bounds.get_mut();
        *bounds = bounds.and_then(|known @ Bounds { min, max }| match is_live {
            true => Some(known.including(p)),
            false => {
                (![min.x, max.x].contains(&p.x) && ![min.y, max.y].contains(&p.y)).then_some(known)
            }
        });
    }

    /// The cells that are not background, in no order.
    pub fn live_cells(&self) -> impl Iterator<Item = (Point, i64)> {
        self.patches.iter().flat_map(move |(key, patch)| {
            pace(SIDE * SIDE);
            let corner = *key * SIDE as i64;
            let rest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(patch.live), rest).map(move |bits| {
                let within = bits.trailing_zeros() as usize;
                let p = corner + Point::new((within % SIDE) as i64, (within / SIDE) as i64);
                (p, self.cell_of(patch, within, p))
            })
        })
    }

    pub fn live_count(&self) -> usize {
        self.live
    }

    pub fn bounds(&self) -> Bounds {
        let corner = |is_least| {
            let x = self.ends[0].of(self.live, self.live_cells().map(|(p, _)| p.x), is_least)?;
            let y = self.ends[1].of(self.live, self.live_cells().map(|(p, _)| p.y), is_least)?;
            Some(Point::new(x, y))
        };
        let measure = || Some(Bounds { min: corner(true)?, max: corner(false)? });
        let bounds = self.bounds.get().or_else(measure).unwrap_or(Bounds::EMPTY);
        self.bounds.set(Some(bounds));
        bounds
    }
}

impl PartialEq for Sparse {
    fn eq(&self, other: &Sparse) -> bool {
        self.live == other.live && self.patches == other.patches && self.wide == other.wide
    }
}
