//! Tries a pattern at one place.

use hashbrown::HashSet;

use super::found::{Found, match_order};
use super::shape::{CellTest, Element, Shape, offset};
use crate::ir::{KindId, Occupant};
use crate::source::{Diagnostic, Result, limits};
use crate::world::arithmetic::gcd;
use crate::world::{Bounds, Grid, Point, Topology, World, Wrapping};

/// A run of this length is checked for having no end.
const LONG_RUN: usize = 256;

/// A position, as a pattern looks at it. The solver's is a packed state, of which each look is a
/// question that it notes. Every place that is asked about has been wrapped.
pub(crate) trait View {
    type Error: From<Diagnostic>;

    /// Only its size and topology are read.
    fn board(&self) -> &Grid;
    /// Beyond these there is no piece, and nothing but background or void.
    fn extent(&self) -> Bounds;
    fn passes(&mut self, p: Point, test: &CellTest) -> Result<bool, Self::Error>;
    fn is_vacant(&mut self, p: Point) -> Result<bool, Self::Error>;
    fn has_piece(&mut self, kind: KindId, p: Point) -> Result<bool, Self::Error>;
    /// One of the pieces at `p`; with `after`, the next of them.
    fn piece(
        &mut self,
        kind: KindId,
        p: Point,
        after: Option<u32>,
    ) -> Result<Option<u32>, Self::Error>;
    /// The first of them in the order of `every`, which is the one that a run takes.
    fn first_piece(&mut self, kind: KindId, p: Point) -> Result<Option<u32>, Self::Error>;
}

/// A world, and what is to be told of each cell that is looked at.
impl<F: FnMut(Point)> View for (&World, F) {
    type Error = Diagnostic;

    #[inline(always)]
    fn board(&self) -> &Grid {
        self.0.board()
    }

    fn extent(&self) -> Bounds {
        self.0.position().extent()
    }

    #[inline(always)]
    fn passes(&mut self, p: Point, test: &CellTest) -> Result<bool> {
        (self.1)(p);
        Ok(test.passes(self.0.board().get(p)))
    }

    #[inline(always)]
    fn is_vacant(&mut self, p: Point) -> Result<bool> {
        Ok(self.0.is_vacant(p))
    }

    #[inline(always)]
    fn has_piece(&mut self, kind: KindId, p: Point) -> Result<bool> {
        Ok(self.0.slot_at(kind, p, None).is_some())
    }

    #[inline(always)]
    fn piece(&mut self, kind: KindId, p: Point, after: Option<u32>) -> Result<Option<u32>> {
        Ok(self.0.slot_at(kind, p, after))
    }

    #[inline]
    fn first_piece(&mut self, kind: KindId, p: Point) -> Result<Option<u32>> {
        Ok(self.0.slots_at(kind, p).min_by(|&a, &b| self.0.pieces(kind).order(a, b)))
    }
}

/// Adds the matches of one shape, along one way, to a list.
pub(crate) struct Scanner<'s, V> {
    view: &'s mut V,
    shape: &'s Shape,
    found: &'s mut Found,
    here: Point,
    way: Point,
    /// Of the way among those listed, if the matches are to be sorted by that.
    pub rank: u32,
    /// An element, and the one piece that it may take.
    pub pinned: Option<(usize, u32)>,
    /// The most cells in a row that are all different.
    ring: usize,
    wrapping: Wrapping,
}

impl Shape {
    /// How many steps along `way` lead back to the same cell, or `usize::MAX`. `None` if every match
    /// would use a cell twice.
    #[inline(always)]
    pub fn room(&self, way: Point, board: &Grid) -> Option<usize> {
        let stride = way.x.unsigned_abs() | way.y.unsigned_abs();
        let is_straight = match board.topology() {
            Topology::Torus => {
                stride == 1 && !self.has_runs && self.cells <= board.width().min(board.height())
            }
            _ => stride > 0,
        };
        if is_straight { Some(usize::MAX) } else { ring(self, way, board) }
    }
}

impl<'s, V: View> Scanner<'s, V> {
    /// `None` if there can be no match along `way`.
    #[inline(always)]
    pub fn new(
        view: &'s mut V,
        shape: &'s Shape,
        found: &'s mut Found,
        way: Point,
    ) -> Option<Self> {
        let (ring, wrapping) = (shape.room(way, view.board())?, view.board().wrapping());
        found.trying.resize(shape.parts, 0);
        Some(Scanner {
            view,
            shape,
            found,
            here: Point::ZERO,
            way,
            rank: 0,
            pinned: None,
            ring,
            wrapping,
        })
    }

    /// Adds every match whose first cell is `here`.
    #[inline(always)]
    pub fn try_at(&mut self, here: Point) -> Result<(), V::Error> {
        self.here = self.wrapping.wrap(here);
        if self.shape.has_runs {
            if self.shape.elements[0].run.is_some() && self.is_inside_a_run()? {
                return Ok(());
            } else if !self.found.dead_ends.is_empty() {
                self.found.dead_ends.clear();
            }
        }
        self.try_from(0, 0).map(drop)
    }

    /// Adds every match in which the element `anchor` is at `p`.
    #[inline(always)]
    pub fn try_with(&mut self, anchor: usize, p: Point) -> Result<(), V::Error> {
        self.try_at(p - offset(self.shape.elements[anchor].step, self.way))
    }

    #[inline(always)]
    fn place(&self, step: Point) -> Point {
        self.wrapping.wrap(self.here + offset(step, self.way))
    }

    /// Whether a place passes an element's test, and is free of the kinds after its `not`.
    #[inline(always)]
    fn suits(&mut self, p: Point, element: &Element) -> Result<bool, V::Error> {
        if !self.view.passes(p, &element.test)? {
            return Ok(false);
        }
        for &kind in &element.absent {
            if self.view.has_piece(kind, p)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Matches the elements from `first` on, after runs of `shift` cells in all.
    #[inline(always)]
    fn try_from(&mut self, first: usize, shift: usize) -> Result<bool, V::Error> {
        let shape = self.shape;
        for (index, element) in (first..).zip(&shape.elements[first..]) {
            let step = element.step + Point::EAST * shift as i64;
            if let Some(least) = element.run {
                return self.try_run(index, step, least, shift);
            }
            if let Some((_, slot)) = self.pinned.filter(|pinned| pinned.0 == index) {
                self.found.trying[element.part] = slot;
                if element.test.is_anywhere || self.suits(self.place(step), element)? {
                    continue;
                }
                return Ok(false);
            }
            let p = self.place(step);
            if !self.suits(p, element)? {
                return Ok(false);
            }
            let kind = match element.occupant {
                Occupant::None if !self.view.is_vacant(p)? => return Ok(false),
                Occupant::Any | Occupant::None => continue,
                Occupant::Piece(kind) => kind,
            };

            let Some(slot) = self.view.piece(kind, p, None)? else { return Ok(false) };
            if self.view.piece(kind, p, Some(slot))?.is_some() {
                return self.try_each_piece(index, kind, p, shift);
            }
            self.found.trying[element.part] = slot;
        }
        let is_match = shape.cells + shift > 0;
        if is_match {
            limits::LIST_LENGTH.check(self.found.len(), "the list of matches")?;
            self.found.push_tried(self.here, self.way, self.rank);
        }
        Ok(is_match)
    }

    /// Each of the pieces that share a cell gives its own match.
    #[inline(never)]
    fn try_each_piece(
        &mut self,
        index: usize,
        kind: KindId,
        p: Point,
        shift: usize,
    ) -> Result<bool, V::Error> {
        let (mut matched, mut last) = (false, None);
        while let Some(slot) = self.view.piece(kind, p, last)? {
            (self.found.trying[self.shape.elements[index].part], last) = (slot, Some(slot));
            matched |= self.try_from(index + 1, shift)?;
        }
        Ok(matched)
    }

    /// Takes the longest run that lets the rest match.
    #[inline(never)]
    fn try_run(
        &mut self,
        index: usize,
        step: Point,
        least: usize,
        shift: usize,
    ) -> Result<bool, V::Error> {
        if shift > 0 && self.found.dead_ends.contains(&(index, shift)) {
            return Ok(false);
        }
        let (element, before) = (&self.shape.elements[index], self.found.trying.len());
        let (room, mut longest, mut most) = (self.ring - self.shape.cells - shift, 0, usize::MAX);
        while longest < room
            && let Some(slot) = self.admits(element, step + Point::EAST * longest as i64)?
        {
            self.found.trying.extend(slot);
            longest += 1;
            if longest == LONG_RUN && self.ring == usize::MAX {
                most = steps_to_leave(self.view.extent(), self.place(step), self.way);
            }
            if longest > most {
                let help = "nothing stops a run of `void`, or of a plane's background";
                return Err(Diagnostic::run("this run has no end").with_help(help).into());
            }
            limits::LIST_LENGTH.check(longest, "this run")?;
        }
        let mut matched = false;
        for length in (least..longest + 1).rev() {
            self.found.trying[element.part] = length as u32;
            self.found.trying.truncate(before + length);
            matched = self.try_from(index + 1, shift + length)?;
            if matched {
                break;
            }
        }
        self.found.trying.truncate(before);
        // Many runs would otherwise try every way to share the same cells out.
        if !matched && shift > 0 && self.shape.parts > 2 {
            self.found.dead_ends.insert((index, shift));
        }
        Ok(matched)
    }

    /// If a run can take the cell at `step`, the piece that it takes there, if any.
    #[inline(always)]
    fn admits(&mut self, element: &Element, step: Point) -> Result<Option<Option<u32>>, V::Error> {
        let p = self.place(step);
        Ok(match element.occupant {
            _ if !self.suits(p, element)? => None,
            Occupant::Any => Some(None),
            Occupant::None => self.view.is_vacant(p)?.then_some(None),
            Occupant::Piece(kind) => self.view.first_piece(kind, p)?.map(Some),
        })
    }

    /// Whether the cell before would extend the first run. A ring that is all one run starts at its
    /// first cell in match order.
    fn is_inside_a_run(&mut self) -> Result<bool, V::Error> {
        let (first, order) = (&self.shape.elements[0], match_order(self.here, self.way));
        if self.admits(first, Point::WEST)?.is_none() {
            return Ok(false);
        } else if self.ring == usize::MAX {
            return Ok(true);
        }
        for step in (1..self.ring as i64).map(|steps| Point::WEST * steps) {
            if match_order(self.place(step), self.way) < order
                || self.admits(first, step)?.is_none()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// After so many steps from `start`, a line has left `bounds` for good.
#[cold]
fn steps_to_leave(bounds: Bounds, start: Point, way: Point) -> usize {
    // The first and last steps at which one coordinate may be within the bounds.
    let within = |axis: fn(Point) -> i64| {
        let [min, max, at, by] = [bounds.min, bounds.max, start, way].map(|p| i128::from(axis(p)));
        match by {
            0 if (min..=max).contains(&at) => (0, i128::MAX),
            0 => (1, 0),
            1.. => ((min - at) / by, (max - at) / by),
            _ => ((max - at) / by, (min - at) / by),
        }
    };
    let (across, down) = (within(|p| p.x), within(|p| p.y));
    let (first, last) = (across.0.max(down.0).max(0), across.1.min(down.1));
    if first > last { 0 } else { usize::try_from(last + 1).unwrap_or(usize::MAX) }
}

#[inline(never)]
fn ring(shape: &Shape, way: Point, board: &Grid) -> Option<usize> {
    let period = |along: i64, size: usize| size.max(1) / gcd(along, size.max(1) as i64) as usize;
    let (across, down) = (period(way.x, board.width()), period(way.y, board.height()));
    let ring = across / gcd(across as i64, down as i64) as usize * down;
    let fits = match shape.has_several_rows() {
        false => shape.cells <= ring,
        true => {
            let mut seen = HashSet::new();
            shape.elements.iter().all(|element| seen.insert(board.wrap(offset(element.step, way))))
        }
    };
    fits.then_some(ring)
}
