//! Matches that have been found: their order, what each needs, and what each does.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Range;

use smallvec::SmallVec;

use super::shape::{Shape, offset};
use super::writes::{Output, Put, Writes};
use crate::ir::KindId;
use crate::world::{Grid, Point, Value, World, Wrapping};

/// A list of matches of one shape.
#[derive(Default)]
pub(crate) struct Found {
    records: Vec<Record>,
    /// For each match its shape's parts, and then the slots of the pieces in its runs.
    parts: Vec<u32>,
    /// The scanner's room to work in: the parts of the match that it is trying.
    pub(super) trying: Vec<u32>,
    /// Also the scanner's: the runs, each with a shift, from which the rest does not match.
    pub(super) dead_ends: BTreeSet<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Record {
    here: Point,
    way: Point,
    /// Where its parts start.
    parts: u32,
    /// Of its way among those listed, where that is not the order in which they are found.
    rank: u32,
}

impl Found {
    #[inline]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.records.clear();
        self.parts.clear();
    }

    /// Adds a match that is known without a scanner: of a plain shape, or of one that is one piece.
    #[inline]
    pub fn push(&mut self, here: Point, way: Point, slot: Option<u32>) {
        self.records.push(Record { here, way, parts: self.parts.len() as u32, rank: 0 });
        self.parts.extend(slot);
    }

    #[inline]
    pub(super) fn push_tried(&mut self, here: Point, way: Point, rank: u32) {
        self.records.push(Record { here, way, parts: self.parts.len() as u32, rank });
        self.trying.iter().for_each(|&part| self.parts.push(part));
    }

    #[inline]
    pub fn get<'f>(&'f self, index: usize, shape: &'f Shape, board: &Grid) -> Match<'f> {
        let Record { here, way, parts, .. } = self.records[index];
        Match { here, way, shape, wrapping: board.wrapping(), parts: &self.parts[parts as usize..] }
    }

    /// Puts the matches from `start` on in the manual's order, as if they ran `way`.
    #[inline(always)]
    pub fn sort(&mut self, start: usize, way: Point, shape: &Shape, world: &World) {
        if self.len() > start + 1 {
            self.sort_by(start, way, shape, &|kind, a, b| world.pieces(kind).order(a, b));
        }
    }

    /// The same, where `order` decides between two pieces that share a cell.
    pub fn sort_by(
        &mut self,
        start: usize,
        way: Point,
        shape: &Shape,
        order: &dyn Fn(KindId, u32, u32) -> Ordering,
    ) {
        let Found { records, parts, .. } = self;
        let by_pieces = |a: &Record, b: &Record| {
            let singles = shape.pieces.iter().filter(|(at, _)| shape.elements[*at].run.is_none());
            let mut orders = singles.map(|&(element, kind)| {
                let slot = |of: &Record| parts[of.parts as usize + shape.elements[element].part];
                order(kind, slot(a), slot(b))
            });
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        let records = &mut records[start..];
        sort_by_place(records, way);
        for tied in records.chunk_by_mut(|a, b| a.here == b.here && a.rank == b.rank) {
            if tied.len() > 1 {
                tied.sort_by(by_pieces);
            }
        }
    }
}

fn sort_by_place(matches: &mut [Record], way: Point) {
    const BITS: u32 = 17;
    const INDEX_BITS: u32 = 26;
    let key = |of: &Record| (of.rank, match_order(of.here, way));
    // Words sort several times as fast as matches do.
    let pack = |(index, of): (u64, &Record)| {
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

/// One match. A piece is told by its kind and its slot.
#[derive(Clone, Copy)]
pub(crate) struct Match<'f> {
    pub here: Point,
    pub way: Point,
    pub shape: &'f Shape,
    wrapping: Wrapping,
    parts: &'f [u32],
}

/// Something that only one match of a call can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Claim {
    Cell(Point),
    Piece(KindId, u32),
}

/// What makes two matches of `score` the same: `here`, the way and the pieces.
pub(crate) type ScoreKey = (Point, Point, SmallVec<[(KindId, u32); 2]>);

/// What a replacement puts in one cell.
#[derive(Clone, Copy)]
pub(crate) enum Write {
    Cell(i64),
    /// What this other cell holds before any replacement is made.
    CopyOf(Point),
    Matched(KindId, u32),
    /// The piece that an expression gave, which may be gone.
    Computed(KindId, i64),
    /// A new piece. The computed values from this index on are its `dir` and its fields.
    New(KindId, usize),
}

impl<'f> Match<'f> {
    #[inline(always)]
    fn place(self, step: Point, along: usize) -> Point {
        self.wrapping.wrap(self.here + offset(step + Point::EAST * along as i64, self.way))
    }

    /// How many cells an element takes.
    #[inline]
    fn length(self, element: usize) -> usize {
        let element = &self.shape.elements[element];
        element.run.map_or(1, |_| self.parts[element.part] as usize)
    }

    /// The place of an element's cell, or of the `nth` cell of its run.
    #[inline(always)]
    fn place_of(self, element: usize, nth: usize) -> Point {
        self.place(self.shape.elements[element].step, self.shift_of(element) + nth)
    }

    /// How many cells the runs before an element take.
    #[inline(always)]
    fn shift_of(self, element: usize) -> usize {
        let before = if self.shape.has_runs { &self.shape.elements[..element] } else { &[] };
        let runs = before.iter().filter(|before| before.run.is_some());
        runs.map(|run| self.parts[run.part] as usize).sum()
    }

    #[inline]
    pub fn places(self, element: usize) -> impl Iterator<Item = Point> {
        let (step, shift) = (self.shape.elements[element].step, self.shift_of(element));
        (shift..shift + self.length(element)).map(move |along| self.place(step, along))
    }

    /// Of the piece that an element took, or of those in its run.
    #[inline(always)]
    pub fn slots(self, element: usize) -> &'f [u32] {
        let Shape { elements, pieces, parts, .. } = self.shape;
        if elements[element].run.is_none() {
            return std::slice::from_ref(&self.parts[elements[element].part]);
        }
        let before = pieces.iter().filter(|&&(at, _)| at < element && elements[at].run.is_some());
        let first = parts + before.map(|&(at, _)| self.length(at)).sum::<usize>();
        &self.parts[first..first + self.length(element)]
    }

    #[inline]
    pub fn for_each_piece(self, mut visit: impl FnMut(KindId, u32)) {
        for &(element, kind) in &self.shape.pieces {
            self.slots(element).iter().for_each(|&slot| visit(kind, slot));
        }
    }

    /// Gives each item of a replacement its step, and how far along from there its cells lie.
    #[inline(always)]
    fn for_each_output(self, writes: &Writes, mut visit: impl FnMut(Put, Point, Range<usize>)) {
        let mut shift = 0;
        for &Output { step, put, run } in &writes.outputs {
            let length = match (run, put) {
                (Some(run), _) => self.length(run),
                (None, Put::Text(_)) => self.shape.cells,
                (None, _) => 1,
            };
            if !matches!(put, Put::Nothing) {
                visit(put, step, shift..shift + length);
            }
            shift += if run.is_some() { length } else { 0 };
        }
    }

    /// Its pieces and the cells where the replacement is not `_`; if that is nothing, `here`.
    #[inline]
    pub fn needs(self, writes: &Writes, mut visit: impl FnMut(Claim)) {
        let mut is_any = false;
        let mut need = |claim| {
            is_any = true;
            visit(claim);
        };
        self.for_each_piece(|kind, slot| need(Claim::Piece(kind, slot)));
        self.for_each_output(writes, |_, step, cells| {
            cells.for_each(|along| need(Claim::Cell(self.place(step, along))));
        });
        if !is_any {
            visit(Claim::Cell(self.here));
        }
    }

    /// Visits each cell that the replacement fills, whose length has been checked. `computed` gives
    /// the values of the expressions that [`Writes::lower`] listed.
    #[inline(always)]
    pub fn replace(
        self,
        writes: &Writes,
        computed: impl Fn(usize) -> Value,
        mut visit: impl FnMut(Point, Write),
    ) {
        self.for_each_output(writes, |put, step, cells| {
            for (nth, along) in cells.enumerate() {
                let write = match put {
                    Put::Nothing => continue,
                    Put::Cell(cell) => Write::Cell(cell),
                    // One cell's value may fill a whole run.
                    Put::CellsOf(element) => {
                        let nth = self.shape.elements[element].run.map_or(0, |_| nth);
                        Write::CopyOf(self.place_of(element, nth))
                    }
                    Put::PiecesOf(element, kind) => Write::Matched(kind, self.slots(element)[nth]),
                    Put::ComputedCell(cell) => Write::Cell(computed(cell).int()),
                    Put::ComputedPiece(piece, kind) => Write::Computed(kind, computed(piece).int()),
                    Put::NewPiece(first, kind) => Write::New(kind, first),
                    Put::Text(text) => Write::Cell(computed(text).text().char_at(nth) as i64),
                };
                visit(self.place(step, along), write);
            }
        });
    }

    pub fn score_key(self) -> ScoreKey {
        let mut pieces = SmallVec::new();
        self.for_each_piece(|kind, slot| pieces.push((kind, slot)));
        pieces.sort_unstable();
        (self.here, self.way, pieces)
    }
}
