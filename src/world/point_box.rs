//! The points of a rectangle, as a list that is not stored.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::Range;

use super::{Bounds, Point};
use crate::source::pace::pace;
use crate::source::{limits, to_count};

/// The points of a rectangle in reading order, or a slice of them.
#[derive(Clone, Debug)]
pub(crate) struct PointBox {
    corner: Point,
    width: usize,
    /// Which of the rectangle's points these are.
    part: Range<usize>,
    /// Filled only where the points serve as directions.
    stored: OnceCell<Box<[Point]>>,
}

impl PointBox {
    /// `bounds` is not empty, and has at most `isize::MAX` points.
    pub fn new(bounds: Bounds) -> PointBox {
        PointBox::from_parts(bounds.min, bounds.width(), 0..to_count(bounds.area().cast_signed()))
    }

    pub fn from_parts(corner: Point, width: usize, part: Range<usize>) -> PointBox {
        PointBox { corner, width, part, stored: OnceCell::new() }
    }

    pub fn parts(&self) -> (Point, usize, Range<usize>) {
        (self.corner, self.width, self.part.clone())
    }

    pub fn len(&self) -> usize {
        self.part.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Point {
        let index = self.part.start + index;
        self.corner + Point::new((index % self.width) as i64, (index / self.width) as i64)
    }

    pub fn index_of(&self, p: Point) -> Option<usize> {
        let offset = |at: i64, from| usize::try_from(at.checked_sub(from)?).ok();
        let x = offset(p.x, self.corner.x).filter(|&x| x < self.width)?;
        let index = offset(p.y, self.corner.y)?.checked_mul(self.width)?.checked_add(x)?;
        self.part.contains(&index).then(|| index - self.part.start)
    }

    pub fn slice(&self, part: Range<usize>) -> PointBox {
        let part = self.part.start + part.start..self.part.start + part.end;
        PointBox { part, stored: OnceCell::new(), ..*self }
    }

    /// The rectangle, if these are all of its points.
    pub fn whole(&self) -> Option<Bounds> {
        let is_whole = self.part.start == 0 && self.len().is_multiple_of(self.width);
        let last = self.len().checked_sub(1).filter(|_| is_whole)?;
        Some(Bounds { min: self.corner, max: self.get(last) })
    }

    /// The least point if `end` is `Less`, and else the greatest. Points are ordered by `x` first.
    pub fn extreme(&self, end: Ordering) -> Option<Point> {
        let (last, column) = (self.len().checked_sub(1)?, |index| index % self.width);
        let to_row_end = self.width - 1 - column(self.part.start);
        // Where the points do not reach the side of the rectangle, they lie in one row.
        Some(self.get(match end {
            Ordering::Less => Some(column(to_row_end + 1)).filter(|&it| it <= last).unwrap_or(0),
            _ => last.checked_sub(column(self.part.end)).unwrap_or(last),
        }))
    }

    /// Empty if there are too many to store, which `List::check_length` reports.
    pub fn stored(&self) -> &[Point] {
        self.stored.get_or_init(|| {
            let len = if self.len() <= limits::LIST_LENGTH.most { self.len() } else { 0 };
            pace(len * size_of::<Point>());
            (0..len).map(|index| self.get(index)).collect()
        })
    }

    /// Compares as lists, without walking either.
    pub fn compare(&self, other: &PointBox) -> Ordering {
        // Two boxes first differ at their start, or where either begins its second or third row.
        let row_starts = |it: &PointBox| {
            let second = it.width - it.part.start % it.width;
            [second, second.saturating_add(it.width)]
        };
        let ([a, b], [c, d]) = (row_starts(self), row_starts(other));
        let shared = [0, a, b, c, d].into_iter().filter(|&at| at < self.len().min(other.len()));
        match shared.filter(|&at| self.get(at) != other.get(at)).min() {
            Some(at) => self.get(at).cmp(&other.get(at)),
            None => self.len().cmp(&other.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every slice of every small box, with its points.
    fn samples() -> Vec<(PointBox, Vec<Point>)> {
        let mut samples = vec![];
        for (left, width, height) in [(0, 1, 4), (0, 2, 3), (-1, 3, 3), (0, 3, 3), (1, 2, 4)] {
            let bounds =
                Bounds { min: Point::new(left, 0), max: Point::new(left + width - 1, height - 1) };
            let points: Vec<_> = bounds.points().collect();
            for part in (0..=points.len()).flat_map(|end| (0..=end).map(move |start| start..end)) {
                samples.push((PointBox::new(bounds).slice(part.clone()), points[part].to_vec()));
            }
        }
        samples
    }

    #[test]
    fn a_box_answers_as_the_list_of_its_points_does() {
        let samples = samples();
        for (lazy, points) in &samples {
            assert_eq!(lazy.stored(), points);
            assert_eq!(lazy.extreme(Ordering::Less), points.iter().min().copied());
            assert_eq!(lazy.extreme(Ordering::Greater), points.iter().max().copied());
            assert!(lazy.whole().is_none_or(|whole| whole.points().eq(points.iter().copied())));
            for p in Bounds::of_size(3, 4).grown(2).points() {
                assert_eq!(lazy.index_of(p), points.iter().position(|&it| it == p));
            }
            for (other, others) in &samples {
                assert_eq!(lazy.compare(other), points.cmp(others), "{points:?} {others:?}");
            }
        }
    }
}
