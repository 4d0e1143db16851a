//! Taking a match: its replacement and its block wait until all arms have been matched.

use super::{ArmCode, Matching, Purpose, matched_cell};
use crate::ir::KindId;
use crate::pattern::{Claim, Filling, Match, Shape, Write, Writes};
use crate::source::Result;
use crate::vm::execute::Flow;
use crate::vm::state::State;
use crate::world::{Grid, Piece, Point, Value};

#[derive(Default)]
pub(super) struct Pending {
    cells: Vec<(Point, i64)>,
    moves: Vec<(KindId, u32, Point)>,
    /// The kind, place and `dir` of each new piece. Their fields follow one another in `fields`.
    spawns: Vec<(KindId, Point, Point)>,
    fields: Vec<Value>,
    /// For each block to run, its arm and how many of `pieces` it depends on.
    blocks: Vec<(u32, u32)>,
    pieces: Vec<(KindId, Piece)>,
    names: Vec<Value>,
    /// How far `blocks`, `pieces` and `names` have been used.
    used: [usize; 3],
}

impl Pending {
    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.moves.clear();
        self.spawns.clear();
        self.fields.clear();
        self.blocks.clear();
        self.pieces.clear();
        self.names.clear();
        self.used = [0; 3];
    }

    #[inline]
    fn queue_replacement(&mut self, state: &State, arm: &ArmCode, hand: Match) -> Result<()> {
        let computed = |index: usize| state.get(arm.computed[index]);
        arm.writes.check_length(hand.shape, computed)?;
        let (board, first, mut gone) = (state.world.board(), self.cells.len(), Ok(()));
        hand.replace(&arm.writes, computed, |p, write| match write {
            Write::Cell(cell) => self.cells.push((p, cell)),
            Write::CopyOf(from) => self.cells.push((p, matched_cell(board, from))),
            Write::Matched(kind, slot) => self.moves.push((kind, slot, p)),
            Write::Computed(kind, piece) => match state.slot_of(kind, piece) {
                Ok(slot) => self.moves.push((kind, slot, p)),
                Err(error) => gone = Err(error),
            },
            Write::New(kind, dir) => {
                self.spawns.push((kind, p, computed(dir).point()));
                let fields = 1..=state.world.pieces(kind).field_count();
                self.fields.extend(fields.map(|field| computed(dir + field)));
            }
        });
        // Checked now, while it is known whose replacement this is.
        for &(p, cell) in &self.cells[first..] {
            let checked = board.read_to_write(p).and(Grid::check_cell(board.cell_type(), cell));
            checked.map_err(|error| state.with_board(error.at(arm.writes.span), p))?;
        }
        gone
    }

    /// Whether another of this arm's blocks is to run. If so, its names have been given.
    #[inline]
    pub fn next_block(&mut self, state: &mut State, arm: &ArmCode) -> Result<bool> {
        let kept = arm.kept.as_deref().unwrap_or_default();
        loop {
            let [block, piece, name] = self.used;
            let is_ours = |&&(index, _): &&(u32, u32)| index as usize == arm.index;
            let Some(&(_, pieces)) = self.blocks.get(block).filter(is_ours) else {
                return Ok(false);
            };
            self.used = [block + 1, piece + pieces as usize, name + kept.len()];
            let pieces = &self.pieces[piece..self.used[1]];
            if pieces.iter().all(|&(kind, piece)| state.world.pieces(kind).holds(piece)) {
                for (&to, value) in kept.iter().zip(&mut self.names[name..]) {
                    state.stack.put(to, std::mem::take(value));
                }
                return state.spend(1).map(|()| true);
            }
        }
    }
}

impl Matching {
    #[inline]
    pub(super) fn take(&mut self, state: &State, arm: &ArmCode) -> Result<()> {
        let (world, pending, hand) =
            (&state.world, &mut self.pending, self.listed.in_hand(&state.world));
        self.is_undecided = false;
        self.claims.add(arm, hand, world);
        let Purpose::Rule { removes } = arm.purpose else { return Ok(()) };
        if let Some(inquiry) = &mut self.inquiry {
            inquiry.record_taken(arm, hand);
        }
        if arm.writes.is_any() {
            pending.queue_replacement(state, arm, hand)?;
        }
        let Some(kept) = &arm.kept else { return Ok(()) };
        kept.iter().for_each(|&name| pending.names.push(state.get(name)));
        let before = pending.pieces.len();
        if removes {
            hand.for_each_piece(|kind, slot| {
                pending.pieces.push((kind, world.pieces(kind).piece(slot)))
            });
        }
        pending.blocks.push((arm.index as u32, (pending.pieces.len() - before) as u32));
        Ok(())
    }

    /// Takes a plain replacement at each of `self.places` that no earlier match has a claim on.
    pub(super) fn take_plainly(
        &mut self,
        board: &Grid,
        writes: &Writes,
        shape: &Shape,
        way: Point,
    ) {
        let (writes, claims) = (&writes.laid(shape, way)[..], &mut self.claims);
        for &here in &self.places {
            let is_free =
                |&(to, _): &(Point, _)| !claims.contains(Claim::Cell(board.wrap(here + to)), board);
            for &(to, source) in if writes.iter().all(is_free) { writes } else { &[] } {
                let p = board.wrap(here + to);
                claims.insert(Claim::Cell(p), board);
                self.pending.cells.push(match source {
                    Filling::Value(cell) => (p, cell),
                    Filling::Cell(from) => (p, board.get(here + from)),
                });
            }
        }
    }

    #[inline]
    pub fn apply(&mut self, State { world, reads, .. }: &mut State) -> Result<Flow> {
        if self.inquiry.is_some() {
            return Ok(Flow::Jump);
        }
        let Pending { cells, moves, spawns, fields, .. } = &self.pending;
        moves.iter().for_each(|&(kind, slot, to)| world.set_pos(kind, slot, to));
        let mut fields = &fields[..];
        for &(kind, p, dir) in spawns {
            let (own, rest) = fields.split_at(world.pieces(kind).field_count());
            world.spawn(kind, p, dir, own)?;
            fields = rest;
        }
        // Whether a write changes anything depends on the cell.
        cells.iter().for_each(|&(p, _)| reads.note(p));
        cells.iter().try_for_each(|&(p, cell)| world.write_cell(p, cell)).map(|()| Flow::Next)
    }
}
