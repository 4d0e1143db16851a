//! How much of the world there is to show.

use super::Lattice;
use crate::source::pace::pace;
use crate::world::{Bounds, Point, Scene, Side};

/// A hex plane with more live cells is not searched for how far they reach.
const SEARCHED_CELLS: u128 = 1 << 22;

/// The places of the board, and of any piece that has just stepped off it.
pub(super) fn extent(scene: &Scene) -> Bounds {
    match scene.board.is_hex() {
        true => places_of_halves(hex_extent(scene)),
        false => piece_places(scene).fold(scene.bounds(), Bounds::including),
    }
}

/// As [`extent`] for a hex board, but with `x` in half cells. The corners of its bounds are often
/// holes or background, and are left out.
pub(super) fn hex_extent(scene: &Scene) -> Bounds {
    let (board, Bounds { min, max }) = (&scene.board, scene.board.bounds());
    let mut halves = Bounds::EMPTY;
    let mut include = |cell: Point| halves = halves.including(Lattice::Hex.in_halves(cell));
    piece_places(scene).for_each(&mut include);
    if board.background().is_none() {
        for y in min.y..=max.y {
            pace(board.width());
            let mut cells =
                (min.x..=max.x).map(|x| Point::new(x, y)).filter(|&p| board.contains(p));
            cells.next().into_iter().chain(cells.next_back()).for_each(&mut include);
        }
    } else if board.live_count() <= SEARCHED_CELLS {
        board.for_each_live(|cell, _| include(cell));
    } else {
        [min, max].into_iter().for_each(&mut include);
    }
    // What heads a column stands over its first place, even if that is a hole.
    let Bounds { min, max } = scene.marks.bounds;
    for (side, y) in [(Side::Top, min.y), (Side::Bottom, max.y)] {
        if !scene.marks.margins[side as usize].is_empty() {
            [min.x, max.x].into_iter().for_each(|x| include(Point::new(x, y)));
        }
    }
    halves
}

pub(super) fn places_of_halves(Bounds { min, max }: Bounds) -> Bounds {
    Bounds { min: Point::new(min.x >> 1, min.y), max: Point::new(max.x >> 1, max.y) }
}

/// Where the pieces stand that are on the board or next to it.
fn piece_places(scene: &Scene) -> impl Iterator<Item = Point> {
    let near = widened(scene.bounds(), 1);
    scene.figures.iter().map(|figure| figure.pos).filter(move |&p| near.contains(p))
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
