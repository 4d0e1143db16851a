//! Places that are *asleep*: the arm was tried there in vain, and would be again until one of the
//! cells that it read is written.

use hashbrown::{HashMap, HashSet};

use crate::world::Point;

/// No more reads than this are kept.
const MOST_READS: usize = 1 << 21;
const END: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Sleepers {
    places: HashSet<Point>,
    /// For each cell that was read, the start of its chain in `readers`.
    chains: HashMap<Point, u32>,
    /// A place and the next link. One that has woken stays in its other chains, which does no harm.
    readers: Vec<(Point, u32)>,
}

impl Sleepers {
    #[inline]
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn is_full(&self) -> bool {
        self.readers.len() >= MOST_READS
    }

    pub fn add(&mut self, place: Point, read: impl Iterator<Item = Point>) {
        self.places.insert(place);
        for cell in read {
            let first = self.chains.entry(cell).or_insert(END);
            self.readers.push((place, *first));
            *first = self.readers.len() as u32 - 1;
        }
    }

    /// Adds to `woken` the places that read a cell.
    pub fn wake(&mut self, cell: Point, woken: &mut Vec<Point>) {
        let mut link = self.chains.remove(&cell).unwrap_or(END);
        while let Some(&(place, next)) = self.readers.get(link as usize) {
            woken.extend(self.places.take(&place));
            link = next;
        }
    }

    pub fn into_places(self) -> impl Iterator<Item = Point> {
        self.places.into_iter()
    }
}
