//! Arms that only replace cells by cells, taken without listing their matches.

use smallvec::SmallVec;

use super::shape::offset;
use super::{ArmCode, Claim, Purpose, Put, Shape, ShapeSource};
use crate::vm::Machine;
use crate::world::Point;

impl ArmCode {
    /// Whether its replacement is such, and cannot fail.
    pub(in crate::vm) fn is_plain_replacement(&self) -> bool {
        let (
            ShapeSource::Known(shape),
            Purpose::Rule { replacement: Some((_, cells)), kept: None, .. },
        ) = (&self.shape, &self.purpose)
        else {
            return false;
        };
        let is_known = |put| matches!(put, Put::Cell(0..) | Put::CellsOf(_));
        (shape.is_plain() && *cells == shape.cells)
            && shape.elements.iter().all(|element| !element.test.void)
            && self.outputs().iter().all(|output| is_known(output.put))
    }
}

impl Machine<'_> {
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
        let mut writes: SmallVec<[_; 4]> =
            arm.outputs().iter().map(|it| lay(it.step, it.put)).collect();
        // With nothing to write, a match still claims `here`.
        writes.extend(writes.is_empty().then_some((Point::ZERO, Err(Point::ZERO))));
        let (board, matching) = (self.world.board(), self.matchings.top());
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
