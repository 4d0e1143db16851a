//! The places where the cells of a pattern's fixed part fit. They are kept between calls, and looked
//! at again only near cells that were written, so that a call costs what it touches.

use std::rc::Rc;

use hashbrown::HashSet;

use super::found::match_order;
use super::shape::{CellTest, Shape, offset};
use crate::kernels::ones;
use crate::world::{BYTE_HOLE, Grid, LogCursor, Point, World};

pub(crate) struct Candidates {
    shape: Rc<Shape>,
    way: Point,
    /// Of the fixed elements.
    offsets: Vec<Point>,
    /// Those, and what the guard reads.
    watched: Vec<Point>,
    cursor: LogCursor,
    places: Places,
}

enum Places {
    Bounded(Bits),
    Plane(HashSet<Point>),
}

/// A bit for each cell, in rows of `1 << shift`.
struct Bits {
    shift: u32,
    words: Vec<u64>,
    /// A bit for each word that may have one set.
    summary: Vec<u64>,
    /// The part of the summary that may.
    occupied: (usize, usize),
}

impl Candidates {
    pub fn new(shape: &Rc<Shape>, way: Point, guard_reach: &[Point]) -> Candidates {
        let fixed = &shape.elements[..shape.fixed];
        let offsets: Vec<_> = fixed.iter().map(|element| offset(element.step, way)).collect();
        let mut watched = [&offsets[..], guard_reach].concat();
        watched.sort_unstable();
        watched.dedup();
        let (cursor, places) = (LogCursor::default(), Places::Plane(HashSet::new()));
        Candidates { shape: shape.clone(), way, offsets, watched, cursor, places }
    }

    /// Those of a shape's first element alone.
    pub fn of_head(shape: &Shape) -> Candidates {
        Candidates::new(&Rc::new(shape.head()), Point::EAST, &[])
    }

    #[inline]
    pub fn are_for(&self, shape: &Rc<Shape>, way: Point) -> bool {
        self.way == way && Rc::ptr_eq(&self.shape, shape)
    }

    /// Drops a place until a cell near it is written, unless these are of some earlier board.
    #[inline]
    pub fn forget(&mut self, here: Point, world: &World) {
        if self.cursor == world.log_cursor() {
            self.set(here, false);
        }
    }

    #[inline(always)]
    fn set(&mut self, here: Point, fits: bool) {
        match &mut self.places {
            Places::Bounded(bits) => bits.set(here, fits),
            Places::Plane(places) => set_in(places, here, fits),
        }
    }

    #[inline(always)]
    fn fits(&self, here: Point, board: &Grid) -> bool {
        let elements = self.shape.elements.iter().zip(&self.offsets);
        let mut tests =
            elements.map(|(element, &offset)| element.test.passes(board.get(here + offset)));
        // Testing all of a short pattern costs less than guessing wrongly where it fails.
        if self.offsets.len() <= 3 {
            tests.fold(true, |all, it| all & it)
        } else {
            tests.all(|it| it)
        }
    }

    /// Catches up with the board, and gives the number of places that it looked at.
    fn refresh(&mut self, world: &World) -> usize {
        let board = world.board();
        let cursor = std::mem::replace(&mut self.cursor, world.log_cursor());
        let is_few = |written: &&[Point]| {
            board.background().is_some()
                || written.len() * self.watched.len() <= board.width() * board.height() / 2 + 16
        };
        let Some(written) = world.written_since(cursor).filter(is_few) else {
            self.search(board);
            return board.live_count() as usize / 4;
        };
        for &cell in written {
            for index in 0..self.watched.len() {
                let here = board.wrap(cell - self.watched[index]);
                if board.background().is_some() || board.index_of(here).is_some() {
                    self.set(here, self.fits(here, board));
                }
            }
        }
        written.len()
    }

    /// Starts afresh, from the cells that fit the choosiest element.
    fn search(&mut self, board: &Grid) {
        match (&mut self.places, board.background()) {
            (Places::Bounded(bits), None) => bits.reset(board),
            (_, None) => self.places = Places::Bounded(Bits::new(board)),
            (_, Some(_)) => self.places = Places::Plane(HashSet::new()),
        }
        let shape = self.shape.clone();
        let tests = shape.elements.iter().map(|element| &element.test).zip(self.offsets.clone());
        let can_lead = |test: &CellTest| match board.background() {
            Some(background) => !test.passes(background),
            None => !test.void,
        };
        let leaders = tests.filter(|(test, _)| can_lead(test));
        let Some((test, offset)) = leaders.min_by_key(|(test, _)| test.negated) else {
            return board.bounds().points().for_each(|here| self.set(here, self.fits(here, board)));
        };
        let mut consider = |cell: Point| {
            let here = board.wrap(cell - offset);
            let is_place = board.background().is_some() || board.index_of(here).is_some();
            if is_place && self.fits(here, board) {
                self.set(here, true);
            }
        };
        match board.bytes() {
            Some(bytes) => {
                for (y, row) in (0..).zip(bytes.chunks(board.width().max(1))) {
                    let passes = |byte: u8| byte != BYTE_HOLE && test.passes(byte.into());
                    let fitting = (0..).zip(row).filter(|&(_, &byte)| passes(byte));
                    fitting.for_each(|(x, _)| consider(Point::new(x, y)));
                }
            }
            None => board.for_each_live(|p, cell| {
                if test.passes(cell) {
                    consider(p);
                }
            }),
        }
    }

    /// Replaces `places` by the candidates, in match order, and gives the work that this took. On a
    /// plane, some fixed element must refuse the background.
    pub fn list(&mut self, world: &World, places: &mut Vec<Point>) -> usize {
        let looked_at = self.refresh(world);
        places.clear();
        match &mut self.places {
            Places::Bounded(bits) => {
                bits.list(places);
                if self.way.y < 0 {
                    places.reverse();
                }
                if (self.way.x < 0) != (self.way.y < 0) {
                    places.chunk_by_mut(|a, b| a.y == b.y).for_each(<[Point]>::reverse);
                }
            }
            Places::Plane(set) => {
                set.shrink_to(set.len() * 4);
                places.extend(set.iter());
                places.sort_unstable_by_key(|&p| match_order(p, self.way));
            }
        }
        looked_at
    }
}

#[inline(never)]
fn set_in(places: &mut HashSet<Point>, here: Point, fits: bool) {
    _ = if fits { places.insert(here) } else { places.remove(&here) };
}

impl Bits {
    const NONE: (usize, usize) = (usize::MAX, 0);

    fn new(board: &Grid) -> Bits {
        let mut bits = Bits { shift: 0, words: vec![], summary: vec![], occupied: Bits::NONE };
        bits.reset(board);
        bits
    }

    fn reset(&mut self, board: &Grid) {
        self.shift = board.width().next_power_of_two().ilog2();
        let words = (board.height() << self.shift).div_ceil(64);
        for (bank, length) in [(&mut self.words, words), (&mut self.summary, words.div_ceil(64))] {
            bank.clear();
            bank.resize(length, 0);
        }
        self.occupied = Bits::NONE;
    }

    #[inline]
    fn set(&mut self, p: Point, is_set: bool) {
        let bit = (p.y as usize) << self.shift | p.x as usize;
        let word = bit / 64;
        // With no branch, since whether a place fits is as good as random.
        self.words[word] = self.words[word] & !(1 << (bit % 64)) | u64::from(is_set) << (bit % 64);
        self.summary[word / 64] |= 1 << (word % 64);
        self.occupied = (self.occupied.0.min(word / 64), self.occupied.1.max(word / 64 + 1));
    }

    /// In reading order.
    fn list(&mut self, places: &mut Vec<Point>) {
        let (first, end) = std::mem::replace(&mut self.occupied, Bits::NONE);
        for group in first..end {
            for word in ones(self.summary[group]).map(|bit| group * 64 + bit) {
                if self.words[word] == 0 {
                    self.summary[group] &= !(1 << (word % 64));
                    continue;
                }
                self.occupied = (self.occupied.0.min(group), group + 1);
                for bit in ones(self.words[word]).map(|bit| (word * 64 + bit) as i64) {
                    places.push(Point::new(bit & ((1 << self.shift) - 1), bit >> self.shift));
                }
            }
        }
    }
}
