//! The match in hand, and what its names stand for.

use super::scanner::{Match, first_piece};
use super::{ArmCode, Matching, Name, Shape};
use crate::ir::{KindId, Occupant, VOID};
use crate::vm::Machine;
use crate::vm::vm::Operand;
use crate::world::{HOLE, List, Point, World};

#[derive(Clone, Copy)]
pub(super) struct InHand<'a> {
    pub world: &'a World,
    pub shape: &'a Shape,
    pub found: &'a Match,
    parts: &'a [u32],
}

impl Matching {
    #[inline]
    pub(super) fn in_hand<'a>(&'a self, world: &'a World) -> InHand<'a> {
        InHand::new(world, &self.shape, &self.found, self.next - 1)
    }
}

impl<'a> InHand<'a> {
    #[inline]
    pub fn new(world: &'a World, shape: &'a Shape, all: &'a super::Found, index: usize) -> Self {
        let found = &all.matches[index];
        InHand { world, shape, found, parts: all.parts(found) }
    }

    #[inline]
    pub fn place(self, step: Point) -> Point {
        self.found.place(step, self.world.board())
    }

    /// How many cells an element takes.
    #[inline]
    pub fn length(self, element: usize) -> usize {
        let element = &self.shape.elements[element];
        element.run.map_or(1, |_| self.parts[element.part] as usize)
    }

    #[inline]
    pub fn places(self, element: usize) -> impl Iterator<Item = Point> {
        let (first, length) = self.shape.extent(element, self.parts);
        (0..length as i64).map(move |along| self.place(first + Point::EAST * along))
    }

    /// As `board[p]` reads them, but with no error off the board.
    #[inline]
    pub fn cells(self, element: usize) -> impl Iterator<Item = i64> {
        let cells = self.places(element).map(move |p| self.world.board().get(p));
        cells.map(|cell| if cell == HOLE { VOID } else { cell })
    }

    #[inline]
    pub fn for_each_slot(self, element: usize, kind: KindId, mut visit: impl FnMut(u32)) {
        let matched = &self.shape.elements[element];
        match matched.run {
            None => visit(self.parts[matched.part]),
            Some(_) => self
                .places(element)
                .filter_map(|p| first_piece(self.world, kind, p))
                .for_each(visit),
        }
    }

    #[inline]
    pub fn for_each_piece(self, mut visit: impl FnMut(KindId, u32)) {
        for &(element, kind) in &self.shape.pieces {
            self.for_each_slot(element, kind, |slot| visit(kind, slot));
        }
    }

    /// The piece or value that an element's name stands for; for a run, each of them.
    #[inline]
    fn each_named(self, name: Name, mut visit: impl FnMut(i64)) {
        match name {
            Name::Piece(element)
                if let Occupant::Piece(kind) = self.shape.elements[element].occupant =>
            {
                let pieces = self.world.pieces(kind);
                self.for_each_slot(element, kind, |slot| visit(pieces.piece(slot).to_int()));
            }
            Name::Value(element) => self.cells(element).for_each(visit),
            Name::Piece(_) | Name::Here | Name::Way => {}
        }
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn give_names(&mut self, arm: &ArmCode) {
        let hand = self.matchings.top().in_hand(&self.world);
        for &(name, to) in &arm.names {
            match (name, to) {
                (Name::Here, Operand::Pair(to)) => self.stack.set_pair(to, hand.found.here),
                (Name::Way, Operand::Pair(to)) => self.stack.set_pair(to, hand.found.way),
                // While only the first element has been matched, the others have no values.
                (Name::Piece(element) | Name::Value(element), _)
                    if element >= hand.shape.elements.len() => {}
                (_, Operand::Word(to)) => {
                    hand.each_named(name, |word| self.stack.set_word(to, word))
                }
                _ => {
                    let mut run = vec![];
                    hand.each_named(name, |word| run.push(word));
                    self.stack.put(to, List::Ints(run).into());
                }
            }
        }
    }
}
