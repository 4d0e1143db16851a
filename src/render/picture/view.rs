//! The part of the world that a picture shows, and at what scale.

use crate::world::{Bounds, Point};

/// A wider or higher part is reduced until it fits.
const MOST_PLACES: usize = 1024;

/// A box of places, each a square of cells that gets one sprite. Squares are aligned to their size,
/// a power of two, so a place of a finer view lies within one place of a coarser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct View {
    pub places: Bounds,
    /// A place is `1 << shift` cells across.
    pub shift: u32,
}

impl View {
    /// The finest view of these cells. It has at least one place.
    pub fn of(cells: Bounds) -> View {
        let places = if cells.is_empty() { Bounds::of_size(1, 1) } else { cells };
        let mut view = View { places, shift: 0 };
        while view.longest_side() > MOST_PLACES {
            let Bounds { min, max } = view.places;
            let places = Bounds { min: reduced(min, 1), max: reduced(max, 1) };
            view = View { places, shift: view.shift + 1 };
        }
        view
    }

    pub fn longest_side(self) -> usize {
        self.places.width().max(self.places.height())
    }

    pub fn area(self) -> usize {
        self.places.width() * self.places.height()
    }

    /// Where the place that holds `cell` comes in reading order.
    #[inline]
    pub fn index_of(self, cell: Point) -> Option<usize> {
        let (place, Bounds { min, max }) = (reduced(cell, self.shift), self.places);
        let index = || (place.y - min.y) * (max.x - min.x + 1) + (place.x - min.x);
        self.places.contains(place).then(|| index() as usize)
    }

    /// The first cell of each place, in reading order.
    pub fn corners(self) -> impl Iterator<Item = Point> {
        self.places.points().map(move |p| Point::new(p.x << self.shift, p.y << self.shift))
    }
}

#[inline]
fn reduced(p: Point, shift: u32) -> Point {
    Point::new(p.x >> shift, p.y >> shift)
}
