//! Whether the code that `compile::inline` has made for some patterns may run, in place of the matcher.

use crate::ir::KindId;
use crate::vm::Machine;
use crate::vm::code::Pair;
use crate::world::Topology;

/// Within this of the origin, no place of a match overflows.
const NEAR: u64 = 1 << 62;

/// What that code takes for granted.
#[derive(Debug)]
pub(in crate::vm) struct Demands {
    /// Where every match begins: at the only piece of a kind, or else at a point.
    pub start: Result<KindId, Pair>,
    /// Of the longest pattern.
    pub cells: usize,
    pub has_runs: bool,
    pub has_several_rows: bool,
}

impl Demands {
    #[inline]
    pub fn are_met(&self, Machine { state, matcher, .. }: &mut Machine) -> bool {
        let (world, board) = (&state.world, state.world.board());
        let here = match self.start {
            Ok(kind) => {
                let pieces = world.pieces(kind);
                let is_asked_about = world.notes_arms || matcher.top().inquiry.is_some();
                match pieces.first_from(0) {
                    Some(only) if pieces.len() == 1 && !is_asked_about => pieces.pos(only.slot),
                    _ => return false,
                }
            }
            Err(at) => state.stack.pair(at),
        };
        let has_room = match board.topology() {
            Topology::Edges => true,
            // A run might not end there.
            _ if self.has_runs => false,
            Topology::Plane { .. } => true,
            Topology::Torus => {
                self.cells <= board.width().min(board.height()) && board.index_of(here).is_some()
            }
        };
        has_room && here.reach() < NEAR && !(self.has_several_rows && board.is_hex())
    }
}
