//! How much of the world there is to show.

use crate::world::{Bounds, Point, Scene};

/// The board, and any piece that has just stepped off it.
pub(crate) fn extent(scene: &Scene) -> Bounds {
    let bounds = scene.bounds();
    let near = widened(bounds, 1);
    let places = scene.figures.iter().map(|figure| figure.pos).filter(|&p| near.contains(p));
    places.fold(bounds, Bounds::including)
}

pub(crate) fn union(one: Bounds, other: Bounds) -> Bounds {
    if other.is_empty() { one } else { one.including(other.min).including(other.max) }
}

pub(crate) fn middle(Bounds { min, max }: Bounds) -> Point {
    Point::new(min.x.midpoint(max.x), min.y.midpoint(max.y))
}

/// With so many more cells on every side.
pub(crate) fn widened(Bounds { min, max }: Bounds, cells: i64) -> Bounds {
    Bounds {
        min: Point::new(min.x.saturating_sub(cells), min.y.saturating_sub(cells)),
        max: Point::new(max.x.saturating_add(cells), max.y.saturating_add(cells)),
    }
}
