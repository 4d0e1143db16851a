//! Rules that move one thing, such as a player. Every match claims that thing, so the first is the
//! only one, and the call needs no list of matches and no claims.

use std::cell::RefCell;
use std::rc::Rc;

use super::candidates::Candidates;
use super::scanner::first_piece;
use super::shape::{Element, offset};
use super::{ArmCode, Purpose, Put, Shape, ShapeSource, Ways};
use crate::ir::{KindId, Occupant};
use crate::source::Result;
use crate::vm::Machine;
use crate::vm::vm::Operand;
use crate::world::{HOLE, Point, Topology, World};

/// The most cells of a match, and so the longest run that is followed here.
const LONGEST: usize = 64;

pub(in crate::vm) struct LoneRule {
    mover: Mover,
    arms: Vec<LoneArm>,
}

enum Mover {
    Piece(KindId),
    /// The cells that fit the first element of every arm, until they turn out to be many.
    Cell(RefCell<Option<Candidates>>),
}

struct LoneArm {
    code: Rc<ArmCode>,
    shape: Rc<Shape>,
    /// Unless it is the rule's parameter.
    way: Option<Point>,
    /// The mover's step in the pattern.
    step: Point,
    /// The index of the one run; past the end if there is none.
    run: usize,
    writes_cells: bool,
}

/// What each cell of a match holds, in the order of the pattern.
pub(super) struct Contents {
    cells: [i64; LONGEST],
    slots: [u32; LONGEST],
}

impl Default for Contents {
    fn default() -> Contents {
        Contents { cells: [0; LONGEST], slots: [0; LONGEST] }
    }
}

impl LoneRule {
    /// Of arms that run no code before their replacement.
    pub fn new(arms: &[Rc<ArmCode>], parameters: &[Operand]) -> Option<LoneRule> {
        let ShapeSource::Known(first) = &arms.first()?.shape else { return None };
        let (kind, head) = (first.pieces.first().map(|piece| piece.1), first.head());
        let arm = |code: &Rc<ArmCode>| {
            let ShapeSource::Known(shape) = &code.shape else { return None };
            let Purpose::Rule { replacement: Some((_, cells)), kept: None, .. } = code.purpose
            else {
                return None;
            };
            let way = match &code.ways {
                _ if !matches!(parameters, [] | [Operand::Pair(_)]) => return None,
                Ways::Known(ways) if let [way] = ways[..] => Some(way),
                Ways::Computed(way @ Operand::Pair(_)) if parameters == [*way] => None,
                _ => return None,
            };
            let mut runs = (0..shape.elements.len()).filter(|&at| shape.elements[at].run.is_some());
            let run = runs.next().unwrap_or(usize::MAX);
            let mover = match (kind, code.outputs().first()) {
                (Some(kind), _) => shape.pieces.iter().find(|piece| piece.1 == kind)?.0,
                (None, Some(output)) if output.step == Point::ZERO && shape.head() == head => {
                    matches!(output.put, Put::Cell(_)).then_some(0)?
                }
                (None, _) => return None,
            };
            let puts = || code.outputs().iter().map(|output| output.put);
            let is_known =
                |put| matches!(put, Put::Cell(0..) | Put::CellsOf(_) | Put::PiecesOf(..));
            let fits = cells == shape.cells && cells < LONGEST / 2 && code.at.is_none();
            (fits && mover < run && runs.next().is_none() && puts().all(is_known)).then(|| {
                LoneArm {
                    code: code.clone(),
                    shape: shape.clone(),
                    way,
                    step: shape.elements[mover].step,
                    run,
                    writes_cells: puts().any(|put| !matches!(put, Put::PiecesOf(..))),
                }
            })
        };
        let arms = arms.iter().map(arm).collect::<Option<_>>()?;
        let cells = || Mover::Cell(Some(Candidates::new(&Rc::new(head), Point::EAST, &[])).into());
        Some(LoneRule { mover: kind.map_or_else(cells, Mover::Piece), arms })
    }
}

impl Mover {
    /// Where it is, if there is exactly one.
    #[inline(always)]
    fn place(&self, world: &World, places: &mut Vec<Point>) -> Option<Point> {
        match self {
            Mover::Piece(kind) => {
                let pieces = world.pieces(*kind);
                Some(pieces.pos(pieces.first_from(0).filter(|_| pieces.len() == 1)?.slot))
            }
            Mover::Cell(_) if world.board().background().is_some() => None,
            Mover::Cell(candidates) => {
                let mut kept = candidates.borrow_mut();
                let candidates = kept.as_mut()?;
                candidates.refresh(world);
                candidates.list(places);
                kept.take_if(|_| places.len() > 1);
                places.first().copied().filter(|_| places.len() == 1)
            }
        }
    }
}

impl Contents {
    #[inline(always)]
    fn admit(&mut self, index: usize, world: &World, element: &Element, p: Point) -> bool {
        self.cells[index] = world.board().get(p);
        element.test.passes(self.cells[index])
            && match element.occupant {
                Occupant::Any => true,
                Occupant::None => world.is_vacant(p),
                Occupant::Piece(kind) => {
                    first_piece(world, kind, p).map(|slot| self.slots[index] = slot).is_some()
                }
            }
    }

    /// Matches `elements`, the first of which is the match's cell of this index.
    #[inline(always)]
    fn admit_all(
        &mut self,
        first: usize,
        world: &World,
        elements: &[Element],
        here: Point,
        way: Point,
    ) -> bool {
        for (index, element) in (first..).zip(elements) {
            if !self.admit(index, world, element, here + offset(element.step, way)) {
                return false;
            }
        }
        true
    }
}

impl Machine<'_> {
    /// Calls a rule whose parameter, if it has one, is `given`, and gives whether that changed the
    /// position. `None` if the matcher has to make this call.
    pub(in crate::vm) fn call_alone(
        &mut self,
        rule: &LoneRule,
        given: Point,
    ) -> Result<Option<bool>> {
        let is_torus = self.world.board().topology() == Topology::Torus;
        if is_torus || self.steps.are_watched() || !self.may_use_kernels() {
            return Ok(None);
        }
        self.world.index_all();
        let (world, contents) = (&self.world, &mut self.matchings.contents);
        let Some(pos) = rule.mover.place(world, &mut self.matchings.places) else {
            return Ok(None);
        };
        for arm in &rule.arms {
            let (way, elements) = (arm.way.unwrap_or(given), &arm.shape.elements[..]);
            if way == Point::ZERO {
                return Ok(None);
            }
            let here = pos - offset(arm.step, way);
            let (before, rest) = elements.split_at(arm.run.min(elements.len()));
            if !contents.admit_all(0, world, before, here, way) {
                continue;
            }
            let [run, after @ ..] = rest else { return self.replace_alone(arm, here, way, 0) };
            let (mut longest, start) = (0, here + offset(run.step, way));
            while contents.admit(arm.run + longest, world, run, start + way * longest as i64) {
                longest += 1;
                if elements.len() + longest > LONGEST {
                    return Ok(None);
                }
            }
            for length in (run.run.unwrap_or(0)..longest + 1).rev() {
                if contents.admit_all(
                    arm.run + length,
                    world,
                    after,
                    here + way * length as i64,
                    way,
                ) {
                    return self.replace_alone(arm, here, way, length);
                }
            }
        }
        Ok(Some(false))
    }

    /// `length` is that of the run.
    #[inline(always)]
    fn replace_alone(
        &mut self,
        arm: &LoneArm,
        here: Point,
        way: Point,
        length: usize,
    ) -> Result<Option<bool>> {
        let (world, Contents { cells, slots, .. }) = (&mut self.world, &self.matchings.contents);
        if arm.writes_cells && cells[..arm.shape.cells + length].contains(&HOLE) {
            return Ok(None);
        }
        let (mark, mut start) = (world.mark(), here);
        for output in arm.code.outputs() {
            let mut p = start + offset(output.step, way);
            let sources = match output.put {
                Put::CellsOf(from) | Put::PiecesOf(from, _) if from == arm.run => {
                    start = start + way * length as i64;
                    from..from + length
                }
                Put::CellsOf(from) | Put::PiecesOf(from, _) if from > arm.run => {
                    from + length - 1..from + length
                }
                Put::CellsOf(from) | Put::PiecesOf(from, _) => from..from + 1,
                _ => 0..1,
            };
            for source in sources {
                match output.put {
                    Put::PiecesOf(_, kind) => world.set_pos(kind, slots[source], p),
                    Put::Cell(cell) => world.write_cell(p, cell)?,
                    _ => world.write_cell(p, cells[source])?,
                }
                p = p + way;
            }
        }
        let changed = world.differs_from(mark);
        world.commit(mark);
        Ok(Some(changed))
    }
}
