//! Equality, order and hashing of grids, none of which depends on the store.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::{Grid, Store, Topology, narrow};
use crate::source::pace::pace;
use crate::world::{Bounds, sort_by_key};

impl Grid {
    /// The live cells in reading order: the same for equal grids in any two stores.
    fn listing(&self) -> Vec<((i64, i64), i64)> {
        let mut cells = vec![];
        self.for_each_live(|p, cell| cells.push((p.reading_order(), cell)));
        sort_by_key(&mut cells, |&cell| cell);
        cells
    }

    fn shape(&self) -> (Topology, usize, usize, bool) {
        (self.topology, self.height, self.width, self.is_hex)
    }

    fn cells(&self) -> impl Iterator<Item = i64> {
        Bounds::of_size(self.width, self.height).points().inspect(|_| pace(8)).map(|p| self.get(p))
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        pace(self.weight());
        self.shape() == other.shape()
            && match (&self.store, &other.store) {
                (Store::Bytes(a), Store::Bytes(b)) => a == b,
                (Store::Words(a), Store::Words(b)) => a == b,
                (Store::Sparse(a), Store::Sparse(b)) => a == b,
                (Store::Field { field: a, palette: p }, Store::Field { field: b, palette: q })
                    if p == q =>
                {
                    a.same_cells(b)
                }
                _ => self.live_count() == other.live_count() && self.cmp(other).is_eq(),
            }
    }
}

impl Eq for Grid {}

impl Ord for Grid {
    fn cmp(&self, other: &Grid) -> Ordering {
        let cells = match self.background().or(other.background()) {
            Some(_) => self.listing().cmp(&other.listing()),
            None if let (Some(a), Some(b)) = (self.bytes(), other.bytes()) => {
                pace(a.len());
                // A hole is the greatest byte, but the least cell.
                let rank = |byte: &u8| byte.wrapping_add(1);
                a.iter().map(rank).cmp(b.iter().map(rank))
            }
            None => self.cells().cmp(other.cells()),
        };
        cells.then(self.shape().cmp(&other.shape()))
    }
}

impl PartialOrd for Grid {
    fn partial_cmp(&self, other: &Grid) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shape().hash(state);
        pace(self.weight());
        match (self.background(), self.bytes()) {
            (Some(_), _) => self.listing().hash(state),
            (None, Some(bytes)) => state.write(bytes),
            // It may equal a grid of bytes.
            (None, None) => match self.cells().map(narrow).collect::<Option<Vec<_>>>() {
                Some(bytes) => state.write(&bytes),
                None => self.cells().for_each(|cell| cell.hash(state)),
            },
        }
    }
}
