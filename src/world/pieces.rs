//! The pieces of one kind, as a struct of arrays. A piece's index in those arrays is its slot.

use std::cell::Cell;
use std::cmp::Ordering;
#[cfg(feature = "jit")]
use std::mem::offset_of;

use super::{Point, Value};

/// A generational index to a piece, whose kind is known from its type. Each spawn gets a higher
/// stamp, so a reference to a removed piece is recognised as such, and a lower stamp means older.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub slot: u32,
    pub(super) stamp: u32,
}

impl Piece {
    #[inline]
    pub fn from_int(int: i64) -> Piece {
        Piece { slot: int as u32, stamp: (int >> 32) as u32 }
    }

    #[inline]
    pub fn to_int(self) -> i64 {
        (self.stamp as i64) << 32 | self.slot as i64
    }
}

/// A copy of a piece's data. Two pieces of a kind with equal states are interchangeable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PieceState {
    pub pos: Point,
    pub dir: Point,
    pub fields: Vec<Value>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pieces {
    pub(super) stamps: Vec<u32>,
    pub(super) places: Vec<Point>,
    /// May be shorter than `places`. The rest face north, so pieces that never turn cost nothing.
    dirs: Vec<Point>,
    fields: Vec<Value>,
    field_count: usize,
    vacant: Vec<u32>,
    /// A bit for each slot that holds a piece, since few may be left of many.
    occupied: Vec<u64>,
    /// How often [`Pieces::order`] has had to break a tie by age.
    pub(super) ties: Cell<u64>,
}

/// Where native code finds the arrays.
#[cfg(feature = "jit")]
impl Pieces {
    pub const STAMPS: usize = offset_of!(Pieces, stamps);
    pub const PLACES: usize = offset_of!(Pieces, places);
    pub const DIRS: usize = offset_of!(Pieces, dirs);
    pub const FIELDS: usize = offset_of!(Pieces, fields);
    pub const FIELD_COUNT: usize = offset_of!(Pieces, field_count);
}

impl Pieces {
    /// The stamp of a slot that holds no piece.
    pub const VACANT: u32 = 0;

    pub fn new(field_count: usize) -> Pieces {
        Pieces { field_count, ..Pieces::default() }
    }

    #[inline]
    pub fn field_count(&self) -> usize {
        self.field_count
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.stamps.len() - self.vacant.len()
    }

    /// The slots that hold a piece, in an order that no program may see.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = u32> + Clone {
        self.slots_from(0)
    }

    #[inline]
    fn slots_from(&self, slot: u32) -> impl Iterator<Item = u32> + Clone {
        let mut index = slot as usize / 64;
        let mut bits = self.occupied.get(index).map_or(0, |word| word & u64::MAX << (slot % 64));
        std::iter::from_fn(move || {
            while bits == 0 {
                index += 1;
                bits = *self.occupied.get(index)?;
            }
            let slot = index as u32 * 64 + bits.trailing_zeros();
            bits &= bits - 1;
            Some(slot)
        })
    }

    #[inline]
    pub fn piece(&self, slot: u32) -> Piece {
        Piece { slot, stamp: self.stamps[slot as usize] }
    }

    /// The piece in the first slot from this one on that holds any.
    #[inline]
    pub fn first_from(&self, slot: u32) -> Option<Piece> {
        self.slots_from(slot).next().map(|slot| self.piece(slot))
    }

    #[inline]
    pub fn holds(&self, piece: Piece) -> bool {
        self.stamps.get(piece.slot as usize) == Some(&piece.stamp)
    }

    #[inline]
    pub(super) fn is_occupied(&self, slot: u32) -> bool {
        self.stamps.get(slot as usize).is_some_and(|&stamp| stamp != Pieces::VACANT)
    }

    #[inline]
    pub fn pos(&self, slot: u32) -> Point {
        self.places[slot as usize]
    }

    #[inline]
    pub fn dir(&self, slot: u32) -> Point {
        self.dirs.get(slot as usize).copied().unwrap_or(Point::NORTH)
    }

    #[inline]
    pub fn fields(&self, slot: u32) -> &[Value] {
        &self.fields[slot as usize * self.field_count..][..self.field_count]
    }

    /// The place in each slot, if every slot holds a piece that faces north and has no fields.
    pub fn plain_places(&self) -> Option<&[Point]> {
        let is_plain = self.vacant.is_empty() && self.dirs.is_empty() && self.field_count == 0;
        is_plain.then_some(&self.places)
    }

    pub fn state(&self, slot: u32) -> PieceState {
        PieceState { pos: self.pos(slot), dir: self.dir(slot), fields: self.fields(slot).to_vec() }
    }

    /// The order of `every`: reading order, then `dir`, then fields, then the oldest first.
    #[inline(always)]
    pub fn order(&self, a: u32, b: u32) -> Ordering {
        let by_place = self.pos(a).reading_order().cmp(&self.pos(b).reading_order());
        by_place.then_with(|| self.order_in_one_place(a, b))
    }

    #[inline(never)]
    fn order_in_one_place(&self, a: u32, b: u32) -> Ordering {
        self.holding(a).cmp(&self.holding(b)).then_with(|| {
            self.ties.set(self.ties.get() + u64::from(a != b));
            self.stamps[a as usize].cmp(&self.stamps[b as usize])
        })
    }

    /// Puts slots in their [`Pieces::order`]. Each is the low half of a word, whose high half is room
    /// to work in: words sort several times as fast as slots do.
    #[inline]
    pub fn sort(&self, slots: &mut [i64]) {
        const FEW: usize = 6;
        let in_full =
            |slots: &mut [i64]| slots.sort_unstable_by(|&a, &b| self.order(a as u32, b as u32));
        let place =
            |slot| Some(biased(self.pos(slot).y, 15)? << 15 | biased(self.pos(slot).x, 15)?);
        let look = |slot| {
            let field = match self.fields(slot).first() {
                Some(&Value::Int(int)) => biased(int, 26)?,
                _ => 0,
            };
            Some(biased(self.dir(slot).x, 2)? << 28 | biased(self.dir(slot).y, 2)? << 26 | field)
        };
        let in_one_place = |slots: &mut [i64]| {
            if slots.len() <= FEW || !sort_by_rank(slots, look, in_full) {
                in_full(slots);
            }
        };
        if slots.len() <= FEW || !sort_by_rank(slots, place, in_one_place) {
            in_full(slots);
        }
    }

    pub fn sorted_slots(&self) -> Vec<u32> {
        let mut slots: Vec<_> = self.slots().map(i64::from).collect();
        self.sort(&mut slots);
        slots.into_iter().map(|slot| slot as u32).collect()
    }

    #[inline]
    pub(super) fn set_dir(&mut self, slot: u32, dir: Point) {
        if slot as usize >= self.dirs.len() {
            if dir == Point::NORTH {
                return;
            }
            self.dirs.resize(slot as usize + 1, Point::NORTH);
        }
        self.dirs[slot as usize] = dir;
    }

    pub(super) fn field_mut(&mut self, slot: u32, field: usize) -> &mut Value {
        &mut self.fields[slot as usize * self.field_count + field]
    }

    /// Takes the slot that was vacated last, so that undoing a removal puts the piece where it was.
    #[inline(always)]
    pub(super) fn insert(&mut self, stamp: u32, pos: Point, dir: Point, fields: &[Value]) -> Piece {
        let slot = match self.vacant.pop() {
            Some(slot) => {
                (self.stamps[slot as usize], self.places[slot as usize]) = (stamp, pos);
                let first = slot as usize * self.field_count;
                self.fields[first..][..self.field_count].clone_from_slice(fields);
                slot
            }
            None => {
                if self.stamps.len() == self.occupied.len() * 64 {
                    self.occupied.push(0);
                }
                self.stamps.push(stamp);
                self.places.push(pos);
                if !fields.is_empty() {
                    self.fields.extend_from_slice(fields);
                }
                self.stamps.len() as u32 - 1
            }
        };
        self.occupied[slot as usize / 64] |= 1 << (slot % 64);
        self.set_dir(slot, dir);
        Piece { slot, stamp }
    }

    pub(super) fn has_vacancy(&self) -> bool {
        !self.vacant.is_empty()
    }

    pub(super) fn vacate(&mut self, slot: u32) {
        self.stamps[slot as usize] = Pieces::VACANT;
        self.occupied[slot as usize / 64] &= !(1 << (slot % 64));
        self.vacant.push(slot);
    }

    /// Takes back an `insert` that found no vacancy.
    pub(super) fn drop_last_slot(&mut self) {
        self.stamps.pop();
        self.occupied[self.stamps.len() / 64] &= !(1 << (self.stamps.len() % 64));
        self.places.pop();
        self.fields.truncate(self.stamps.len() * self.field_count);
    }

    /// As [`Pieces::state`], without the copy.
    pub(super) fn holding(&self, slot: u32) -> (Point, Point, &[Value]) {
        (self.pos(slot), self.dir(slot), self.fields(slot))
    }
}

/// An int that fits in so many bits, counted from the least that does.
#[inline]
fn biased(int: i64, bits: u32) -> Option<i64> {
    Some(int.wrapping_add(1 << (bits - 1))).filter(|biased| biased >> bits == 0)
}

/// Sorts slots by a rank of 31 bits, and leaves those of equal rank to `tied`. Gives `false` if one
/// has no rank.
#[inline]
fn sort_by_rank(
    slots: &mut [i64],
    rank: impl Fn(u32) -> Option<i64>,
    tied: impl Fn(&mut [i64]),
) -> bool {
    for word in &mut *slots {
        let Some(rank) = rank(*word as u32) else { return false };
        *word = rank << 32 | i64::from(*word as u32);
    }
    slots.sort_unstable();
    slots.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|it| it.len() > 1).for_each(tied);
    true
}

/// Which piece is in which slot makes no difference.
impl PartialEq for Pieces {
    fn eq(&self, other: &Pieces) -> bool {
        let same = |(a, b): (u32, u32)| self.holding(a) == other.holding(b);
        self.len() == other.len()
            && (self.slots().zip(other.slots()).all(same)
                || self.len() > 1
                    && self.sorted_slots().into_iter().zip(other.sorted_slots()).all(same))
    }
}
