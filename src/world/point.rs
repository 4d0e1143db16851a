//! Points, directions and boxes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};

use crate::source::{Diagnostic, Result, to_count};

/// Ordered by `x` first, as the language orders pairs. Its operators wrap; a program's arithmetic
/// goes through [`super::arithmetic`], which reports overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ZERO: Point = Point::new(0, 0);
    pub const NORTH: Point = Point::new(0, -1);
    pub const EAST: Point = Point::new(1, 0);
    pub const SOUTH: Point = Point::new(0, 1);
    pub const WEST: Point = Point::new(-1, 0);
    pub const ORTHOGONAL: [Point; 4] = [Point::NORTH, Point::EAST, Point::SOUTH, Point::WEST];
    pub const COMPASS: [(Point, &str); 8] = [
        (Point::NORTH, "north"),
        (Point::new(1, -1), "northeast"),
        (Point::EAST, "east"),
        (Point::new(1, 1), "southeast"),
        (Point::SOUTH, "south"),
        (Point::new(-1, 1), "southwest"),
        (Point::WEST, "west"),
        (Point::new(-1, -1), "northwest"),
    ];
    /// The directions of [`Point::COMPASS`], without their names.
    pub const RING: [Point; 8] = {
        let [(a, _), (b, _), (c, _), (d, _), (e, _), (f, _), (g, _), (h, _)] = Point::COMPASS;
        [a, b, c, d, e, f, g, h]
    };
    /// The six directions of a hex grid, clockwise from east.
    pub const HEXAGONAL: [Point; 6] = [
        Point::EAST,
        Point::SOUTH,
        Point::new(-1, 1),
        Point::WEST,
        Point::NORTH,
        Point::new(1, -1),
    ];

    #[inline]
    pub const fn new(x: i64, y: i64) -> Point {
        Point { x, y }
    }

    /// Turned clockwise by so many quarters.
    #[inline]
    pub fn turned(self, quarters: i64) -> Point {
        let Point { x, y } = self;
        match quarters & 3 {
            0 => self,
            1 => Point::new(y.wrapping_neg(), x),
            2 => -self,
            _ => Point::new(y, x.wrapping_neg()),
        }
    }

    /// Turned clockwise by so many sixths, as a direction of a hex grid. `None` if that overflows.
    pub fn hex_turned(self, sixths: i64) -> Option<Point> {
        let (x, y) = (i128::from(self.x), i128::from(self.y));
        let (x, y) = (0..sixths.rem_euclid(6)).fold((x, y), |(x, y), _| (-y, x + y));
        Some(Point::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    /// How many steps of the compass lead here from `(0, 0)`.
    pub fn reach(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }

    /// A key that sorts points in reading order.
    #[inline]
    pub fn reading_order(self) -> (i64, i64) {
        (self.y, self.x)
    }

    pub fn direction_name(self) -> Option<&'static str> {
        Point::COMPASS.iter().find(|(direction, _)| *direction == self).map(|(_, name)| *name)
    }

    /// Both coordinates in one word, without loss while they fit in 32 bits.
    #[inline]
    pub fn folded(self) -> u64 {
        (self.x as u64).wrapping_add((self.y as u64).rotate_left(32))
    }
}

impl Hash for Point {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128((self.x as u64 as u128) << 64 | self.y as u64 as u128);
    }
}

impl Add for Point {
    type Output = Point;

    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Point {
    type Output = Point;

    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl Mul<i64> for Point {
    type Output = Point;

    #[inline]
    fn mul(self, times: i64) -> Point {
        Point::new(self.x.wrapping_mul(times), self.y.wrapping_mul(times))
    }
}

impl Neg for Point {
    type Output = Point;

    #[inline]
    fn neg(self) -> Point {
        Point::ZERO - self
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A box, with both corners inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EMPTY: Bounds = Bounds { min: Point::ZERO, max: Point::new(-1, -1) };

    pub fn of_size(width: usize, height: usize) -> Bounds {
        Bounds { min: Point::ZERO, max: Point::new(width as i64 - 1, height as i64 - 1) }
    }

    /// The box with these corners, in any order, unless it has more points than an int can count.
    #[inline]
    pub fn spanning(a: Point, b: Point) -> Result<Bounds> {
        let (across, down) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        let area = across.saturating_add(1).saturating_mul(down.saturating_add(1));
        let min = Point::new(a.x.min(b.x), a.y.min(b.y));
        let bounds = Bounds { min, max: Point::new(a.x.max(b.x), a.y.max(b.y)) };
        if area <= i64::MAX as u64 { Ok(bounds) } else { Err(too_many_points(a, b)) }
    }

    pub fn is_empty(self) -> bool {
        self.max.x < self.min.x || self.max.y < self.min.y
    }

    /// The width and the height as ints, which may be more than a `usize` can count.
    pub fn size(self) -> Point {
        Point::new(extent(self.min.x, self.max.x), extent(self.min.y, self.max.y))
    }

    pub fn width(self) -> usize {
        to_count(self.size().x)
    }

    pub fn height(self) -> usize {
        to_count(self.size().y)
    }

    pub fn area(self) -> u128 {
        self.size().x as u128 * self.size().y as u128
    }

    #[inline]
    pub fn contains(self, p: Point) -> bool {
        (self.min.x..=self.max.x).contains(&p.x) && (self.min.y..=self.max.y).contains(&p.y)
    }

    /// The least box around this one and `p`.
    pub fn including(self, p: Point) -> Bounds {
        if self.is_empty() {
            return Bounds { min: p, max: p };
        }
        let min = Point::new(self.min.x.min(p.x), self.min.y.min(p.y));
        Bounds { min, max: Point::new(self.max.x.max(p.x), self.max.y.max(p.y)) }
    }

    /// With so many more cells on each side, unless it is empty.
    pub fn grown(self, margin: i64) -> Bounds {
        let margin = Point::new(margin, margin) * i64::from(!self.is_empty());
        Bounds { min: self.min - margin, max: self.max + margin }
    }

    /// In reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let Bounds { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Point::new(x, y)))
    }
}

#[cold]
fn too_many_points(a: Point, b: Point) -> Diagnostic {
    Diagnostic::run(format!("the box from {a} to {b} has more points than an int can count"))
}

fn extent(first: i64, last: i64) -> i64 {
    last.saturating_sub(first).saturating_add(1).max(0)
}
