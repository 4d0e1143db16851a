//! Tries a pattern at one place.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::shape::{Element, Shape, offset};
use crate::ir::{KindId, Occupant};
use crate::source::{Diagnostic, Result, limits};
use crate::vm::reads::Reads;
use crate::world::arithmetic::gcd;
use crate::world::{Grid, Point, Topology, World};

/// A run of this length is checked for having no end.
const LONG_RUN: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Match {
    pub here: Point,
    pub way: Point,
    /// Where its parts start in [`Found::parts`].
    parts: u32,
    /// Of its way, among those listed.
    pub rank: u32,
}

#[derive(Default)]
pub(super) struct Found {
    pub matches: Vec<Match>,
    parts: Vec<u32>,
}

impl Found {
    #[inline]
    pub fn clear(&mut self) {
        self.matches.clear();
        self.parts.clear();
    }

    /// Of a plain shape, which has no parts.
    #[inline]
    pub fn push_plain(&mut self, here: Point, way: Point) {
        self.matches.push(Match { here, way, parts: 0, rank: 0 });
    }

    /// Of a shape that is one piece.
    #[inline]
    pub fn push_piece(&mut self, here: Point, way: Point, slot: u32) {
        self.matches.push(Match { here, way, parts: self.parts.len() as u32, rank: 0 });
        self.parts.push(slot);
    }

    #[inline]
    pub fn parts(&self, of: &Match) -> &[u32] {
        &self.parts[of.parts as usize..]
    }

    /// Puts the matches from `start` on in order, as if they ran `way`.
    #[inline(always)]
    pub fn sort(&mut self, start: usize, way: Point, shape: &Shape, world: &World) {
        if self.matches.len() > start + 1 {
            self.sort_several(start, way, shape, world);
        }
    }

    fn sort_several(&mut self, start: usize, way: Point, shape: &Shape, world: &World) {
        let Found { matches, parts } = self;
        let by_pieces = |a: &Match, b: &Match| {
            let singles = shape.pieces.iter().filter(|(at, _)| shape.elements[*at].run.is_none());
            let mut orders = singles.map(|&(element, kind)| {
                let slot = |of: &Match| parts[of.parts as usize + shape.elements[element].part];
                world.pieces(kind).order(slot(a), slot(b))
            });
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        let matches = &mut matches[start..];
        sort_by_place(matches, way);
        for tied in matches.chunk_by_mut(|a, b| a.here == b.here && a.rank == b.rank) {
            if tied.len() > 1 {
                tied.sort_by(by_pieces);
            }
        }
    }
}

fn sort_by_place(matches: &mut [Match], way: Point) {
    const BITS: u32 = 17;
    const INDEX_BITS: u32 = 26;
    let key = |of: &Match| (of.rank, match_order(of.here, way));
    // Words sort several times as fast as matches do.
    let pack = |(index, of): (u64, &Match)| {
        let (rank, (y, x)) = key(of);
        let fit =
            |at: i64| Some(at.wrapping_add(1 << (BITS - 1)) as u64).filter(|at| at >> BITS == 0);
        let place = (u64::from(rank) << BITS | fit(y)?) << BITS | fit(x)?;
        (rank < 16 && index >> INDEX_BITS == 0).then_some(place << INDEX_BITS | index)
    };
    let packed =
        (matches.len() > 24).then(|| (0..).zip(&*matches).map(pack).collect::<Option<Vec<_>>>());
    let Some(mut packed) = packed.flatten() else { return matches.sort_by_key(key) };
    packed.sort_unstable();
    let unsorted = matches.to_vec();
    for (sorted, word) in matches.iter_mut().zip(packed) {
        *sorted = unsorted[word as usize % (1 << INDEX_BITS)];
    }
}

/// Reading order, mirrored to run the way the pattern does.
#[inline]
pub(super) fn match_order(p: Point, way: Point) -> (i64, i64) {
    (p.y ^ (way.y >> 63), p.x ^ (way.x >> 63))
}

impl Match {
    #[inline(always)]
    pub fn place(&self, step: Point, board: &Grid) -> Point {
        board.wrap(self.here + offset(step, self.way))
    }
}

/// Of the pieces on a cell, the first in match order: the one that a run takes.
#[inline]
pub(super) fn first_piece(world: &World, kind: KindId, p: Point) -> Option<u32> {
    let any = world.slot_at(kind, p, None)?;
    match world.slot_at(kind, p, Some(any)) {
        None => Some(any),
        Some(_) => {
            world.slots_at(kind, p).min_by(|&a, &b| world.pieces(kind).order(a, b).then(a.cmp(&b)))
        }
    }
}

pub(super) struct Scanner<'a> {
    world: &'a World,
    reads: &'a mut Reads,
    shape: &'a Shape,
    pub found: &'a mut Found,
    /// The match that is being tried.
    trying: Match,
    parts: SmallVec<[u32; 8]>,
    /// The most cells in a row that are all different.
    ring: usize,
    /// An element, and the one piece that it may take.
    pub pinned: Option<(usize, u32)>,
    /// Runs, each with a shift, from which the rest does not match. Many runs would otherwise try
    /// every way to share the same cells out.
    dead_ends: BTreeSet<(usize, usize)>,
}

impl<'a> Scanner<'a> {
    /// `None` if every match along `way` would use a cell twice.
    #[inline(always)]
    pub fn new(
        world: &'a World,
        reads: &'a mut Reads,
        shape: &'a Shape,
        found: &'a mut Found,
        (rank, way): (usize, Point),
    ) -> Option<Scanner<'a>> {
        let (board, stride) = (world.board(), way.x.unsigned_abs() | way.y.unsigned_abs());
        let is_straight = match board.topology() {
            Topology::Torus => {
                stride == 1 && !shape.has_runs && shape.cells <= board.width().min(board.height())
            }
            _ => stride > 0,
        };
        let ring = if is_straight { usize::MAX } else { ring(shape, way, board)? };
        let trying = Match { here: Point::ZERO, way, parts: 0, rank: rank as u32 };
        let parts = match shape.parts {
            ..=8 => SmallVec::from_buf_and_len([0; 8], shape.parts),
            _ => smallvec::smallvec![0; shape.parts],
        };
        let dead_ends = BTreeSet::new();
        Some(Scanner { world, reads, shape, found, trying, parts, ring, pinned: None, dead_ends })
    }

    /// Adds every match whose first cell is `here`.
    #[inline]
    pub fn try_at(&mut self, here: Point) -> Result<()> {
        self.trying.here = self.world.board().wrap(here);
        if self.shape.has_runs {
            if self.is_inside_a_run() {
                return Ok(());
            }
            self.dead_ends.clear();
        }
        self.try_from(0, 0).map(drop)
    }

    /// Matches the elements from `first` on, after runs of `shift` cells in all.
    fn try_from(&mut self, first: usize, shift: usize) -> Result<bool> {
        let (world, shape) = (self.world, self.shape);
        for (index, element) in shape.elements.iter().enumerate().skip(first) {
            let step = element.step + Point::EAST * shift as i64;
            if let Some(least) = element.run {
                return self.try_run(index, step, least, shift);
            }
            let p = self.trying.place(step, world.board());
            self.reads.note(p);
            if !element.test.passes(world.board().get(p)) {
                return Ok(false);
            }
            match element.occupant {
                Occupant::Any => {}
                Occupant::None if world.is_vacant(p) => {}
                Occupant::None => return Ok(false),
                Occupant::Piece(kind) => match self.pinned {
                    Some((pinned, slot)) if pinned == index => self.parts[element.part] = slot,
                    _ => {
                        let mut matched = false;
                        for slot in world.slots_at(kind, p) {
                            self.parts[element.part] = slot;
                            matched |= self.try_from(index + 1, shift)?;
                        }
                        return Ok(matched);
                    }
                },
            }
        }
        let is_match = shape.cells + shift > 0;
        if is_match {
            limits::LIST_LENGTH.check(self.found.matches.len(), "the list of matches")?;
            self.found.matches.push(Match { parts: self.found.parts.len() as u32, ..self.trying });
            self.parts.iter().for_each(|&part| self.found.parts.push(part));
        }
        Ok(is_match)
    }

    /// Takes the longest run that lets the rest match.
    fn try_run(&mut self, index: usize, step: Point, least: usize, shift: usize) -> Result<bool> {
        if self.dead_ends.contains(&(index, shift)) {
            return Ok(false);
        }
        let element = &self.shape.elements[index];
        let (room, mut longest, mut last_chance) = (self.ring - self.shape.cells - shift, 0, None);
        while longest < room && self.admits(element, step + Point::EAST * longest as i64) {
            longest += 1;
            if longest == LONG_RUN && self.ring == usize::MAX {
                last_chance = Some(self.steps_to_leave_everything(step));
            }
            if last_chance.is_some_and(|last| longest > last) {
                return Err(Diagnostic::run("this run has no end")
                    .with_help("nothing stops a run of `void`, or of a plane's background"));
            }
            limits::LIST_LENGTH.check(longest, "this run")?;
        }
        for length in (least..=longest).rev() {
            self.parts[element.part] = length as u32;
            if self.try_from(index + 1, shift + length)? {
                return Ok(true);
            }
        }
        if shift > 0 && self.shape.parts > 2 {
            self.dead_ends.insert((index, shift));
        }
        Ok(false)
    }

    #[inline]
    fn admits(&mut self, element: &Element, step: Point) -> bool {
        let p = self.trying.place(step, self.world.board());
        self.reads.note(p);
        element.test.passes(self.world.board().get(p))
            && match element.occupant {
                Occupant::Any => true,
                Occupant::None => self.world.is_vacant(p),
                Occupant::Piece(kind) => self.world.slot_at(kind, p, None).is_some(),
            }
    }

    /// Whether the cell before would extend a first run. A ring that is all one run starts at its
    /// first cell in match order.
    fn is_inside_a_run(&mut self) -> bool {
        let first = &self.shape.elements[0];
        if first.run.is_none() || !self.admits(first, Point::WEST) {
            return false;
        }
        let Match { here, way, .. } = self.trying;
        let mut behind = (1..self.ring as i64).map(|steps| Point::WEST * steps);
        self.ring == usize::MAX
            || behind.any(|step| {
                let p = self.trying.place(step, self.world.board());
                match_order(p, way) < match_order(here, way) || !self.admits(first, step)
            })
    }

    /// After so many steps from `step`, a run is past the board and every piece.
    #[cold]
    fn steps_to_leave_everything(&self, step: Point) -> usize {
        let (board, kinds) = (self.world.board(), &self.world.position().pieces);
        let places = kinds.iter().flat_map(|pieces| pieces.slots().map(|slot| pieces.pos(slot)));
        let start = self.trying.place(step, board);
        let all = places.fold(board.bounds().including(start), |all, p| all.including(p));
        all.width().max(all.height())
    }
}

/// How many steps along `way` lead back to the same cell; `None` if the shape does not fit in that.
#[inline(never)]
fn ring(shape: &Shape, way: Point, board: &Grid) -> Option<usize> {
    let period = |along: i64, size: usize| size.max(1) / gcd(along, size.max(1) as i64) as usize;
    let (across, down) = (period(way.x, board.width()), period(way.y, board.height()));
    let ring = across / gcd(across as i64, down as i64) as usize * down;
    let fits = match shape.elements.last().is_some_and(|last| last.step.y > 0) {
        false => shape.cells <= ring,
        true => {
            let mut seen = HashSet::new();
            shape.elements.iter().all(|element| seen.insert(board.wrap(offset(element.step, way))))
        }
    };
    fits.then_some(ring)
}
