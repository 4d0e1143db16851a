//! The two commonest kinds of arm, applied without listing their matches.

use std::rc::Rc;

use smallvec::SmallVec;

use super::scanner::first_piece;
use super::shape::offset;
use super::{ArmCode, Claim, Purpose, Put, Shape, ShapeSource, Ways};
use crate::interp::Machine;
use crate::interp::vm::{Flow, Operand, Word};
use crate::ir::{KindId, Occupant};
use crate::source::Result;
use crate::world::{Grid, Point, Topology, World};

/// The most elements of an arm that takes a shortcut.
const SHORT: usize = 8;

/// A rule whose arms all match a piece of one kind, and run no code. While there is only one such
/// piece, the first match claims it, and so is the only one: a player's move, as a rule.
pub(in crate::interp) struct LoneRule {
    kind: KindId,
    /// Each with the element that is that piece.
    arms: Vec<(Rc<ArmCode>, Rc<Shape>, usize)>,
    changed: Word,
}

impl ArmCode {
    /// Its shape, if that is short and has no run, and its replacement runs no code and cannot fail.
    fn simple_shape(&self) -> Option<&Rc<Shape>> {
        let (ShapeSource::Known(shape), Purpose::Rule { outputs, replacement, kept: None, .. }) =
            (&self.shape, &self.purpose)
        else {
            return None;
        };
        let is_cell =
            |step: Point| shape.elements.iter().any(|it| it.step == step && !it.test.void);
        let is_safe = outputs.iter().all(|output| match output.put {
            Put::Cell(cell) => cell >= 0 && is_cell(output.step),
            Put::CellsOf(from) => is_cell(output.step) && !shape.elements[from].test.void,
            Put::PiecesOf(..) => true,
            Put::ComputedCell(_) | Put::ComputedPiece(..) | Put::Text(_) => false,
        });
        let fits = replacement.is_some_and(|(_, cells)| cells == shape.cells);
        (is_safe && fits && !shape.has_runs && (1..=SHORT).contains(&shape.cells)).then_some(shape)
    }

    pub(in crate::interp) fn is_plain_replacement(&self) -> bool {
        self.at.is_none() && self.simple_shape().is_some_and(|shape| shape.is_plain())
    }
}

impl LoneRule {
    /// Of arms that have no guard, and whose ways are known or are parameters.
    pub fn new(arms: &[Rc<ArmCode>], changed: Word) -> Option<LoneRule> {
        let kind = arms.first()?.simple_shape()?.pieces.first()?.1;
        let with_piece = |arm: &Rc<ArmCode>| {
            let shape = arm.simple_shape().filter(|_| arm.at.is_none())?;
            let (element, _) = shape.pieces.iter().find(|piece| piece.1 == kind)?;
            Some((arm.clone(), shape.clone(), *element))
        };
        Some(LoneRule { kind, arms: arms.iter().map(with_piece).collect::<Option<_>>()?, changed })
    }
}

/// What a match found in each element: its cell, and its piece if it has one.
#[derive(Default)]
struct Contents {
    cells: [i64; SHORT],
    slots: [u32; SHORT],
}

impl Contents {
    #[inline(always)]
    fn take(&mut self, world: &World, shape: &Shape, here: Point, way: Point) -> bool {
        shape.elements.iter().zip(0..SHORT).all(|(element, index)| {
            let p = here + offset(element.step, way);
            self.cells[index] = world.board().get(p);
            element.test.passes(self.cells[index])
                && match element.occupant {
                    Occupant::Any => true,
                    Occupant::None => world.is_vacant(p),
                    Occupant::Piece(kind) => {
                        first_piece(world, kind, p).map(|slot| self.slots[index] = slot).is_some()
                    }
                }
        })
    }
}

impl Machine<'_> {
    /// Jumps if it has made the call.
    #[inline]
    pub(super) fn try_lone(&mut self, rule: &LoneRule) -> Result<Flow> {
        let pieces = self.world.pieces(rule.kind);
        let is_watched = self.steps.are_watched() || !self.may_use_kernels();
        let Some(piece) = pieces.first_from(0).filter(|_| pieces.len() == 1 && !is_watched) else {
            return Ok(Flow::Next);
        };
        let (pos, mut contents) = (pieces.pos(piece.slot), Contents::default());
        if self.world.board().topology() == Topology::Torus {
            return Ok(Flow::Next);
        }
        self.world.index_all();
        for (arm, shape, element) in &rule.arms {
            let way = match arm.ways {
                Ways::Known(ref ways) if let [way] = ways[..] => way,
                Ways::Computed(Operand::Pair(way)) => self.stack.pair(way),
                _ => Point::ZERO,
            };
            if way == Point::ZERO {
                return Ok(Flow::Next);
            }
            let here = pos - offset(shape.elements[*element].step, way);
            if contents.take(&self.world, shape, here, way) {
                return self.replace_alone(arm, &contents, here, way, rule.changed);
            }
        }
        self.stack.set_word(rule.changed, 0);
        Ok(Flow::Jump)
    }

    #[inline(always)]
    fn replace_alone(
        &mut self,
        arm: &ArmCode,
        contents: &Contents,
        here: Point,
        way: Point,
        changed: Word,
    ) -> Result<Flow> {
        let (mark, mut outcome) = (self.world.mark(), Ok(()));
        for output in arm.outputs() {
            let p = here + offset(output.step, way);
            match output.put {
                Put::PiecesOf(element, kind) => {
                    self.world.set_pos(kind, contents.slots[element], p)
                }
                Put::CellsOf(element) => {
                    outcome = self.world.write_cell(p, contents.cells[element])
                }
                Put::Cell(cell) => outcome = self.world.write_cell(p, cell),
                _ => {}
            }
        }
        self.stack.set_word(changed, self.world.differs_from(mark).into());
        self.world.commit(mark);
        outcome.map(|()| Flow::Jump)
    }

    /// Takes a plain replacement at each of `places` that no earlier match has a claim on.
    pub(super) fn take_plainly(
        &mut self,
        arm: &ArmCode,
        shape: &Shape,
        way: Point,
        places: &[Point],
    ) {
        let lay = |step, put| match put {
            Put::Cell(cell) => (offset(step, way), Ok(cell)),
            Put::CellsOf(from) => (offset(step, way), Err(offset(shape.elements[from].step, way))),
            _ => unreachable!("a plain replacement writes only cells"),
        };
        let mut writes: SmallVec<[_; SHORT]> =
            arm.outputs().iter().map(|it| lay(it.step, it.put)).collect();
        // With nothing to write, a match still claims `here`.
        writes.extend(writes.is_empty().then_some((Point::ZERO, Err(Point::ZERO))));
        let (board, matching): (&Grid, _) = (self.world.board(), self.matchings.top());
        let (writes, claims) = (&writes[..], &mut matching.claims);
        for &here in places {
            if writes
                .iter()
                .all(|&(to, _)| !claims.contains(Claim::Cell(board.wrap(here + to)), board))
            {
                for &(to, source) in writes {
                    let p = board.wrap(here + to);
                    claims.insert(Claim::Cell(p), board);
                    matching
                        .pending
                        .cells
                        .push((p, source.unwrap_or_else(|from| board.get(here + from))));
                }
            }
        }
    }
}
