//! The places where the cells of a pattern's fixed part fit. They are kept between calls, and looked
//! at again only near cells that were written, so that a call costs what it touches.

use std::rc::Rc;

use hashbrown::HashSet;

use super::bytewise::Bytewise;
use super::found::match_order;
use super::shape::{CellTest, Shape, offset};
use super::sleepers::Sleepers;
use crate::kernels::ones;
use crate::world::{Grid, LogCursor, Point, World};

/// A board of so many cells pays for [`Bytewise`] tests.
const MANY_CELLS: usize = 256;
/// Finding out what a try reads costs less than this many tries.
const PRICE_OF_A_REVIEW: usize = 64;
/// So many places are reviewed before their tries have paid for it.
const FREE_REVIEWS: usize = 32;

pub(crate) struct Candidates {
    pub shape: Rc<Shape>,
    pub way: Point,
    /// Of the fixed elements.
    offsets: Vec<Point>,
    /// Those, and what the guard reads.
    watched: Vec<Point>,
    cursor: LogCursor,
    places: Places,
    /// If the board is stored as bytes, and is not small.
    bytewise: Option<Bytewise>,
    sleepers: Sleepers,
    /// The tries since the last review, and how many places there were at the last of them.
    credit: usize,
    listed: usize,
    was_reviewed: bool,
}

enum Places {
    Bounded(Bits),
    Plane(HashSet<Point>),
}

/// A bit for each cell, in rows of `1 << shift`.
struct Bits {
    shift: u32,
    words: Vec<u64>,
    /// A bit for each word that may have one set, and the same for the words of that.
    summary: Vec<u64>,
    top: Vec<u64>,
}

impl Candidates {
    pub fn new(shape: &Rc<Shape>, way: Point, guard_reach: &[Point]) -> Candidates {
        let fixed = &shape.elements[..shape.fixed];
        let offsets: Vec<_> = fixed.iter().map(|element| offset(element.step, way)).collect();
        let mut watched = [&offsets[..], guard_reach].concat();
        watched.sort_unstable();
        watched.dedup();
        let (cursor, places) = (LogCursor::default(), Places::Plane(HashSet::new()));
        let (shape, sleepers) = (shape.clone(), Sleepers::default());
        let (credit, listed) = (FREE_REVIEWS * PRICE_OF_A_REVIEW, 0);
        Candidates {
            shape,
            way,
            offsets,
            watched,
            cursor,
            places,
            bytewise: None,
            sleepers,
            credit,
            listed,
            was_reviewed: false,
        }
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

    /// True if the places have been tried often enough to pay for finding those that can sleep.
    #[inline]
    pub fn is_due_for_review(&self) -> bool {
        self.listed > 0 && self.credit >= (self.listed + 1) * PRICE_OF_A_REVIEW
    }

    /// As [`Candidates::list`], and the next review has to be earned anew.
    pub fn list_for_review(&mut self, world: &World, places: &mut Vec<Point>) -> usize {
        if self.sleepers.is_full() {
            self.wake_all(world);
        }
        let work = self.list(world, places);
        (self.credit, self.was_reviewed) = (0, true);
        work
    }

    /// Drops a listed place until one of the cells that were `read` there is written.
    pub fn put_to_sleep(&mut self, here: Point, read: &[Point], board: &Grid) {
        if !self.sleepers.is_full() {
            self.set(here, false);
            self.sleepers.add(here, read.iter().map(|&cell| board.wrap(cell)));
        }
    }

    pub fn wake_all(&mut self, world: &World) {
        if self.sleepers.len() > 0 {
            self.refresh(world);
        }
        for here in std::mem::take(&mut self.sleepers).into_places() {
            self.set(here, self.fits(here, world.board()));
        }
    }

    #[inline(never)]
    fn wake(&mut self, written: &[Point], board: &Grid) {
        let mut woken = vec![];
        written.iter().for_each(|&cell| self.sleepers.wake(cell, &mut woken));
        woken.into_iter().for_each(|here| self.set(here, self.fits(here, board)));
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
            return 4 * board.weight();
        };
        if self.sleepers.len() > 0 {
            self.wake(written, board);
        }
        let bytewise = self.bytewise.take();
        for &cell in written {
            if let (Some(tests), Some(bytes), Places::Bounded(bits)) =
                (&bytewise, board.bytes(), &mut self.places)
                && tests.inland.contains(cell)
            {
                for here in self.watched.iter().map(|&offset| cell - offset) {
                    bits.set(here, tests.fit(here, bytes));
                }
                continue;
            }
            for index in 0..self.watched.len() {
                let here = board.wrap(cell - self.watched[index]);
                if board.background().is_some() || board.index_of(here).is_some() {
                    self.set(here, self.fits(here, board));
                }
            }
        }
        self.bytewise = bytewise;
        written.len()
    }

    /// Starts afresh, from the cells that fit the choosiest element.
    fn search(&mut self, board: &Grid) {
        self.sleepers = Sleepers::default();
        match (&mut self.places, board.background()) {
            (Places::Bounded(bits), None) => bits.reset(board),
            (_, None) => self.places = Places::Bounded(Bits::new(board)),
            (Places::Plane(places), Some(_)) => places.clear(),
            (_, Some(_)) => self.places = Places::Plane(HashSet::new()),
        }
        let bytes = board.bytes().filter(|bytes| bytes.len() >= MANY_CELLS);
        self.bytewise = bytes.map(|_| {
            let known =
                self.bytewise.take().filter(|it| it.size == (board.width(), board.height()));
            known.unwrap_or_else(|| Bytewise::new(&self.shape, &self.offsets, &self.watched, board))
        });
        if let (Some(tests), Some(bytes), Places::Bounded(bits)) =
            (&self.bytewise, bytes, &mut self.places)
        {
            return tests.search(board, bytes, |here| bits.set(here, true));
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
        let consider = |cell: Point| {
            let here = board.wrap(cell - offset);
            let is_place = board.background().is_some() || board.index_of(here).is_some();
            if is_place && self.fits(here, board) {
                self.set(here, true);
            }
        };
        board.for_each_passing(|cell| test.passes(cell), consider);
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
        // The tries that sleep has saved count too, but only so far.
        self.listed = places.len();
        self.credit += self.listed + self.sleepers.len().min(3 * self.listed);
        // Many places and few writes are the sign of a front, so the first review comes early.
        if !self.was_reviewed && looked_at * 8 < self.listed {
            self.credit += self.listed * PRICE_OF_A_REVIEW / 2;
        }
        looked_at
    }
}

#[inline(never)]
fn set_in(places: &mut HashSet<Point>, here: Point, fits: bool) {
    _ = if fits { places.insert(here) } else { places.remove(&here) };
}

impl Bits {
    fn new(board: &Grid) -> Bits {
        let mut bits = Bits { shift: 0, words: vec![], summary: vec![], top: vec![] };
        bits.reset(board);
        bits
    }

    fn reset(&mut self, board: &Grid) {
        self.shift = board.width().next_power_of_two().ilog2();
        let mut length = board.height() << self.shift;
        for bank in [&mut self.words, &mut self.summary, &mut self.top] {
            length = length.div_ceil(64);
            bank.clear();
            bank.resize(length, 0);
        }
    }

    #[inline]
    fn set(&mut self, p: Point, is_set: bool) {
        let bit = (p.y as usize) << self.shift | p.x as usize;
        let word = bit / 64;
        // With no branch, since whether a place fits is as good as random.
        self.words[word] = self.words[word] & !(1 << (bit % 64)) | u64::from(is_set) << (bit % 64);
        self.summary[word / 64] |= u64::from(is_set) << (word % 64);
        self.top[word / 4096] |= u64::from(is_set) << (word / 64 % 64);
    }

    /// In reading order.
    fn list(&mut self, places: &mut Vec<Point>) {
        let Bits { shift, words, summary, top } = self;
        for (index, top) in top.iter_mut().enumerate() {
            for group in ones(*top).map(|bit| index * 64 + bit) {
                for word in ones(summary[group]).map(|bit| group * 64 + bit) {
                    summary[group] ^= u64::from(words[word] == 0) << (word % 64);
                    for bit in ones(words[word]).map(|bit| (word * 64 + bit) as i64) {
                        places.push(Point::new(bit & ((1 << *shift) - 1), bit >> *shift));
                    }
                }
                *top ^= u64::from(summary[group] == 0) << (group % 64);
            }
        }
    }
}
